"""Makes the figures of what a case drew, for feedback and for a statement's examples."""

from dataclasses import replace

from grader.grading import drawings
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.explain.context import Context
from grader.grading.graded import GradedCase
from grader.grading.report import Detail, Figure, Verdict
from grader.i18n import say


def has_pictures(entry: KeyEntry) -> bool:
    """Say whether the reference draws something in this case."""
    return bool(entry.reference.drawings)


def of_reference(key: AnswerKey, entry: KeyEntry) -> tuple[Figure, ...]:
    """Return the figures of what the reference draws in a case."""
    return drawings.figures(entry.reference.drawings, say("Expected"))


def with_pictures(detail: Detail, case: GradedCase, context: Context) -> Detail:
    """Add to a case's detail what the program drew, beside what it should have if that is wrong."""
    if case.verdict is Verdict.WRONG and case.drawing_difference:
        figures = drawings.compared_figures(case.outcome.drawings, case.entry.reference.drawings)
    else:
        figures = drawings.figures(case.outcome.drawings)
    return replace(detail, figures=detail.figures + figures)
