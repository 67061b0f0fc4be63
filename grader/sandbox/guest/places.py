"""Finds the file and the line of an exercise at which a failure happened, for the exercise's author.

A stack holds the lines of the program alone. A place may also be in the preamble, in `cases.py` or in a helper.
"""

import re
import traceback
from collections.abc import Iterable, Mapping
from types import FrameType
from typing import Any

from grader.cases import MisuseError
from grader.sandbox.guest import joined_source
from grader.sandbox.guest.vocabulary import FILENAME

# An exercise's code is compiled under these names. Python's own files and ours have a whole path.
_FILE_OF_AN_EXERCISE = re.compile(r"<submission>|<preamble>|\w{1,200}\.py")
_MAX_LINE = 10_000_000


def innermost(frames: Iterable[tuple[FrameType, int | None]]) -> tuple[str, int] | None:
    """Return the file and line of the last frame that runs an exercise's code. `frames` start with the outermost."""
    for frame, line in reversed(list(frames)):
        if line and _FILE_OF_AN_EXERCISE.fullmatch(frame.f_code.co_filename):
            return frame.f_code.co_filename, line
    return None


def of_error(error: BaseException) -> tuple[str, int] | None:
    """Return the file and line that raised `error`, or that Python could not read."""
    if isinstance(error, MisuseError) and error.place:
        return error.place
    if isinstance(error, SyntaxError):
        file, line = error.filename, error.lineno
        # A program may raise one itself, with anything in these fields.
        if type(file) is str and type(line) is int and 0 < line < _MAX_LINE and _FILE_OF_AN_EXERCISE.fullmatch(file):
            return file, line
    return innermost(traceback.walk_tb(error.__traceback__))


class InFiles:
    """Turns lines of a joined `source` into those of its files. `paths` are their names in the exercise's folder."""

    def __init__(self, source: str = "", paths: Mapping[str, str] | None = None) -> None:
        self._files = joined_source.split(source)
        self._paths = paths or {}

    def described(self, outcome: dict[str, Any]) -> dict[str, Any]:
        """Return an outcome whose place, and whose message on a syntax error, count lines in each file."""
        if outcome["end"] == "syntax" and len(self._files) > 1:
            error = outcome["error"]
            error["message"] = joined_source.with_own_line_numbers(self._files, error["message"])
        if not self._paths:
            return outcome
        place = outcome["place"]
        if not place and outcome["stack"]:  # The policy has refused this line, which never ran.
            place = FILENAME, outcome["stack"][-1]["line"]
        if place and place[0] == FILENAME:
            file, line = joined_source.locate(self._files, place[1])
            outcome["place"] = self._paths.get(file, file), line
        return outcome
