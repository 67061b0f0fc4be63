"""The standard input and output of the running program, which are kept in memory and have a limit."""

import builtins
import io
import sys
from collections.abc import Callable
from typing import Any

# How many bytes of output are sent back when the output is only shown, and not compared.
KEPT_OUTPUT = 4000


class _Sink(io.RawIOBase):
    """An output stream that keeps `room` bytes, and calls `overflow` when more are written."""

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
        """Stay open, so that a program that closes its output does not spoil the next case."""


class _Keyboard(io.StringIO):
    """The standard input, which holds the lines that a case types."""

    def close(self) -> None:
        """Stay open for the next case."""


def _input(prompt: object = "", /) -> str:
    """Read a line as `input` does, but do not print the prompt, whose wording should not decide a verdict."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def _text_stream(sink: _Sink) -> io.TextIOWrapper:
    return io.TextIOWrapper(sink, encoding="utf-8", errors="backslashreplace", newline="\n")  # type: ignore[arg-type]


class Console:
    """The three standard streams of this process. `overflow` is called when a program prints too much."""

    def __init__(self, overflow: Callable[[], object]) -> None:
        self._output = _Sink(overflow)
        self._errors = _Sink(overflow)
        self._stdout = _text_stream(self._output)
        self._stderr = _text_stream(self._errors)
        self._stdin = _Keyboard()
        vars(builtins)["input"] = _input

    def reset(self, typed: str, limit: int) -> None:
        """Prepare for a command, which can read the text `typed` and print `limit` bytes to each stream."""
        for sink in (self._output, self._errors):
            sink.data.clear()
            sink.room = limit
        self._stdin.seek(0)
        self._stdin.truncate()
        self._stdin.write(typed)
        self._stdin.seek(0)
        sys.stdin, sys.stdout, sys.stderr = self._stdin, self._stdout, self._stderr

    def flush(self) -> None:
        """Pass on what the text streams still hold, so that it is counted and `printed` sees it."""
        self._stdout.flush()
        self._stderr.flush()

    def length(self) -> int:
        """Count the characters printed to standard output so far."""
        self.flush()
        return len(self.printed(whole=True))

    def printed(self, *, whole: bool = False) -> str:
        """Return the start of both outputs, to be shown, or with `whole` all of standard output, to be compared."""
        if whole:
            return self._output.data.decode("utf-8", "replace")
        both = self._output.data[:KEPT_OUTPUT] + self._errors.data[:KEPT_OUTPUT]
        return both[:KEPT_OUTPUT].decode("utf-8", "replace")
