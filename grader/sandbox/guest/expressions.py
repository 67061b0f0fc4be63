"""Links a running frame to the program's syntax tree, and reads the values of its expressions."""

import ast
import functools
import itertools
from collections.abc import Iterable, Sized
from types import CodeType, FrameType
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest import statements
from grader.sandbox.guest.tree_walk import all_nodes

MAX_TEXT = 60
# What `peek` gives for an expression that it cannot evaluate safely.
UNKNOWN = object()

_BYTES_PER_INSTRUCTION = 2
_MAX_CHANGES = 3
_HARMLESS_NODES = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Slice, ast.Tuple, ast.List, ast.BinOp, ast.UnaryOp),
    *(ast.expr_context, ast.operator, ast.unaryop),
)
_Placed = ast.expr | ast.stmt


@functools.lru_cache(maxsize=1)
def nodes_of(source: str) -> list[ast.AST]:
    """List the nodes of the statements that Python can parse, breadth first. The first one is the whole module."""
    return all_nodes(statements.readable_tree(source))


def node_at(source: str, code: CodeType, offset: int) -> _Placed | None:
    """Return the innermost node that the instruction at `offset` in `code` was compiled from."""
    instruction = offset // _BYTES_PER_INSTRUCTION
    line, last_line, column, last_column = next(itertools.islice(code.co_positions(), instruction, None))
    same_end = [
        node
        for node in nodes_of(source)
        if isinstance(node, _Placed) and node.end_lineno == last_line and node.end_col_offset == last_column
    ]
    for node in reversed(same_end):
        if (node.lineno, node.col_offset) == (line, column):
            return node
    # In a chain of methods over several lines, an instruction starts at the method's own name.
    return next((node for node in reversed(same_end) if isinstance(node, ast.Call | ast.Attribute)), None)


@functools.cache
def text_of(node: ast.AST) -> str:
    """Write a node as code that is short enough for a sentence."""
    text = values.printable(ast.unparse(node))
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…"


def called_function(node: ast.AST | None) -> str:
    """Return `name` if the node is `name(…)`, or else an empty string."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def called_method(node: ast.AST | None) -> str:
    """Return `name` if the node is `something.name(…)`, or else an empty string."""
    return node.func.attr if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else ""


def peek(expression: ast.expr, frame: FrameType) -> Any:
    """Return the value that `expression` has in `frame`, or UNKNOWN if it fails or calls any function but `len`."""
    code = _compiled_if_harmless(expression)
    try:
        return eval(code, frame.f_globals, dict(frame.f_locals)) if code else UNKNOWN
    except Exception:
        return UNKNOWN


@functools.cache
def _compiled_if_harmless(expression: ast.expr) -> CodeType | None:
    for node in all_nodes(expression):
        if not isinstance(node, _HARMLESS_NODES) and called_function(node) != "len":
            return None
        if isinstance(node, ast.Attribute) and node.attr.startswith("__"):  # The policy guards some of these.
            return None
    try:
        # Going through text turns the target of an assignment into an expression that is read.
        return compile(ast.unparse(expression), "<peek>", "eval")
    except SyntaxError:  # A slice is no expression by itself.
        return None


def operands(node: ast.AST | None, source: str) -> list[ast.expr]:
    """List the expressions whose values the operation `node` works on."""
    match node:
        case ast.Attribute(value=value) | ast.UnaryOp(operand=value) | ast.For(iter=value) | ast.Starred(value=value):
            return [value]
        case ast.Subscript(value=left, slice=right) | ast.BinOp(left=left, right=right):
            return [left, right]
        case ast.AugAssign():
            return [node.target, node.value]
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.Call():
            return list(node.args)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return [generator.iter for generator in node.generators]
        case ast.Tuple(ctx=ast.Store()):
            return [
                other.value for other in nodes_of(source) if isinstance(other, ast.Assign) and node in other.targets
            ]
    return []


def operand_that_is_none(node: ast.AST | None, frame: FrameType, message: str, source: str) -> ast.expr | None:
    """Return the operand of `node` that Python's `message` complains of for being None, if it can be told."""
    candidates = operands(node, source)
    is_about_whole_value = "not iterable" in message or "has no len" in message
    if isinstance(node, ast.Call) and "not callable" in message:
        candidates = [node.func]
    elif isinstance(node, ast.expr) and "not iterable" in message and _is_looped_over(node, source):
        candidates = [node]  # From Python 3.12 on, the instruction has the position of what the loop runs over.
    peeked = {candidate: peek(candidate, frame) for candidate in candidates}
    for candidate, value in peeked.items():
        if value is None:
            return candidate
    if isinstance(node, ast.Call) and not is_about_whole_value:
        return None  # The None may be inside an argument, as in `sum([1, None])`.
    calls = [candidate for candidate, value in peeked.items() if value is UNKNOWN and isinstance(candidate, ast.Call)]
    return calls[0] if len(calls) == 1 else None


def _is_looped_over(expression: ast.expr, source: str) -> bool:
    return any(isinstance(node, ast.For | ast.comprehension) and node.iter is expression for node in nodes_of(source))


def summaries(named_values: Iterable[tuple[str, object]]) -> dict[str, str]:
    """Describe each value in a few characters: a collection by its length. Other objects are left out."""
    described = {}
    for name, value in named_values:
        if value is None or type(value) in (bool, int, float, str):
            described[name] = values.display(value, MAX_TEXT // 2)
        elif isinstance(value, Sized) and type(value).__module__ in ("builtins", "collections"):
            described[f"len({name})"] = str(len(value))
    return described


def changes(first: dict[str, str], midway: dict[str, str], last: dict[str, str]) -> list[dict[str, str]]:
    """Compare summaries taken along a run, with the fields of `failures.Change`. What keeps changing comes first.

    A value that has not changed since midway is given as unchanged.
    """
    described = [
        {"expression": name, "first": value if midway[name] == value else first[name], "last": value}
        for name, value in last.items()
        if name in first and name in midway
    ]
    return sorted(described, key=lambda change: change["first"] == change["last"])[:_MAX_CHANGES]
