"""Reads how a database's tables are defined, and finds what statements have changed in them."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from grader.sandbox.guest.sql import limits
from grader.sandbox.guest.sql.database import Database, Row, StatementError, to_json

FIRST_ROWS = 5


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def catalogue(connection: Connection) -> dict[str, tuple[str, str, str]]:
    """Return the name, the type and the SQL of each table and view, by its name in lower case."""
    query = "SELECT name, type, sql FROM main.sqlite_master WHERE type IN ('table', 'view') ORDER BY rowid"
    return {entry[0].lower(): entry for entry in connection.execute(query) if not entry[0].startswith("sqlite_")}


def definition(connection: Connection, name: str, kind: str) -> dict[str, Any]:
    """Return the fields of a `grading.sql.replies.Definition`."""
    columns = [
        {"name": column, "type": declared, "is_required": bool(not_null), "default": default, "key_rank": key_rank}
        for _, column, declared, not_null, default, key_rank, _ in _pragma(connection, "table_xinfo", name)
    ]
    unique = [
        [column or "" for _, _, column in _pragma(connection, "index_info", index)]
        for _, index, is_unique, origin, _ in _pragma(connection, "index_list", name)
        if is_unique and origin != "pk"
    ]
    references = list(_references(connection, name))
    return {"name": name, "is_view": kind == "view", "columns": columns, "unique": unique, "references": references}


def _pragma(connection: Connection, pragma: str, name: str) -> list[Row]:
    return connection.execute(f"PRAGMA main.{pragma}({quoted(name)})").fetchall()


def _references(connection: Connection, name: str) -> Iterator[dict[str, str]]:
    for _, rank, table, column, target, on_update, on_delete, _ in _pragma(connection, "foreign_key_list", name):
        if target is None:  # The reference is to the primary key.
            target = next((key[1] for key in _pragma(connection, "table_info", table) if key[5] == rank + 1), "")
        yield {"column": column, "table": table, "target": target, "on_update": on_update, "on_delete": on_delete}


def names(database: Database) -> dict[str, list[str]]:
    """Return the columns of each table, among which an explanation looks for the name that was meant."""
    columns: dict[str, list[str]] = {}
    with database.trusted() as connection:
        for name, _, _ in catalogue(connection).values():
            try:
                columns[name] = [column[1] for column in _pragma(connection, "table_xinfo", name)]
            except sqlite3.Error:  # It is a view of something that does not exist.
                columns[name] = []
    return columns


def overview(connection: Connection) -> list[dict[str, Any]]:
    """Return the fields of a `replies.TableOverview` for each table and view."""
    return [
        {
            "definition": definition(connection, name, kind),
            "first_rows": connection.execute(f"SELECT * FROM {quoted(name)} LIMIT {FIRST_ROWS}").fetchall(),
            "row_count": connection.execute(f"SELECT count(*) FROM {quoted(name)}").fetchone()[0],
        }
        for name, kind, _ in catalogue(connection).values()
    ]


class Snapshot:
    """The tables of a database at one time."""

    def __init__(self, database: Database) -> None:
        self._database = database
        with database.translated_errors(), database.trusted() as connection:
            self._catalogue = catalogue(connection)
            self._rows = {
                key: _all_rows(connection, name).fetchall()
                for key, (name, kind, _) in self._catalogue.items()
                if kind == "table"
            }

    def changes(self) -> list[dict[str, Any]]:
        """Return the fields of a `replies.Change` for each table that differs now, and each view defined since."""
        with self._database.translated_errors(), self._database.trusted() as connection:
            present = catalogue(connection)
            found: list[dict[str, Any]] = [
                {"name": entry[0], "is_dropped": True} for key, entry in self._catalogue.items() if key not in present
            ]
            found += filter(None, (self._change(connection, entry) for entry in present.values()))
        if len(to_json(found)) > 2 * limits.MAX_RESULT:
            raise StatementError("rows")
        return found

    def _change(self, connection: Connection, entry: tuple[str, str, str]) -> dict[str, Any] | None:
        name, kind, _ = entry
        is_redefined = self._catalogue.get(name.lower()) != entry
        if kind == "view" and not is_redefined:
            return None
        # A view holds no rows of its own, so all those that it gives count as added.
        old_rows = self._rows.get(name.lower(), []) if kind == "table" else []
        change = _changed_rows(connection, name, old_rows)
        if is_redefined:
            change["definition"] = definition(connection, name, kind)
        return {"name": name, **change} if any(change.values()) else None


def _all_rows(connection: Connection, name: str) -> sqlite3.Cursor:
    return connection.execute(f"SELECT * FROM main.{quoted(name)}")


def _changed_rows(connection: Connection, name: str, old_rows: list[Row]) -> dict[str, Any]:
    """Return the rows that a table has gained and lost. It may be a large one, which the answer only uses."""
    rows = _all_rows(connection, name).fetchmany(len(old_rows) + limits.MAX_ROWS + 1)
    if rows == old_rows:
        return {}
    surplus = Counter(rows)
    removed = []
    for row in old_rows:
        if surplus.get(row):
            surplus[row] -= 1
        else:
            removed.append(row)
    change = {"added": list(surplus.elements()), "removed": removed}
    if max(map(len, change.values())) > limits.MAX_ROWS or len(to_json(change)) > limits.MAX_RESULT:
        return {"is_too_large": True}
    return change
