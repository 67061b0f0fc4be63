"""Finds the strokes that show on one page and not on another.

Strokes that share a line or a circle are matched first, exactly and in one pass. That settles any order, direction and
cutting up. What is left is then walked along, to see whether it shows, and whether the other page has one close by.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from werkzeug.utils import cached_property

from grader.grading.drawings.turtles.areas import Ground
from grader.grading.drawings.turtles.effort import Effort
from grader.grading.drawings.turtles.ribbon import Ribbon
from grader.grading.drawings.turtles.shapes import Line, Stroke

# Strokes this many pixels apart are at one place. It lets `forward(141)` be a diagonal, and not `forward(99)` a side.
TOLERANCE = 0.45
# Tk's own circles are polygons, which stray from the true circle by nearly this much.
_TOLERANCE_OF_A_POLYGON = 0.9
# A stretch shorter than this comes from rounding.
_SLIVER = 0.02
# A stroke is walked in steps of a pixel, or in longer ones if it would take more than this many.
_MAX_STEPS = 400
# Strokes are filed by the squares of this side that they cross, unless they cross too many.
_CELL = 8
_MAX_CELLS = 500
# A first difference is usually found in a few searches, which cost less than the filing.
_SEARCHES_BEFORE_FILING = 8

_Stretch = tuple[float, float, Stroke]


class Tracing:
    """The strokes of one page, less the stretches that later strokes went over. `ground` has its areas."""

    def __init__(self, strokes: list[Stroke], ground: Ground, effort: Effort) -> None:
        self.ground = ground
        self._effort = effort
        self._last_found: Stroke | None = None
        self._searches = 0
        self._is_stacked_alike = False
        by_track: dict[Hashable, list[_Stretch]] = defaultdict(list)
        for stroke in strokes:
            track, stretches = stroke.track()
            for start, end in stretches:
                if end > start:
                    by_track[track].append((start, end, stroke))
        self._tracks = {track: self._uppermost(stretches) for track, stretches in by_track.items()}

    def _uppermost(self, stretches: list[_Stretch]) -> list[_Stretch]:
        """Return what is left of a track's strokes. A stroke covers those that are no wider than itself."""
        if len(stretches) == 1:
            return stretches
        widths = {stroke.width for _, _, stroke in stretches}
        self._effort.spend((len(widths) - 1) * len(stretches))
        left = []
        for width in widths:
            ribbon: Ribbon[Stroke] = Ribbon()
            for start, end, stroke in stretches:
                if stroke.width >= width:
                    ribbon.paint(start, end, stroke)
            for start, end, stroke in ribbon.painted():
                if stroke.width == width and (end - start > _SLIVER or end - start > stroke.length / 2):
                    left.append((start, end, stroke))
        return left

    @cached_property
    def pieces(self) -> list[Stroke]:
        """What is left of each stroke."""
        return [stroke.stretch(start, end) for stretches in self._tracks.values() for start, end, stroke in stretches]

    def lacking_from(self, other: "Tracing") -> Iterator[Stroke]:
        """Yield the pieces that show here and not on the other page, in the order in which they were drawn."""
        self._is_stacked_alike = self.ground.is_stacked_like(other.ground)
        unmatched = sorted(self._unmatched(other), key=lambda stretch: stretch[2].order)
        for start, end, stroke in unmatched:
            if piece := self._unseen_part(stroke.stretch(start, end), other):
                yield piece

    def _unmatched(self, other: "Tracing") -> Iterator[_Stretch]:
        """Yield the stretches that the other page does not plainly have, on the same track and with the same pen."""
        for track, stretches in self._tracks.items():
            covers: dict[tuple[str, float], Ribbon[Stroke]] = defaultdict(Ribbon)
            for start, end, stroke in other._tracks.get(track, ()):
                covers[stroke.colour, stroke.width].paint(start - _SLIVER, end + _SLIVER, stroke)
            for start, end, stroke in stretches:
                for gap_start, gap_end, cover in covers[stroke.colour, stroke.width].between(start, end):
                    if gap_end > gap_start and not (cover and self._shows_no_more(stroke, cover, other)):
                        yield max(start, gap_start - _SLIVER), min(end, gap_end + _SLIVER), stroke

    def _shows_no_more(self, stroke: Stroke, counterpart: Stroke, other: "Tracing") -> bool:
        """Say whether a stroke's counterpart on the other page is plainly hidden only where the stroke is."""
        if not other.ground.areas:
            return True
        if self._is_stacked_alike and other.ground.layer_of(counterpart.order) >= self.ground.layer_of(stroke.order):
            return True
        return not other.ground.may_hide(counterpart)

    def _runs_along_one_line(self, piece: Stroke, other: "Tracing") -> bool:
        """Say whether one line of the other page passes by both ends of a straight piece, and so by all of it."""
        if not isinstance(piece, Line) or piece.length < _CELL:
            return False
        ends = piece.point(1), piece.point(0)
        for line in other._strokes_near(*ends[1]):
            self._effort.spend(1)
            has_same_pen = isinstance(line, Line) and (line.colour, line.width) == (piece.colour, piece.width)
            if has_same_pen and all(line.distance(*end) <= TOLERANCE for end in ends):
                return self._shows_no_more(piece, line, other)
        return False

    def _unseen_part(self, piece: Stroke, other: "Tracing") -> Stroke | None:
        """Return the part of a piece that the other page lacks, if any. It is all of it, if that is most of it."""
        if self._runs_along_one_line(piece, other):
            return None
        steps = min(max(math.ceil(piece.length), 2), _MAX_STEPS)
        first = self._first_unseen(piece, other, steps, range(steps + 1))
        if first is None:
            return None
        last = self._first_unseen(piece, other, steps, range(steps, first, -1)) or first
        if last - first >= steps / 2:
            return piece
        return piece.part(max(first - 1, 0) / steps, min(last + 1, steps) / steps)

    def _first_unseen(self, piece: Stroke, other: "Tracing", steps: int, numbers: Iterable[int]) -> int | None:
        for number in numbers:
            self._effort.spend(3)
            x, y = piece.point(number / steps)
            is_in_sight = self.ground.leaves_in_sight(piece.order, x, y)
            if is_in_sight and not other._looks_like(piece, x, y) and not self._blends_in(piece, x, y):
                return number
        return None

    def _blends_in(self, stroke: Stroke, x: float, y: float) -> bool:
        """Say whether a stroke has the colour of the ground. A thin one may lie along the edge of that colour."""
        if stroke.width <= 2:
            has_its_colour = stroke.colour in self.ground.colours_around(x, y, 1)
        else:
            has_its_colour = {stroke.colour} == self.ground.colours_around(x, y, stroke.width / 2)
        return has_its_colour and not self._has_band_of_another_colour(stroke, x, y)

    def _has_band_of_another_colour(self, stroke: Stroke, x: float, y: float) -> bool:
        """Say whether a much wider stroke passes at a place, as a black road does under its white line."""
        self._effort.spend(len(self._wide_pieces))
        return any(
            wide.width > stroke.width + 2
            and wide.colour != stroke.colour
            and wide.distance(x, y) < wide.width / 2 - 1
            and not self.ground.buries(wide.order, x, y)
            for wide in self._wide_pieces
        )

    @cached_property
    def _wide_pieces(self) -> list[Stroke]:
        return [piece for piece in self.pieces if piece.width > 3]

    def _looks_like(self, stroke: Stroke, x: float, y: float) -> bool:
        """Say whether this page shows at a place what another page's stroke would."""
        if self._last_found and self._stands_for(self._last_found, stroke, x, y):
            return True
        if self._blends_in(stroke, x, y):
            return True
        for own in self._strokes_near(x, y):
            self._effort.spend(1)
            if self._stands_for(own, stroke, x, y):
                self._last_found = own
                return True
        return False

    def _stands_for(self, own: Stroke, stroke: Stroke, x: float, y: float) -> bool:
        if own.colour != stroke.colour or own.width != stroke.width:
            return False
        tolerance = TOLERANCE if type(own) is type(stroke) else _TOLERANCE_OF_A_POLYGON
        return own.distance(x, y) <= tolerance and not self.ground.buries(own.order, x, y)

    def _strokes_near(self, x: float, y: float) -> Iterator[Stroke]:
        self._searches += 1
        if self._searches <= _SEARCHES_BEFORE_FILING:
            yield from self.pieces
            return
        cells, long_strokes = self._filed
        reach = _TOLERANCE_OF_A_POLYGON + _CELL / 4  # A stroke is filed at points that are half a cell apart.
        for column in {(x - reach) // _CELL, (x + reach) // _CELL}:
            for row in {(y - reach) // _CELL, (y + reach) // _CELL}:
                yield from cells.get((column, row), ())
        yield from long_strokes

    @cached_property
    def _filed(self) -> tuple[dict[tuple[float, float], list[Stroke]], list[Stroke]]:
        cells = defaultdict(list)
        long_strokes = []
        for piece in self.pieces:
            steps = math.ceil(2 * piece.length / _CELL) or 1
            if steps > 2 * _MAX_CELLS:
                long_strokes.append(piece)
                continue
            self._effort.spend(steps)
            points = (piece.point(number / steps) for number in range(steps + 1))
            for cell in {(x // _CELL, y // _CELL) for x, y in points}:
                cells[cell].append(piece)
        return cells, long_strokes
