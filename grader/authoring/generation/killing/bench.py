"""Runs the reference and the mutants on new cases, in the sandbox. The cases are declared in a copy of `cases.py`."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.authoring.generation.killing.cases_file import CasesFile, NewCase
from grader.authoring.generation.killing.families import Family, with_cases_source
from grader.exercise.model import Exercise, ExerciseError
from grader.grading import verdicts
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.graded import GradedCase
from grader.grading.reference_faults import require_answer
from grader.grading.report import Verdict
from grader.grading.teacher_code import CASES_FILE, Case, load_teacher_code
from grader.sandbox import runner
from grader.sandbox.protocol import Call, End, Outcome, Sandbox

# The reference runs on this many cases at a time. A batch of inputs ends once it has spent the first number of
# seconds on those that it answers, which each mutant will spend too, or the second on those where it meets a limit.
_CASES_AT_A_TIME = 50
_ANSWERING_SECONDS, _WASTED_SECONDS = 1.0, 3.0
_LARGEST_RESULT = 50_000


@dataclass(frozen=True)
class Batch:
    """The new cases on which the reference runs well, by their line of `cases.py`, and a key that can grade them."""

    key: AnswerKey
    entries: Mapping[str, KeyEntry]
    tried_count: int


def line_of(case: Case, lines: Sequence[str]) -> str:
    """Return the line that declares a case, among those of `cases.py`."""
    return lines[case.place.line - 1] if case.place.file == CASES_FILE and case.place.line else ""


def is_failed(case: GradedCase) -> bool:
    return case.verdict not in (Verdict.PASSED, Verdict.SKIPPED)


def _ends_like(model: Outcome, case: Case, outcome: Outcome) -> bool:
    """Say whether the reference answers a case, and in the same way as it answers the model."""
    try:
        require_answer(case, outcome)
    except ExerciseError:
        return False
    if outcome.error and model.error and outcome.error.kind != model.error.kind:
        return False
    return bool(model.ended_at_input) or not outcome.ended_at_input


class Bench:
    """Tries new cases of one exercise. `other_sandbox` has another hash seed than that of `key`.

    `may_go_on` is asked before each run. Once it says no, nothing more is run, and no case passes or fails.
    """

    def __init__(
        self, key: AnswerKey, other_sandbox: Sandbox, cases_file: CasesFile, may_go_on: Callable[[], bool]
    ) -> None:
        self._key = key
        self._other_sandbox = other_sandbox
        self._cases_file = cases_file
        self._may_go_on = may_go_on
        # As in a check, the reference must leave room for a student's program.
        limits = key.limits
        self._reference_limits = replace(
            limits,
            cpu=limits.cpu / 4,
            memory=limits.memory // 2,
            output=min(limits.output // 2, _LARGEST_RESULT),
            result=_LARGEST_RESULT,
            steps=limits.steps and max(1, limits.steps // 2),
        )

    def exercise_with(self, new_cases: Sequence[NewCase]) -> Exercise:
        return with_cases_source(self._key.exercise, self._cases_file.with_cases(new_cases))

    def prepare(self, family: Family, new_cases: Sequence[NewCase]) -> Batch:
        """Keep the cases that the reference answers well and steadily, and that the right attempts pass."""
        try:
            exercise = self.exercise_with(new_cases)
            key = replace(self._key, teacher_code=load_teacher_code(self._key.sandbox, exercise, 0))
            planned_cases = key.teacher_code.plan().cases
        except ExerciseError:
            return Batch(self._key, {}, 0)
        lines = exercise.read(CASES_FILE).split("\n")
        new_lines = {case.line for case in new_cases} - set(self._cases_file.source.split("\n"))
        cases = [case for case in planned_cases if line_of(case, lines) in new_lines]
        outcomes = list(self._outcomes_of_reference([_call(family.model, case) for case in cases]))
        entries = [
            _entry(family.model, case, outcome)
            for case, outcome in zip(cases, outcomes, strict=False)
            if _ends_like(family.model.reference, case, outcome)
        ]
        entries = self._steady(key, entries)
        for attempt in exercise.attempts:
            if attempt.verdict == Verdict.PASSED:
                entries = self._passed(key, attempt.source, entries)
        return Batch(key, {line_of(entry.case, lines): entry for entry in entries}, len(outcomes))

    def _outcomes_of_reference(self, calls: Sequence[Call]) -> Iterator[Outcome]:
        program = replace(self._key.reference_program, exported_names=None, required_names=())
        done = 0
        answering = wasted = 0.0
        while done < len(calls) and answering < _ANSWERING_SECONDS and wasted < _WASTED_SECONDS and self._may_go_on():
            next_calls = calls[done : done + _CASES_AT_A_TIME]
            facts = runner.run(
                self._key.sandbox, program, self._reference_limits, next_calls, stops_at_first_limit=True
            )
            outcomes = list(itertools.takewhile(lambda outcome: outcome.end is not End.SKIPPED, facts.cases))
            if not outcomes:
                return
            done += len(outcomes)
            answering += sum(outcome.cpu for outcome in outcomes if not outcome.end.is_fatal)
            wasted += self._reference_limits.cpu if outcomes[-1].end.is_fatal else 0
            yield from outcomes

    def _steady(self, key: AnswerKey, entries: Sequence[KeyEntry]) -> list[KeyEntry]:
        """Keep the cases that the reference passes in another order, with other draws and another order in sets."""
        other_key = replace(key, teacher_code=replace(key.teacher_code, sandbox=self._other_sandbox))
        reseeded = [replace(entry, call=replace(entry.call, seed=entry.call.seed + 1)) for entry in reversed(entries)]
        steady_numbers = {
            entry.case.number for entry in self._passed(other_key, key.reference_program.source, reseeded)
        }
        return [entry for entry in entries if entry.case.number in steady_numbers]

    def _passed(self, key: AnswerKey, source: str, entries: Sequence[KeyEntry]) -> list[KeyEntry]:
        return [case.entry for case in self.grade(key, source, entries) if case.verdict is Verdict.PASSED]

    def grade(self, key: AnswerKey, source: str, entries: Sequence[KeyEntry]) -> list[GradedCase]:
        """Grade a program as a submission. The cases on which a judge itself fails are left out."""
        if not entries or not self._may_go_on():
            return []
        try:
            return list(verdicts.grade_cases(key, source, entries).cases)
        except ExerciseError:
            if len(entries) == 1:
                return []
        half = len(entries) // 2
        return self.grade(key, source, entries[:half]) + self.grade(key, source, entries[half:])


def _call(model: KeyEntry, case: Case) -> Call:
    """Return the call that runs a new case on the reference."""
    return replace(
        model.call,
        code=case.code,
        given=case.given,
        stdin=case.stdin,
        seed=case.seed,
        whole_output=True,
        draws=True,
        returns_given=case.strict,
    )


def _entry(model: KeyEntry, case: Case, reference: Outcome) -> KeyEntry:
    whole_output = bool(reference.printed) or case.judge_reads_output
    call = replace(_call(model, case), whole_output=whole_output, draws=bool(reference.drawings))
    return replace(model, case=case, call=call, reference=reference)
