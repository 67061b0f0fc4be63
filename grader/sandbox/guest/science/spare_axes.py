"""Builds some empty figures and their axes before any child exists.

Making a pair of axes takes three quarters of the time of a simple plot, and every case starts with a new one. A spare
one is what matplotlib itself would have made, and serves once. It is used only where nothing else was asked for.
"""

import functools
from typing import Any

import matplotlib
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec

# Few exercises have more cases than this.
_COUNT = 16
_USUAL_FIGURE = {"dpi": None, "facecolor": None, "edgecolor": None, "frameon": True, "FigureClass": Figure}
_WHOLE_FIGURE = ((), (111,), (1, 1, 1))

_spare_figures: list[Figure] = []
# By the `id` of a spare figure, the axes that were made for it and are not yet in it.
_spare_axes: dict[int, Axes] = {}
_usual_settings: dict[str, Any] = {}
_new_manager = pyplot.new_figure_manager
_add_subplot = Figure.add_subplot


def prepare() -> None:
    _usual_settings.update(dict.items(matplotlib.rcParams))
    for _ in range(_COUNT):
        figure = Figure()
        axes = _spare_axes[id(figure)] = Axes(figure, 111)
        vars(axes)["_projection_init"] = (Axes, {})  # `add_subplot` sets this on the axes that it makes.
        _spare_figures.append(figure)
    vars(pyplot)["new_figure_manager"] = _manager_of_spare_figure
    Figure.add_subplot = _add_spare_subplot  # type: ignore[method-assign, assignment]


def _has_usual_settings() -> bool:
    return dict.__eq__(_usual_settings, matplotlib.rcParams)


def _manager_of_spare_figure(number: int, figsize: Any = None, **options: Any) -> Any:
    is_in_inches = figsize is None or (type(figsize) is tuple and len(figsize) == 2 and None not in figsize)
    if not (_spare_figures and is_in_inches and options == _USUAL_FIGURE and _has_usual_settings()):
        return _new_manager(number, figsize=figsize, **options)  # type: ignore[no-untyped-call]
    figure = _spare_figures.pop()
    if figsize:
        figure.set_size_inches(figsize)
    return FigureCanvasAgg.new_manager(figure, number)


@functools.wraps(_add_subplot)
def _add_spare_subplot(self: Figure, *place: Any, **options: Any) -> Any:
    axes = _spare_axes.pop(id(self), None)
    is_plain = all(option is None for option in options.values()) and options.keys() <= {"sharex", "sharey"}
    if axes is None or not (is_plain and _is_whole_figure(place) and _has_usual_settings()):
        return _add_subplot(self, *place, **options)
    axes.set_subplotspec(SubplotSpec._from_subplot_args(self, place or (111,)))  # type: ignore[no-untyped-call]
    return _add_subplot(self, axes)


def _is_whole_figure(place: tuple[Any, ...]) -> bool:
    if len(place) == 1 and isinstance(place[0], SubplotSpec):
        return place[0].get_geometry() == (1, 1, 0, 0)
    return all(type(number) is int for number in place) and place in _WHOLE_FIGURE
