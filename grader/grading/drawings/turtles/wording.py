"""Puts marks into words, in the turtle's own coordinates. `zoom` is that of their page."""

import functools

from grader.grading.drawings.turtles.shapes import Area, Dot, Label, Line, Point, Stroke
from grader.i18n import Text, say
from grader.sandbox.guest.turtles import colours

_MAX_QUOTED = 40


def number(value: float) -> str:
    """Write a number as a program would, with two decimals at most."""
    return f"{round(value, 2) + 0.0:.10g}"


def length(pixels: float, zoom: float) -> str:
    return number(pixels) if zoom == 1 else f"{round(pixels, 2) / zoom + 0.0:.4g}"


def place(point: Point, zoom: float) -> str:
    return f"({length(point[0], zoom)}, {length(point[1], zoom)})"


@functools.cache
def _names_by_code() -> dict[str, str]:
    """Give each colour its most usual name: a numbered shade comes last, and so do the web's second names."""
    names = sorted(colours.NAMED, key=lambda name: (name[-1].isdigit(), name in ("aqua", "fuchsia"), len(name), name))
    return {colours.NAMED[name]: name for name in reversed(names)}


def colour(code: str) -> str:
    return _names_by_code().get(code, code)


def legible(text: str) -> str:
    """Replace the characters of a program's text that cannot be shown."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def quoted(label: Label) -> str:
    """Return the start of a text, fit to stand between backticks."""
    text = legible(label.text.strip()[: _MAX_QUOTED + 1]).replace("`", "'")
    return text if len(text) <= _MAX_QUOTED else text[:_MAX_QUOTED] + "…"


def stroke(mark: Stroke, zoom: float) -> Text:
    start, end = place(mark.point(0), zoom), place(mark.point(1), zoom)
    if isinstance(mark, Line):
        return say("a line from %(start)s to %(end)s", start=start, end=end)
    centre, radius = place((mark.x, mark.y), zoom), length(mark.radius, zoom)
    if mark.is_circle:
        return say("a circle of centre %(centre)s and radius %(radius)s", centre=centre, radius=radius)
    return say("an arc of radius %(radius)s from %(start)s to %(end)s", radius=radius, start=start, end=end)


def any_mark(mark: Stroke | Area | Label, zoom: float) -> Text:
    if isinstance(mark, Stroke):
        return stroke(mark, zoom)
    if isinstance(mark, Label):
        return say("the text “%(text)s” at %(place)s", text=quoted(mark), place=place((mark.x, mark.y), zoom))
    if isinstance(mark, Dot):
        size = number(2 * mark.radius)
        return say("a dot of size %(size)s at %(place)s", size=size, place=place((mark.x, mark.y), zoom))
    box = mark.box
    return say("a fill between %(start)s and %(end)s", start=place(box[:2], zoom), end=place(box[2:], zoom))
