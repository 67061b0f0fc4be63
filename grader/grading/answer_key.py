"""The answer key of one variant of an exercise: its cases, and what the reference gives for each."""

from dataclasses import dataclass, replace
from typing import Any

from werkzeug.utils import cached_property

from grader.exercise.model import Exercise
from grader.grading import packages, paper_source
from grader.grading.assertions import Ledger
from grader.grading.report import Section
from grader.grading.teacher_code import Case, Ruling, TeacherCode
from grader.sandbox import values
from grader.sandbox.pace import Pace
from grader.sandbox.protocol import MEBIBYTE, Call, Limits, Outcome, Program, Sandbox

VARIANTS = 8
# Unless the exercise sets a time limit, it is `TIME_FACTOR` times the reference's slowest case, within these seconds.
MIN_TIME = 1.0
MAX_TIME = 10.0
TIME_FACTOR = 10


@dataclass(frozen=True)
class KeyEntry:
    """One case of an answer key, with the reference's outcome on it."""

    case: Case
    # What is sent to the child that runs a student's program.
    call: Call
    # What the reference did on it.
    reference: Outcome
    # An imported test has the list of assertions that held for the reference, in place of an expected value.
    ledger: Ledger | None = None
    # Whether the case's judge accepts by returning true. Other judges accept by returning nothing.
    judge_returns: bool = False

    @property
    def is_imported_test(self) -> bool:
        """Whether the case comes from a teacher's existing test file, rather than from a call in `cases.py`."""
        return self.ledger is not None

    def is_accepted_by(self, ruling: Ruling) -> bool:
        """Say whether a ruling accepts. A judge that only asserts returns None, as it did for the reference."""
        return bool(ruling.answer) or (ruling.answer is None and not self.judge_returns)

    @cached_property
    def expected(self) -> Any:
        """The value that the reference returned."""
        return values.decode(self.reference.value)

    @cached_property
    def input_size(self) -> int:
        """A rough size, by which feedback picks the smallest failing case."""
        given = values.decode(self.case.given)
        return sum(_size(value) for value in given.values()) + len(self.case.stdin)


def _size(value: object) -> int:
    """Return the size of an integer itself, and the length of any other value as text."""
    if isinstance(value, int):
        return min(abs(value), MEBIBYTE)
    return len(values.display(value, MEBIBYTE))


@dataclass(frozen=True)
class AnswerKey:
    """All that grading a program on one variant needs."""

    teacher_code: TeacherCode
    sections: tuple[Section, ...]
    # These are in running order: the shown cases, then the hidden ones.
    entries: tuple[KeyEntry, ...]
    reference_program: Program
    limits: Limits

    @property
    def exercise(self) -> Exercise:
        return self.teacher_code.exercise

    @property
    def sandbox(self) -> Sandbox:
        return self.teacher_code.sandbox

    @property
    def pace(self) -> Pace:
        """The pace of every child that is started through this key."""
        return self.teacher_code.pace

    def with_pace(self, pace: Pace) -> "AnswerKey":
        """Return the same key, for use at another pace."""
        return replace(self, teacher_code=replace(self.teacher_code, pace=pace))

    def program(self, source: str, stopped_lines: tuple[int, ...] = ()) -> Program:
        """Return a packed paper's code as a program, with the same preamble, rules and data as the reference.

        `stopped_lines` come from an earlier run of that code, and spare this one the limits that its top level met.
        """
        reference = self.reference_program
        source = paper_source.of_text(self.exercise, source, reference.import_name)
        # Most of loading is compiling, which takes longer for a longer text.
        times_longer = max(1, len(source) / max(1, len(reference.source)))
        loading_seconds = (reference.reference_seconds or 0) * times_longer
        return replace(
            reference,
            source=source,
            runtime=packages.runtime_for(self.sandbox, source, at_least=reference.runtime),
            forgiving=True,
            stopped_lines=stopped_lines,
            reference_seconds=loading_seconds,
        )


def runs_program(case: Case) -> bool:
    """Say whether a case runs the whole program, rather than calling something that it defines."""
    return "run_program" in case.names


def line_at(exercise: Exercise, case: Case, site: str) -> str:
    """Return the line of an imported test that `site` names, as in `tests.py:12:4`."""
    file, line_number, *_ = site.split(":")
    lines = exercise.helpers.get(file.removesuffix(".py"), case.code).split("\n")
    if not 0 < int(line_number) <= len(lines):
        return ""
    return lines[int(line_number) - 1].strip()[:200]


def time_limit_for(slowest_case: float) -> float:
    """Return the default time limit, from the seconds that the reference's slowest case takes."""
    return round(min(max(TIME_FACTOR * slowest_case, MIN_TIME), MAX_TIME), 1)
