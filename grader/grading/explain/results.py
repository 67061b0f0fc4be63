"""How a result differs from the expected one, and what in the code may cause it."""

from collections import deque
from typing import Any

from grader.grading.compare import Difference, tidy_output
from grader.grading.diff import first_difference
from grader.grading.explain.context import Context
from grader.grading.explain.errors import no_result
from grader.grading.report import Explanation
from grader.grading.verdicts import GradedCase
from grader.i18n import Text, say
from grader.sandbox.values import Instance, Opaque, display, parts

_BRIEF = 60


def explain(case: GradedCase, context: Context, hole: Explanation | None) -> Explanation:
    if hole:
        return hole
    has_no_result = case.got is None and case.entry.expected is not None
    if has_no_result and (found := no_result(case.entry.case.names, context)):
        return found
    rule, text = _mismatch(case)
    if case.judge_message and not case.entry.case.judged:  # The message of an imported assertion.
        text = say("%(what)s %(why)s", what=text, why=case.judge_message)
    if suspect := _suspect(context):
        return Explanation(suspect.rule, say("%(what)s %(why)s", what=text, why=suspect.text), suspect.line)
    return Explanation(rule, text)


def _suspect(context: Context) -> Explanation | None:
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


def _mismatch(case: GradedCase) -> tuple[str, Text]:
    if case.entry.case.judged:
        return "judge", case.judge_message or say("This result is not one of the right answers.")
    if found := case.difference:
        rule, text = _difference(found)
        return rule, say(
            "At `%(path)s` in the result: %(what)s", path=found.path[:200], what=text
        ) if found.path else text
    printed = tidy_output(case.outcome.printed)
    if not printed:
        return "nothing_printed", say("Your program prints nothing, and this case expects it to print.")
    line, column = first_difference(printed, tidy_output(case.entry.reference.printed))
    return "output_differs", say(
        "The printed text differs at its line %(line)s, column %(column)s.", line=line, column=column
    )


def _type_name(value: Any) -> str:
    if isinstance(value, Opaque):
        return value.class_name
    return parts(value)[0] if isinstance(value, Instance) else type(value).__name__


def _difference(found: Difference) -> tuple[str, Text]:
    got, expected = found.got, found.expected
    if found.missing:
        return "member_missing", say("`%(member)s` is missing.", member=display(found.missing[0], _BRIEF))
    if found.extra:
        return "member_extra", say("`%(member)s` should not be there.", member=display(found.extra[0], _BRIEF))
    if got is None:
        return "none_returned", say(
            "Got `None` where `%(expected)s` is expected. Does every path end in a `return`?",
            expected=display(expected, _BRIEF),
        )
    are_numbers = isinstance(got, int | float) and isinstance(expected, int | float)
    if _type_name(got) != _type_name(expected) and expected is not None and not are_numbers:
        return "wrong_type", say(
            "Got a value of type `%(got)s` where one of type `%(expected)s` is expected.",
            got=_type_name(got),
            expected=_type_name(expected),
        )
    if isinstance(expected, str) and isinstance(got, str):
        if got.split() == expected.split():
            return "whitespace", say("The text differs only by spaces or line breaks.")
        if "\n" in expected or len(expected) > _BRIEF:
            line, column = first_difference(got, expected)
            return "text_differs", say(
                "The returned text differs at its line %(line)s, column %(column)s.", line=line, column=column
            )
    if isinstance(expected, list | tuple | deque) and type(got) is type(expected):
        return "length", say(
            "The length is %(got)s where %(expected)s is expected.", got=len(got), expected=len(expected)
        )
    return "value", say(
        "Got `%(got)s` where `%(expected)s` is expected.", got=display(got, _BRIEF), expected=display(expected, _BRIEF)
    )
