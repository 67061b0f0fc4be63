"""What the drawings of `structures` share: safe labels, SVG shapes and texts in two languages."""

import math
from collections import deque
from typing import NamedTuple

from grader.cases import Figure, text

SEQUENCES = (list, tuple, deque)
RADIUS = 17
MAX_LABEL = 10
MAX_WIDTH = 640
_LETTER_WIDTH = 0.62  # As a share of the font's size.

GIVEN = text("Donné", en="Given")
EXPECTED = text("Attendu", en="Expected")
YOURS = text("Votre résultat", en="Your result")
DIFFERS = text(" (pointillé : ce qui diffère)", en=" (dashed: what differs)")
DIFFERENCES = text("Ce qui diffère : ", en="What differs: ")
EMPTY = "∅"

# A mark changes the line as well as the colour.
_OUTLINES = {
    "": 'stroke-width="1.5"',
    "accent": 'class="accent" stroke-width="4"',
    "good": 'class="good" stroke-width="3.5" stroke-dasharray="6 4"',
    "bad": 'class="bad" stroke-width="3.5" stroke-dasharray="6 4"',
    "waiting": 'class="accent" stroke-width="3.5" stroke-dasharray="2 4"',
    "faint": 'class="faint" stroke-width="1"',
}


class Drawing(NamedTuple):
    """Shapes that lie between (0, 0) and (width, height), and the text that stands for them."""

    shapes: str
    width: float
    height: float
    words: str


def joined(*parts, separator=""):
    """Join texts, of which some may have a translation. Empty ones are left out."""
    parts = [part for part in parts if part]
    return text(separator.join(parts), en=separator.join(getattr(part, "en", part) for part in parts))


def cut(words, limit):
    return words if len(words) <= limit else words[: limit - 1] + "…"


def written(value, limit=MAX_LABEL):
    """Return any value as Python writes it, in `limit` characters at most."""
    try:
        words = cut(repr(value), limit)
    except (ValueError, RecursionError):  # An integer of thousands of digits, or lists nested as deeply.
        return "…"
    return "".join(letter if letter.isprintable() else "?" for letter in words)


def name_of(value):
    """Return the label of a node or a vertex. A word has no quotes, but `'1'` keeps them, to differ from `1`."""
    is_word = isinstance(value, str) and value.isidentifier() and value.isprintable()
    return cut(value, MAX_LABEL) if is_word else written(value)


def same(first, second):
    try:
        return bool(first == second)
    except (RecursionError, ValueError):  # The second is for arrays, which compare cell by cell.
        return False


def attributes_of(value):
    """Return the attributes of a student's object, and none for any other value."""
    return getattr(value, "__dict__", {})


def cycle_length(value):
    """Return how many objects further up a link leads back to, or 0 if it does not close a cycle."""
    return value.levels if type(value).__name__ == "Cycle" and value.levels > 0 else 0


def width_of(words, size=14):
    return len(words) * size * _LETTER_WIDTH


def label(x, y, words, size=14, style="", anchor="middle"):
    escaped = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    look = f' class="{style}"' if style else ""
    if style == "accent":
        look += ' font-weight="bold"'
    return (
        f'<text x="{x:.0f}" y="{y + size * 0.35:.0f}" font-size="{size:.0f}" text-anchor="{anchor}" '
        f'fill="currentColor"{look}>{escaped}</text>'
    )


def _paint(mark, is_filled=False):
    fill = 'fill="currentColor" fill-opacity="0.22"' if is_filled else 'fill="none"'
    return f'{fill} stroke="currentColor" {_OUTLINES[mark]}'


def box(x, y, width, height, mark=""):
    inset = 3 if mark else 0  # A marked box would otherwise hide its dashes under its neighbours' sides.
    size = f'width="{width - 2 * inset:.0f}" height="{height - 2 * inset:.0f}"'
    return f'<rect x="{x + inset:.0f}" y="{y + inset:.0f}" {size} {_paint(mark)}/>'


def disc(x, y, words, mark="", is_filled=False):
    size = max(8, min(14, (2 * RADIUS - 4) / max(width_of(words, 1), 1)))
    circle = f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{RADIUS}" {_paint(mark, is_filled)}/>'
    return circle + label(x, y, words, size)


def stroke(path, mark=""):
    return f'<path d="{path}" {_paint(mark)}/>'


def towards(start, end, distance):
    """Return the point that is `distance` away from `start`, in the direction of `end`."""
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def point(place):
    return f"{place[0]:.0f} {place[1]:.0f}"


def arrow_head(origin, tip, mark=""):
    x, y = towards(tip, origin, 10)
    across, down = (tip[1] - y) * 0.45, (x - tip[0]) * 0.45
    look = f' class="{mark}"' if mark else ""
    corners = f"M{point(tip)}L{point((x + across, y + down))}L{point((x - across, y - down))}z"
    return f'<path d="{corners}" fill="currentColor"{look}/>'


def link(start, end, mark="", is_arrow=False, bend=0):
    """Return a line from the rim of one disc to that of another, which `bend` curves to one side."""
    length = math.dist(start, end) or 1
    middle = (
        (start[0] + end[0]) / 2 + (end[1] - start[1]) * bend / length,
        (start[1] + end[1]) / 2 - (end[0] - start[0]) * bend / length,
    )
    first, last = towards(start, middle, RADIUS), towards(end, middle, RADIUS)
    line = stroke(f"M{point(first)}Q{point(middle)} {point(last)}", mark)
    return line + (arrow_head(middle, last, mark) if is_arrow else "")


def _moved(drawing, x, y):
    return f'<g transform="translate({x:.0f} {y:.0f})">{drawing.shapes}</g>'


def one_above_another(drawings):
    shapes, y = "", 0
    for drawing in drawings:
        shapes += _moved(drawing, 0, y)
        y += drawing.height + 12
    words = joined(*(drawing.words for drawing in drawings), separator="\n")
    return Drawing(shapes, max(drawing.width for drawing in drawings), y - 12, words)


def side_by_side(drawings):
    """Put drawings in a row, with their lower edges in line."""
    height = max(drawing.height for drawing in drawings)
    shapes, x = "", 0
    for drawing in drawings:
        shapes += _moved(drawing, x, height - drawing.height)
        x += drawing.width + 24
    return Drawing(shapes, x - 24, height, joined(*(drawing.words for drawing in drawings), separator="\n"))


def figure(title, drawing, note=""):
    """Return a drawing as a figure. `note` ends the text that stands for it."""
    width, height = round(drawing.width) + 12, round(drawing.height) + 12
    svg = f'<svg viewBox="-6 -6 {width} {height}" width="{min(width, MAX_WIDTH)}">{drawing.shapes}</svg>'
    return Figure(title, svg, joined(drawing.words, note, separator="\n"))


def listed(labels, most=12):
    labels = list(labels)
    return ", ".join(labels[:most] + ["…"] * (len(labels) > most))
