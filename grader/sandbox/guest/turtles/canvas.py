"""Gives each case a blank page, with the screen and the turtles as the program's top level set them up."""

import contextlib
import copy
import weakref
from collections.abc import Callable
from typing import Any

from grader.sandbox.guest import drawings
from grader.sandbox.guest.turtles import page, set_up, toolkit


class _Scene:
    """The screen and its turtles at one time, without what they have drawn."""

    def __init__(self, module: Any) -> None:
        self._module = module
        self._screen = module.Screen()
        self._screen_fields = _copied(vars(self._screen))
        self._canvas_size = (self._screen.cv.canvwidth, self._screen.cv.canvheight)
        self._window = dict(toolkit.settings)
        self._unnamed_turtle = module.Turtle._pen
        self.pens = [
            (turtle, set_up.pen_of(turtle), set_up.lowerers_of(turtle), turtle.turtle.shapeIndex)
            for turtle in self._screen._turtles
        ]

    def restore(self) -> None:
        page.clear()
        vars(self._screen).update(_copied(self._screen_fields))
        self._screen.cv.canvwidth, self._screen.cv.canvheight = self._canvas_size
        toolkit.settings.update(self._window)
        self._module.Turtle._pen = self._unnamed_turtle
        for turtle, pen_of_set_up, lowerers, shape in self.pens:
            pen = set_up.pen_for_case(pen_of_set_up, lowerers, drawings.case_code)
            vars(turtle).update(pen, _earlier_pen=pen, _is_setting_up=False, _awaits_stroke=False, _lowered_in=None)
            turtle.turtle._setshape(shape)
            send_home(self._module, turtle)


def _copied(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: copy.copy(value) if isinstance(value, list | dict) else value for name, value in fields.items()}


def send_home(module: Any, turtle: Any) -> None:
    """Put a turtle at the centre, with nothing to undo. None of a subclass's methods is called."""
    module.TNavigator.reset(turtle)
    module.RawTurtle.setundobuffer(turtle, turtle._undobuffersize)
    vars(turtle).update(items=[], stampItems=[], _fillitem=None, _fillpath=None, _creatingPoly=False, _poly=None)


class TurtleCanvas:
    """The turtle's entry among `drawings.canvases`."""

    def __init__(self, module: Any) -> None:
        self._module = module
        self._screen = module.Screen()
        self._after_top_level: _Scene | None = None
        # The turtles that were made in earlier cases. The program may have kept one for the next.
        self._later_turtles: list[weakref.ref[Any]] = []

    def blank(self) -> None:
        if self._after_top_level is None:
            self._after_top_level = _Scene(self._module)
        known = {id(turtle) for turtle, *_ in self._after_top_level.pens}
        self._later_turtles += [weakref.ref(turtle) for turtle in self._screen._turtles if id(turtle) not in known]
        self._after_top_level.restore()
        self._later_turtles = [reference for reference in self._later_turtles if reference() is not None]
        for reference in self._later_turtles:
            with contextlib.suppress(AttributeError, TypeError):  # It is gone, or the program has taken it apart.
                vars(reference()).update(set_up.pen_of(reference()))
                send_home(self._module, reference())

    def drawings(self, *, with_pictures: bool) -> list[dict[str, Any]]:
        background = toolkit.colour_code(toolkit.settings["bg"])
        if not page.marks and background == page.WHITE:
            return []
        return [{"kind": "turtle", "data": page.to_json(background, self._screen.xscale, self._screen.yscale)}]

    def keep(self) -> Callable[[], None]:
        """Note the scene that the preamble leaves, and return what brings it back for a whole program."""
        self._after_top_level = None
        return _Scene(self._module).restore
