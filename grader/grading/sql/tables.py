"""Turns rows into the tables that a page or a terminal shows."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from grader.grading.report import Table, TableRow
from grader.grading.sql.replies import Cell, Change, Reply, Row
from grader.grading.wording import short
from grader.i18n import Text, say

SHOWN_ROWS = 10
_SHOWN_COLUMNS = 20
_SHOWN_CHANGES = 5
_MAX_CELL = 100

Mark = Literal["", "missing", "extra", "differs"]


def cell_text(cell: Cell) -> str | None:
    """Write a value as SQLite's own tools do. A float has 15 digits, which hides its rounding errors."""
    if cell is None:
        return None
    if isinstance(cell, float):
        return repr(float(f"{cell:.15g}"))
    text = f"X'{cell[0].upper()}'" if isinstance(cell, tuple) else str(cell).replace("\0", "\\0")
    return text if len(text) <= _MAX_CELL else text[:_MAX_CELL] + "…"


def _cut(cells: Sequence[str | None]) -> tuple[str | None, ...]:
    return tuple(cells) if len(cells) <= _SHOWN_COLUMNS else (*cells[:_SHOWN_COLUMNS], "…")


def _table(title: Text, columns: Sequence[str], rows: Sequence[tuple[Row, Mark]], row_count: int) -> Table:
    shown_rows = tuple(TableRow(_cut([cell_text(cell) for cell in row]), mark) for row, mark in rows)
    return Table(title, tuple(short(name or "") for name in _cut(columns)), shown_rows, max(0, row_count - len(rows)))


def plain(title: Text, columns: Sequence[str], rows: Sequence[Row], *, most: int = SHOWN_ROWS, total: int = 0) -> Table:
    """Return a table of the first rows. `total` says how many there are, if `rows` are only the first."""
    return _table(title, columns, [(row, "") for row in rows[:most]], max(total, len(rows)))


def marked(title: Text, columns: Sequence[str], rows: Sequence[Row], to_mark: Sequence[Row], mark: Mark) -> Table:
    """Return a table in which some rows are marked. If it is too long, the others are the first to be left out."""
    remaining = Counter(to_mark)
    marked_indexes = []
    for index in reversed(range(len(rows))):  # Of equal rows, it is the last that are too many.
        if remaining.get(rows[index]):
            remaining[rows[index]] -= 1
            marked_indexes.append(index)
    shown_marked = set(marked_indexes[::-1][:SHOWN_ROWS])
    first_others = [index for index in range(min(len(rows), 2 * SHOWN_ROWS)) if index not in shown_marked]
    shown = sorted([*shown_marked, *first_others[: SHOWN_ROWS - len(shown_marked)]])
    return _table(title, columns, [(rows[index], mark if index in shown_marked else "") for index in shown], len(rows))


def of_change(change: Change, names_before: dict[str, tuple[str, ...]]) -> list[Table]:
    """Return what a table has lost and what it has gained. A row that was updated is in both."""
    name = short(change.name)
    if change.definition is None:
        return [plain(say("`%(table)s` is dropped", table=name), names_before.get(change.name, ()), ())]
    columns = change.definition.column_names
    if names_before.get(change.name) != columns:
        return [plain(say("`%(table)s` afterwards", table=name), columns, change.added)]
    removed = [row for row in change.removed if len(row) == len(columns)]
    if removed and change.added:
        return [
            plain(say("Rows of `%(table)s` that change: before", table=name), columns, removed),
            plain(say("Rows of `%(table)s` that change: after", table=name), columns, change.added),
        ]
    if removed:
        return [plain(say("Rows removed from `%(table)s`", table=name), columns, removed)]
    return [plain(say("Rows added to `%(table)s`", table=name), columns, change.added)]


def of_reply(reply: Reply, title: Text, names_before: dict[str, tuple[str, ...]]) -> tuple[Table, ...]:
    """Return all that an answer gave: its changes, then its last result, under `title`."""
    shown = [table for change in reply.changes[:_SHOWN_CHANGES] for table in of_change(change, names_before)]
    if reply.result:
        shown.append(plain(title, reply.result.columns, reply.result.rows))
    return tuple(shown)
