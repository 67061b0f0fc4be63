"""Writes a page as SVG. Only numbers that we format, checked colours and escaped text go into it."""

import html
import itertools
import math
from collections.abc import Iterator, Sequence

from grader.grading.drawings.turtles import wording
from grader.grading.drawings.turtles.marks import Page, order_of
from grader.grading.drawings.turtles.shapes import Area, Box, Dot, Fill, Label, Line, Point, Stroke, box_around

# The picture's longer side, its shorter side at least, and the margin within them.
_SIDE = 400
_SHORTEST_SIDE = 140
_MARGIN = 16
# A small drawing is enlarged, up to this many times.
_MAX_MAGNIFICATION = 3
# A program's drawing widens the view of the expected one by up to this many times its size, on each side.
_MAX_SPREAD = 3
_FAR_OUTSIDE = 1e6
# Past this many elements, strokes that follow one another share one. Past this many characters, marks are left out.
_MAX_ELEMENTS = 1500
MAX_LENGTH = 300_000
_MAX_LETTERS = 500
_PIXELS_PER_POINT = 4 / 3
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class Frame:
    """The part of the plane that a picture shows: the turtle's start, a page, and another that is compared with it."""

    def __init__(self, page: Page, compared: Page | None = None) -> None:
        self._stretch = page.stretch
        left, bottom, right, top = self._box_of(page)
        if compared:
            spread = _MAX_SPREAD * max(right - left, top - bottom, _SHORTEST_SIDE)
            other = self._box_of(compared)
            left, right = max(min(left, other[0]), left - spread), min(max(right, other[2]), right + spread)
            bottom, top = max(min(bottom, other[1]), bottom - spread), min(max(top, other[3]), top + spread)
        self.magnification = min((_SIDE - 2 * _MARGIN) / max(right - left, top - bottom, 1), _MAX_MAGNIFICATION)
        self.width = max(round((right - left) * self.magnification) + 2 * _MARGIN, _SHORTEST_SIDE)
        self.height = max(round((top - bottom) * self.magnification) + 2 * _MARGIN, _SHORTEST_SIDE)
        self._x_scale = self._stretch[0] * self.magnification
        self._y_scale = -self._stretch[1] * self.magnification
        self._x_shift = self.width / 2 - (left + right) / 2 * self.magnification
        self._y_shift = self.height / 2 + (bottom + top) / 2 * self.magnification

    def _box_of(self, page: Page) -> Box:
        """Return the box round a page's marks, as they are stretched on the screen."""
        # After `setworldcoordinates`, the origin may be far from all that is drawn.
        boxes = [(0.0, 0.0, 0.0, 0.0)] if page.zoom == 1 or not page.size else []
        boxes += [self._stretched(label, _box_of_label(label)) for label in page.labels]
        boxes += [self._stretched(dot, _square(dot.radius)) for dot in page.areas if isinstance(dot, Dot)]
        shapes = [stroke.box for stroke in page.strokes] + [fill.box for fill in page.areas if isinstance(fill, Fill)]
        if shapes:
            left, bottom, right, top = box_around(shapes)
            xs, ys = [x * self._stretch[0] for x in (left, right)], [y * self._stretch[1] for y in (bottom, top)]
            pen = max((stroke.width for stroke in page.strokes), default=0) / 2
            boxes.append((min(xs) - pen, min(ys) - pen, max(xs) + pen, max(ys) + pen))
        return box_around(boxes)

    def _stretched(self, mark: Dot | Label, around: Box) -> Box:
        x, y = mark.x * self._stretch[0], mark.y * self._stretch[1]
        return x + around[0], y + around[1], x + around[2], y + around[3]

    def numbers(self, x: float, y: float) -> tuple[str, str]:
        return _number(x * self._x_scale + self._x_shift), _number(y * self._y_scale + self._y_shift)

    def at(self, point: Point) -> str:
        return " ".join(self.numbers(*point))

    def path(self, strokes: Sequence[Stroke]) -> str:
        """Return the data of a `path` that follows these strokes."""
        commands = []
        place = ""
        for stroke in strokes:
            if (start := self.at(stroke.point(0))) != place:
                commands.append("M" + start)
            place = self.at(stroke.point(1))
            if isinstance(stroke, Line):
                commands.append("L" + place)
            else:  # One command cannot draw a whole circle, and a half is unsteady once rounded.
                radii = " ".join(_number(abs(scale) * stroke.radius) for scale in (self._x_scale, self._y_scale))
                is_clockwise = stroke.swept * self._x_scale * self._y_scale > 0
                parts = math.ceil(abs(stroke.swept) / (math.tau / 3) - 1e-6) or 1
                ends = [self.at(stroke.point(number / parts)) for number in range(1, parts + 1)]
                commands += [f"A{radii} 0 0 {int(is_clockwise)} {end}" for end in ends]
        return "".join(commands)

    def pen_width(self, width: float) -> float:
        """Return the width of a pen in the picture. A thin one is not enlarged, and never fades away."""
        return max(width * self.magnification, 1) if width > 1 else min(max(self.magnification, 1), 1.5)


def _square(half_side: float) -> Box:
    return -half_side, -half_side, half_side, half_side


def _box_of_label(label: Label) -> Box:
    lines = label.text[:_MAX_LETTERS].split("\n")
    width = max(map(len, lines)) * label.size * 0.8
    left = -width * {"left": 0, "center": 0.5, "right": 1}[label.alignment]
    return left, 0, left + width, len(lines) * label.size * 1.6


def _number(value: float) -> str:
    return f"{max(-_FAR_OUTSIDE, min(value, _FAR_OUTSIDE)):.1f}".removesuffix(".0")


def picture(page: Page, frame: Frame, over: str = "") -> tuple[str, bool]:
    """Return the SVG of a page under a layer of our own, and whether it has every mark.

    It keeps its own background in both themes, since the colours of the marks were chosen for that one.
    """
    elements = []
    room = MAX_LENGTH
    for element in _elements(page, frame):
        room -= len(element)
        if room < 0:
            break
        elements.append(element)
    x, y = frame.numbers(0, 0)
    size = f'width="{frame.width}" height="{frame.height}"'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {frame.width} {frame.height}" {size} fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd" font-family="Arial, sans-serif">'
        f'<rect {size} fill="{page.background}" stroke="#858b97"/>'
        f'<path d="M0 {y}H{frame.width}M{x} 0V{frame.height}" stroke="#858b97" stroke-opacity="0.25"/>'
        f'<g stroke-width="{_number(frame.pen_width(1))}">{"".join(elements)}</g>{over}</svg>'
    )
    return svg, room >= 0


def in_order(page: Page) -> list[Stroke | Area | Label]:
    marks: list[Stroke | Area | Label] = [*page.strokes, *page.areas, *page.labels]
    return sorted(marks, key=order_of)


def _elements(page: Page, frame: Frame) -> Iterator[str]:
    """Yield the elements of a page, from the lowest. That of a fill says how many more come before its `end_fill`."""
    strokes_per_element = math.ceil(len(page.strokes) / _MAX_ELEMENTS) or 1
    for pen, run in itertools.groupby(in_order(page), key=_pen_of):
        marks = list(run)
        strokes = [mark for mark in marks if isinstance(mark, Stroke)]
        for start in range(0, len(strokes), strokes_per_element):
            colour, width = pen
            wide = f' stroke-width="{_number(frame.pen_width(width))}"' if width > 1 else ""
            yield f'<path d="{frame.path(strokes[start : start + strokes_per_element])}" stroke="{colour}"{wide}/>'
        for mark in marks:
            if isinstance(mark, Fill):
                corners = "L".join(map(frame.at, zip(mark.xs, mark.ys, strict=True)))
                wait = max(mark.closed_after - mark.order, 0) // strokes_per_element
                yield f'<path d="M{corners}Z" fill="{mark.colour}" data-wait="{wait}"/>'
            elif isinstance(mark, Dot):
                x, y = frame.numbers(mark.x, mark.y)
                radius = _number(max(mark.radius * frame.magnification, 0.6))
                yield f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{mark.colour}"/>'
            elif isinstance(mark, Label):
                yield _text(mark, frame)


def _pen_of(mark: Stroke | Area | Label) -> tuple[str, float]:
    return (mark.colour, mark.width) if isinstance(mark, Stroke) else ("", 0)


def _text(label: Label, frame: Frame) -> str:
    """Write a text whose last line stands on its place, as in Tk."""
    x, y = frame.numbers(label.x, label.y)
    lines = label.text[:_MAX_LETTERS].split("\n")
    rises = [-0.25 - 1.2 * (len(lines) - 1)] + [1.2] * (len(lines) - 1)
    spans = "".join(
        f'<tspan x="{x}" dy="{rise:.2f}em">{html.escape(wording.legible(line)) or " "}</tspan>'
        for line, rise in zip(lines, rises, strict=True)
    )
    size = _number(label.size * _PIXELS_PER_POINT * frame.magnification)
    anchor = _ANCHORS[label.alignment]
    style = f'font-size="{size}" text-anchor="{anchor}" fill="{label.colour}"'
    return f'<text y="{y}" {style} xml:space="preserve">{spans}</text>'
