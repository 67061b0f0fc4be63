"""The cookies behind a login: one holds the login itself, and another names the browser."""

import hmac
import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from typing import cast

from flask import Flask, current_app, request, session
from flask_login import LoginManager, UserMixin, login_user
from sqlalchemy.exc import OperationalError

from grader.classroom import rights
from grader.classroom.people import accounts, logins
from grader.i18n import say
from grader.store import database, disk
from grader.store.columns import now
from grader.store.credentials import Login
from grader.store.people import User
from grader.web import cookies
from grader.web.context import db, site, tell

_BROWSER_COOKIE = "browser"
# The page sets this one when Log out is pressed, in case that request never arrives.
_LEAVING_COOKIE = "leaving"
_BROWSER_LIFE = timedelta(days=365)
# A school computer is known to this many of its last users.
_KNOWN_USERS = 40
# For this long, a login is taken to show that the account is that of whoever is at the computer.
_FRESH_FOR = timedelta(minutes=10)


@dataclass
class _Session(UserMixin):  # type: ignore[misc]
    """What Flask-Login keeps for a request. The token is in the cookie, and only its digest in the database."""

    token: str
    user: User

    def get_id(self) -> str:
        return self.token


@dataclass
class _Unstored:
    """What could not be written on a full disk, where people must still be able to come in, read and leave."""

    # These are by digest. Each comes with its user's token of then, since a new password must end it.
    started: dict[str, tuple[Login, str]] = field(default_factory=dict)
    ended_browsers: dict[str, float] = field(default_factory=dict)


def _unstored() -> _Unstored:
    return cast(_Unstored, current_app.extensions["unstored_logins"])


def _require_full_disk(error: OperationalError) -> None:
    """Raise the error again unless a full disk caused it."""
    if not disk.was_full(error, database.folder_of(site().database.kw["bind"])):
        raise error
    db().rollback()


def user_of(digest: str, life: timedelta = logins.LOGIN_LIFE) -> User | None:
    """Return the user of a login that has not ended, and is no older than `life`."""
    if digest in _unstored().started:
        login, token = _unstored().started[digest]
        user = db().get(User, login.user_id)
        if not user or user.token != token or not rights.may_log_in(user) or login.started_at + life <= now():
            return None
    elif stored := logins.find(db(), digest, life):
        login, user = stored, stored.user
    else:
        return None
    has_ended = login.started_at.timestamp() <= _unstored().ended_browsers.get(login.browser, 0)
    return None if has_ended else user


def _load_session(token: str) -> _Session | None:
    user = user_of(accounts.digest(token))
    return _Session(token, user) if user else None


def _token() -> str:
    return str(session.get("_user_id", ""))


def login_digest() -> str:
    return accounts.digest(_token())


def freshly_logged_in() -> User | None:
    """Return the user if they logged in a moment ago. An older login may have been left open on a school computer."""
    return user_of(login_digest(), _FRESH_FOR) if _token() else None


def login_secret(purpose: str) -> str:
    """Return a secret that only this login can work out. It lets a page show a new secret again without storing it."""
    return hmac.new(_token().encode(), purpose.encode(), "sha256").hexdigest()


def link_token(purpose: str, key: str) -> str:
    """Return the token of a one-time link that this login makes under `key`."""
    return login_secret(f"{purpose} {key}")[:32]


def _browser() -> tuple[str, list[str]]:
    """Return the browser's name, which is empty before its first login, and the signs of the users whom it knows."""
    name, *signs = request.cookies.get(_BROWSER_COOKIE, "").split(".")
    return name[:40], signs


def browser_name() -> str:
    """Return the random name that we gave this browser, which is empty before its first login."""
    return _browser()[0]


def _sign_of(user: User, browser: str) -> str:
    """Return what shows the server, and nobody else, that a user has logged in from a browser."""
    key = str(current_app.config["SECRET_KEY"]).encode()
    # A new password changes the token, so whoever knew the old one is no longer known.
    return hmac.new(key, f"{browser} {user.id} {user.token}".encode(), "sha256").hexdigest()[:16]


def known_browser(user: User) -> str | None:
    """Return this browser's name if the user has logged in from it before."""
    name, signs = _browser()
    return name if _sign_of(user, name) in signs else None


def _remember_browser(user: User) -> str:
    name, signs = _browser()
    name = name or secrets.token_hex(16)
    signs = list(dict.fromkeys([_sign_of(user, name), *signs]))[:_KNOWN_USERS]
    cookies.put(_BROWSER_COOKIE, ".".join([name, *signs]), _BROWSER_LIFE)
    return name


def log_in(user: User) -> None:
    """Start a login, and end those of other users in this browser."""
    # The forms of a double click and of the user's other tabs stay valid. Those of another user do not.
    is_same_person = session.get("account", user.id) == user.id
    kept = {name: session[name] for name in ["csrf_token"] if is_same_person and name in session}
    session.clear()
    session.update(kept, account=user.id)
    token = secrets.token_urlsafe(32)
    columns = {
        "digest": accounts.digest(token),
        "user_id": user.id,
        "browser": _remember_browser(user),
        "started_at": now(),
    }
    try:
        logins.start(db(), Login(**columns))
    except OperationalError as error:
        _require_full_disk(error)
        _unstored().started[accounts.digest(token)] = (Login(**columns), user.token)
        tell(say("The server's disk is full. You can read, but nothing can be stored until space is freed."), "bad")
    login_user(_Session(token, user))


def log_out() -> None:
    """End every login of this browser, even one that has expired and only lets its pages save."""
    browser = browser_name()
    try:
        logins.end_in_browser(db(), browser, login_digest())
    except OperationalError as error:
        _require_full_disk(error)
        _unstored().ended_browsers[browser] = now().timestamp()
    for digest, (login, _token_of_then) in _unstored().started.copy().items():
        if login.browser == browser or digest == login_digest():
            _unstored().started.pop(digest, None)
    session.clear()
    session["has_logged_out"] = True
    cookies.drop(_LEAVING_COOKIE)
    cookies.put(cookies.LOGGED_OUT, "yes")
    # A tab that is half way through a sign-on would let the next user in.
    for name in request.cookies:
        if name.startswith(cookies.ATTEMPT_PREFIX):
            cookies.drop(name)


def _finish_logging_out() -> None:
    if _LEAVING_COOKIE in request.cookies and request.endpoint != "static":
        log_out()


def install(app: Flask) -> None:
    app.extensions["unstored_logins"] = _Unstored()
    app.before_request(_finish_logging_out)
    manager = LoginManager(app)
    manager.session_protection = None  # It ties a login to an address, and laptops change access points.
    manager.user_loader(_load_session)
