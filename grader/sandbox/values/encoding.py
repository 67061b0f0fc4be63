"""Encodes a value as JSON, for `decoding.py` to read in another process.

What JSON has no form for becomes an object whose only key is a tag: `(1, 2)` is written `{"tuple":[1,2]}`.

`json` cannot write or read what is deeply nested, as a long linked list is. Such a value is cut into pieces, one a
line, and `{"piece":3}` stands for the piece on line 3, counting from 0. The last line lists layouts: the name of a
class and those of its attributes. `{"like":[0,5,null]}` is an object of layout 0, with its two attributes' values.
"""

import binascii
import datetime
import enum
import json
import math
import types
from collections import deque
from collections.abc import ItemsView, KeysView
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from grader.sandbox.values import grids
from grader.sandbox.values.decoded import Instance, parts
from grader.sandbox.values.errors import TooLargeError

# How many containers may stand within each other in one piece.
PIECE_DEPTH = 100
MAX_FRACTION_BITS = 4096
MAX_DECIMAL_DIGITS = 1200
MAX_LAYOUT_NAME = 100
# What is sent in place of a value that is too large.
LEFT_OUT = '{"opaque":"..."}'

# From here on an integer is written in hexadecimal, which takes linear time to write and to read.
_LARGE_INTEGER = 2**63
_BITS_PER_HEX_DIGIT = 4
_LIMIT_OF_A_RESULT = 1024 * 1024
_GRID_TAGS = {grids.Array: "array", grids.Picture: "image", grids.DataTable: "table"}
# Base 64 takes four characters for three bytes, and a few more for each array.
_MAX_PACKED_LENGTH = grids.MAX_PACKED_BYTES * 4 // 3 + 1000


def encode(value: object, limit: int, *, data_only: bool = False) -> str:
    """Encode `value` as ASCII text of at most `limit` characters, or raise TooLargeError.

    Where `limit` is that of a result, the numbers of arrays and the pixels of images have a limit of their own.

    With `data_only`, raise TypeError on what would not come back whole, such as an object or a function.
    """
    if type(value) is str and len(value) < limit:  # A text needs no tag.
        encoded = _to_json(value)
    else:
        tagger = _Tagger(limit, data_only=data_only)
        encoded = "\n".join(map(_to_json, tagger.lines(value)))
        if limit >= _LIMIT_OF_A_RESULT:
            limit += tagger.packed_length
    if len(encoded) > limit:
        raise TooLargeError
    return encoded


def is_small_decimal(number: Decimal) -> bool:
    """Tell whether a decimal is finite, and quick to turn into a fraction."""
    return number.is_finite() and max(len(str(number)), abs(number.adjusted())) <= MAX_DECIMAL_DIGITS


class _Cut(NamedTuple):
    """A container that is left for a later piece."""

    line: int
    container: object
    # The depth at which the piece that holds it starts, and the containers that lead from there to it.
    outer_depth: int
    enclosing: list[object]


class _Tagger:
    """Turns one value into the lists, dictionaries and scalars that `json` can write.

    `room` goes down by a low estimate of each part's length, so that a huge value is refused before it is all read.
    """

    def __init__(self, room: int, *, data_only: bool) -> None:
        self.room = room
        self.data_only = data_only
        self.packed_length = 0
        # The containers around the part that is being read, from the outermost, and the depth of each by its `id`.
        self._enclosing: list[object] = []
        self._depths: dict[int, int] = {}
        self._piece_start = 0
        self._pieces: list[Any] = [None]
        self._cuts: list[_Cut] = []
        self._layouts: dict[tuple[str, ...], int] = {}

    def lines(self, value: object) -> list[Any]:
        """Return what each line of the encoding holds. Most values take one."""
        self._pieces[0] = self.tag(value)
        if not self._cuts:
            return self._pieces
        while self._cuts:
            cut = self._cuts.pop()  # Taking the last one keeps in place the containers of the pieces around it.
            while len(self._enclosing) > cut.outer_depth:
                del self._depths[id(self._enclosing.pop())]
            for container in cut.enclosing:
                self._depths[id(container)] = len(self._enclosing)
                self._enclosing.append(container)
            self._piece_start = len(self._enclosing)
            self._pieces[cut.line] = self.tag(cut.container)
        return [*self._pieces, list(self._layouts)]

    def tag(self, value: Any) -> Any:
        self.room -= len(value) + 1 if isinstance(value, str | bytes | bytearray) else 1
        if self.room < 0:
            raise TooLargeError
        if value is None or isinstance(value, str | float | bool):
            return value
        if isinstance(value, int):
            if -_LARGE_INTEGER < value < _LARGE_INTEGER:
                return value
            self.room -= value.bit_length() // _BITS_PER_HEX_DIGIT
            return {"int": hex(value)}
        identity = id(value)
        if identity in self._depths:
            return self._tag_cycle(value)
        depth = len(self._enclosing)
        if depth - self._piece_start >= PIECE_DEPTH:
            return self._cut(value)
        self._depths[identity] = depth
        self._enclosing.append(value)
        tagged = self._tag_compound(value)
        self._enclosing.pop()
        del self._depths[identity]
        return tagged

    def _cut(self, container: object) -> dict[str, int]:
        line = len(self._pieces)
        self._pieces.append(None)
        self._cuts.append(_Cut(line, container, self._piece_start, self._enclosing[self._piece_start :]))
        return {"piece": line}

    def _tag_cycle(self, container: object) -> dict[str, int]:
        if self.data_only:
            raise TypeError("a value that contains itself is not plain data")
        return {"cycle": len(self._enclosing) - self._depths[id(container)]}

    def _tag_compound(self, value: Any) -> Any:
        tag = self.tag
        if isinstance(value, list):
            return [tag(member) for member in value]
        for kind in (tuple, set, frozenset, deque):
            if isinstance(value, kind):
                return {kind.__name__: [tag(member) for member in value]}
        if isinstance(value, dict):
            return {"dict": [[tag(key), tag(member)] for key, member in value.items()]}
        if isinstance(value, KeysView):
            return {"set": [tag(key) for key in value]}
        if isinstance(value, bytes | bytearray):
            return {"bytes": value.hex()}
        if isinstance(value, complex):
            return {"complex": [value.real, value.imag]}
        if isinstance(value, range):
            return {"range": [tag(value.start), tag(value.stop), tag(value.step)]}
        if isinstance(value, Fraction):
            if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_FRACTION_BITS:
                raise TooLargeError
            return {"fraction": [tag(value.numerator), tag(value.denominator)]}
        if grids.simplifiers and (plain := grids.simplified(value)) is not value:
            return tag(plain)
        if isinstance(value, grids.Grid):
            return self._tag_grid(value)
        class_name = type(value).__name__
        if self.data_only:
            raise TypeError(f"a {class_name} is not plain data: build it in the case's code")
        if isinstance(value, Decimal) and is_small_decimal(value):
            return {"decimal": str(value)}
        if isinstance(value, Decimal) and not value.is_finite():
            return math.nan if value.is_nan() else float(value)
        attributes = _attributes(value)
        if isinstance(value, Instance):
            class_name, attributes = parts(value)
        if attributes is None:
            return {"opaque": class_name}
        if self._piece_start:
            layout = (class_name, *map(str, attributes))
            if max(map(len, layout)) <= MAX_LAYOUT_NAME:
                number = self._layouts.setdefault(layout, len(self._layouts))
                return {"like": [number, *[tag(attribute) for attribute in attributes.values()]]}
        return {"object": [class_name, [[str(name), tag(attribute)] for name, attribute in attributes.items()]]}

    def _tag_grid(self, grid: grids.Grid) -> dict[str, Any]:
        fields = [self._packed(part) if isinstance(part, bytes) else self.tag(part) for part in vars(grid).values()]
        return {_GRID_TAGS[type(grid)]: fields}

    def _packed(self, content: bytes) -> dict[str, str]:
        text = binascii.b2a_base64(content, newline=False).decode()
        self.packed_length += len(text)
        if self.packed_length > _MAX_PACKED_LENGTH:
            raise TooLargeError("array")
        return {"packed": text}


def _attributes(value: Any) -> dict[str, Any] | None:
    """Return the attributes that describe an object, or None if it is not data."""
    if isinstance(value, Decimal):
        return {"value": str(value.normalize())}
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta | enum.Enum):
        return {"value": str(value)}
    if isinstance(value, ItemsView):
        return {"items": list(value)}
    if isinstance(value, type | types.ModuleType | types.FunctionType | types.MethodType):
        return None
    slot_names = [
        name
        for base in type(value).__mro__
        if "__slots__" in vars(base)
        for name, member in vars(base).items()
        if isinstance(member, types.MemberDescriptorType)
    ]
    if not slot_names and not hasattr(value, "__dict__"):
        return None
    slots = {name: getattr(value, name) for name in slot_names if hasattr(value, name)}
    return slots | getattr(value, "__dict__", {})


_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
