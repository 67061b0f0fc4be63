"""Lets a request sleep until the row that it waits for is settled."""

import functools
import threading
import time

from sqlalchemy import Executable, bindparam, select

from grader.store.database import Database
from grader.store.work import Job, State

_FIRST_LOOK_SECONDS = 0.1


@functools.cache
def _state_statement(table: type[Job]) -> Executable:
    return select(table.state).where(table.id == bindparam("row_id"))


class Waiters:
    """The requests of this process that wait for a row. They hold no connection to the database meanwhile.

    An announcement wakes them. Where one can be lost on its way, they also look at the row every `poll_seconds`.
    """

    def __init__(self, database: Database, poll_seconds: float = 60) -> None:
        self._database = database
        self._poll_seconds = poll_seconds
        # For each waiting request, the name of its row's table and the row's id.
        self._awaited: dict[threading.Event, tuple[str, int]] = {}

    def announce(self, table_name: str, row_id: int) -> None:
        """Wake the requests that wait for this row."""
        for is_settled, awaited_row in self._awaited.copy().items():
            if awaited_row == (table_name, row_id):
                is_settled.set()

    def wait(self, row: Job, seconds: float) -> None:
        """Return once `row` is no longer pending, or after `seconds`."""
        deadline = time.monotonic() + seconds
        is_settled = threading.Event()
        self._awaited[is_settled] = (type(row).__name__, row.id)
        try:
            # The row may have been settled just before this. That is rare, so an announcement gets a moment to come.
            pause = _FIRST_LOOK_SECONDS
            while not is_settled.wait(min(pause, deadline - time.monotonic())):
                if time.monotonic() >= deadline or not self._is_pending(row):
                    return
                pause = self._poll_seconds
        finally:
            del self._awaited[is_settled]

    def _is_pending(self, row: Job) -> bool:
        with self._database() as db:
            return db.connection().scalar(_state_statement(type(row)), {"row_id": row.id}) is State.PENDING
