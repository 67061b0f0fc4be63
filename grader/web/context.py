"""What a view works with: the site, and this request's database session, user and language."""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import cast

from flask import current_app, flash, g, request
from flask_login import current_user
from sqlalchemy.orm import Session

from grader.classroom import submissions
from grader.classroom.catalogue import Catalogue
from grader.classroom.submissions import MAX_QUEUE, Queue
from grader.grading.engine import Engine
from grader.i18n import LANGUAGES, Text
from grader.store.database import Database
from grader.store.people import User
from grader.store.work import Job, State

_language = ContextVar("language", default="fr")


@dataclass(frozen=True)
class Site:
    """`address` is where other computers reach the site, if they can."""

    database: Database
    catalogue: Catalogue
    engine: Engine
    queue: Queue
    address: str | None = None
    queue_limit: int = MAX_QUEUE
    metrics_token: str | None = None


def site() -> Site:
    return cast(Site, current_app.extensions["site"])


def db() -> Session:
    if "db" not in g:
        g.db = site().database()
    return cast(Session, g.db)


def visitor() -> User | None:
    """`g.caller` stands in for the login where there can be none: in the API, and while the database is down."""
    found: User | None = g.caller if "caller" in g else getattr(current_user, "user", None)
    return found


def user() -> User:
    found = visitor()
    assert found, "only public views run without a login"
    return found


def choose_language() -> None:
    """Once a request, since a page asks for it at each word."""
    chosen = request.cookies.get("language", "")
    _language.set(chosen if chosen in LANGUAGES else request.accept_languages.best_match(LANGUAGES, "fr"))


language = _language.get


def tell(text: Text, kind: str = "good") -> None:
    flash(text[language()], kind)


def field(name: str) -> str:
    """A browser sends every line break as CRLF."""
    return request.form.get(name, "").replace("\r\n", "\n")


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json"


def settle(job: Job, seconds: float) -> None:
    """Waits that long at most for its verdict."""
    if job.state is State.PENDING and seconds:
        db().commit()  # Gives the connection back while this thread waits.
        site().queue.wait(job, seconds)
        submissions.refresh(db(), job)
