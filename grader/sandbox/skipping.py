"""Decides which cases are not worth running once a program has met limits, each of which takes seconds."""

from grader.sandbox.protocol import Call, Outcome

# After this many limits, the cases that call the same function are skipped.
LIMITS_BEFORE_SKIPPING = 2
# After this many, all the remaining cases are.
MAX_LIMITS_MET = 6


class LimitsMet:
    """The limits that one program has met in its cases, each with the functions that are to blame and its section."""

    def __init__(self) -> None:
        self._limits: list[tuple[frozenset[str], int]] = []

    def add(self, call: Call, outcome: Outcome) -> None:
        """Blame the function or method that the case was calling. If that is unknown, blame all that it calls."""
        subject = call.subject
        running = frozenset(frame.function for frame in outcome.stack[:1]) & subject.words
        self._limits.append((running or subject.functions, subject.section))

    def rules_out(self, call: Call) -> bool:
        """Say whether to skip a case."""
        if len(self._limits) < LIMITS_BEFORE_SKIPPING:
            return False
        if len(self._limits) >= MAX_LIMITS_MET:
            return True
        sections = [section for blamed, section in self._limits if blamed <= call.subject.words]
        # A function that has met one limit gets another chance, but only where it can still earn points.
        return len(sections) >= LIMITS_BEFORE_SKIPPING or call.subject.section in sections
