"""Compares figures by what they show: their marks, their images and the reference's texts. Never the style."""

import itertools
import unicodedata
from collections.abc import Sequence

from grader.grading import compare
from grader.grading.drawings import plot_marks, plot_model, plot_wording
from grader.grading.drawings.plot_marks import Reading
from grader.grading.drawings.plot_model import Panel, Row, Series
from grader.grading.report import Explanation
from grader.grading.wording import introduced
from grader.i18n import Text, say

# A program may add these for the eye, as it does a grid. They are compared only if the reference has some.
_DECORATIONS = ("guides", "shapes", "arrows")


def difference(got: Sequence[str], expected: Sequence[str], within: float | None) -> Explanation | None:
    """Say how the figures differ from the expected ones, if they do. Each is the `data` of a `Drawing`."""
    if not got:
        text = say(
            "Your program plots nothing that shows, and this case expects a plot. "
            "A line shows only with two points or more in one call of `plot`, and `close()` erases what was not shown."
        )
        return Explanation("no_plot", text)
    if len(got) != len(expected):
        text = say(
            "Number of figures: %(got)s, where the exercise expects %(expected)s. After `show()`, a new figure starts.",
            got=len(got),
            expected=len(expected),
        )
        return Explanation("figure_count", text)
    for number, (got_data, expected_data) in enumerate(zip(got, expected, strict=True), start=1):
        if got_data != expected_data and (found := _in_figure(got_data, expected_data, within)):
            return introduced(say("In figure %(number)s:", number=number), found) if len(expected) > 1 else found
    return None


def _plain(text: str) -> str:
    """Return a text without the differences that a keyboard makes, and that the eye does not see."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def _in_figure(got_data: str, expected_data: str, within: float | None) -> Explanation | None:
    got, expected = plot_model.read(got_data), plot_model.read(expected_data)
    if len(got) != len(expected):
        text = say(
            "Number of plots in the figure: %(got)s, where the exercise expects %(expected)s.",
            got=len(got),
            expected=len(expected),
        )
        return Explanation("panel_count", text)
    for number, (got_panel, expected_panel) in enumerate(zip(got, expected, strict=True), start=1):
        if found := _in_panel(got_panel, expected_panel, within, is_alone=len(expected) == 1):
            return introduced(say("In plot %(number)s:", number=number), found) if len(expected) > 1 else found
    return None


def _in_panel(got: Panel, expected: Panel, within: float | None, *, is_alone: bool) -> Explanation | None:
    if got.is_polar != expected.is_polar:
        return plot_wording.of_axes(should_be_polar=expected.is_polar)
    comparison = _Comparison(got, expected, within, joins_dots=False)
    in_marks = comparison.in_marks()
    if in_marks and any(series.kind == "dots" for series in (*got.series, *expected.series)):
        joined = _Comparison(got, expected, within, joins_dots=True)
        in_joined_marks = joined.in_marks()
        if in_joined_marks is None or in_marks.rule == "plot_kind":
            comparison, in_marks = joined, in_joined_marks
    if in_marks and (numbers := _numbers_as_text(got, expected)):
        return numbers
    return (
        in_marks
        or _in_images(got, expected, within)
        or comparison.in_names()
        or _in_texts(got, expected, is_alone=is_alone)
        or comparison.in_labels()
    )


def _numbers_as_text(got: Panel, expected: Panel) -> Explanation | None:
    """Explain a plot whose heights are texts, as a CSV file gives them."""
    has_only_upright_marks = all(series.kind != "horizontal_bars" for series in got.series)
    if has_only_upright_marks and got.y_is_text and not expected.y_is_text:
        text = say("The values of y are texts, so they are not placed by size. Convert them with `float`.")
        return Explanation("plot_of_texts", text)
    return None


class _Comparison:
    """Two panels, whose dots are read in one way."""

    def __init__(self, got: Panel, expected: Panel, within: float | None, *, joins_dots: bool) -> None:
        self._got, self._expected, self._within = got, expected, within
        self._got_reading, self._expected_reading = _readings(got, expected, joins_dots=joins_dots)

    def in_marks(self) -> Explanation | None:
        got = self._got_reading.marks(self._got.series)
        expected = self._expected_reading.marks(self._expected.series)
        got = {kind: rows for kind, rows in got.items() if kind in expected or kind not in _DECORATIONS}
        if got.keys() != expected.keys():
            return plot_wording.of_kinds(got.keys(), expected.keys())
        for kind, expected_rows in expected.items():
            missing, extra = self._unmatched(kind, got[kind], expected_rows)
            if missing or extra:
                moves = self._expected_reading.y_moves if kind == "horizontal_bars" else self._expected_reading.x_moves
                named = self._expected.y_names if kind == "horizontal_bars" else self._expected.x_names
                names = {moves[round(place, 9)]: name for place, name in named} if moves else {}
                found = plot_wording.of_marks(kind, missing, extra, names, self._within)
                if kind == "lines" and missing and extra:
                    return plot_wording.with_point_counts(found, self._got, self._expected)
                return found
        return None

    def _unmatched(self, kind: str, got: Sequence[Row], expected: Sequence[Row]) -> tuple[Row | None, Row | None]:
        """Return the first mark that is missing, and the first that should not be there."""
        return (
            plot_marks.first_without_match(kind, expected, got, self._within),
            plot_marks.first_without_match(kind, got, expected, self._within),
        )

    def in_names(self) -> Explanation | None:
        """Compare the names along the axes. Those that are numbers were compared as the places of the marks."""
        for got, expected in ((self._got.x_names, self._expected.x_names), (self._got.y_names, self._expected.y_names)):
            got_names, expected_names = ([_plain(name) for _, name in sorted(names)] for names in (got, expected))
            if any(expected_names) and not plot_marks.numbers_spelt(expected_names) and got_names != expected_names:
                return plot_wording.of_names(got_names, expected_names)
        return None

    def in_labels(self) -> Explanation | None:
        """Require that each label of the reference is on the same marks, and in a legend if the reference shows it."""
        for label in dict.fromkeys(_plain(series.label) for series in self._expected.series if _plain(series.label)):
            got_series = [series for series in self._got.series if _plain(series.label) == label]
            expected_series = [series for series in self._expected.series if _plain(series.label) == label]
            if not got_series:
                return Explanation("plot_label", say("Nothing has the label `%(label)s`.", label=label))
            if self._is_on_other_marks(label, got_series):
                return Explanation("plot_label", say("The label `%(label)s` is on the wrong data.", label=label))
            is_shown, should_show = (any(one.is_in_legend for one in side) for side in (got_series, expected_series))
            if should_show and not is_shown:
                text = say("The label `%(label)s` does not show. Call `legend()` after plotting.", label=label)
                return Explanation("plot_legend", text)
        return None

    def _is_on_other_marks(self, label: str, got_series: Sequence[Series]) -> bool:
        """Say whether the program's series of a label lie elsewhere than the reference's, or on another label's marks.

        They need not be the same: of a series that is plotted in several calls, only one call has the label.
        """
        got = self._got_reading.marks(got_series)
        labelled = self._expected_reading.marks(one for one in self._expected.series if _plain(one.label) == label)
        allowed = self._expected_reading.marks(one for one in self._expected.series if _plain(one.label) in (label, ""))
        if any(kind not in got or all(self._unmatched(kind, got[kind], rows)) for kind, rows in labelled.items()):
            return True
        return any(
            plot_marks.first_without_match(kind, got[kind], rows + allowed.get(kind, []), self._within)
            for kind, rows in labelled.items()
        )


def _readings(got: Panel, expected: Panel, *, joins_dots: bool) -> tuple[Reading, Reading]:
    got_x, expected_x = _moves(got, expected, is_horizontal=True)
    got_y, expected_y = _moves(got, expected, is_horizontal=False)
    return Reading(joins_dots, got_x, got_y), Reading(joins_dots, expected_x, expected_y)


def _moves(got: Panel, expected: Panel, *, is_horizontal: bool) -> tuple[plot_marks.Moves, plot_marks.Moves]:
    """Return where each side's named places are taken to be, along one axis."""

    def moves_of(panel: Panel) -> plot_marks.Moves:
        names = panel.x_names if is_horizontal else panel.y_names
        return plot_marks.axis_moves(
            names, plot_marks.places_on_axis(panel, is_horizontal=is_horizontal) if names else ()
        )

    expected_moves = moves_of(expected)
    got_names = [name for _place, name in (got.x_names if is_horizontal else got.y_names)]
    # Words that only the program adds along an axis are style, and leave its marks where they are.
    moves_got = bool(expected_moves or plot_marks.numbers_spelt(got_names))
    return moves_of(got) if moves_got else {}, expected_moves


def _in_images(got: Panel, expected: Panel, within: float | None) -> Explanation | None:
    if len(got.images) != len(expected.images):
        text = say(
            "Number of images in the plot: %(got)s, where the exercise expects %(expected)s.",
            got=len(got.images),
            expected=len(expected.images),
        )
        return Explanation("plot_images", text)
    for got_cells, expected_cells in zip(got.arrays(), expected.arrays(), strict=True):
        if found := compare.difference(got_cells, expected_cells, within=within):
            return plot_wording.of_image(found)
    return None


def _in_texts(got: Panel, expected: Panel, *, is_alone: bool) -> Explanation | None:
    texts = [
        (say("The title"), got.title, expected.title),
        (say("The title"), got.figure_title, expected.figure_title),
        (say("The label of the horizontal axis"), got.x_label, expected.x_label),
        (say("The label of the vertical axis"), got.y_label, expected.y_label),
    ]
    if is_alone and not (expected.title and expected.figure_title):  # Either title then stands above the plot.
        expected_title = expected.title or expected.figure_title
        got_title = got.figure_title if _plain(got.figure_title) == _plain(expected_title) else got.title
        texts[:2] = [(say("The title"), got_title or got.figure_title, expected_title)]
    for what, got_text, expected_text in texts:
        if expected_text.strip() and _plain(got_text) != _plain(expected_text):
            return plot_wording.of_text(what, got_text, expected_text)
    return None


def as_text(data: str) -> Text:
    """Describe a figure for someone who cannot see its picture."""
    return plot_wording.summary(itertools.islice(plot_model.read(data), plot_wording.MAX_LISTED))
