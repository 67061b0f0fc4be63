"""Says what is wrong with a turtle's drawing: one thing, the most telling that can be proved."""

import contextlib
import itertools
from dataclasses import replace

from grader.grading.drawings.turtles import likeness, wording
from grader.grading.drawings.turtles.areas import Patch
from grader.grading.drawings.turtles.comparison import Comparison, effort_for, outline_of
from grader.grading.drawings.turtles.effort import Effort, TooIntricateError
from grader.grading.drawings.turtles.marks import Page
from grader.grading.drawings.turtles.shapes import Label, Stroke
from grader.grading.drawings.turtles.strokes import Tracing
from grader.grading.report import Explanation
from grader.i18n import Text, joined, say
from grader.sandbox.guest.turtles.page import WHITE

# Once a drawing is known to be wrong, a better explanation is sought with this much effort.
_EFFORT_TO_EXPLAIN = 150_000
# The place of a wrong fill is taken from its first rows, at the widest of them.
_PATCHES_TO_CHOOSE_FROM = 20


def difference(got: Page, expected: Page) -> Explanation | None:
    """Say how the marks of a page differ from the expected ones, if they do."""
    comparison = Comparison(got, expected, effort_for(expected))
    if comparison.has_wrong_background:
        return _nothing_drawn() if not got.size and expected.size else _wrong_background(got, expected)
    try:
        explanation = _in_strokes(comparison) or _in_areas(comparison) or _in_labels(comparison)
    except TooIntricateError:
        text = say("Your drawing has too many marks over one another to be compared with the expected one.")
        return Explanation("turtle_intricate", text)
    if explanation and not got.size:
        return _nothing_drawn()
    if explanation and got.background != expected.background and _uses_either_background(got, expected):
        return _wrong_background(got, expected)
    return explanation


def _nothing_drawn() -> Explanation:
    return Explanation("turtle_blank", say("The turtle draws nothing here, and this case expects a drawing."))


def _uses_either_background(got: Page, expected: Page) -> bool:
    return any(stroke.colour in (got.background, expected.background) for stroke in got.strokes)


def _wrong_background(got: Page, expected: Page) -> Explanation:
    text = say(
        "The background is `%(got)s`, and it should be `%(expected)s`.",
        got=wording.colour(got.background),
        expected=wording.colour(expected.background),
    )
    if expected.background == WHITE:
        text = say(
            "%(background)s Another one is accepted only if the drawing keeps the expected colours, and shows on it.",
            background=text,
        )
    return Explanation("turtle_background", text)


def _in_strokes(comparison: Comparison) -> Explanation | None:
    extra = next(comparison.extra_strokes(), None)
    try:
        missing = next(comparison.missing_strokes(), None)
    except TooIntricateError:
        if not extra:
            raise
        return _first_extra(extra, comparison.expected.zoom)
    if not missing and not extra:
        return None
    # An outline in the colour of its fill does not show, so it is never found to be missing or extra.
    has_areas = bool(comparison.got.areas or comparison.expected.areas)
    if (missing and extra) or has_areas:
        effort = Effort(_EFFORT_TO_EXPLAIN)
        with contextlib.suppress(TooIntricateError):
            if explanation := _in_pen(comparison, missing, extra, effort) or likeness.explain(comparison, effort):
                return explanation
    if extra and not missing and comparison.expected.areas and not _has_only_too_much(comparison):
        return _first_extra(extra, comparison.expected.zoom)
    return _missing_and_extra(missing, extra, comparison.expected.zoom)


def _has_only_too_much(comparison: Comparison) -> bool:
    """Say whether every expected stroke is known to be there, even those that do not show."""
    with contextlib.suppress(TooIntricateError):
        return not any(_without_areas(comparison).missing_strokes())
    return False


def _without_areas(comparison: Comparison) -> Comparison:
    """Compare the strokes alone, so that those in the colour of a fill count too."""
    got, expected = (replace(page, areas=[]) for page in (comparison.got, comparison.expected))
    return Comparison(got, expected, Effort(_EFFORT_TO_EXPLAIN))


def _first_extra(extra: Stroke, zoom: float) -> Explanation:
    text = say("The drawing differs. The first extra stroke is %(extra)s.", extra=wording.stroke(extra, zoom))
    return Explanation("turtle_strokes", text)


def _missing_and_extra(missing: Stroke | None, extra: Stroke | None, zoom: float) -> Explanation:
    if missing and extra:
        text = say(
            "The drawing differs. The first missing stroke is %(missing)s. The first extra one is %(extra)s.",
            missing=wording.stroke(missing, zoom),
            extra=wording.stroke(extra, zoom),
        )
        return Explanation("turtle_strokes", text)
    if missing:
        text = say(
            "The drawing is not complete. The first missing stroke is %(missing)s.",
            missing=wording.stroke(missing, zoom),
        )
        return Explanation("turtle_missing", text)
    assert extra
    text = say(
        "Every expected stroke is there, and more. The first extra one is %(extra)s. "
        "To move without drawing, call `penup()` first.",
        extra=wording.stroke(extra, zoom),
    )
    return Explanation("turtle_extra", text)


def _in_pen(comparison: Comparison, missing: Stroke | None, extra: Stroke | None, effort: Effort) -> Explanation | None:
    """Explain strokes that are all in their places, with the wrong colour or width."""
    got, expected = comparison.got, comparison.expected
    drawn = _stroke_in_place_of(missing, comparison.got_tracing) if missing else extra
    if extra and not missing:
        missing = _stroke_in_place_of(extra, comparison.expected_tracing)
    if drawn is None or missing is None or (drawn.colour, drawn.width) == (missing.colour, missing.width):
        return None
    outlines = outline_of(got, comparison.got_tracing), outline_of(expected, comparison.expected_tracing)
    if not Comparison(*outlines, effort).has_same_strokes():
        return None
    where = wording.stroke(missing, expected.zoom)
    if drawn.colour != missing.colour:
        text = say(
            "The strokes are in their places, but %(stroke)s is `%(got)s`, and it should be `%(expected)s`.",
            stroke=where,
            got=wording.colour(drawn.colour),
            expected=wording.colour(missing.colour),
        )
        return Explanation("turtle_colour", text)
    text = say(
        "The strokes are in their places, but %(stroke)s has the width %(got)s, and it should have %(expected)s.",
        stroke=where,
        got=wording.number(drawn.width),
        expected=wording.number(missing.width),
    )
    return Explanation("turtle_width", text)


def _stroke_in_place_of(stroke: Stroke, tracing: Tracing) -> Stroke | None:
    """Return the last piece that passes by two points of a stroke, as one that only crosses it does not."""
    points = [stroke.point(0.43), stroke.point(0.43 + 1.5 / max(stroke.length, 10))]
    close = [piece for piece in tracing.pieces if piece.distance(*points[0]) < 1 and piece.distance(*points[1]) < 1]
    return max(close, key=lambda piece: piece.order, default=None)


def _in_areas(comparison: Comparison) -> Explanation | None:
    patches = comparison.wrong_patches()
    first = next(patches, None)
    if first is None:
        return None
    with contextlib.suppress(TooIntricateError):
        if explanation := likeness.explain(comparison, Effort(_EFFORT_TO_EXPLAIN)):
            return explanation
    alike = [first]
    with contextlib.suppress(TooIntricateError):
        for patch in itertools.islice(patches, _PATCHES_TO_CHOOSE_FROM):
            if (patch.got, patch.expected) == (first.got, first.expected):
                alike.append(patch)
    widest = max(alike, key=lambda patch: (round(patch.right - patch.left), -patch.y))
    text = _about_patch(widest, comparison.expected)
    with contextlib.suppress(TooIntricateError):
        if comparison.expected.strokes and _without_areas(comparison).has_same_strokes():
            text = say("The strokes are right. %(fill)s", fill=text)
    return Explanation("turtle_fill", text)


def _about_patch(patch: Patch, expected: Page) -> Text:
    where = wording.place((round((patch.left + patch.right) / 2), round(patch.y)), expected.zoom)
    got, wanted = wording.colour(patch.got), wording.colour(patch.expected)
    if patch.got == expected.background:
        return say("Near %(place)s, a fill or a dot in `%(expected)s` is missing.", place=where, expected=wanted)
    if patch.expected == expected.background:
        return say("Near %(place)s, there is a fill or a dot in `%(got)s`, and none is expected.", place=where, got=got)
    return say(
        "Near %(place)s, the fill is `%(got)s`, and it should be `%(expected)s`.", place=where, got=got, expected=wanted
    )


def _in_labels(comparison: Comparison) -> Explanation | None:
    missing, extra = next(comparison.missing_labels(), None), next(comparison.extra_labels(), None)
    sentences = []
    if missing:
        sentences.append(say("A text is missing: %(text)s.", text=_about_label(missing, comparison.expected)))
    if extra:
        sentences.append(say("A text is not expected: %(text)s.", text=_about_label(extra, comparison.expected)))
    if not sentences:
        return None
    return Explanation("turtle_text", joined(sentences, " "))


def _about_label(label: Label, expected: Page) -> Text:
    return say(
        "`%(text)s` in `%(colour)s` at %(place)s",
        text=wording.quoted(label),
        colour=wording.colour(label.colour),
        place=wording.place((label.x, label.y), expected.zoom),
    )
