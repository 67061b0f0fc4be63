"""Asks a confined process to run an exercise's `cases.py`. The server never imports it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from grader.exercise.model import Exercise, ExerciseError
from grader.grading.report import Figure, Section
from grader.i18n import Text, say
from grader.sandbox import runner
from grader.sandbox.protocol import Command, End, Limits, Outcome, Sandbox, command

MAX_SVG = 300_000

T = TypeVar("T")


@dataclass(frozen=True)
class Case:
    """`test` is `script` or `unit` for a case that was cut out of the helper `file`."""

    number: int
    code: str
    names: tuple[str, ...]
    given: str
    label: str
    seed: int
    shown: bool
    section: int
    judged: bool
    drawn: bool
    watched: bool
    raises: bool = False
    stdin: str = ""
    size: int | None = None
    any_order: bool = False
    files: tuple[tuple[str, str], ...] = ()
    test: str = ""
    file: str = ""


@dataclass(frozen=True)
class Plan:
    sections: tuple[Section, ...]
    cases: tuple[Case, ...]
    preamble_names: tuple[str, ...]
    module: str
    shared: tuple[str, ...]
    opens: bool


@dataclass(frozen=True)
class Ruling:
    """`answer` is what the judge returned, as a truth value, or None; a failed assert is False."""

    answer: bool | None
    message: Text | None = None


_STRING = TypeAdapter(str)
_PLAN = TypeAdapter(Plan)
_RULING = TypeAdapter(Ruling)
_FIGURES = TypeAdapter(tuple[Figure, ...])
_ILLUSTRATIONS = TypeAdapter(dict[str, tuple[Figure, ...]])


def cause(outcome: Outcome) -> str:
    """For an author: what Python said, and where."""
    error = outcome.error
    what = f"{error.kind}: {error.message or error.name}" if error else f"limit: {outcome.end.value}"
    return f"{what} (line {outcome.line})" if outcome.line else what


def _sanitised(figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
    from grader.exercise.markup import clean_svg

    return tuple(replace(each, svg=clean_svg(each.svg) if len(each.svg) <= MAX_SVG else "") for each in figures)


@dataclass(frozen=True)
class TeacherCode:
    sandbox: Sandbox
    exercise: Exercise
    variant: int

    @property
    def _seed(self) -> str:
        return f"{self.exercise.slug}/{self.variant}"

    def _ask(self, adapter: TypeAdapter[T], commands: Sequence[Command]) -> list[T]:
        if not commands:
            return []
        source, helpers = self.exercise.read("cases.py"), self.exercise.helpers
        declare = command("declare", source=source, helpers=helpers, seed=self._seed)
        outcomes = runner.ask(self.sandbox, Limits(), declare, *commands)
        for outcome in outcomes:
            if outcome.end is not End.RETURNED:
                raise ExerciseError(say("cases.py fails: %(cause)s", cause=cause(outcome)))
        try:
            return [adapter.validate_json(outcome.value) for outcome in outcomes[1:]]
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise ExerciseError(say("cases.py fails: %(cause)s", cause=f"{where}: {first['msg']}")) from error

    def plan(self) -> Plan:
        asked = command("plan", preamble=self.exercise.preamble, solution=self.exercise.solution, seed=self._seed)
        return self._ask(_PLAN, [asked])[0]

    def compiled_preamble(self) -> str:
        """Empty if it does not compile, which running it will then report."""
        (outcome,) = runner.ask(self.sandbox, Limits(), command("compile", source=self.exercise.preamble))
        return _STRING.validate_json(outcome.value) if outcome.end is End.RETURNED else ""

    def judge(self, questions: Sequence[tuple[Case, str, str]]) -> list[Ruling]:
        """Each question is a case, the value that it got and the one expected."""
        return self._ask(_RULING, [_about("judge", *question) for question in questions])

    def draw(self, questions: Sequence[tuple[Case, str, str]]) -> list[tuple[Figure, ...]]:
        return list(map(_sanitised, self._ask(_FIGURES, [_about("draw", *each) for each in questions])))

    def watch(self, case: Case, states: Sequence[tuple[tuple[str, str], ...]]) -> list[tuple[Figure, ...]]:
        commands = [command("watch", case=case.number, variables=state) for state in states]
        return list(map(_sanitised, self._ask(_FIGURES, commands)))

    def illustrations(self) -> dict[str, tuple[Figure, ...]]:
        (found,) = self._ask(_ILLUSTRATIONS, [command("illustrate")])
        return {name: _sanitised(figures) for name, figures in found.items()}


def _about(name: str, case: Case, got: str, expected: str) -> Command:
    return command(name, case=case.number, got=got, expected=expected)
