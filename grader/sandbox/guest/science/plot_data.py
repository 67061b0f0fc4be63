"""Reads what a matplotlib figure shows, without drawing it. `grading/drawings/plot_model.py` describes the result."""

import binascii
import functools
import sys
from collections.abc import Iterator
from typing import Any

import numpy
from matplotlib import collections, legend, patches, ticker
from matplotlib.category import StrCategoryFormatter
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.quiver import Quiver

from grader.sandbox import values
from grader.sandbox.guest import drawings

# The characters that the data of one case's figures may take.
MAX_LENGTH = 6_000_000
_MAX_TEXT = 300
_NO_LINE = ("None", "none", "", " ")
_GAP = numpy.full((1, 2), numpy.nan)

Marks = tuple[str, Any, Any]


def prepare() -> None:
    """Have each legend remember which artists it names. It only keeps copies of them."""
    make_legend = legend.Legend.__init__

    @functools.wraps(make_legend)
    def remembering(self: Any, parent: Any, handles: Any, labels: Any, **named: Any) -> None:
        handles, labels = list(handles), list(labels)
        make_legend(self, parent, handles, labels, **named)
        self.named_artists = list(zip(handles, labels, strict=False))

    legend.Legend.__init__ = remembering  # type: ignore[method-assign]


def panels(figure: Figure) -> list[dict[str, Any]]:
    """Describe each pair of axes on which something is plotted, from the top left."""
    legends: list[Any] = [*figure.legends, *filter(None, (axes.get_legend() for axes in figure.axes))]
    labels = {id(artist): str(text) for shown in legends for artist, text in shown.named_artists}
    plotted = [axes for axes in figure.axes if axes.get_visible() and not hasattr(axes, "_colorbar")]
    budget = _Budget()
    described = [_panel(axes, labels, budget) for axes in sorted(plotted, key=_reading_order)]
    title = figure.get_suptitle()[:_MAX_TEXT]
    return [panel | {"figure_title": title} for panel in described if panel["series"] or panel["images"]]


def remove_marks(figure: Figure) -> None:
    """Take away what is plotted in a figure. Its axes keep their titles, and its lines can be given new data."""
    for axes in figure.axes:
        for line in axes.lines:
            line.set_data([], [])
        for artist in [*axes.collections, *axes.patches, *axes.images]:
            artist.remove()
        axes.containers.clear()


def _reading_order(axes: Any) -> tuple[float, float]:
    place = axes.get_position(original=True)
    return round(-place.y1, 1), place.x0


class _Budget:
    """Counts the points of one figure."""

    def __init__(self) -> None:
        self._points = 0

    def packed(self, rows: Any) -> str:
        self._points += len(rows)
        if self._points > drawings.MAX_PLOTTED_POINTS:
            drawings.stop_at_limit("plot")
        numbers: Any = numpy.ma.filled(numpy.ma.asarray(rows, float), numpy.nan)
        return binascii.b2a_base64(numbers.tobytes(), newline=False).decode()


def _panel(axes: Any, labels_in_legend: dict[int, str], budget: _Budget) -> dict[str, Any]:
    series = []
    for kind, artist, rows in _marks(axes):
        if len(rows):
            own_label = str(artist.get_label() or "")
            label = labels_in_legend.get(id(artist), "" if own_label.startswith("_") else own_label)
            series.append(
                {
                    "kind": kind,
                    "width": len(rows[0]),
                    "numbers": budget.packed(rows),
                    "label": label[:_MAX_TEXT],
                    "is_in_legend": id(artist) in labels_in_legend,
                }
            )
    title = axes.get_title() or axes.get_title("left") or axes.get_title("right")
    return {
        "series": series,
        "images": [values.encode(_levels(cells), sys.maxsize) for cells in _images(axes)],
        "title": title[:_MAX_TEXT],
        "x_label": axes.get_xlabel()[:_MAX_TEXT],
        "y_label": axes.get_ylabel()[:_MAX_TEXT],
        "x_names": _tick_names(axes.xaxis),
        "y_names": _tick_names(axes.yaxis),
        "y_is_text": isinstance(axes.yaxis.get_major_formatter(), StrCategoryFormatter),
        "is_polar": axes.name == "polar",
    }


def _marks(axes: Any) -> Iterator[Marks]:
    """Yield the kind of each thing that is plotted, its artist, and its rows of numbers."""
    for line in _visible(axes.lines):
        yield _line_marks(line, axes)
    bar_ids: set[int] = set()
    for container in axes.containers:
        if isinstance(container, BarContainer):
            bar_ids.update(map(id, container))
            yield _bar_marks(container)
    for patch in _visible(axes.patches):
        if isinstance(patch, patches.Wedge):
            yield "slices", patch, [[(patch.theta2 - patch.theta1) / 360]]
        elif id(patch) not in bar_ids:
            yield "shapes", patch, patch.get_patch_transform().transform(patch.get_path().vertices)
    for collection in _visible(axes.collections):
        if not isinstance(collection, collections.QuadMesh):
            yield _collection_marks(collection)


def _visible(artists: Any) -> list[Any]:
    return [artist for artist in artists if artist.get_visible()]


def _line_marks(line: Any, axes: Any) -> Marks:
    if not len(line.get_xdata()):
        return "lines", line, []
    points = numpy.column_stack(line.get_data_3d()) if hasattr(line, "get_data_3d") else line.get_xydata()
    if line.get_transform() is not axes.transData:  # It is a line across the axes, such as that of `axhline`.
        return "guides", line, points
    is_joined = line.get_linestyle() not in _NO_LINE and line.get_linewidth() > 0 and len(points) > 1
    if not is_joined and line.get_marker() in _NO_LINE:
        return "lines", line, []  # Nothing shows, as when `plot(x, y)` is called in a loop for each point.
    return "lines" if is_joined else "dots", line, points


def _bar_marks(container: Any) -> Marks:
    """Describe each bar by its middle, its foot and its top. Its thickness is style."""
    bars = [bar for bar in _visible(container) if bar.axes]
    if container.orientation == "horizontal":
        rows = [(bar.get_y() + bar.get_height() / 2, bar.get_x(), bar.get_x() + bar.get_width()) for bar in bars]
    else:
        rows = [(bar.get_x() + bar.get_width() / 2, bar.get_y(), bar.get_y() + bar.get_height()) for bar in bars]
    # `hist` labels its first bar, where `bar` labels the container.
    is_first_labelled = bars and str(bars[0].get_label() or "_")[0] != "_"
    kind = "horizontal_bars" if container.orientation == "horizontal" else "bars"
    return kind, bars[0] if is_first_labelled else container, rows


def _collection_marks(collection: Any) -> Marks:
    if hasattr(collection, "_offsets3d"):
        return "points", collection, numpy.ma.column_stack(collection._offsets3d)
    if isinstance(collection, collections.PathCollection):
        return "points", collection, collection.get_offsets()
    if isinstance(collection, Quiver):
        arrows = numpy.broadcast_arrays(collection.X, collection.Y, collection.U, collection.V)
        return "arrows", collection, numpy.column_stack(arrows)
    if hasattr(collection, "_faces"):  # It is a surface in three dimensions.
        return "shapes", collection, collection._faces.reshape(-1, 3)
    if hasattr(collection, "_segments3d"):
        return "shapes", collection, [point for segment in collection._segments3d for point in segment]
    paths = [part for path in collection.get_paths() for part in (path.vertices, _GAP)]
    kind = "lines" if isinstance(collection, collections.LineCollection) else "shapes"
    return kind, collection, numpy.concatenate(paths) if paths else []


def _images(axes: Any) -> list[Any]:
    meshes = [collection for collection in axes.collections if isinstance(collection, collections.QuadMesh)]
    return [cells for image in _visible([*axes.images, *meshes]) if (cells := image.get_array()) is not None]


def _levels(cells: Any) -> Any:
    """Return an image's cells. Colours are levels from 0 to 255 as on a screen, and opaque ones have three."""
    if cells.ndim < 3:
        return cells
    if cells.dtype.kind == "f":
        cells = numpy.rint(numpy.ma.filled(cells, 0) * 255).astype(numpy.uint8)
    return cells[..., :3] if cells.shape[2] == 4 and (cells[..., 3] == 255).all() else cells


def _tick_names(axis: Any) -> list[tuple[float, str]]:
    """Return the places on an axis to which the program gave a name, as it does for the bars of a chart."""
    formatter = axis.get_major_formatter()
    is_named = isinstance(formatter, ticker.FixedFormatter | ticker.FuncFormatter) and isinstance(
        axis.get_major_locator(), ticker.FixedLocator
    )
    if not is_named and not isinstance(formatter, StrCategoryFormatter):
        return []
    places = [float(place) for place in axis.get_majorticklocs()]
    return [(place, str(name)[:_MAX_TEXT]) for place, name in zip(places, formatter.format_ticks(places), strict=True)]
