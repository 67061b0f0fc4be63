"""Describes an exception by the student's own lines, with the details that an explanation needs.

The dictionaries built here have the fields of `protocol.Outcome`, `protocol.Error` and `protocol.Frame`.
"""

import ast
import difflib
import itertools
import traceback
from collections.abc import Iterable, Sized
from types import FrameType, TracebackType
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest.policy import FILENAME, Forbidden

MAX_MESSAGE = 500
# Of a deep stack, only this many frames are kept at each end.
_OUTER_FRAMES = 2
_INNER_FRAMES = 10
# How alike two names must be, from 0 to 1, for one to be suggested in place of the other.
_MIN_LIKENESS = 0.7
_BYTES_PER_INSTRUCTION = 2


def describe(error: BaseException, source: str, filename: str = FILENAME) -> dict[str, Any]:
    """Return the outcome of a command that ended with `error`, which may be a syntax error or a breach of policy."""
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
    places = ((line, frame.f_code.co_name) for frame, line in frames if frame.f_code.co_filename == filename and line)
    folded = [
        {"line": line, "function": _shortened(function), "repeats": len(list(repeats))}
        for (line, function), repeats in itertools.groupby(places)
    ]
    if len(folded) > _OUTER_FRAMES + _INNER_FRAMES:
        return folded[:_OUTER_FRAMES] + folded[-_INNER_FRAMES:]
    return folded


def _top_level_stack(line: int | None) -> list[dict[str, Any]]:
    return [{"line": line, "function": "<module>"}] if line else []


def _shortened(text: str) -> str:
    return values.printable(text[:MAX_MESSAGE])


def _details(error: BaseException, source: str) -> dict[str, Any]:
    """Return what only the failing frame can tell: the name that was probably meant, or the index that was used."""
    innermost = error.__traceback__
    if innermost is None:
        return {}
    while innermost.tb_next:
        innermost = innermost.tb_next
    frame = innermost.tb_frame
    if isinstance(error, NameError) and error.name:
        return _name_details(error.name, [*frame.f_locals, *frame.f_globals, *frame.f_builtins])
    if isinstance(error, AttributeError) and error.name:
        return _name_details(error.name, dir(error.obj)) | {"owner": _shortened(type(error.obj).__name__)}
    if isinstance(error, IndexError) and frame.f_code.co_filename == FILENAME:
        return _index_details(innermost, source)
    return {}


def _name_details(unknown: str, known: Iterable[str]) -> dict[str, Any]:
    """Return the unknown name, and the known one that is closest to it if any is close."""
    by_lower_case = {name.lower(): name for name in sorted(known) if name.isidentifier() and not name.startswith("__")}
    closest = difflib.get_close_matches(unknown.lower(), by_lower_case, n=1, cutoff=_MIN_LIKENESS)
    suggestion = by_lower_case[closest[0]] if closest else ""
    return {"name": _shortened(unknown), "suggestion": _shortened(suggestion)}


def _index_details(innermost: TracebackType, source: str) -> dict[str, Any]:
    """Return the index and the length in the `sequence[index]` that failed, by evaluating its two parts again."""
    subscript = _failing_subscript(innermost, source)
    if subscript is None or _may_have_side_effects(subscript):
        return {}
    scope = innermost.tb_frame.f_globals | dict(innermost.tb_frame.f_locals)
    sequence = _evaluate(subscript.value, scope)
    index = _evaluate(subscript.slice, scope)
    if not isinstance(sequence, Sized) or not isinstance(index, int):
        return {}
    name = _shortened(ast.unparse(subscript.value))
    return {"name": name, "index": values.display(int(index)), "length": len(sequence)}


def _failing_subscript(innermost: TracebackType, source: str) -> ast.Subscript | None:
    """Find the node that has the same position in the source as the instruction that failed."""
    positions = innermost.tb_frame.f_code.co_positions()
    instruction = innermost.tb_lasti // _BYTES_PER_INSTRUCTION
    failing_position = next(itertools.islice(positions, instruction, None))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Subscript):
            position = (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset)
            if position == failing_position:
                return node
    return None


def _may_have_side_effects(expression: ast.expr) -> bool:
    """Say whether an expression calls any function but `len`."""
    functions = [node.func for node in ast.walk(expression) if isinstance(node, ast.Call)]
    return not all(isinstance(function, ast.Name) and function.id == "len" for function in functions)


def _evaluate(expression: ast.expr, scope: dict[str, Any]) -> object:
    return eval(compile(ast.Expression(expression), "<index>", "eval"), scope)
