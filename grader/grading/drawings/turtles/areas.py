"""Finds what colour the fills and the dots give to each place, row by row, and where two pages differ in that."""

import bisect
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from werkzeug.utils import cached_property

from grader.grading.drawings.turtles.effort import Effort
from grader.grading.drawings.turtles.marks import order_of
from grader.grading.drawings.turtles.ribbon import Ribbon
from grader.grading.drawings.turtles.shapes import Area, Box, Dot, Fill, Stroke
from grader.grading.drawings.turtles.summary import shape_of

# Two grounds differ at a place if they do so this many pixels all round it.
_MARGIN = 0.25
# Areas are filed by the bands of the page that they cross.
_BAND_HEIGHT = 8
_MAX_BANDS = 256
# Rows are a pixel apart, unless an expected drawing would then have more crossings than this, or an area more rows.
_USUAL_CROSSINGS = 40_000
_MAX_ROWS_OF_AN_AREA = 1000

# A side of a fill: its lowest and highest y, its x at the lowest, and how x grows with y.
_Side = tuple[float, float, float, float]


class Patch(NamedTuple):
    """A stretch of a row whose colour is wrong."""

    y: float
    left: float
    right: float
    got: str
    expected: str


class Ground:
    """The areas of one page, over its background."""

    def __init__(self, areas: list[Area], background: str, effort: Effort) -> None:
        self.areas = areas
        self.background = background
        self._effort = effort
        self._rows: dict[float, Ribbon[Area]] = {}

    @cached_property
    def boxes(self) -> list[Box]:
        return [area.box for area in self.areas]

    @cached_property
    def _band_height(self) -> float:
        height = max(box[3] for box in self.boxes) - min(box[1] for box in self.boxes) if self.areas else 0
        return max(_BAND_HEIGHT, height / _MAX_BANDS)

    def _bands_between(self, bottom: float, top: float) -> range:
        return range(math.floor(bottom / self._band_height), math.floor(top / self._band_height) + 1)

    @cached_property
    def _bands(self) -> dict[int, list[tuple[Area, Box, list[_Side]]]]:
        """By band, the areas that cross it, in their order, each with those of its sides that do."""
        bands = defaultdict(list)
        for area, box in zip(self.areas, self.boxes, strict=True):
            sides_by_band: dict[int, list[_Side]] = {band: [] for band in self._bands_between(box[1], box[3])}
            self._effort.spend(len(sides_by_band))
            for side in _sides(area) if isinstance(area, Fill) else ():
                crossed = self._bands_between(side[0], side[1])
                self._effort.spend(2 + len(crossed) // 2)
                for band in crossed:
                    sides_by_band[band].append(side)
            for band, sides in sides_by_band.items():
                bands[band].append((area, box, sides))
        return dict(bands)

    def row(self, y: float) -> Ribbon[Area]:
        """Return the area that shows at each place of a row."""
        if y in self._rows:
            return self._rows[y]
        row = self._rows[y] = Ribbon()
        units = 4
        for area, box, sides in self._bands.get(math.floor(y / self._band_height), ()):
            units += 1
            if not box[1] <= y < box[3]:
                continue
            if isinstance(area, Dot):
                half = math.sqrt(max(area.radius**2 - (y - area.y) ** 2, 0))
                crossings = [area.x - half, area.x + half]
            else:
                crossings = sorted([x + (y - low) * slope for low, high, x, slope in sides if low <= y < high])
            units += len(sides) // 4 + len(crossings)
            for index in range(1, len(crossings), 2):
                row.paint(crossings[index - 1], crossings[index], area)
        self._effort.spend(units)
        return row

    def _row_near(self, y: float) -> Ribbon[Area]:
        return self.row(round(y * 2) / 2)

    def _areas_around(self, x: float, y: float, reach: float) -> list[Area | None]:
        """Return what shows on five rows, in the square that reaches so far from a place."""
        rows = [self._row_near(y + reach * share) for share in (-1, -0.5, 0, 0.5, 1)]
        areas = [area for row in rows for area in row.paints_between(x - reach, x + reach)]
        self._effort.spend(5 + len(areas) // 4)
        return areas

    def colours_around(self, x: float, y: float, reach: float) -> set[str]:
        if not self.areas:
            return {self.background}
        return {area.colour if area else self.background for area in self._areas_around(x, y, reach)}

    def layer_of(self, order: int) -> int:
        """Count the areas that were drawn before a mark of that order."""
        return bisect.bisect(self.areas, order, key=order_of)

    def _covers(self, order: int, x: float, y: float) -> bool:
        self._effort.spend(1)
        area = self._row_near(y).at(x)
        return area is not None and area.order > order

    def leaves_in_sight(self, order: int, x: float, y: float) -> bool:
        """Say whether a mark of that order plainly shows at a place: later areas leave it free on one side at least."""
        if not self.areas or self.areas[-1].order < order:
            return True
        return any(
            not self._covers(order, x + across, y + up) and not self._covers(order, x + 2 * across, y + 2 * up)
            for across, up in ((0.75, 0), (-0.75, 0), (0, 0.75), (0, -0.75))
        )

    def buries(self, order: int, x: float, y: float, depth: float = 2) -> bool:
        """Say whether a mark of that order plainly does not show at a place: later areas cover all round it.

        This is not the opposite of `leaves_in_sight`. Two pages must not disagree over the very edge of an area.
        """
        if not self.areas or not self._covers(order, x, y):
            return False
        return all(area and area.order > order for area in self._areas_around(x, y, depth))

    def is_stacked_like(self, other: "Ground") -> bool:
        """Say whether two grounds have, one for one, areas of the same colour and the same box."""
        if [area.colour for area in self.areas] != [area.colour for area in other.areas]:
            return False
        return all(math.dist(box, other_box) < 1 for box, other_box in zip(self.boxes, other.boxes, strict=True))

    def may_hide(self, stroke: Stroke) -> bool:
        """Say whether a stroke enters the box of a later area by more than a pixel."""
        if not self.areas or self.areas[-1].order < stroke.order:
            return False
        left, bottom, right, top = stroke.box
        lowest, highest = self._outer_bands
        crossed = self._bands_between(bottom, top)
        for band in range(max(crossed.start, lowest), min(crossed.stop, highest + 1)):
            crossing = self._bands.get(band, [])
            self._effort.spend(1 + len(crossing) // 4)
            for area, box, _ in reversed(crossing):
                if area.order < stroke.order:
                    break
                if left < box[2] - 1 and right > box[0] + 1 and bottom < box[3] - 1 and top > box[1] + 1:
                    return True
        return False

    @cached_property
    def _outer_bands(self) -> tuple[int, int]:
        return min(self._bands), max(self._bands)


def _sides(fill: Fill) -> list[_Side]:
    sides = []
    x0, y0 = fill.xs[-1], fill.ys[-1]
    for x1, y1 in zip(fill.xs, fill.ys, strict=True):
        if y0 != y1:
            slope = (x1 - x0) / (y1 - y0)
            sides.append((y0, y1, x0, slope) if y0 < y1 else (y1, y0, x1, slope))
        x0, y0 = x1, y1
    return sides


def wrong_patches(got: Ground, expected: Ground, effort: Effort) -> Iterator[Patch]:
    """Yield the stretches of rows in which two grounds have different colours, from the top down."""
    if _have_same_areas(got, expected):
        return
    for y in _rows_to_compare(got, expected, effort):
        for patch in _differences(got, expected, y, -math.inf, math.inf, effort):
            for above in _differences(got, expected, y + _MARGIN, patch.left, patch.right, effort):
                if any(_differences(got, expected, y - _MARGIN, above.left, above.right, effort)):
                    yield patch
                    break


def _have_same_areas(got: Ground, expected: Ground) -> bool:
    """Say whether the same shapes were filled, from any corner and in either direction. It saves looking at rows."""
    if len(got.areas) != len(expected.areas):
        return False
    got_shapes, expected_shapes = list(map(shape_of, got.areas)), list(map(shape_of, expected.areas))
    has_one_colour = len({area.colour for area in expected.areas}) == 1
    return got_shapes == expected_shapes or (has_one_colour and set(got_shapes) == set(expected_shapes))


def _rows_to_compare(got: Ground, expected: Ground, effort: Effort) -> list[float]:
    """Return evenly spaced rows, and one through the middle of each area that is too small for those."""
    crossings = sum(
        4 * area.radius if isinstance(area, Dot) else sum(high - low for low, high, _, _ in _sides(area))
        for area in expected.areas
    )
    spacing = max(1, round(crossings / _USUAL_CROSSINGS))
    rows: set[float] = set()
    for bottom, top in {(box[1], box[3]) for box in got.boxes + expected.boxes}:
        numbers = range(math.floor(bottom / spacing), math.ceil(top / spacing))
        count = numbers.stop - numbers.start
        effort.spend(1 + min(count, _MAX_ROWS_OF_AN_AREA) // 8)
        rows.update(number * spacing + 0.5 for number in numbers[:: 1 + count // _MAX_ROWS_OF_AN_AREA])
        if count <= 3:
            rows.add(round((bottom + top) * 2) / 4)
    return sorted(rows, reverse=True)


def _differences(got: Ground, expected: Ground, y: float, left: float, right: float, effort: Effort) -> Iterator[Patch]:
    """Yield the stretches of one row, between `left` and `right`, that differ over more than twice the margin."""
    got_row = got.row(y)
    for start, end, expected_colour in _colours(expected.row(y), left, right, expected.background):
        stretches = _colours(got_row, start, end, got.background)
        effort.spend(2 + len(stretches))
        for patch_start, patch_end, got_colour in stretches:
            if got_colour != expected_colour and patch_end - patch_start > 2 * _MARGIN:
                yield Patch(y, patch_start, patch_end, got_colour, expected_colour)


def _colours(row: Ribbon[Area], left: float, right: float, background: str) -> list[tuple[float, float, str]]:
    """Return the stretches of one colour each. Areas of the same colour that touch make one."""
    stretches: list[tuple[float, float, str]] = []
    for start, end, area in row.between(left, right):
        colour = area.colour if area else background
        if stretches and stretches[-1][2] == colour:
            start = stretches.pop()[0]
        stretches.append((start, end, colour))
    return stretches
