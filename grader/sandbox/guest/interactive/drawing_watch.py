"""Tells whether a line may have changed a drawing. A picture is slow to make, and most lines leave it as it is."""

import sys
from types import FrameType

# No drawing changes unless code of one of these runs.
_DRAWING_MODULES = (
    *("turtle", "matplotlib", "mpl_toolkits", "PIL"),
    *("grader.sandbox.guest.turtles", "grader.sandbox.guest.science"),
)
# Watching slows a program, so after this many calls and returns it is taken to have drawn.
_MAX_EVENTS = 500


class DrawingWatch:
    """Follows the calls that are made from `start` to `stop`. One that never started has seen nothing for sure."""

    def __init__(self) -> None:
        self._events_left = _MAX_EVENTS
        self.is_sure_of_no_change = False

    def start(self) -> None:
        sys.setprofile(self._on_event)

    def _on_event(self, frame: FrameType, _event: str, _argument: object) -> None:
        self._events_left -= 1
        if not self._events_left or str(frame.f_globals.get("__name__")).startswith(_DRAWING_MODULES):
            sys.setprofile(None)

    def stop(self) -> None:
        self.is_sure_of_no_change = sys.getprofile() == self._on_event
        sys.setprofile(None)
