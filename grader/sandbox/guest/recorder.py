"""Records a case line by line, for the replay. Never used for marking: tracing is slow."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest.policy import FILENAME

MAX_STEPS = 400
MAX_VARIABLES = 20
MAX_VALUE = 4000
MAX_TOTAL = 1_000_000


def _encode(value: object) -> str:
    try:
        return values.encode(value, MAX_VALUE)
    except (values.TooLargeError, RecursionError):
        return values.LEFT_OUT


class Recorder:
    def __init__(self, printed: Callable[[], int], full: Callable[[], object]) -> None:
        self.steps: list[dict[str, Any]] = []
        self._printed, self._full = printed, full
        self._size = 0
        self._raising = False

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename != FILENAME or code.co_name.endswith(("comp>", "<genexpr>")):
            return None
        if event == "line" or (event == "return" and not self._raising):
            names = [name for name in frame.f_locals if name.isidentifier()][:MAX_VARIABLES]
            variables = [(name, _encode(frame.f_locals[name])) for name in names]
            step = {"line": frame.f_lineno, "function": code.co_name, "variables": variables}
            returned = _encode(argument) if event == "return" else None
            if event == "return" or not self.steps or not step.items() <= self.steps[-1].items():
                self.steps.append(step | {"printed": self._printed(), "returned": returned})
            self._size += sum(len(value) for _, value in variables) + 100
            if len(self.steps) >= MAX_STEPS or self._size > MAX_TOTAL:
                self._full()
        self._raising = event == "exception" or (self._raising and event == "return")
        return self._trace

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        sys.settrace(self._trace)
        try:
            yield
        finally:
            sys.settrace(None)
