"""What a view works with: the site, and this request's database session, user and language."""

import dataclasses
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from typing import cast

from flask import current_app, flash, g, request
from flask_login import current_user
from sqlalchemy.orm import Session

from grader.classroom.library.catalogue import Catalogue
from grader.classroom.work import queue
from grader.classroom.work.queue import Queue
from grader.classroom.work.submissions import MAX_QUEUE
from grader.grading.engine import Engine
from grader.i18n import LANGUAGES, Text
from grader.store.columns import now
from grader.store.database import Database
from grader.store.nightly_backups import NightlyBackups
from grader.store.people import User
from grader.store.work import AwaitedJob, State
from grader.web.arrivals import Arrivals

_language = ContextVar("language", default="fr")
_ENDPOINTS_THAT_SAVE = ("drafts.save", "student.exercise")


@dataclass(frozen=True)
class Site:
    """The parts that every request shares. `address` is where other computers reach the site, if they can."""

    database: Database
    catalogue: Catalogue
    engine: Engine
    queue: Queue
    address: str | None = None
    queue_limit: int = MAX_QUEUE
    metrics_token: str | None = None
    backups: NightlyBackups | None = None
    arrivals: Arrivals = dataclasses.field(default_factory=Arrivals)


def site() -> Site:
    return cast(Site, current_app.extensions["site"])


def address() -> str:
    """Return the site's address, as somebody at another computer must type it."""
    return site().address or request.host_url.rstrip("/")


def db() -> Session:
    if "db" not in g:
        g.db = site().database()
    return cast(Session, g.db)


def visitor() -> User | None:
    """Return the user who is logged in, if any.

    `g.caller` stands in for the login where there can be none: in the API, and while the database is down.
    """
    logged_in: User | None = g.caller if "caller" in g else getattr(current_user, "user", None)
    return logged_in


def user() -> User:
    """Return the user who is logged in."""
    logged_in = visitor()
    assert logged_in, "only public views run without a login"
    return logged_in


def choose_language() -> None:
    """Settle the language once a request, since a page asks for it at each word."""
    chosen = request.cookies.get("language", "")
    _language.set(chosen if chosen in LANGUAGES else request.accept_languages.best_match(LANGUAGES, "fr"))


language = _language.get


def tell(text: Text, kind: str = "good") -> None:
    """Show a notice on the next page."""
    flash(text[language()], kind)
    g.setdefault("notices", []).append((kind, text[language()]))


def field(name: str) -> str:
    """Return a field of the form, with plain line breaks. A browser sends each as CRLF."""
    return request.form.get(name, "").replace("\r\n", "\n")


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json"


def release_connection() -> None:
    """Give this request's connection back to the pool before a wait. The next query takes one again."""
    db().commit()


def wait_for_verdict(job: AwaitedJob, seconds: float) -> None:
    """Wait that long at most for a job's verdict, and bring `job` up to date."""
    if job.state is State.PENDING and seconds:
        release_connection()
        site().queue.wait(job, seconds)
        queue.refresh(db(), job)


def note_arrival() -> None:
    """Note the time before anything else is done, since logging in and reading a form can wait for the database."""
    g.may_save_text = request.method == "POST" and request.endpoint in _ENDPOINTS_THAT_SAVE
    g.arrived_at = site().arrivals.begin() if g.may_save_text else now()


def note_departure(_error: BaseException | None) -> None:
    if g.pop("may_save_text", False):
        site().arrivals.end(arrived_at())


def arrived_at() -> datetime:
    return cast(datetime, g.arrived_at)


def title_of(slug: str) -> Text:
    """Return an exercise's title. A page may show hundreds, so all those that its user can see are read at once."""
    catalogue = site().catalogue
    if slug in catalogue.offered:
        return catalogue.offered[slug].title
    return titles().get(slug) or catalogue.title(db(), slug)


def titles() -> dict[str, Text]:
    """Return the titles of the exercises that this user can find, by slug."""
    if "titles" not in g:
        g.titles = site().catalogue.titles(db(), user())
    return cast(dict[str, Text], g.titles)
