"""Runs a submission's cases and decides their verdicts, outside the student's process."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from grader.grading import assertions
from grader.grading.answer_key import AnswerKey, KeyEntry, line_at
from grader.grading.compare import aligned, difference, tidy_output
from grader.grading.report import Verdict
from grader.i18n import Text
from grader.sandbox import runner
from grader.sandbox.protocol import End, Error, Outcome
from grader.sandbox.values import decode

VERDICTS = {
    End.RAISED: Verdict.ERROR,
    End.CRASHED: Verdict.ERROR,
    End.SYNTAX: Verdict.SYNTAX,
    End.FORBIDDEN: Verdict.FORBIDDEN,
    End.CPU: Verdict.TIMEOUT,
    End.WALL: Verdict.TIMEOUT,
    End.STEPS: Verdict.TIMEOUT,
    End.MEMORY: Verdict.MEMORY,
    End.OUTPUT: Verdict.OUTPUT_LIMIT,
    End.RESULT: Verdict.OUTPUT_LIMIT,
    End.SKIPPED: Verdict.SKIPPED,
}


@dataclass(frozen=True)
class GradedCase:
    entry: KeyEntry
    outcome: Outcome
    verdict: Verdict
    judge_message: Text | None = None

    @cached_property
    def got(self) -> Any:
        value = decode(self.outcome.value)
        return aligned(value, self.entry.expected) if self.entry.case.any_order else value


@dataclass(frozen=True)
class GradedProgram:
    """`started` is false when the top level failed so that no case could run."""

    top_level: Outcome
    started: bool
    cases: tuple[GradedCase, ...]

    @property
    def verdict(self) -> Verdict:
        if not self.started:
            return VERDICTS[self.top_level.end]
        failing = next((case.verdict for case in self.cases if case.verdict is not Verdict.PASSED), None)
        # Cases are skipped after a limit only, which is an earlier case's verdict.
        return failing or Verdict.PASSED

    def score(self, key: AnswerKey) -> float:
        failed = {case.entry.case.section for case in self.cases if case.verdict is not Verdict.PASSED}
        earned = sum(section.points for index, section in enumerate(key.sections) if index not in failed)
        return earned / sum(section.points for section in key.sections)

    @property
    def behaviour(self) -> str:
        """Equal for two programs that fail the same cases with the same results."""
        digest = hashlib.sha256()
        for case in self.cases:
            error = case.outcome.error
            seen = (case.outcome.value, error and error.kind) if case.verdict is not Verdict.PASSED else ()
            printed = case.outcome.printed if seen and case.entry.reference.printed else ""
            digest.update(ascii((case.verdict.value, seen, printed)).encode())
        return digest.hexdigest()[:16]


def grade_cases(key: AnswerKey, source: str, entries: Sequence[KeyEntry]) -> GradedProgram:
    stages = [[entry.call for entry in entries if entry.case.shown is shown] for shown in (True, False)]
    return decide(key, entries, runner.run(key.teacher.sandbox, key.program(source), key.limits, *stages))


def decide(key: AnswerKey, entries: Sequence[KeyEntry], facts: runner.Facts) -> GradedProgram:
    program = key.reference
    if not runner.can_run_cases(facts.top_level, program):
        top_level = facts.top_level
        verdicts = [VERDICTS[top_level.end], *[Verdict.SKIPPED] * len(entries)]
        marked = [GradedCase(e, top_level, verdict) for e, verdict in zip(entries, verdicts, strict=False)]
        return GradedProgram(top_level, False, tuple(marked))
    absent = set(program.needed) - set(facts.top_level.defined)
    marked, script_failed = [], False
    for entry, outcome in zip(entries, facts.cases, strict=True):
        is_script = entry.case.test == "script"  # It stops at its first failure, since the rest builds on it.
        marked.append(_compare(key, entry, Outcome(End.SKIPPED) if script_failed and is_script else outcome, absent))
        script_failed |= is_script and marked[-1].verdict is not Verdict.PASSED
    return GradedProgram(facts.top_level, True, _judge(key, marked))


def _decide_test(key: AnswerKey, entry: KeyEntry, outcome: Outcome) -> GradedCase:
    """A failed assertion is recast as an ordinary case, with its two values or as a judge's refusal."""
    assert entry.ledger
    ledger = assertions.read(outcome.value)
    found = assertions.mismatch(ledger, entry.ledger, partial(line_at, key.exercise, entry.case))
    if not found:
        return GradedCase(entry, replace(outcome, value="null"), Verdict.PASSED)
    got, expected = found.sides or ("null", "null")
    case = replace(entry.case, label=found.variables + entry.case.label, judged=not found.sides)
    recast = replace(entry, case=case, reference=replace(entry.reference, value=expected))
    return GradedCase(recast, replace(outcome, value=got), Verdict.WRONG, found.message)


def _compare(key: AnswerKey, entry: KeyEntry, outcome: Outcome, absent: set[str]) -> GradedCase:
    """A case that has a judge stays wrong until that judge accepts it."""
    if absent and outcome.end is not End.SKIPPED and (missing := sorted(absent.intersection(entry.case.names))):
        # Otherwise a builtin or a preamble's function of that name would answer for the student.
        error = Error("NameError", f"name {missing[0]!r} is not defined", ("NameError",), name=missing[0])
        return GradedCase(entry, Outcome(End.RAISED, error=error), Verdict.ERROR)
    if outcome.end is End.RAISED and outcome.error and entry.reference.error:
        is_expected = entry.reference.error.kind in outcome.error.bases and bool(outcome.stack)
        return GradedCase(entry, outcome, Verdict.PASSED if is_expected else Verdict.ERROR)
    if outcome.end is not End.RETURNED:
        return GradedCase(entry, outcome, VERDICTS[outcome.end])
    try:
        if entry.ledger:
            return _decide_test(key, entry, outcome)
        is_equal = outcome.value == entry.reference.value
        is_equal = is_equal or not difference(GradedCase(entry, outcome, Verdict.WRONG).got, entry.expected)
    except ValueError:
        return GradedCase(entry, Outcome(End.CRASHED), Verdict.ERROR)
    passes = is_equal and prints_as_expected(entry, outcome) and not entry.case.judged and not entry.case.raises
    return GradedCase(entry, outcome, Verdict.PASSED if passes else Verdict.WRONG)


def prints_as_expected(entry: KeyEntry, outcome: Outcome) -> bool:
    expected = entry.reference.printed
    return not expected or tidy_output(outcome.printed) == tidy_output(expected)


def _judge(key: AnswerKey, marked: list[GradedCase]) -> tuple[GradedCase, ...]:
    waiting = {
        index: case
        for index, case in enumerate(marked)
        if case.verdict is Verdict.WRONG
        and case.entry.case.judged
        and not (case.entry.case.raises or case.entry.ledger)
    }
    questions = [(case.entry.case, case.outcome.value, case.entry.reference.value) for case in waiting.values()]
    for (index, case), ruling in zip(waiting.items(), key.teacher.judge(questions), strict=True):
        if ruling.answer or (ruling.answer is None and not case.entry.judge_returns):
            marked[index] = replace(case, verdict=Verdict.PASSED)
        else:
            marked[index] = replace(case, judge_message=ruling.message)
    return tuple(marked)
