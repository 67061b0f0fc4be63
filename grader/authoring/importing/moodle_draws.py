"""Makes one draw of a CodeRunner question whose parameters and texts are written in Twig.

Twig is a PHP library. Jinja, on which it was modelled, parses the same syntax. The tree is then read as data, with
Twig's meaning and within bounds, since a teacher's template must not run in the server.
"""

import json
import operator
import random
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes

from grader.authoring.importing.moodle_templates import first_twig
from grader.exercise.model import ExerciseError
from grader.i18n import say

_MOST_STEPS = 20_000
_LONGEST_VALUE = 20_000
_LARGEST_NUMBER = 2**63
# Jinja has no `1..n`.
_RANGE_OF_A_LOOP = re.compile(r"(\{%-?\s*for \w+ in )([^%\n]+?)\.\.([^%\n]+?)(\s*-?%\})")
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": lambda left, right: abs(left) % abs(right) * (-1 if left < 0 else 1),  # PHP keeps the sign of the left one.
}


def _written(value: Any) -> str:
    """Return a value as PHP writes it."""
    if isinstance(value, bool):
        return "1" if value else ""
    if isinstance(value, float):
        return f"{value:.14g}"
    if not isinstance(value, str | int):
        raise TypeError(value)
    return str(value)


def _joined(members: list[Any], separator: str = "") -> str:
    if len(members) * len(separator) > _LONGEST_VALUE:
        raise OverflowError
    return separator.join(map(_written, members))


_FILTERS: dict[str, Callable[..., Any]] = {
    "join": _joined,
    "json_encode": lambda value: json.dumps(value, separators=(",", ":")),
    "length": len,
    "lower": str.lower,
    "merge": list.__add__,
    "raw": lambda value: value,
    "slice": lambda members, start, length=None: members[start:][:length],
    "upper": str.upper,
}


class _Drawing:
    """Evaluates the part of Twig that draws questions: `set`, `for`, `random`, arithmetic and a few filters."""

    def __init__(self, variables: Mapping[str, Any], seed: str) -> None:
        self._variables = dict(variables)
        self._random = random.Random(seed)
        self._steps = 0

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise OverflowError

    def text(self, body: Iterable[nodes.Node]) -> str:
        self._step()
        text = ""
        for node in body:
            match node:
                case nodes.TemplateData():
                    text += node.data
                case nodes.Output():
                    text += self.text(node.nodes)
                case nodes.Assign(target=nodes.Name(name=name)):
                    self._variables[name] = self._value(node.node)
                case nodes.For(target=nodes.Name(name=name), test=None, else_=[]):
                    text += self._loop(name, node)
                case _:
                    text += _written(self._value(node))
            _require_small(text)
        return text

    def _loop(self, name: str, loop: nodes.For) -> str:
        text = ""
        for member in list.copy(self._value(loop.iter)):
            self._variables[name] = member
            text += self.text(loop.body)
            _require_small(text)
        return text

    def _value(self, node: nodes.Node) -> Any:
        self._step()
        value = self._evaluate(node)
        _require_small(value)
        return value

    def _evaluate(self, node: nodes.Node) -> Any:
        match node:
            case nodes.Const():
                return node.value
            case nodes.Name():
                return self._variables[node.name]
            case nodes.List():
                return list(map(self._value, node.items))
            case nodes.Dict():
                return {self._key(pair.key): self._value(pair.value) for pair in node.items}
            case nodes.Getitem():
                return self._value(node.node)[self._value(node.arg)]
            case nodes.Getattr():
                return self._value(node.node)[node.attr]
            case nodes.Concat():
                return _joined(list(map(self._value, node.nodes)))
            case nodes.Neg():
                return -self._number(node.node)
            case nodes.BinExpr():
                return _ARITHMETIC[node.operator](self._number(node.left), self._number(node.right))
            case nodes.Filter(node=nodes.Node() as subject, kwargs=[]):
                return _FILTERS[node.name](self._value(subject), *map(self._value, node.args))
            case nodes.Call(node=nodes.Name(name="random"), kwargs=[]):
                return self._drawn(*map(self._value, node.args))
            case nodes.Call(node=nodes.Name(name="range"), args=[first, last], kwargs=[]):
                start, end = self._value(first), self._value(last)
                direction = 1 if start <= end else -1
                return list(range(start, end + direction, direction)[:_LONGEST_VALUE])
        raise TypeError(node)

    def _key(self, node: nodes.Node) -> Any:
        """In Twig, a key needs no quotes."""
        return node.name if isinstance(node, nodes.Name) else self._value(node)

    def _number(self, node: nodes.Node) -> float:
        value = self._value(node)
        if not isinstance(value, int | float):
            raise TypeError(value)
        return value

    def _drawn(self, among: Any, most: int | None = None) -> Any:
        if isinstance(among, list | str):
            return self._random.choice(among)
        return self._random.randint(*((0, among) if most is None else (among, most)))


def _require_small(value: Any) -> None:
    if (isinstance(value, int) and abs(value) > _LARGEST_NUMBER) or len(str(value)) > _LONGEST_VALUE:
        raise OverflowError


def refusal(source: str) -> ExerciseError:
    what = first_twig(source) or source.strip()
    return ExerciseError(say("It is drawn in a way that cannot be followed here: `%(what)s`.", what=what[:100]))


def rendered(source: str, variables: Mapping[str, Any], seed: str) -> str:
    """Return what Twig could make of `source`, the same each time for one seed, or raise ExerciseError."""
    if not first_twig(source):
        return source
    # Like Twig, this drops the end of line that follows a `{% … %}`.
    parser = Environment(trim_blocks=True, keep_trailing_newline=True)
    try:
        tree = parser.parse(_RANGE_OF_A_LOOP.sub(r"\1range(\2, \3)\4", source))
        return _Drawing(variables, seed).text(tree.body)
    except (TemplateSyntaxError, ArithmeticError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise refusal(source) from error
