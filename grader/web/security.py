"""CSRF, limits on requests, and headers. Every view needs a login unless it is marked `public`."""

import secrets
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit, urlunsplit

from flask import Flask, Response, abort, current_app, g, request
from flask_wtf.csrf import CSRFProtect
from werkzeug.routing import RequestRedirect

from grader.classroom import rights
from grader.classroom.people import tokens
from grader.classroom.people.logins import LOGIN_LIFE
from grader.exercise.archives import MAX_ZIPPED
from grader.web import logins
from grader.web.context import db, user, visitor

MAX_REQUEST = 2 * 1024 * 1024
MAX_FILE = 2_000_000  # It leaves room in a request for the rest of the form.

# The nonce is for the editor's own style element. Images in prompts are embedded.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; "
    "connect-src 'self'; form-action {form_targets}; base-uri 'none'; frame-ancestors {framers}"
)
_UNUSED_FEATURES = "camera=(), microphone=(), geolocation=(), payment=(), usb=()"
_HTTPS_ONLY_SECONDS = 365 * 24 * 3600

View = TypeVar("View", bound=Callable[..., object])

csrf = CSRFProtect()


def public(view: View) -> View:
    """Mark a view that needs no login."""
    vars(view)["is_public"] = True
    return view


def without_csrf_token(view: View) -> View:
    """Mark a view that has another way to know that a request comes from our own page, or no need to."""
    csrf.exempt(view)
    return view


def takes_archives(view: View) -> View:
    """Mark a view to which a teacher may send a zip of exercises."""
    vars(view)["takes_archives"] = True
    return view


def carries_a_file_back(view: View) -> View:
    """Mark a view whose page sends an uploaded file again in a field, where it takes a third more room."""
    vars(view)["carries_a_file_back"] = True
    return view


def nonce() -> str:
    return str(g.setdefault("nonce", secrets.token_urlsafe(12)))


def allow_framing() -> None:
    """Let another site show this answer in a frame. Any may, since a platform is often itself in an ENT's frame."""
    g.may_be_framed = True


def allow_form_to(origin: str) -> None:
    """Let this page send a form to one other site."""
    g.form_targets = f"'self' {origin}"


def bearer_token() -> str:
    given = request.authorization
    return (given.token or "") if given and given.type == "bearer" else ""


def _is_view_marked(mark: str) -> bool:
    return bool(getattr(current_app.view_functions.get(request.endpoint or ""), mark, False))


def max_upload() -> int:
    """Return how many bytes of files this page's forms may send."""
    return MAX_ZIPPED if _is_view_marked("takes_archives") else MAX_FILE


def _require_login() -> None:
    if request.blueprint == "api":
        g.caller = tokens.bearer(db(), bearer_token()) if bearer_token() else None
    if request.endpoint not in (None, "static") and not _is_view_marked("is_public") and not visitor():
        abort(401)


def _allow_large_request() -> None:
    if _is_view_marked("takes_archives") and rights.may_use_teachers_pages(user()):
        request.max_content_length = MAX_ZIPPED + MAX_REQUEST
    if _is_view_marked("carries_a_file_back") and rights.may_use_teachers_pages(user()):
        request.max_content_length = request.max_form_memory_size = 2 * MAX_REQUEST


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY.format(
        nonce=nonce(), form_targets=g.get("form_targets", "'self'"), framers="*" if "may_be_framed" in g else "'none'"
    )
    if "may_be_framed" not in g:
        response.headers["X-Frame-Options"] = "DENY"
    if current_app.config["SESSION_COOKIE_SECURE"]:
        if "may_be_framed" not in g:  # A platform's window must be able to hear that a registration has ended.
            response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
        response.headers["Strict-Transport-Security"] = f"max-age={_HTTPS_ONLY_SECONDS}"
    response.headers["Permissions-Policy"] = _UNUSED_FEATURES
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
        MAX_FORM_PARTS=5000,  # The editor of the largest exercise.
    )
    logins.install(app)
    app.before_request(_require_login)
    app.before_request(_allow_large_request)
    csrf.init_app(app)
    app.after_request(_add_headers)
    app.after_request(_make_redirect_relative)
    app.add_template_global(max_upload)
