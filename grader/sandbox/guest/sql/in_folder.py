"""Lets `sqlite3.connect("name.db")` use a file of the folder in memory, which SQLite itself cannot open.

Each connection works on a copy in memory. Outside a transaction, it reads the file again if that has changed, and
writes to it what it has committed.
"""

import contextlib
import functools
import os
import re
import sqlite3
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from grader.sandbox.guest import files

_real_connect = sqlite3.connect
_QUERY = re.compile(r"\s*SELECT\b", re.IGNORECASE)
_STEPS_BETWEEN_SIGNALS = 100_000
# Where a database's header says that it has a write-ahead log, and what it says otherwise. A copy in memory has none.
_LOG_MARKS = slice(18, 20)
_WITH_LOG, _WITHOUT_LOG = b"\2\2", b"\1\1"
# The places of these two among the arguments of `connect` that follow the name.
_FACTORY, _URI = 4, 6


@dataclass
class _Link:
    """Ties a connection to its file, which is one of pyfakefs's."""

    file: Any
    # What the file held when it was last read or written, and the same as the connection has it.
    content: bytes = b""
    image: bytes = b""


# A program can read a connection's attributes, and must not reach pyfakefs through them.
_links: "weakref.WeakKeyDictionary[sqlite3.Connection, _Link]" = weakref.WeakKeyDictionary()


def _read(connection: sqlite3.Connection, link: _Link) -> None:
    content = link.file.byte_contents or b""
    if content == link.content or not content:
        link.content = content
        return
    image = content
    if content[_LOG_MARKS] == _WITH_LOG:
        image = content[: _LOG_MARKS.start] + _WITHOUT_LOG + content[_LOG_MARKS.stop :]
    connection.deserialize(image)
    link.content, link.image = content, image


def _write(connection: sqlite3.Connection, link: _Link) -> None:
    try:
        image = connection.serialize()
    except sqlite3.Error:  # Nothing was written to it yet, or it is closed.
        return
    if image == link.image:
        return
    if (link.file.byte_contents or b"") != link.content:  # Another connection has written during this transaction.
        link.image = image
        raise sqlite3.OperationalError("database is locked")
    try:
        link.file.set_contents(image)
    except OSError:
        raise sqlite3.OperationalError("database or disk is full") from None
    link.content = link.image = image


@contextlib.contextmanager
def _in_step_with_file(connection: sqlite3.Connection, *, may_write: bool = True) -> Iterator[None]:
    link = _links.get(connection)
    if link and not connection.in_transaction and not _is_being_read(connection, link):
        _read(connection, link)
    try:
        yield
    finally:
        if link and may_write and not connection.in_transaction:
            _write(connection, link)


def _is_being_read(connection: sqlite3.Connection, link: _Link) -> bool:
    """Say whether a cursor is halfway through its rows, which must not be replaced under it."""
    if (link.file.byte_contents or b"") == link.content:
        return False
    with contextlib.closing(_real_connect(":memory:")) as empty:
        try:
            sqlite3.Connection.backup(empty, connection)  # SQLite refuses this on a database that is in use.
        except sqlite3.OperationalError as error:
            return "in use" in str(error)
    return False


def _on_file(method: Callable[..., Any]) -> Callable[..., Any]:
    """Return a method of a connection or of a cursor that keeps the file and the connection in step."""

    @functools.wraps(method)
    def call(owner: Any, /, *arguments: Any, **named: Any) -> Any:
        connection = owner.connection if isinstance(owner, sqlite3.Cursor) else owner
        is_query = method is sqlite3.Cursor.execute and bool(arguments) and _QUERY.match(str(arguments[0]))
        with _in_step_with_file(connection, may_write=not is_query):
            return method(owner, *arguments, **named)

    return call


def _through_cursor(name: str) -> Callable[..., Any]:
    return lambda connection, /, *arguments: getattr(connection.cursor(), name)(*arguments)


class Cursor(sqlite3.Cursor):
    execute = _on_file(sqlite3.Cursor.execute)
    executemany = _on_file(sqlite3.Cursor.executemany)
    executescript = _on_file(sqlite3.Cursor.executescript)


class Connection(sqlite3.Connection):
    execute = _through_cursor("execute")
    executemany = _through_cursor("executemany")
    executescript = _through_cursor("executescript")
    commit = _on_file(sqlite3.Connection.commit)
    __exit__ = _on_file(sqlite3.Connection.__exit__)

    def cursor(self, factory: Any = Cursor) -> Any:
        return super().cursor(factory if factory is Cursor else _with(factory, Cursor))

    def backup(self, target: sqlite3.Connection, **options: Any) -> None:
        with _in_step_with_file(self), _in_step_with_file(target):
            super().backup(target, **options)


class _MemoryConnection(sqlite3.Connection):
    """A connection that has no file. It may still be copied to one that has."""

    def backup(self, target: sqlite3.Connection, **options: Any) -> None:
        with _in_step_with_file(target):
            super().backup(target, **options)


Cursor.__module__ = Connection.__module__ = _MemoryConnection.__module__ = "sqlite3"
_MemoryConnection.__name__ = _MemoryConnection.__qualname__ = "Connection"


def _with(factory: Any, ours: type) -> Any:
    """Return a class that does what a program's own subclass does, on top of ours."""
    if not isinstance(factory, type):
        return factory
    return ours if issubclass(ours, factory) else type(factory.__name__, (factory, ours), {})


def _path_and_mode(database: Any, *, is_uri: bool) -> tuple[str, str]:
    name = os.fsdecode(database)
    if not is_uri or not name.startswith("file:"):
        return name, "rwc"
    address = urlsplit(name)
    return unquote(address.path), parse_qs(address.query).get("mode", ["rwc"])[0]


def _opened_file(path: str, mode: str) -> Any:
    assert files._current
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_CREAT if mode == "rwc" else os.O_RDONLY))
        if os.path.isdir(path):  # noqa: PTH112
            raise IsADirectoryError
    except OSError:
        raise sqlite3.OperationalError("unable to open database file") from None
    return files._current.fake_os().filesystem.resolve(path)


def connect(database: Any, *arguments: Any, **options: Any) -> sqlite3.Connection:
    """Open a connection to a database, in a file or in memory."""
    if files._current is None:  # There is no folder in memory.
        return _real_connect(database, *arguments, **options)  # type: ignore[no-any-return]
    options |= zip(("factory", "cached_statements", "uri"), arguments[_FACTORY : _URI + 1], strict=False)
    path, mode = _path_and_mode(database, is_uri=options.get("uri", False))
    is_in_memory = path in ("", ":memory:") or mode == "memory"
    link = None if is_in_memory else _Link(_opened_file(path, mode))
    options["factory"] = _with(options.get("factory", sqlite3.Connection), Connection if link else _MemoryConnection)
    name = database if is_in_memory and path else ":memory:"
    connection: sqlite3.Connection = _real_connect(name, *arguments[:_FACTORY], **options)
    sqlite3.Connection.execute(connection, "PRAGMA temp_store = MEMORY")
    # A signal is handled only while Python code runs, so without this an endless query would have no line.
    connection.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNALS)
    if link:
        _links[connection] = link
        _read(connection, link)
    if mode == "ro":
        sqlite3.Connection.execute(connection, "PRAGMA query_only = ON")
    return connection


def install() -> None:
    """Put `connect` in the place of the real one."""
    vars(sqlite3)["connect"] = vars(sqlite3.dbapi2)["connect"] = connect
