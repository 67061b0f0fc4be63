"""The report of a submission. It is stored as JSON: add fields with defaults, never rename or remove one."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, Self

from pydantic import TypeAdapter

from grader.grading.questions.model import Kind, QuestionResult
from grader.i18n import Text, joined, say
from grader.sandbox.protocol import Frame


class Verdict(StrEnum):
    """What is decided about one case, or about a whole submission."""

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
        """The verdict as a person reads it."""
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
    """A group of cases, whose points are earned only if all of them pass."""

    title: Text
    points: float
    hint: Text | None = None


@dataclass(frozen=True)
class Figure:
    """A picture, of the exercise's author or of a program. `svg` is safe in a page, and `text` says it in words."""

    title: Text
    svg: str
    text: Text
    # A plot or an image has this, in base 64, in place of `svg`.
    png: str = ""
    # Whether the elements of the last group of `svg` are strokes, in the order in which they were drawn.
    is_replayable: bool = False


@dataclass(frozen=True)
class TableRow:
    """One row of a table. A cell is None where SQL has NULL."""

    cells: tuple[str | None, ...]
    mark: Literal["", "missing", "extra", "differs"] = ""


@dataclass(frozen=True)
class Table:
    """The first rows of a query's result, of a database's table or of a data frame."""

    title: Text
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]
    # How many more rows it has.
    rows_left_out: int = 0


@dataclass(frozen=True)
class Explanation:
    """What a student is told about a failure. `rule` names the kind of mistake, and `line` is where to look."""

    rule: str
    text: Text
    line: int | None = None
    # The file of that line, in a paper that has several. It is empty in any other.
    file: str = ""


@dataclass(frozen=True)
class DiffLine:
    """One line of a diff. Its `pieces` are in turn unchanged and changed text, starting with unchanged."""

    side: Literal["both", "expected", "got"]
    number: int
    pieces: tuple[str, ...]


@dataclass(frozen=True)
class Detail:
    """All that is shown about one case, or about the program's top level."""

    explanation: Explanation | None = None
    # Python's own message or SQLite's, such as `KeyError: 3`.
    python: str = ""
    stack: tuple[Frame, ...] = ()
    expected: str = ""
    got: str = ""
    printed: str = ""
    diff: tuple[DiffLine, ...] = ()
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    # What statements did, in the console, such as how many rows they changed.
    summary: Text | None = None


@dataclass(frozen=True)
class Cost:
    """The loop turns and calls that the program and the reference took on an input of that size."""

    size: int
    steps: int
    reference_steps: int


@dataclass(frozen=True)
class CaseResult:
    """The part of a report that is about one case. `section` is an index in `Report.sections`."""

    section: int
    shown: bool
    verdict: Verdict
    call: str = ""
    detail: Detail | None = None
    cost: Cost | None = None


@dataclass(frozen=True)
class ReplayStep:
    """The state of a program just before a line runs, or at a return. Values are written as they are shown."""

    line: int
    function: str
    variables: tuple[tuple[str, str], ...]
    # How many characters of `Replay.printed` were printed so far.
    printed: int = 0
    returned: str | None = None
    # An index in `Replay.figures`.
    figure: int | None = None
    file: str = ""


@dataclass(frozen=True)
class Replay:
    """One case, recorded line by line. `cut` says that the recording stops before the case ends."""

    call: str
    steps: tuple[ReplayStep, ...]
    figures: tuple[Figure, ...]
    printed: str
    cut: bool


@dataclass(frozen=True)
class Report:
    """All that grading found about a submission, hidden cases included. Students get `for_student` of it."""

    verdict: Verdict
    # The share of the points that is earned, from 0 to 1.
    score: float
    sections: tuple[Section, ...]
    cases: tuple[CaseResult, ...]
    top_level: Detail = Detail()
    # The smallest failing case, and the smallest failing one that is shown, as indexes in `cases`.
    lead: int | None = None
    shown_lead: int | None = None
    # Remarks that do not change the verdict.
    notes: tuple[Explanation, ...] = ()
    # The author's message for a known wrong attempt that behaves like this program.
    advice: Text | None = None
    step_budget: int | None = None
    replay: Replay | None = None
    # A digest that is equal for two programs that fail the same cases with the same results.
    behaviour: str = ""
    # Whether the cases were graded in spite of the fault that `top_level` explains.
    graded_in_part: bool = False
    # Whether the answer is in SQL. A case's `call` then holds the statements that ran before it, if any did.
    is_sql: bool = False
    questions: tuple[QuestionResult, ...] = ()
    # The share of the points that waits for the teacher. `score` does not count it.
    pending: float = 0
    # It is false for an exercise of questions alone.
    has_program: bool = True

    @property
    def program_passed(self) -> bool:
        """Whether nothing is wrong with the program. The verdict may still be `wrong`, for a question."""
        if self.verdict is Verdict.PASSED:
            return True
        cases_pass = all(case.verdict is Verdict.PASSED for case in self.cases)
        return bool(self.questions) and cases_pass and not self.top_level.explanation

    @property
    def cases_were_run(self) -> bool:
        """Whether the cases have results of their own. They have none when the program could not be loaded."""
        return self.graded_in_part or not self.top_level.explanation

    @property
    def detail(self) -> Detail | None:
        """The failure to show first: that of the top level, or else that of the leading case."""
        if self.top_level.explanation:
            return self.top_level
        return None if self.lead is None else self.cases[self.lead].detail

    @property
    def line(self) -> int | None:
        """The line of the program that `message` is about, if any."""
        return self.detail.explanation.line if self.detail and self.detail.explanation else None

    @property
    def file(self) -> str:
        """The file of `line`, in a paper that has several."""
        return self.detail.explanation.file if self.detail and self.detail.explanation else ""

    @property
    def message(self) -> Text:
        """The sentence that sums up the report."""
        if self.detail and self.detail.explanation:
            return self.detail.explanation.text
        if self.questions and self.program_passed:
            return self._message_on_questions
        if not self.has_program:
            return say("There is no program to run. The answers are marked when you submit them.")
        if self.verdict is not Verdict.PASSED and self.is_sql:
            return say("The shown cases pass, but a hidden one has other rows. Think of `NULL`, repeats and ties.")
        if self.verdict is not Verdict.PASSED:
            return say("The shown cases pass, but a hidden case does not. Try other inputs, and the extremes.")
        if not self.cases:
            return say("The program ran to its end.")
        return say("Every case passes.")

    @property
    def _message_on_questions(self) -> Text:
        sentences = [say("Every case passes.")] if self.cases else []
        by_hand = [result for result in self.questions if result.question.kind.is_marked_by_hand]
        blank = [result for result in by_hand if result.question.kind is Kind.TEXT and not result.is_pending]
        if wrong := [result for result in self.questions if result.falls_short]:
            sentences.append(say("Questions to look at again: %(names)s.", names=_names(wrong)))
        elif len(by_hand) < len(self.questions):
            sentences.append(say("Every answer that is marked automatically is right."))
        if blank:
            sentences.append(say("Written answers that are left blank: %(names)s.", names=_names(blank)))
        if self.pending:
            sentences.append(say("Some of the points are for your teacher to give."))
        return joined(sentences or [say("Your answers are recorded.")], " ")

    def section_passed(self, section: int) -> bool:
        """Say whether every case passes in the section at that index."""
        return all(case.verdict is Verdict.PASSED for case in self.cases if case.section == section)

    @property
    def costs(self) -> list[Cost]:
        """The costs of the cases that have one."""
        return [case.cost for case in self.cases if case.cost]

    def cases_of(self, section: int | None) -> list[tuple[int, CaseResult]]:
        """Return the cases of the section at that index, or all for None, each with its own index."""
        return [(index, case) for index, case in enumerate(self.cases) if section in (None, case.section)]

    def for_student(self, *, reveal: bool, right_answers: bool = False) -> Self:
        """Return the report that a student may see, in which only the verdict of each hidden case remains.

        With `reveal`, the costs remain too, and so does all of the smallest failing case. The right answers of the
        questions remain only with `right_answers`.
        """
        lead = self.lead if reveal else self.shown_lead
        cases = []
        for index, case in enumerate(self.cases):
            if case.shown or index == lead:
                cases.append(case)
            else:
                cost = case.cost if reveal else None
                cases.append(CaseResult(case.section, shown=False, verdict=case.verdict, cost=cost))
        questions = tuple(
            replace(result, right_answer=result.right_answer if right_answers else None, rubric=())
            for result in self.questions
        )
        return replace(self, cases=tuple(cases), lead=lead, behaviour="", questions=questions)

    def to_json(self) -> str:
        """Write the report as it is stored."""
        return _ADAPTER.dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def from_json(stored: str) -> "Report":
        """Read a stored report, whichever release wrote it."""
        return _ADAPTER.validate_json(stored)


def _names(results: list[QuestionResult]) -> str:
    return ", ".join(f"`{result.question.name}`" for result in results)


_ADAPTER = TypeAdapter(Report)
