"""Gathers what a program draws, from the canvases that this runtime has: the turtle's, and those of the libraries."""

from collections.abc import Callable
from typing import Any, Protocol

# How many figures, and how many images, one case may make. How many points and bars one figure may have.
MAX_OF_A_KIND = 12
MAX_PLOTTED_POINTS = 100_000


class Canvas(Protocol):
    """Where a program makes one kind of drawing."""

    def blank(self) -> None:
        """Forget what was drawn, before a case."""

    def drawings(self, *, with_pictures: bool) -> list[dict[str, Any]]:
        """Return what was drawn since, with the fields of `protocol.Drawing`. It is empty if nothing shows."""


canvases: list[Canvas] = []
# By class, what makes an object appear on its canvas.
viewers: dict[type, Callable[[Any], object]] = {}
# The guest sets this. Given a kind, such as `turtle` or `array`, it reports that one is too large, and ends the child.
stop_at_limit: Callable[[str], object] = lambda _kind: None  # noqa: E731
# The code of the case for which the canvases were last made blank.
case_code = ""


def blank(code: str = "") -> None:
    global case_code
    case_code = code
    for canvas in canvases:
        canvas.blank()


def collect(*, with_pictures: bool = False) -> list[dict[str, Any]]:
    return [drawing for canvas in canvases for drawing in canvas.drawings(with_pictures=with_pictures)]


def show_value(value: object) -> None:
    """Make a value appear among the drawings, if it is an image or a figure."""
    for kind, show in viewers.items():
        if isinstance(value, kind):
            show(value)
