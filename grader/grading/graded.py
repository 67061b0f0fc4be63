"""A program and its cases once they are graded: what each did, and the verdict and score that this earns."""

import hashlib
from dataclasses import dataclass
from typing import Any

from werkzeug.utils import cached_property

from grader.grading import drawings
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.compare import Difference, aligned, difference
from grader.grading.given_values import AlteredValue
from grader.grading.report import Explanation, Verdict
from grader.grading.teacher_code import Comparison
from grader.i18n import Text
from grader.sandbox.protocol import End, Omission, Outcome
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
    End.DRAWING: Verdict.OUTPUT_LIMIT,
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
    # In a strict case whose result is right, a given value that is not left as it should be.
    altered: AlteredValue | None = None
    # Whether the case never got a fair run: `outcome` is then that of a top-level statement which it needs.
    blames_top_level: bool = False

    @cached_property
    def got(self) -> Any:
        """The value that the program returned. If order does not count, it is put in the expected order."""
        value = decode(self.outcome.value)
        case = self.entry.case
        if self.entry.reference.drawings and self.entry.expected is None and drawings.is_what_was_drawn(value):
            return None
        if not case.any_order:
            return value
        return aligned(value, self.entry.expected, within=case.within, strict=case.strict)

    @cached_property
    def difference(self) -> Difference | None:
        """The first place at which that value differs from the expected one."""
        case = self.entry.case
        return difference(self.got, self.entry.expected, within=case.within, strict=case.strict)

    @cached_property
    def drawing_difference(self) -> Explanation | None:
        """How what the program drew differs from what the reference did. A judge takes this comparison's place."""
        expected = self.entry.reference.drawings
        if not expected or self.entry.case.judged or self.outcome.drawings == expected:
            return None
        return drawings.difference(self.outcome.drawings, expected, self.entry.case.within)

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
    # What a later run of this program should give to `AnswerKey.program`.
    stopped_lines: tuple[int, ...] = ()

    @property
    def faults(self) -> list[Omission]:
        """The statements that were left out: those with a syntax error first, then those that break the policy."""
        return sorted(self.top_level.faults, key=_rank_of_fault)

    @property
    def fault(self) -> Outcome | None:
        """The first fault of a program whose other statements were graded."""
        return self.faults[0].failure if self.top_level.faults else None

    @property
    def verdict(self) -> Verdict:
        """The verdict of the first fault, or else of the first case that fails, which is never a skipped one."""
        if not self.loaded:
            return VERDICT_OF_END[self.top_level.end]
        if self.fault:
            return VERDICT_OF_END[self.fault.end]
        for case in self.cases:
            if case.verdict is not Verdict.PASSED:
                return case.verdict
        return Verdict.PASSED

    @property
    def failed_sections(self) -> set[int]:
        """The indexes of the sections in which a case does not pass."""
        return {case.entry.case.section for case in self.cases if case.verdict is not Verdict.PASSED}

    def score(self, key: AnswerKey) -> float:
        """Return the share of the points that is earned. A section earns its points only if all its cases pass."""
        failed_sections = self.failed_sections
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
                printed = case.outcome.printed if case.entry.call.whole_output else ""
                result += tuple(drawing.data for drawing in case.outcome.drawings)
                if case.altered:
                    result += (case.outcome.given,)
            digest.update(ascii((case.verdict.value, result, printed)).encode())
        return digest.hexdigest()[:16]


def _rank_of_fault(fault: Omission) -> tuple[bool, int]:
    is_syntax_error = fault.failure is not None and fault.failure.end is End.SYNTAX
    return not is_syntax_error, fault.line
