"""What a user is told when a request fails."""

from flask import Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from grader.classroom.errors import NotFoundError, RefusedError
from grader.i18n import Text, say
from grader.web import drafts
from grader.web.context import db, language, tell, wants_json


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
    text = say("Your login has expired. Your draft is saved: log in again.") if drafts.rescue() else None
    if wants_json():
        return _answer(text or say("Log in to go on."), 401)
    if text:
        tell(text, "bad")
    comes_back = request.path != "/" and (request.method == "GET" or text)
    return redirect(url_for("auth.login", next=request.path if comes_back else None))


def _stale_form(_error: Exception) -> ResponseReturnValue:
    drafts.rescue()
    return _answer(say("This page dates from another login. Reload it and try again."), 400)


def install(app: Flask) -> None:
    app.register_error_handler(401, _logged_out)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(HTTPException, lambda error: _answer(_text(error.code), error.code))
    app.register_error_handler(NotFoundError, lambda _: _answer(_text(404), 404))
    app.register_error_handler(RefusedError, lambda error: _answer(error.text, 422))
