"""Decides what becomes of a program that calls `input()` when no line is left.

It gets an EOFError, as in Python, so that it may read up to the end of its input and then go on. But a program that
catches the error only to ask again would never end. It is ended, and what it printed since that error is taken back.
"""

import builtins
import sys
import traceback
from collections import Counter
from collections.abc import Callable

from grader.sandbox.guest.policy import FILENAME
from grader.sandbox.guest.unwinding import Unwinding

# How often a program that names EOFError, and so expects it, may ask again from the same place.
_DELIBERATE_RETRIES = 20


class AskedAgain(Unwinding):
    """Ends a program that keeps asking for a line that will never come."""

    def as_end_of_file(self) -> EOFError:
        """Return the error that the program would have ended with, had it not caught it."""
        return EOFError(*self.args).with_traceback(self.__traceback__)


class EndOfInput:
    """Watches the builtin `input`. `printed_length` tells how many characters were printed so far."""

    def __init__(self, printed_length: Callable[[], int]) -> None:
        self._printed_length = printed_length
        self._allowed_retries = 0
        self._reads_by_place: Counter[frozenset[tuple[int, int]]] = Counter()
        self._last_error: BaseException | None = None
        self._length_at_first_error = 0
        self._taken_back: list[tuple[int, int]] = []
        # The line of the `input()` that ended a whole program during this command.
        self.line: int | None = None
        read_line = builtins.input

        def input(prompt: object = "", /) -> str:
            try:
                return read_line(prompt)
            except EOFError as error:
                self._note(error)
                raise

        input.__qualname__ = "input"  # An error about its arguments shows this name.
        vars(builtins)["input"] = input

    def adapt_to(self, source: str) -> None:
        """Take note of the program that this process serves."""
        self._allowed_retries = _DELIBERATE_RETRIES if "EOFError" in source else 0

    def reset(self) -> None:
        """Prepare for a command."""
        self._reads_by_place.clear()
        self._taken_back.clear()
        self.line = None

    def _note(self, error: EOFError) -> None:
        self._last_error = error
        if not self._reads_by_place:
            self._length_at_first_error = self._printed_length()
        # A set of the calls under way is the same at each turn of a loop, and at each level of a recursion.
        frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
        place = frozenset((id(frame.f_code), frame.f_lasti) for frame in frames)
        self._reads_by_place[place] += 1
        if self._reads_by_place[place] > 1 + self._allowed_retries:
            raise AskedAgain(*error.args) from None

    def caused(self, error: BaseException) -> bool:
        """Say whether `error` comes from an `input()` that found no line."""
        return error is self._last_error or isinstance(error, AskedAgain)

    def end_program(self, error: BaseException) -> None:
        """Note that a whole program has ended with an error that this object `caused`."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME]
        self.line = lines[-1] if lines else None
        if isinstance(error, AskedAgain):
            self._taken_back.append((self._length_at_first_error, self._printed_length()))
        self._reads_by_place.clear()

    def without_retries(self, printed: str) -> str:
        """Return the text of this command, less what a program printed while it asked again in vain."""
        for start, end in reversed(self._taken_back):
            printed = printed[:start] + printed[end:]
        return printed
