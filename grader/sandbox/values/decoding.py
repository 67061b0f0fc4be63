"""Decodes what `encoding.py` wrote, as plain data that runs no code. The text may be forged."""

import binascii
import json
from collections import deque
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from grader.sandbox.values import grids
from grader.sandbox.values.decoded import Cycle, DecimalNumber, Instance, Opaque, printable
from grader.sandbox.values.encoding import MAX_FRACTION_BITS, MAX_LAYOUT_NAME, PIECE_DEPTH, is_small_decimal

MAX_HASH_COLLISIONS = 1000


def decode(encoded: str) -> Any:
    """Rebuild a value from its encoding. Raises ValueError on any text that `encode` does not write."""
    try:
        return _PieceReader().read(encoded) if "\n" in encoded else _from_json(encoded)
    except (TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise ValueError("not an encoded value") from error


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
    if len(pairs) > MAX_HASH_COLLISIONS:
        _checked_keys([key for key, _ in pairs])
    return dict(pairs)


def _build_fraction(pair: list[int]) -> Fraction:
    numerator, denominator = pair
    if max(int.bit_length(numerator), int.bit_length(denominator)) > MAX_FRACTION_BITS:
        raise ValueError("the fraction is too large")
    return Fraction(numerator, denominator)


def _build_decimal(text: str) -> DecimalNumber:
    number = Decimal(str.__str__(text))
    if not is_small_decimal(number):
        raise ValueError("the decimal is too large")
    return DecimalNumber.of(number)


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
    "decimal": _build_decimal,
    "cycle": lambda levels: Cycle(int.__index__(levels)),
    "opaque": lambda class_name: Opaque(_checked_name(class_name)),
    "object": _build_instance,
    "packed": binascii.a2b_base64,
    "array": lambda fields: grids.rebuilt(grids.Array(*fields)),
    "image": lambda fields: grids.rebuilt(grids.Picture(*fields)),
    "table": lambda fields: grids.rebuilt(grids.DataTable(*fields)),
}


def _untag(tagged: dict[str, Any]) -> Any:
    [(tag, content)] = tagged.items()
    return _BUILDERS[tag](content)


_from_json = json.JSONDecoder(object_hook=_untag).decode


class _PieceReader:
    """Reads one deep value, from its innermost piece outwards."""

    def __init__(self) -> None:
        self._layouts: list[list[str]] = []
        self._pieces: dict[int, Any] = {}

    def read(self, encoded: str) -> Any:
        *lines, layouts = encoded.split("\n")
        self._layouts = [list(map(_checked_name, names)) for names in json.loads(layouts)]
        if any(len(name) > MAX_LAYOUT_NAME for names in self._layouts for name in names):
            raise ValueError("a layout has too long a name")
        from_json = json.JSONDecoder(object_hook=self._untag).decode
        for number in reversed(range(len(lines))):
            self._pieces[number] = from_json(lines[number])
        return self._pieces[0]

    def _untag(self, tagged: dict[str, Any]) -> Any:
        [(tag, content)] = tagged.items()
        if tag == "piece":
            return self._pieces.pop(content)  # Were a piece used twice, a short text could stand for a huge value.
        if tag == "like":
            number, *attributes = content
            class_name, *names = self._layouts[number]
            return Instance(class_name, dict(zip(names, attributes, strict=True)))
        # Python hashes a tuple, and frees a deque, by a recursion that has no limit and could end this process.
        if tag in ("set", "frozenset"):
            _refuse_deep_nesting(content, tuple)
        elif tag == "dict":
            _refuse_deep_nesting([key for key, _ in content], tuple)
        elif tag == "deque":
            _refuse_deep_nesting(content, deque)
        return _BUILDERS[tag](content)


def _refuse_deep_nesting(members: Iterable[Any], kind: type[tuple[Any, ...] | deque[Any]]) -> None:
    """Raise ValueError if `members` has containers of one kind that stand directly within each other, too deeply."""
    for _ in range(PIECE_DEPTH):
        members = [inner for member in members if isinstance(member, kind) for inner in member]
        if not members:
            return
    raise ValueError("the value is nested too deeply")
