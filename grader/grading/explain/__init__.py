"""Explains a failure to a beginner, from the facts that the sandbox returned.

A wrong explanation is worse than none, so a rule speaks only when the facts of the failing case support it. Each module
tries its rules from the most precise to the most general, and ends with a plain statement of what happened.
"""

import re

from grader.grading.explain import errors, holes, limits, results, syntax
from grader.grading.explain.context import Context
from grader.grading.explain.inquiry import Inquiry
from grader.grading.graded import GradedCase
from grader.grading.report import Explanation
from grader.i18n import say
from grader.sandbox.protocol import End, Outcome

# A second run takes a child, so only this many parts of an exercise get one, besides the leading case.
_MAX_SUBJECTS = 3
_RECURSIVE_QUERY = re.compile(r"\bWITH\s+RECURSIVE\b", re.IGNORECASE)
_RUNS_QUERY = re.compile(r"\.(execute|fetch|read_sql)")


def case(graded: GradedCase, context: Context, *, is_lead: bool = True) -> Explanation:
    """Explain why a case failed. `is_lead` says that feedback shows this case first."""
    end = graded.outcome.end
    inquiry = Inquiry(graded.outcome, context, graded, may_run_again=_deserves_second_run(graded, context) or is_lead)
    expected_error = graded.entry.reference.error
    if expected_error and end is End.RETURNED:
        text = say("This call should raise `%(exception)s`.", exception=expected_error.kind)
        return holes.explain(inquiry) or Explanation("exception_expected", text)
    if expected_error and end is End.RAISED and graded.outcome.error and graded.outcome.stack:
        text = say(
            "This call should raise `%(exception)s`, and it raises `%(other)s`.",
            exception=expected_error.kind,
            other=graded.outcome.error.kind,
        )
        return Explanation("other_exception", text, graded.outcome.line)
    if end is End.RETURNED:
        return holes.explain(inquiry) or results.explain(graded, inquiry)
    return stop(inquiry)


def _deserves_second_run(graded: GradedCase, context: Context) -> bool:
    """Say whether this is a shown case that met a limit, or the first to fail of those that use the same functions."""
    declared = graded.entry.case
    if not declared.shown:
        return False
    is_first = declared.names not in context.subjects_met
    context.subjects_met.add(declared.names)
    return graded.outcome.end.is_fatal or (is_first and len(context.subjects_met) <= _MAX_SUBJECTS)


def outcome(failure: Outcome, context: Context) -> Explanation:
    """Explain why the program's top level, or one of its statements, did not run to its end."""
    return stop(Inquiry(failure, context))


def stop(inquiry: Inquiry) -> Explanation:
    """Explain why a command did not run to its end."""
    failure = inquiry.outcome
    if failure.error and failure.end is End.SYNTAX:
        return syntax.explain(failure.error, failure.line, inquiry.context)
    if failure.error and failure.end is End.FORBIDDEN:
        return limits.forbidden(failure.error, failure.line)
    if failure.error and failure.end is End.RAISED and "DatabaseError" in failure.error.bases:
        from grader.grading.sql.errors import of_exception

        if explanation := of_exception(failure.error, failure.line, inquiry.context.key.exercise.data):
            return explanation
    if failure.error and failure.end is End.RAISED:
        return holes.explain(inquiry) or errors.explain(failure.error, inquiry)
    explanation = holes.explain(inquiry) or limits.explain(inquiry)
    if explanation.rule == End.CPU.value and _was_in_recursive_query(inquiry):  # No loop of Python's is to blame.
        from grader.grading.sql.errors import of_endless_query

        return of_endless_query(failure.line)
    return explanation


def _was_in_recursive_query(inquiry: Inquiry) -> bool:
    context = inquiry.context
    runs_query = _RUNS_QUERY.search(context.source_line(inquiry.outcome.line))
    return bool(runs_query and _RECURSIVE_QUERY.search(context.source))
