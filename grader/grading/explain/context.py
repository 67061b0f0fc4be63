"""What an explanation may look at besides the failure itself: the answer key, the source, and the clues in it."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic import TypeAdapter
from werkzeug.utils import cached_property

from grader.grading.answer_key import AnswerKey
from grader.sandbox import runner
from grader.sandbox.protocol import End, Limits, command

_CLUE_LIMITS = Limits(cpu=1)


@dataclass(frozen=True)
class Clue:
    """A place in the source that may explain a failure. `sandbox/guest/clues.py` lists the kinds."""

    kind: str
    line: int
    last_line: int
    # The function, method or variable concerned, if any.
    name: str


_CLUES = TypeAdapter(tuple[Clue, ...])


@dataclass(frozen=True)
class Context:
    """The program whose failures are being explained, and the answer key that it was graded against."""

    key: AnswerKey
    source: str
    # The names that the program's top level defined.
    defined: tuple[str, ...]

    def source_line(self, number: int | None) -> str:
        """Return the line of that number, counted from 1, or an empty string if there is none."""
        lines = self.source.split("\n")
        if number is None or not 1 <= number <= len(lines):
            return ""
        return lines[number - 1]

    @cached_property
    def clues(self) -> tuple[Clue, ...]:
        """All the clues in the source. They are sought in a child, since a hostile source can exhaust the parser."""
        [outcome] = runner.ask(self.key.sandbox, _CLUE_LIMITS, command("clues", source=self.source), pace=self.key.pace)
        if outcome.end is not End.RETURNED:
            return ()
        return _CLUES.validate_json(outcome.value)

    def first_clue(self, kind: str, names: Collection[str] | None = None) -> Clue | None:
        """Return the first clue of that kind. With `names`, it must be about one of them."""
        for clue in self.clues:
            if clue.kind == kind and (names is None or clue.name in names):
                return clue
        return None

    def clue_around(self, kind: str, line: int) -> Clue | None:
        """Return the innermost clue of that kind that spans `line`."""
        for clue in reversed(self.clues):
            if clue.kind == kind and clue.line <= line <= clue.last_line:
                return clue
        return None
