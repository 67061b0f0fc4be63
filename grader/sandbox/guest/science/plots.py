"""matplotlib in a child: which figures a program has made, and their pictures.

A figure counts if it is still open at the end, or if it was shown, saved or returned. As on a computer with a screen,
`show()` closes the open figures, so that what is plotted next goes into a new one.
"""

import functools
import json
import sys
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy
from matplotlib import pyplot
from matplotlib._pylab_helpers import Gcf
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.container import Container
from matplotlib.figure import Figure
from PIL import Image

from grader.sandbox.guest import drawings, fresh_start
from grader.sandbox.guest.science import fonts, images, plot_data
from grader.sandbox.values import grids
from grader.sandbox.values.decoded import Instance

# A larger figure is drawn with fewer dots an inch.
_LONGEST_SIDE = 900


class _Figures:
    """The figures of the running case."""

    def __init__(self) -> None:
        # Those that were shown, saved or returned, in order. One that was then cleared is a finished drawing.
        self._kept: list[Figure | dict[str, Any]] = []
        # Those that the top level left open, on whose axes a function may plot.
        self._from_top_level: list[Figure] | None = None

    def keep(self, figure: Figure) -> None:
        if figure not in self._kept and len(self._kept) <= drawings.MAX_OF_A_KIND:
            self._kept.append(figure)

    def before_clearing(self, figure: Figure) -> None:
        """Finish the drawing of a figure that was saved, and is about to serve for another."""
        if figure in self._kept:
            self._kept[self._kept.index(figure)] = _drawing(figure, with_picture=True) or {}

    def blank(self) -> None:
        if self._from_top_level is None:
            self._from_top_level = [figure for figure in self._all() if isinstance(figure, Figure)]
        self._kept = []
        Gcf.destroy_all()
        for figure in self._from_top_level:
            plot_data.remove_marks(figure)

    def drawings(self, *, with_pictures: bool) -> list[dict[str, Any]]:
        figures = self._all()
        if len(figures) > drawings.MAX_OF_A_KIND:
            drawings.stop_at_limit("plot")
        found = []
        for figure in [*figures, *(old for old in self._from_top_level or () if old not in figures)]:
            drawing = _drawing(figure, with_picture=with_pictures) if isinstance(figure, Figure) else figure
            if drawing:
                found.append(drawing if with_pictures else drawing | {"png": ""})
        if sum(len(drawing["data"]) for drawing in found) > plot_data.MAX_LENGTH:
            drawings.stop_at_limit("plot")
        return found

    def _all(self) -> list[Figure | dict[str, Any]]:
        return [*self._kept, *(figure for figure in _open_figures() if figure not in self._kept)]

    def before_top_level(self) -> Callable[[], object]:
        """Take note that a program is about to be loaded. Each case starts blank, so nothing is restored."""
        self._from_top_level = None
        return _do_nothing


figures = _Figures()


def _open_figures() -> list[Figure]:
    return [manager.canvas.figure for _number, manager in sorted(Gcf.figs.items())]


def _drawing(figure: Figure, *, with_picture: bool) -> dict[str, Any] | None:
    """Return the fields of a figure's `Drawing`, or None if nothing is plotted in it."""
    panels = plot_data.panels(figure)
    if not panels:
        return None
    return {"kind": "plot", "data": json.dumps(panels), "png": _picture(figure) if with_picture else ""}


def _picture(figure: Figure) -> str:
    """Draw a figure. One that matplotlib cannot draw, as for a wrong formula in its title, has no picture."""
    usual_dots = figure.dpi
    figure.set_dpi(min(usual_dots, _LONGEST_SIDE / max(*figure.get_size_inches(), 1)))
    try:
        canvas = figure.canvas if isinstance(figure.canvas, FigureCanvasAgg) else FigureCanvasAgg(figure)
        canvas.draw()  # type: ignore[no-untyped-call]
        return images.png_of(Image.fromarray(numpy.asarray(canvas.buffer_rgba())))  # type: ignore[no-untyped-call]
    except (ValueError, RuntimeError, OverflowError):
        return ""
    finally:
        figure.set_dpi(usual_dots)


def prepare() -> None:
    fonts.prepare()
    plot_data.prepare()
    pyplot.switch_backend("agg")
    matplotlib.rcParams["figure.max_open_warning"] = 0
    drawings.canvases.append(figures)
    fresh_start.keepers.append(figures.before_top_level)
    drawings.viewers[Figure] = figures.keep
    grids.simplifiers.update({Artist: _simplified, Container: _simplified})
    Figure.show = lambda figure, warn=True: figures.keep(figure)  # type: ignore[method-assign, assignment]
    _call_first(Figure, "savefig", figures.keep)
    _call_first(Figure, "clear", figures.before_clearing)
    _call_first(Axes, "cla", _before_clearing_axes)
    screenless = {"show": _show, "pause": _do_nothing, "switch_backend": _do_nothing, "ion": _do_nothing}
    for module in (pyplot, sys.modules["pylab"], sys.modules["matplotlib.pylab"]):
        vars(module).update(screenless)
    vars(matplotlib)["use"] = _do_nothing


def _show(*_arguments: object, block: bool | None = None) -> None:
    for figure in _open_figures():
        figures.keep(figure)
    if block is not False:
        Gcf.destroy_all()


def _do_nothing(*_arguments: object, **_named: object) -> None:
    """Stand for a function that has nothing to do here, such as one that chooses a screen."""


def _before_clearing_axes(axes: Axes) -> None:
    if isinstance(axes.figure, Figure):
        figures.before_clearing(axes.figure)


def _call_first(owner: type, name: str, first: Callable[[Any], object]) -> None:
    """Have a method call `first` with its object, before it does its work."""
    method = getattr(owner, name)

    @functools.wraps(method)
    def wrapped(self: object, /, *arguments: object, **named: object) -> object:
        first(self)
        return method(self, *arguments, **named)

    setattr(owner, name, wrapped)


def _simplified(part: object) -> Instance:
    """Return a figure or a part of one as its class alone. What it shows is compared as a drawing."""
    figure = part.get_figure(root=True) if isinstance(part, Artist) else None
    if isinstance(figure, Figure):
        figures.keep(figure)
    return Instance(type(part).__name__, {})
