"""Sums a page up, so that most right drawings are known without a comparison.

Two pages with equal summaries look the same. Two pages that look the same may still have different ones.
"""

import bisect
import functools
from collections import defaultdict
from collections.abc import Hashable

from grader.grading.drawings.turtles import marks
from grader.grading.drawings.turtles.marks import Page
from grader.grading.drawings.turtles.shapes import Area, Dot, Point

# Places are rounded to this share of a pixel, away from the usual fractions.
_GRAIN = 0.02
_GRAIN_SHIFT = 0.0074
# A corner that makes a triangle of half this area with its neighbours is not one.
_FLAT = 5e-4
_MAX_KEPT_LENGTH = 8000


def read(expected: str) -> tuple[Page, object | None]:
    """Return an expected page with its summary. Small ones are kept, since a whole class is compared with them."""
    return _read_once(expected) if len(expected) <= _MAX_KEPT_LENGTH else _read_once.__wrapped__(expected)


@functools.lru_cache(maxsize=128)
def _read_once(expected: str) -> tuple[Page, object | None]:
    page = marks.read(expected)
    return page, of(page)


def of(page: Page) -> object | None:
    """Return the summary of a page, or None if the order of its strokes may matter."""
    area_orders = [area.order for area in page.areas]
    pens: dict[Hashable, tuple[str, float]] = {}
    stretches: dict[Hashable, list[tuple[float, float]]] = defaultdict(list)
    for stroke in page.strokes:
        track, covered = stroke.track()
        if covered[0][0] == covered[0][1]:  # A move of no length leaves no stroke.
            continue
        if pens.setdefault(track, stroke[1:3]) != stroke[1:3]:
            return None
        stretches[track, bisect.bisect(area_orders, stroke.order)] += covered
    strokes = {place: _joined(covered) for place, covered in stretches.items()}
    labels = [(bisect.bisect(area_orders, label.order), *label[1:]) for label in page.labels]
    return page.background, pens, strokes, list(map(shape_of, page.areas)), labels


def _joined(stretches: list[tuple[float, float]]) -> list[float]:
    """Return the rounded bounds of what these stretches cover."""
    bounds: list[float] = []
    for start, end in sorted(stretches):
        if not bounds or start > bounds[-1] + _GRAIN:
            bounds += start, end
        elif end > bounds[-1]:
            bounds[-1] = end
    return [(bound + _GRAIN_SHIFT) // _GRAIN for bound in bounds]


def shape_of(area: Area) -> tuple[object, ...]:
    """Return the colour and the sides of an area, whatever its first corner and its direction."""
    if isinstance(area, Dot):
        return area[1:]
    corners = [((x + _GRAIN_SHIFT) // _GRAIN, (y + _GRAIN_SHIFT) // _GRAIN) for x, y in _true_corners(area.xs, area.ys)]
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    return area.colour, *sorted((start, end) if start < end else (end, start) for start, end in sides if start != end)


def _true_corners(xs: tuple[float, ...], ys: tuple[float, ...]) -> list[Point]:
    """Leave out each point that lies on the line from the last one kept to the next."""
    points = list(zip(xs, ys, strict=True))
    corners = points[:1]
    for (x, y), (next_x, next_y) in zip(points[1:], points[2:] + points[:1], strict=False):
        last_x, last_y = corners[-1]
        twice_the_area = (x - last_x) * (next_y - last_y) - (y - last_y) * (next_x - last_x)
        if abs(twice_the_area) > _FLAT:
            corners.append((x, y))
    return corners
