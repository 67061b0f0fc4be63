"""Finds out what a name that has no value is elsewhere in the program, or which name was probably meant.

The roles that a name may have are:

- `attribute`: `self` has an attribute of that name;
- `local`: it is a variable of another function, which `owner` names;
- `nested`: it is a function defined inside another one, which `owner` names;
- `later`: the top level gives it a value, on a line that has not run;
- `called`: the line calls it as a function;
- `hides_function`, `hides_variable`: it is a local variable with no value yet, and something outside has its name;
- `loop_variable`: it is a local variable that only a `for` loop sets.
"""

import ast
import difflib
import re
from collections.abc import Iterable
from types import FrameType

from grader.sandbox.guest import expressions, joined_source
from grader.sandbox.guest.tree_walk import all_nodes

# A name shorter than this is one slip away from too many others. From the second length on, two slips are forgiven.
_MIN_MISSPELT_LENGTH = 3
_MIN_LENGTH_FOR_TWO_SLIPS = 8
# From this length on, a name is not that close to another by chance.
_MIN_TELLING_LENGTH = 5
_CONSTANTS = ("True", "False", "None")


def closest(unknown: str, known: Iterable[str]) -> str:
    """Return the known name that `unknown` differs from by its capitals or by a slip of the keyboard, if any."""
    by_lower_case = {name.lower(): name for name in sorted(known) if name.isidentifier() and not name.startswith("__")}
    by_lower_case = {lower: name for lower, name in by_lower_case.items() if name != unknown}
    typed = unknown.lower()
    if typed in by_lower_case:
        return by_lower_case[typed]
    if len(typed) < _MIN_MISSPELT_LENGTH:
        return ""
    for candidate in difflib.get_close_matches(typed, by_lower_case):
        if _is_a_slip(typed, candidate):
            return by_lower_case[candidate]
    return ""


def _is_a_slip(typed: str, meant: str) -> bool:
    """Say whether few letters were added, dropped, changed or swapped. `total2` is not a slip for `total1`."""
    if re.sub(r"\d", "", typed) == re.sub(r"\d", "", meant):
        return False
    shared = sum(block.size for block in difflib.SequenceMatcher(None, typed, meant).get_matching_blocks())
    slips = max(len(typed), len(meant)) - shared
    return slips <= (2 if len(typed) >= _MIN_LENGTH_FOR_TWO_SLIPS else 1) and typed[0] == meant[0]


def describe_undefined(name: str, frame: FrameType, source: str) -> dict[str, str]:
    """Return the fields of `failures.Error` for a name that no scope of `frame` has."""
    nodes = expressions.nodes_of(source)
    if name in dir(frame.f_locals.get("self")):
        return {"role": "attribute"}
    own_lines = joined_source.file_at(joined_source.split(source), frame.f_lineno).lines
    if any(_sets(node, name) and getattr(node, "lineno", 0) in own_lines for node in _scope_nodes(nodes[0])):
        return {"role": "later"}
    scope = _scope_nodes(_running_function(frame, nodes) or nodes[0])
    is_called = any(expressions.called_function(node) == name for node in scope)
    suggestion = _meant_function(name, frame) if is_called else _meant_variable(name, frame, scope)
    owner = "" if suggestion else _function_that_sets(name, frame, scope, nodes)
    if owner:
        return {"role": "nested" if is_called else "local", "owner": owner}
    return {"suggestion": suggestion, "role": "called" if is_called else ""}


def _meant_function(name: str, frame: FrameType) -> str:
    visible = {**frame.f_builtins, **frame.f_globals, **frame.f_locals}
    return closest(name, [other for other, value in visible.items() if callable(value)])


def _meant_variable(name: str, frame: FrameType, scope: list[ast.AST]) -> str:
    """Suggest a variable or a constant, but no builtin: `lst` is seldom a slip for `list`."""
    suggestion = closest(name, [*frame.f_globals, *frame.f_locals, *_CONSTANTS])
    used = {node.id for node in scope if isinstance(node, ast.Name)} | {"self"}
    unused_parameters = {node.arg for node in scope if isinstance(node, ast.arg)} - used
    if unused_parameters and suggestion not in (*unused_parameters, *_CONSTANTS) and len(name) < _MIN_TELLING_LENGTH:
        return ""  # The parameter is as likely to be what was meant.
    return suggestion


def _function_that_sets(name: str, frame: FrameType, scope: list[ast.AST], nodes: list[ast.AST]) -> str:
    """Find a function that has a variable `name`, among those that the failing one calls or is called by."""
    related = {expressions.called_function(node) for node in scope}
    if frame.f_back:
        related.add(frame.f_back.f_code.co_name)
    for function in nodes:
        if isinstance(function, ast.FunctionDef):
            setters = [node for node in _scope_nodes(function) if _sets(node, name) and not isinstance(node, ast.arg)]
            if setters and (function.name in related or isinstance(setters[0], ast.FunctionDef)):
                return function.name
    return ""


def describe_unset(name: str, frame: FrameType, source: str) -> dict[str, str]:
    """Return the fields of `failures.Error` for a local variable that is read before it has a value."""
    function = _running_function(frame, expressions.nodes_of(source))
    scope = _scope_nodes(function) if function else []
    setters = {node for node in scope if _sets(node, name)}
    if not setters:
        return {}
    outside = frame.f_globals.get(name, frame.f_builtins.get(name))
    if callable(outside) and any(expressions.called_function(node) == name for node in scope):
        return {"role": "hides_function"}
    if setters <= {target for node in scope if isinstance(node, ast.For) for target in all_nodes(node.target)}:
        return {"role": "loop_variable"}
    if setters <= {node.target for node in scope if isinstance(node, ast.AugAssign)}:
        if name in frame.f_globals and not callable(outside):
            return {"role": "hides_variable"}
        return {"suggestion": closest(name, frame.f_locals)}
    is_read_to_be_set = any(node.lineno == frame.f_lineno for node in setters if isinstance(node, ast.Name))
    return {"role": "hides_variable"} if is_read_to_be_set and name in frame.f_globals and not callable(outside) else {}


def _running_function(frame: FrameType, nodes: list[ast.AST]) -> ast.FunctionDef | None:
    """Return the innermost function around the line that `frame` is on."""
    for node in reversed(nodes):
        if isinstance(node, ast.FunctionDef) and node.lineno <= frame.f_lineno <= (node.end_lineno or 0):
            return node
    return None


def _scope_nodes(scope: ast.AST) -> list[ast.AST]:
    """List the nodes of a module or a function, without those of the scopes inside it."""
    nodes = list(ast.iter_child_nodes(scope))
    for node in nodes:  # The list grows while the loop runs.
        if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda | ast.comprehension):
            nodes += ast.iter_child_nodes(node)
    return nodes


def _sets(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Name(id=bound, ctx=ast.Store()) | ast.arg(arg=bound):
            return bound == name
        case ast.FunctionDef() | ast.ClassDef():
            return node.name == name
    return False
