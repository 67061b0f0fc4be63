"""Standard input and output of the running code, in memory and capped."""

import builtins
import io
import sys
from collections.abc import Callable
from typing import Any

KEPT_OUTPUT = 4000


class _Sink(io.RawIOBase):
    def __init__(self, overflow: Callable[[], object]) -> None:
        self.overflow = overflow
        self.data = bytearray()
        self.room = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.data += data[: max(self.room, 0)]
        self.room -= len(data)
        if self.room < 0:
            self.overflow()
        return len(data)

    def close(self) -> None:
        """A program that closes its output must not spoil the next case."""


class _Keyboard(io.StringIO):
    def close(self) -> None:
        """Stays open for the next case."""


def _input(prompt: object = "", /) -> str:
    """The prompt is not output: its wording should not decide a verdict."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


class Console:
    def __init__(self, overflow: Callable[[], object]) -> None:
        self._out, self._err = _Sink(overflow), _Sink(overflow)
        self._stdout, self._stderr = (
            io.TextIOWrapper(sink, "utf-8", "backslashreplace", newline="\n")  # type: ignore[type-var]
            for sink in (self._out, self._err)
        )
        self._stdin = _Keyboard()
        vars(builtins)["input"] = _input

    def reset(self, typed: str, limit: int) -> None:
        for sink in (self._out, self._err):
            sink.data.clear()
            sink.room = limit
        self._stdin.seek(0)
        self._stdin.truncate()
        self._stdin.write(typed)
        self._stdin.seek(0)
        sys.stdin, sys.stdout, sys.stderr = self._stdin, self._stdout, self._stderr

    def flush(self) -> None:
        self._stdout.flush()
        self._stderr.flush()

    def length(self) -> int:
        self.flush()
        return len(self.printed(whole=True))

    def printed(self, *, whole: bool = False) -> str:
        """Standard error is for the student's eyes, so it is left out of output that will be compared."""
        data = self._out.data if whole else (self._out.data[:KEPT_OUTPUT] + self._err.data)[:KEPT_OUTPUT]
        return data.decode("utf-8", "replace")
