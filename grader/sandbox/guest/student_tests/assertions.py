"""Tells whether tests assert anything. It reads trees alone, so the server uses it too."""

import ast
from collections.abc import Iterator

# The builtin that marked code calls. It is no identifier, so the tests can neither call nor redefine it.
MARK = "<asserting>"
_SCOPES = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef)


def is_assertion(node: ast.AST) -> bool:
    """Say whether a node may fail on purpose: an `assert`, a `raise`, or a call such as `assertEqual` or `raises`."""
    match node:
        case ast.Assert() | ast.Raise():
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name.startswith("assert") or name in ("raises", "fail")
    return False


def add_marks(tree: ast.Module) -> None:
    """Make each function that has an assertion call `MARK` as it starts, and the top level too.

    An assertion need not be reached to count: the `assert False` after a call that must raise never is.
    """
    for scope in [node for node in ast.walk(tree) if isinstance(node, _SCOPES)]:
        if any(map(is_assertion, _nodes_of(scope))):
            mark = ast.Expr(ast.Call(ast.Name(MARK, ast.Load()), [], []))
            # The top level may start with an import from `__future__`, which must stay first.
            position = len(scope.body) if scope is tree else 0
            scope.body.insert(position, ast.copy_location(mark, scope.body[0]))


def _nodes_of(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes of a scope, without those of the functions that it defines."""
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        node = waiting.pop()
        if not isinstance(node, _SCOPES):
            yield node
            waiting += ast.iter_child_nodes(node)
