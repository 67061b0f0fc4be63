"""Turns the values that a case's code spells out into variables, so that `f(3)` can be varied as `f(n)` is."""

import ast
import contextlib
import itertools
from collections.abc import Mapping
from typing import Any

from grader.authoring import pycode
from grader.authoring.generation.example_calls import is_literal

Signatures = Mapping[str, list[str]]


def signatures_in(solution: str) -> Signatures:
    """Return the parameters of each function, method and class of the solution, by its name."""
    signatures = {}
    for node in ast.walk(pycode.tree_of(solution)):
        if isinstance(node, pycode.FUNCTIONS):
            signatures[node.name] = _parameters(node)
        elif isinstance(node, ast.ClassDef):
            methods = {member.name: member for member in node.body if isinstance(member, pycode.FUNCTIONS)}
            signatures[node.name] = _parameters(methods["__init__"]) if "__init__" in methods else []
    return signatures


def _parameters(function: ast.FunctionDef | ast.AsyncFunctionDef) -> list[str]:
    names = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
    return [name for name in names if name not in ("self", "cls")]


def _is_data(node: ast.expr) -> bool:
    with contextlib.suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return is_literal(ast.literal_eval(node))
    return False


def _called_name(call: ast.Call) -> str:
    match call.func:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return ""


def lifted(code: str, given: Mapping[str, Any], signatures: Signatures) -> tuple[str, dict[str, Any]]:
    """Return a case's code and variables, with the values that it first assigns, or passes to the solution, added."""
    tree = pycode.tree_of(code)
    variables = dict(given)
    taken_names = pycode.names(tree) | variables.keys() | signatures.keys()

    def variable_for(node: ast.expr, wanted_name: str) -> ast.expr:
        if not _is_data(node):
            return node
        names = itertools.chain([wanted_name], (f"{wanted_name}_{number}" for number in itertools.count(2)))
        name = next(name for name in names if name not in taken_names)
        taken_names.add(name)
        variables[name] = ast.literal_eval(node)
        return ast.Name(name)

    while len(tree.body) > 1:
        match tree.body[0]:
            case ast.Assign([ast.Name(name)], value) if name not in variables and _is_data(value):
                variables[name] = ast.literal_eval(value)
                del tree.body[0]
            case _:
                break
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _called_name(node) in signatures]:
        parameters = itertools.chain(signatures[_called_name(call)], itertools.repeat("value"))
        call.args = [variable_for(argument, name) for argument, name in zip(call.args, parameters, strict=False)]
        for keyword in call.keywords:
            keyword.value = variable_for(keyword.value, keyword.arg or "values")
    return (ast.unparse(tree) if len(variables) > len(given) else code), variables
