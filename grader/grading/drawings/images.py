"""Compares the images that a program shows or saves, and checks the pictures that a child makes."""

import binascii
import struct
from collections.abc import Sequence

from grader.grading import grid_cells, grid_wording
from grader.grading.report import Explanation
from grader.i18n import Text, say
from grader.sandbox import values
from grader.sandbox.values import Picture

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_MAX_PNG_LENGTH = 600_000
_MAX_PNG_SIDE = 1000


def read(data: str) -> Picture:
    picture = values.decode(data)
    if not isinstance(picture, Picture):
        raise ValueError("not an image")
    return picture


def paired(got: Sequence[str], expected: Sequence[str]) -> list[tuple[str, str]]:
    """Pair the last images of each side, which are most likely the results."""
    return list(zip(reversed(got), reversed(expected), strict=False))[::-1]


def difference(got: Sequence[str], expected: Sequence[str]) -> Explanation | None:
    """Say what is wrong, unless the expected images are among those shown, in order. A program may show others too."""
    if not got:
        text = say(
            "Your program shows no image, and this case expects one. Use `show()`, or `save` with a file's name."
        )
        return Explanation("no_image", text)
    if len(got) < len(expected):
        text = say("Number of images: %(got)s, where %(expected)s are expected.", got=len(got), expected=len(expected))
        return Explanation("image_count", text)
    remaining = map(read, got)
    if all(any(_look_alike(shown, wanted) for shown in remaining) for wanted in map(read, expected)):
        return None
    pairs = [(read(got_data), read(expected_data)) for got_data, expected_data in paired(got, expected)]
    return next(grid_wording.of_images(*pair) for pair in pairs if not _look_alike(*pair))


def _look_alike(got: Picture, expected: Picture) -> bool:
    return grid_cells.have_same_frame(got, expected, strict=False)


def as_text(size_data: str) -> Text:
    """Describe an image that was sent for a page. Its data is then only its size."""
    match values.decode(size_data):
        case [int(width), int(height)] if 0 <= width < 2**32 and 0 <= height < 2**32:
            return say("An image of %(size)s pixels.", size=f"{width} × {height}")
    raise ValueError("not a size")


def checked_png(png: str) -> str:
    """Return a picture in base 64, once it is known to start as a PNG file of a size that suits a page."""
    content = binascii.a2b_base64(png, strict_mode=True)
    if len(png) > _MAX_PNG_LENGTH or not content.startswith(_PNG_START) or len(content) < len(_PNG_START) + 8:
        raise ValueError("not a picture")
    if max(struct.unpack_from(">II", content, len(_PNG_START))) > _MAX_PNG_SIDE:
        raise ValueError("the picture is too large")
    return png
