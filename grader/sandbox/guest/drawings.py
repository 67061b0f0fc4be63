"""Gathers what a program draws, from the canvases that this runtime has: the turtle's, and those of the libraries."""

from collections.abc import Callable
from typing import Any, Protocol


class Canvas(Protocol):
    """Where a program makes one kind of drawing."""

    def blank(self) -> None:
        """Forget what was drawn, before a case."""

    def drawings(self, *, with_pictures: bool) -> list[dict[str, Any]]:
        """Return what was drawn since, with the fields of `protocol.Drawing`. It is empty if nothing shows."""


canvases: list[Canvas] = []
# The guest sets this. Given a kind of drawing, it reports that such a drawing is too large, and ends the child.
stop_at_limit: Callable[[str], object] = lambda _kind: None  # noqa: E731


def blank() -> None:
    for canvas in canvases:
        canvas.blank()


def collect(*, with_pictures: bool = False) -> list[dict[str, Any]]:
    return [drawing for canvas in canvases for drawing in canvas.drawings(with_pictures=with_pictures)]
