"""The marks of a turtle. Lengths are in pixels, y goes upwards, and a mark lies over those of a lower `order`."""

import math
from collections.abc import Hashable
from typing import NamedTuple

Point = tuple[float, float]
# Left, bottom, right and top.
Box = tuple[float, float, float, float]
# The line or the circle on which a stroke lies, and the stretches of it that the stroke covers.
Track = tuple[Hashable, list[tuple[float, float]]]

# Two strokes are on one track if their lengths round alike to a twentieth of a pixel, and their directions to this.
_GRAINS_PER_PIXEL = 20
_GRAINS_PER_SINE = 100_000
# These two are arbitrary. They keep the usual lengths and directions far from where rounding or a sign would flip.
_GRAIN_SHIFT = 0.3719
_TILT = 0.0123


class Line(NamedTuple):
    """A straight stroke."""

    order: int
    colour: str
    width: float
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def length(self) -> float:
        return math.hypot(self.x1 - self.x0, self.y1 - self.y0)

    @property
    def box(self) -> Box:
        _, _, _, x0, y0, x1, y1 = self
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    @property
    def centre_of_mass(self) -> Point:
        return self.point(0.5)

    def point(self, share: float) -> Point:
        """Return the point at that share of the way."""
        _, _, _, x0, y0, x1, y1 = self
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def part(self, first_share: float, last_share: float) -> "Line":
        return Line(*self[:3], *self.point(first_share), *self.point(last_share))

    def distance(self, x: float, y: float) -> float:
        _, _, _, x0, y0, x1, y1 = self
        across, up = x1 - x0, y1 - y0
        share = ((x - x0) * across + (y - y0) * up) / (across * across + up * up or 1)
        share = 0 if share < 0 else 1 if share > 1 else share
        return math.hypot(x0 + across * share - x, y0 + up * share - y)

    def track(self) -> Track:
        _, _, _, x0, y0, x1, y1 = self
        across, up = x1 - x0, y1 - y0
        length = math.hypot(across, up) or 1
        if across + up * _TILT < 0:
            length = -length
        cosine, sine = across / length, up / length
        start, end = x0 * cosine + y0 * sine, x1 * cosine + y1 * sine
        key = (
            (cosine * _GRAINS_PER_SINE + _GRAIN_SHIFT) // 1,
            (sine * _GRAINS_PER_SINE + _GRAIN_SHIFT) // 1,
            ((y0 * cosine - x0 * sine) * _GRAINS_PER_PIXEL + _GRAIN_SHIFT) // 1,
        )
        return key, [(start, end) if length > 0 else (end, start)]

    def stretch(self, start: float, end: float) -> "Line":
        """Return the part of this stroke that covers a stretch of its track."""
        _, [(first, last)] = self.track()
        shares = (start - first) / (last - first), (end - first) / (last - first)
        if self.x1 - self.x0 + (self.y1 - self.y0) * _TILT < 0:
            return self.part(1 - shares[1], 1 - shares[0])
        return self.part(*shares)


class Arc(NamedTuple):
    """A stroke on a circle. Its angles are in radians, and it sweeps a turn at most, anticlockwise if positive."""

    order: int
    colour: str
    width: float
    x: float
    y: float
    radius: float
    first_angle: float
    swept: float

    @property
    def length(self) -> float:
        return self.radius * abs(self.swept)

    @property
    def is_circle(self) -> bool:
        return abs(self.swept) > math.tau - 1e-6

    @property
    def box(self) -> Box:
        extremes = [quarter * math.pi / 2 for quarter in range(4)]
        points = [self.point(0), self.point(1), *(self._at(angle) for angle in extremes if self._passes(angle))]
        xs, ys = zip(*points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def centre_of_mass(self) -> Point:
        x, y = self.point(0.5)
        share = math.sin(self.swept / 2) / (self.swept / 2) if self.swept / 2 else 1
        return self.x + (x - self.x) * share, self.y + (y - self.y) * share

    @property
    def _lowest_angle(self) -> float:
        return (self.first_angle + min(self.swept, 0)) % math.tau

    def _at(self, angle: float) -> Point:
        return self.x + self.radius * math.cos(angle), self.y + self.radius * math.sin(angle)

    def _passes(self, angle: float) -> bool:
        return (angle - self._lowest_angle) % math.tau <= abs(self.swept)

    def point(self, share: float) -> Point:
        return self._at(self.first_angle + self.swept * share)

    def part(self, first_share: float, last_share: float) -> "Arc":
        return Arc(*self[:6], self.first_angle + self.swept * first_share, self.swept * (last_share - first_share))

    def distance(self, x: float, y: float) -> float:
        if self._passes(math.atan2(y - self.y, x - self.x)):
            return abs(math.hypot(x - self.x, y - self.y) - self.radius)
        return min(math.dist((x, y), self.point(0)), math.dist((x, y), self.point(1)))

    def track(self) -> Track:
        key = ("circle", *((length * _GRAINS_PER_PIXEL + _GRAIN_SHIFT) // 1 for length in self[3:6]))
        whole = math.tau * self.radius
        start = 0 if self.is_circle else self._lowest_angle * self.radius
        end = start + self.length
        return key, [(start, end)] if end <= whole else [(start, whole), (0, end - whole)]

    def stretch(self, start: float, end: float) -> "Arc":
        return Arc(*self[:6], start / self.radius, (end - start) / self.radius)


Stroke = Line | Arc


class Dot(NamedTuple):
    order: int
    colour: str
    x: float
    y: float
    radius: float

    @property
    def box(self) -> Box:
        return self.x - self.radius, self.y - self.radius, self.x + self.radius, self.y + self.radius


class Fill(NamedTuple):
    """A filled polygon. As in Tk, what its outline goes round twice is left bare."""

    order: int
    colour: str
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    # The order of the last mark that was made before `end_fill`.
    closed_after: int = 0

    @property
    def box(self) -> Box:
        return min(self.xs), min(self.ys), max(self.xs), max(self.ys)


Area = Dot | Fill


class Label(NamedTuple):
    """A text that the turtle wrote."""

    order: int
    colour: str
    x: float
    y: float
    text: str
    size: float
    alignment: str


def box_around(boxes: list[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)
