"""Lets `sqlite3.connect("name.db")` use a file of the folder in memory, through `links.py`."""

import contextlib
import functools
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from grader.sandbox.guest import files, stages
from grader.sandbox.guest.sql import links
from grader.sandbox.guest.sql.across_cases import databases

_QUERY = re.compile(r"\s*SELECT\b", re.IGNORECASE)
_STEPS_BETWEEN_SIGNALS = 100_000
# The places of these two among the arguments of `connect` that follow the name.
_FACTORY, _URI = 4, 6


@contextlib.contextmanager
def _in_step_with_file(connection: sqlite3.Connection, *, may_write: bool = True) -> Iterator[None]:
    link = links.by_connection.get(connection)
    if link is None:
        yield
        return
    databases.require_open(connection)
    if not connection.in_transaction:
        databases.before_use(link)
        link.read(connection)
    try:
        yield
    except sqlite3.OperationalError as error:
        if not link.on_disk:
            vars(error)["empty_file"] = link.name  # `exceptions.py` reports it.
        raise
    finally:
        if may_write:
            before = link.on_disk
            if not connection.in_transaction:
                link.write(connection)
            if connection.in_transaction or link.on_disk != before:
                databases.after_write(link, before)


def _on_file(method: Callable[..., Any]) -> Callable[..., Any]:
    """Return a method of a connection or of a cursor that keeps the file and the connection in step."""

    @functools.wraps(method)
    def call(owner: Any, /, *arguments: Any, **named: Any) -> Any:
        connection = owner.connection if isinstance(owner, sqlite3.Cursor) else owner
        databases.require_open(owner)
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

    def close(self) -> None:
        if not databases.close_for_top_level(self):
            super().close()


class Connection(sqlite3.Connection):
    execute = _through_cursor("execute")
    executemany = _through_cursor("executemany")
    executescript = _through_cursor("executescript")
    commit = _on_file(sqlite3.Connection.commit)
    __exit__ = _on_file(sqlite3.Connection.__exit__)

    def cursor(self, factory: Any = Cursor) -> Any:
        databases.require_open(self)
        cursor = super().cursor(factory if factory is Cursor else _with(factory, Cursor))
        if link := links.by_connection.get(self):
            link.cursors.add(cursor)
        return cursor

    def close(self) -> None:
        link = links.by_connection.get(self)
        if link and databases.close_for_top_level(self):
            link.interrupt(self)
        else:
            super().close()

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


def connect(database: Any, *arguments: Any, **options: Any) -> sqlite3.Connection:
    """Open a connection to a database, in a file or in memory."""
    if files._current is None:  # There is no folder in memory.
        return links.real_connect(database, *arguments, **options)  # type: ignore[no-any-return]
    options |= zip(("factory", "cached_statements", "uri"), arguments[_FACTORY : _URI + 1], strict=False)
    path, mode = _path_and_mode(database, is_uri=options.get("uri", False))
    is_in_memory = path in ("", ":memory:") or mode == "memory"
    link = None if is_in_memory else links.Link(path, mode)
    options["factory"] = _with(options.get("factory", sqlite3.Connection), Connection if link else _MemoryConnection)
    name = database if is_in_memory and path else ":memory:"
    connection: sqlite3.Connection = links.real_connect(name, *arguments[:_FACTORY], **options)
    sqlite3.Connection.execute(connection, "PRAGMA temp_store = MEMORY")
    # A signal is handled only while Python code runs, so without this an endless query would have no line.
    connection.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNALS)
    if link:
        links.by_connection[connection] = link
        link.read(connection)
    if mode == "ro":
        sqlite3.Connection.execute(connection, "PRAGMA query_only = ON")
    return connection


def install() -> None:
    """Put `connect` in the place of the real one."""
    vars(sqlite3)["connect"] = vars(sqlite3.dbapi2)["connect"] = connect
    stages.listeners.append(databases)
