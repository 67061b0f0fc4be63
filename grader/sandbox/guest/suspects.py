"""Finds the common mistakes that give a wrong result without raising, each with the edits that would mend it.

Most of these forms are also found in right programs. So `grading/explain` tries the edits on the failing case, and
names the mistake only if they make a difference. The kinds, in the order in which they are tried, are:

- `comparison_statement`: `x == 1` stands alone on its line;
- `not_called`: `x.sort` stands alone on its line;
- `return_in_loop`: a loop always returns at its first turn;
- `shared_rows`: `[[0] * n] * n`;
- `caret_for_power`: `x ^ 2`;
- `decimal_comma`: `12,5`;
- `shared_default`: `def f(seen=[])`;
- `shared_attribute`: a list or a dictionary is made in the body of a class;
- `turtle_set_up`: the top level changes the turtle's pen or its screen;
- `shared_global`: a function changes a variable of the top level;
- `shrinks_while_looping`: a loop removes from the list that it runs over;
- `input_not_converted`: what `input()` gives is kept as text;
- `question_printed`: a `print` asks the question, just before an `input()` that has none.
"""

import ast
import itertools
import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from grader.sandbox.guest import turtle_settings
from grader.sandbox.guest.expressions import called_function, called_method
from grader.sandbox.guest.tree_walk import all_nodes

_COMMA_BETWEEN_DIGITS = re.compile(rb"\d,\d")
_CHANGING_METHODS = {"append", "extend", "insert", "add", "update", "pop", "remove", "setdefault"}

# The text to put between two positions. A position is a line, and a column that counts bytes.
Edit = tuple[int, int, int, int, str]


class Suspect(NamedTuple):
    kind: str
    node: ast.stmt | ast.expr
    edits: list[Edit]
    name: str = ""


def find(nodes: list[ast.AST], source: str) -> list[Suspect]:
    """Return the suspects among a program's nodes, the likeliest kinds first."""
    lines = source.split("\n")
    by_type: dict[type, list[ast.AST]] = {}
    for node in nodes:
        by_type.setdefault(type(node), []).append(node)
    return [
        suspect
        for node_type, search in _SEARCHES
        for node in by_type.get(node_type, ())
        for suspect in search(node, lines)
    ]


def _replace(node: ast.stmt | ast.expr, text: str) -> Edit:
    return node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0, text


def _insert_after(statement: ast.stmt, text: str, lines: list[str]) -> Edit:
    """Add a statement after another one, with the same indentation."""
    line, column = statement.end_lineno or 0, statement.end_col_offset or 0
    return line, column, line, column, f"\n{_indentation(statement, lines)}{text}"


def _insert_before(statement: ast.stmt, text: str, lines: list[str]) -> Edit:
    line, column = statement.lineno, statement.col_offset
    return line, column, line, column, f"{text}\n{_indentation(statement, lines)}"


def _indentation(statement: ast.stmt, lines: list[str]) -> str:
    return lines[statement.lineno - 1][: statement.col_offset]


def _idle_statement(statement: ast.Expr, _lines: list[str]) -> Iterator[Suspect]:
    match statement.value:
        case ast.Compare(left=ast.Name() | ast.Attribute() | ast.Subscript() as left, ops=[ast.Eq()]) as comparison:
            assignment = f"{ast.unparse(left)} = {ast.unparse(comparison.comparators[0])}"
            yield Suspect("comparison_statement", statement, [_replace(statement, assignment)])
        case ast.Attribute(attr=name):
            yield Suspect("not_called", statement, [_replace(statement, ast.unparse(statement) + "()")], name)


def _return_in_loop(loop: ast.For | ast.While, lines: list[str]) -> Iterator[Suspect]:
    """Try each `return` that ends the first turn after the loop instead, starting with the last."""
    match loop:
        case ast.For(target=ast.Name(id=variable), body=[ast.Return(value=ast.Name(id=name))]) if name == variable:
            return  # This is a way to take the first element.
    for statement in reversed(_certain_returns(loop.body)):
        edits = [_replace(statement, "pass"), _insert_after(loop, ast.unparse(statement), lines)]
        yield Suspect("return_in_loop", statement, edits)


def _certain_returns(body: list[ast.stmt]) -> list[ast.Return]:
    """List the `return` statements in which these statements end, if every path through them meets one."""
    for statement in body:
        if isinstance(statement, ast.Return):
            return [statement]
        if isinstance(statement, ast.If):
            in_if, in_else = _certain_returns(statement.body), _certain_returns(statement.orelse)
            if in_if and in_else:
                return in_if + in_else
        if any(isinstance(node, ast.Continue | ast.Break) for node in all_nodes(statement)):
            return []
    return []


def _shared_rows(operation: ast.BinOp, _lines: list[str]) -> Iterator[Suspect]:
    match operation:
        case ast.BinOp(left=ast.List(elts=[row]), op=ast.Mult()) if _is_container(getattr(row, "left", row)):
            rows = f"[{ast.unparse(row)} for _ in range({ast.unparse(operation.right)})]"
            yield Suspect("shared_rows", operation, [_replace(operation, rows)])


def _caret_for_power(module: ast.Module, lines: list[str]) -> Iterator[Suspect]:
    """The edits change every `^` at once. They change the text, since the two operators differ in precedence."""
    if not any("^" in line for line in lines):
        return
    operations = [node for node in all_nodes(module) if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor)]
    edits = []
    for operation in operations:
        line = operation.left.end_lineno or 0
        column = lines[line - 1].encode().find(b"^", operation.left.end_col_offset)
        if column >= 0:
            edits.append((line, column, line, column + 1, "**"))
    if edits:
        yield Suspect("caret_for_power", min(operations, key=lambda operation: operation.lineno), edits)


def _is_container(node: ast.AST) -> bool:
    """Say whether an expression makes a new list, dictionary or set."""
    is_literal = isinstance(node, ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp)
    return is_literal or called_function(node) in ("list", "dict", "set", "deque")


def _decimal_comma(
    statement: ast.Assign | ast.AugAssign | ast.Return | ast.Expr, lines: list[str]
) -> Iterator[Suspect]:
    """Find the commas between two digits, except where they are plainly meant, as in `a, b = 0,1` or `(0,1)`."""
    is_unpacked = isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Tuple)
    if is_unpacked or not _COMMA_BETWEEN_DIGITS.search(lines[statement.lineno - 1].encode()):
        return
    edits = []
    for node in all_nodes(statement):
        members: list[ast.expr] = []
        if isinstance(node, ast.Tuple) and not _is_constant_in_brackets(node):
            members = node.elts
        elif isinstance(node, ast.Call) and called_function(node) in ("print", "round", "int", "float"):
            members = node.args
        for member in members[:-1]:
            line, column = member.end_lineno or 0, member.end_col_offset or 0
            if _COMMA_BETWEEN_DIGITS.match(lines[line - 1].encode(), column - 1):
                edits.append((line, column, line, column + 1, "."))
    if edits:
        yield Suspect("decimal_comma", statement, edits)


def _is_constant_in_brackets(sequence: ast.Tuple) -> bool:
    members = sequence.elts
    return all(isinstance(member, ast.Constant) and member.col_offset > sequence.col_offset for member in members)


def _shared_default(function: ast.FunctionDef, lines: list[str]) -> Iterator[Suspect]:
    parameters = reversed(function.args.posonlyargs + function.args.args)
    defaults = [
        *zip(parameters, reversed(function.args.defaults), strict=False),
        *zip(function.args.kwonlyargs, function.args.kw_defaults, strict=True),
    ]
    shared = {parameter.arg: default for parameter, default in defaults if default and _is_container(default)}
    edits = []
    for name, default in shared.items():
        fresh = f"if {name} is None: {name} = {ast.unparse(default)}"
        edits += [_replace(default, "None"), _insert_before(function.body[0], fresh, lines)]
    if shared:
        yield Suspect("shared_default", function, edits, ", ".join(reversed(shared)))


def _shared_attribute(definition: ast.ClassDef, lines: list[str]) -> Iterator[Suspect]:
    constructors = [node for node in definition.body if isinstance(node, ast.FunctionDef) and node.name == "__init__"]
    for statement in definition.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if _is_container(value):
                own_copy = f"self.{name} = {ast.unparse(value)}"
                if constructors:
                    edit = _insert_before(constructors[0].body[0], own_copy, lines)
                else:
                    edit = _insert_after(statement, f"def __init__(self): {own_copy}", lines)
                yield Suspect("shared_attribute", statement, [edit], name)


def _turtle_set_up(module: ast.Module, _lines: list[str]) -> Iterator[Suspect]:
    """Try without each of the two likeliest settings, then without any."""
    settings = turtle_settings.by_function(module)
    trials = [[name] for name in settings][:2]
    if len(settings) > 1:
        trials.append(list(settings))
    for names in trials:
        calls = [call for name in names for call in settings[name]]
        first = min(calls, key=lambda call: call.lineno)
        yield Suspect("turtle_set_up", first, [_replace(call, "pass") for call in calls], ", ".join(names))


def _shared_global(module: ast.Module, _lines: list[str]) -> Iterator[Suspect]:
    """The edits remove the program's own calls, so that a case which is run alone makes the first one."""
    definitions = [node for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    assignments = [node for node in module.body if isinstance(node, ast.Assign)]
    own_calls = [node for node in module.body if isinstance(node, ast.Expr | ast.Assert)]
    for assignment in assignments:
        name = ast.unparse(assignment.targets[0])
        if any(_changes_global(definition, name) for definition in definitions):
            yield Suspect("shared_global", assignment, [_replace(call, "pass") for call in own_calls], name)


def _changes_global(definition: ast.stmt, name: str) -> bool:
    nodes = all_nodes(definition)
    if any(isinstance(node, ast.Global) and name in node.names for node in nodes):
        return True
    for node in nodes:
        match node:
            case ast.arg(arg=local) | ast.Name(id=local, ctx=ast.Store()) if local == name:
                return False
    stores = [node.value for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)]
    is_stored_into = any(isinstance(owner, ast.Name) and owner.id == name for owner in stores)
    return is_stored_into or bool(method_calls_on(name, _CHANGING_METHODS, definition))


def _shrinks_while_looping(loop: ast.For, _lines: list[str]) -> Iterator[Suspect]:
    if isinstance(loop.iter, ast.Name | ast.Attribute):
        name = ast.unparse(loop.iter)
        for call in method_calls_on(name, ("remove", "pop"), loop)[:1]:
            yield Suspect("shrinks_while_looping", call, [_replace(loop.iter, f"[*{name}]")], name)


def method_calls_on(owner: str, methods: Collection[str], statement: ast.stmt) -> list[ast.Call]:
    """List the calls of the form `owner.method(…)` in a statement."""
    return [
        node
        for node in all_nodes(statement)
        if isinstance(node, ast.Call) and called_method(node) in methods
        if ast.unparse(node.func) == f"{owner}.{called_method(node)}"
    ]


def _input_not_converted(module: ast.Module, lines: list[str]) -> Iterator[Suspect]:
    """The edits convert every such `input()` at once, since a sum needs both of its terms."""
    if not any("input" in line for line in lines):
        return
    reads = [
        node.value
        for node in all_nodes(module)
        if isinstance(node, ast.Assign) and called_function(node.value) == "input"
    ]
    if reads:
        yield Suspect("input_not_converted", reads[0], [_replace(read, "int(input())") for read in reads])


def _question_printed(module: ast.Module, lines: list[str]) -> Iterator[Suspect]:
    """The edits remove every such `print` at once."""
    if not any("input()" in line for line in lines):
        return
    blocks = [getattr(node, "body", None) for node in all_nodes(module)]
    questions = [
        statement
        for block in blocks
        if isinstance(block, list)
        for statement, following in itertools.pairwise(block)
        if isinstance(statement, ast.Expr) and called_function(statement.value) == "print"
        if "input()" in lines[following.lineno - 1]
    ]
    if questions:
        yield Suspect("question_printed", questions[0], [_replace(question, "pass") for question in questions])


_SEARCHES: tuple[tuple[type, Callable[..., Iterator[Suspect]]], ...] = (
    (ast.Expr, _idle_statement),
    (ast.For, _return_in_loop),
    (ast.While, _return_in_loop),
    (ast.BinOp, _shared_rows),
    (ast.Module, _caret_for_power),
    *((statement, _decimal_comma) for statement in (ast.Assign, ast.AugAssign, ast.Return, ast.Expr)),
    (ast.FunctionDef, _shared_default),
    (ast.ClassDef, _shared_attribute),
    (ast.Module, _turtle_set_up),
    (ast.Module, _shared_global),
    (ast.For, _shrinks_while_looping),
    (ast.Module, _input_not_converted),
    (ast.Module, _question_printed),
)
