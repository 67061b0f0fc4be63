"""Counts a program's steps, which are its loop turns and calls. That cost is the same on every machine."""

import ast
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from time import monotonic  # The console gives the module another clock.

# The name of the builtin that counts one step and returns True. It is not an identifier, so no program can use it.
TICK = "<tick>"

_COUNTED_NODES = (
    ast.For, ast.While, ast.FunctionDef, ast.AsyncFor, ast.AsyncFunctionDef, ast.comprehension, ast.Lambda,
)  # fmt: skip


def instrument(nodes: Iterable[ast.AST]) -> None:
    """Add a tick at the start of each loop turn and each call. `nodes` are all those of a tree, changed in place.

    A node that already has its tick is left alone, so a tree can be compiled twice.
    """
    for node in nodes:
        if not isinstance(node, _COUNTED_NODES) or hasattr(node, "has_tick"):
            continue
        vars(node)["has_tick"] = True
        if isinstance(node, ast.For | ast.While | ast.FunctionDef | ast.AsyncFor | ast.AsyncFunctionDef):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node, clean=False) is not None
            statement = ast.copy_location(ast.Expr(_tick_at(node)), node)
            node.body.insert(1 if has_docstring else 0, statement)
        elif isinstance(node, ast.comprehension):  # It becomes `… for x in y if tick()`.
            node.ifs.insert(0, _tick_at(node.iter))
        elif isinstance(node, ast.Lambda):  # It becomes `lambda: tick() and …`.
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [_tick_at(node), node.body]), node)


def _tick_at(place: ast.AST) -> ast.expr:
    """Build the call `tick()`, at the same position in the source as `place`."""
    name = ast.copy_location(ast.Name(TICK, ast.Load()), place)
    return ast.copy_location(ast.Call(name, [], []), place)


class Counter:
    """A budget of steps. `tick()` spends one, and calls `on_exhausted` if none is left.

    With `seconds`, the budget also runs out after that long. This only serves to find where a program is stuck.
    """

    def __init__(self, budget: int, on_exhausted: Callable[[], object], seconds: float | None) -> None:
        self._budget = budget
        self._steps_left = itertools.repeat(True, budget)
        allowed_steps: Iterator[bool] = self._steps_left
        if seconds is not None:
            deadline = monotonic() + seconds
            allowed_steps = itertools.takewhile(lambda _: monotonic() < deadline, allowed_steps)
        steps_over_budget = iter(on_exhausted, False)  # Asking it for an item calls `on_exhausted`.
        # Advancing an iterator that is written in C is several times cheaper than calling a Python function.
        self.tick = itertools.chain(allowed_steps, steps_over_budget).__next__

    @property
    def used(self) -> int:
        """How many steps were spent."""
        return self._budget - operator.length_hint(self._steps_left)
