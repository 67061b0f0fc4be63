"""An exception that leaves a program whatever it catches, while its `with` and `finally` blocks still run."""

import ast
import re
from collections.abc import Iterable

from grader.sandbox.guest.tree_walk import all_nodes

# The name of `Unwinding` among a program's builtins. It is not an identifier, so no program can use it.
NAME = "<unwinding>"

_MAY_CATCH_EVERYTHING = re.compile(r"except\s*:|BaseException")


class Unwinding(BaseException):
    """Ends the running code. Even a bare `except:` lets it through, in a program that `let_through` has prepared."""


def let_through(nodes: Iterable[ast.stmt], source: str) -> None:
    """Put `except Unwinding: raise` before the handlers of each `try`, if `source` has one that may catch it."""
    if "except" not in source or not _MAY_CATCH_EVERYTHING.search(source):
        return
    for node in all_nodes(ast.Module(list(nodes), [])):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name(NAME, ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(handler, node.handlers[0])))
