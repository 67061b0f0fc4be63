"""Explains the errors that the turtle raises about a value that it is given."""

import re

from grader.grading.explain.wording import short
from grader.grading.report import Explanation
from grader.i18n import say
from grader.sandbox.protocol import Error

_UNKNOWN_COLOUR = re.compile(r'(?:bad color string: |unknown color name ")(.*?)"?', re.DOTALL)
_UNKNOWN_SHAPE = re.compile(r"There is no shape named (.*)", re.DOTALL)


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
