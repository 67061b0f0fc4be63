"""Lets requests wait for their rows."""

import functools
import threading
import time

from sqlalchemy import Executable, bindparam, select

from grader.store.database import Database
from grader.store.work import Queued, State

# The others are answered at once, so that threads remain for every other page.
MAX_WAITERS = 200


@functools.cache
def _state_of(table: type[Queued]) -> Executable:
    return select(table.state).where(table.id == bindparam("row"))


class Waiting:
    """With `glance`, the row is looked at that often, since its announcement may be lost."""

    def __init__(self, database: Database, glance: float = 60) -> None:
        self._database, self._glance = database, glance
        self._events: dict[threading.Event, tuple[str, int]] = {}
        self._seats = threading.Semaphore(MAX_WAITERS)

    def announce(self, table: str, row_id: int) -> None:
        for event, row in self._events.copy().items():
            if row == (table, row_id):
                event.set()

    def wait(self, row: Queued, seconds: float) -> None:
        if not self._seats.acquire(blocking=False):
            return
        table, settled, deadline = type(row), threading.Event(), time.monotonic() + seconds
        self._events[settled] = table.__name__, row.id
        try:
            while (left := deadline - time.monotonic()) > 0 and self._is_pending(table, row.id):
                if settled.wait(min(left, self._glance)):
                    break
        finally:
            del self._events[settled]
            self._seats.release()

    def _is_pending(self, table: type[Queued], row_id: int) -> bool:
        with self._database() as db:
            return db.connection().scalar(_state_of(table), {"row": row_id}) is State.PENDING
