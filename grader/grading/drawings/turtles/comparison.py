"""Compares what shows on two pages. Each difference is found only when it is asked for."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from werkzeug.utils import cached_property

from grader.grading.drawings.turtles import areas
from grader.grading.drawings.turtles.areas import Ground, Patch
from grader.grading.drawings.turtles.effort import Effort
from grader.grading.drawings.turtles.marks import Page
from grader.grading.drawings.turtles.shapes import Area, Label, Stroke
from grader.grading.drawings.turtles.strokes import TOLERANCE, Tracing
from grader.sandbox.guest.turtles.page import WHITE

# The effort of a comparison grows with the expected drawing, which a student does not choose.
_LEAST_EFFORT = 600_000
_EFFORT_PER_MARK = 500
_MOST_EFFORT = 4_000_000
# The colour of every stroke, when colours are set aside.
ANY_COLOUR = "any"

_Mark = TypeVar("_Mark", Stroke, Area, Label)


def effort_for(expected: Page) -> Effort:
    return Effort(min(_LEAST_EFFORT + _EFFORT_PER_MARK * expected.size, _MOST_EFFORT))


class Comparison:
    """The differences between a program's page and the expected one. Any of them may raise TooIntricateError.

    The background counts only if the expected one is not white, and the pen's width only if that page has a wide pen.
    """

    def __init__(self, got: Page, expected: Page, effort: Effort) -> None:
        self.has_wrong_background = expected.background not in (WHITE, got.background)
        self.got = _on_background(got, expected.background)
        self.expected = expected
        self._effort = effort
        self._got_ground = Ground(self.got.areas, expected.background, effort)
        self._expected_ground = Ground(expected.areas, expected.background, effort)
        if all(stroke.width == 1 for stroke in expected.strokes):
            self.got = _with_thin_pen(self.got)

    @cached_property
    def got_tracing(self) -> Tracing:
        return Tracing(self.got.strokes, self._got_ground, self._effort)

    @cached_property
    def expected_tracing(self) -> Tracing:
        return Tracing(self.expected.strokes, self._expected_ground, self._effort)

    def missing_strokes(self) -> Iterator[Stroke]:
        return self.expected_tracing.lacking_from(self.got_tracing)

    def extra_strokes(self) -> Iterator[Stroke]:
        return self.got_tracing.lacking_from(self.expected_tracing)

    def wrong_patches(self) -> Iterator[Patch]:
        return areas.wrong_patches(self._got_ground, self._expected_ground, self._effort)

    def missing_labels(self) -> Iterator[Label]:
        return self._labels_lacking(self.expected, self._expected_ground, self.got, self._got_ground)

    def extra_labels(self) -> Iterator[Label]:
        return self._labels_lacking(self.got, self._got_ground, self.expected, self._expected_ground)

    def has_same_strokes(self) -> bool:
        return not any(self.missing_strokes()) and not any(self.extra_strokes())

    def is_same(self) -> bool:
        return self.has_same_strokes() and not (
            any(self.wrong_patches()) or any(self.missing_labels()) or any(self.extra_labels())
        )

    def _labels_lacking(self, page: Page, ground: Ground, other: Page, other_ground: Ground) -> Iterator[Label]:
        places = defaultdict(list)
        for label in _legible(other, other_ground):
            places[label.text.strip(), label.colour, label.x // 1].append((label.x, label.y))
        for label in _legible(page, ground):
            columns = {(label.x - TOLERANCE) // 1, (label.x + TOLERANCE) // 1}
            near = [place for column in columns for place in places.get((label.text.strip(), label.colour, column), ())]
            self._effort.spend(1 + len(near))
            if not any(math.dist(place, (label.x, label.y)) <= TOLERANCE for place in near):
                yield label


def _legible(page: Page, ground: Ground) -> Iterator[Label]:
    """Yield the texts whose place is neither under a later area nor of their own colour."""
    for label in page.labels:
        is_hidden = ground.buries(label.order, label.x, label.y, depth=label.size)
        if not is_hidden and ground.colours_around(label.x, label.y, label.size) != {label.colour}:
            yield label


def _on_background(page: Page, background: str) -> Page:
    """Return a page with another background. The marks that had the colour of the old one take that of the new."""
    if page.background == background:
        return page

    def recoloured(marks: list[_Mark]) -> list[_Mark]:
        return [mark._replace(colour=background) if mark.colour == page.background else mark for mark in marks]

    strokes, page_areas, labels = recoloured(page.strokes), recoloured(page.areas), recoloured(page.labels)
    return replace(page, background=background, strokes=strokes, areas=page_areas, labels=labels)


def _with_thin_pen(page: Page) -> Page:
    return replace(page, strokes=[stroke if stroke.width == 1 else stroke._replace(width=1) for stroke in page.strokes])


def outline_of(page: Page, tracing: Tracing) -> Page:
    """Return the strokes of a page alone, with one thin pen, and without those that rub others out."""
    pieces = [piece for piece in tracing.pieces if page.areas or piece.colour != page.background]
    return Page(strokes=[piece._replace(colour=ANY_COLOUR, width=1) for piece in pieces])
