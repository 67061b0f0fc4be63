"""What explanations may look at besides the failure itself."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from pydantic import TypeAdapter

from grader.grading.answer_key import AnswerKey
from grader.sandbox import runner
from grader.sandbox.protocol import End, Limits, command


@dataclass(frozen=True)
class Clue:
    kind: str
    line: int
    last_line: int
    name: str


_CLUES = TypeAdapter(tuple[Clue, ...])


@dataclass(frozen=True)
class Context:
    key: AnswerKey
    source: str
    defined: tuple[str, ...]

    def line(self, number: int | None) -> str:
        lines = self.source.split("\n")
        return lines[number - 1] if number and 0 < number <= len(lines) else ""

    @cached_property
    def clues(self) -> tuple[Clue, ...]:
        """Even parsing is done in the sandbox: a hostile source can exhaust the parser."""
        (found,) = runner.ask(self.key.teacher.sandbox, Limits(cpu=1), command("clues", source=self.source))
        return _CLUES.validate_json(found.value) if found.end is End.RETURNED else ()

    def clue(self, kind: str, names: Collection[str] | None = None) -> Clue | None:
        return next((c for c in self.clues if c.kind == kind and (names is None or c.name in names)), None)

    def around(self, kind: str, line: int | None) -> Clue | None:
        """The innermost clue of that kind that spans `line`."""
        spanning = [c for c in self.clues if c.kind == kind and line and c.line <= line <= c.last_line]
        return spanning[-1] if spanning else None
