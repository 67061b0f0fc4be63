"""Follows a failing case in a second run, to learn what its explanation needs. It is never used for a verdict."""

import ast
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from grader.sandbox.guest import exceptions, expressions, origins
from grader.sandbox.guest.loops import LoopRun
from grader.sandbox.guest.origins import TracedCall
from grader.sandbox.guest.policy import FILENAME

# A trace stops after this many lines, or at this depth of calls, which is just short of Python's usual limit.
MAX_LINES = 20_000
MAX_TRACED_DEPTH = 800
MAX_ANSWERS = 40
# A recursion is followed to this depth, and for this many calls. Its depth is looked at once in so many calls.
MAX_DEPTH = 20_000
_MAX_CALLS = 200_000
_CALLS_BETWEEN_LOOKS = 1000
# Each run of a loop costs as much as this many lines, since its condition's values are read.
_LINES_PER_LOOP_RUN = 10


class Tracer:
    """Notes the lines and the calls of the student's code. `stop` is called when there is no more to learn."""

    def __init__(self, source: str, stop: Callable[[], object]) -> None:
        self._source = source
        self._stop = stop
        self._loops = {node.lineno: node for node in expressions.nodes_of(source) if isinstance(node, ast.While)}
        self._lines_left = MAX_LINES
        self._lines_reached: set[int] = set()
        self._running: list[TracedCall] = []
        self._calls: dict[FrameType, TracedCall] = {}
        self._loop_runs: dict[tuple[TracedCall, int], LoopRun] = {}
        self._answers: list[tuple[TracedCall, str]] = []
        self._last_error: BaseException | None = None

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        """Handle a call, for `sys.settrace`. Returning None asks for no further event from that frame."""
        if frame.f_code.co_filename != FILENAME:
            return None
        call = TracedCall(frame)
        if self._running and frame.f_back is self._running[-1].frame:
            caller = self._running[-1]
            call = TracedCall(frame, caller, len(caller.lines), caller.frame.f_lasti)
            caller.callees.append(call)
        self._running.append(call)
        self._calls[frame] = call
        if len(self._running) > MAX_TRACED_DEPTH:
            self._stop()
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        call = self._running[-1]
        if event == "line":
            self._on_line(call, frame.f_lineno)
        elif event == "exception":
            self._last_error = argument[1]
        elif event == "return":
            self._running.pop()
            # Python also reports a return when an exception leaves a function.
            if not self._running and not call.is_raising and len(self._answers) < MAX_ANSWERS:
                self._answers.append((call, type(argument).__name__))
        call.is_raising = event == "exception"
        return self._on_event

    def _on_line(self, call: TracedCall, line: int) -> None:
        if line in self._loops:
            self._on_loop_line(call, self._loops[line])
        call.lines.append(line)
        self._lines_reached.add(line)
        self._lines_left -= 1
        if self._lines_left < 0:
            self._stop()

    def _on_loop_line(self, call: TracedCall, loop: ast.While) -> None:
        previous_line = call.lines[-1] if call.lines else 0
        run = self._loop_runs.get((call, loop.lineno))
        if run is None or not _spans(loop, previous_line):
            self._loop_runs[call, loop.lineno] = LoopRun(loop, call.frame, self._source)
            self._lines_left -= _LINES_PER_LOOP_RUN
        elif previous_line >= loop.body[0].lineno:  # Otherwise this is a condition that takes several lines.
            run.turn()
            if run.repeats:
                self._stop()

    def describe(self) -> dict[str, Any]:
        """Return the fields of `failures.Evidence` that a trace fills."""
        fields: dict[str, Any] = {
            "lines_reached": sorted(self._lines_reached),
            "answers": [self._describe_answer(call, type_name) for call, type_name in self._answers],
            "origin": self._origin_of_culprit(),
            "recursion": _describe_recursion([call.frame for call in self._running]),
        }
        running = set(self._running)
        runs = [
            run
            for (call, _), run in self._loop_runs.items()
            if call in running and call.lines and (run.repeats or _spans(run.loop, call.lines[-1]))
        ]
        if runs:
            fields["loop"] = max(runs, key=lambda run: (run.repeats, run.turns)).describe()
        return fields

    def _describe_answer(self, call: TracedCall, type_name: str) -> dict[str, Any]:
        return {
            "function": call.frame.f_code.co_name[: expressions.MAX_TEXT],
            "line": call.lines[-1] if call.lines else call.frame.f_code.co_firstlineno,
            "type_name": type_name[: expressions.MAX_TEXT],
            "origin": origins.of_result(call, self._source) if type_name == "NoneType" else None,
        }

    def _origin_of_culprit(self) -> origins.Origin | None:
        """Find where the None, or the text typed at `input()`, that the last exception complains of came from."""
        entry = exceptions.innermost_entry(self._last_error) if self._last_error else None
        if entry is None or entry.tb_next or entry.tb_frame not in self._calls:
            return None
        frame, message = entry.tb_frame, str(self._last_error)
        node = expressions.node_at(self._source, frame.f_code, entry.tb_lasti)
        if "NoneType" in message:
            operand = expressions.operand_that_is_none(node, frame, message, self._source)
            return origins.of_operand(self._calls[frame], operand, self._source) if operand else None
        for operand in expressions.operands(node, self._source):
            origin = origins.of_operand(self._calls[frame], operand, self._source)
            if origin and origin["kind"] == "input":
                return origin
        return None


def _spans(loop: ast.While, line: int) -> bool:
    return loop.lineno <= line <= (loop.end_lineno or loop.lineno)


class DepthGauge:
    """Lets a recursion go far deeper than Python usually does, to see whether it ends. `stop` is called if not."""

    def __init__(self, stop: Callable[[], object]) -> None:
        self._stop = stop
        self._calls = 0
        sys.setrecursionlimit(MAX_DEPTH + 2 * _CALLS_BETWEEN_LOOKS)

    def on_call(self, _frame: FrameType, _event: str, _argument: Any) -> None:
        """Handle a call, for `sys.settrace`."""
        self._calls += 1
        if self._calls % _CALLS_BETWEEN_LOOKS == 0 and (self._calls >= _MAX_CALLS or _is_deeper_than(MAX_DEPTH + 100)):
            self._stop()

    def describe(self) -> dict[str, Any]:
        """Return the fields of `failures.Evidence` that this run fills."""
        return {"recursion": _describe_recursion(list(_student_frames())[::-1])}


def _is_deeper_than(depth: int) -> bool:
    try:
        sys._getframe(depth)
    except ValueError:
        return False
    return True


def _student_frames() -> Iterator[FrameType]:
    """Yield the frames of the student's code that are running, from the innermost outwards."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename == FILENAME:
            yield frame
        frame = frame.f_back


def _describe_recursion(frames: list[FrameType]) -> dict[str, Any] | None:
    """Return the fields of `failures.Recursion` for frames listed outermost first, if a function is there twice."""
    named_codes = Counter(frame.f_code for frame in frames[:MAX_DEPTH] if frame.f_code.co_name.isidentifier())
    if not named_codes or max(named_codes.values()) == 1:
        return None
    [(code, _)] = named_codes.most_common(1)
    calls = [frame for frame in frames[:MAX_DEPTH] if frame.f_code is code]
    parameters = code.co_varnames[: code.co_argcount]
    first, midway, last = (
        expressions.summaries((name, frame.f_locals[name]) for name in parameters if name in frame.f_locals)
        for frame in (calls[0], calls[len(calls) // 2], calls[-1])
    )
    function = code.co_name[: expressions.MAX_TEXT]
    return {"function": function, "depth": len(frames), "changes": expressions.changes(first, midway, last)}
