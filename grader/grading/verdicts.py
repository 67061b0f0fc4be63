"""Runs a program's cases in the sandbox, then decides their verdicts here, outside the student's process."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from werkzeug.utils import cached_property

from grader.grading import assertions
from grader.grading.answer_key import AnswerKey, KeyEntry, line_at
from grader.grading.compare import Difference, aligned, difference, tidy_output
from grader.grading.report import Verdict
from grader.grading.teacher_code import Comparison
from grader.i18n import Text
from grader.sandbox import runner
from grader.sandbox.protocol import End, Error, Outcome
from grader.sandbox.values import decode

# The verdict of a command that did not return.
VERDICT_OF_END = {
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
    """One case, with what the student's program did on it and the verdict that this earns."""

    entry: KeyEntry
    outcome: Outcome
    verdict: Verdict
    # Why a judge or an imported assertion refused the result.
    judge_message: Text | None = None

    @cached_property
    def got(self) -> Any:
        """The value that the program returned. If order does not count, it is put in the expected order."""
        value = decode(self.outcome.value)
        return aligned(value, self.entry.expected) if self.entry.case.any_order else value

    @cached_property
    def difference(self) -> Difference | None:
        """The first place at which that value differs from the expected one."""
        return difference(self.got, self.entry.expected)

    @property
    def comparison(self) -> Comparison:
        return Comparison(self.entry.case, self.outcome.value, self.entry.reference.value, self.outcome.printed)


@dataclass(frozen=True)
class GradedProgram:
    """The verdicts of all of a program's cases."""

    top_level: Outcome
    # This is false when the top level failed so that no case could run.
    loaded: bool
    cases: tuple[GradedCase, ...]
    # The outcome of the search for clues in its source, if its own child made one.
    clue_search: Outcome | None = None

    @property
    def verdict(self) -> Verdict:
        """The verdict of the first case that fails. That is never a skipped one, since a failure comes before it."""
        if not self.loaded:
            return VERDICT_OF_END[self.top_level.end]
        for case in self.cases:
            if case.verdict is not Verdict.PASSED:
                return case.verdict
        return Verdict.PASSED

    def score(self, key: AnswerKey) -> float:
        """Return the share of the points that is earned. A section earns its points only if all its cases pass."""
        failed_sections = {case.entry.case.section for case in self.cases if case.verdict is not Verdict.PASSED}
        earned = sum(section.points for index, section in enumerate(key.sections) if index not in failed_sections)
        return earned / sum(section.points for section in key.sections)

    @cached_property
    def behaviour(self) -> str:
        """A fingerprint that is equal for two programs that fail the same cases with the same results."""
        digest = hashlib.sha256()
        for case in self.cases:
            result: tuple[str | None, ...] = ()
            printed = ""
            if case.verdict is not Verdict.PASSED:
                error = case.outcome.error
                result = (case.outcome.value, error.kind if error else None)
                printed = case.outcome.printed if case.entry.reference.printed else ""
            digest.update(ascii((case.verdict.value, result, printed)).encode())
        return digest.hexdigest()[:16]


def grade_cases(key: AnswerKey, source: str, entries: Sequence[KeyEntry], *, to_explain: bool = False) -> GradedProgram:
    """Run `source` on some or all of the entries of `key`, and decide the verdict of each.

    With `to_explain`, a program that looks wrong on a shown case has its clues sought at once, which saves a child.
    """
    shown_entries = [entry for entry in entries if entry.case.shown]
    shown_calls = [entry.call for entry in shown_entries]
    hidden_calls = [entry.call for entry in entries if not entry.case.shown]

    def needs_clues(shown_outcomes: Sequence[Outcome]) -> bool:
        return to_explain and any(map(_looks_wrong, shown_entries, shown_outcomes))

    program = key.program(source)
    facts = runner.run(
        key.sandbox, program, key.limits, shown_calls, hidden_calls, pace=key.pace, needs_clues=needs_clues
    )
    return decide(key, entries, facts)


def _looks_wrong(entry: KeyEntry, outcome: Outcome) -> bool:
    """Say at a glance whether a case returned or printed something else than the reference did. It is no verdict."""
    if outcome.end is not End.RETURNED or entry.case.judged or entry.is_imported_test:
        return False
    return outcome.value != entry.reference.value or not prints_as_expected(entry, outcome)


def decide(key: AnswerKey, entries: Sequence[KeyEntry], facts: runner.Facts) -> GradedProgram:
    """Turn the facts that the sandbox reported into verdicts."""
    required_names = key.reference_program.required_names
    if not runner.can_run_cases(facts.top_level, required_names):
        return _never_loaded(entries, facts.top_level)
    missing_names = set(required_names) - set(facts.top_level.defined)
    cases = []
    script_has_failed = False
    for entry, outcome in zip(entries, facts.cases, strict=True):
        # An imported script of assertions stops at its first failure, since the rest builds on it.
        is_script = entry.case.test == "script"
        is_skipped = is_script and script_has_failed
        case = _decide_case(key, entry, Outcome(End.SKIPPED) if is_skipped else outcome, missing_names)
        if is_script and case.verdict is not Verdict.PASSED:
            script_has_failed = True
        cases.append(case)
    return GradedProgram(facts.top_level, loaded=True, cases=_after_judges(key, cases), clue_search=facts.clue_search)


def _never_loaded(entries: Sequence[KeyEntry], top_level: Outcome) -> GradedProgram:
    """Give the top level's failure to the first case, and skip the others."""
    cases = tuple(
        GradedCase(entry, top_level, VERDICT_OF_END[top_level.end] if index == 0 else Verdict.SKIPPED)
        for index, entry in enumerate(entries)
    )
    return GradedProgram(top_level, loaded=False, cases=cases)


def _decide_case(key: AnswerKey, entry: KeyEntry, outcome: Outcome, missing_names: set[str]) -> GradedCase:
    missing_here = missing_names.intersection(entry.case.names)
    if missing_here and outcome.end is not End.SKIPPED:
        # Whatever ran, it was a builtin or a function of the preamble that answered in the student's place.
        name = min(missing_here)
        error = Error("NameError", f"name {name!r} is not defined", ("NameError",), name=name)
        return GradedCase(entry, Outcome(End.RAISED, error=error), Verdict.ERROR)
    if outcome.end is End.RAISED and outcome.error and entry.reference.error:
        is_expected_kind = entry.reference.error.kind in outcome.error.bases
        comes_from_program = bool(outcome.stack)
        return GradedCase(entry, outcome, Verdict.PASSED if is_expected_kind and comes_from_program else Verdict.ERROR)
    if outcome.end is not End.RETURNED:
        return GradedCase(entry, outcome, VERDICT_OF_END[outcome.end])
    try:
        return _decide_imported_test(key, entry, outcome) if entry.is_imported_test else _decide_value(entry, outcome)
    except ValueError:  # The reply holds something that our guest would not write.
        return GradedCase(entry, Outcome(End.CRASHED), Verdict.ERROR)


def _decide_value(entry: KeyEntry, outcome: Outcome) -> GradedCase:
    """Compare what was returned and printed with the reference's. A case with a judge is wrong until it is judged."""
    is_rest_right = prints_as_expected(entry, outcome) and not entry.case.judged and not entry.case.raises
    if is_rest_right and outcome.value == entry.reference.value:
        return GradedCase(entry, outcome, Verdict.PASSED)
    # Two values that are encoded differently may still be equal, as 1 and 1.0 are.
    candidate = GradedCase(entry, outcome, Verdict.WRONG)
    if candidate.difference is None and is_rest_right:
        return GradedCase(entry, outcome, Verdict.PASSED)
    return candidate


def _decide_imported_test(key: AnswerKey, entry: KeyEntry, outcome: Outcome) -> GradedCase:
    """Compare the assertions that held with the reference's.

    For feedback, a failed assertion is recast as an ordinary case: with its two values, or as a judge's refusal.
    """
    assert entry.ledger
    ledger = assertions.read(outcome.value)
    mismatch = assertions.mismatch(ledger, entry.ledger, partial(line_at, key.exercise, entry.case))
    if not mismatch:
        return GradedCase(entry, replace(outcome, value="null"), Verdict.PASSED)
    got, expected = mismatch.sides or ("null", "null")
    recast_case = replace(entry.case, label=mismatch.variables + entry.case.label, judged=not mismatch.sides)
    recast_entry = replace(entry, case=recast_case, reference=replace(entry.reference, value=expected))
    return GradedCase(recast_entry, replace(outcome, value=got), Verdict.WRONG, mismatch.message)


def prints_as_expected(entry: KeyEntry, outcome: Outcome) -> bool:
    """Say whether the printed text is right. Any text is, if the reference prints nothing."""
    expected = entry.reference.printed
    return not expected or tidy_output(outcome.printed) == tidy_output(expected)


def _awaits_judge(case: GradedCase) -> bool:
    entry = case.entry
    return case.verdict is Verdict.WRONG and entry.case.judged and not entry.case.raises and not entry.is_imported_test


def _after_judges(key: AnswerKey, cases: list[GradedCase]) -> tuple[GradedCase, ...]:
    """Return the cases, with the verdict of its judge on each that has one. All the judges run in one child."""
    waiting = {index: case for index, case in enumerate(cases) if _awaits_judge(case)}
    rulings = key.teacher_code.judge([case.comparison for case in waiting.values()])
    decided = list(cases)
    for (index, case), ruling in zip(waiting.items(), rulings, strict=True):
        # A judge that only asserts returns None for a right result, as it did for the reference's.
        accepts_in_silence = ruling.answer is None and not case.entry.judge_returns
        if ruling.answer or accepts_in_silence:
            decided[index] = replace(case, verdict=Verdict.PASSED)
        else:
            decided[index] = replace(case, judge_message=ruling.message)
    return tuple(decided)
