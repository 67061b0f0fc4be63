"""Follows a value back through a traced run, to the line that it came from.

The kinds of origin are:

- `end`: the function ran to its end with no `return`;
- `printed`: the same, or it returned None, just after a `print`;
- `dropped`: the same, just after calling itself and ignoring the result;
- `return`: a `return` alone, or `return None`;
- `literal`: `None` is written there;
- `in_place`: a method such as `.sort()`;
- `print`, `input`: a call of that function;
- `expression`: any other expression, such as `node.left`.
"""

import ast
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from grader.sandbox.guest import expressions
from grader.sandbox.guest.clues import IN_PLACE_METHODS
from grader.sandbox.guest.expressions import called_function, called_method, text_of
from grader.sandbox.guest.tree_walk import all_nodes

# A value is followed through at most this many variables and calls. A recursion may pass it on a thousand times.
_MAX_HOPS = 200

Origin = dict[str, Any]


@dataclass(eq=False)
class TracedCall:
    """One call of a function of the program. A *moment* in it is the number of lines that it has run so far."""

    frame: FrameType
    # The call that made this one, if that was the student's code too, with its moment and instruction at the time.
    caller: "TracedCall | None" = None
    caller_moment: int = 0
    caller_offset: int = 0
    lines: list[int] = field(default_factory=list)
    callees: list["TracedCall"] = field(default_factory=list)
    is_raising: bool = False


@dataclass(frozen=True)
class _Value:
    """The value of an expression at one moment of a call. With no expression, it is what the call returned."""

    call: TracedCall
    expression: ast.expr | None
    moment: int


def of_result(call: TracedCall, source: str) -> Origin | None:
    """Return where the None that `call` returned came from, with the fields of `failures.Origin`."""
    return _follow(_Value(call, None, len(call.lines)), source)


def of_operand(call: TracedCall, operand: ast.expr, source: str) -> Origin | None:
    """Return where the value of an operand of the last line that `call` ran came from."""
    return _follow(_Value(call, operand, len(call.lines)), source)


def _follow(value: _Value, source: str) -> Origin | None:
    for _ in range(_MAX_HOPS):
        earlier = _step_back(value, source)
        if not isinstance(earlier, _Value):
            return earlier
        value = earlier
    return None


def _origin(kind: str, line: int, name: str = "") -> Origin:
    return {"kind": kind, "line": line, "name": name[: expressions.MAX_TEXT + 1]}


def _step_back(value: _Value, source: str) -> _Value | Origin | None:
    """Return the value that this one is a copy of, or its origin, or None if the trace does not tell."""
    expression = value.expression
    match expression:
        case None:
            return _returned_by(value.call, source)
        case ast.Constant(value=None):
            return _origin("literal", expression.lineno)
        case ast.Call():
            return _given_by_call(value, expression, source)
        case ast.Name():
            return _last_assigned(value, expression, source) or _passed_as(value.call, expression.id, source)
        case ast.Attribute() | ast.Subscript() if assigned := _last_assigned(value, expression, source):
            return assigned
    return _origin("expression", expression.lineno, text_of(expression))


def _given_by_call(value: _Value, node: ast.Call, source: str) -> _Value | Origin:
    for callee in reversed(value.call.callees):
        if callee.caller_moment <= value.moment and _call_site(callee, source) is node:
            return _Value(callee, None, len(callee.lines))
    if called_function(node) in ("print", "input"):
        return _origin(called_function(node), node.lineno)
    if (called_method(node) or called_function(node)) in IN_PLACE_METHODS:
        return _origin("in_place", node.lineno, called_method(node) or called_function(node))
    return _origin("expression", node.lineno, text_of(node))


def _call_site(call: TracedCall, source: str) -> ast.AST | None:
    return expressions.node_at(source, call.caller.frame.f_code, call.caller_offset) if call.caller else None


def _last_assigned(value: _Value, target: ast.expr, source: str) -> _Value | Origin | None:
    """Find the last line before this moment that stored something in `target`."""
    text = ast.unparse(target)
    stores = {
        node.lineno: node
        for node in expressions.nodes_of(source)
        if type(node) is type(target) and isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
        if isinstance(node.ctx, ast.Store) and ast.unparse(node) == text
    }
    lines = value.call.lines
    moment = value.moment - 1
    while moment > 0 and lines[moment - 1] not in stores:
        moment -= 1
    if moment <= 0:
        return None
    store = stores[lines[moment - 1]]
    for node in expressions.nodes_of(source):
        if isinstance(node, ast.Assign) and store in node.targets:
            return _Value(value.call, node.value, moment)
    return _origin("expression", store.lineno, text_of(store))  # It is a loop's variable, or one of several targets.


def _passed_as(call: TracedCall, parameter: str, source: str) -> _Value | None:
    """Find the argument that the student's own code gave for a parameter."""
    site = _call_site(call, source)
    code = call.frame.f_code
    parameters = list(code.co_varnames[: code.co_argcount])
    if not call.caller or not isinstance(site, ast.Call) or parameter not in parameters:
        return None
    if parameters[0] == "self":
        parameters.pop(0)
    is_direct = code.co_name in ("__init__", called_function(site), called_method(site))
    if not is_direct or any(isinstance(argument, ast.Starred) for argument in site.args):
        return None
    arguments: dict[str | None, ast.expr] = dict(zip(parameters, site.args, strict=False))
    arguments |= {keyword.arg: keyword.value for keyword in site.keywords}
    return _Value(call.caller, arguments[parameter], call.caller_moment) if parameter in arguments else None


def _returned_by(call: TracedCall, source: str) -> _Value | Origin | None:
    name = call.frame.f_code.co_name
    if not call.lines or not name.isidentifier():
        return None
    statements = _statements_run(call, source)
    last = statements[-1] if statements else None
    if isinstance(last, ast.Return):
        is_none = last.value is None or (isinstance(last.value, ast.Constant) and last.value.value is None)
        if called_function(last.value) == "print":
            return _origin("printed", last.lineno, name)
        if not is_none:
            return _Value(call, last.value, len(call.lines))
        if len(statements) > 1 and _calls_alone(statements[-2], "print"):
            return _origin("printed", statements[-2].lineno, name)
        return _origin("return", last.lineno, name)
    if last and _calls_alone(last, "print"):
        return _origin("printed", last.lineno, name)
    if last and _calls_alone(last, name):
        return _origin("dropped", last.lineno, name)
    return _origin("end", last.lineno if last else call.lines[-1], name)


def _calls_alone(statement: ast.stmt, name: str) -> bool:
    """Say whether a statement is only a call of the function or the method `name`."""
    return isinstance(statement, ast.Expr) and name in (
        called_function(statement.value),
        called_method(statement.value),
    )


def _statements_run(call: TracedCall, source: str) -> list[ast.stmt]:
    """List the statements that a call ran, in order, up to its `return` if it met one."""
    statements = [node for node in expressions.nodes_of(source) if isinstance(node, ast.stmt)]
    # The list is breadth first, so a line such as `if done: return` stands for its `if`.
    by_line = {statement.lineno: statement for statement in reversed(statements)}
    run = []
    for line in call.lines:
        if line in by_line:
            run.append(by_line[line])
            if isinstance(by_line[line], ast.Return):
                return run
    last_node = expressions.node_at(source, call.frame.f_code, call.frame.f_lasti)
    for statement in statements:
        if isinstance(statement, ast.Return | ast.Expr) and last_node in all_nodes(statement) and statement not in run:
            run.append(statement)
    return run
