"""Explains how a result differs from the expected one, and what in the code may be the cause."""

from collections import deque
from dataclasses import replace
from typing import Any

from grader.grading.compare import Difference, tidy_output
from grader.grading.diff import first_difference
from grader.grading.explain.context import Context
from grader.grading.explain.errors import why_none
from grader.grading.report import Explanation
from grader.grading.verdicts import GradedCase
from grader.i18n import say
from grader.sandbox.values import Instance, Opaque, display, parts

# How many characters of a value, and of the path to it, fit in a sentence.
_MAX_VALUE = 60
_MAX_PATH = 200


def explain(case: GradedCase, context: Context) -> Explanation:
    """Explain a case that ran to its end with a wrong result or a wrong output."""
    lacks_result = case.got is None and case.entry.expected is not None
    if lacks_result and (explanation := why_none(case.entry.case.names, context)):
        return explanation
    mismatch = _describe_mismatch(case)
    if case.judge_message and not case.entry.case.judged:  # This is the message of an imported assertion.
        mismatch = replace(mismatch, text=say("%(what)s %(why)s", what=mismatch.text, why=case.judge_message))
    if cause := _likely_cause(context):
        return replace(cause, text=say("%(what)s %(why)s", what=mismatch.text, why=cause.text))
    return mismatch


def _likely_cause(context: Context) -> Explanation | None:
    """Point at a common mistake in the source that gives wrong results without raising."""
    if clue := context.first_clue("return_in_loop"):
        text = say("The `return` on line %(line)s is inside the loop, and ends it at its first turn.", line=clue.line)
    elif clue := context.first_clue("comparison_statement"):
        text = say("Line %(line)s compares with `==` and stores nothing. To store, write `=`.", line=clue.line)
    elif clue := context.first_clue("not_called"):
        text = say("Line %(line)s names `.%(name)s` without calling it: add `()`.", line=clue.line, name=clue.name)
    elif clue := context.first_clue("shared_rows"):
        text = say("On line %(line)s, `*` repeats one and the same list: changing a row changes all.", line=clue.line)
    elif clue := context.first_clue("shrinks_while_looping"):
        text = say(
            "Line %(line)s removes from `%(name)s` while a loop runs over it, so elements are skipped.",
            line=clue.line,
            name=clue.name,
        )
    else:
        return None
    return Explanation(clue.kind, text, clue.line)


def _describe_mismatch(case: GradedCase) -> Explanation:
    """Say what is wrong: the judge refuses the result, the result differs, or else the printed text does."""
    if case.entry.case.judged:
        return Explanation("judge", case.judge_message or say("This result is not one of the right answers."))
    difference = case.difference
    if difference is None:
        return _describe_output(case)
    explanation = _describe_difference(difference)
    if not difference.path:
        return explanation
    text = say("At `%(path)s` in the result: %(what)s", path=difference.path[:_MAX_PATH], what=explanation.text)
    return replace(explanation, text=text)


def _describe_output(case: GradedCase) -> Explanation:
    printed = tidy_output(case.outcome.printed)
    if not printed:
        return Explanation("nothing_printed", say("Your program prints nothing, and this case expects it to print."))
    line, column = first_difference(printed, tidy_output(case.entry.reference.printed))
    text = say("The printed text differs at its line %(line)s, column %(column)s.", line=line, column=column)
    return Explanation("output_differs", text)


def _describe_difference(difference: Difference) -> Explanation:
    got, expected = difference.got, difference.expected
    if difference.missing:
        text = say("`%(member)s` is missing.", member=_brief(difference.missing[0]))
        return Explanation("member_missing", text)
    if difference.extra:
        text = say("`%(member)s` should not be there.", member=_brief(difference.extra[0]))
        return Explanation("member_extra", text)
    if got is None:
        text = say(
            "Got `None` where `%(expected)s` is expected. Does every path end in a `return`?", expected=_brief(expected)
        )
        return Explanation("none_returned", text)
    are_numbers = isinstance(got, int | float) and isinstance(expected, int | float)
    if _type_name(got) != _type_name(expected) and expected is not None and not are_numbers:
        text = say(
            "Got a value of type `%(got)s` where one of type `%(expected)s` is expected.",
            got=_type_name(got),
            expected=_type_name(expected),
        )
        return Explanation("wrong_type", text)
    if isinstance(expected, str) and isinstance(got, str):
        if got.split() == expected.split():
            return Explanation("whitespace", say("The text differs only by spaces or line breaks."))
        if "\n" in expected or len(expected) > _MAX_VALUE:
            line, column = first_difference(got, expected)
            text = say("The returned text differs at its line %(line)s, column %(column)s.", line=line, column=column)
            return Explanation("text_differs", text)
    if isinstance(expected, list | tuple | deque) and type(got) is type(expected):
        # Had a member differed, the difference would be about that member.
        text = say("The length is %(got)s where %(expected)s is expected.", got=len(got), expected=len(expected))
        return Explanation("length", text)
    text = say("Got `%(got)s` where `%(expected)s` is expected.", got=_brief(got), expected=_brief(expected))
    return Explanation("value", text)


def _brief(value: Any) -> str:
    return display(value, _MAX_VALUE)


def _type_name(value: Any) -> str:
    """Return the name of the type that a decoded value had in the student's program."""
    if isinstance(value, Opaque):
        return value.class_name
    if isinstance(value, Instance):
        class_name, _ = parts(value)
        return class_name
    return type(value).__name__
