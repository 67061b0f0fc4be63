"""The page on which turtles draw. It keeps each mark in the turtle's own coordinates, and writes them all as JSON.

`grading/drawings/turtles/marks.py` describes that JSON, and reads it.
"""

import bisect
import itertools
import json
from collections.abc import Iterable
from typing import Any

from grader.sandbox import values
from grader.sandbox.guest import drawings

# How many strokes, dots, fills and texts a page holds. The corners of its fills and its letters have their own limit.
MAX_MARKS = 20_000
MAX_DETAILS = 100_000
# No pen, dot or font is wider than this many pixels.
MAX_SIZE = 100_000
# Lengths cross as whole numbers of this unit, which are quick to write. Those past the farthest are cut to it.
UNITS_PER_PIXEL = 1_000_000
FARTHEST = 10_000_000 * UNITS_PER_PIXEL
WHITE = "#ffffff"

# A mark starts with its kind and its colour. The rest depends on the kind:
#   line: the pen's width, the start, the end
#   arc:  the pen's width, the centre, the radius, the first angle and the angle swept, in radians
#   dot:  its diameter, its centre
#   fill: its corners, and the first item that was made after it was closed
#   text: the font's size, the place, the alignment, the text
Mark = tuple[Any, ...]

# By item, which is a number that grows: the mark of a later item lies over that of an earlier one.
marks: dict[int, Mark] = {}
new_item = itertools.count(1).__next__
# By the item of a stamp, the items of its sides.
outlines: dict[int, list[int]] = {}
_details: dict[int, int] = {}
_detail_count = 0


def stop_at_limit() -> None:
    drawings.stop_at_limit("turtle")


def put(item: int, mark: Mark, details: int = 0) -> None:
    """Put on the page a mark that has so many corners or letters."""
    global _detail_count
    marks[item] = mark
    if details:
        _details[item] = details
        _detail_count += details
    if len(marks) > MAX_MARKS or _detail_count > MAX_DETAILS:
        stop_at_limit()


def remove(item: int) -> None:
    global _detail_count
    marks.pop(item, None)
    _detail_count -= _details.pop(item, 0)
    for side in outlines.pop(item, ()):
        marks.pop(side, None)


def clear() -> None:
    global _detail_count
    marks.clear()
    outlines.clear()
    _details.clear()
    _detail_count = 0


def to_json(background: str, x_scale: float, y_scale: float) -> str:
    """Write the page. The scales are the pixels in one step of a turtle, across and upwards."""
    units_per_step = max(abs(x_scale), abs(y_scale)) * UNITS_PER_PIXEL

    def in_units(lengths: Iterable[float]) -> list[int]:
        scaled = [length * units_per_step for length in lengths]
        if max(scaled) > FARTHEST or min(scaled) < -FARTHEST:
            scaled = [max(-FARTHEST, min(length, FARTHEST)) for length in scaled]
        return list(map(round, scaled))

    lines: list[list[Any]] = []
    arcs, dots, fills, texts = [], [], [], []
    items = sorted(marks)
    previous: Mark = ("",)
    for order, item in enumerate(items):
        mark = marks[item]
        kind, colour = mark[:2]
        if kind == "line":
            if previous[:3] == mark[:3] and previous[4] == mark[3]:  # It goes on from the last one.
                lines[-1][-1] += mark[4]
            else:
                lines.append([order, colour, mark[2], [*mark[3], *mark[4]]])
        elif kind == "arc":
            width, centre, radius, first_angle, swept = mark[2:]
            arcs.append([order, colour, width, *in_units([*centre, radius]), round(first_angle, 9), round(swept, 9)])
        elif kind == "dot":
            dots.append([order, colour, mark[2], *in_units(mark[3])])
        elif kind == "fill":
            closed_after = bisect.bisect(items, mark[3]) - 1
            fills.append([order, colour, closed_after, in_units(itertools.chain.from_iterable(mark[2]))])
        else:
            size, place, alignment, text = mark[2:]
            texts.append([order, colour, size, *in_units(place), alignment, values.printable(text)])
        previous = mark
    for line in lines:
        line[-1] = in_units(line[-1])
    content = {"lines": lines, "arcs": arcs, "dots": dots, "fills": fills, "texts": texts}
    return json.dumps({"background": background, "scales": [x_scale, y_scale], **content}, separators=(",", ":"))
