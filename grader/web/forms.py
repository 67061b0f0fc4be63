"""One way to handle a form, so that a refusal loses nothing that was typed."""

from collections.abc import Callable

from flask import abort, g, redirect, request
from flask.typing import ResponseReturnValue

from grader.classroom.errors import RefusedError
from grader.i18n import say
from grader.web.context import db, field, tell


def form_page(show: Callable[[], str], act: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    """`show` renders the page, whose fields take their values from the request when there are some."""
    if request.method != "POST":
        return show()
    try:
        return act()
    except RefusedError as error:
        db().rollback()
        g.refusal = error.text
        return show(), 422


def forms_page(show: Callable[[], str], **actions: Callable[[], ResponseReturnValue | None]) -> ResponseReturnValue:
    """A page with several forms, each of which names its `action`. One that returns nothing comes back to the page."""

    def act() -> ResponseReturnValue:
        if response := actions.get(field("action"), lambda: abort(400))():
            return response
        tell(say("Saved."))
        return redirect(request.path)

    return form_page(show, act)
