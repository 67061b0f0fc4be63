"""Explains the usual errors of numpy, Pillow, matplotlib and pandas, which are known by their messages."""

import re
from dataclasses import replace

from grader.grading.explain import name_errors
from grader.grading.report import Explanation
from grader.grading.wording import short
from grader.i18n import say
from grader.sandbox.protocol import Error

_SHAPES = r"(\([\d, ]*\))(?: and | | into shape )(\([\d, ]*\))"


def explain(error: Error) -> Explanation | None:
    message = error.message
    if sizes := re.match("x and y must have same first dimension, but have shapes " + _SHAPES, message):
        text = say(
            "A plot needs as many values of x as of y. Their shapes are `%(x)s` and `%(y)s`.", x=sizes[1], y=sizes[2]
        )
        return Explanation("plot_lengths", text)
    if shapes := re.search(
        "could not (?:be broadcast together with shapes|broadcast input array from shape) " + _SHAPES, message
    ):
        text = say(
            "This line combines arrays whose shapes do not fit together: `%(first)s` and `%(second)s`.",
            first=shapes[1],
            second=shapes[2],
        )
        return Explanation("array_shapes", text)
    if re.match("The truth value of an? (array|Series|DataFrame) .*is ambiguous", message):
        text = say(
            "This condition has a value for each cell, so it is neither true nor false. Use `.any()` or `.all()`. "
            "To combine two such conditions, write `(a) & (b)` or `(a) | (b)`, and not `and` or `or`."
        )
        return Explanation("array_as_condition", text)
    if index := re.match(r"index (-?\d+) is out of bounds for axis (\d+) with size (\d+)", message):
        text = say(
            "The index is %(index)s, but the array has length %(length)s along its axis %(axis)s.",
            index=short(index[1]),
            axis=short(index[2]),
            length=short(index[3]),
        )
        return Explanation("array_index", text)
    if re.match(r"only (length-1|0-dimensional) arrays can be converted to Python scalars", message):
        text = say("This line gives a whole array where one number is needed. Use `numpy.sqrt`, say, for `math.sqrt`.")
        return Explanation("array_for_number", text)
    if re.match(r"module 'matplotlib' has no attribute '(plot|show|scatter|bar|hist|figure|subplots|title)'", message):
        text = say("`%(name)s` is in `matplotlib.pyplot`. Write `import matplotlib.pyplot as plt`.", name=error.name)
        return Explanation("pyplot_not_imported", text)
    if error.kind == "AttributeError" and (module := re.match(r"module '([\w.]+)' has no attribute", message)):
        return name_errors.unknown_attribute(replace(error, expression=module[1])) if error.is_indirect else None
    if re.search(
        r"is not a valid (value for color|color value)|^Invalid RGBA argument|^'c' argument must be a color", message
    ):
        text = say(
            "matplotlib does not know this colour. Give its English name, such as `red`, or a code such as `#ff0000`."
        )
        return Explanation("plot_colour", text)
    if message == "image index out of range":
        text = say("This pixel is outside the image. In `(x, y)`, `x` is less than the width, and `y` than the height.")
        return Explanation("pixel_outside", text)
    if message.startswith("color must be int"):
        text = say("A pixel is a whole number in a grey image, and a tuple of whole numbers in a colour one.")
        return Explanation("pixel_type", text)
    return None
