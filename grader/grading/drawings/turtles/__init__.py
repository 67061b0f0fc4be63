"""Compares and pictures turtle drawings. Each is the `data` of a `Drawing`, and an empty text is a blank page.

The data may be forged: reading it then raises ValueError. The modules of this package are loaded at the first drawing.
"""

from grader.grading.report import Explanation, Figure
from grader.grading.wording import grouped_by_thousands
from grader.i18n import Text, say


def difference(got: str, expected: str) -> Explanation | None:
    """Say how the marks on the page differ from the expected ones, if they do."""
    from grader.grading.drawings.turtles import explaining, marks, summary

    expected_page, expected_summary = summary.read(expected)
    page = marks.read(got, like=expected_page)
    if expected_summary is not None and summary.of(page) == expected_summary:
        return None
    return explaining.difference(page, expected_page)


def figure(data: str, title: Text) -> Figure:
    """Return the picture of one drawing."""
    from grader.grading.drawings.turtles import figures, marks

    return figures.of_page(marks.read(data), title)


def compared_figures(got: str, expected: str) -> tuple[Figure, ...]:
    """Return the expected drawing and the program's, with the missing and the extra strokes marked."""
    from grader.grading.drawings.turtles import figures, marks

    expected_page = marks.read(expected)
    return figures.of_comparison(marks.read(got, like=expected_page), expected_page)


def too_large() -> Text:
    """Say that a drawing has more strokes than the limit."""
    from grader.sandbox.guest.turtles import page

    return say(
        "The drawing is too large. A page holds %(marks)s strokes, and %(details)s letters or corners of fills.",
        marks=grouped_by_thousands(page.MAX_MARKS),
        details=grouped_by_thousands(page.MAX_DETAILS),
    )
