"""Reads a failing submission's syntax tree, without running it, for the marks of common mistakes."""

import ast
import builtins
from collections.abc import Iterator
from typing import Any

MAX_CLUES = 50
_IN_PLACE = {"append", "extend", "insert", "remove", "reverse", "sort", "shuffle", "add", "clear"}
_SHRINKS = {"remove", "pop"}
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef)

Clue = tuple[str, Any, str]


def _inside(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes below `node`, outside nested functions and classes."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, _SCOPES):
            yield from _inside(child)


def _method(node: ast.AST | None) -> str:
    return node.func.attr if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else ""


def _callee(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def _always_returns(body: list[ast.stmt]) -> ast.stmt | None:
    for statement in body:
        if isinstance(statement, ast.Return):
            return statement
        is_choice = isinstance(statement, ast.If) and _always_returns(statement.body)
        if is_choice and (last := _always_returns(statement.orelse)):  # type: ignore[attr-defined]
            return last
        if any(isinstance(node, ast.Continue | ast.Break) for node in ast.walk(statement)):
            break
    return None


def _function(node: ast.FunctionDef) -> Iterator[Clue]:
    yield "function", node, node.name
    body = list(_inside(node))
    returns = any(
        isinstance(each, ast.Return) and each.value and _callee(each.value) != "print" or isinstance(each, ast.Yield)
        for each in body
    )
    if not returns:
        prints = [each for each in body if _callee(each) == "print"]
        yield ("prints", prints[-1], node.name) if prints else ("no_return", node, node.name)
    for each in body:
        if returns and isinstance(each, ast.Expr) and _callee(each.value) == node.name:
            yield "recursion_dropped", each, node.name


def _loop(node: ast.For | ast.While) -> Iterator[Clue]:
    if last := _always_returns(node.body):
        yield "return_in_loop", last, ""
    inner = [each for statement in node.body for each in ast.walk(statement)]
    leaves = any(isinstance(each, ast.Break | ast.Return) for each in inner)
    if isinstance(node, ast.While):
        yield "while", node, ""
        tested = {each.id for each in ast.walk(node.test) if isinstance(each, ast.Name)} - vars(builtins).keys()
        stored = [each for each in inner if isinstance(getattr(each, "ctx", None), ast.Store | ast.Del)]
        may_change = any(isinstance(each, ast.Call) and _callee(each) not in ("len", "print") for each in inner)
        may_change |= any(not isinstance(each, ast.Name) or each.id in tested for each in stored)
        if tested and not may_change and not leaves:
            yield "frozen_while", node, ", ".join(sorted(tested))
    elif isinstance(node.iter, ast.Name):
        for each in inner:
            if _method(each) and ast.unparse(each.func.value) == node.iter.id:  # type: ignore[attr-defined]
                if _method(each) in _SHRINKS and not leaves:
                    yield "shrinks_while_looping", each, node.iter.id
                elif _method(each) in ("append", "extend", "insert"):
                    yield "grows_while_looping", node, node.iter.id


def _clues(tree: ast.Module) -> Iterator[Clue]:
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    annotations = [getattr(node, field, None) for node in ast.walk(tree) for field in ("annotation", "returns")]
    in_annotation = {id(each) for annotation in annotations if annotation for each in ast.walk(annotation)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node.value is Ellipsis and id(node) not in in_annotation:
            yield "hole", node, ""
        elif isinstance(node, ast.FunctionDef):
            yield from _function(node)
        elif isinstance(node, ast.For | ast.While):
            yield from _loop(node)
        elif isinstance(node, ast.Assign | ast.Return) and _method(node.value) in _IN_PLACE - own:
            yield "in_place", node, _method(node.value)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            if isinstance(node.value.ops[0], ast.Eq):
                yield "comparison_statement", node, ""
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Attribute):
            yield "not_called", node, node.value.attr
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List):
            if any(isinstance(getattr(each, "left", each), ast.List | ast.ListComp) for each in node.left.elts):
                yield "shared_rows", node, ""
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in vars(builtins):
            yield "hides_builtin", node, node.id


def find(source: str) -> list[dict[str, Any]]:
    found: dict[str, list[dict[str, Any]]] = {}
    for kind, node, name in _clues(ast.parse(source)):
        clue = {"kind": kind, "line": node.lineno, "last_line": node.end_lineno, "name": name[:100]}
        found.setdefault(kind, []).append(clue)
    return [clue for clues in found.values() for clue in sorted(clues, key=lambda c: c["line"])[:MAX_CLUES]]
