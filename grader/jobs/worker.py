"""Takes pending rows and works on them. `threads.py` says when."""

import contextlib
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from sqlalchemy.orm import undefer

from grader.authoring.check import Checker
from grader.classroom import chores
from grader.classroom.catalogue import Catalogue
from grader.grading.engine import Engine
from grader.grading.report import Report
from grader.i18n import GraderError, say
from grader.jobs import claims
from grader.jobs.claims import Claim
from grader.sandbox import start
from grader.store.database import Database
from grader.store.library import Chore
from grader.store.work import RegradeItem, Run

SWEEP_SECONDS = 1.0
_RENEW_EVERY = 5
# How long one step of a chore waits for students' work to end.
_YIELD_SECONDS = 5

_log = logging.getLogger(__name__)


def thread_count() -> int:
    """More than the cores, since some may be held by endless loops."""
    return max(8, 3 * start.cores())


class _DroppedError(Exception):
    """The chore was replaced, or handed to another worker."""


class Worker:
    """Shared by the threads of a process. It runs one program a student at a time, so nobody holds up a class."""

    def __init__(
        self,
        database: Database,
        catalogue: Catalogue,
        engine: Engine,
        *,
        wake: Callable[[], None],
        announce: Callable[[str, int], None],
    ) -> None:
        self._database, self._catalogue, self._engine = database, catalogue, engine
        self._wake, self._announce = wake, announce
        self._room = {Chore: 1, RegradeItem: max(1, start.cores() // 2)}
        self._running: list[Claim] = []
        self._choosing = threading.Lock()
        self.stopping = threading.Event()

    def _claim(self) -> Claim | None:
        with self._choosing, self._database() as db:
            running = self._running[:]
            counts = Counter(each.table for each in running)
            tables = [each for each in claims.TABLES if each in claims.LIVE or counts[each] < self._room[each]]
            busy = {each.user_id for each in running if each.table in claims.LIVE}
            while line := claims.due(db, busy, tables):
                if taken := claims.take(db, line[0]):
                    self._running.append(taken)
                    if line[1:]:
                        self._wake()
                    return taken
        return None

    def drain(self) -> None:
        """Until nothing is due."""
        try:
            while not self.stopping.is_set() and (taken := self._claim()):
                try:
                    is_settled = self._serve(taken)
                finally:
                    self._running.remove(taken)
                if is_settled:
                    self._announce(taken.table.__name__, taken.id)
        except Exception:  # The row keeps its lease, and comes back after it.
            _log.exception("A worker could not reach the database")

    def _serve(self, taken: Claim) -> bool:
        with self._database() as db:
            try:
                report = self._work_on(taken)
            except _DroppedError:
                return False
            except GraderError as error:
                claims.fail(db, taken, error.text)
            except Exception as error:
                _log.exception("Grading failed on %s %s", taken.table.__name__, taken.id)
                claims.fail(db, taken, say("The grader itself failed: %(cause)s", cause=type(error).__name__))
            else:
                claims.finish(db, taken, report)
                return True
        return taken.tries >= claims.MAX_TRIES

    def _work_on(self, taken: Claim) -> Report | str:
        if taken.tries > claims.MAX_TRIES:
            raise GraderError(say("The server stopped each time that it graded this."))
        if taken.table is Chore:
            return self._chore(taken)
        exercise = self._catalogue.revision(taken.revision_id)
        if taken.table is Run:
            return self._engine.run(exercise, taken.code, taken.variant, taken.replayed)
        return self._engine.grade(exercise, taken.code, taken.variant)

    def _chore(self, taken: Claim) -> str:
        with self._database() as db:
            chore = db.get(Chore, taken.id, options=[undefer(Chore.archive)])
        if not chore:
            raise _DroppedError
        sandbox = self._engine.sandbox
        with contextlib.closing(start.start(sandbox.name, 1, start.HASH_SEED + 1)) as other:
            # An engine of its own, or an import would push out the answer keys that students need.
            checker = Checker(Engine(sandbox, remembered=50), other, workers=1)
            return chores.perform(self._database, checker, chore, partial(self._between_steps, taken))

    def _between_steps(self, taken: Claim, done: int, total: int) -> None:
        deadline = time.monotonic() + _YIELD_SECONDS
        while any(each.table in claims.LIVE for each in self._running[:]) and time.monotonic() < deadline:
            time.sleep(0.02)
        with self._database() as db:
            if not claims.write(db, taken, done=done, total=total):
                raise _DroppedError

    def sweep(self, alive: Callable[[], object]) -> None:
        """Until it stops: keeps its leases, and notices rows whose pause or lease has ended, or whose call was lost."""
        turn = 0
        while not self.stopping.wait(SWEEP_SECONDS):
            turn += 1
            try:
                with self._database() as db:
                    claims.renew(db, self._running[:] if turn % _RENEW_EVERY == 0 else [])
                    if claims.due(db):
                        self._wake()
                alive()
            except Exception:
                _log.exception("The sweep could not reach the database")

    def stop(self, patience: float = 5) -> None:
        """What is unfinished after `patience` seconds goes back in line."""
        self.stopping.set()
        deadline = time.monotonic() + patience
        with self._choosing:
            while self._running and time.monotonic() < deadline:
                time.sleep(0.02)
        with self._database() as db:
            claims.give_back(db, self._running[:])
