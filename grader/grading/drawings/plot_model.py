"""What a figure shows, as `guest/science/plot_data.py` sends it: its panels, each with series of rows of numbers."""

import array
import binascii
import math
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from grader.sandbox import values
from grader.sandbox.guest.drawings import MAX_PLOTTED_POINTS
from grader.sandbox.values import Array

Row = tuple[float, ...]
_Text = Annotated[str, Field(max_length=300)]
_Names = Annotated[tuple[tuple[float, _Text], ...], Field(max_length=MAX_PLOTTED_POINTS)]
_MAX_PANELS = 200
_MAX_IMAGES = 100
# Eight bytes a number, and four characters for three bytes.
_CHARACTERS_PER_NUMBER = 8 * 4 / 3

Kind = Literal[
    # A row is a point. Those of `lines` are joined, but across NaN. `dots` come from `plot` with no line, and `points`
    # from `scatter`. `guides` are lines across the axes. `shapes` are the corners of anything else.
    "lines", "dots", "points", "guides", "shapes",
    # A row is the middle of a bar, its foot and its top.
    "bars", "horizontal_bars",
    # A row is a share of a pie.
    "slices",
    # A row is the foot of an arrow, and its two components.
    "arrows",
]  # fmt: skip


@dataclass(frozen=True)
class Series:
    """What one call has plotted."""

    kind: Kind
    # How many numbers each row has, and all of them as floats in base 64.
    width: Annotated[int, Field(ge=1, le=4)]
    numbers: str
    label: _Text
    is_in_legend: bool

    def rows(self) -> list[Row]:
        numbers = array.array("d", binascii.a2b_base64(self.numbers))
        return list(zip(*[iter(numbers)] * self.width, strict=True))


@dataclass(frozen=True)
class Panel:
    """One pair of axes."""

    series: Annotated[tuple[Series, ...], Field(max_length=MAX_PLOTTED_POINTS)]
    # Each is an encoded array.
    images: Annotated[tuple[str, ...], Field(max_length=_MAX_IMAGES)]
    figure_title: _Text
    title: _Text
    x_label: _Text
    y_label: _Text
    # The places on each axis that the program named.
    x_names: _Names
    y_names: _Names
    # Whether the program gave texts as values of y.
    y_is_text: bool
    is_polar: bool

    def arrays(self) -> list[Array]:
        decoded = [values.decode(image) for image in self.images]
        if not all(isinstance(cells, Array) for cells in decoded):
            raise ValueError("not an array")
        return decoded


_PANELS = TypeAdapter(Annotated[tuple[Panel, ...], Field(min_length=1, max_length=_MAX_PANELS)])


def read(data: str) -> tuple[Panel, ...]:
    """Return the panels of a figure. Raises ValueError on what our guest would not write."""
    panels: tuple[Panel, ...] = _PANELS.validate_json(data)
    every_series = [series for panel in panels for series in panel.series]
    if any(series.kind.endswith("bars") and series.width != 3 for series in every_series):
        raise ValueError("not bars")
    points = sum(math.floor(len(series.numbers) / _CHARACTERS_PER_NUMBER / series.width) for series in every_series)
    if points > MAX_PLOTTED_POINTS:
        raise ValueError("too many points")
    return panels
