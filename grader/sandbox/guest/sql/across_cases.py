"""Makes each case find its databases afresh, even through a connection that the program's top level opened.

The top level runs once, and the folder is renewed for each case. Of what the top level does to a database, cases get
only the tables that it sets up, with their rows. Setting up ends when it tries a function that the cases use.
"""

import contextlib
import sqlite3
import sys
import traceback
import weakref
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from grader.sandbox.guest.policy import FILENAME
from grader.sandbox.guest.sql import links, tables
from grader.sandbox.guest.sql.links import Link

_DEFINITIONS = (
    "SELECT name, type, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT GLOB 'sqlite_*' ORDER BY type != 'table'"
)


@dataclass
class _Setup:
    """What a file held before the top level wrote to it, and once it had set it up."""

    before: bytes
    after: bytes
    has_ended: bool = False


class Databases:
    """Follows the program through its stages, as a `stages.Listener`."""

    def __init__(self) -> None:
        self._is_at_top_level = False
        self._tested_names: Collection[str] = ()
        # Both are by path. The second has those that the running case has not got yet.
        self._setups: dict[str, _Setup] = {}
        self._awaited: dict[str, _Setup] = {}
        self._closed: weakref.WeakSet[sqlite3.Connection | sqlite3.Cursor] = weakref.WeakSet()

    def start_top_level(self, tested_names: Collection[str]) -> None:
        self._is_at_top_level = True
        self._tested_names = tested_names
        self._setups, self._awaited = {}, {}

    def start_case(self, *, has_new_folder: bool) -> None:
        self._is_at_top_level = False
        self._closed.clear()
        if has_new_folder:
            self._awaited = {path: setup for path, setup in self._setups.items() if setup.after != setup.before}
            for connection, link in list(links.by_connection.items()):
                link.interrupt(connection)
                link.leave_file()

    def start_top_level_again(self) -> None:
        self._awaited = {}  # It will set them up itself.

    def close_for_top_level(self, closed: sqlite3.Connection | sqlite3.Cursor) -> bool:
        """Close until the first case, which stands for a call before that line. Return false if cases have begun."""
        if self._is_at_top_level:
            self._closed.add(closed)
        return self._is_at_top_level

    def require_open(self, used: sqlite3.Connection | sqlite3.Cursor) -> None:
        if used in self._closed:
            kind = "cursor" if isinstance(used, sqlite3.Cursor) else "database"
            raise sqlite3.ProgrammingError(f"Cannot operate on a closed {kind}.")

    def before_use(self, link: Link) -> None:
        """Add the top level's tables when the program first uses their file. The case may have made its own by then."""
        if link.path in self._awaited and any(_running_functions()):
            setup = self._awaited.pop(link.path)
            with contextlib.suppress(sqlite3.DatabaseError):  # What the case has put there may be no database.
                link.store(_with_tables_of(setup, link.on_disk))

    def after_write(self, link: Link, before: bytes) -> None:
        """Note a change, committed or not. `before` is what the file held."""
        if not self._is_at_top_level:
            return
        setup = self._setups.setdefault(link.path, _Setup(before, before))
        if any(name in self._tested_names for name in _running_functions()):
            setup.has_ended = True
        if not setup.has_ended:
            setup.after = link.on_disk


def _running_functions() -> Iterator[str]:
    """Yield the name of each function of the program that is running. That of a method is its class's."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_code.co_filename == FILENAME:
            yield frame.f_code.co_qualname.partition(".")[0]


@contextlib.contextmanager
def _opened(content: bytes) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(links.real_connect(":memory:", isolation_level=None)) as connection:
        connection.deserialize(links.image_of(content))
        yield connection


def _with_tables_of(setup: _Setup, content: bytes) -> bytes:
    """Return a database with the tables, views, indexes and triggers that the top level created and that it lacks."""
    if not content and not setup.before:
        return setup.after
    with _opened(setup.before) as before, _opened(setup.after) as after, _opened(content) as target:
        known = {name.lower() for database in (before, target) for name, _, _ in database.execute(_DEFINITIONS)}
        for name, kind, definition in after.execute(_DEFINITIONS).fetchall():
            if name.lower() not in known:
                target.execute(definition)
                if kind == "table":
                    _copy_rows(name, after, target)
        return target.serialize()


def _copy_rows(table: str, source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    # Generated columns are not among these.
    columns = [tables.quoted(name) for (name,) in source.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    rows = source.execute(f"SELECT {', '.join(columns)} FROM {tables.quoted(table)}")
    target.executemany(f"INSERT INTO {tables.quoted(table)} VALUES ({', '.join('?' * len(columns))})", rows)


databases = Databases()
