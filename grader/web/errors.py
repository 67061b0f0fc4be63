"""What a user is told when a request fails."""

import contextlib
import math
import time

from flask import Flask, current_app, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_limiter import RateLimitExceeded
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from grader.classroom.errors import BusyError, NotFoundError, RefusedError
from grader.i18n import Text, say
from grader.store import database, disk
from grader.web import drafts, operations
from grader.web.context import db, field, language, site, tell, wants_json
from grader.web.security import limiter


def _answer(text: Text, status: int) -> ResponseReturnValue:
    db().rollback()
    if wants_json():
        return {"error": text[language()]}, status
    return render_template("error.html", text=text, status=status), status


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
    """Save the code in a form that is about to be refused, unless the form is too large to be read."""
    try:
        return drafts.rescue()
    except HTTPException:
        return False


def _logged_out(_error: Exception) -> ResponseReturnValue:
    if request.blueprint in ("api", "operations"):
        text = say("Send a valid token, as `Authorization: Bearer TOKEN`.")
        return {"error": text[language()]}, 401, {"WWW-Authenticate": "Bearer"}
    try:
        saved = say("Your login has expired. Your draft is saved: log in again.") if _rescue_draft() else None
    except OperationalError as error:  # Flask calls no second handler for an error in this one.
        return _database_failed(error)
    if wants_json():
        return _answer(saved or say("Log in to go on."), 401)
    if saved:
        tell(saved, "bad")
    comes_back = request.path != "/" and (request.method == "GET" or saved)
    return redirect(url_for("auth.login", next=request.path if comes_back else None))


def _stale_form(_error: Exception) -> ResponseReturnValue:
    try:
        _rescue_draft()
    except OperationalError as error:
        return _database_failed(error)
    return _answer(say("This page dates from another login. Reload it and try again."), 400)


def _try_later(text: Text, seconds: int) -> ResponseReturnValue:
    return make_response(_answer(text, 429)), {"Retry-After": str(seconds)}


def _too_many_wrong_tries(_error: RateLimitExceeded) -> ResponseReturnValue:
    breached_limit = limiter.current_limit
    assert breached_limit, "the limiter notes which limit it enforces"
    seconds = max(1, math.ceil(breached_limit.window.reset_time - time.time()))
    text = say("Too many wrong tries. Wait %(minutes)s min, or ask your teacher.", minutes=math.ceil(seconds / 60))
    return _try_later(text, seconds)


def _disk_is_full() -> Text:
    return say("The server's disk is full, so this was not stored. Keep a copy of your work until space is freed.")


def _unavailable(text: Text) -> ResponseReturnValue:
    """Answer 503 without using the database. A page with no script gets back the code that it sent."""
    headers = {"Retry-After": "5"}
    g.caller = None
    if wants_json():
        return {"error": text[language()], "outage": True}, 503, headers
    code = ""
    with contextlib.suppress(HTTPException, OSError):  # The form itself may be what could not be read.
        code = field("code")
    # Past the context processors, one of which loads the login from the database.
    page = current_app.jinja_env.get_template("error.html").render(text=text, status=503, code=code)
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
    app.register_error_handler(RateLimitExceeded, _too_many_wrong_tries)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(NotFoundError, lambda _: _answer(_text(404), 404))
    app.register_error_handler(RefusedError, lambda error: _answer(error.text, 422))
    app.register_error_handler(BusyError, lambda error: _try_later(error.text, error.seconds))
    app.register_error_handler(OperationalError, _database_failed)
