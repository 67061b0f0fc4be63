"""Threads inside the server that grade pending rows."""

import logging
import threading
import time

from sqlalchemy import select

from grader.classroom.catalogue import Catalogue
from grader.grading.engine import Engine
from grader.grading.report import Report
from grader.i18n import GraderError, say
from grader.jobs import claims
from grader.jobs.claims import Claim
from grader.store.database import Database
from grader.store.work import Job, Run, State

# An idle worker looks this often for a row whose pause or lease has ended.
SWEEP_SECONDS = 1.0

_log = logging.getLogger(__name__)


class Workers:
    def __init__(self, database: Database, catalogue: Catalogue, engine: Engine, count: int) -> None:
        self._database, self._catalogue, self._engine = database, catalogue, engine
        self._work = threading.Event()
        self._stopping = False
        self._waiting: dict[threading.Event, tuple[type[Job], int]] = {}
        self._threads = [threading.Thread(target=self._serve, name="worker", daemon=True) for _ in range(count)]

    def start(self) -> None:
        with self._database() as db:
            claims.release_all(db)
        for thread in self._threads:
            thread.start()

    def stop(self, patience: float = 5) -> None:
        """What is unfinished after `patience` seconds is graded at the next start."""
        self._stopping = True
        self._work.set()
        deadline = time.monotonic() + patience
        for thread in filter(threading.Thread.is_alive, self._threads):
            thread.join(max(0, deadline - time.monotonic()))

    def wake(self) -> None:
        self._work.set()

    def wait(self, job: Job, seconds: float) -> None:
        table, tried, deadline = type(job), threading.Event(), time.monotonic() + seconds
        self._waiting[tried] = table, job.id
        try:
            while self._is_pending(table, job.id) and tried.wait(deadline - time.monotonic()):
                tried.clear()
        finally:
            del self._waiting[tried]

    def _is_pending(self, table: type[Job], job_id: int) -> bool:
        with self._database() as db:
            return db.scalar(select(table.state).where(table.id == job_id)) is State.PENDING

    def _serve(self) -> None:
        while not self._stopping:
            self._work.clear()
            try:
                found = self._serve_one()
            except Exception:  # The database is out of reach. The row keeps its lease, and comes back after it.
                _log.exception("A worker could not reach the database")
                found = False
            if not found and not self._stopping:
                self._work.wait(SWEEP_SECONDS)

    def _serve_one(self) -> bool:
        with self._database() as db:
            taken = claims.claim(db)
            if not taken:
                return False
            self._work.set()  # There may be more, and this worker may have cleared the call for it.
            try:
                report = self._grade(taken)
            except GraderError as error:
                claims.fail(db, taken, error.text)
            except Exception as error:
                _log.exception("Grading failed on %s %s", taken.table.__name__, taken.id)
                claims.fail(db, taken, say("The grader itself failed: %(cause)s", cause=type(error).__name__))
            else:
                claims.finish(db, taken, report)
        for tried, job in self._waiting.copy().items():
            if job == (taken.table, taken.id):
                tried.set()
        return True

    def _grade(self, taken: Claim) -> Report:
        if taken.tries > claims.MAX_TRIES:
            raise GraderError(say("The server stopped each time that it graded this."))
        exercise = self._catalogue.revision(taken.revision_id)
        if taken.table is Run:
            return self._engine.run(exercise, taken.code, taken.variant, taken.replayed)
        return self._engine.grade(exercise, taken.code, taken.variant)
