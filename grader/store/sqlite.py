"""SQLite, set up for a server."""

import sqlite3
import threading
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import OperationalError

from grader.i18n import GraderError, say
from grader.store import pool

# The first version that knows RETURNING.
MIN_VERSION = (3, 35)
# How many seconds a writer waits for another before it fails.
TIMEOUT = 30
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # A submission that was acknowledged must survive a power cut.
    "fullfsync=ON",  # On macOS, a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",  # Or a query that sorts many rows fails on a full disk.
    "cache_size=-256",  # Each connection has its own cache, which any write empties: a large one only takes memory.
)
# Every engine of this process that opens the same file shares its turn to write.
_turns: "WeakValueDictionary[Path, threading.Lock]" = WeakValueDictionary()


class _Connection(sqlite3.Connection):
    """Writers take turns on a lock of ours. Left to SQLite they sleep and retry, which slows a whole class down."""

    turn: "threading.Lock | None" = None

    def _end_turn(self) -> None:
        if self.turn and not self.in_transaction:
            turn, self.turn = self.turn, None
            turn.release()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        if self.turn:
            self.rollback()
        super().close()


def _take_turn(turn: threading.Lock) -> None:
    """Waits for the turn to write, and fails as SQLite would if it never comes.

    It counts waits of one second and reads no clock, so that a pause of the process, however long, uses up only one.
    """
    for _ in range(TIMEOUT):
        if turn.acquire(timeout=1):
            return
    raise OperationalError(None, None, sqlite3.OperationalError("database is locked"))


def require_recent_version() -> None:
    """Refuse an SQLite that would open the database and then fail on our statements."""
    if sqlite3.sqlite_version_info < MIN_VERSION:
        text = say(
            "This Python has SQLite %(version)s, and %(needed)s or later is needed. "
            "Upgrade the system, or install a Python that brings its own SQLite, such as conda-forge's.",
            version=sqlite3.sqlite_version,
            needed=".".join(map(str, MIN_VERSION)),
        )
        raise GraderError(text)


def connect(file: Path, *, is_durable: bool = True) -> Engine:
    require_recent_version()
    options = {"timeout": TIMEOUT, "factory": _Connection}
    url = URL.create("sqlite", database=str(file))
    engine = create_engine(url, connect_args=options, hide_parameters=True, **pool.OPTIONS)
    turn = _turns.setdefault(file, threading.Lock())

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        if not is_durable:
            connection.execute("PRAGMA synchronous=NORMAL")

    @event.listens_for(engine, "before_cursor_execute")
    def wait_for_turn(_connection: Connection, cursor: Any, statement: str, *_: object) -> None:
        is_first_write = statement.startswith(("INSERT", "UPDATE", "DELETE")) and not cursor.connection.turn
        if is_first_write:
            _take_turn(turn)
            cursor.connection.turn = turn

    return engine
