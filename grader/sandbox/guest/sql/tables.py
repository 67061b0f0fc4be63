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


def changes(before: Database, after: Database) -> list[dict[str, Any]]:
    """Return the fields of a `replies.Change` for each table that differs, and for each view that is defined anew."""
    found = []
    with after.translated_errors(), before.trusted() as old, after.trusted() as new:
        old_entries, new_entries = catalogue(old), catalogue(new)
        for key, (name, kind, _) in (old_entries | new_entries).items():
            if key not in new_entries:
                found.append({"name": name})
                continue
            is_redefined = old_entries.get(key) != new_entries[key]
            if kind == "view" and not is_redefined:
                continue
            # A view holds no rows of its own, so all those that it now gives count as added.
            had_rows = key in old_entries and "view" not in (kind, old_entries[key][1])
            old_rows = Counter(old.execute(f"SELECT * FROM main.{quoted(name)}") if had_rows else ())
            rows = _changed_rows(new, name, old_rows)
            if is_redefined or rows["added"] or rows["removed"] or "is_too_large" in rows:
                change = {"name": name, "definition": definition(new, name, kind), **rows}
                found.append(change)
    if len(to_json(found)) > 2 * limits.MAX_RESULT:
        raise StatementError("rows")
    return found


def _changed_rows(connection: Connection, name: str, old_rows: Counter[Row]) -> dict[str, Any]:
    """Return the rows that a table has gained and lost. It may be a large one, which the answer only uses."""
    too_large = {"added": [], "removed": [], "is_too_large": True}
    added = []
    for row in connection.execute(f"SELECT * FROM main.{quoted(name)}"):
        if old_rows.get(row):
            old_rows[row] -= 1
        else:
            added.append(row)
            if len(added) > limits.MAX_ROWS:
                return too_large
    rows = {"added": added, "removed": list(old_rows.elements())}
    return too_large if len(rows["removed"]) > limits.MAX_ROWS or len(to_json(rows)) > limits.MAX_RESULT else rows
