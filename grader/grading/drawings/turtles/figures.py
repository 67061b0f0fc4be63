"""Makes the figures of turtle drawings. On a wrong one, a sign and not only a colour marks each kind of difference."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from grader.grading.drawings.turtles import svg, wording
from grader.grading.drawings.turtles.areas import Patch
from grader.grading.drawings.turtles.comparison import Comparison, effort_for
from grader.grading.drawings.turtles.effort import TooIntricateError
from grader.grading.drawings.turtles.marks import Page
from grader.grading.drawings.turtles.shapes import Point, Stroke
from grader.grading.drawings.turtles.svg import Frame
from grader.grading.report import Figure
from grader.i18n import Text, joined, say

# How many differences of one kind are marked, how many get a cross or a ring, and how many marks are put into words.
_MAX_MARKED = 1000
_MAX_SIGNS = 40
_MAX_LISTED = 30
_MISSING_COLOUR = "#1558d6"
_EXTRA_COLOUR = "#d21f1f"
_HATCH_SPACING = 6
_CROSS = "m-4 -4l8 8m0 -8l-8 8"
_RING = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0"

_Found = TypeVar("_Found")


def of_page(page: Page, title: Text) -> Figure:
    return _figure(page, Frame(page), title)


def of_comparison(got: Page, expected: Page) -> tuple[Figure, Figure]:
    """Return the figure of the expected page, and at the same scale that of the program's, with its differences."""
    frame = Frame(expected, got)
    comparison = Comparison(got, expected, effort_for(expected))
    missing, extra = _first_ones(comparison.missing_strokes), _first_ones(comparison.extra_strokes)
    # A stroke that is both missing and extra has the wrong pen. Dashes over it would hide its colour.
    in_place = {_place_of(stroke) for stroke in missing} & {_place_of(stroke) for stroke in extra}
    rings = [stroke.point(0.5) for stroke in extra if _place_of(stroke) in in_place]
    missing = [stroke for stroke in missing if _place_of(stroke) not in in_place]
    extra = [stroke for stroke in extra if _place_of(stroke) not in in_place]
    labels = _first_ones(comparison.missing_labels) + _first_ones(comparison.extra_labels)
    rings += [(label.x, label.y) for label in labels]
    # Where strokes are out of place, so are their fills, and hatching would only hide the cause.
    patches = [] if missing or extra else _first_ones(comparison.wrong_patches, 10 * _MAX_MARKED)

    layers = [
        (say("Dashed: missing."), _line(frame.path(missing), _MISSING_COLOUR, dashes="5 5")),
        (say("Crossed: extra."), _signs([stroke.point(0.5) for stroke in extra], _CROSS, frame)),
        (say("Ringed: wrong pen or text."), _signs(rings, _RING, frame)),
        (say("Hatched: wrong fill."), _line(_hatching(patches, frame), "#000000", width=1)),
    ]
    title = joined([say("Your drawing."), *(legend for legend, layer in layers if layer)], " ")
    notes = [say("Missing: %(mark)s", mark=wording.stroke(stroke, got.zoom)) for stroke in missing[:_MAX_LISTED]]
    notes += [say("Extra: %(mark)s", mark=wording.stroke(stroke, got.zoom)) for stroke in extra[:_MAX_LISTED]]
    halo = f'<path d="{frame.path(extra)}" stroke="{_EXTRA_COLOUR}" stroke-opacity="0.3" stroke-width="7"/>'
    over = (halo if extra else "") + "".join(layer for _, layer in layers)
    return _figure(expected, frame, say("Expected")), _figure(got, frame, title, over, notes)


def _first_ones(find: Callable[[], Iterator[_Found]], count: int = _MAX_MARKED) -> list[_Found]:
    """Return the first differences of one kind: as many as the comparison's effort lets it find."""
    found = []
    with contextlib.suppress(TooIntricateError):
        for difference in itertools.islice(find(), count):
            found.append(difference)  # What was found before an exception is kept.
    return found


def _place_of(stroke: Stroke) -> frozenset[tuple[int, int]]:
    return frozenset((round(x), round(y)) for x, y in map(stroke.point, (0, 0.5, 1)))


def _line(path: str, colour: str, width: float = 2, dashes: str = "none") -> str:
    """Draw a path of ours with a white edge, which shows on any background."""
    if not path:
        return ""
    return "".join(
        f'<path d="{path}" stroke="{ink}" stroke-width="{size}" stroke-dasharray="{dashes}" stroke-linecap="butt"/>'
        for ink, size in (("#ffffff", width + 1.5), (colour, width))
    )


def _signs(points: Sequence[Point], sign: str, frame: Frame) -> str:
    spread_out = points[:: 1 + len(points) // _MAX_SIGNS]
    return _line("".join(f"M{frame.at(point)}{sign}" for point in spread_out), _EXTRA_COLOUR)


def _hatching(patches: Sequence[Patch], frame: Frame) -> str:
    """Return a path along the wrong patches of rows that are a few pixels of the picture apart."""
    lines = []
    last_height = None
    for y, row in itertools.groupby(patches, key=lambda patch: patch.y):
        height = float(frame.numbers(0, y)[1])
        if last_height is None or abs(height - last_height) >= _HATCH_SPACING:
            last_height = height
            lines += [f"M{frame.at((patch.left, y))}L{frame.at((patch.right, y))}" for patch in row]
    return "".join(lines[:_MAX_MARKED])


def _figure(page: Page, frame: Frame, title: Text, over: str = "", notes: Sequence[Text] = ()) -> Figure:
    picture, is_whole = svg.picture(page, frame, over)
    if not is_whole:
        title = say("%(title)s (only its start is shown)", title=title)
    return Figure(title, picture, joined([*notes, *_in_words(page)], "\n"), is_replayable=page.size > 1)


def _in_words(page: Page) -> list[Text]:
    marks = svg.in_order(page)
    lines = [say("Background: %(colour)s", colour=wording.colour(page.background))]
    for mark in marks[:_MAX_LISTED]:
        described = wording.any_mark(mark, page.zoom)
        lines.append(say("In %(colour)s, %(mark)s", colour=wording.colour(mark.colour), mark=described))
    if len(marks) > _MAX_LISTED:
        lines.append(say("Marks that follow: %(count)s", count=len(marks) - _MAX_LISTED))
    return lines if marks else [*lines, say("Nothing is drawn.")]
