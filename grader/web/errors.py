"""What a user is told when a request fails."""

import contextlib

from flask import Flask, current_app, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from grader.classroom.errors import BusyError, NotFoundError, RefusedError
from grader.i18n import Text, say
from grader.store import database, disk
from grader.web import drafts, operations, paper_fields, sitting_gate
from grader.web.context import db, language, site, tell, wants_json
from grader.web.forms import onwards, previous_page, this_page


def _answer(text: Text, status: int) -> ResponseReturnValue:
    db().rollback()
    if wants_json():
        return {"error": text[language()]}, status
    return render_template("error.html", text=text, status=status), status


def _back_with(text: Text, status: int) -> ResponseReturnValue:
    """Return to the page that the request was made from, and say there what went wrong."""
    origin = previous_page()
    would_loop = request.method == "GET" and origin == this_page()
    if wants_json() or not origin or would_loop:
        return _answer(text, status)
    db().rollback()
    g.form_was_refused = True
    tell(text, "bad")
    return onwards(origin)


def _text(status: int) -> Text:
    if status == 404:
        return say("This page does not exist, or is not yours to see.")
    if status == 413:
        return say("What was sent is too large: the limit is 2 MB, or 15 MB for an archive of exercises.")
    if status >= 500:
        return say("The server failed, and this was not stored. Try again; the cause is in the server's log.")
    return say("This request makes no sense here. Go back and reload the page.")


def _http_error(error: HTTPException) -> ResponseReturnValue:
    # An upload that finds no room for its temporary file arrives here as a 400 or a 500.
    cause = getattr(error, "original_exception", None) or error.__context__
    if disk.was_full(cause):
        return _unavailable(_disk_is_full())
    status = error.code or 500
    return _answer(_text(status), status)


def _rescue_draft() -> bool:
    """Save the text of an editor's form that is about to be refused, unless the form is too large to be read."""
    if request.method != "POST" or request.blueprint in ("api", "drafts"):
        return False
    try:
        return sitting_gate.divert_sent_text() is not None or drafts.rescue()
    except (HTTPException, RefusedError):
        return False


def _not_found(_error: NotFoundError) -> ResponseReturnValue:
    try:
        is_saved = _rescue_draft()
    except OperationalError as error:  # Flask calls no second handler for an error in this one.
        return _database_failed(error)
    if is_saved:
        return _answer(say("This exercise is closed for now. Your draft is saved."), 404)
    return _answer(_text(404), 404)


def _logged_out(_error: Exception) -> ResponseReturnValue:
    if request.blueprint in ("api", "operations"):
        text = say("Send a valid token, as `Authorization: Bearer TOKEN`.")
        return {"error": text[language()]}, 401, {"WWW-Authenticate": "Bearer"}
    try:
        is_saved = _rescue_draft()
    except OperationalError as error:
        return _database_failed(error)
    if is_saved:
        text = say("Your login has ended. Your draft is saved: log in again.")
    else:
        text = say("Your login has ended, so this was not stored. Log in again.")
    if wants_json():
        is_another_user = False
        with contextlib.suppress(HTTPException):
            is_another_user = drafts.is_from_another_users_page()
        return {"error": text[language()], "log_in": True, "is_another_user": is_another_user}, 401
    if request.method == "POST":
        g.form_was_refused = True
        tell(text, "bad")
    is_a_page = request.url_rule is not None and "GET" in (request.url_rule.methods or ())
    comes_back_to = this_page() if is_a_page else previous_page()
    return redirect(url_for("auth.login", next=None if comes_back_to == "/" else comes_back_to))


def _stale_form(_error: Exception) -> ResponseReturnValue:
    return _back_with(say("That page dated from another login, so nothing was stored. Check it, and try again."), 400)


def _try_later(error: BusyError) -> ResponseReturnValue:
    return make_response(_back_with(error.text, 429)), {"Retry-After": str(error.seconds)}


def _disk_is_full() -> Text:
    return say("The server's disk is full, so this was not stored. Keep a copy of your work until space is freed.")


def _sent_texts() -> list[str]:
    """Return the files and the typed answers of a student's form."""
    paper = paper_fields.sent_paper()
    return [*paper.files.values(), *(answer for answer in paper.answers.values() if isinstance(answer, str))]


def _unavailable(text: Text) -> ResponseReturnValue:
    """Answer 503 without using the database. A page with no script gets back the texts that it sent."""
    headers = {"Retry-After": "5"}
    g.caller = None
    if wants_json():
        return {"error": text[language()], "outage": True}, 503, headers
    texts = []
    with contextlib.suppress(HTTPException, OSError):  # The form itself may be what could not be read.
        texts = _sent_texts() if request.blueprint == "student" else list(drafts.sent_files().values())
    # This goes past the context processors, one of which loads the login from the database.
    page = current_app.jinja_env.get_template("error.html").render(text=text, status=503, texts=texts)
    return page, 503, headers


def _database_failed(error: OperationalError) -> ResponseReturnValue:
    current_app.logger.error("The database failed: %s", str(error.orig).partition("\n")[0])
    if disk.was_full(error, database.folder_of(site().database.kw["bind"])):
        operations.note_full_disk()
        return _unavailable(_disk_is_full())
    return _unavailable(
        say("The database does not answer, or cannot write. Keep your code, and try again in a moment.")
    )


def install(app: Flask) -> None:
    app.register_error_handler(401, _logged_out)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(NotFoundError, _not_found)
    app.register_error_handler(RefusedError, lambda error: _back_with(error.text, 422))
    app.register_error_handler(BusyError, _try_later)
    app.register_error_handler(OperationalError, _database_failed)
