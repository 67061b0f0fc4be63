"""Shows a pandas table that a case returned, beside the expected one, with the first row that differs marked."""

from typing import Any

from grader.grading import compare, grid_cells
from grader.grading.graded import GradedCase
from grader.grading.report import Table, TableRow
from grader.i18n import Text, say
from grader.sandbox.values import DataTable, Instance, display, parts, printable

_MAX_ROWS = 10
_MAX_COLUMNS = 12
_MAX_CELL = 60


def of_result(case: GradedCase, *, is_compared: bool) -> tuple[Table, ...]:
    """Return the tables of a case that returned one."""
    got, expected = case.got, case.entry.expected
    if not is_compared or not isinstance(expected, DataTable):
        return (shown(got, say("Result")),)
    row = _first_differing_row(got, expected, case.entry.case.within)
    return shown(expected, say("Expected"), row), shown(got, say("Result"), row)


def _first_differing_row(got: DataTable, expected: DataTable, within: float | None) -> int | None:
    if not expected.is_series and got.columns != expected.columns:
        return None
    compares_labels = grid_cells.labels_count(got, expected)
    for number, (got_row, expected_row) in enumerate(zip(got.rows, expected.rows, strict=False)):
        if compare.difference(got_row, expected_row, within=within):
            return number
        if compares_labels and compare.difference(got.labels[number], expected.labels[number], within=within):
            return number
    return min(len(got.rows), len(expected.rows))


def shown(table: DataTable, title: Text, differing_row: int | None = None) -> Table:
    """Return a table's first rows, or the rows that lead to one that differs further down."""
    start = max(0, (differing_row or 0) - _MAX_ROWS + 2)
    numbers = range(start, min(start + _MAX_ROWS, len(table.rows)))
    label_name = " / ".join(_text(name) for name in table.label_names[:_MAX_COLUMNS] if name is not None)
    names = ["" if name is None else name for name in table.columns]
    rows = [
        TableRow(_cells([table.labels[number], *table.rows[number]]), "differs" if number == differing_row else "")
        for number in numbers
    ]
    return Table(title, _cells([label_name or "index", *names]), tuple(rows), len(table.rows) - len(rows))


def _cells(row: list[Any]) -> tuple[str, ...]:
    return (*map(_text, row[: _MAX_COLUMNS + 1]), *(["…"] if len(row) > _MAX_COLUMNS + 1 else []))


def _text(cell: Any) -> str:
    if isinstance(cell, Instance):  # A date or a duration has its text as its one attribute.
        cell = parts(cell)[1].get("value", cell)
    if isinstance(cell, str):
        return printable(cell if len(cell) <= _MAX_CELL else cell[:_MAX_CELL] + "…")
    return display(cell, _MAX_CELL)
