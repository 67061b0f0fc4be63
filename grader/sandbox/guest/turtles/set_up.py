"""Tells how a program sets a turtle up from how it tries its own functions.

Both happen at the top level. A turtle's set-up is the pen that it has before the first statement in which it draws.
So `color("red")` on a line of its own lasts into the cases, and the colour that `square(100)` leaves behind does not.

A pen that is up then, and that the top level lowers later to draw, was only on its way to a trial. A case starts with
it down, unless the case calls a function that lowered it: that one was written for a pen that is up.
"""

import ast
import functools
import re
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from grader.sandbox.guest.policy import FILENAME, SchoolPolicy

_PEN_FIELDS = (
    "_drawing _pencolor _fillcolor _pensize _speed _shown _resizemode _stretchfactor _shearfactor _tilt _shapetrafo "
    "_outlinewidth _fullcircle _degreesPerAU _angleOffset _angleOrient _mode"
).split()
# Most changes set one of these alone, for which the module's own method would take longer than a stroke does.
_PLAIN_SETTINGS = {"pendown": "_drawing", "speed": "_speed", "pensize": "_pensize"}

Pen = dict[str, Any]


def install(turtle: Any) -> None:
    turtle.RawTurtle._is_setting_up = True
    # The last statement that changed the turtle's pen, and the pen that it had before that statement.
    turtle.RawTurtle._statement = None
    turtle.RawTurtle._earlier_pen = None
    # Whether the turtle has yet to draw a line, and the functions that were running as its pen last went down.
    turtle.RawTurtle._awaits_stroke = True
    turtle.RawTurtle._lowered_in = None
    turtle.RawTurtle.pen = _watched(turtle.TPen.pen)


def _watched(real_pen: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap `pen`, through which every change of a pen goes."""

    @functools.wraps(real_pen)
    def pen(self: Any, pen: Any = None, **pendict: Any) -> Any:
        if self._is_setting_up:
            _note_statement(self)
        if self._awaits_stroke and pendict.get("pendown"):
            self._lowered_in = _running_functions()
        if pen is None and len(pendict) == 1:
            [(name, value)] = pendict.items()
            if field := _PLAIN_SETTINGS.get(name):
                if self.undobuffer:
                    self.undobuffer.push(("pen", {name: getattr(self, field)}))
                setattr(self, field, value)
                return None
        return real_pen(self, pen, **pendict)

    return pen


def present_pen(turtle: Any) -> Pen:
    return {field: getattr(turtle, field) for field in _PEN_FIELDS}


def pen_of(turtle: Any) -> Pen:
    """Return the pen with which a turtle was set up."""
    return present_pen(turtle) if turtle._is_setting_up else turtle._earlier_pen


def lowerers_of(turtle: Any) -> frozenset[str] | None:
    """Name the functions that lowered the pen for a turtle's first line. Return None if it drew none in that way."""
    return None if turtle._awaits_stroke else turtle._lowered_in


def pen_for_case(pen: Pen, lowerers: frozenset[str] | None, case_code: str) -> Pen:
    """Return the pen with which a turtle starts a case, given that of its set-up."""
    if pen["_drawing"] or lowerers is None or not lowerers.isdisjoint(re.findall(r"\w+", case_code)):
        return pen
    return pen | {"_drawing": True}


def note_move_with_pen_down(turtle: Any) -> None:
    if turtle._is_setting_up:
        end(turtle)
    if not turtle._is_dot:  # `dot` lowers the pen by itself.
        turtle._awaits_stroke = False


def end(turtle: Any) -> None:
    """Note that a turtle makes its first mark."""
    _note_statement(turtle)
    turtle._is_setting_up = False


def ended_by(method: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a method that makes a mark."""

    @functools.wraps(method)
    def marking(self: Any, *arguments: Any) -> Any:
        if self._is_setting_up:
            end(self)
        return method(self, *arguments)

    return marking


def _note_statement(turtle: Any) -> None:
    statement = _running_statement()
    if statement is None or statement != turtle._statement:
        turtle._statement = statement
        turtle._earlier_pen = present_pen(turtle)


def _running_statement() -> int | None:
    """Return the first line of the program's top-level statement that is running, if one is."""
    lines = [frame.f_lineno for frame in _frames_of_program() if frame.f_code.co_name == "<module>"]
    return _start_of_statement(SchoolPolicy.program, lines[-1]) if lines else None


def _running_functions() -> frozenset[str]:
    return frozenset(frame.f_code.co_name for frame in _frames_of_program())


def _frames_of_program() -> Iterator[FrameType]:
    """Yield the running frames of the program's own code, from the innermost."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if frame.f_code.co_filename == FILENAME:
            yield frame
        frame = frame.f_back


@functools.lru_cache(maxsize=1)
def _start_of_statement(program: Any, line: int) -> int:
    statements = program.nodes[0].body if program.nodes and isinstance(program.nodes[0], ast.Module) else []
    return next((node.lineno for node in statements if node.lineno <= line <= (node.end_lineno or 0)), line)
