"""What an explanation may look at besides the failure itself: the answer key, the source, and the clues in it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError
from werkzeug.utils import cached_property

from grader.grading.answer_key import AnswerKey
from grader.grading.source import line_of_file
from grader.i18n import Text
from grader.sandbox import runner
from grader.sandbox.guest import joined_source
from grader.sandbox.guest.clues import MAX_CLUES_OF_A_KIND, MAX_NAME
from grader.sandbox.guest.joined_source import SourceFile
from grader.sandbox.guest.suspects import Edit
from grader.sandbox.protocol import End, Outcome

# No source that is accepted has this many lines.
_Line = Annotated[int, Field(ge=1, le=1_000_000)]
_Name = Annotated[str, Field(max_length=MAX_NAME)]


@dataclass(frozen=True)
class Clue:
    """A place in the source that may explain a failure. `sandbox/guest/clues.py` lists the kinds."""

    kind: _Name
    line: _Line
    last_line: _Line
    # The function, method or variable concerned, if any.
    name: _Name
    # For a suspect, the changes that would mend it. `sandbox/guest/suspects.py` describes them.
    edits: tuple[Edit, ...] = ()

    def spans(self, line: int) -> bool:
        return self.line <= line <= self.last_line


_CLUES_BY_KIND = TypeAdapter(dict[str, tuple[Clue, ...]])


@dataclass(frozen=True)
class Context:
    """The program whose failures are being explained, and the answer key that it was graded against."""

    key: AnswerKey
    # For several files, their joined source. Every line is counted in it, until `file_lines.py` names the files.
    source: str
    # The names that the program's top level defined.
    defined: tuple[str, ...]
    # The outcome of the search for clues, if the program's own child made one.
    clue_search: Outcome | None = None
    # A line of each top-level statement that met a limit, which a second run must not wait for again.
    stopped_lines: tuple[int, ...] = ()
    # The functions that the failing shown cases use, as far as these have been explained.
    subjects_met: set[tuple[str, ...]] = field(default_factory=set)
    # At the console, the program alone. In `source`, the lines that were typed follow it.
    program: str | None = None

    @cached_property
    def files(self) -> list[SourceFile]:
        return joined_source.split(self.source if self.program is None else self.program)

    def line_name(self, number: int | None) -> Text | int | None:
        """Return what follows the word "line" in a sentence: its number, and its file if there are several."""
        if number is None or len(self.files) == 1 or number >= self.files[-1].lines.stop:
            return number
        file, own_number = joined_source.locate(self.files, number)
        return line_of_file(own_number, file)

    def source_line(self, number: int | None) -> str:
        """Return the line of that number, counted from 1, or an empty string if there is none."""
        lines = self.source.split("\n")
        if number is None or not 1 <= number <= len(lines):
            return ""
        return lines[number - 1]

    @cached_property
    def _clues_by_kind(self) -> dict[str, tuple[Clue, ...]]:
        """All the clues in the source. They are sought in a child, since a hostile source can exhaust the parser."""
        clues = _read_clues(self.clue_search) if self.clue_search else None
        if clues is None:
            clues = _read_clues(runner.search_for_clues(self.key.sandbox, self.source, self.key.pace))
        return clues or {}

    def clues(self, kind: str) -> tuple[Clue, ...]:
        """Return the clues of that kind."""
        return self._clues_by_kind.get(kind, ())[:MAX_CLUES_OF_A_KIND]

    def first_clue(self, kind: str, names: Collection[str] | None = None) -> Clue | None:
        """Return the first clue of that kind. With `names`, it must be about one of them."""
        for clue in self.clues(kind):
            if names is None or clue.name in names:
                return clue
        return None

    def clue_around(self, kind: str, line: int) -> Clue | None:
        """Return the innermost clue of that kind that spans `line`."""
        for clue in reversed(self.clues(kind)):
            if clue.spans(line):
                return clue
        return None


def _read_clues(search: Outcome) -> dict[str, tuple[Clue, ...]] | None:
    """Return the clues that a search found, or None if it failed. A program may have upset the one in its own child."""
    if search.end is not End.RETURNED:
        return None
    try:
        return _CLUES_BY_KIND.validate_json(search.value)
    except ValidationError:
        return None
