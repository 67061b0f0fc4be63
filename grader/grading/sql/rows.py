"""Compares rows: with their repeats, within the float tolerance, and in an order that may have ties."""

import bisect
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.grading.sql.replies import Cell, Row, Tie
from grader.grading.tolerance import are_close

# Among rows sorted by their numbers, a close one is sought this far on each side. Few rows are all tried.
_NEIGHBOURS = 3
_FEW_ROWS = 60
_SORTING_DIGITS = 7
_NUMBER = object()


def unmatched(got: Sequence[Row], expected: Sequence[Row], within: float | None) -> tuple[list[Row], list[Row]]:
    """Return the expected rows that are missing, and those of `got` that are extra. Each repeat counts."""
    got_counts, expected_counts = Counter(got), Counter(expected)
    missing = list((expected_counts - got_counts).elements())
    extra = list((got_counts - expected_counts).elements())
    if not missing or not extra:
        return missing, extra
    if within is not None:  # Pairing equal rows first could take from another row its only close one.
        return _unmatched_by_tolerance(got, expected, within)
    if any(type(cell) is float for row in (*missing, *extra) for cell in row):
        return _unmatched_by_tolerance(extra, missing, within)
    return missing, extra


def are_same(got: Row, expected: Row, within: float | None) -> bool:
    if got == expected:
        return True
    return len(got) == len(expected) and all(
        are_close(ours, theirs, within) if _is_number(ours) and _is_number(theirs) else ours == theirs
        for ours, theirs in zip(got, expected, strict=True)
    )


def _is_number(cell: Cell) -> bool:
    return type(cell) is int or type(cell) is float


def _without_numbers(row: Row) -> tuple[object, ...]:
    return tuple(_NUMBER if _is_number(cell) else cell for cell in row)


def _rounded_numbers(row: Row) -> list[float]:
    """Return a key by which rows that differ only by rounding errors are sorted side by side."""
    numbers = [cell for cell in row if isinstance(cell, int | float) and not math.isnan(cell)]
    return [float(f"{number:.{_SORTING_DIGITS}g}") if number % 1 else number for number in numbers]


def _unmatched_by_tolerance(
    got: Sequence[Row], expected: Sequence[Row], within: float | None
) -> tuple[list[Row], list[Row]]:
    candidates: dict[tuple[object, ...], list[tuple[list[float], int]]] = defaultdict(list)
    for key, index in sorted((_rounded_numbers(row), index) for index, row in enumerate(expected)):
        candidates[_without_numbers(expected[index])].append((key, index))
    extra_indexes = []
    for key, index in sorted((_rounded_numbers(row), index) for index, row in enumerate(got)):
        alike = candidates.get(_without_numbers(got[index]), [])
        for place in _places_to_try(alike, key, len(got)):
            if are_same(got[index], expected[alike[place][1]], within):
                del alike[place]
                break
        else:
            extra_indexes.append(index)
    missing_indexes = [index for alike in candidates.values() for _, index in alike]
    return [expected[index] for index in sorted(missing_indexes)], [got[index] for index in sorted(extra_indexes)]


def _places_to_try(alike: list[tuple[list[float], int]], key: list[float], got_count: int) -> Sequence[int]:
    """Return where a close row may be: at the start if all before it were paired, or else near its own numbers."""
    if len(alike) * got_count <= _FEW_ROWS**2:
        return range(len(alike))
    middle = bisect.bisect_left(alike, (key, 0))
    nearby = range(max(middle - _NEIGHBOURS, 1), min(middle + _NEIGHBOURS, len(alike)))
    return [0, *nearby] if alike else []


def first_misplaced(got: Sequence[Row], ties: Sequence[Tie], within: float | None) -> int | None:
    """Return the index of the first row that cannot stand where it does, or None if all is in order."""
    position = 0
    for tie in ties:
        rows = got[position : position + tie.places]
        if len(rows) < tie.places:
            return len(got)
        if len(tie.rows) > 1 or not are_same(rows[0], tie.rows[0], within):
            _, extra = unmatched(rows, tie.rows, within)
            if extra:
                return position + rows.index(extra[0])
        position += tie.places
    return position if len(got) > position else None


def nearest_right_rows(got: Sequence[Row], ties: Sequence[Tie], within: float | None) -> list[Row]:
    """Return a right result. Where a `LIMIT` leaves a choice of rows, it has those of `got` as far as it can."""
    certain = [row for tie in ties if tie.places == len(tie.rows) for row in tie.rows]
    _, others = unmatched(got, certain, within)
    right_rows: list[Row] = []
    for tie in ties:
        if tie.places == len(tie.rows):
            right_rows += tie.rows
            continue
        not_chosen, others = unmatched(others, tie.rows, within)
        chosen = list((Counter(tie.rows) - Counter(not_chosen)).elements())
        right_rows += [*chosen, *not_chosen][: tie.places]
    return right_rows
