"""Runs a failing case again, alone and in a child of its own, to learn the facts that an explanation needs.

Each run is made only when a rule asks for it, and only for a few of a program's cases. What it shows goes into
that case's explanation alone, so a hidden case stays hidden. No verdict depends on it.
"""

import re
from dataclasses import dataclass, replace

from werkzeug.utils import cached_property

from grader.exercise.model import ExerciseError
from grader.grading import source, verdicts
from grader.grading.answer_key import KeyEntry
from grader.grading.explain.context import Clue, Context
from grader.grading.graded import GradedCase
from grader.sandbox import runner
from grader.sandbox.failures import Answer, Evidence
from grader.sandbox.protocol import End, Limits, Outcome, Program

# A second run gets this many seconds, plus what the first one took if it ended by itself.
_SECONDS = 0.5
_MAX_EDITS = 100
# This matches a case such as `f(t, n)`, whose value is what one function returns.
_ONE_CALL = re.compile(r"(\w+)\((?:[^()]|\([^()]*\))*\)")


@dataclass(frozen=True)
class Inquiry:
    """One failure, and the ways to learn more about it. `case` is None for a failure of the top level."""

    outcome: Outcome
    context: Context
    case: GradedCase | None = None
    may_run_again: bool = False

    @property
    def called_function(self) -> str | None:
        """The name of the student's function, if the case is one call of it and nothing else."""
        match = _ONE_CALL.fullmatch(self.case.entry.case.code.strip()) if self.case else None
        return match[1] if match and self.case and match[1] in self.case.entry.case.names else None

    @cached_property
    def trace(self) -> Evidence:
        """What a traced run saw. It is empty if none may be made, or if the case then behaved in another way."""
        again = self._run(self._program, "trace")
        return again.evidence if again and self._is_same_failure(again) else Evidence()

    @cached_property
    def deep_run(self) -> Outcome | None:
        """The outcome of the case when its recursion may go far deeper than Python's limit."""
        return self._run(self._program, "deep")

    @cached_property
    def odd_answer(self) -> tuple[Answer, str] | None:
        """The first call that the student's code answered with another type than the reference, and that type."""
        if not self.trace.answers:
            return None
        reference = self._run(self.context.key.reference_program, "trace")
        for answer, right in zip(self.trace.answers, reference.evidence.answers if reference else (), strict=False):
            if answer.function != right.function:
                return None
            are_numbers = {answer.type_name, right.type_name} <= {"int", "float", "bool"}
            if answer.type_name != right.type_name and not are_numbers:
                return answer, right.type_name
        return None

    def with_edits(self, suspect: Clue) -> GradedCase | None:
        """Grade the case on the program as it would be with a suspect mended."""
        entries = self._entries("")
        mended = _edited(self.context.source, suspect)
        if not entries or source.is_too_long(mended) or self.context.stopped_lines:
            return None  # Edits move lines, so a statement that met a limit could not be told again.
        try:
            return verdicts.grade_cases(replace(self.context.key, limits=self._limits), mended, entries).cases[-1]
        except ExerciseError:  # A judge that fails on this value costs the hint, not the verdict.
            return None

    def _run(self, program: Program, inquiry: str) -> Outcome | None:
        calls = [entry.call for entry in self._entries(inquiry)]
        if not calls:
            return None
        key = self.context.key
        return runner.run(key.sandbox, program, self._limits, calls, pace=key.pace).cases[-1]

    def _entries(self, inquiry: str) -> list[KeyEntry]:
        """List what may be run: the case, after the earlier lines of its script if it is part of one."""
        if self.case is None or not self.may_run_again:
            return []
        entries = self.context.key.entries
        # The entry of a failed imported test was recast for feedback. Only its call is still the key's own.
        index = next(index for index, entry in enumerate(entries) if entry.call is self.case.entry.call)
        entry = entries[index]
        earlier = [other for other in entries[:index] if other.case.test == entry.case.test == "script"]
        # The reference's time says nothing of how long a traced or mended program should take.
        return [*earlier, replace(entry, call=replace(entry.call, inquiry=inquiry, reference_seconds=None))]

    @property
    def _program(self) -> Program:
        return self.context.key.program(self.context.source, self.context.stopped_lines)

    @property
    def _limits(self) -> Limits:
        limits = self.context.key.limits
        first_run = 0 if self.outcome.end.is_fatal else max(0, self.outcome.cpu)
        return replace(limits, cpu=min(limits.cpu, _SECONDS + first_run))

    def _is_same_failure(self, again: Outcome) -> bool:
        first = self.outcome
        if again.end is End.STEPS:  # The trace was cut short. What it saw until then did happen.
            return True
        if first.end.is_fatal or again.end is not first.end:
            return first.end.is_fatal and again.end.is_fatal
        is_imported_test = self.case is not None and self.case.entry.is_imported_test
        return again.line == first.line and (is_imported_test or again.value == first.value)


def _edited(text: str, suspect: Clue) -> str:
    """Apply a suspect's edits, from the last one backwards so that the positions of the others stay true."""
    content = text.encode("utf-8", "replace")
    line_starts = [0, *(match.end() for match in re.finditer(b"\n", content))]
    for line, column, last_line, last_column, inserted in sorted(suspect.edits[:_MAX_EDITS], reverse=True):
        if 0 < line <= last_line <= len(line_starts):
            start, end = line_starts[line - 1] + column, line_starts[last_line - 1] + last_column
            content = content[:start] + inserted.encode("utf-8", "replace") + content[end:]
    return content.decode("utf-8", "replace")
