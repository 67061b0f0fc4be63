"""pandas in a child: its values as plain data."""

import math
from typing import Any

import pandas

from grader.sandbox.values import TooLargeError, grids
from grader.sandbox.values.decoded import Instance
from grader.sandbox.values.grids import Array, DataTable


def prepare() -> None:
    grids.simplifiers.update(
        {
            pandas.DataFrame: _simplified_table,
            pandas.Series: _simplified_table,
            pandas.Index: _simplified_column,
            pandas.api.extensions.ExtensionArray: _simplified_column,
            type(pandas.NA): lambda _: math.nan,
            type(pandas.NaT): lambda _: math.nan,
            pandas.Interval: _as_text,
            pandas.Period: _as_text,
        }
    )
    grids.rebuilders[DataTable] = _rebuilt


def _simplified_table(table: Any) -> DataTable:
    if max(table.size, *table.shape) > grids.MAX_TABLE_CELLS:
        raise TooLargeError("table")
    is_series = isinstance(table, pandas.Series)
    columns = [_cells(table)] if is_series else [_cells(column) for _name, column in table.items()]
    rows = [list(row) for row in zip(*columns, strict=True)] if columns else [[] for _ in table.index]
    names = [table.name] if is_series else table.columns.tolist()
    return DataTable(is_series, names, table.index.tolist(), list(table.index.names), rows)


def _simplified_column(column: Any) -> Array:
    """Return labels, or the values of a column, as the array that `unique()` gives for numbers."""
    if len(column) > grids.MAX_TABLE_CELLS:
        raise TooLargeError("table")
    return Array("object", [len(column)], _cells(column))


def _cells(column: Any) -> list[Any]:
    """Return a column's values. pandas has four ways to say that one is missing, and all become NaN."""
    return [math.nan if cell is None else cell for cell in column.tolist()]


def _as_text(value: object) -> Instance:
    return Instance(type(value).__name__, {"value": str(value)})


def _rebuilt(table: DataTable) -> Any:
    if len(table.label_names) > 1:
        index = pandas.MultiIndex.from_tuples(table.labels, names=table.label_names)
    else:
        index = pandas.Index(table.labels, name=next(iter(table.label_names), None), tupleize_cols=False)
    if table.is_series:
        return pandas.Series([row[0] for row in table.rows], index, name=table.columns[0])
    return pandas.DataFrame(table.rows, index, table.columns)
