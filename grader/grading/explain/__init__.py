"""Explains a failure to a beginner, by rule, from the facts that the sandbox returned."""

from grader.grading.explain import errors, limits, results, syntax
from grader.grading.explain.context import Context
from grader.grading.report import Explanation
from grader.grading.verdicts import GradedCase
from grader.i18n import say
from grader.sandbox.protocol import End, Outcome


def _hole(context: Context) -> Explanation | None:
    if clue := context.first_clue("hole"):
        text = say("This line still has `...`: replace it with your own code.")
        return Explanation("hole", text, clue.line)
    return None


def outcome(facts: Outcome, context: Context) -> Explanation:
    """Why a run did not return."""
    if facts.error and facts.end is End.SYNTAX:
        return syntax.explain(facts.error, facts.line, context)
    if facts.error and facts.end is End.FORBIDDEN:
        return limits.forbidden(facts.error, facts.line)
    if facts.error and facts.end is End.RAISED:
        # With a name that is missing or a line that has nothing to do with it, the hole is not the cause.
        is_cause = "ellipsis" in facts.error.message or "..." in context.source_line(facts.line)
        is_cause |= "NoneType" in facts.error.message
        return (_hole(context) if is_cause else None) or errors.explain(facts.error, facts.line, context)
    return _hole(context) or limits.explain(facts, context)


def case(marked: GradedCase, context: Context) -> Explanation:
    expected, raised = marked.entry.reference.error, marked.outcome.error
    if expected and (marked.outcome.end is End.RETURNED or (raised and marked.outcome.stack)):
        text = say("This call should raise `%(exception)s`.", exception=expected.kind)
        return Explanation("exception_expected", text, marked.outcome.line)
    if marked.outcome.end is End.RETURNED:
        return results.explain(marked, context, _hole(context))
    return outcome(marked.outcome, context)
