"""Says how an array, an image or a table differs from the expected one, when it is not by one of its cells."""

from typing import Any

from grader.grading import grid_cells
from grader.grading.report import Explanation
from grader.i18n import say
from grader.sandbox.values import Array, DataTable, Picture, display

_MAX_NAMES = 120


def type_name(value: Any) -> str | None:
    """Return the name of the library's class for which a decoded value stands, if it stands for one."""
    if isinstance(value, DataTable):
        return "Series" if value.is_series else "DataFrame"
    return {Array: "ndarray", Picture: "Image"}.get(type(value))


def describe(got: Any, expected: Any) -> Explanation | None:
    """Describe two values of one type."""
    if isinstance(expected, Picture):
        return of_images(got, expected)
    if isinstance(expected, DataTable) and not expected.is_series and got.columns != expected.columns:
        text = say(
            "The columns are `%(got)s`, where `%(expected)s` are expected.",
            got=display(got.columns, _MAX_NAMES),
            expected=display(expected.columns, _MAX_NAMES),
        )
        return Explanation("columns_differ", text)
    if isinstance(expected, Array | DataTable):
        text = say(
            "The shape is `%(got)s`, where `%(expected)s` is expected.",
            got=display(tuple(got.shape), _MAX_NAMES),
            expected=display(tuple(expected.shape), _MAX_NAMES),
        )
        return Explanation("shape_differs", text)
    return None


def of_images(got: Picture, expected: Picture) -> Explanation:
    """Describe two images that differ by their size, by a pixel, or in a strict case by their mode."""
    if (got.width, got.height) != (expected.width, expected.height):
        text = say(
            "The image is %(got)s pixels, where %(expected)s is expected. The width comes first.",
            got=f"{got.width} × {got.height}",
            expected=f"{expected.width} × {expected.height}",
        )
        return Explanation("image_size", text)
    if place := grid_cells.first_differing_pixel(got, expected):
        text = say(
            "The pixel at `%(place)s` is `%(got)s`, where `%(expected)s` is expected.",
            place=place,
            got=got.pixel(*place),
            expected=expected.pixel(*place),
        )
        return Explanation("pixel_differs", text)
    text = say(
        "The image has the mode `%(got)s`, where `%(expected)s` is expected.", got=got.mode, expected=expected.mode
    )
    return Explanation("image_mode", text)
