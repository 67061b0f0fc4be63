"""Watches the `while` loops of a traced run, to tell one that never ends from one that is only slow."""

import ast
import contextlib
import io
import pickle
import random
import sys
import types
from collections.abc import Collection, Sized
from types import FrameType
from typing import Any

from grader.sandbox.guest import expressions
from grader.sandbox.guest.expressions import called_function, called_method
from grader.sandbox.guest.tree_walk import all_nodes

# Most loops end before this turn, and their state is never taken.
_FIRST_COMPARED_TURN = 32
# Python may report a loop's line more than once in one turn, so states that are closer than this are not compared.
_MIN_TURNS_APART = 4
# How many bytes of state may be taken from one run of a loop, and how many the smallest state counts for.
_STATE_BUDGET = 1_000_000
_MIN_STATE_COST = 4000
_CLOCKS = {"time", "datetime", "timeit"}


class LoopRun:
    """One run of a `while` loop, from its first turn."""

    def __init__(self, loop: ast.While, frame: FrameType, source: str) -> None:
        self.loop = loop
        self.turns = 0
        self.repeats = False
        self._frame = frame
        self._source = source
        # The condition's values, and how far it was from being false, at turns 0, 1, 2, 4, 8 and so on.
        self._seen = [self._summaries()]
        self._distances = [_distance(loop.test, frame)]
        self._names: Collection[str] | None = None
        self._saved_state: bytes | None = None
        self._saved_turn = 0
        self._budget = _STATE_BUDGET

    def turn(self) -> None:
        """Count a turn, and see whether the loop has been in this state before."""
        self.turns += 1
        if self.turns.bit_count() == 1:
            self._seen.append(self._summaries())
            self._distances.append(_distance(self.loop.test, self._frame))
        if self.turns < max(_FIRST_COMPARED_TURN, self._saved_turn + _MIN_TURNS_APART) or self._budget < 0:
            return
        state = self._state()
        if state is None:
            self._budget = -1
            return
        self._budget -= max(len(state), _MIN_STATE_COST)
        self.repeats = state == self._saved_state
        if self.turns >= 2 * self._saved_turn:  # Keeping a state twice as long each time finds a cycle of any length.
            self._saved_state, self._saved_turn = state, self.turns

    def describe(self) -> dict[str, Any]:
        """Return the fields of `failures.Loop`."""
        # A loop may advance for a few turns and then be stuck, so only its later turns count.
        earlier = self._distances[-2:][0]
        now = _distance(self.loop.test, self._frame)
        return {
            "line": self.loop.lineno,
            "turns": self.turns,
            "repeats": self.repeats,
            "advances": now is not None and earlier is not None and now < earlier,
            "changes": expressions.changes(self._seen[0], self._seen[-2:][0], self._summaries()),
        }

    def _summaries(self) -> dict[str, str]:
        read = [node for node in all_nodes(self.loop.test) if isinstance(node, ast.Name | ast.Attribute)]
        return expressions.summaries((expressions.text_of(node), expressions.peek(node, self._frame)) for node in read)

    def _state(self) -> bytes | None:
        """Return all that decides what the loop does next, or None if some of it cannot be read, as in a generator."""
        if self._names is None:
            self._names = _deciding_names(self.loop, self._frame, self._source)
        if not self._names:
            return None
        scopes = (self._frame.f_locals, self._frame.f_globals)
        variables = [[scope[name] for name in self._names if name in scope] for scope in scopes]
        typed_so_far = None
        with contextlib.suppress(Exception):
            typed_so_far = sys.stdin.tell()
        written = io.BytesIO()
        try:
            _StateWriter(written).dump((variables, hash(random.getstate()), typed_so_far))
        except Exception:
            return None
        return written.getvalue()


class _StateWriter(pickle.Pickler):
    """Writes the program's data, to be compared and never read back. Of a function or a class, it writes the data."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.ModuleType):
            return tuple, (value.__name__,)
        if isinstance(value, types.FunctionType):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            return tuple, (id(value.__code__),), (value.__defaults__, vars(value), cells)
        if isinstance(value, type) and value.__module__ != "builtins":
            data = [member for name, member in vars(value).items() if not name.startswith("_")]
            return tuple, (id(value),), [member for member in data if not hasattr(member, "__get__")]
        return NotImplemented


def _deciding_names(loop: ast.While, frame: FrameType, source: str) -> list[str]:
    """List the names that may bear on what a loop does. It is empty if the program reads a clock, which never repeats.

    A variable that the loop only adds to, prints or returns decides nothing.
    """
    nodes = expressions.nodes_of(source)
    if any(name != "sleep" for name in _clock_uses(nodes)):
        return []
    in_loop = all_nodes(loop)
    idle = {use for node in in_loop for use in _idle_uses(node)}
    read_in_loop = {node.id for node in in_loop if isinstance(node, ast.Name) and node not in idle}
    in_functions = [inner for node in nodes if isinstance(node, ast.FunctionDef) for inner in all_nodes(node)]
    own_variables = set(frame.f_code.co_varnames)
    read_elsewhere = {node.id for node in in_functions if isinstance(node, ast.Name)} - own_variables
    return sorted(read_in_loop | read_elsewhere | {"__name__"})


def _clock_uses(nodes: list[ast.AST]) -> list[str]:
    """List what a program takes from the modules that tell the time."""
    uses = []
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module in _CLOCKS:
            uses += [alias.name for alias in node.names]
        elif isinstance(node, ast.alias) and node.name in _CLOCKS and node.asname:
            uses.append(node.asname)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in _CLOCKS:
            uses.append(node.attr)
    return uses


def _idle_uses(node: ast.AST) -> list[ast.AST]:
    """List the parts of a statement in which a variable is only added to, printed or returned."""
    match node:
        case ast.AugAssign(target=ast.Name()):
            return [node.target]
        case ast.Assign(targets=[ast.Name(id=name)]) if not _has_call(node.value):
            return [use for use in all_nodes(node) if isinstance(use, ast.Name) and use.id == name]
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner))) if called_method(node.value) == "append":
            return [owner]
        case ast.Expr(value=ast.Call(args=arguments)) if called_function(node.value) == "print":
            return [use for argument in arguments if not _has_call(argument) for use in all_nodes(argument)]
        case ast.Return():
            return all_nodes(node)
    return []


def _has_call(expression: ast.expr) -> bool:
    return any(isinstance(node, ast.Call) for node in all_nodes(expression))


def _distance(condition: ast.expr, frame: FrameType) -> float | None:
    """Measure how far a condition such as `i < n` or `stack` is from being false, or return None if that is unclear."""
    if isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.And):
        distances = [_distance(part, frame) for part in condition.values]
        return next((distance for distance in distances if distance is not None), None)
    sides = [condition.left, condition.comparators[0]] if isinstance(condition, ast.Compare) else [condition]
    amounts = []
    for side in sides:
        value = expressions.peek(side, frame)
        amounts.append(len(value) if isinstance(value, Sized) else value)
    if not all(isinstance(amount, int | float) for amount in amounts):
        return None
    distance: float = abs(amounts[0] - sum(amounts[1:]))
    return distance
