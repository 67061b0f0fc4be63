"""Reads the JSON of a turtle's page, and trusts none of it.

Each mark starts with its order and its colour. Places and radii are whole numbers of `UNITS_PER_PIXEL`, at the larger
of the page's two scales. Pens, dots and fonts are measured in pixels.
"""

import math
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from grader.grading.drawings.turtles.shapes import Arc, Area, Dot, Fill, Label, Line, Stroke
from grader.sandbox.guest.turtles.page import FARTHEST, MAX_DETAILS, MAX_MARKS, MAX_SIZE, UNITS_PER_PIXEL, WHITE

# A scale outside these bounds is brought back to them.
_SMALLEST_SCALE = 1e-12
_LARGEST_SCALE = 1e12

_Order = Annotated[int, Field(ge=0, le=MAX_MARKS)]
_Colour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]
_Size = Annotated[float, Field(ge=0, le=MAX_SIZE)]
_Number = Annotated[float, Field(allow_inf_nan=False)]
_Length = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]
_Points = Annotated[list[_Length], Field(min_length=2, max_length=2 * MAX_DETAILS, fail_fast=True)]
_FEW = Field(max_length=MAX_MARKS, fail_fast=True)


@dataclass(frozen=True)
class _Sent:
    background: _Colour
    scales: tuple[_Number, _Number]
    # The pen's width, then x and y of each point. Each stroke after the first takes the next order.
    lines: Annotated[list[tuple[_Order, _Colour, _Size, _Points]], _FEW]
    # The pen's width, x and y of the centre, the radius, the first angle and the angle swept.
    arcs: Annotated[list[tuple[_Order, _Colour, _Size, _Length, _Length, _Length, _Number, _Number]], _FEW]
    # The diameter, x and y.
    dots: Annotated[list[tuple[_Order, _Colour, _Size, _Length, _Length]], _FEW]
    # `Fill.closed_after`, then x and y of each corner.
    fills: Annotated[list[tuple[_Order, _Colour, _Order, _Points]], _FEW]
    # The font's size, x, y, the alignment and the text.
    texts: Annotated[
        list[tuple[_Order, _Colour, _Size, _Length, _Length, Literal["left", "center", "right"], str]], _FEW
    ]


_SENT = TypeAdapter(_Sent)


@dataclass(frozen=True)
class Page:
    """All that the turtles left. Each list is in the order of drawing."""

    background: str = WHITE
    # The pixels of these marks in one step of a turtle. It is 1, but after `setworldcoordinates`.
    zoom: float = 1
    # By how much a picture must stretch the marks, across and upwards.
    stretch: tuple[float, float] = (1, 1)
    strokes: list[Stroke] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @property
    def size(self) -> int:
        """How many marks and corners it has."""
        corners = sum(len(area.xs) if isinstance(area, Fill) else 1 for area in self.areas)
        return len(self.strokes) + corners + len(self.labels)


def read(data: str, like: Page | None = None) -> Page:
    """Return a page, at the scale of the one that it is to be compared with. Raises ValueError if it is forged."""
    if not data:
        return Page(zoom=like.zoom, stretch=like.stretch) if like else Page()
    sent = _SENT.validate_json(data)
    _require_limits(sent)
    x_scale, y_scale = (
        math.copysign(min(max(abs(scale), _SMALLEST_SCALE), _LARGEST_SCALE), scale) for scale in sent.scales
    )
    own_zoom = max(abs(x_scale), abs(y_scale))
    zoom, stretch = (like.zoom, like.stretch) if like else (own_zoom, (x_scale / own_zoom, y_scale / own_zoom))
    units = UNITS_PER_PIXEL * own_zoom / zoom
    labels = [
        Label(order, colour, x / units, y / units, text, size, alignment)
        for order, colour, size, x, y, alignment, text in sent.texts
    ]
    return Page(sent.background, zoom, stretch, _strokes(sent, units), _areas(sent, units), labels)


def _require_limits(sent: _Sent) -> None:
    lines = [line[-1] for line in sent.lines]
    fills = [fill[-1] for fill in sent.fills]
    if any(len(points) % 2 for points in lines + fills):
        raise ValueError("a point has no y")
    stroke_count = sum(map(len, lines)) // 2 - len(lines) + len(sent.arcs)
    mark_count = stroke_count + len(sent.dots) + len(fills) + len(sent.texts)
    # A letter that cannot be sent is spelt out, in six.
    detail_count = sum(map(len, fills)) // 2 + sum(len(text[-1]) for text in sent.texts) // 6
    if mark_count > MAX_MARKS or detail_count > MAX_DETAILS:
        raise ValueError("the page has more than a canvas holds")


def _strokes(sent: _Sent, units: float) -> list[Stroke]:
    strokes: list[Stroke] = []
    for first_order, colour, width, points in sent.lines:
        numbers = [number / units for number in points]
        ends = zip(numbers[0::2], numbers[1::2], numbers[2::2], numbers[3::2], strict=False)
        strokes += [Line(order, colour, width, *line) for order, line in enumerate(ends, first_order)]
    for order, colour, width, x, y, radius, first_angle, swept in sent.arcs:
        swept = max(-math.tau, min(swept, math.tau))
        circle = (x / units, y / units, abs(radius) / units)
        strokes.append(Arc(order, colour, width, *circle, first_angle % math.tau, swept))
    return sorted(strokes, key=order_of)


def _areas(sent: _Sent, units: float) -> list[Area]:
    areas: list[Area] = [Dot(order, colour, x / units, y / units, size / 2) for order, colour, size, x, y in sent.dots]
    for order, colour, closed_after, points in sent.fills:
        numbers = tuple(number / units for number in points)
        areas.append(Fill(order, colour, numbers[0::2], numbers[1::2], closed_after))
    return sorted(areas, key=order_of)


def order_of(mark: Stroke | Area | Label) -> int:
    return mark.order
