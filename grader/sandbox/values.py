"""Values cross between processes as tagged JSON, and come back as plain data that runs no code."""

import datetime
import enum
import json
import types
from collections import deque
from collections.abc import Callable, ItemsView, Iterator, KeysView
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

MAX_DEPTH = 100
MAX_FRACTION_BITS = 4096
MAX_HASH_COLLISIONS = 1000
LEFT_OUT = '{"opaque":"..."}'
_SMALL = 2**63


class TooLargeError(Exception):
    """A value is past the size or depth that may cross."""


class Instance:
    """What is left of an object: its class's name and its attributes, readable as usual."""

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
    return instance._class_name, vars(instance)


@dataclass(frozen=True)
class Cycle:
    """Stands for the container that many levels up."""

    levels: int


@dataclass(frozen=True, eq=False)
class Opaque:
    """A function, a generator or anything else that is not data. It equals nothing."""

    class_name: str


class _Encoder:
    def __init__(self, budget: int, *, data_only: bool) -> None:
        self.budget = budget
        self.data_only = data_only
        self.path: list[int] = []

    def tag(self, value: Any) -> Any:
        self.budget -= len(value) + 1 if isinstance(value, str | bytes | bytearray) else 1
        if self.budget < 0:
            raise TooLargeError
        if value is None or isinstance(value, str | float | bool):
            return value
        if isinstance(value, int):
            if -_SMALL < value < _SMALL:
                return value
            self.budget -= value.bit_length() // 4
            return {"int": hex(value)}
        if id(value) in self.path:
            if self.data_only:
                raise TypeError("a value that contains itself is not plain data")
            return {"cycle": len(self.path) - self.path.index(id(value))}
        if len(self.path) >= MAX_DEPTH:
            raise TooLargeError
        self.path.append(id(value))
        tagged = self.compound(value)
        self.path.pop()
        return tagged

    def compound(self, value: Any) -> Any:
        tag = self.tag
        if isinstance(value, list):
            return [tag(item) for item in value]
        for kind in (tuple, set, frozenset, deque):
            if isinstance(value, kind):
                return {kind.__name__: [tag(item) for item in value]}
        if isinstance(value, dict):
            return {"dict": [[tag(key), tag(item)] for key, item in value.items()]}
        if isinstance(value, KeysView):
            return {"set": [tag(item) for item in value]}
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
        name = type(value).__name__
        if self.data_only:
            raise TypeError(f"a {name} is not plain data: build it in the case's code")
        attributes = _attributes(value)
        if attributes is None:
            return {"opaque": name}
        return {"object": [name, [[str(key), tag(item)] for key, item in attributes.items()]]}


def _attributes(value: Any) -> dict[str, Any] | None:
    if isinstance(value, Decimal):
        return {"value": str(value.normalize())}
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta | enum.Enum):
        return {"value": str(value)}
    if isinstance(value, ItemsView):
        return {"items": list(value)}
    if isinstance(value, type | types.ModuleType | types.FunctionType | types.MethodType):
        return None
    slots = [
        name
        for base in type(value).__mro__
        if "__slots__" in vars(base)
        for name, member in vars(base).items()
        if isinstance(member, types.MemberDescriptorType)
    ]
    if not slots and not hasattr(value, "__dict__"):
        return None
    return {n: getattr(value, n) for n in slots if hasattr(value, n)} | getattr(value, "__dict__", {})


_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode(value: object, limit: int, *, data_only: bool = False) -> str:
    """ASCII text of at most `limit` characters. With `data_only`, refuse what would not come back whole."""
    encoded = _dumps(_Encoder(limit, data_only=data_only).tag(value))
    if len(encoded) > limit:
        raise TooLargeError
    return encoded


def _spread(keys: list[Any]) -> list[Any]:
    """Keys crafted to share one hash would take quadratic time to store."""
    if len(keys) - len(set(map(hash, keys))) > MAX_HASH_COLLISIONS:
        raise ValueError("too many keys share a hash")
    return keys


def _dictionary(pairs: list[Any]) -> dict[Any, Any]:
    _spread([key for key, _ in pairs])
    return dict(pairs)


def _fraction(pair: list[int]) -> Fraction:
    numerator, denominator = pair
    if max(int.bit_length(numerator), int.bit_length(denominator)) > MAX_FRACTION_BITS:
        raise ValueError("the fraction is too large")
    return Fraction(numerator, denominator)


def _name(text: str) -> str:
    return printable(str.__str__(text))


_BUILDERS: dict[str, Callable[[Any], Any]] = {
    "int": lambda digits: int(digits, 16),
    "tuple": tuple,
    "set": lambda items: set(_spread(items)),
    "frozenset": lambda items: frozenset(_spread(items)),
    "deque": deque,
    "dict": _dictionary,
    "bytes": bytes.fromhex,
    "complex": lambda pair: complex(*pair),
    "range": lambda bounds: range(*bounds),
    "fraction": _fraction,
    "cycle": lambda levels: Cycle(int.__index__(levels)),
    "opaque": lambda name: Opaque(_name(name)),
    "object": lambda pair: Instance(_name(pair[0]), {_name(k): v for k, v in pair[1]}),
}


def _untag(tagged: dict[str, Any]) -> Any:
    ((tag, content),) = tagged.items()
    return _BUILDERS[tag](content)


_loads = json.JSONDecoder(object_hook=_untag).decode


def decode(encoded: str) -> Any:
    """Raises ValueError on anything that `encode` does not write."""
    try:
        return _loads(encoded)
    except (TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise ValueError("not an encoded value") from error


def display(value: object, limit: int = 1000) -> str:
    """A decoded value as Python would write it, cut at `limit` characters."""
    shown = ""
    for piece in _pieces(value, limit, 0):
        shown += piece
        if len(shown) > limit:
            return printable(shown[:limit]) + "…"
    return printable(shown)


def printable(text: str) -> str:
    """Lone surrogates cannot be stored or sent, so they are spelt out."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
    deque: ("deque([", "])"),
}


def _pieces(value: Any, limit: int, depth: int) -> Iterator[str]:
    def joined(entries: Iterator[tuple[str, Any]]) -> Iterator[str]:
        for index, (prefix, item) in enumerate(entries):
            yield (", " if index else "") + prefix
            yield from _pieces(item, limit, depth + 1)

    if isinstance(value, Cycle) or depth > 30:
        yield "..."
    elif isinstance(value, Opaque):
        yield f"<{value.class_name}>"
    elif isinstance(value, Instance):
        name, attributes = parts(value)
        yield name + "("
        yield from joined((f"{key}=", item) for key, item in attributes.items())
        yield ")"
    elif isinstance(value, dict):
        yield "{"
        yield from joined(("".join(_pieces(key, 60, depth + 1)) + ": ", item) for key, item in value.items())
        yield "}"
    elif type(value) in _BRACKETS and value:
        opening, closing = _BRACKETS[type(value)]
        items = sorted(value, key=_set_order) if isinstance(value, set | frozenset) else value
        yield opening
        yield from joined(("", item) for item in items)
        yield ("," if isinstance(value, tuple) and len(value) == 1 else "") + closing
    elif isinstance(value, range):
        yield "range("
        yield from joined(("", n) for n in (value.start, value.stop, value.step)[: 2 + (value.step != 1)])
        yield ")"
    elif isinstance(value, int) and value.bit_length() > 2000:
        yield f"<int ≈ {'-' if value < 0 else ''}10**{int(value.bit_length() * 0.30103)}>"
    else:
        yield repr(value[:limit] if isinstance(value, str | bytes) else value)


def _set_order(item: Any) -> tuple[float, str]:
    return (item, "") if isinstance(item, int | float) else (0, display(item, 60))
