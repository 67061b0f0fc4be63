"""Bounds the work of a comparison, which runs in the server on whatever a program sent."""


class TooIntricateError(Exception):
    """A comparison has used up its effort."""


class Effort:
    """What a comparison may still do. One unit is about a microsecond, and is counted alike on every machine."""

    def __init__(self, units: int) -> None:
        self._left = units

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise TooIntricateError
