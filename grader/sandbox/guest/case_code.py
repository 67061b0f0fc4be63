"""Compiles the code of a case."""

import ast
import contextlib
import functools
from types import CodeType


@functools.cache
def compile_case(code: str) -> tuple[CodeType | None, CodeType | None]:
    """Compile a case as its statements and its last expression, whose value is the result, as in a notebook."""
    with contextlib.suppress(SyntaxError):  # Most cases are one expression, which compiles faster without a tree.
        return None, compile(code, "<case>", "eval")
    body = ast.parse(code, "<case>").body
    last_value = None
    if body and isinstance(body[-1], ast.Expr):
        last_value = body[-1].value
        body.pop()
    statements = compile(ast.Module(body, []), "<case>", "exec") if body else None
    last_expression = compile(ast.Expression(last_value), "<case>", "eval") if last_value else None
    return statements, last_expression
