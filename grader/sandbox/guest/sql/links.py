"""Keeps a connection in step with a file of the folder in memory, which SQLite itself cannot open.

Each connection works on a copy in memory. Outside a transaction, it reads the file again if that has changed, and
writes to it what it has committed.
"""

import contextlib
import functools
import os
import sqlite3
import weakref
from typing import Any

from grader.sandbox.guest import files

# This module loads before our `connect` takes its place.
real_connect = sqlite3.connect
# Where a database's header says that it has a write-ahead log, and what it says otherwise. A copy in memory has none.
_LOG_MARKS = slice(18, 20)
_WITH_LOG, _WITHOUT_LOG = b"\2\2", b"\1\1"
# Setting any flag makes SQLite prepare its cached statements again. Replacing the database does not.
_FORGET_STATEMENTS = "PRAGMA reverse_unordered_selects = OFF"


class Link:
    """Ties a connection to its file. `mode` is that of SQLite's addresses: `ro`, `rw` or `rwc`."""

    def __init__(self, name: str, mode: str) -> None:
        self.name = name
        self.path = os.path.abspath(name)  # noqa: PTH100
        self._mode = mode
        # This is one of pyfakefs's files. There is none from the start of a case until the connection is used.
        self._file: Any = self._open()
        # What the file held when it was last read or written, and the same as the connection has it.
        self._content: bytes | None = b""
        self._image = b""
        self.cursors: weakref.WeakSet[sqlite3.Cursor] = weakref.WeakSet()

    def _open(self) -> Any:
        assert files._current
        try:
            os.close(os.open(self.path, os.O_RDONLY | os.O_CREAT if self._mode == "rwc" else os.O_RDONLY))
            if os.path.isdir(self.path):  # noqa: PTH112
                raise IsADirectoryError
        except OSError:
            raise sqlite3.OperationalError("unable to open database file") from None
        return files._current.fake_os().filesystem.resolve(self.path)

    @property
    def on_disk(self) -> bytes:
        """What the file holds now."""
        if self._file is None:
            self._file = self._open()
        return self._file.byte_contents or b""

    def store(self, content: bytes) -> None:
        try:
            self._file.set_contents(content)
        except OSError:
            raise sqlite3.OperationalError("database or disk is full") from None

    def read(self, connection: sqlite3.Connection) -> None:
        """Give the connection what the file holds, if that has changed."""
        content = self.on_disk
        if content == self._content or _is_being_read(connection):
            return
        image = image_of(content)
        connection.deserialize(image)
        sqlite3.Connection.executescript(connection, _FORGET_STATEMENTS)
        self._content, self._image = content, image

    def write(self, connection: sqlite3.Connection) -> None:
        """Give the file what the connection has committed."""
        try:
            image = connection.serialize()
        except sqlite3.Error:  # Nothing was written to it yet, or it is closed.
            return
        if image == self._image:
            return
        if self.on_disk != self._content:  # Another connection has written during this transaction.
            self._image = image
            raise sqlite3.OperationalError("database is locked")
        self.store(image)
        self._content = self._image = image

    def interrupt(self, connection: sqlite3.Connection) -> None:
        """End what the connection has under way: the rows that its cursors are reading, and its transaction."""
        for cursor in list(self.cursors):
            with contextlib.suppress(sqlite3.Error):  # It may be closed.
                sqlite3.Cursor.execute(cursor, "")
        with contextlib.suppress(sqlite3.Error):
            sqlite3.Connection.rollback(connection)

    def leave_file(self) -> None:
        """At the connection's next use, take whichever file then has this path."""
        self._file = self._content = None


def image_of(content: bytes) -> bytes:
    """Return the content of a file as a connection in memory can take it."""
    if content[_LOG_MARKS] == _WITH_LOG:
        return content[: _LOG_MARKS.start] + _WITHOUT_LOG + content[_LOG_MARKS.stop :]
    return content or _empty_image()


@functools.cache
def _empty_image() -> bytes:
    with contextlib.closing(real_connect(":memory:")) as connection:
        connection.execute("PRAGMA user_version = 0")  # It has no first page until something is written.
        return connection.serialize()


def _is_being_read(connection: sqlite3.Connection) -> bool:
    """Say whether a cursor is halfway through its rows, which must not be replaced under it."""
    with contextlib.closing(real_connect(":memory:")) as empty:
        try:
            sqlite3.Connection.backup(empty, connection)  # SQLite refuses this on a database that is in use.
        except sqlite3.OperationalError as error:
            return "in use" in str(error)
    return False


# A program can read a connection's attributes, and must not reach pyfakefs through them.
by_connection: "weakref.WeakKeyDictionary[sqlite3.Connection, Link]" = weakref.WeakKeyDictionary()
