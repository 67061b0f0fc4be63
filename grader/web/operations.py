"""What a monitor asks: health, readiness and metrics."""

import secrets
import time
from dataclasses import dataclass
from datetime import datetime

from flask import Blueprint, Flask, Response, abort, current_app, g, request
from flask.typing import ResponseReturnValue
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from sqlalchemy import func, select

from grader.classroom.work import queue
from grader.store import database, disk
from grader.store.class_tasks import ClassTask
from grader.store.columns import now
from grader.store.consoles import Console
from grader.store.library import Chore
from grader.store.work import RegradeItem, Run, Submission
from grader.web.context import db, site
from grader.web.security import bearer_token, public

# PostgreSQL's disk is out of our sight. It counts as full for this long after it has refused a write.
FULL_DISK_SECONDS = 60

pages = Blueprint("operations", __name__)


def note_full_disk() -> None:
    """Remember that the database has just refused a write for want of room."""
    current_app.extensions["disk_was_full_at"] = time.monotonic()


def is_disk_full() -> bool:
    folder = database.folder_of(site().database.kw["bind"])
    if folder:
        return disk.is_full(folder)
    was_full_at: float | None = current_app.extensions.get("disk_was_full_at")
    return was_full_at is not None and time.monotonic() - was_full_at < FULL_DISK_SECONDS


@dataclass(frozen=True)
class Backlog:
    """The jobs of one table that wait or are being worked on, and when the oldest came in."""

    count: int
    oldest: datetime | None


def backlogs() -> dict[str, Backlog]:
    """Return the backlog of each table of jobs, by its name."""
    by_table = {}
    for table in (Submission, Run, Console, Chore, RegradeItem, ClassTask):
        pending = select(func.count(), func.min(table.received_at)).where(queue.is_pending(table))
        by_table[table.__tablename__] = Backlog(*db().execute(pending).one())
    return by_table


@pages.get("/healthz")
@public
def health() -> dict[str, str]:
    db().execute(select(1))
    return {"status": "ok"}


@pages.get("/readyz")
@public
def readiness() -> ResponseReturnValue:
    if is_disk_full():
        return {"status": "the disk is full"}, 503
    if not site().queue.is_ready():
        return {"status": "no worker"}, 503
    return health()


class _Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._requests = Histogram("grader_request_seconds", "Time to answer.", ["view", "status"], registry=registry)
        self._pending = Gauge("grader_pending", "Rows that wait or are being worked on.", ["table"], registry=registry)
        self._age = Gauge("grader_oldest_pending_seconds", "Since the oldest came in.", ["table"], registry=registry)
        self._ready = Gauge("grader_ready", "1 while a worker is alive.", registry=registry)

    def start(self) -> None:
        g.started = time.perf_counter()

    def observe(self, response: Response) -> Response:
        seconds = time.perf_counter() - g.started
        self._requests.labels(request.endpoint or "none", response.status_code).observe(seconds)
        return response

    def refresh(self) -> None:
        self._ready.set(site().queue.is_ready())
        for table_name, backlog in backlogs().items():
            self._pending.labels(table_name).set(backlog.count)
            self._age.labels(table_name).set((now() - backlog.oldest).total_seconds() if backlog.oldest else 0)


@pages.get("/metrics")
@public
def metrics() -> Response:
    if not (token := site().metrics_token):
        abort(404)
    if not secrets.compare_digest(bearer_token().encode(), token.encode()):
        abort(401)
    kept: _Metrics = current_app.extensions["metrics"]
    kept.refresh()
    return Response(generate_latest(kept.registry), content_type=CONTENT_TYPE_LATEST)


def measure(app: Flask) -> None:
    kept = app.extensions["metrics"] = _Metrics()
    app.before_request(kept.start)
    app.after_request(kept.observe)
