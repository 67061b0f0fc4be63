"""Counts loop turns and calls, which gives the same cost on every machine."""

import ast
import itertools
import operator
import time
from collections.abc import Callable, Iterable, Iterator

# Not an identifier, so no program can name it.
TICK = "<tick>"


def instrument(nodes: Iterable[ast.AST]) -> None:
    for node in nodes:
        if isinstance(node, ast.For | ast.While | ast.FunctionDef | ast.AsyncFor | ast.AsyncFunctionDef):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node, False) is not None
            node.body.insert(int(has_docstring), ast.copy_location(ast.Expr(_tick(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick(node.iter))
        elif isinstance(node, ast.Lambda):
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [_tick(node), node.body]), node)


def _tick(place: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Call(ast.copy_location(ast.Name(TICK, ast.Load()), place), [], []), place)


class Counter:
    """`tick` is a C iterator's method, several times cheaper than a Python function.

    With `seconds`, the budget also runs out after that long: this only serves to find where a program is stuck.
    """

    def __init__(self, budget: int, exhausted: Callable[[], object], seconds: float | None) -> None:
        self._budget = budget
        self._left = itertools.repeat(True, budget)
        allowed: Iterator[bool] = self._left
        if seconds is not None:
            deadline = time.monotonic() + seconds
            allowed = itertools.takewhile(lambda _: time.monotonic() < deadline, allowed)
        self.tick = itertools.chain(allowed, iter(exhausted, False)).__next__

    @property
    def used(self) -> int:
        return self._budget - operator.length_hint(self._left)
