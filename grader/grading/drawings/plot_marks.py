"""Turns a panel's series into marks, which do not depend on how they were plotted, and finds those without a match.

A line is its segments, so that it is the same backwards, or in several calls.
"""

import bisect
import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from grader.grading.drawings.plot_model import Panel, Row, Series
from grader.grading.tolerance import ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE, are_close

# Rows are sorted by the sum of their numbers under these weights, which two different rows seldom share.
_WEIGHTS = (1, 0.7548776662, 0.5698402910, 0.4301597090, 0.3247179572, 0.2451223338, 0.1850373752, 0.1396805820)
# No more rows than this are tried for one, so that forged data cannot take quadratic time.
_MAX_CANDIDATES = 200

# Where each named place of an axis is taken to be.
Moves = Mapping[float, float]


@dataclass(frozen=True)
class Reading:
    """How the series of one panel are read."""

    # `plot(x, y, "o")` differs from a line by its style alone, and looks like `scatter`. So it may count as either.
    joins_dots: bool
    x_moves: Moves
    y_moves: Moves

    def marks(self, every_series: Iterable[Series]) -> dict[str, list[Row]]:
        """Return the marks of each kind, in the order in which they were plotted. A segment's row has both its ends."""
        marks: dict[str, list[Row]] = {}
        lines = []
        for series in every_series:
            rows = self._moved(series)
            kind: str = series.kind
            if kind == "dots":
                kind = "lines" if self.joins_dots and len(rows) > 1 else "points"
            if kind == "lines":
                lines.append(set(rows))
            if kind in ("lines", "guides"):
                rows = [start + end for start, end in itertools.pairwise(rows) if start != end]
            elif kind.endswith("bars"):
                rows = [(middle, foot, top) for middle, foot, top in rows if foot != top]
            marks.setdefault(kind, []).extend(row for row in rows if math.isfinite(sum(row)))
        if points := set(marks.get("points", ())):  # Points on every corner of a line are its markers, which are style.
            markers = set().union(*(corners for corners in lines if corners <= points))
            marks["points"] = [point for point in marks["points"] if point not in markers]
        return {kind: rows for kind, rows in marks.items() if rows}

    def _moved(self, series: Series) -> list[Row]:
        rows = series.rows()
        moves = self.y_moves if series.kind == "horizontal_bars" else self.x_moves
        if not moves or series.kind in ("slices", "guides"):
            return rows
        return [(moves.get(round(row[0], 9), row[0]), *row[1:]) for row in rows]


def axis_moves(names: Sequence[tuple[float, str]], places: Sequence[float]) -> Moves:
    """Return where the named places of an axis are taken to be, given the `places` of its marks.

    If every mark stands at a name, the places are arbitrary. They become 0, 1, 2…, or the numbers that the names spell.
    """
    named_places = [round(place, 9) for place, _name in sorted(names)]
    if not names or not {round(place, 9) for place in places} <= set(named_places):
        return {}
    numbers = numbers_spelt(name for _place, name in sorted(names))
    return dict(zip(named_places, numbers or itertools.count(), strict=False))


def numbers_spelt(names: Iterable[str]) -> list[float]:
    """Return the numbers that these names spell, or nothing if one of them is a word."""
    try:
        return [float(name) for name in names]
    except ValueError:
        return []


def places_on_axis(panel: Panel, *, is_horizontal: bool) -> list[float]:
    """Return where a panel's marks are along its horizontal axis, or where its horizontal bars are along the other."""
    on_axis = [series for series in panel.series if (series.kind != "horizontal_bars") == is_horizontal]
    return [row[0] for series in on_axis if series.kind not in ("slices", "guides") for row in series.rows()]


def first_without_match(kind: str, rows: Sequence[Row], others: Sequence[Row], within: float | None) -> Row | None:
    """Return the first of `rows` that is not among `others`. A mark that hides another like it adds nothing."""
    if kind in ("lines", "guides"):
        others = [*others, *(row[len(row) // 2 :] + row[: len(row) // 2] for row in others)]
    if kind == "slices":  # These hide none.
        pairs = itertools.zip_longest(sorted(rows), sorted(others), fillvalue=(math.inf,))
        return next((row for row, other in pairs if row in rows and not _are_close(row, other, within)), None)
    identical = set(others)
    unmatched = [row for row in rows if row not in identical]
    if not unmatched:
        return None
    index = _NearRows(identical, within)
    return next((row for row in unmatched if not index.has(row)), None)


class _NearRows:
    """Finds whether a set of rows has one that is equal to a given row, within the tolerance."""

    def __init__(self, rows: Iterable[Row], within: float | None) -> None:
        self._within = within
        self._rows = sorted(rows, key=_rank)
        self._ranks = list(map(_rank, self._rows))

    def has(self, row: Row) -> bool:
        slack = sum(max(self._within or 0, ABSOLUTE_TOLERANCE, abs(number) * RELATIVE_TOLERANCE) for number in row)
        rank = _rank(row)
        middle = bisect.bisect_left(self._ranks, rank)
        first = max(bisect.bisect_left(self._ranks, rank - 2 * slack), middle - _MAX_CANDIDATES)
        last = min(bisect.bisect_right(self._ranks, rank + 2 * slack), middle + _MAX_CANDIDATES)
        nearest_first = sorted(range(first, last), key=lambda index: abs(index - middle))
        return any(_are_close(row, self._rows[index], self._within) for index in nearest_first)


def _rank(row: Row) -> float:
    return sum(map(float.__mul__, map(float, row), map(float, _WEIGHTS)))


def _are_close(row: Row, other: Row, within: float | None) -> bool:
    return len(row) == len(other) and all(map(are_close, row, other, itertools.repeat(within)))
