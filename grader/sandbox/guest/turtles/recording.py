"""Has the standard library's turtle put its marks on our page, at once.

The module leaves all that touches Tk to the private methods of `TurtleScreenBase`, and all animation to a few of
`RawTurtle`. Those are replaced. What a program calls, with its geometry and its errors, stays the module's own.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

from grader.sandbox.guest.turtles import page, set_up, toolkit

# The outline of a fill follows an arc to within this many pixels.
_ARC_PRECISION = 0.1
# No font is at hand, so a letter is taken to be this wide, for its size in points.
_LETTER_WIDTH = 0.75
_DEFAULT_FONT_SIZE = 8


def install(turtle: Any) -> None:
    """Replace the parts of the module `turtle` that draw."""
    screen, pen = turtle.TurtleScreenBase, turtle.RawTurtle
    screen._createpoly = screen._createline = screen._createimage = _new_item
    screen._drawpoly = _draw_polygon
    screen._write = _write
    screen._delete = _delete
    screen._drawimage = screen._setbgpic = screen._rescale = _do_nothing
    turtle._Screen._destroy = _do_nothing
    pen._update = pen._update_data = pen._drawturtle = pen._newLine = _do_nothing
    pen._goto = _move
    pen._undogoto = _undo_move
    pen._rotate = _turn
    # What the next move stands for, if not a line: an arc's radius and angle, or a dot.
    pen._arc = None
    pen._is_dot = False
    turtle.TNavigator.circle = _in_one_stroke(turtle.TNavigator.circle)
    pen.dot = _as_dot(pen.dot)
    for name in ("stamp", "_write", "end_fill"):  # These leave a mark even if the pen is up.
        setattr(pen, name, set_up.ended_by(getattr(pen, name)))


def _do_nothing(self: object, first: object = None, second: object = None, third: object = None) -> None:
    pass


def _new_item(screen: object, image: object = None) -> int:
    return page.new_item()


def _delete(screen: object, item: Any) -> None:
    if item == "all":
        page.clear()
    else:
        page.remove(item)


@functools.lru_cache(maxsize=1024)
def _style(colour: str, width: Any) -> tuple[str, float]:
    """Return a pen's colour, which is empty if it leaves no mark, and its width. Raise if Tk would refuse either."""
    try:
        pixels = float(width)
    except (TypeError, ValueError):
        pixels = math.nan
    if not pixels >= 0:
        raise toolkit.TclError(f'bad screen distance "{width}"')
    return colour and toolkit.colour_code(colour), min(max(pixels, 1.0), page.MAX_SIZE)


def _draw_polygon(
    screen: object,
    item: int,
    corners: Sequence[Any],
    fill: str = "",
    outline: str = "",
    width: float = 1,
    top: bool = False,
) -> None:
    """Record a fill or a stamp. With no colour, take it away."""
    _delete(screen, item)
    corners = [(float(x), float(y)) for x, y in corners]
    if not corners or not all(math.isfinite(x + y) for x, y in corners):
        return
    if fill:
        page.put(item, ("fill", toolkit.colour_code(fill), corners, page.new_item()), details=len(corners))
    if outline:
        page.outlines[item] = [page.new_item() for _ in corners]
        for side, start, end in zip(page.outlines[item], corners, [*corners[1:], corners[0]], strict=True):
            page.put(side, ("line", *_style(outline, width), start, end))


def _write(screen: Any, place: Any, text: str, alignment: str, font: Any, colour: str) -> tuple[int, float]:
    """Record a text. Return its item, and where it ends."""
    share_on_the_right = {"left": 1, "center": 0.5, "right": 0}[alignment]
    size = _font_size(font)
    item = page.new_item()
    if colour and text.strip():
        page.put(item, ("text", toolkit.colour_code(colour), size, place, alignment, text), details=len(text))
    width = max(map(len, text.split("\n"))) * size * _LETTER_WIDTH
    return item, place[0] + share_on_the_right * width / screen.xscale


def _font_size(font: Any) -> float:
    """Find the size in a font such as `("Arial", 12, "bold")` or `"Arial 12"`."""
    for part in font if isinstance(font, tuple | list) else str(font).split():
        if str(part).removeprefix("-").replace(".", "", 1).isdecimal():
            return min(abs(float(part)), page.MAX_SIZE) or _DEFAULT_FONT_SIZE
    return _DEFAULT_FONT_SIZE


def _turn(self: Any, angle: float) -> None:
    heading = self._orient.rotate(angle * self._degreesPerAU)
    if self.undobuffer:
        self.undobuffer.push(("rot", angle, self._degreesPerAU))
    self._orient = heading


def _move(self: Any, end: Any) -> None:
    """Take a turtle to `end`, and record what its pen leaves on the way."""
    if not math.isfinite(end[0] - end[1]):
        raise ValueError(f"the turtle cannot go to {end}")
    item = None
    if self._drawing:
        if self._awaits_stroke:
            set_up.note_move_with_pen_down(self)
        colour, width = _style(self._pencolor, self._pensize)
        if colour:
            item = page.new_item()
            self.items.append(item)
            if self._arc:
                page.put(item, ("arc", colour, width, *self._arc))
            elif self._is_dot:
                page.put(item, ("dot", colour, width, end))
            else:
                page.put(item, ("line", colour, width, self._position, end))
    corner_count = None
    if self._fillpath is not None:
        corner_count = len(self._fillpath)
        if self._arc:
            self._fillpath += _points_along(abs(self.screen.xscale), *self._arc)
        self._fillpath.append(end)
        if corner_count > page.MAX_DETAILS:
            page.stop_at_limit()
    if self._creatingPoly:
        self._poly.append(end)
    if self.undobuffer:
        self.undobuffer.push(("go", self._position, item, corner_count))
    self._position = end


def _undo_move(self: Any, entry: Sequence[Any]) -> None:
    self._position, item, corner_count = entry
    if item:
        page.remove(item)
    if corner_count and self._fillpath:
        del self._fillpath[corner_count:]
    if self._creatingPoly and self._poly:
        self._poly.pop()


def _points_along(
    pixels_per_step: float, centre: tuple[float, float], radius: float, first_angle: float, swept: float
) -> list[tuple[float, float]]:
    """Return points of an arc, but not its two ends."""
    sides_per_radian = min(max(math.sqrt(radius * pixels_per_step / (8 * _ARC_PRECISION)), 2), 100)
    sides = math.ceil(abs(swept) * sides_per_radian)
    if sides > page.MAX_DETAILS:
        page.stop_at_limit()
    angles = [first_angle + swept * side / sides for side in range(1, sides)]
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def _in_one_stroke(real_circle: Callable[..., None]) -> Callable[..., None]:
    """Wrap `circle`, so that it leaves a true arc. The sides of its usual polygon depend on where it starts."""

    @functools.wraps(real_circle)
    def circle(self: Any, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        if steps is not None or getattr(self, "_creatingPoly", True):
            real_circle(self, radius, extent, steps)
            return
        size = abs(radius)
        swept = math.tau if extent is None else math.radians(extent * self._degreesPerAU)
        (x, y), (forward_x, forward_y) = self._position, self._orient
        centre = (x - forward_y * radius, y + forward_x * radius)
        first_angle = math.atan2(y - centre[1], x - centre[0])
        self._arc = (centre, size, first_angle, swept if radius > 0 else -swept)
        try:
            real_circle(self, radius, extent, 1)
        finally:
            self._arc = None

    return circle


def _as_dot(real_dot: Callable[..., None]) -> Callable[..., None]:
    """Wrap `dot`, whose mark is otherwise a move of no length with a wide pen."""

    @functools.wraps(real_dot)
    def dot(self: Any, size: Any = None, *color: Any) -> None:
        self._is_dot = True
        try:
            real_dot(self, size, *color)
        finally:
            self._is_dot = False

    return dot
