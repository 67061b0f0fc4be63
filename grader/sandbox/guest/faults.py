"""Describes an exception by the student's own lines, with the details that an explanation needs."""

import ast
import difflib
import itertools
import traceback
from collections.abc import Iterable, Sized
from types import FrameType, TracebackType
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest.policy import FILENAME, Forbidden

MAX_FRAMES = 12
MAX_MESSAGE = 500


def stack(frames: Iterable[tuple[FrameType, int | None]], filename: str = FILENAME) -> list[dict[str, Any]]:
    """Outermost first. Only frames of `filename`, with repeats folded."""
    folded: list[dict[str, Any]] = []
    lines = ((line, f.f_code.co_name) for f, line in frames if f.f_code.co_filename == filename and line)
    for (line, function), group in itertools.groupby(lines):
        folded.append({"line": line, "function": _short(function), "repeats": len(list(group))})
    return folded if len(folded) <= MAX_FRAMES else folded[:2] + folded[2 - MAX_FRAMES :]


def describe(error: BaseException, source: str, filename: str = FILENAME) -> dict[str, Any]:
    frames = stack(traceback.walk_tb(error.__traceback__), filename)
    if isinstance(error, Forbidden):
        frames = frames or _at(error.line)
        return {
            "end": "forbidden",
            "stack": frames,
            "error": {"kind": error.rule, "name": _short(error.name)},
        }
    facts: dict[str, Any] = {
        "kind": _short(type(error).__name__),
        "bases": [_short(base.__name__) for base in type(error).__mro__[:-1]],
    }
    if isinstance(error, SyntaxError) and not frames:
        facts |= {"message": _short(str(error.msg)), "column": error.offset}
        return {"end": "syntax", "stack": _at(error.lineno), "error": facts}
    try:
        facts["message"] = _short(str(error))
        facts |= _details(error, source)
    except Exception:  # Both may run the student's methods; the exception is reported all the same.
        pass
    return {"end": "raised", "stack": frames, "error": facts}


def _at(line: int | None) -> list[dict[str, Any]]:
    return [{"line": line, "function": "<module>"}] if line else []


def _short(text: str) -> str:
    return values.printable(text[:MAX_MESSAGE])


def _details(error: BaseException, source: str) -> dict[str, Any]:
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None:
        return {}
    frame = last.tb_frame
    if isinstance(error, NameError) and error.name:
        return _misspelt(error.name, [*frame.f_locals, *frame.f_globals, *frame.f_builtins])
    if isinstance(error, AttributeError) and error.name:
        return _misspelt(error.name, dir(error.obj)) | {"owner": _short(type(error.obj).__name__)}
    if isinstance(error, IndexError) and frame.f_code.co_filename == FILENAME:
        return _subscript(last, source)
    return {}


def _misspelt(name: str, known: Iterable[str]) -> dict[str, Any]:
    candidates = {each.lower(): each for each in sorted(known) if each.isidentifier() and each[:2] != "__"}
    close = difflib.get_close_matches(name.lower(), candidates, 1, 0.7)
    return {"name": _short(name), "suggestion": _short(candidates[close[0]]) if close else ""}


def _subscript(last: TracebackType, source: str) -> dict[str, Any]:
    """Finds the `x[i]` that failed, and reads `x` and `i` again if that calls no function but `len`."""
    frame = last.tb_frame
    position = next(itertools.islice(frame.f_code.co_positions(), last.tb_lasti // 2, None))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Subscript) and position == (
            node.lineno, node.end_lineno, node.col_offset, node.end_col_offset,
        ):  # fmt: skip
            calls = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
            if any(not isinstance(call, ast.Name) or call.id != "len" for call in calls):
                break
            scope = frame.f_globals | dict(frame.f_locals)
            sequence, index = (
                eval(compile(ast.Expression(part), "<index>", "eval"), scope) for part in (node.value, node.slice)
            )
            if isinstance(sequence, Sized) and isinstance(index, int):
                name = _short(ast.unparse(node.value))
                return {"name": name, "index": values.display(int(index)), "length": len(sequence)}
    return {}
