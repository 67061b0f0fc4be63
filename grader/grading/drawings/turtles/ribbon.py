"""A line that is painted stretch by stretch, as a track is by its strokes and a row of the page by its fills."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Generic, TypeVar

Paint = TypeVar("Paint")


class Ribbon(Generic[Paint]):
    """Remembers the last paint at each place. It is None where there was none."""

    __slots__ = ("_bounds", "_paints")

    def __init__(self) -> None:
        self._bounds: list[float] = []
        # Each paint holds up to the bound of the same index, and the last one from there on.
        self._paints: list[Paint | None] = [None]

    def paint(self, start: float, end: float, paint: Paint) -> None:
        first, last = bisect_left(self._bounds, start), bisect_right(self._bounds, end)
        self._paints[first + 1 : last + 1] = (paint, self._paints[last])
        self._bounds[first:last] = (start, end)

    def at(self, place: float) -> Paint | None:
        return self._paints[bisect_right(self._bounds, place)]

    def paints_between(self, start: float, end: float) -> list[Paint | None]:
        return self._paints[bisect_right(self._bounds, start) : bisect_left(self._bounds, end) + 1]

    def between(self, start: float, end: float) -> Iterator[tuple[float, float, Paint | None]]:
        """Yield the stretches from `start` to `end`, each with its paint."""
        first, last = bisect_right(self._bounds, start), bisect_left(self._bounds, end)
        bounds = self._bounds[first:last]
        return zip([start, *bounds], [*bounds, end], self._paints[first : last + 1], strict=False)

    def painted(self) -> list[tuple[float, float, Paint]]:
        """Return the stretches that have paint."""
        stretches = zip(self._bounds, self._bounds[1:], self._paints[1:], strict=False)
        return [(start, end, paint) for start, end, paint in stretches if paint is not None]
