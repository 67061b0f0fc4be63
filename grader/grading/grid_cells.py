"""Lists what remains to compare in two arrays, images or tables, for `compare.py`, which decides on each cell."""

import itertools
import operator
from collections.abc import Iterator
from typing import Any

from grader.grading.tolerance import are_close
from grader.sandbox.values import Array, DataTable, Picture, display

_MAX_LABEL = 40

# The way to a cell as Python writes it, and that cell on each side.
CellPair = tuple[str, Any, Any]


def have_same_frame(got: Any, expected: Any, *, strict: bool) -> bool:
    """Say whether two values are alike but perhaps for their cells. Two images must have the same pixels too."""
    if type(got) is not type(expected):
        return False
    if isinstance(expected, Picture):
        has_same_pixels = (got.width, got.height, got.pixels) == (expected.width, expected.height, expected.pixels)
        return has_same_pixels and (not strict or got.mode == expected.mode)
    if isinstance(expected, DataTable):
        return bool(got.shape == expected.shape and (expected.is_series or got.columns == expected.columns))
    return bool(got.shape == expected.shape)


def cell_pairs(got: Any, expected: Any, within: float | None, *, strict: bool) -> Iterator[CellPair]:
    """Yield the cells that may differ, of two values that have the same frame."""
    if isinstance(expected, Array):
        yield from _array_cells(got, expected, within, strict=strict)
    elif isinstance(expected, DataTable):
        yield from _table_cells(got, expected, strict=strict)


def _array_cells(got: Array, expected: Array, within: float | None, *, strict: bool) -> Iterator[CellPair]:
    got_cells, expected_cells = got.cells, expected.cells
    if "object" in (got.dtype, expected.dtype):
        numbers: Iterator[int] = iter(range(len(expected_cells)))
    elif (got.dtype, got.content) == (expected.dtype, expected.content):
        return
    else:
        unequal = itertools.compress(itertools.count(), map(operator.ne, got_cells, expected_cells))
        numbers = (number for number in unequal if not are_close(got_cells[number], expected_cells[number], within))
        if strict and expected_cells:  # All the cells have the type of the first.
            numbers = itertools.chain([0], numbers)
    for number in numbers:
        yield str(list(expected.place_of(number))), got_cells[number], expected_cells[number]


def _table_cells(got: DataTable, expected: DataTable, *, strict: bool) -> Iterator[CellPair]:
    compares_labels = labels_count(got, expected)
    for number, (got_row, expected_row) in enumerate(zip(got.rows, expected.rows, strict=True)):
        if compares_labels:
            yield f".index[{number}]", got.labels[number], expected.labels[number]
        for column, got_cell, expected_cell in zip(expected.columns, got_row, expected_row, strict=True):
            if strict or type(got_cell) not in (int, float, str) or got_cell != expected_cell:
                in_column = "" if expected.is_series else f"[{display(column, _MAX_LABEL)}]"
                yield f"{in_column}.iloc[{number}]", got_cell, expected_cell


def labels_count(got: DataTable, expected: DataTable) -> bool:
    """Say whether the rows' labels are compared. Mere row numbers are not, since `reset_index` changes only them."""
    has_row_numbers = expected.label_names == [None] and all(type(label) is int for label in expected.labels)
    return not (has_row_numbers and list(range(len(expected.rows))) in (got.labels, expected.labels))


def first_differing_pixel(got: Picture, expected: Picture) -> tuple[int, int] | None:
    """Return the column and the row of the first pixel that differs, in two images of one size."""
    got_pixels, expected_pixels = _with_four_levels(got), _with_four_levels(expected)
    unequal = map(operator.ne, memoryview(got_pixels).cast("I"), memoryview(expected_pixels).cast("I"))
    number = next(itertools.compress(itertools.count(), unequal), None)
    return None if number is None else (number % expected.width, number // expected.width)


def _with_four_levels(picture: Picture) -> bytearray:
    """Return an image's pixels as red, green, blue and opacity."""
    step = picture.bytes_per_pixel
    levels = bytearray(b"\xff") * (4 * picture.width * picture.height)
    for band in range(max(step, 3)):
        levels[band::4] = picture.pixels[band % step :: step]
    return levels
