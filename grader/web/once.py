"""Makes a form that is sent twice act once. The second sending gets the answer of the first.

Each form carries a random key. What is remembered is a digest of that key and of all the fields, so a form that was
corrected after Back counts as another.
"""

import contextlib
import hashlib
import hmac
import json
import secrets
import time
from datetime import timedelta

from flask import Flask, current_app, flash, g, get_flashed_messages, redirect, request, session
from sqlalchemy.exc import IntegrityError, OperationalError
from werkzeug.wrappers import Response

from grader.classroom import sent_forms
from grader.classroom.errors import BusyError
from grader.i18n import say
from grader.store.columns import now
from grader.store.credentials import SentForm
from grader.store.people import User
from grader.web import logins
from grader.web.context import db, field, visitor

# The second sending waits this long for the first to end.
WAIT_SECONDS = 30
_POLL_SECONDS = 0.05
# A form that made an account logs it in again for this long, since a browser drops the answer to the first click.
_LOGS_IN_FOR = timedelta(minutes=5)


def new_key() -> str:
    return secrets.token_urlsafe(12)


def _digest() -> str:
    fields = [(name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"]
    for name, upload in request.files.items(multi=True):
        fields.append((name, hashlib.sha256(upload.read()).hexdigest()))
        upload.seek(0)
    # The fields may hold a password, which must not be guessable from the database.
    key = str(current_app.config["SECRET_KEY"]).encode()
    return hmac.new(key, json.dumps([request.path, fields]).encode(), "sha256").hexdigest()


def _answer_again(form: SentForm, location: str) -> Response:
    # The first sending may have ended this login since it was looked up, as a new password does.
    is_logged_in = logins.user_of(logins.login_digest()) is not None
    if form.user_id and not is_logged_in and now() < form.sent_at + _LOGS_IN_FOR:
        logins.log_in(db().get_one(User, form.user_id))
    get_flashed_messages()  # The browser may have had the first answer after all, with the same notices.
    for kind, notice in json.loads(form.notices):
        flash(notice, kind)
    session["form_was_handled"] = True
    return redirect(location)


def _claim_or_answer_again() -> Response | None:
    if request.method != "POST" or request.blueprint in (None, "api", "drafts") or not field("form_key"):
        return None
    digest = _digest()
    give_up_at = time.monotonic() + WAIT_SECONDS
    while earlier := sent_forms.claim(db(), digest):
        if earlier.location:
            return _answer_again(earlier, earlier.location)
        if time.monotonic() > give_up_at:
            raise BusyError(say("This form was already sent. Look at the result before you send it again."))
        time.sleep(_POLL_SECONDS)
    g.form_digest = digest
    return None


def _remember_answer(response: Response) -> Response:
    """A form that has changed something always answers with a redirection. Any other may be sent again."""
    if "form_digest" not in g:
        return response
    has_acted = response.location is not None and "form_was_refused" not in g
    # The answer stands even if it cannot be remembered.
    with contextlib.suppress(OperationalError, IntegrityError):
        if has_acted:
            session["form_was_handled"] = True
            user = visitor()
            notices = json.dumps(g.get("notices", []))
            sent_forms.settle(db(), g.form_digest, user.id if user else None, response.location, notices)
        else:
            sent_forms.release(db(), g.form_digest)
    return response


def was_form_handled() -> bool:
    """Say whether this page answers a form that the server has read. The browser then drops its copy of that form."""
    if request.method == "POST":
        return "form_is_shown_again" in g
    return "form_was_handled" in session and bool(session.pop("form_was_handled"))


def install(app: Flask) -> None:
    app.before_request(_claim_or_answer_again)
    app.after_request(_remember_answer)
    app.jinja_env.globals.update(new_key=new_key, was_form_handled=was_form_handled)
