"""The server's side of a turtle's drawing: its figures, and pages that no honest canvas would send."""

import json
import random
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.grading.drawings import turtles
from grader.grading.drawings.turtles import svg
from grader.i18n import verbatim
from grader.sandbox.guest.turtles.page import FARTHEST, MAX_MARKS, UNITS_PER_PIXEL
from tests.grading.turtle_drawings import HEADER

BLACK = "#000000"
TITLE = verbatim("A drawing")


def page(**marks):
    blank = {"background": "#ffffff", "scales": [1, 1], "lines": [], "arcs": [], "dots": [], "fills": [], "texts": []}
    return json.dumps(blank | marks)


def units(*pixels):
    return [round(pixel * UNITS_PER_PIXEL) for pixel in pixels]


SQUARE = page(lines=[[0, BLACK, 1, units(0, 0, 100, 0, 100, 100, 0, 100, 0, 0)]])


def figures_of(grade, code, expected):
    report = grade(HEADER + code, HEADER + expected, 'show("run_program()")')
    return report.cases[0].detail.figures


def parts(figure):
    """Returns the root of a figure, its marks, and what is drawn over them."""
    root = ElementTree.fromstring(figure.svg)
    [group] = root.findall("{*}g")
    return root, list(group), list(root)[list(root).index(group) + 1 :]


def test_a_wrong_drawing_stands_beside_the_expected_one_at_the_same_scale(grade):
    expected, got = figures_of(grade, "path((100, 0), (100, 100), (0, 100), (-200, 100))", "square()")
    (expected_root, expected_marks, unmarked), (got_root, got_marks, marked) = parts(expected), parts(got)
    assert expected_root.get("viewBox") == got_root.get("viewBox")
    assert [mark.get("d") for mark in got_marks[:3]] == [mark.get("d") for mark in expected_marks[:3]]
    assert not unmarked
    assert expected_marks[3].get("d") in [path.get("d") for path in marked if path.get("stroke-dasharray") == "5 5"]
    assert got.title.en == "Your drawing. Dashed: missing. Crossed: extra."
    assert got.text.en.splitlines()[:2] == [
        "Missing: a line from (0, 100) to (0, 0)",
        "Extra: a line from (0, 100) to (-200, 100)",
    ]
    assert got.is_replayable


@pytest.mark.parametrize(
    ("code", "legend"), [("color('red'); square()", "Ringed"), ("filled('red', square)", "Hatched")]
)
def test_a_wrong_colour_or_fill_has_its_own_sign(grade, code, legend):
    assert re.findall(r"(\w+):", figures_of(grade, code, "square()")[1].title.en) == [legend]


def test_marks_are_in_the_order_of_drawing_whichever_turtle_made_them(grade):
    code = "a, b = Turtle(), Turtle(); b.color('red'); a.fd(9); b.circle(9); a.dot(5, 'blue'); a.fd(9); b.write('x')"
    _, marks, _ = parts(figures_of(grade, code, "square()")[1])
    colours = [mark.get("stroke") or mark.get("fill") for mark in marks]
    assert colours == [BLACK, "#ff0000", "#0000ff", BLACK, "#ff0000"]


def test_a_written_text_stays_text(grade):
    markup = '</tspan></text><script>alert(1)</script><a href="x" & `'
    code = f"write({markup!r} + chr(0) + chr(0xD800), font=('\"><script>', '9\" onload=\"x', 'bold'))"
    root, [text], _ = parts(figures_of(grade, code, "square()")[1])
    assert "".join(text.itertext()).startswith(markup)
    assert {element.tag.partition("}")[2] for element in root.iter()} == {"svg", "rect", "path", "g", "text", "tspan"}
    assert "onload" not in ElementTree.tostring(root).decode()


@pytest.mark.parametrize(
    "data",
    [
        "[]",
        "{",
        "[" * 100_000,
        page(background='red"/><script>'),
        page(background="#ffffff\n"),
        page(scales=[float("nan"), 1]),
        page(lines=[[0, 'url("//x")', 1, [0, 0, 1, 1]]]),
        page(lines=[[0, BLACK, float("inf"), [0, 0, 1, 1]]]),
        page(lines=[[0, BLACK, 1, [0, 0, 1]]]),
        page(lines=[[0, BLACK, 1, [0, 0, 1, 10**400]]]),
        page(lines=[[0, BLACK, 1, [0, 0] * (MAX_MARKS + 2)]]),
        page(fills=[[0, BLACK, 0, []]]),
        page(fills=[[0, BLACK, 0, [0, 0] * 60_000]] * 2),
        page(texts=[[0, BLACK, 8, 0, 0, 'left" onload="x', "a"]]),
        page(texts=[[0, BLACK, 8, 0, 0, "left", "\ud800"]]),
    ],
    ids=lambda data: str(len(data)),
)
def test_a_forged_page_is_refused(data):
    with pytest.raises(ValueError):
        turtles.difference(data, SQUARE)
    with pytest.raises(ValueError):
        turtles.figure(data, TITLE)


_orders = st.integers(0, 5)
_colours = st.sampled_from([BLACK, "#ffffff", "#ff0000"])
_sizes = st.sampled_from([0, 1e-300, 1, 3, 100_000])
_lengths = st.sampled_from([0, 1, -1, FARTHEST, -FARTHEST]) | st.integers(-20, 20).map(lambda n: n * UNITS_PER_PIXEL)
_numbers = st.sampled_from([0, 1, -1, 5e-324, 1e308, 3.14])
_points = st.lists(st.tuples(_lengths, _lengths), min_size=1, max_size=4).map(lambda points: sum(points, ()))


def _few(*fields):
    return st.lists(st.tuples(_orders, _colours, *fields), max_size=2)


_pages = st.builds(
    page,
    background=_colours,
    scales=st.just((1, 1)) | st.tuples(_numbers, _numbers),
    lines=_few(_sizes, _points),
    arcs=_few(_sizes, _lengths, _lengths, _lengths, _numbers, _numbers),
    dots=_few(_sizes, _lengths, _lengths),
    fills=_few(_orders, _points),
    texts=_few(_sizes, _lengths, _lengths, st.just("left"), st.text(max_size=3)),
)


@pytest.mark.not_quick
@given(_pages, _pages)
def test_any_page_that_can_be_read_is_compared_and_pictured(got, expected):
    turtles.difference(got, expected)
    for figure in turtles.compared_figures(got, expected):
        assert not re.search(r'"[^"]*(nan|inf)[^"]*"', figure.svg)
        parts(figure)


@pytest.mark.not_quick
def test_the_largest_pages_get_an_answer_and_a_figure_of_bounded_size():
    luck = random.Random(1)

    def points(count):
        return units(*(luck.uniform(-300, 300) for _ in range(2 * count)))

    scribble = page(lines=[[n, f"#{n:06x}", 1, points(2)] for n in range(MAX_MARKS)])
    assert "first extra" in turtles.difference(scribble, SQUARE).text.en
    _, figure = turtles.compared_figures(scribble, SQUARE)
    assert len(figure.svg) < svg.MAX_LENGTH * 1.3
    assert "only its start" in figure.title.en
    tangle = page(fills=[[n, "#ff0000", n, points(100)] for n in range(1000)])
    assert turtles.difference(tangle, page(dots=[[0, BLACK, 500, 0, 0]])).rule == "turtle_intricate"
