"""Finds the top-level statement that is to blame for a failing case, when loading left some out or skipped some."""

from grader.grading.answer_key import runs_program
from grader.grading.teacher_code import Case
from grader.sandbox.protocol import End, Outcome


class Blame:
    """The failures in the outcome of a program's top level, ready to be matched with those of its cases."""

    def __init__(self, top_level: Outcome) -> None:
        failures = [fault.failure for fault in top_level.faults if fault.failure]
        self._faults = {(failure.end, failure.error, failure.stack) for failure in failures}
        self._failure_by_name = {
            name: skipped.failure
            for skipped in reversed(top_level.skipped)
            if skipped.failure
            for name in skipped.names
        }

    def failure_behind(self, case: Case, outcome: Outcome) -> Outcome | None:
        """Return the outcome that a failing case should report if the top level is to blame, or else None.

        It is to blame if the case reached a fault, or needs a name that a skipped statement should have bound.
        """
        if (outcome.end, outcome.error, outcome.stack) in self._faults:
            return outcome
        if outcome.end not in (End.RETURNED, End.RAISED) or runs_program(case):
            return None
        needed_names = list(case.names)
        error = outcome.error
        if error and (error.kind == "NameError" or (error.kind, error.owner) == ("AttributeError", "module")):
            needed_names.append(error.name)
        return next((self._failure_by_name[name] for name in needed_names if name in self._failure_by_name), None)
