"""One way to handle a form, so that a refusal or a question loses nothing that was typed."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import urlsplit

from flask import abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from grader.classroom import consent, form_values
from grader.classroom.errors import BusyError, RefusedError
from grader.i18n import say
from grader.web.context import db, field, tell

_LOCAL_ADDRESS = re.compile(r"/(\w[\w/.%=&?~ :+-]*)?(\?[\w=&]*)?")


def id_field(name: str) -> int | None:
    return form_values.row_id(field(name))


def id_argument(name: str) -> int | None:
    """Return an id from the address's query."""
    return form_values.row_id(request.args.get(name, ""))


def answer() -> consent.Answer:
    """Return the question that the teacher has agreed to, if this form comes from the page that asked it."""
    return consent.Answer(field("agreed"))


def this_page() -> str:
    return request.full_path.removesuffix("?")


def previous_page() -> str | None:
    """Return the address of the page of this site that the request was made from, if the browser says."""
    referrer = urlsplit(request.referrer or "")
    if referrer.netloc != request.host:
        return None
    return local_page(f"{referrer.path}?{referrer.query}".removesuffix("?"))


def local_page(target: str | None) -> str | None:
    """Return `target` if it is a page of this site."""
    return target if target and _LOCAL_ADDRESS.fullmatch(target) else None


def onwards(target: str | None) -> Response:
    """Redirect to `target` if it is a page of this site, and otherwise to the home page."""
    return redirect(local_page(target) or url_for("student.home"))


def form_page(show: Callable[[], str], act: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    """Show a page, or act on its form. `show` renders fields that take their values from the request."""
    if request.method != "POST":
        return show()
    if "revise" in request.form:
        g.form_is_shown_again = True
        return show()
    try:
        return act()
    except consent.ConsentNeededError as needed:
        db().rollback()
        return render_template("teacher/question.html", question=needed.question)
    except RefusedError as refusal:
        db().rollback()
        g.refusal = refusal
        g.form_is_shown_again = True
        if isinstance(refusal, BusyError):
            return show(), 429, {"Retry-After": str(refusal.seconds)}
        return show(), 422


def forms_page(
    show: Callable[[], str],
    *,
    with_argument: Mapping[str, Callable[[str], ResponseReturnValue | None]] | None = None,
    **actions: Callable[[], ResponseReturnValue | None],
) -> ResponseReturnValue:
    """Handle a page with several forms, each of which names its `action`. One that returns nothing comes back here.

    An action of `with_argument` is given what its button names after a colon, as in `up:kruskal`.
    """

    def act() -> ResponseReturnValue:
        name, _colon, argument = field("action").partition(":")
        if with_argument and name in with_argument:
            response = with_argument[name](argument)
        elif field("action") in actions:
            response = actions[name]()
        else:
            abort(400)
        if response:
            return response
        tell(say("Saved."))
        return redirect(this_page())

    return form_page(show, act)
