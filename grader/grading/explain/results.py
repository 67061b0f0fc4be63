"""Explains a case that ended with a wrong result or a wrong output: what differs, then why if that is known."""

from dataclasses import replace

from grader.grading.diff import first_difference
from grader.grading.explain import causes, differences, nones, typed_input
from grader.grading.explain.inquiry import Inquiry
from grader.grading.graded import GradedCase
from grader.grading.printed_text import tidy_output, with_expected_numbers
from grader.grading.report import Explanation
from grader.grading.verdicts import prints_as_expected
from grader.grading.wording import introduced, then
from grader.i18n import say


def explain(case: GradedCase, inquiry: Inquiry) -> Explanation:
    """Explain why the case is wrong."""
    if explanation := _returns_in_place_of_printing(case, inquiry) or _input_ran_out(case, inquiry):
        return explanation
    mismatch = _describe_mismatch(case)
    if case.judge_message and not case.entry.case.judged:  # This is the message of an imported assertion.
        mismatch = replace(mismatch, text=then(mismatch.text, case.judge_message))
    if _lacks_a_value(case) and (explanation := nones.in_result(case, mismatch, inquiry)):
        return explanation
    if cause := causes.confirmed(inquiry):
        return introduced(mismatch.text, cause)
    return mismatch


def _lacks_a_value(case: GradedCase) -> bool:
    """Say whether a None stands where the reference has a value, as the whole result or inside it."""
    if case.got is None or case.entry.case.judged:
        return case.got is None and case.entry.expected is not None
    return case.difference is not None and case.difference.got is None


def _returns_in_place_of_printing(case: GradedCase, inquiry: Inquiry) -> Explanation | None:
    expects_only_printing = case.entry.expected is None and case.entry.reference.printed and not case.entry.case.judged
    if not expects_only_printing or case.got is None:
        return None
    answers = inquiry.trace.answers
    line = answers[-1].line if answers else None
    if not case.outcome.printed.strip():
        text = say("Your function returns a value, and this exercise asks it to print: use `print`, not `return`.")
        return Explanation("return_for_print", text, line)
    if prints_as_expected(case.entry, case.outcome):
        text = say("The printed text is right, but the function also returns a value. It should only print.")
        return Explanation("returns_besides_printing", text, line)
    return _describe_output(case)


def _input_ran_out(case: GradedCase, inquiry: Inquiry) -> Explanation | None:
    """Explain an output that is right as far as it goes, and stops short because `input()` had nothing to read."""
    line = case.outcome.ended_at_input
    if line is None or typed_input.is_last_pause(line, inquiry.context):
        return None
    printed, expected = _printed_texts(case)
    return typed_input.ran_out(inquiry, line) if expected.startswith(printed) and printed != expected else None


def _describe_mismatch(case: GradedCase) -> Explanation:
    """Say what is wrong: the judge refuses the result, or the drawing, the result or the printed text differs."""
    if case.entry.case.judged:
        return Explanation("judge", case.judge_message or say("This result is not one of the right answers."))
    if case.drawing_difference:
        return case.drawing_difference
    if case.difference is None:
        return _describe_output(case)
    return differences.in_result(case.difference)


def _printed_texts(case: GradedCase) -> tuple[str, str]:
    """Return what was printed and what should have been, so that their first difference is one that counts."""
    expected = case.entry.reference.printed
    return with_expected_numbers(case.outcome.printed, expected, within=case.entry.case.within), tidy_output(expected)


def _describe_output(case: GradedCase) -> Explanation:
    printed, expected = _printed_texts(case)
    if not printed:
        return Explanation("nothing_printed", say("Your program prints nothing, and this case expects it to print."))
    line, column = first_difference(printed, expected)
    text = say("The printed text differs at its line %(line)s, column %(column)s.", line=line, column=column)
    if unseen := differences.unseen_in_texts(printed, expected):
        return introduced(text, unseen)
    return Explanation("output_differs", text)
