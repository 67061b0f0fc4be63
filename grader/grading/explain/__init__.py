"""Explains a failure to a beginner, from the facts that the sandbox returned.

Each module tries its rules from the most precise to the most general, and the first one that applies is used.
"""

from grader.grading.explain import errors, limits, results, syntax
from grader.grading.explain.context import Context
from grader.grading.report import Explanation
from grader.grading.verdicts import GradedCase
from grader.i18n import say
from grader.sandbox.protocol import End, Error, Outcome


def case(graded: GradedCase, context: Context, *, is_lead: bool = True) -> Explanation:
    """Explain why a case failed."""
    has_returned = graded.outcome.end is End.RETURNED
    student_line_raised = graded.outcome.error and graded.outcome.stack
    expected_error = graded.entry.reference.error
    if expected_error and (has_returned or student_line_raised):
        text = say("This call should raise `%(exception)s`.", exception=expected_error.kind)
        return Explanation("exception_expected", text, graded.outcome.line)
    if has_returned:
        return _unfilled_hole(context) or results.explain(graded, context)
    return outcome(graded.outcome, context)


def outcome(failure: Outcome, context: Context) -> Explanation:
    """Explain why a case, or the program's top level, did not run to its end."""
    error, line = failure.error, failure.line
    if error and failure.end is End.SYNTAX:
        return syntax.explain(error, line, context)
    if error and failure.end is End.FORBIDDEN:
        return limits.forbidden(error, line)
    if error and failure.end is End.RAISED:
        if _may_come_from_hole(error, context.source_line(line)) and (hole := _unfilled_hole(context)):
            return hole
        return errors.explain(error, line, context)
    return _unfilled_hole(context) or limits.explain(failure, context)


def _may_come_from_hole(error: Error, code: str) -> bool:
    """Say whether a `...` could cause this error, by being on its line, used as a value, or in place of a `return`."""
    return "..." in code or "ellipsis" in error.message or "NoneType" in error.message


def _unfilled_hole(context: Context) -> Explanation | None:
    """Point at the first `...` of the starter code that the student has not replaced, if there is one."""
    if clue := context.first_clue("hole"):
        text = say("This line still has `...`: replace it with your own code.")
        return Explanation("hole", text, clue.line)
    return None
