"""Compares and pictures what programs draw. The data may be forged: comparing it then raises ValueError."""

from collections.abc import Sequence

from grader.grading.drawings import images, plots, turtles
from grader.grading.report import Explanation, Figure
from grader.grading.wording import grouped_by_thousands
from grader.i18n import Text, say
from grader.sandbox.guest.drawings import MAX_OF_A_KIND, MAX_PLOTTED_POINTS
from grader.sandbox.protocol import MEBIBYTE, Drawing
from grader.sandbox.values import Instance, Picture, grids


def data_of(kind: str, drawings: Sequence[Drawing]) -> list[str]:
    """Return the data of each drawing of one kind."""
    return [drawing.data for drawing in drawings if drawing.kind == kind]


def turtle_data(drawings: Sequence[Drawing]) -> str:
    """Return the data of the turtle's one page, which is empty if that is blank."""
    return next(iter(data_of("turtle", drawings)), "")


def difference(got: Sequence[Drawing], expected: Sequence[Drawing], within: float | None) -> Explanation | None:
    """Say how the drawings differ from the expected ones. A kind that the reference does not draw does not count."""
    found = None
    if expected_page := turtle_data(expected):
        found = turtles.difference(turtle_data(got), expected_page)
    if not found and (expected_plots := data_of("plot", expected)):
        found = plots.difference(data_of("plot", got), expected_plots, within)
    if not found and (expected_images := data_of("image", expected)):
        found = images.difference(data_of("image", got), expected_images)
    return found


def is_what_was_drawn(value: object) -> bool:
    """Say whether a returned value is only an image, or a figure or its parts, which cross with no attribute."""
    members = value if isinstance(value, list | tuple) and value else [value]
    return all(isinstance(member, Picture) or (isinstance(member, Instance) and not vars(member)) for member in members)


def figures(drawings: Sequence[Drawing], title: Text | None = None) -> tuple[Figure, ...]:
    """Return a figure for each drawing that was sent with its picture, and that can be read."""
    found = []
    for drawing in drawings[: 2 * MAX_OF_A_KIND + 1]:
        try:
            found.append(_figure(drawing, title))
        except ValueError:
            continue
    return tuple(found)


def _figure(drawing: Drawing, title: Text | None) -> Figure:
    if drawing.kind == "turtle":
        return turtles.figure(drawing.data, title or say("Your drawing"))
    if drawing.kind == "image":
        return Figure(title or say("Your image"), "", images.as_text(drawing.data), images.checked_png(drawing.png))
    text = plots.as_text(drawing.data)
    if not drawing.png:
        return Figure(say("matplotlib cannot draw this figure. Check the formulas in its texts."), "", text)
    return Figure(title or say("Your plot"), "", text, images.checked_png(drawing.png))


def too_large(kind: str) -> Text:
    """Say which limit a drawing, an array or a table has passed."""
    match kind:
        case "plot":
            return say(
                "There is too much to plot. The limit is %(figures)s figures, each of %(points)s points.",
                figures=MAX_OF_A_KIND,
                points=grouped_by_thousands(MAX_PLOTTED_POINTS),
            )
        case "image":
            return say(
                "The image is too large, or too many are shown. One may have %(pixels)s pixels, "
                "and a program may show %(count)s, which take %(megabytes)s MB in all.",
                megabytes=grids.MAX_PACKED_BYTES // MEBIBYTE,
                pixels=grouped_by_thousands(grids.MAX_PIXELS),
                count=MAX_OF_A_KIND,
            )
        case "array":
            return say(
                "The array is too large to be read. The limit is %(megabytes)s MB, or about 500 000 floats.",
                megabytes=grids.MAX_PACKED_BYTES // MEBIBYTE,
            )
        case "table":
            return say(
                "The table is too large to be read. The limit is %(cells)s cells.",
                cells=grouped_by_thousands(grids.MAX_TABLE_CELLS),
            )
    return turtles.too_large()
