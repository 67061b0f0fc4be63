"""Finds the statements outside any function that set the turtle or its screen up, and so last into a case."""

import ast
from collections.abc import Iterator

from grader.sandbox.guest.expressions import called_function, called_method
from grader.sandbox.guest.tree_walk import all_nodes

# From the likeliest to spoil a drawing.
_SETTINGS = (
    "color pencolor fillcolor penup pu up bgcolor width pensize mode radians degrees setworldcoordinates"
).split()


def by_function(module: ast.Module) -> dict[str, list[ast.Expr]]:
    """Return these statements by the function that they call, which may be one of the program's, such as `start()`."""
    definitions = [node for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    if not definitions:
        return {}
    calls: dict[str, list[ast.Expr]] = {}
    for statement in _outside_functions(module):
        calls.setdefault(_callee(statement.value), []).append(statement)
    helpers = [node.name for node in definitions if node.name in calls and _is_set_up_helper(node)]
    return {name: calls[name] for name in (*_SETTINGS, *helpers) if name in calls}


def _callee(node: ast.AST) -> str:
    return called_function(node) or called_method(node)


def _outside_functions(block: ast.AST) -> Iterator[ast.Expr]:
    for statement in (*getattr(block, "body", ()), *getattr(block, "orelse", ())):
        if isinstance(statement, ast.Expr):
            yield statement
        elif not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield from _outside_functions(statement)


def _is_set_up_helper(definition: ast.stmt) -> bool:
    if not isinstance(definition, ast.FunctionDef) or definition.args.args:
        return False
    return any(_callee(node) in _SETTINGS for node in all_nodes(definition))
