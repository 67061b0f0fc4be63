"""Describes an exception by the student's own lines, with the details that an explanation needs.

The dictionaries built here have the fields of `protocol.Outcome`, `protocol.Error` and `protocol.Frame`.
"""

import ast
import itertools
import re
import traceback
from collections.abc import Iterable, Sequence
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, TracebackType
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest import expressions, places, unknown_names
from grader.sandbox.guest.policy import FILENAME, Forbidden

MAX_MESSAGE = 500
# Of a deep stack, only this many frames are kept at each end.
_OUTER_FRAMES = 2
_INNER_FRAMES = 10
_ABOUT_A_FUNCTION = re.compile(r"""(function|method)['"]""")
_MAX_KEYS = 6
_SEPARATORS = ";\t,|"


def describe(error: BaseException, source: str, filename: str = FILENAME) -> dict[str, Any]:
    """Return the outcome of a command that ended with `error`, which may be a syntax error or a breach of policy."""
    return _describe(error, source, filename) | {"place": places.of_error(error)}


def _describe(error: BaseException, source: str, filename: str) -> dict[str, Any]:
    frames = stack(traceback.walk_tb(error.__traceback__), filename)
    if isinstance(error, Forbidden):
        breach = {"kind": error.rule, "name": _shortened(error.name)}
        return {"end": "forbidden", "stack": frames or _top_level_stack(error.line), "error": breach}
    classes = type(error).__mro__[:-1]  # The last one is `object`.
    fields: dict[str, Any] = {
        "kind": _shortened(type(error).__name__),
        "bases": [_shortened(base.__name__) for base in classes],
    }
    if isinstance(error, SyntaxError) and not frames:  # With frames, the running program raised it.
        fields |= {"message": _shortened(str(error.msg)), "column": error.offset}
        return {"end": "syntax", "stack": _top_level_stack(error.lineno), "error": fields}
    try:
        fields["message"] = _shortened(str(error))
        fields |= _details(error, source)
    except Exception:  # Both lines may run the student's methods. The exception is reported all the same.
        pass
    return {"end": "raised", "stack": frames, "error": fields}


def stack(frames: Iterable[tuple[FrameType, int | None]], filename: str = FILENAME) -> list[dict[str, Any]]:
    """Return the frames that run `filename`, outermost first. A line that recursion repeats is listed once."""
    lines = ((line, frame.f_code.co_name) for frame, line in frames if frame.f_code.co_filename == filename and line)
    folded = [
        {"line": line, "function": _shortened(function), "repeats": len(list(repeats))}
        for (line, function), repeats in itertools.groupby(lines)
    ]
    if len(folded) > _OUTER_FRAMES + _INNER_FRAMES:
        return folded[:_OUTER_FRAMES] + folded[-_INNER_FRAMES:]
    return folded


def top_level_line(frames: Iterable[tuple[FrameType, int]]) -> int | None:
    """Return the running line of the top level. If that imports another file of the program, return that file's."""
    top_levels = [(frame.f_code, line) for frame, line in frames if frame.f_code.co_name == "<module>"]
    return next((line for code, line in reversed(top_levels) if code.co_filename == FILENAME), None)


def _top_level_stack(line: int | None) -> list[dict[str, Any]]:
    return [{"line": line, "function": "<module>"}] if line else []


def _shortened(text: str) -> str:
    return values.printable(text[:MAX_MESSAGE])


def innermost_entry(error: BaseException) -> TracebackType | None:
    """Return the last entry of an exception's traceback that is in the student's code."""
    innermost = None
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == FILENAME:
            innermost = entry
        entry = entry.tb_next
    return innermost


def _details(error: BaseException, source: str) -> dict[str, Any]:
    """Return what only the failing frame can tell, such as the name that was meant or the index that was used."""
    fields: dict[str, Any] = {}
    if isinstance(error, NameError | AttributeError) and error.name:
        fields["name"] = error.name
    if isinstance(error, AttributeError) and error.name:
        fields["owner"] = type(error.obj).__name__
        fields["suggestion"] = unknown_names.closest(error.name, dir(error.obj))
    if isinstance(empty_file := vars(error).get("empty_file"), str):  # `sql/in_folder.py` notes it.
        fields["name"] = empty_file
    entry = innermost_entry(error)
    if entry and entry.tb_next:
        fields["is_indirect"] = True
    elif entry:
        fields |= _details_of_line(error, entry, source)
    elif isinstance(error, NameError) and error.name:  # The slip is in a teacher's case, or in `cases.py`.
        *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
        fields["suggestion"] = unknown_names.closest(error.name, [*frame.f_globals, *frame.f_locals])
    return {field: _shortened(value) if isinstance(value, str) else value for field, value in fields.items()}


def _details_of_line(error: BaseException, entry: TracebackType, source: str) -> dict[str, Any]:
    frame = entry.tb_frame
    if isinstance(error, NameError):
        if unset := re.search(r"(?:local|free) variable '(\w+)'", str(error)):
            return {"name": unset[1], **unknown_names.describe_unset(unset[1], frame, source)}
        return unknown_names.describe_undefined(error.name, frame, source) if error.name else {}
    node = expressions.node_at(source, frame.f_code, entry.tb_lasti)
    if node is None:
        return {}
    operator = node.op if isinstance(node, ast.BinOp | ast.AugAssign) else node
    fields: dict[str, Any] = {"operation": type(operator).__name__}
    if isinstance(error, LookupError) and isinstance(node, ast.Subscript):
        return fields | _lookup_details(node, frame)
    if culprit := _culprit(error, node, frame, source):
        fields["expression"] = expressions.text_of(culprit)
    return fields


def _culprit(error: BaseException, node: ast.AST, frame: FrameType, source: str) -> ast.expr | None:
    """Return the operand of the failing operation that Python's message is about, if it can be told."""
    message = str(error)
    if "NoneType" in message:
        return expressions.operand_that_is_none(node, frame, message, source)
    match node:
        case ast.Call() if "not callable" in message:
            return node.func
        case ast.Attribute() | ast.Subscript():
            return node.value
        case ast.BinOp(right=divisor) | ast.AugAssign(value=divisor) if isinstance(error, ZeroDivisionError):
            return divisor if expressions.peek(divisor, frame) == 0 else None
    return _variable_holding_a_function(node, frame, source) if _ABOUT_A_FUNCTION.search(message) else None


def _variable_holding_a_function(node: ast.AST, frame: FrameType, source: str) -> ast.Name | None:
    """Return the operand that holds a function or a method under another name, as `t` does after `t = u.copy`."""
    for operand in [node, *expressions.operands(node, source)]:
        if isinstance(operand, ast.Name):
            value = expressions.peek(operand, frame)
            is_function = isinstance(value, FunctionType | BuiltinFunctionType | MethodType)
            if is_function and value.__name__ not in (operand.id, "<lambda>"):
                return operand
    return None


def _lookup_details(subscript: ast.Subscript, frame: FrameType) -> dict[str, Any]:
    """Describe the `container[index]` that failed, by evaluating its two parts again."""
    container = expressions.peek(subscript.value, frame)
    fields: dict[str, Any] = {"name": expressions.text_of(subscript.value)}
    if isinstance(container, dict | list) and len(container) == 1:
        fields["separator"] = _separator_in(next(iter(container)))
    if isinstance(container, dict):
        keys = [values.display(key, expressions.MAX_TEXT) for key in itertools.islice(container, _MAX_KEYS)]
        return fields | {"keys": keys, "length": len(container)}
    index = expressions.peek(subscript.slice, frame)
    if isinstance(container, Sequence) and isinstance(index, int):
        return fields | {"index": values.display(int(index)), "length": len(container)}
    return {}


def _separator_in(member: object) -> str:
    """Return the commonest separator of columns in a text. A comma with a space after it is only punctuation."""
    if type(member) is not str:
        return ""
    text = member.replace(", ", " ")
    separator = max(_SEPARATORS, key=text.count)
    return separator.replace("\t", "\\t") if separator in text else ""
