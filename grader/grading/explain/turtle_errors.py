"""Explains the errors that the turtle raises about a value that it is given, and those of a turtle never made."""

import re

from grader.grading.explain.inquiry import Inquiry
from grader.grading.report import Explanation
from grader.grading.wording import short
from grader.i18n import say
from grader.sandbox.protocol import Error

_UNKNOWN_COLOUR = re.compile(r'(?:bad color string: |unknown color name ")(.*?)"?', re.DOTALL)
_UNKNOWN_SHAPE = re.compile(r"There is no shape named (.*)", re.DOTALL)
_CLASS_NOT_CALLED = re.compile(r"(?:^|;)[ \t]*([\w.]+) *= *((?:\w+\.)?(?:Turtle|Pen|Screen))[ \t\r]*(?:$|[#;])")
_OWNER_OF_A_CALL = re.compile(r"(?<![\w.])([\w.]+)\.\w+\(")


def explain(error: Error) -> Explanation | None:
    """Explain an exception of the turtle, or return None if it is not a known one."""
    if error.kind not in ("TurtleGraphicsError", "TclError"):
        return None
    if colour := _UNKNOWN_COLOUR.fullmatch(error.message):
        text = say(
            "The turtle knows no colour `%(name)s`. Give its name in English, such as `red`, or a code such as "
            "`#ff0000`.",
            name=short(colour[1]),
        )
        return Explanation("turtle_colour_name", text)
    if error.message.startswith("bad color sequence"):
        text = say("The three numbers of a colour go from 0 to 1, or from 0 to 255 after `colormode(255)`.")
        return Explanation("turtle_colour_numbers", text)
    if error.message.startswith("bad color arguments"):
        text = say("A colour is a name between quotes, or three numbers: its red, its green and its blue.")
        return Explanation("turtle_colour_form", text)
    if shape := _UNKNOWN_SHAPE.fullmatch(error.message):
        text = say(
            "The turtle has no shape `%(name)s`. It has `arrow`, `turtle`, `circle`, `square`, `triangle` and "
            "`classic`.",
            name=short(shape[1]),
        )
        return Explanation("turtle_shape", text)
    return None


def never_made(error: Error, inquiry: Inquiry) -> Explanation | None:
    """Explain the failure of a method that is called on `t` after `t = Turtle`, which has no brackets."""
    source = inquiry.context.source
    if error.kind not in ("TypeError", "AttributeError") or "turtle" not in source:
        return None
    owners = set(_OWNER_OF_A_CALL.findall(inquiry.context.source_line(inquiry.outcome.line)))
    for line, code in enumerate(source.split("\n"), 1):
        assignment = _CLASS_NOT_CALLED.search(code)
        if assignment and assignment[1] in owners:
            text = say(
                "Brackets are missing on line %(line)s: write `%(name)s = %(maker)s()`.",
                line=inquiry.context.line_name(line),
                name=short(assignment[1]),
                maker=short(assignment[2]),
            )
            return Explanation("turtle_not_made", text, line)
    return None
