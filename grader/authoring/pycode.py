"""Reads Python source without running it."""

import ast
import warnings
from collections.abc import Collection

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def statements(source: str) -> list[tuple[ast.stmt, str]]:
    """The top-level ones, each with its text; none if `source` does not parse."""
    tree, lines = parsed(source), source.split("\n")
    found = []
    for node in tree.body if tree else ():
        decorators = [lines[each.lineno - 1] + "\n" for each in getattr(node, "decorator_list", ())]
        found.append((node, "".join(decorators) + (ast.get_source_segment(source, node) or "")))
    return found


def names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def binds(node: ast.stmt) -> set[str]:
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}


def defined(source: str) -> set[str]:
    return {name for node, _ in statements(source) for name in binds(node)}


def _empty(node: ast.AST) -> None:
    for each in ast.walk(node):
        if isinstance(each, _FUNCTIONS):
            each.body = [*each.body[: ast.get_docstring(each) is not None], ast.Expr(ast.Constant(...))]


def hollow(source: str) -> str | None:
    """With functions that do nothing; None if it has no function."""
    tree = parsed(source)
    if not tree or not any(isinstance(each, _FUNCTIONS) for each in ast.walk(tree)):
        return None
    _empty(tree)
    return ast.unparse(tree)


def signatures(source: str, wanted: Collection[str]) -> str:
    """A starter: the functions and classes in `wanted`, emptied."""
    nodes = [node for node, _ in statements(source) if isinstance(node, DEFINITIONS) and node.name in wanted]
    for node in nodes:
        _empty(node)
    return "\n\n".join(ast.unparse(node) + "\n" for node in nodes)
