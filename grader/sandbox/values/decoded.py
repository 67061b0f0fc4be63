"""What a decoded value may hold besides Python's own types, and how such a value is shown to a person."""

import heapq
from collections import deque
from collections.abc import Iterable, Set
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from grader.sandbox.values import grids
from grader.sandbox.values.errors import TooLargeError

_MAX_SHOWN_DEPTH = 30
# A longer integer is shown as a power of ten: writing its digits takes quadratic time.
_MAX_SHOWN_BITS = 2000
_DIGITS_PER_BIT = 0.30103
# A string in a dictionary's key is cut at this length, and a set's members are ordered by this much of their text.
_KEY_LENGTH = 60

_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
    deque: ("deque([", "])"),
}


class Instance:
    """An object without its methods: its class's name, and its attributes, which are read as usual."""

    __slots__ = ("__dict__", "_class_name")

    def __init__(self, class_name: str, attributes: dict[str, Any]) -> None:
        self._class_name = class_name
        self.__dict__.update(attributes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Instance) and parts(self) == parts(other)

    def __hash__(self) -> int:
        return hash(self._class_name)

    def __repr__(self) -> str:
        return display(self)


def parts(instance: Instance) -> tuple[str, dict[str, Any]]:
    """Return the class's name and the attributes. It is not a method, since an attribute could hide one."""
    return instance._class_name, vars(instance)


class DecimalNumber(Fraction):
    """The exact value of a `Decimal`. A real one would take quadratic time to compare with a huge integer."""

    # The number as it was written, and the same without its final zeros.
    text: str
    value: str

    @classmethod
    def of(cls, number: Decimal) -> "DecimalNumber":
        exact = cls(number)
        exact.text = str(number)
        exact.value = str(number.normalize())
        return exact

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Decimal({self.text!r})"


@dataclass(frozen=True)
class Cycle:
    """The place where a container holds itself. It stands for the container that is `levels` further out."""

    levels: int


@dataclass(frozen=True, eq=False)
class Opaque:
    """A function, a generator or anything else that is not data. It equals no other value."""

    class_name: str


def printable(text: str) -> str:
    """Spell out the lone surrogates of `text`, which can be neither stored nor sent."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


def display(value: object, limit: int = 1000) -> str:
    """Write a decoded value as Python would, cut at `limit` characters. A set's members come in sorted order."""
    return _Writer(limit).display(value, limit)


class _Writer:
    """Writes one value, and skips the work for what will be cut.

    In its methods, `room` is how many characters are still wanted: past it, the returned text may be incomplete.
    Strings are cut at `string_limit` before they are quoted.
    """

    def __init__(self, limit: int) -> None:
        self._most_members = max(limit, _KEY_LENGTH)
        # By the `id` of a set. Ordering a set writes its members, so sets within sets would take exponential time.
        self._ordered_sets: dict[int, list[Any]] = {}

    def display(self, value: object, limit: int) -> str:
        text = self._write(value, limit, limit, 0)
        if len(text) > limit:
            text = text[:limit] + "…"
        return text if text.isascii() else printable(text)

    def _write(self, value: Any, room: int, string_limit: int, depth: int) -> str:
        if depth > _MAX_SHOWN_DEPTH:
            return "..."
        if isinstance(value, int):
            return repr(value) if value.bit_length() <= _MAX_SHOWN_BITS else _power_of_ten(value)
        if isinstance(value, (str, bytes)):
            return repr(value[:string_limit])
        if type(value) in _BRACKETS and value:
            opening, closing = _BRACKETS[type(value)]
            if isinstance(value, tuple) and len(value) == 1:
                closing = ",)"
            members = self._ordered(value) if isinstance(value, (set, frozenset)) else value
            return opening + self._write_members(members, room, string_limit, depth + 1) + closing
        if isinstance(value, dict):
            return "{" + self._write_items(value, room, string_limit, depth + 1) + "}"
        if isinstance(value, Instance):
            class_name, attributes = parts(value)
            return f"{class_name}({self._write_attributes(attributes, room, string_limit, depth + 1)})"
        if isinstance(value, range):
            bounds = [value.start, value.stop] if value.step == 1 else [value.start, value.stop, value.step]
            return f"range({self._write_members(bounds, room, string_limit, depth + 1)})"
        if isinstance(value, Opaque):
            return f"<{value.class_name}>"
        if isinstance(value, Cycle):
            return "..."
        if isinstance(value, grids.Grid):
            return self._write_grid(value, room, string_limit, depth + 1)
        if not grids.simplifiers:
            return repr(value)
        try:
            plain = grids.simplified(value)
        except TooLargeError:
            return f"<{type(value).__name__}>"
        return repr(value) if plain is value else self._write(plain, room, string_limit, depth)

    def _write_grid(self, grid: grids.Grid, room: int, string_limit: int, depth: int) -> str:
        if isinstance(grid, grids.Picture):
            return f"<Image {grid.width}×{grid.height}>"
        if isinstance(grid, grids.Array):
            return f"np.array({self._write(_first_cells(grid, self._most_members), room, string_limit, depth)})"
        rows = grid.rows[: self._most_members]
        if grid.is_series:
            cells = self._write([row[0] for row in rows], room, string_limit, depth)
            return f"pd.Series({cells}, index={self._write(grid.labels, room, string_limit, depth)})"
        columns = self._write(grid.columns, room, string_limit, depth)
        return f"pd.DataFrame(columns={columns}, data={self._write(rows, room, string_limit, depth)})"

    def _write_members(self, members: Iterable[Any], room: int, string_limit: int, depth: int) -> str:
        text = separator = ""
        for member in members:
            text += separator + self._write(member, room - len(text), string_limit, depth)
            if len(text) > room:
                break
            separator = ", "
        return text

    def _write_items(self, dictionary: dict[Any, Any], room: int, string_limit: int, depth: int) -> str:
        text = separator = ""
        for key, value in dictionary.items():
            text += separator + self._write(key, room - len(text), _KEY_LENGTH, depth)
            text += ": " + self._write(value, room - len(text), string_limit, depth)
            if len(text) > room:
                break
            separator = ", "
        return text

    def _write_attributes(self, attributes: dict[str, Any], room: int, string_limit: int, depth: int) -> str:
        text = separator = ""
        for name, value in attributes.items():
            text += f"{separator}{name}={self._write(value, room - len(text), string_limit, depth)}"
            if len(text) > room:
                break
            separator = ", "
        return text

    def _ordered(self, members: Set[Any]) -> list[Any]:
        """Return the first members of a set in sorted order, more of them than can be shown."""
        if id(members) not in self._ordered_sets:
            self._ordered_sets[id(members)] = heapq.nsmallest(self._most_members, members, key=self._rank)
        return self._ordered_sets[id(members)]

    def _rank(self, member: Any) -> tuple[float, str]:
        """Order numbers by their value and other members by their text, since a set may mix any types."""
        if isinstance(member, (int, float)):
            return member, ""
        if isinstance(member, str) and len(text := repr(member)) <= _KEY_LENGTH:
            return 0, text  # This is what `display` would give, several times quicker.
        return 0, self.display(member, _KEY_LENGTH)


def _first_cells(array: grids.Array, most: int) -> list[Any]:
    """Return an array as nested lists, which stop after `most` cells."""
    nested = list(array.cells[:most])
    for length in reversed(array.shape[1:]):
        nested = [nested[start : start + length] for start in range(0, len(nested), length or 1)]
    return nested


def _power_of_ten(number: int) -> str:
    sign = "-" if number < 0 else ""
    return f"<int ≈ {sign}10**{int(number.bit_length() * _DIGITS_PER_BIT)}>"
