"""The way into grading: give it an exercise and a student's code, and it returns a report."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from grader.exercise.model import Attempt, Exercise
from grader.exercise.paper import Paper
from grader.grading import advice, feedback, key_building, programs, source
from grader.grading.advice import Advisor
from grader.grading.answer_key import VARIANTS, AnswerKey
from grader.grading.computed_once import ComputedOnce
from grader.grading.report import Report, Verdict
from grader.i18n import LANGUAGES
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

    def grade(self, exercise: Exercise, code: str, variant: int = 0, pace: Pace = UNHURRIED) -> Report:
        """Grade `code` on every case. The report holds the hidden cases too: see `Report.for_student`.

        A right program takes one child, and one more if cases have judges. The report of a failing one may take a
        child that draws, one for each attempt that was not yet run, and one that looks for clues in its source if its
        own child did not.
        """
        prepared = self._variant(exercise, variant, pace)
        key = prepared.key_at(pace)
        if source.is_too_long(code):
            return feedback.refusal(key, Verdict.FORBIDDEN, source.too_long())
        return programs.grade(key, prepared.advisor, Paper.unpacked(code))

    def run(
        self, exercise: Exercise, code: str, variant: int = 0, replayed: int | None = None, pace: Pace = UNHURRIED
    ) -> Report:
        """Try `code` on the shown cases only, for no score. The shown case at index `replayed` also gets a replay."""
        key = self._variant(exercise, variant, pace).key_at(pace)
        if source.is_too_long(code):
            return feedback.refusal(key, Verdict.FORBIDDEN, source.too_long())
        return programs.run(key, Paper.unpacked(code), replayed)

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
