"""Reads a failing program's syntax tree, without running it, for the signs of common mistakes.

A clue proves nothing by itself. `grading/explain` uses one only when the facts of the run support it. The kinds are:

- `function`, `while`: where each function and each `while` loop is;
- `hole`: a `...` that is used as a value, or is all that a block holds;
- `leftover`: a `...` among other statements, which the student may have filled in without deleting it;
- `no_return`: a function that never returns a value and never prints;
- `frozen_while`: a loop that changes nothing of what its condition reads;
- `grows_while_looping`: a loop adds to the list that it runs over;
- `hides_builtin`, `hides_function`: a variable has the name of a builtin, or of a function of the program;
- `hides_method`: an attribute has the name of a method of its class;
- `suspect`: one of the mistakes of `suspects.py`, with the edits that would mend it.
"""

import ast
import builtins
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.sandbox.guest import expressions, suspects
from grader.sandbox.guest.expressions import called_function
from grader.sandbox.guest.tree_walk import all_nodes

MAX_CLUES_OF_A_KIND = 50
MAX_NAME = 100
IN_PLACE_METHODS = {"append", "extend", "insert", "remove", "reverse", "sort", "shuffle", "add", "clear", "update"}
_GROWING_METHODS = {"append", "extend", "insert"}
_HARMLESS_FUNCTIONS = {"len", "print", "abs", "int", "str", "range"}


class _Clue(NamedTuple):
    kind: str
    node: ast.stmt | ast.expr | ast.arg
    name: str = ""


def find(source: str) -> dict[str, list[dict[str, Any]]]:
    """Return the clues in `source` by kind, with the fields of `explain.context.Clue`. They are in line order."""
    nodes = expressions.nodes_of(source)
    by_kind: dict[str, list[dict[str, Any]]] = {}
    for kind, node, name in sorted(_clues(nodes), key=lambda clue: clue.node.lineno):
        by_kind.setdefault(kind, []).append(_describe(kind, node, name))
    by_kind["suspect"] = [
        _describe(suspect.kind, suspect.node, suspect.name) | {"edits": suspect.edits}
        for suspect in suspects.find(nodes, source)
    ]
    return {kind: clues[:MAX_CLUES_OF_A_KIND] for kind, clues in by_kind.items()}


def _describe(kind: str, node: ast.stmt | ast.expr | ast.arg, name: str) -> dict[str, Any]:
    return {"kind": kind, "line": node.lineno, "last_line": node.end_lineno, "name": name[:MAX_NAME]}


def _clues(nodes: list[ast.AST]) -> Iterator[_Clue]:
    own_functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    yield from _holes(nodes)
    for node in nodes:
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Store):
                yield from _hidden_by(node, node.id, own_functions)
        elif isinstance(node, ast.arg):
            yield from _hidden_by(node, node.arg, own_functions)
        elif isinstance(node, ast.FunctionDef):
            yield _Clue("function", node, node.name)
            if not any(_gives_or_prints(inner) for inner in all_nodes(node)) and not node.decorator_list:
                yield _Clue("no_return", node, node.name)
        elif isinstance(node, ast.ClassDef):
            yield from _hidden_methods(node)
        elif isinstance(node, ast.While):
            yield from _while_clues(node)
        elif isinstance(node, ast.For):
            yield from _for_clues(node)


def _holes(nodes: list[ast.AST]) -> Iterator[_Clue]:
    dots = [node for node in nodes if isinstance(node, ast.Constant) and node.value is Ellipsis]
    if not dots:
        return
    in_annotations: set[ast.AST] = set()  # There, `tuple[int, ...]` is not a hole.
    among_others: set[ast.AST] = set()
    for node in nodes:
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            in_annotations.update(all_nodes(annotation))
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list) and not all(_is_constant(statement) for statement in block):
                among_others.update(statement.value for statement in block if isinstance(statement, ast.Expr))
    for node in dots:
        if node not in in_annotations:
            yield _Clue("leftover" if node in among_others else "hole", node)


def _is_constant(statement: ast.stmt) -> bool:
    """Say whether a statement is only a `...` or a docstring."""
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _hidden_by(variable: ast.Name | ast.arg, name: str, own_functions: set[str]) -> Iterator[_Clue]:
    if name in own_functions:
        yield _Clue("hides_function", variable, name)
    elif name in vars(builtins):
        yield _Clue("hides_builtin", variable, name)


def _hidden_methods(definition: ast.ClassDef) -> Iterator[_Clue]:
    methods = {node.name for node in definition.body if isinstance(node, ast.FunctionDef) and not node.decorator_list}
    for node in all_nodes(definition):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr in methods:
            yield _Clue("hides_method", node, node.attr)


def _gives_or_prints(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None
    return isinstance(node, ast.Yield | ast.YieldFrom) or called_function(node) == "print"


def _for_clues(loop: ast.For) -> Iterator[_Clue]:
    if isinstance(loop.iter, ast.Name) and suspects.method_calls_on(loop.iter.id, _GROWING_METHODS, loop):
        yield _Clue("grows_while_looping", loop, loop.iter.id)


def _while_clues(loop: ast.While) -> Iterator[_Clue]:
    yield _Clue("while", loop)
    inside = all_nodes(loop)
    may_leave = any(isinstance(node, ast.Break | ast.Return | ast.Raise | ast.Yield) for node in inside)
    tested = {node.id for node in all_nodes(loop.test) if isinstance(node, ast.Name)} - _HARMLESS_FUNCTIONS
    if tested and not may_leave and not any(_may_change(node, tested) for node in inside):
        yield _Clue("frozen_while", loop, ", ".join(sorted(tested)))


def _may_change(node: ast.AST, variables: set[str]) -> bool:
    """Say whether `node` could change one of these variables. Calls and writes to an element or an attribute could."""
    if isinstance(node, ast.Call):
        return called_function(node) not in _HARMLESS_FUNCTIONS
    is_written = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if isinstance(node, ast.Name):
        return is_written and node.id in variables
    return is_written
