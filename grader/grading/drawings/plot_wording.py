"""The sentences about plots: how two differ, and what one shows."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence

from grader.grading import grid_wording
from grader.grading.compare import Difference
from grader.grading.drawings.plot_model import Panel, Row
from grader.grading.report import Explanation
from grader.grading.tolerance import are_close
from grader.grading.wording import introduced
from grader.i18n import Text, joined, say, verbatim
from grader.sandbox.values import display

# A description lists this many panels, series of a panel, and rows of a series.
MAX_LISTED = 8
_MAX_QUOTED = 120


def _name_of(kind: str) -> Text:
    names = {
        "lines": say("a line"),
        "dots": say("points"),
        "points": say("points"),
        "bars": say("vertical bars"),
        "horizontal_bars": say("horizontal bars"),
        "slices": say("a pie chart"),
        "guides": say("a line across the axes"),
        "arrows": say("arrows"),
    }
    return names.get(kind, say("a shape"))


def _number(number: float) -> str:
    return f"{number + 0:.10g}"


def _point(row: Row, names: Mapping[float, str] | None = None) -> str:
    first, *others = row
    return "(" + ", ".join([(names or {}).get(first) or _number(first), *map(_number, others)]) + ")"


def _quoted(text: str) -> str:
    return text[:_MAX_QUOTED].replace("`", "'")


def of_kinds(got: Collection[str], expected: Collection[str]) -> Explanation:
    """Describe two panels of which one has a kind of marks that the other lacks."""
    missing = next((_name_of(kind) for kind in expected if kind not in got), None)
    extra = next((_name_of(kind) for kind in got if kind not in expected), None)
    if missing and extra:
        text = say("The plot has %(got)s, and should have %(expected)s.", got=extra, expected=missing)
    elif missing:
        text = say("The plot should have %(expected)s.", expected=missing)
    else:
        text = say("The plot should not have %(got)s.", got=extra)
    return Explanation("plot_kind", text)


def of_axes(*, should_be_polar: bool) -> Explanation:
    if should_be_polar:
        return Explanation("plot_axes", say("The plot should be in polar coordinates."))
    return Explanation("plot_axes", say("The plot should not be in polar coordinates."))


def with_point_counts(explanation: Explanation, got: Panel, expected: Panel) -> Explanation:
    """Say first how many points each line has, if each panel has one line and the counts differ."""
    if len(got.series) != 1 or len(expected.series) != 1:
        return explanation
    got_count, expected_count = len(got.series[0].rows()), len(expected.series[0].rows())
    if got_count == expected_count:
        return explanation
    counts = say(
        "The line has %(got)s points, where %(expected)s are expected.", got=got_count, expected=expected_count
    )
    return introduced(counts, explanation)


def of_marks(
    kind: str, missing: Row | None, extra: Row | None, names: Mapping[float, str], within: float | None
) -> Explanation:
    """Describe the first mark that is missing and the first that should not be there. One at least is given."""
    if kind.endswith("bars"):
        return Explanation("plot_bar", _of_bars(missing, extra, names))
    if kind == "slices":
        share = f"{100 * (missing or extra or (0,))[0]:.4g}"
        if missing:
            return Explanation("plot_slice", say("The pie lacks a slice of %(share)s%%.", share=share))
        return Explanation("plot_slice", say("The pie should have no slice of %(share)s%%.", share=share))
    if kind in ("lines", "guides"):
        return Explanation("plot_line", _of_segments(missing, extra, names, within))
    return Explanation("plot_point", _of_points(missing, extra, names))


def _of_points(missing: Row | None, extra: Row | None, names: Mapping[float, str]) -> Text:
    if missing and extra:
        return say(
            "The plot has the point `%(got)s`, where `%(expected)s` is expected.",
            got=_quoted(_point(extra, names)),
            expected=_quoted(_point(missing, names)),
        )
    if missing:
        return say("The point `%(point)s` is missing.", point=_quoted(_point(missing, names)))
    return say("The point `%(point)s` should not be there.", point=_quoted(_point(extra or (0,), names)))


def _of_segments(missing: Row | None, extra: Row | None, names: Mapping[float, str], within: float | None) -> Text:
    def ends(segment: Row) -> tuple[Row, Row]:
        return segment[: len(segment) // 2], segment[len(segment) // 2 :]

    if missing and extra:
        (got_start, got_end), (expected_start, expected_end) = ends(extra), ends(missing)
        if all(map(are_close, got_start, expected_start, itertools.repeat(within))):
            return _of_points(expected_end, got_end, names)
        return _of_points(expected_start, got_start, names)
    start, end = (_quoted(_point(point, names)) for point in ends(missing or extra or (0, 0)))
    if missing:
        return say("The line from `%(start)s` to `%(end)s` is missing.", start=start, end=end)
    return say("The line from `%(start)s` to `%(end)s` should not be there.", start=start, end=end)


def _of_bars(missing: Row | None, extra: Row | None, names: Mapping[float, str]) -> Text:
    middle, foot, top = missing or extra or (0, 0, 0)
    place = _quoted(names.get(middle) or _number(middle))
    if missing and extra and are_close(extra[0], middle):
        if not are_close(extra[1], foot):
            return say(
                "The bar at `%(place)s` starts from `%(got)s`, where `%(expected)s` is expected.",
                place=place,
                got=_number(extra[1]),
                expected=_number(foot),
            )
        return say(
            "The bar at `%(place)s` reaches `%(got)s`, where `%(expected)s` is expected.",
            place=place,
            got=_number(extra[2]),
            expected=_number(top),
        )
    if missing and extra and all(map(are_close, extra[1:], missing[1:])):
        return say(
            "The bar that reaches `%(top)s` is centred on `%(got)s`, where `%(expected)s` is expected.",
            top=_number(top),
            got=_quoted(names.get(extra[0]) or _number(extra[0])),
            expected=place,
        )
    if missing:
        return say("The bar at `%(place)s`, which reaches `%(top)s`, is missing.", place=place, top=_number(top))
    return say("The bar at `%(place)s`, which reaches `%(top)s`, should not be there.", place=place, top=_number(top))


def of_names(got: Sequence[str], expected: Sequence[str]) -> Explanation:
    text = say(
        "The names along the axis are `%(got)s`, where `%(expected)s` are expected.",
        got=_quoted(display(list(got), _MAX_QUOTED - 1)),
        expected=_quoted(display(list(expected), _MAX_QUOTED - 1)),
    )
    return Explanation("plot_names", text)


def of_text(what: Text, got: str, expected: str) -> Explanation:
    """Describe a title or an axis's label."""
    if not got.strip():
        text = say("%(what)s is missing. It should be `%(expected)s`.", what=what, expected=_quoted(expected))
    else:
        text = say(
            "%(what)s is `%(got)s`, where `%(expected)s` is expected.",
            what=what,
            got=_quoted(got),
            expected=_quoted(expected),
        )
    return Explanation("plot_text", text)


def of_image(difference: Difference) -> Explanation:
    """Describe the first difference between the arrays of two plotted images."""
    if not difference.path and (shapes := grid_wording.describe(difference.got, difference.expected)):
        return shapes
    text = say(
        "The plotted image has `%(got)s` at `%(place)s`, where `%(expected)s` is expected.",
        got=display(difference.got, _MAX_QUOTED),
        place=difference.path,
        expected=display(difference.expected, _MAX_QUOTED),
    )
    return Explanation("plot_cell", text)


def summary(panels: Iterable[Panel]) -> Text:
    """List the texts of each panel, and the first rows of its series."""
    lines: list[Text] = []
    for panel in panels:
        lines += map(verbatim, filter(None, (panel.figure_title, panel.title)))
        for axis, label, names in (("x", panel.x_label, panel.x_names), ("y", panel.y_label, panel.y_names)):
            named_places = [f"{_number(place)} = {name}" for place, name in names[:MAX_LISTED]]
            if label or names:
                lines.append(verbatim(f"{axis}: " + ", ".join(filter(None, [label, *named_places]))))
        for series in panel.series[:MAX_LISTED]:
            rows = series.rows()
            shown = [(row[0], row[2]) if series.kind.endswith("bars") else row for row in rows[:MAX_LISTED]]
            listed = " ".join(map(_point, shown)) + (" …" if len(rows) > MAX_LISTED else "")
            label = f" [{series.label}]" if series.label else ""
            name = _name_of(series.kind)
            lines.append(Text(f"{name.fr}{label} : {listed}", f"{name.en}{label}: {listed}"))
        lines += [verbatim(display(cells, _MAX_QUOTED)) for cells in panel.arrays()[:MAX_LISTED]]
    return joined(lines, "\n")
