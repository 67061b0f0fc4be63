"""A lock between processes, which the system releases when its holder ends, even by a crash."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path


class LockTakenError(Exception):
    """Another process holds the lock."""


@contextlib.contextmanager
def holding(file: Path) -> Iterator[None]:
    """Hold the lock that `file` stands for, or raise `LockTakenError`.

    The file is an empty SQLite database with a transaction open, because SQLite knows how to lock a file on every
    system. Nothing is written, so it works on a full disk.
    """
    file.touch(0o600)
    with contextlib.closing(sqlite3.connect(file, timeout=0.5)) as connection:
        try:
            connection.execute("PRAGMA journal_mode=OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LockTakenError from error
            raise
        yield
