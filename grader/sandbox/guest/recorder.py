"""Records a case line by line, for the replay. It is never used for a verdict, since tracing is slow."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest.policy import FILENAME

MAX_STEPS = 400
MAX_VARIABLES = 20
# These three are in characters: one encoded value, the whole recording, and what a step takes besides its variables.
MAX_VALUE = 4000
MAX_TOTAL = 1_000_000
_STEP_OVERHEAD = 100

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class Recorder:
    """Collects the steps of a running case, with the fields of `protocol.Step`.

    `printed_length` tells how many characters were printed so far. `on_full` is called when no more steps fit.
    """

    def __init__(self, printed_length: Callable[[], int], on_full: Callable[[], object]) -> None:
        self.steps: list[dict[str, Any]] = []
        self._printed_length = printed_length
        self._on_full = on_full
        self._size = 0
        self._is_raising = False

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        """Record the student's lines that run inside this block."""
        sys.settrace(self._trace)
        try:
            yield
        finally:
            sys.settrace(None)

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Handle one event of `sys.settrace`. Returning None asks for no further event from that frame."""
        if not _is_recorded(frame.f_code):
            return None
        if event == "return":
            if not self._is_raising:  # Python also reports a return when an exception leaves a function.
                self._add(_state(frame), returned=_encode(argument))
            return self._trace
        if event == "line":
            self._add(_state(frame), returned=None)
        self._is_raising = event == "exception"
        return self._trace

    def _add(self, state: dict[str, Any], returned: str | None) -> None:
        """Add a step, unless it is the same line again with the same variables."""
        if returned is not None or not self._repeats_last_step(state):
            self.steps.append(state | {"printed": self._printed_length(), "returned": returned})
        # A repeated line counts too, so that `while True: pass` fills the recording.
        self._size += _STEP_OVERHEAD + sum(len(value) for _, value in state["variables"])
        if len(self.steps) >= MAX_STEPS or self._size > MAX_TOTAL:
            self._on_full()

    def _repeats_last_step(self, state: dict[str, Any]) -> bool:
        if not self.steps:
            return False
        return all(self.steps[-1][field] == value for field, value in state.items())


def _is_recorded(code: CodeType) -> bool:
    return code.co_filename == FILENAME and code.co_name not in _COMPREHENSIONS


def _state(frame: FrameType) -> dict[str, Any]:
    """Return where a frame is, and its variables. A name that is not an identifier is one of Python's own."""
    names = [name for name in frame.f_locals if name.isidentifier()]
    variables = [(name, _encode(frame.f_locals[name])) for name in names[:MAX_VARIABLES]]
    return {"line": frame.f_lineno, "function": frame.f_code.co_name, "variables": variables}


def _encode(value: object) -> str:
    try:
        return values.encode(value, MAX_VALUE)
    except (values.TooLargeError, RecursionError):
        return values.LEFT_OUT
