"""Logins, CSRF, throttling and headers. Every view needs a login unless it is marked `public`."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar
from urllib.parse import urlsplit, urlunsplit

from flask import Flask, Response, abort, current_app, g, request, session
from flask_limiter import Limiter
from flask_login import LoginManager, UserMixin, login_user
from flask_wtf.csrf import CSRFProtect
from sqlalchemy.exc import OperationalError
from werkzeug.routing import RequestRedirect

from grader.classroom import accounts, tokens
from grader.exercise.archives import MAX_ZIPPED
from grader.i18n import say
from grader.store import database, disk
from grader.store.people import User
from grader.web.context import db, site, tell, user, visitor

LOGIN_LIFE = timedelta(hours=12)
MAX_REQUEST = 2 * 1024 * 1024
MAX_FILE = 2_000_000  # It leaves room in a request for the rest of the form.

# The nonce is for the editor's own style element. Images in prompts are embedded.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

View = TypeVar("View", bound=Callable[..., object])

csrf = CSRFProtect()
limiter = Limiter(lambda: request.remote_addr or "", storage_uri="memory://")


def public(view: View) -> View:
    vars(view)["is_public"] = True
    return view


def takes_archives(view: View) -> View:
    vars(view)["takes_archives"] = True
    return view


@dataclass
class _Login(UserMixin):  # type: ignore[misc]
    user: User

    def get_id(self) -> str:
        return identity(self.user)


def identity(user: User) -> str:
    """Stops naming the user when their password changes."""
    return f"{user.id}:{user.token}"


def identified(text: str) -> User | None:
    user = accounts.with_id(db(), int(text.partition(":")[0]))
    return user if user and secrets.compare_digest(identity(user), text) and not user.is_archived else None


def log_in(user: User) -> None:
    """Start a login. It needs no write, so that on a full disk people can still come in and read."""
    session.clear()
    try:
        accounts.note_activity(db(), user)
    except OperationalError as error:
        if not disk.was_full(error, database.folder_of(site().database.kw["bind"])):
            raise
        db().rollback()
        tell(say("The server's disk is full. You can read, but nothing can be stored until space is freed."), "bad")
    login_user(_Login(user))


def nonce() -> str:
    return str(g.setdefault("nonce", secrets.token_urlsafe(12)))


def bearer_token() -> str:
    given = request.authorization
    return (given.token or "") if given and given.type == "bearer" else ""


def _view_takes_archives() -> bool:
    view = current_app.view_functions.get(request.endpoint or "")
    return getattr(view, "takes_archives", False)


def max_upload() -> int:
    """Return how many bytes of files this page's forms may send."""
    return MAX_ZIPPED if _view_takes_archives() else MAX_FILE


def _require_login() -> None:
    if request.blueprint == "api":
        g.caller = tokens.bearer(db(), bearer_token()) if bearer_token() else None
    view = current_app.view_functions.get(request.endpoint or "")
    if view and request.endpoint != "static" and not getattr(view, "is_public", False) and not visitor():
        abort(401)
    if _view_takes_archives() and user().is_teacher:
        request.max_content_length = MAX_ZIPPED + MAX_REQUEST


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY.format(nonce=nonce())
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":  # The next user of a school computer must find nothing with Back.
        response.headers["Cache-Control"] = "no-store"
    return response


def _make_redirect_relative(response: Response) -> Response:
    """Drop the scheme and host from the router's own redirects: behind a proxy, they are not what the browser used."""
    if isinstance(request.routing_exception, RequestRedirect) and response.location:
        target = urlsplit(response.location)
        response.location = urlunsplit(("", "", "/" + target.path.lstrip("/"), target.query, ""))
        response.set_data(b"")  # It repeats the address.
    return response


def protect(app: Flask, secret: str, *, https: bool) -> None:
    app.config.update(
        SECRET_KEY=secret,
        SESSION_COOKIE_NAME="grader",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=https,
        PERMANENT_SESSION_LIFETIME=LOGIN_LIFE,
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=MAX_REQUEST,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST,
        MAX_FORM_PARTS=5000,  # The preview of the largest class list.
    )
    logins = LoginManager(app)
    logins.session_protection = None  # It ties a login to an address, and laptops change access points.
    logins.user_loader(lambda text: (found := identified(text)) and _Login(found))
    app.before_request(_require_login)
    csrf.init_app(app)
    limiter.init_app(app)
    app.after_request(_add_headers)
    app.after_request(_make_redirect_relative)
    app.add_template_global(max_upload)
