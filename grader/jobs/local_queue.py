"""The threads that grade, inside the server or inside a Celery worker."""

import threading
from collections.abc import Callable
from queue import SimpleQueue

from grader.classroom.catalogue import Catalogue
from grader.grading.engine import Engine
from grader.jobs import claims
from grader.jobs.waiting import Waiting
from grader.jobs.worker import Worker, thread_count
from grader.store.database import Database, is_sqlite


class LocalQueue:
    """`announce` tells other processes of a settled row, and `alive` is called at each sweep."""

    def __init__(
        self,
        database: Database,
        catalogue: Catalogue,
        engine: Engine,
        announce: Callable[[str, int], None] | None = None,
        alive: Callable[[], object] = lambda: None,
    ) -> None:
        self._database, self._alive, waiting = database, alive, Waiting(database)
        self._calls: SimpleQueue[None] = SimpleQueue()
        self._worker = Worker(database, catalogue, engine, wake=self.wake, announce=announce or waiting.announce)
        self.wait = waiting.wait

    def start(self) -> None:
        with self._database() as db:
            if is_sqlite(db):
                claims.release_all(db)
        threading.Thread(target=self._worker.sweep, args=[self._alive], name="sweep", daemon=True).start()
        for _ in range(thread_count()):
            threading.Thread(target=self._serve, name="worker", daemon=True).start()
        self.wake()

    def stop(self) -> None:
        self._worker.stop()
        for _ in range(thread_count()):
            self._calls.put(None)

    def wake(self) -> None:
        if self._calls.empty():  # Whoever takes a row calls another thread if there is more.
            self._calls.put(None)

    def is_ready(self) -> bool:
        return not self._worker.stopping.is_set()

    def _serve(self) -> None:
        while self.is_ready():
            self._calls.get()
            self._worker.drain()
