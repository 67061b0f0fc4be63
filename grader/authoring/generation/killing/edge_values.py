"""Makes the values at which a program is likeliest to slip: empty, equal, or next to a constant of the reference."""

import ast
import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from grader.authoring import pycode

_MOST_CONSTANTS = 20
_LONGEST_TEXT = 20
# A text or a list is given the length of a constant up to this one.
_LONGEST_SEQUENCE = 40
_LARGEST_NUMBER = 10**15
_MOST_POSITIONS = 6
_DEEPEST = 3


class EdgeValues:
    """Varies values, with the constants of one reference."""

    def __init__(self, reference: str) -> None:
        nodes = list(ast.walk(pycode.tree_of(reference)))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        constants = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
        numbers = [value for value in constants if isinstance(value, int | float) and value < _LARGEST_NUMBER]
        numbers += [-number for number in _negated(nodes) if number < _LARGEST_NUMBER]
        numbers = list(dict.fromkeys(numbers))[:_MOST_CONSTANTS]
        texts = [value for value in constants if isinstance(value, str) and 0 < len(value) <= _LONGEST_TEXT]
        self._texts = list(dict.fromkeys(texts))[:_MOST_CONSTANTS]
        neighbours = [int(number) + step for step in (0, 1, -1) for number in numbers]
        self._integers = list(dict.fromkeys([0, 1, 2, *neighbours, 3, -1]))
        near_floats = [round(float(number) + step, 10) for step in (0, 0.5, -0.5, 0.01, -0.01) for number in numbers]
        self._floats = list(dict.fromkeys([*map(float, self._integers), 0.5, *near_floats]))
        self._fractions = [number for number in numbers if number != int(number)]

    def variations(self, value: Any, depth: int = 0) -> Iterator[Any]:
        """Yield values of the same kind, each of which differs from `value` in one way."""
        if depth > _DEEPEST:
            return
        match value:
            case bool():
                yield not value
            case int():
                yield from (*self._integers, value - 1, value + 1, value // 2, -value, *self._fractions)
            case float():
                yield from (*self._floats, value // 1, round(value / 2, 10), -value)
            case str():
                yield from self._of_text(value)
            case list():
                yield from self._reshaped(value)
                yield from self._with_a_member_varied(value, depth)
            case tuple():  # It is most often a record, whose length does not vary.
                yield from map(tuple, self._with_a_member_varied(value, depth))
            case set():
                for members in self.variations(sorted(value, key=repr), depth):
                    yield set(members)
            case dict():
                yield from map(dict, _shortened(list(value.items())))
                for members in self._with_a_member_varied(list(value.values()), depth):
                    yield dict(zip(value, members, strict=True))

    def _of_text(self, text: str) -> Iterator[str]:
        yield from self._texts
        for digits in itertools.islice(re.finditer(r"[0-9]+", text), _MOST_POSITIONS):
            for number in self._integers:
                yield text[: digits.start()] + str(number).zfill(len(digits[0])) + text[digits.end() :]
        yield from map("".join, self._reshaped(list(text)))
        yield from (text.upper(), text.lower(), text.capitalize(), f" {text}", f"{text} ")
        for piece in dict.fromkeys([*self._texts, *"".join(self._texts)[:_MOST_CONSTANTS]]):
            yield from (piece, text + piece, piece + text, text[:1] + piece + text[1:])

    def _reshaped(self, members: list[Any]) -> Iterator[list[Any]]:
        """Yield lists that are made of the same members: fewer, repeated, or in another order."""
        yield from _shortened(members)
        yield members[::-1]
        with contextlib.suppress(TypeError):  # The members may have no order between them.
            yield sorted(members)
        for position in _positions(members):
            yield [*members[: position + 1], *members[position:]]
            yield [members[position]] * 2
            yield [members[position]] * len(members)
        for length in self._integers:
            if 0 < length <= _LONGEST_SEQUENCE:
                yield list(itertools.islice(itertools.cycle(members), length))

    def _with_a_member_varied(self, members: Sequence[Any], depth: int) -> Iterator[list[Any]]:
        for position in _positions(members):
            member = members[position]
            equals = [other for other in members[:_MOST_POSITIONS] if type(other) is type(member)]
            for other in itertools.chain(equals, self.variations(member, depth + 1)):
                yield [*members[:position], other, *members[position + 1 :]]


def _negated(nodes: Sequence[ast.AST]) -> Iterator[float]:
    for node in nodes:
        match node:
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                yield number


def _positions(members: Sequence[Any]) -> list[int]:
    """Return the first few positions, and the last."""
    positions = range(len(members))
    return sorted({*positions[: _MOST_POSITIONS - 1], *positions[-1:]})


def _shortened(members: list[Any]) -> Iterator[list[Any]]:
    half = len(members) // 2
    yield from ([], members[:half], members[half:])
    for position in _positions(members):
        yield [members[position]]
        yield members[:position] + members[position + 1 :]
