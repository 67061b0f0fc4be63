"""Arrays, images and tables as plain data. Only a child that has numpy, Pillow and pandas holds the real ones.

Building one checks its parts, which may be forged, and raises ValueError or TypeError if they do not fit together.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

# One value may hold this many bytes of numbers and pixels, besides the usual limit on its length.
MAX_PACKED_BYTES = 4 * 1024 * 1024
MAX_PIXELS = 1024 * 1024
MAX_TABLE_CELLS = 50_000
_MAX_DIMENSIONS = 32

# The types of numpy whose cells are packed as bytes, each with its letter in the module `struct`.
PACKED_TYPES: dict[str, Any] = {
    "bool": "?", "int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I",
    "int64": "q", "uint64": "Q", "float32": "f", "float64": "d",
}  # fmt: skip
# The modes of Pillow in which an image may be rebuilt for a judge.
IMAGE_MODES = ("1", "L", "LA", "RGB", "RGBA")


@dataclass(frozen=True)
class Array:
    """A numpy array. Its cells are in `content`, row after row: as bytes, or as a list if `dtype` is `object`."""

    dtype: str
    shape: list[int]
    content: bytes | list[Any]

    def __post_init__(self) -> None:
        if type(self.shape) is not list or not 0 < len(self.shape) <= _MAX_DIMENSIONS:
            raise ValueError("not a shape")
        if not all(type(length) is int and 0 <= length <= MAX_PACKED_BYTES for length in self.shape):
            raise ValueError("not a shape")
        if type(self.content) is not (list if self.dtype == "object" else bytes):
            raise ValueError("not the content of an array")
        if len(self.cells) != math.prod(self.shape):
            raise ValueError("the cells do not fill the shape")

    @property
    def cells(self) -> Sequence[Any]:
        if isinstance(self.content, list):
            return self.content
        return memoryview(self.content).cast(PACKED_TYPES[self.dtype]) if self.content else ()

    def place_of(self, cell_number: int) -> tuple[int, ...]:
        """Return the indexes of the cell that has this number in `cells`."""
        indexes = []
        for length in reversed(self.shape):
            cell_number, index = divmod(cell_number, length)
            indexes.append(index)
        return tuple(reversed(indexes))


@dataclass(frozen=True)
class Picture:
    """A Pillow image. Whatever its `mode`, its pixels take as few bytes as they can: 1 if all are grey, 3, or 4."""

    mode: str
    width: int
    height: int
    pixels: bytes

    def __post_init__(self) -> None:
        if type(self.width) is not int or type(self.height) is not int or type(self.pixels) is not bytes:
            raise ValueError("not an image")
        if self.mode not in IMAGE_MODES or not (0 <= self.width <= MAX_PIXELS and 0 <= self.height <= MAX_PIXELS):
            raise ValueError("not an image")
        count = self.width * self.height
        if count > MAX_PIXELS or len(self.pixels) not in (count, 3 * count, 4 * count):
            raise ValueError("the pixels do not fill the image")

    @property
    def bytes_per_pixel(self) -> int:
        return len(self.pixels) // (self.width * self.height) if self.pixels else 1

    def pixel(self, x: int, y: int) -> int | tuple[int, ...]:
        """Return one pixel, as `getpixel` would in the image's own mode."""
        start = (y * self.width + x) * self.bytes_per_pixel
        levels = tuple(self.pixels[start : start + self.bytes_per_pixel])
        if self.mode in ("1", "L") and len(levels) == 1:
            return levels[0]
        colour = levels * 3 if len(levels) == 1 else levels
        return (*colour, 255) if len(colour) == 3 and self.mode.endswith("A") else colour


@dataclass(frozen=True)
class DataTable:
    """A pandas `DataFrame`, or a `Series`, which has one column. A missing cell is NaN."""

    is_series: bool
    columns: list[Any]
    # The label of each row, and the name of the column of labels, if it has one.
    labels: list[Any]
    label_names: list[Any]
    rows: list[list[Any]]

    def __post_init__(self) -> None:
        parts = (self.columns, self.labels, self.label_names, self.rows, *self.rows)
        if type(self.is_series) is not bool or not all(type(part) is list for part in parts):
            raise ValueError("not a table")
        if len(self.labels) != len(self.rows) or any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError("the cells do not fill the table")
        if self.is_series and len(self.columns) != 1:
            raise ValueError("a series has one column")

    @property
    def shape(self) -> list[int]:
        return [len(self.rows)] if self.is_series else [len(self.rows), len(self.columns)]


Grid = Array | Picture | DataTable

# A runtime that has the libraries fills these two. The first gives, for a class of a library, the function that turns
# its objects into plain data. The second gives, for each of the three classes above, one that does the reverse.
simplifiers: dict[type, Callable[[Any], Any]] = {}
rebuilders: dict[type, Callable[[Any], Any]] = {}


def simplified(value: object) -> Any:
    """Return the plain data that stands for an object of a library. Any other value is returned as it is."""
    for base in type(value).__mro__:
        if base in simplifiers:
            return simplifiers[base](value)
    return value


def rebuilt(grid: Grid) -> Any:
    """Return the real array, image or table, if this process has its library."""
    rebuild = rebuilders.get(type(grid))
    return rebuild(grid) if rebuild else grid
