"""Reads a failing program's syntax tree, without running it, for the signs of common mistakes.

A clue proves nothing by itself. `grading/explain` uses one only when it fits the failure. The kinds are:

- `function`, `while`: where each function and each `while` loop is;
- `hole`: a `...` left from the starter code;
- `prints`, `no_return`: a function that returns no value, and that does or does not print;
- `recursion_dropped`: a function calls itself and ignores the result;
- `return_in_loop`: a loop that always returns at its first turn;
- `frozen_while`: a loop that changes nothing of what its condition reads;
- `shrinks_while_looping`, `grows_while_looping`: a loop changes the list that it runs over;
- `in_place`: the result of a method such as `.sort()` is stored or returned;
- `comparison_statement`: `x == 1` stands alone on its line;
- `not_called`: `x.sort` stands alone on its line;
- `shared_rows`: `[[0] * n] * n`;
- `hides_builtin`: a variable has the name of a builtin.
"""

import ast
import builtins
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.sandbox.guest.tree_walk import all_nodes

MAX_CLUES_OF_A_KIND = 50
MAX_NAME = 100
_IN_PLACE_METHODS = {"append", "extend", "insert", "remove", "reverse", "sort", "shuffle", "add", "clear"}
_SHRINKING_METHODS = {"remove", "pop"}
_GROWING_METHODS = {"append", "extend", "insert"}
_HARMLESS_FUNCTIONS = {"len", "print"}
# The first three are scopes of their own, and the last two hold nothing.
_NOT_ENTERED = (ast.FunctionDef, ast.Lambda, ast.ClassDef, ast.Name, ast.Constant)


class _Clue(NamedTuple):
    kind: str
    node: ast.stmt | ast.expr
    name: str = ""


def find(source: str) -> dict[str, list[dict[str, Any]]]:
    """Return the clues in `source` by kind, in line order, with the fields of `explain.context.Clue`."""
    by_kind: dict[str, list[dict[str, Any]]] = {}
    for kind, node, name in sorted(_clues(ast.parse(source)), key=lambda clue: clue.node.lineno):
        described = by_kind.setdefault(kind, [])
        if len(described) < MAX_CLUES_OF_A_KIND:
            described.append({"kind": kind, "line": node.lineno, "last_line": node.end_lineno, "name": name[:MAX_NAME]})
    return by_kind


def _clues(tree: ast.Module) -> Iterator[_Clue]:
    nodes = all_nodes(tree)
    own_functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    in_place_methods = _IN_PLACE_METHODS - own_functions
    in_annotations = _nodes_in_annotations(nodes)  # There, `tuple[int, ...]` is not a hole.
    for node in nodes:
        if isinstance(node, ast.Constant) and node.value is Ellipsis and node not in in_annotations:
            yield _Clue("hole", node)
        elif isinstance(node, ast.FunctionDef):
            yield from _function_clues(node)
        elif isinstance(node, (ast.For, ast.While)):
            yield from _loop_clues(node)
        elif isinstance(node, (ast.Assign, ast.Return)) and _called_method(node.value) in in_place_methods:
            yield _Clue("in_place", node, _called_method(node.value))
        elif isinstance(node, ast.Expr) and _is_equality_test(node.value):
            yield _Clue("comparison_statement", node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Attribute):
            yield _Clue("not_called", node, node.value.attr)
        elif isinstance(node, ast.BinOp) and _repeats_a_row(node):
            yield _Clue("shared_rows", node)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in vars(builtins):
            yield _Clue("hides_builtin", node, node.id)


def _nodes_in_annotations(nodes: list[ast.AST]) -> set[ast.AST]:
    inside: set[ast.AST] = set()
    for node in nodes:
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            inside.update(all_nodes(annotation))
    return inside


def _is_equality_test(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq)


def _repeats_a_row(operation: ast.BinOp) -> bool:
    """Say whether this is `[row] * n`, where `row` is a list such as `[0, 0]` or `[0] * n`."""
    if not isinstance(operation.op, ast.Mult) or not isinstance(operation.left, ast.List):
        return False
    for element in operation.left.elts:
        row = element.left if isinstance(element, ast.BinOp | ast.Compare) else element
        if isinstance(row, ast.List | ast.ListComp):
            return True
    return False


def _function_clues(function: ast.FunctionDef) -> Iterator[_Clue]:
    yield _Clue("function", function, function.name)
    body = _own_nodes(function)
    if any(_gives_a_value(node) for node in body):
        for node in body:
            if isinstance(node, ast.Expr) and _called_function(node.value) == function.name:
                yield _Clue("recursion_dropped", node, function.name)
    elif prints := [node for node in body if isinstance(node, ast.Call) and _called_function(node) == "print"]:
        yield _Clue("prints", prints[-1], function.name)
    else:
        yield _Clue("no_return", function, function.name)


def _own_nodes(node: ast.AST) -> list[ast.AST]:
    """List the nodes below `node` in the source's order, without entering nested functions and classes."""
    nodes = []
    for child in ast.iter_child_nodes(node):
        nodes.append(child)
        if not isinstance(child, _NOT_ENTERED):
            nodes += _own_nodes(child)
    return nodes


def _gives_a_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Return):
        return node.value is not None and _called_function(node.value) != "print"
    return isinstance(node, ast.Yield)


def _loop_clues(loop: ast.For | ast.While) -> Iterator[_Clue]:
    if certain_return := _certain_return(loop.body):
        yield _Clue("return_in_loop", certain_return)
    body = [node for statement in loop.body for node in all_nodes(statement)]
    may_leave = any(isinstance(node, (ast.Break, ast.Return)) for node in body)
    if isinstance(loop, ast.While):
        yield _Clue("while", loop)
        tested = {node.id for node in all_nodes(loop.test) if isinstance(node, ast.Name)} - vars(builtins).keys()
        if tested and not may_leave and not any(_may_change(node, tested) for node in body):
            yield _Clue("frozen_while", loop, ", ".join(sorted(tested)))
    elif isinstance(loop.iter, ast.Name):
        looped_over = loop.iter.id
        for call, method in _method_calls_on(looped_over, body):
            if method in _SHRINKING_METHODS and not may_leave:
                yield _Clue("shrinks_while_looping", call, looped_over)
            elif method in _GROWING_METHODS:
                yield _Clue("grows_while_looping", loop, looped_over)


def _certain_return(body: list[ast.stmt]) -> ast.Return | None:
    """Return the last `return` of these statements if every path through them ends in one."""
    for statement in body:
        if isinstance(statement, ast.Return):
            return statement
        if isinstance(statement, ast.If):
            return_in_if = _certain_return(statement.body)
            if return_in_if and (return_in_else := _certain_return(statement.orelse)):
                return return_in_else
        if any(isinstance(node, (ast.Continue, ast.Break)) for node in all_nodes(statement)):
            return None
    return None


def _may_change(node: ast.AST, variables: set[str]) -> bool:
    """Say whether `node` could change one of these variables. Calls and writes to an element or an attribute could."""
    if isinstance(node, ast.Call):
        return _called_function(node) not in _HARMLESS_FUNCTIONS
    is_written = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if isinstance(node, ast.Name):
        return is_written and node.id in variables
    return is_written


def _method_calls_on(variable: str, nodes: list[ast.AST]) -> Iterator[tuple[ast.Call, str]]:
    """Yield each call of the form `variable.method(…)`, with the method's name."""
    for node in nodes:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            owner = node.func.value
            if isinstance(owner, ast.Name) and owner.id == variable:
                yield node, node.func.attr


def _called_method(node: ast.AST | None) -> str:
    """Return `name` if the node is `something.name(…)`, or else an empty string."""
    return node.func.attr if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else ""


def _called_function(node: ast.AST) -> str:
    """Return `name` if the node is `name(…)`, or else an empty string."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
