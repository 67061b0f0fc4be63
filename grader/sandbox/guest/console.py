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

    def __init__(self, name: str, overflow: Callable[[], object]) -> None:
        self.name = name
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


# A student may read this name in an error about `sys.stdout.buffer`.
_Sink.__name__ = _Sink.__qualname__ = "RawIOBase"


def _input(prompt: object = "", /) -> str:
    """Read a line as `input` does, but do not print the prompt, whose wording should not decide a verdict."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


_input.__name__ = _input.__qualname__ = "input"
PYTHONS_INPUT = input


def _is_usable(stream: io.TextIOWrapper) -> bool:
    """Say whether the program has neither closed a stream nor taken its buffer away."""
    return stream.buffer is not None and not stream.closed


def _text_stream(sink: _Sink) -> io.TextIOWrapper:
    return io.TextIOWrapper(sink, encoding="utf-8", errors="backslashreplace", newline="\n")


class Console:
    """The three standard streams of this process. `overflow` is called when a program prints too much."""

    def __init__(self, overflow: Callable[[], object]) -> None:
        self._output = _Sink("<stdout>", overflow)
        self._errors = _Sink("<stderr>", overflow)
        self._stdout = _text_stream(self._output)
        self._stderr = _text_stream(self._errors)
        self._stdin = self._new_keyboard()
        self._typed = ""
        vars(builtins)["input"] = _input

    def _new_keyboard(self) -> io.TextIOWrapper:
        """Make a standard input, which will hold the lines that a case types."""
        typed = io.BytesIO()
        typed.name = "<stdin>"
        return io.TextIOWrapper(typed, encoding="utf-8", errors="surrogateescape", newline="\n")

    def reset(self, typed: str, limit: int) -> None:
        """Prepare for a command, which can read the text `typed` and print `limit` bytes to each stream."""
        for sink in (self._output, self._errors):
            sink.data.clear()
            sink.room = limit
        # The streams stay the same objects if they can, since the program may hold them under names of its own.
        if not _is_usable(self._stdin):
            self._stdin = self._new_keyboard()
        if not _is_usable(self._stdout):
            self._stdout = _text_stream(self._output)
        if not _is_usable(self._stderr):
            self._stderr = _text_stream(self._errors)
        if typed or self._typed:  # Most cases type nothing.
            self._typed = typed
            self._stdin.seek(0)
            self._stdin.buffer.truncate(0)
            self._stdin.buffer.write(typed.encode("utf-8", "replace"))
            self._stdin.seek(0)
        sys.stdin, sys.stdout, sys.stderr = self._stdin, self._stdout, self._stderr

    def flush(self) -> None:
        """Pass on what the text streams still hold, so that it is counted and `printed` sees it."""
        for stream in (self._stdout, self._stderr, sys.stdout):  # The program may have wrapped its output anew.
            if type(stream) is io.TextIOWrapper:
                try:
                    stream.flush()
                except ValueError:  # It is closed or detached.
                    continue

    def length(self) -> int:
        """Count the characters printed to standard output so far."""
        self.flush()
        return len(self.printed(whole=True))

    def printed(self, *, whole: bool = False) -> str:
        """Return the start of both outputs, to be shown, or with `whole` all of standard output, to be compared."""
        if not self._output.data and not self._errors.data:
            return ""
        if whole:
            return self._output.data.decode("utf-8", "replace")
        both = self._output.data[:KEPT_OUTPUT] + self._errors.data[:KEPT_OUTPUT]
        return both[:KEPT_OUTPUT].decode("utf-8", "replace")
