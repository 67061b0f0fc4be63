"""Runs the queue's jobs in this process, which is the server itself or a Celery worker.

The queue is the database. One thread, the dispatcher, claims the rows that are due and passes them to the job threads,
of which there is one for each slot.
"""

import logging
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from grader.classroom.library.catalogue import Catalogue
from grader.grading.engine import Engine
from grader.jobs import claims, lanes
from grader.jobs.claims import Claim
from grader.jobs.waiting import Waiters
from grader.jobs.worker import Worker
from grader.store.database import Database, is_sqlite, with_own_connections
from grader.store.work import Job

# The dispatcher is woken this often at least, for rows whose pause or lease has ended, or whose wake-up was lost.
TICK_SECONDS = 1.0
_TICKS_BETWEEN_RENEWALS = 5
# How long a step of long work waits for students' programs, and how long a shutdown waits for running jobs.
_MAKE_WAY_SECONDS = 0.5
_SHUTDOWN_SECONDS = 5
_JOB_THREADS = sum(lane.slots for lane in lanes.LANES)

_log = logging.getLogger(__name__)


class LocalQueue:
    """Starts each job as soon as its lane has a free slot.

    In a Celery worker, `announce` tells the web process that a row is settled, given its table's name and its id, and
    `alive` is called at each tick. Otherwise the requests that wait are in this process, and are told directly.
    """

    def __init__(
        self,
        database: Database,
        catalogue: Catalogue,
        engine: Engine,
        announce: Callable[[str, int], None] | None = None,
        alive: Callable[[], object] = lambda: None,
    ) -> None:
        # Claims and results need not wait for the disk. If a power cut undoes one, its job is simply done again.
        self._database = with_own_connections(database, is_durable=False)
        self._waiters = Waiters(database)
        self._announce = announce or self._waiters.announce
        self._alive = alive
        self._worker = Worker(self._database, database, catalogue, engine, self.make_way)
        self._running: list[Claim] = []
        # This takes claims from the dispatcher to the job threads. None tells one of them to end.
        self._claimed: SimpleQueue[Claim | None] = SimpleQueue()
        self._job_ended = threading.Condition()
        self._dispatching = threading.Lock()
        self._may_have_work = threading.Event()
        # Whether the end of a job may let another start.
        self._rows_may_be_waiting = True
        self._stopping = threading.Event()

    def start(self) -> None:
        with self._database() as db:
            if is_sqlite(db):  # Only one server at a time uses an SQLite file.
                claims.release_all(db)
        threading.Thread(target=self._dispatch_until_stopped, name="dispatcher", daemon=True).start()
        threading.Thread(target=self._tick_until_stopped, name="ticker", daemon=True).start()
        for _ in range(_JOB_THREADS):
            threading.Thread(target=self._do_jobs_until_stopped, name="job", daemon=True).start()
        self.wake()

    def stop(self) -> None:
        """Start no more jobs, and wait a moment for those that are running. The unfinished ones go back in line."""
        self._stopping.set()
        self.wake()
        with self._dispatching, self._job_ended:
            self._job_ended.wait_for(lambda: not self._running, _SHUTDOWN_SECONDS)
        for _ in range(_JOB_THREADS):
            self._claimed.put(None)
        with self._database() as db:
            for claim in self._running.copy():
                claims.give_back(db, claim)
        self._database.kw["bind"].dispose()

    def wake(self) -> None:
        """Have the dispatcher look for due rows."""
        self._may_have_work.set()

    def wait(self, row: Job, seconds: float) -> None:
        """Return once `row` is settled, or after `seconds`."""
        self._waiters.wait(row, seconds)

    def is_ready(self) -> bool:
        return not self._stopping.is_set()

    def make_way(self) -> None:
        """Wait, for a moment at most, until the quick lane is empty. Long work calls this between its steps."""
        with self._job_ended:
            self._job_ended.wait_for(self._is_quick_lane_empty, _MAKE_WAY_SECONDS)

    def _is_quick_lane_empty(self) -> bool:
        return all(claim.row.lane is not lanes.QUICK for claim in self._running)

    def _dispatch_until_stopped(self) -> None:
        while not self._stopping.is_set():
            self._may_have_work.wait()
            self._may_have_work.clear()
            try:
                with self._dispatching:
                    if not self._stopping.is_set():
                        self._start_due_jobs()
            except Exception:
                _log.exception("The queue could not reach the database")
                time.sleep(TICK_SECONDS)

    def _start_due_jobs(self) -> None:
        self._rows_may_be_waiting = True
        running = self._running.copy()
        with self._database() as db:
            rows = claims.due_rows(db, running)
            taken = [claim for row in rows if (claim := claims.take(db, row))]
            db.commit()
        # Only other jobs, or a lane that is full, can keep a due row waiting.
        is_alone = not running and len(rows) == 1 and rows[0].lane.slots > 1
        self._rows_may_be_waiting = not is_alone
        for claim in taken:
            self._running.append(claim)
            self._claimed.put(claim)
        if len(taken) < len(rows):  # Another worker was quicker, and there may be more rows behind those.
            self.wake()

    def _do_jobs_until_stopped(self) -> None:
        while claim := self._claimed.get():
            self._do_job(claim)

    def _do_job(self, claim: Claim) -> None:
        """Do one job, then free its slot."""
        is_settled = False
        try:
            is_settled = self._worker.do(claim)
        except Exception:  # The row keeps its lease, and comes back after it.
            _log.exception("A worker could not reach the database")
        with self._job_ended:
            self._running.remove(claim)
            self._job_ended.notify_all()
        if is_settled:
            self._announce(claim.row.table.__name__, claim.row.id)
        if self._rows_may_be_waiting or not is_settled:
            self.wake()

    def _tick_until_stopped(self) -> None:
        """Keep the leases of the running jobs, and show that this process lives and reaches the database."""
        ticks = 0
        while not self._stopping.wait(TICK_SECONDS):
            ticks += 1
            self.wake()
            try:
                with self._database() as db:
                    db.connection()  # This fails if the database is out of reach.
                    if ticks % _TICKS_BETWEEN_RENEWALS == 0:
                        for claim in self._running.copy():
                            claims.renew(db, claim)
                self._alive()
            except Exception:
                _log.exception("The queue could not reach the database")
