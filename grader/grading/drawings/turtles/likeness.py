"""Finds out whether a wrong drawing is the expected one, mirrored, turned, scaled or moved.

The centres and the lengths of the two outlines suggest a few such changes. One is named only if it leaves no fault.
"""

import cmath
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from grader.grading.drawings.turtles import wording
from grader.grading.drawings.turtles.comparison import ANY_COLOUR, Comparison, outline_of
from grader.grading.drawings.turtles.effort import Effort
from grader.grading.drawings.turtles.marks import Page
from grader.grading.drawings.turtles.shapes import Arc, Area, Dot, Fill, Label, Line, Point, Stroke
from grader.grading.drawings.turtles.strokes import TOLERANCE
from grader.grading.report import Explanation
from grader.i18n import say

# A larger drawing takes too long to compare several times.
_MAX_SIZE = 3000
_SAME_LENGTH = 0.005
# An oblong that is a pixel short of a square is within the tolerance of a smaller square, and is not one.
_SAME_LENGTH_IN_PIXELS = 2.5


class _Change(NamedTuple):
    """A change of the plane, whose points are complex numbers: y is negated or not, then a product, then a sum."""

    factor: complex = 1
    shift: complex = 0
    is_mirrored: bool = False

    def of_number(self, point: complex) -> complex:
        return (point.conjugate() if self.is_mirrored else point) * self.factor + self.shift

    def of_point(self, x: float, y: float) -> Point:
        point = self.of_number(complex(x, y))
        return point.real, point.imag

    def of_stroke(self, stroke: Stroke) -> Stroke:
        if isinstance(stroke, Line):
            return Line(*stroke[:3], *self.of_point(stroke.x0, stroke.y0), *self.of_point(stroke.x1, stroke.y1))
        sign = -1 if self.is_mirrored else 1
        first_angle = sign * stroke.first_angle + cmath.phase(self.factor)
        radius = stroke.radius * abs(self.factor)
        return Arc(*stroke[:3], *self.of_point(stroke.x, stroke.y), radius, first_angle, sign * stroke.swept)

    def of_area(self, area: Area) -> Area:
        if isinstance(area, Dot):
            return Dot(*area[:2], *self.of_point(area.x, area.y), area.radius)
        xs, ys = zip(*map(self.of_point, area.xs, area.ys), strict=True)
        return area._replace(xs=xs, ys=ys)

    def of_label(self, label: Label) -> Label:
        x, y = self.of_point(label.x, label.y)
        return label._replace(x=x, y=y)

    def of_page(self, page: Page) -> Page:
        return replace(
            page,
            strokes=list(map(self.of_stroke, page.strokes)),
            areas=list(map(self.of_area, page.areas)),
            labels=list(map(self.of_label, page.labels)),
        )


def explain(comparison: Comparison, effort: Effort) -> Explanation | None:
    """Name the change that makes the program's drawing out of the expected one, if there is a simple one."""
    got, expected = comparison.got, comparison.expected
    if got.size + expected.size > _MAX_SIZE:
        return None
    outlines = outline_of(got, comparison.got_tracing), outline_of(expected, comparison.expected_tracing)
    if not all(outline.strokes for outline in outlines):
        outlines = _edges_of_fills(got), _edges_of_fills(expected)
    (got_length, got_centre), (length, centre) = map(_measured, outlines)
    if min(got_length, length) < 1:
        return None
    ratio = got_length / length if abs(got_length - length) > _SAME_LENGTH_IN_PIXELS else 1
    for change, explanation in _candidates(got_centre, centre, ratio, expected.zoom):
        is_plausible = abs(change.of_number(centre) - got_centre) <= TOLERANCE
        if not is_plausible or not Comparison(got, change.of_page(expected), effort).is_same():
            continue
        # Fills are compared less finely than strokes: an oblong must not be taken for a square moved by half a pixel.
        if not expected.areas or Comparison(outlines[0], change.of_page(outlines[1]), effort).has_same_strokes():
            return explanation
    return None


def _edges_of_fills(page: Page) -> Page:
    """Return an outline for a drawing that may have been made with the pen up."""
    edges: list[Stroke] = []
    for area in page.areas:
        if isinstance(area, Fill):
            corners = list(zip(area.xs, area.ys, strict=True))
            sides = itertools.pairwise([*corners, corners[0]])
            edges += [Line(area.order, ANY_COLOUR, 1, *start, *end) for start, end in sides]
    return Page(strokes=edges)


def _measured(outline: Page) -> tuple[float, complex]:
    """Return the length of an outline, and its centre of mass."""
    length = sum(stroke.length for stroke in outline.strokes)
    moment = sum(complex(*stroke.centre_of_mass) * stroke.length for stroke in outline.strokes)
    return length, moment / (length or 1)


def _candidates(
    got_centre: complex, centre: complex, ratio: float, zoom: float
) -> Iterator[tuple[_Change, Explanation]]:
    """Yield the changes that are worth trying, from the likeliest mistake."""
    if abs(ratio - 1) > _SAME_LENGTH:
        text = say("The shape is right, but it is %(ratio)s times the expected size.", ratio=wording.number(ratio))
        yield _Change(ratio), Explanation("turtle_scaled", text)
        yield _Change(ratio, got_centre - centre * ratio), Explanation("turtle_scaled", text)
        return
    text = say("The shape is right, but top and bottom are swapped. Check `left` and `right`, and the sign of `y`.")
    yield _Change(is_mirrored=True), Explanation("turtle_mirrored", text)
    shift = got_centre - centre
    text = say(
        "The shape is right, but not its place: it is moved by %(shift)s.",
        shift=wording.place((shift.real, shift.imag), zoom),
    )
    yield _Change(shift=shift), Explanation("turtle_moved", text)
    text = say("The shape is right, but its left and its right are swapped, as in a mirror.")
    yield _Change(-1, is_mirrored=True), Explanation("turtle_mirrored", text)
    is_off_centre = min(abs(centre), abs(got_centre)) > 1
    for angle in [cmath.phase(got_centre / centre)] if is_off_centre else [math.pi / 2, -math.pi / 2, math.pi]:
        degrees = wording.number(abs(math.degrees(angle)))
        if angle > 0:
            text = say("The shape is right, but it is turned by %(degrees)s° to the left.", degrees=degrees)
        else:
            text = say("The shape is right, but it is turned by %(degrees)s° to the right.", degrees=degrees)
        yield _Change(cmath.rect(1, angle)), Explanation("turtle_turned", text)
