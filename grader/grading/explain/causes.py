"""Names the mistake behind a wrong result, once a trial has shown that mending it matters on the failing case."""

from collections.abc import Collection

from grader.grading.answer_key import runs_program
from grader.grading.explain.context import Clue, Context
from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation, Verdict
from grader.i18n import Text, say
from grader.sandbox.protocol import End

# Each trial takes a child.
MAX_TRIALS = 3
# No right program has these. For the others, the case must pass once they are mended.
_ALWAYS_MISTAKES = ("comparison_statement", "not_called")


def confirmed(inquiry: Inquiry, kinds: Collection[str] | None = None) -> Explanation | None:
    """Return the first suspect that a trial confirms. With `kinds`, only those are tried."""
    if not inquiry.may_run_again:
        return None
    suspects = [clue for clue in inquiry.context.clues("suspect") if kinds is None or clue.kind in kinds]
    suspects = [suspect for suspect in suspects if suspect.kind != "turtle_set_up" or _starts_from_set_up(inquiry)]
    if len(suspects) > 1:  # One trace is cheaper than a trial for each function that the case never calls.
        suspects = [suspect for suspect in suspects if _may_matter(suspect, inquiry)]
    for suspect in suspects[:MAX_TRIALS]:
        text = _describe(suspect, inquiry.context)
        if text and _matters(suspect, inquiry):
            return Explanation(suspect.kind, text, suspect.line)
    return None


def _starts_from_set_up(inquiry: Inquiry) -> bool:
    """Say whether a drawing is wrong in a case that the top level only prepares, and is not the subject of."""
    case = inquiry.case
    if case is None or case.verdict is not Verdict.WRONG or runs_program(case.entry.case):
        return False
    return case.drawing_difference is not None


def _may_matter(suspect: Clue, inquiry: Inquiry) -> bool:
    function = inquiry.context.clue_around("function", suspect.line)
    lines_reached = inquiry.trace.lines_reached
    return function is None or not lines_reached or any(function.spans(line) for line in lines_reached)


def _matters(suspect: Clue, inquiry: Inquiry) -> bool:
    mended = inquiry.with_edits(suspect)
    if mended is None:
        return False
    if mended.verdict is Verdict.PASSED:
        return True
    before, after = inquiry.outcome, mended.outcome
    has_changed = after.end is End.RETURNED and (after.value, after.printed) != (before.value, before.printed)
    return has_changed and suspect.kind in _ALWAYS_MISTAKES


def caret_for_power() -> Text:
    return say("In Python, `^` is not a power: write `**`, as in `x**2`.")


def decimal_comma() -> Text:
    return say("A decimal number is written with a point, as in `2.5`: a comma separates two values.")


def _describe(suspect: Clue, context: Context) -> Text | None:
    line, name = context.line_name(suspect.line), suspect.name
    match suspect.kind:
        case "return_in_loop":
            return say("The `return` on line %(line)s is inside the loop, and ends it at its first turn.", line=line)
        case "comparison_statement":
            return say("Line %(line)s compares with `==` and stores nothing. To store, write `=`.", line=line)
        case "not_called":
            return say("Line %(line)s names `.%(name)s` without calling it: add `()`.", line=line, name=name)
        case "shared_rows":
            return say("On line %(line)s, `*` repeats one and the same list: changing a row changes all.", line=line)
        case "caret_for_power":
            return caret_for_power()
        case "decimal_comma":
            return decimal_comma()
        case "shared_default":
            return say(
                "The default value of `%(name)s` is made only once, so it keeps what earlier calls put in it. "
                "Use `None` as the default, and make a new one inside the function.",
                name=name,
            )
        case "shared_attribute":
            return say(
                "`%(name)s` is made in the class itself, so all its objects share it, with what earlier calls left "
                "there. Make it in `__init__`.",
                name=name,
            )
        case "shared_global":
            return say(
                "`%(name)s` is made outside the function, so it keeps what earlier calls left in it. "
                "The case passes when it is the first call.",
                name=name,
            )
        case "turtle_set_up":
            return say(
                "What your program sets with `%(name)s` outside its functions (line %(line)s) still holds in this "
                "case, which passes without it.",
                name=name,
                line=line,
            )
        case "shrinks_while_looping":
            return say(
                "Line %(line)s removes from `%(name)s` while a loop runs over it, so elements are skipped.",
                line=line,
                name=name,
            )
        case "input_not_converted":
            return input_gives_text(suspect.line, context)
        case "question_printed":
            return say(
                "What line %(line)s prints before `input()` counts as part of your answer. "
                'Write a question between the brackets instead, as in `input("Your age? ")`.',
                line=line,
            )
    return None


def input_gives_text(line: int, context: Context) -> Text:
    return say(
        "The `input()` on line %(line)s gives text, even when digits are typed. "
        "Convert it with `int(...)` or `float(...)`.",
        line=context.line_name(line),
    )
