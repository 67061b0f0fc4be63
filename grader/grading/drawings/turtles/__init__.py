"""Compares and pictures turtle drawings. Each is the `data` of a `Drawing`, and an empty text is a blank page.

The data may be forged: reading it then raises ValueError. No canvas records one yet.
"""

from grader.grading.report import Explanation, Figure
from grader.i18n import Text


def difference(got: str, expected: str) -> Explanation | None:
    """Say how the marks on the page differ from the expected ones, if they do."""
    raise ValueError("not a turtle drawing")


def figure(data: str, title: Text) -> Figure:
    """Return the picture of one drawing."""
    raise ValueError("not a turtle drawing")


def compared_figures(got: str, expected: str) -> tuple[Figure, ...]:
    """Return the expected drawing and the program's, with the missing and the extra strokes marked."""
    raise ValueError("not a turtle drawing")


def too_large() -> Text:
    """Say that a drawing has more strokes than the limit."""
    return Text("", "")
