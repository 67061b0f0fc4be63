"""Encodes a value as JSON, and decodes it as plain data that runs no code.

What JSON has no form for becomes an object whose only key is a tag: `(1, 2)` is written `{"tuple":[1,2]}`.
"""

import datetime
import enum
import json
import types
from collections import deque
from collections.abc import Callable, ItemsView, KeysView
from decimal import Decimal
from fractions import Fraction
from typing import Any

from grader.sandbox.values.decoded import Cycle, Instance, Opaque, printable

MAX_DEPTH = 100
MAX_FRACTION_BITS = 4096
MAX_HASH_COLLISIONS = 1000
# What is sent in place of a value that is too large.
LEFT_OUT = '{"opaque":"..."}'

# From here on an integer is written in hexadecimal, which takes linear time to write and to read.
_LARGE_INTEGER = 2**63
_BITS_PER_HEX_DIGIT = 4


class TooLargeError(Exception):
    """A value is too long or too deeply nested to be encoded."""


def encode(value: object, limit: int, *, data_only: bool = False) -> str:
    """Encode `value` as ASCII text of at most `limit` characters, or raise TooLargeError.

    With `data_only`, raise TypeError on what would not come back whole, such as an object or a function.
    """
    encoded = _to_json(_Tagger(limit, data_only=data_only).tag(value))
    if len(encoded) > limit:
        raise TooLargeError
    return encoded


def decode(encoded: str) -> Any:
    """Rebuild a value from its encoding. Raises ValueError on any text that `encode` does not write."""
    try:
        return _from_json(encoded)
    except (TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise ValueError("not an encoded value") from error


class _Tagger:
    """Turns one value into the lists, dictionaries and scalars that `json` can write.

    `room` goes down by a low estimate of each part's length, so that a huge value is refused before it is all read.
    """

    def __init__(self, room: int, *, data_only: bool) -> None:
        self.room = room
        self.data_only = data_only
        self.enclosing_ids: list[int] = []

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
        if id(value) in self.enclosing_ids:
            return self._tag_cycle(value)
        if len(self.enclosing_ids) >= MAX_DEPTH:
            raise TooLargeError
        self.enclosing_ids.append(id(value))
        tagged = self._tag_compound(value)
        self.enclosing_ids.pop()
        return tagged

    def _tag_cycle(self, container: object) -> dict[str, int]:
        if self.data_only:
            raise TypeError("a value that contains itself is not plain data")
        return {"cycle": len(self.enclosing_ids) - self.enclosing_ids.index(id(container))}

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
        class_name = type(value).__name__
        if self.data_only:
            raise TypeError(f"a {class_name} is not plain data: build it in the case's code")
        attributes = _attributes(value)
        if attributes is None:
            return {"opaque": class_name}
        return {"object": [class_name, [[str(name), tag(attribute)] for name, attribute in attributes.items()]]}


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


def _checked_keys(keys: list[Any]) -> list[Any]:
    """Return `keys`, unless too many share a hash: storing them would take quadratic time."""
    if len(keys) > MAX_HASH_COLLISIONS:
        collisions = len(keys) - len(set(map(hash, keys)))
        if collisions > MAX_HASH_COLLISIONS:
            raise ValueError("too many keys share a hash")
    return keys


def _checked_name(name: str) -> str:
    """Return `name` fit to be shown. `str.__str__` raises TypeError on anything but a string."""
    return printable(str.__str__(name))


def _build_dictionary(pairs: list[Any]) -> dict[Any, Any]:
    _checked_keys([key for key, _ in pairs])
    return dict(pairs)


def _build_fraction(pair: list[int]) -> Fraction:
    numerator, denominator = pair
    if max(int.bit_length(numerator), int.bit_length(denominator)) > MAX_FRACTION_BITS:
        raise ValueError("the fraction is too large")
    return Fraction(numerator, denominator)


def _build_instance(content: list[Any]) -> Instance:
    class_name, attributes = content[0], content[1]
    return Instance(_checked_name(class_name), {_checked_name(name): value for name, value in attributes})


# The content of a tag may be forged. A method called on its class, as in `int.__index__(levels)`, checks the type.
_BUILDERS: dict[str, Callable[[Any], Any]] = {
    "int": lambda digits: int(digits, 16),
    "tuple": tuple,
    "set": lambda members: set(_checked_keys(members)),
    "frozenset": lambda members: frozenset(_checked_keys(members)),
    "deque": deque,
    "dict": _build_dictionary,
    "bytes": bytes.fromhex,
    "complex": lambda pair: complex(*pair),
    "range": lambda bounds: range(*bounds),
    "fraction": _build_fraction,
    "cycle": lambda levels: Cycle(int.__index__(levels)),
    "opaque": lambda class_name: Opaque(_checked_name(class_name)),
    "object": _build_instance,
}


def _untag(tagged: dict[str, Any]) -> Any:
    [(tag, content)] = tagged.items()
    return _BUILDERS[tag](content)


_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder(object_hook=_untag).decode
