"""One way to handle a form, so that a refusal loses nothing that was typed."""

from collections.abc import Callable

from flask import g, request
from flask.typing import ResponseReturnValue

from grader.classroom.errors import RefusedError
from grader.web.context import db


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
