"""Reads Python source without running it."""

import ast
import warnings
from collections.abc import Callable

from grader.exercise.paper import Paper
from grader.sandbox.guest import joined_source

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
# The statements that have lines indented below them.
BLOCKS = (*DEFINITIONS, ast.For, ast.While, ast.If, ast.With, ast.Try, ast.Match)


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def tree_of(source: str) -> ast.Module:
    """Return the tree of `source`, which is empty if it does not parse."""
    return parsed(source) or ast.Module([], [])


def statements(source: str) -> list[tuple[ast.stmt, str]]:
    """Return the top-level statements, each with its text. There are none if `source` does not parse."""
    tree, lines = parsed(source), source.split("\n")
    found = []
    for node in tree.body if tree else ():
        decorators = [lines[each.lineno - 1] + "\n" for each in getattr(node, "decorator_list", ())]
        found.append((node, "".join(decorators) + (ast.get_source_segment(source, node) or "")))
    return found


def names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def reads(node: ast.AST) -> set[str]:
    """Return the names whose values `node` uses."""
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}


def binds(node: ast.stmt) -> set[str]:
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}


def defined(source: str) -> set[str]:
    return {name for node, _ in statements(source) for name in binds(node)}


def functions_and_classes(source: str) -> set[str]:
    return {node.name for node, _ in statements(source) if isinstance(node, DEFINITIONS)}


def rewritten(packed: str, rewrite: Callable[[ast.Module], ast.AST]) -> str | None:
    """Return a packed paper with each file rewritten, or None if one does not parse.

    The lines of the trees are those of the paper's joined source.
    """
    files = {}
    for file in joined_source.split(joined_source.join(Paper.unpacked(packed).files)):
        tree = parsed(file.at_its_lines)
        if tree is None:
            return None
        files[file.name] = ast.unparse(rewrite(tree))
    return Paper(files).packed()


def hollow(source: str) -> str | None:
    """Return a program with functions that do nothing, or None if none of its functions does anything."""
    tree = parsed(source)
    has_changed = False
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, FUNCTIONS):
            has_changed = has_changed or not all(map(_does_nothing, node.body))
            node.body = [ast.Expr(ast.Constant(...))]
    return ast.unparse(tree) if tree and has_changed else None


def _does_nothing(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
