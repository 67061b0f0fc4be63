"""What a user is told when a request fails."""

import re

from flask import Flask, current_app, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from grader.classroom.errors import BusyError, NotFoundError, RefusedError
from grader.i18n import Text, say
from grader.web import drafts
from grader.web.context import db, field, language, tell, wants_json

_LATER = {"Retry-After": "5"}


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
    if status == 429:
        return say("Too many wrong tries. Wait five minutes, or ask your teacher.")
    if status >= 500:
        return say("The server failed, and this was not stored. Try again; the cause is in the server's log.")
    return say("This request makes no sense here. Go back and reload the page.")


def _logged_out(_error: Exception) -> ResponseReturnValue:
    if request.blueprint in ("api", "operations"):
        text = say("Send a valid token, as `Authorization: Bearer TOKEN`.")
        return {"error": text[language()]}, 401, {"WWW-Authenticate": "Bearer"}
    saved = say("Your login has expired. Your draft is saved: log in again.") if drafts.rescue() else None
    if wants_json():
        return _answer(saved or say("Log in to go on."), 401)
    if saved:
        tell(saved, "bad")
    comes_back = request.path != "/" and (request.method == "GET" or saved)
    return redirect(url_for("auth.login", next=request.path if comes_back else None))


def _stale_form(_error: Exception) -> ResponseReturnValue:
    drafts.rescue()
    return _answer(say("This page dates from another login. Reload it and try again."), 400)


def _busy(error: BusyError) -> ResponseReturnValue:
    return make_response(_answer(error.text, 429)), {"Retry-After": str(error.seconds)}


def _outage(error: OperationalError) -> ResponseReturnValue:
    """The page that sent code still has it. One without a script gets it back here."""
    cause = str(error.orig).partition("\n")[0]
    current_app.logger.error("The database failed: %s", cause)
    g.caller = None
    text = say("The database does not answer, or cannot write. Keep your code, and try again in a moment.")
    if re.search("is full|No space left", cause):
        text = say("The server's disk is full, so this was not stored. Keep your code, and tell your teacher.")
    if wants_json():
        return {"error": text[language()], "outage": True}, 503, _LATER
    # Past the context processors, one of which loads the login from the database.
    page = current_app.jinja_env.get_template("error.html").render(text=text, status=503, code=field("code"))
    return page, 503, _LATER


def install(app: Flask) -> None:
    app.register_error_handler(401, _logged_out)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(HTTPException, lambda error: _answer(_text(error.code), error.code))
    app.register_error_handler(NotFoundError, lambda _: _answer(_text(404), 404))
    app.register_error_handler(RefusedError, lambda error: _answer(error.text, 422))
    app.register_error_handler(BusyError, _busy)
    app.register_error_handler(OperationalError, _outage)
