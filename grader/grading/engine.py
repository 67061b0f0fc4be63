"""The way into grading: give it an exercise and a student's code, and it returns a report."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from grader.exercise.model import Attempt, Exercise
from grader.exercise.paper import Paper
from grader.grading import advice, feedback, key_building, programs, source
from grader.grading.advice import Advisor
from grader.grading.answer_key import VARIANTS, AnswerKey
from grader.grading.computed_once import ComputedOnce
from grader.grading.questions import answers
from grader.grading.questions.model import Kind, Question, RubricItem
from grader.grading.report import Report, Section, Verdict
from grader.i18n import LANGUAGES, Text, verbatim
from grader.sandbox.pace import UNHURRIED, OutOfPatienceError, Pace
from grader.sandbox.protocol import Sandbox

if TYPE_CHECKING:
    from grader.grading.statement import Block


@dataclass(frozen=True)
class _Variant:
    """What the engine remembers about one variant of one revision of an exercise."""

    key: AnswerKey
    advisor: Advisor = field(default_factory=Advisor)
    statements: ComputedOnce[tuple["Block", ...]] = field(default_factory=lambda: ComputedOnce(len(LANGUAGES)))
    _keys_by_pace: dict[Pace, AnswerKey] = field(default_factory=dict)

    def key_at(self, pace: Pace) -> AnswerKey:
        if pace not in self._keys_by_pace:
            self._keys_by_pace[pace] = self.key.with_pace(pace)
        return self._keys_by_pace[pace]


class Engine:
    """Grades programs in one sandbox, and remembers what it made for the last `cache_size` variants.

    It is safe to share between threads. When a fault is not the student's, it raises ExerciseError or SandboxError.
    Given a `pace`, it raises OutOfPatienceError for work that does not keep up.
    """

    def __init__(self, sandbox: Sandbox, cache_size: int = 500) -> None:
        self.sandbox = sandbox
        self._variants: ComputedOnce[_Variant] = ComputedOnce(cache_size)
        self._marks_answers = True

    def for_programs_alone(self) -> "Engine":
        """Return an engine that shares this one's memory, and whose `grade` takes no notice of the questions."""
        engine = copy.copy(self)
        engine._marks_answers = False
        return engine

    def grade(self, exercise: Exercise, code: str, variant: int = 0, pace: Pace = UNHURRIED) -> Report:
        """Grade a paper on every case and question. `Report.for_student` takes out what is hidden.

        A right program takes one child, and one more if cases have judges. The report of a failing one may take a
        child that draws, one for each attempt that was not yet run, and one that looks for clues in its source if its
        own child did not. A student's tests take a few children for each program that they are run on.
        """
        prepared = self._variant(exercise, variant, pace)
        key = prepared.key_at(pace)
        paper = Paper.unpacked(code)
        if source.is_too_long(code):
            report = feedback.refusal(key, Verdict.FORBIDDEN, source.too_long())
        else:
            report = _report_on_program(key, lambda scored_key: programs.grade(scored_key, prepared.advisor, paper))
        return answers.with_marked_answers(report, key, paper.answers) if self._marks_answers else report

    def run(
        self, exercise: Exercise, code: str, variant: int = 0, replayed: int | None = None, pace: Pace = UNHURRIED
    ) -> Report:
        """Try `code` on the shown cases only, for no score. The shown case at index `replayed` also gets a replay.

        No question is marked: the report only has a note on each answer that cannot be read.
        """
        key = self._variant(exercise, variant, pace).key_at(pace)
        if source.is_too_long(code):
            return feedback.refusal(key, Verdict.FORBIDDEN, source.too_long())
        paper = Paper.unpacked(code)
        report = _report_on_program(key, lambda scored_key: programs.run(scored_key, paper, replayed))
        return answers.with_unreadable_answers(report, key, paper.answers)

    def questions(self, exercise: Exercise, variant: int) -> tuple[Question, ...]:
        """Return the questions in the order of `cases.py`, as a student may see them."""
        return tuple(question_key.question for question_key in self.key(exercise, variant).teacher_code.questions)

    def unreadable_answers(self, exercise: Exercise, code: str, variant: int) -> dict[str, Text]:
        """Return what to correct before a submission, by question. It runs nothing, and tells no right answer."""
        given_answers = Paper.unpacked(code).answers
        return answers.unreadable(self.key(exercise, variant), given_answers) if given_answers else {}

    def rubrics(self, exercise: Exercise) -> dict[str, tuple[RubricItem, ...]]:
        """Return the author's rubric of each written answer, which may be empty. It is the same on every variant."""
        question_keys = self.key(exercise, 0).teacher_code.questions
        return {key.question.name: key.rubric for key in question_keys if key.question.kind is Kind.TEXT}

    def key(self, exercise: Exercise, variant: int, pace: Pace = UNHURRIED) -> AnswerKey:
        """Return the answer key of a variant."""
        return self._variant(exercise, variant, pace).key_at(pace)

    def statement(self, exercise: Exercise, variant: int, language: str) -> tuple["Block", ...]:
        """Return the prompt as a page shows it, with that variant's examples."""
        # Markdown's packages are slow to import, and `grader grade` does not need them.
        from grader.grading.statement import statement

        prepared = self._variant(exercise, variant)
        return prepared.statements.get(language, lambda: statement(prepared.key, language))

    def preparation(self, exercise: Exercise) -> Iterator[Callable[[], object]]:
        """Yield the steps that make all that a lesson on `exercise` needs, in the order in which it needs them.

        Nothing depends on them: whatever was not prepared is made on first use.
        """
        for variant in range(VARIANTS):
            for language in LANGUAGES:
                yield partial(self.statement, exercise, variant, language)
        for attempt in advice.attempts_with_message(exercise):
            # Such an attempt takes seconds to run, and only programs that were as slow are compared with it.
            if attempt.verdict == Verdict.TIMEOUT:
                continue
            for variant in range(VARIANTS):
                yield partial(self._run_attempt, exercise, variant, attempt)

    def _run_attempt(self, exercise: Exercise, variant: int, attempt: Attempt) -> None:
        prepared = self._variant(exercise, variant)
        prepared.advisor.behaviour_of(prepared.key, attempt)

    def _variant(self, exercise: Exercise, variant: int, pace: Pace = UNHURRIED) -> _Variant:
        name = (exercise.revision, variant)
        if not pace.waits_for_preparation and not self._variants.is_ready(name):
            raise OutOfPatienceError  # Building the key takes longer than this caller wants to wait.
        return self._variants.get(name, lambda: _Variant(key_building.build(self.sandbox, exercise, variant)))


def _report_on_program(key: AnswerKey, report_with: Callable[[AnswerKey], Report]) -> Report:
    """Return the report on a paper's files, in an exercise that may have no code, or no point for it."""
    if any(section.points for section in key.sections):
        return report_with(key)
    if not key.entries and not key.exercise.has_code:
        return Report(Verdict.PASSED, 0, (), (), has_program=False)
    # A program's score is a share of the sections' points, so they must have some.
    scored_key = replace(key, sections=(*key.sections, Section(verbatim(""), points=1)))
    return replace(report_with(scored_key), score=0, sections=key.sections)
