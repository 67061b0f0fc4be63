"""The standard streams of a program at the console: one screen for both outputs, and a keyboard that may be waiting."""

import builtins
import io
import sys
from collections.abc import Callable
from typing import Any

from grader.sandbox.guest.console import Console

# Of a long output, this many bytes are sent from its start and from its end, with `GAP` between them.
KEPT_AT_START = 4000
KEPT_AT_END = 16000
GAP = "\n[…]\n"


class _Keyboard(io.RawIOBase):
    """Gives one typed line at a time, as a terminal does. `next_line` returns nothing for the end of the input."""

    name = "<stdin>"

    def __init__(self, next_line: Callable[[], bytes]) -> None:
        self._next_line = next_line
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        line = self._unread or self._next_line()
        size = min(len(line), len(buffer))
        buffer[:size], self._unread = line[:size], line[size:]
        return size


def _input(prompt: object = "", /) -> str:
    print(prompt, end="")
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


_input.__name__ = _input.__qualname__ = "input"


class Terminal(Console):
    """Takes the place of the guest's `Console`. `overflow` is called when a program prints more than `limit` bytes."""

    def __init__(self, overflow: Callable[[], object], next_line: Callable[[], bytes], limit: int) -> None:
        self._next_line = next_line
        self._limit = limit
        super().__init__(overflow)
        vars(builtins)["input"] = _input
        self.start_entry()

    def _new_keyboard(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedReader(_Keyboard(self._next_line)), encoding="utf-8", newline="\n")

    def reset(self, typed: str, limit: int) -> None:
        """Do nothing between two commands, since the session says when an entry starts."""

    def start_entry(self) -> None:
        """Clear the screen, and allow as much output again."""
        self.flush()
        super().reset("", self._limit)
        sys.stderr = sys.stdout  # One stream keeps the two outputs in order.

    def clear(self) -> None:
        """Forget what was printed so far, which the user has seen."""
        self.flush()
        self._output.data.clear()

    def printed(self, *, whole: bool = False) -> str:
        data = self._output.data
        if len(data) <= KEPT_AT_START + KEPT_AT_END:
            return data.decode("utf-8", "replace")
        return data[:KEPT_AT_START].decode("utf-8", "ignore") + GAP + data[-KEPT_AT_END:].decode("utf-8", "ignore")
