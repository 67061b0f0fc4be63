"""Compares and pictures what programs draw. The data may be forged: reading it then raises ValueError."""

from collections.abc import Sequence

from grader.grading.drawings import turtles
from grader.grading.report import Explanation, Figure
from grader.i18n import Text, say
from grader.sandbox.protocol import Drawing


def difference(got: Sequence[Drawing], expected: Sequence[Drawing], within: float | None) -> Explanation | None:
    """Say how the drawings differ from the expected ones. A kind that the reference does not draw does not count."""
    if expected_turtle := _turtle_data(expected):
        return turtles.difference(_turtle_data(got), expected_turtle)
    return None


def figures(drawings: Sequence[Drawing], title: Text | None = None) -> tuple[Figure, ...]:
    """Return a figure for each drawing that can be read."""
    try:
        return tuple(turtles.figure(drawing.data, title or say("Your drawing")) for drawing in drawings)
    except ValueError:
        return ()


def compared_figures(got: Sequence[Drawing], expected: Sequence[Drawing]) -> tuple[Figure, ...]:
    """Return the expected drawings beside the program's, with their differences marked."""
    return turtles.compared_figures(_turtle_data(got), _turtle_data(expected))


def too_large(kind: str) -> Text:
    """Say which limit a drawing of that kind has passed."""
    return turtles.too_large()


def _turtle_data(drawings: Sequence[Drawing]) -> str:
    return next((drawing.data for drawing in drawings if drawing.kind == "turtle"), "")
