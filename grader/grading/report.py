"""The report of a submission. It is stored as JSON: add fields with defaults, never rename or remove one."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, Self

from pydantic import TypeAdapter

from grader.i18n import Text, say
from grader.sandbox.protocol import Frame


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    ERROR = "error"
    SYNTAX = "syntax"
    FORBIDDEN = "forbidden"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    OUTPUT_LIMIT = "output_limit"
    SKIPPED = "skipped"

    @property
    def label(self) -> Text:
        match self:
            case Verdict.PASSED:
                return say("Passed")
            case Verdict.WRONG:
                return say("Wrong result")
            case Verdict.ERROR:
                return say("Error while running")
            case Verdict.SYNTAX:
                return say("Syntax error")
            case Verdict.FORBIDDEN:
                return say("Not allowed")
            case Verdict.TIMEOUT:
                return say("Too slow")
            case Verdict.MEMORY:
                return say("Too much memory")
            case Verdict.OUTPUT_LIMIT:
                return say("Too much output")
            case Verdict.SKIPPED:
                return say("Not run")


@dataclass(frozen=True)
class Section:
    title: Text
    points: float
    hint: Text | None = None


@dataclass(frozen=True)
class Figure:
    """`svg` is already sanitised."""

    title: Text
    svg: str
    text: Text


@dataclass(frozen=True)
class Explanation:
    rule: str
    text: Text
    line: int | None = None


@dataclass(frozen=True)
class DiffLine:
    """`pieces` alternate between unchanged and changed text, starting with unchanged."""

    side: Literal["both", "expected", "got"]
    number: int
    pieces: tuple[str, ...]


@dataclass(frozen=True)
class Detail:
    """All that a run tells about one case, or about the top level."""

    explanation: Explanation | None = None
    python: str = ""
    stack: tuple[Frame, ...] = ()
    expected: str = ""
    got: str = ""
    printed: str = ""
    diff: tuple[DiffLine, ...] = ()
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class Cost:
    size: int
    steps: int
    reference_steps: int


@dataclass(frozen=True)
class CaseResult:
    section: int
    shown: bool
    verdict: Verdict
    call: str = ""
    detail: Detail | None = None
    cost: Cost | None = None


@dataclass(frozen=True)
class ReplayStep:
    line: int
    function: str
    variables: tuple[tuple[str, str], ...]
    printed: int = 0
    returned: str | None = None
    figure: int | None = None


@dataclass(frozen=True)
class Replay:
    call: str
    steps: tuple[ReplayStep, ...]
    figures: tuple[Figure, ...]
    printed: str
    cut: bool


@dataclass(frozen=True)
class Report:
    """`lead` is the smallest failing case and `shown_lead` the smallest shown one, as indexes in `cases`."""

    verdict: Verdict
    score: float
    sections: tuple[Section, ...]
    cases: tuple[CaseResult, ...]
    top_level: Detail = Detail()
    lead: int | None = None
    shown_lead: int | None = None
    notes: tuple[Explanation, ...] = ()
    advice: Text | None = None
    step_budget: int | None = None
    replay: Replay | None = None
    behaviour: str = ""

    @property
    def detail(self) -> Detail | None:
        """What to show first."""
        if self.top_level.explanation:
            return self.top_level
        return None if self.lead is None else self.cases[self.lead].detail

    @property
    def line(self) -> int | None:
        return self.detail.explanation.line if self.detail and self.detail.explanation else None

    @property
    def message(self) -> Text:
        if self.detail and self.detail.explanation:
            return self.detail.explanation.text
        if self.verdict is not Verdict.PASSED:
            return say("The shown cases pass, but a hidden case does not. Try other inputs, and the extremes.")
        if not self.cases:
            return say("The program ran to its end.")
        return say("Every case passes.")

    def section_passed(self, section: int) -> bool:
        return all(case.verdict is Verdict.PASSED for case in self.cases if case.section == section)

    def for_student(self, *, reveal: bool) -> Self:
        """Of hidden cases only verdicts remain; `reveal` also keeps the smallest failing one and the costs."""
        lead = self.lead if reveal else self.shown_lead
        cases = tuple(
            case
            if case.shown or index == lead
            else CaseResult(case.section, False, case.verdict, cost=case.cost if reveal else None)
            for index, case in enumerate(self.cases)
        )
        return replace(self, cases=cases, lead=lead, behaviour="")

    def to_json(self) -> str:
        return _ADAPTER.dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def from_json(stored: str) -> "Report":
        return _ADAPTER.validate_json(stored)


_ADAPTER = TypeAdapter(Report)
