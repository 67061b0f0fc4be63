"""Explains a failure that comes of calling `input()` when the case has no line left to give."""

from grader.grading.answer_key import runs_program
from grader.grading.explain.context import Context
from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation
from grader.i18n import say
from grader.sandbox.guest import joined_source


def ran_out(inquiry: Inquiry, line: int | None) -> Explanation:
    """Say how many lines the input has. `line` is where the program asked for one more."""
    case = inquiry.case.entry.case if inquiry.case else None
    if case is None:
        return Explanation("input_outside_case", say("`input()` has nothing to read here."), line)
    count = len(case.stdin.splitlines())
    if count == 0 and not runs_program(case) and not case.test:
        text = say("`input()` has nothing to read: this case types no line. The function's data are its parameters.")
        return Explanation("no_input", text, line)
    if count == 0:
        return Explanation("input_empty", say("The input ran out: this case types no line at all."), line)
    if count == 1:
        text = say("The input ran out: this case types only 1 line, and the program asks for another.")
        return Explanation("input_of_one_line", text, line)
    text = say("The input ran out: this case types %(count)s lines, and the program asks for another.", count=count)
    return Explanation("input_ran_out", text, line)


def is_last_pause(line: int, context: Context) -> bool:
    """Say whether a line only waits for a key at the program's end, as `input("Press Enter")` does."""
    following = context.source.split("\n")[line : joined_source.file_at(context.files, line).lines.stop]
    return context.source_line(line).lstrip().startswith("input(") and not any("print" in code for code in following)
