"""Pillow in a child: its images as plain data, those that a program shows or saves, and their pictures for a page."""

import binascii
import functools
import io
import os
import sys
from collections.abc import Callable
from typing import Any

import numpy
from PIL import Image, ImageFile

from grader.sandbox import values
from grader.sandbox.guest import drawings
from grader.sandbox.guest.science import arrays
from grader.sandbox.values import grids
from grader.sandbox.values.grids import Picture

# On a page, an image is reduced to the first length at most. A small one is enlarged to about the second.
_LONGEST_SIDE = 400
_ENLARGED_SIDE = 256
_DIFFERENCE_COLOUR = (200, 0, 0)
_OPAQUE = 255
_PILLOWS_SAVE = Image.Image.save


class _ShownImages:
    """The images that a program has shown, or saved in a file."""

    def __init__(self) -> None:
        self._images: list[Image.Image] = []
        self._has_overflowed = False

    def add(self, image: Image.Image) -> None:
        """Keep a copy of an image. One that is saved and also shown counts once."""
        copy = image.copy()
        if self._images[-1:] == [copy]:
            return
        if len(self._images) == drawings.MAX_OF_A_KIND:
            self._has_overflowed = True  # That matters only where drawings count.
            return
        self._images.append(copy)

    def blank(self) -> None:
        self._images = []
        self._has_overflowed = False

    def drawings(self, *, with_pictures: bool) -> list[dict[str, Any]]:
        if with_pictures:  # They are only looked at, so a photograph may be of any size.
            found = [_drawing_for_page(image) for image in self._images]
        else:
            pictures = [_picture(image) for image in self._images]
            if sum(len(picture.pixels) for picture in pictures) > grids.MAX_PACKED_BYTES:
                drawings.stop_at_limit("image")
            found = [{"kind": "image", "data": values.encode(picture, sys.maxsize)} for picture in pictures]
        if self._has_overflowed:
            drawings.stop_at_limit("image")
        return found


_shown = _ShownImages()


def prepare() -> None:
    Image.init()
    grids.simplifiers[Image.Image] = _simplified
    grids.rebuilders[Picture] = _rebuilt
    drawings.canvases.append(_shown)
    drawings.viewers[Image.Image] = _shown.add
    Image.Image.show = _show  # type: ignore[method-assign]
    Image.Image.save = _save  # type: ignore[method-assign]
    vars(ImageFile)["_encode_tile"] = _without_descriptor(ImageFile._encode_tile)


def _show(self: Image.Image, title: str | None = None) -> None:
    _shown.add(self)


@functools.wraps(_PILLOWS_SAVE)
def _save(self: Image.Image, fp: Any, format: str | None = None, **params: Any) -> None:
    _PILLOWS_SAVE(self, fp, format, **params)
    is_saving_a_plot = sys._getframe(1).f_globals.get("__name__", "").startswith("matplotlib.")
    if isinstance(fp, str | os.PathLike) and not is_saving_a_plot:
        _shown.add(self)


def _without_descriptor(encode_tile: Callable[..., None]) -> Callable[..., None]:
    """Have Pillow write through a file's methods. Its C code cannot use a descriptor of the folder in memory."""

    def encode(image: Any, file: Any, tiles: Any, buffer_size: int, *_descriptor: object) -> None:
        encode_tile(image, file, tiles, buffer_size, None, io.UnsupportedOperation("fileno"))

    return encode


def _simplified(image: Image.Image) -> Any:
    if image.mode[0] in "IF":  # Its pixels are numbers that no colour can hold.
        _require_size(image)
        return arrays.simplified(numpy.asarray(image))
    return _picture(image)


def _require_size(image: Image.Image) -> None:
    if max(image.width * image.height, *image.size) > grids.MAX_PIXELS:
        raise values.TooLargeError("image")


def _picture(image: Image.Image) -> Picture:
    """Return an image's pixels in a form that is the same for all images that look the same."""
    _require_size(image)
    colours = image.convert("RGBA")
    if not image.width or not image.height:
        return Picture("RGB", image.width, image.height, b"")
    red, green, blue, alpha = (band.tobytes() for band in colours.split())
    if alpha.count(_OPAQUE) < len(alpha):
        pixels = colours.tobytes()
    else:
        pixels = red if red == green == blue else colours.convert("RGB").tobytes()
    if image.mode in grids.IMAGE_MODES:
        return Picture(image.mode, image.width, image.height, pixels)
    return Picture("RGBA" if image.has_transparency_data else "RGB", image.width, image.height, pixels)


def _rebuilt(picture: Picture) -> Image.Image:
    packed_mode = {1: "L", 3: "RGB", 4: "RGBA"}[picture.bytes_per_pixel]
    return Image.frombytes(packed_mode, (picture.width, picture.height), picture.pixels).convert(picture.mode)


def _drawing_for_page(image: Image.Image) -> dict[str, Any]:
    """Return an image's picture, with its size as its only data."""
    size = values.encode([image.width, image.height], sys.maxsize)
    longest_side = max(image.size)
    if not min(image.size):
        return {"kind": "image", "data": size}
    shown = image.convert("RGBA")
    if longest_side > _LONGEST_SIDE:
        shown.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    elif (times := _ENLARGED_SIDE // longest_side) > 1:
        shown = shown.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    return {"kind": "image", "data": size, "png": png_of(shown)}


def png_of(image: Image.Image) -> str:
    """Return an image as a PNG file in base 64. It has 256 colours at most, since each report stores it."""
    file = io.BytesIO()
    _PILLOWS_SAVE(image.quantize(method=Image.Quantize.FASTOCTREE), file, "PNG", compress_level=3)
    return binascii.b2a_base64(file.getvalue(), newline=False).decode()


def show_differences(got: Image.Image, expected: Image.Image) -> None:
    """Show the pixels at which two images of one size differ, on a pale copy of the expected one."""
    differs = (numpy.asarray(got.convert("RGBA")) != numpy.asarray(expected.convert("RGBA"))).any(axis=2)
    marked = expected.convert("L").point(lambda level: 200 + level // 5).convert("RGB")
    marked.paste(_DIFFERENCE_COLOUR, mask=Image.fromarray(differs))
    _shown.add(marked)
