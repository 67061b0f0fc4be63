"""Plots are compared by their data, with the real matplotlib."""

import base64
import io
import json
import random
import textwrap

import matplotlib
import pytest
from PIL import Image

from grader.grading import drawings
from grader.sandbox.protocol import Drawing
from tests.support import make_exercise

HEAD = "import matplotlib.pyplot as plt\nimport numpy as np\ndef f(x, y):\n"
CASES = 'show("f(x, y)", x=[0, 1, 2, 4], y=[3, 1, 4, 2])\nhide("f(x, y)", x=[10, 20, 30], y=[7351, 2, 5])\n'
NAMES = "names = list('abcd')[:len(x)]; "
LINE = "plt.plot(x, y)"
TITLED = "plt.plot(x, y, label='v'); plt.title('T'); plt.xlabel('t'); plt.ylabel('m'); plt.legend()"
TWO_CURVES = "plt.plot(x, y, label='a'); plt.plot(x, x, label='b'); plt.legend()"
TWO_CLOUDS = "plt.scatter(x[:2], y[:2], label='a'); plt.scatter(x[2:], y[2:], label='b')"
SCATTER = "plt.scatter(x, y)"
BARS = NAMES + "plt.bar(names, y)"
PANELS = "_, (a, b) = plt.subplots(1, 2); a.plot(x, y); b.scatter(x, y)"
TWO_FIGURES = "plt.plot(x, y); plt.show(); plt.scatter(x, y); plt.show()"


def program(body):
    return HEAD + textwrap.indent(body, "    ") + "\n"


@pytest.fixture
def plotted(engine):
    return lambda body, reference, cases=CASES: engine.grade(make_exercise(program(reference), cases), program(body))


@pytest.mark.parametrize(
    ("reference", "body"),
    [
        (LINE, "plt.plot(x, y); plt.show()"),
        (LINE, "plt.plot(x, y); plt.show(); plt.close()"),
        (LINE, "plt.plot(x, y); plt.savefig('a.png'); plt.show(); plt.figure()"),
        (LINE, "plt.plot(x, y); plt.savefig('a.svg'); plt.close()"),
        (LINE, "plt.plot(x, y); plt.savefig('a.pdf'); plt.clf()"),
        (LINE, "plt.plot(y, x); plt.clf(); plt.plot(x, y); plt.show(block=False); plt.pause(60); plt.close()"),
        (LINE, "plt.style.use('ggplot'); plt.plot(x, y, 'r--o', lw=3); plt.grid(); plt.axhline(0); plt.title('Mine')"),
        (LINE, "plt.plot(x, y, 'ro'); plt.xticks(x, list('abcd')[:len(x)])"),
        (LINE, "_, axes = plt.subplots(figsize=(9, 3)); axes.plot(np.array(x) / 10 * 10, np.array(y) * 0.1 * 10)"),
        (LINE, "plt.plot(x[::-1], y[::-1])"),
        (LINE, "for i in range(1, len(x)): plt.plot(x[i - 1 : i + 1], y[i - 1 : i + 1])"),
        (LINE, "import pandas; pandas.Series(y, x).plot()"),
        (LINE, "import matplotlib, pylab; matplotlib.use('TkAgg'); pylab.plot(x, y); pylab.show()"),
        (TITLED, "plt.plot(x, y); plt.suptitle('T'); plt.xlabel('t'); plt.ylabel('m '); plt.legend(['v'])"),
        (TWO_CURVES, "plt.plot(x, x, label='b'); plt.plot(x, y, label='a'); plt.legend(loc='upper left')"),
        (LINE, "plt.plot(x, y); plt.scatter(x, y)"),
        (LINE, "plt.plot(x, y); return plt.gcf(), plt.gca()"),
        (LINE + "; plt.scatter(x, y, label='a')", "plt.scatter(x, y, c='r', label='a'); plt.plot(x[::-1], y[::-1])"),
        (LINE, "return plt.plot(x, y)"),
        (LINE + "; plt.title('L’été')", LINE + "; plt.title('L\\'e\\u0301té')"),
        (TWO_CLOUDS, "for i in range(len(x)): plt.scatter(x[i], y[i], label={0: 'a', 2: 'b'}.get(i))"),
        (SCATTER, "plt.plot(x, y, marker='x', linewidth=0)"),
        (SCATTER, "plt.plot(x, y, 'x')"),
        (SCATTER, "for a, b in reversed(list(zip(x, y))): plt.plot(a, b, 'o')"),
        (SCATTER, "plt.colorbar(plt.scatter(x, y, c=y, s=80))"),
        (BARS, NAMES + "plt.bar(range(1, len(y) + 1), y, width=0.3); plt.xticks(range(1, len(y) + 1), names)"),
        (BARS, NAMES + "plt.bar(x, y, tick_label=names)"),
        (BARS, NAMES + "import pandas; pandas.Series(y, names).plot.bar()"),
        (BARS, NAMES + "\nfor name, height in zip(names, y): plt.bar(name, height)"),
        ("plt.bar(x, y)", "plt.bar([str(a) for a in x], y)"),
        ("plt.hist(y, 3)", "n, edges = np.histogram(y, 3); plt.bar(edges[:-1], n, np.diff(edges), align='edge')"),
        ("plt.pie(y)", "plt.pie([2 * a for a in y[::-1]], startangle=90, autopct='%d', shadow=True)"),
        ("plt.imshow([x, y])", "plt.imshow(np.array([x, y], float), cmap='gray'); plt.colorbar()"),
        (PANELS, "plt.subplot(122); plt.scatter(x, y); plt.subplot(121); plt.plot(x, y); plt.tight_layout()"),
        (TWO_FIGURES, "plt.figure(); plt.plot(x, y); plt.figure(); plt.scatter(x, y)"),
        (
            "plt.plot(x, y); return plt.gcf()",
            "from matplotlib.figure import Figure; g = Figure(); g.gca().plot(x, y); return g",
        ),
        ("plt.axes(projection='3d').plot(x, y, x)", "plt.figure().add_subplot(projection='3d').plot(x, y, x, 'r')"),
    ],
)
def test_another_way_to_the_same_plot_passes(plotted, reference, body):
    report = plotted(body, reference)
    assert report.verdict == "passed", report.detail


@pytest.mark.parametrize(
    ("reference", "body", "said"),
    [
        (LINE, "plt.plot(x, y[:2] + [4.001] + y[3:])", "the point `(2, 4.001)`, where `(2, 4)` is expected"),
        (LINE, "plt.plot(x[:-1], y[:-1])", "The line from `(2, 4)` to `(4, 2)` is missing"),
        (LINE, "plt.plot(x + x[:1], y + y[:1])", "The line from `(4, 2)` to `(0, 3)` should not be there"),
        (LINE, "plt.plot(y, x)", "the point `(3, 0)`, where `(0, 3)`"),
        (LINE, "plt.scatter(x, y)", "has points, and should have a line"),
        (LINE, "plt.plot(x, y); plt.bar(x, y)", "should not have vertical bars"),
        (LINE, "for a, b in zip(x, y): plt.plot(a, b)", "plots nothing that shows"),
        (LINE, "plt.plot(x, y); plt.close()", "plots nothing that shows"),
        (LINE, "plt.plot(x, y, visible=False)", "plots nothing that shows"),
        (TITLED, TITLED.replace("'T'", "'t'"), "The title is `t`, where `T` is expected"),
        (TITLED, TITLED.replace("plt.ylabel('m'); ", ""), "vertical axis is missing. It should be `m`"),
        (TITLED, TITLED.replace("; plt.legend()", ""), "Call `legend()`"),
        (TITLED, TITLED.replace("'v'", "'w'"), "Nothing has the label `v`"),
        (TWO_CURVES, "plt.plot(x, y); plt.plot(x, x); plt.legend(['b', 'a'])", "`a` is on the wrong data"),
        (TWO_CURVES, "plt.plot(x, y); plt.show(); plt.plot(x, x)", "Number of figures: 2"),
        (SCATTER, "plt.scatter(x[1:], y[1:])", "The point `(0, 3)` is missing"),
        (TWO_CLOUDS, TWO_CLOUDS.replace("2", "1"), "`b` is on the wrong data"),
        (LINE, "plt.polar(x, y)", "should not be in polar"),
        (LINE, "plt.plot(x, [str(a) for a in y])", "Convert them with `float`"),
        (LINE, "plt.plot(x[::2], y[::2])", "The line has 2 points, where 4 are expected."),
        (LINE + "; plt.scatter(x[2], y[2])", LINE, "should have points"),
        ("plt.bar(x, y)", "plt.bar(x, y, align='edge')", "is centred on `0.4`, where `0`"),
        (SCATTER, LINE + "; " + SCATTER, "has a line"),
        (SCATTER, LINE, "has a line, and should have points"),
        (BARS, NAMES + "plt.bar(names, y[:1] + [9] + y[2:])", "The bar at `b` reaches `9`, where `1`"),
        (BARS, NAMES + "plt.bar(names[::-1], y)", "The names along the axis are `['d', 'c', 'b', 'a']`"),
        (BARS, NAMES + "plt.barh(names, y)", "has horizontal bars"),
        (BARS, NAMES + "plt.bar(names, y, bottom=1)", "starts from `1`"),
        ("plt.hist(y, 3)", "plt.hist(y, 4)", "The bar that reaches"),
        ("plt.pie(y)", "plt.pie(y[1:])", "slice of"),
        ("plt.imshow([x, y])", "plt.imshow([x, x])", "has `0` at `[1, 0]`, where `3`"),
        ("plt.imshow([x, y])", "plt.imshow(np.array([x, y]).T)", "The shape is `(4, 2)`, where `(2, 4)`"),
        (PANELS, "plt.plot(x, y); plt.scatter(x, y)", "Number of plots in the figure: 1"),
        (PANELS, PANELS.replace("b.scatter(x, y)", "b.scatter(y, x)"), "In plot 2:"),
        (TWO_FIGURES, TWO_FIGURES.replace("scatter(x, y)", "scatter(x, x)"), "In figure 2:"),
        (LINE + "; plt.axhline(y[0])", LINE + "; plt.axhline(y[1])", "(0, 1)"),
        ("plt.fill_between(x, y)", "plt.fill_between(x, x)", "point"),
        ("plt.quiver(x, y, x, y)", "plt.quiver(x, y, y, x)", "point"),
        ("plt.axes(projection='3d').scatter(x, y, x)", "plt.axes(projection='3d').scatter(x, y, y)", "(0, 3, 0)"),
    ],
)
def test_a_near_miss_fails_and_is_told_why(plotted, reference, body, said):
    report = plotted(body, reference, CASES.splitlines()[0])
    assert report.verdict == "wrong"
    assert said in report.message.en


@pytest.mark.parametrize("ending", ["", "; plt.show()", "; plt.show(); plt.close()"])
def test_a_plot_gives_one_figure_however_it_ends_and_each_case_starts_blank(engine, ending):
    exercise = make_exercise(program(LINE), CASES.replace("hide", "show"))
    report = engine.run(exercise, program(LINE + ending) + "f([5, 6], [7, 8])\n")
    assert report.verdict == "passed"
    (figure,) = [figure for case in report.cases for figure in case.detail.figures]
    assert figure.text.en == "a line: (10, 7351) (20, 2) (30, 5)"
    picture = Image.open(io.BytesIO(base64.b64decode(figure.png))).convert("RGBA").convert("RGB")
    assert picture.size == (640, 480)
    assert any(blue > red + 100 for _count, (red, _green, blue) in picture.getcolors())


def test_a_function_may_plot_on_axes_that_the_top_level_made(engine):
    code = program("axes.plot(x, y)") + "_, axes = plt.subplots()\nf([1, 2], [3, 4])\nplt.show()\n"
    assert engine.grade(make_exercise(program(LINE), CASES), code).verdict == "passed"
    code = program("line.set_data(x, y)") + "(line,) = plt.plot([], [])\n"
    assert engine.grade(make_exercise(program(LINE), CASES), code).verdict == "passed"


def test_a_whole_program_is_graded_on_its_plot(engine):
    source = "from matplotlib.pyplot import *\nn = int(input())\nplot(range(n), [k**2 for k in range(n)])\nshow()\n"
    exercise = make_exercise(source, 'show("run_program()").stdin("4")\nhide("run_program()").stdin("9")')
    assert engine.grade(exercise, source.replace("k**2", "k * k").replace("show()", "")).verdict == "passed"
    assert engine.grade(exercise, source.replace("k**2", "k * 2")).verdict == "wrong"


def test_a_plot_counts_only_if_the_reference_makes_one(grade):
    code = "import matplotlib.pyplot as plt\ndef f(n):\n    plt.plot([1, n])\n    plt.show()\n    return 2 * n\n"
    assert grade(code).verdict == "passed"


def test_a_case_may_set_the_tolerance(plotted):
    cases = CASES.splitlines()[0] + ".within(0.01)"
    assert plotted("plt.plot(x, np.array(y) + 0.009)", LINE, cases).verdict == "passed"
    assert plotted("plt.plot(x, np.array(y) + 0.011)", LINE, cases).verdict == "wrong"


def test_a_wrong_plot_stands_beside_the_expected_one_unless_its_case_is_hidden(plotted):
    report = plotted("plt.plot(x, [a % 1000 for a in y])", LINE)
    assert [figure.title.en for figure in report.detail.figures] == ["Expected", "Your plot"]
    assert len({figure.png for figure in report.detail.figures}) == 2
    assert "png" not in report.for_student(reveal=False).to_json()


def test_texts_with_accents_formulas_and_other_fonts_are_drawn(engine):
    body = (
        LINE
        + r"; plt.title('Été $\\int_0^1 \\mathbb{R}$', weight='bold', family='serif'); plt.xlabel('x', family='Arial')"
    )
    report = engine.run(make_exercise(program(LINE), CASES), program(body))
    assert report.cases[0].detail.figures[0].png


@pytest.mark.parametrize(
    "body",
    [
        TITLED,
        "_, axes = plt.subplots(); axes.bar(x, y); plt.subplot(111).plot(x, y); plt.tight_layout()",
        "plt.figure(); plt.subplots_adjust(left=0.4); plt.plot(x, y); plt.twinx().plot(y, x)",
        "plt.figure(); plt.rcParams['axes.facecolor'] = 'red'; plt.plot(x, y)",
        "plt.figure().set_dpi(50); plt.plot(x, y); plt.clf(); plt.polar(x, y)",
        "plt.colorbar(plt.imshow([x, y]))",
        "plt.figure(figsize=(9, 2)); " + TITLED,
    ],
)
def test_a_figure_is_drawn_as_a_plain_matplotlib_draws_it(engine, body):
    """The sandbox hands out axes that were made beforehand, which must change nothing."""
    source = program(body + "; plt.gcf().canvas.draw(); return hashlib.md5(plt.gcf().canvas.buffer_rgba()).hexdigest()")
    source = "import hashlib\n" + source
    plain = {}
    with matplotlib.rc_context(matplotlib.rcParamsDefault | {"backend": "agg"}):
        exec(source, plain)
        digest = plain["f"]([0, 1, 2, 4], [3, 1, 4, 2])
        plain["plt"].close("all")
    assert engine.key(make_exercise(source, CASES), 0).entries[0].expected == digest


def test_a_figure_that_cannot_be_drawn_keeps_its_verdict_and_says_so(engine):
    report = engine.run(make_exercise(program(LINE), CASES), program(LINE + r"; plt.title('$\\nothing$')"))
    assert report.verdict == "passed"
    assert "cannot draw this figure" in report.cases[0].detail.figures[0].title.en


@pytest.mark.parametrize(
    "body", ["plt.plot(np.arange(10**6))", "for _ in range(13): plt.plot(x, y); plt.show()"], ids=["points", "figures"]
)
def test_too_much_to_plot_meets_a_limit(plotted, body):
    report = plotted(body, LINE, CASES.splitlines()[0])
    assert report.verdict == "output_limit"
    assert "too much to plot" in report.message.en


def test_forged_plots_are_refused_or_compared_and_never_crash(engine):
    (expected,) = engine.key(make_exercise(program(TITLED + "; plt.bar(x, y)"), CASES), 0).entries[0].reference.drawings
    junk = [
        None,
        -1,
        1,
        2,
        3,
        4,
        1e400,
        "",
        "A",
        "AAAAAAAA+H8" * 12,
        "slices",
        "dots",
        "bars",
        [],
        ["[]"],
        [[0, "a"]],
        {},
    ]
    chance = random.Random(1)
    refused = 0
    for _ in range(1500):
        (panel,) = json.loads(expected.data)
        for part in chance.choices([panel, *panel["series"]], k=2):
            part[chance.choice(list(part))] = chance.choice(junk)
        forged = Drawing("plot", json.dumps([panel]), png=base64.b64encode(b"<svg onload=alert(1)>").decode())
        assert drawings.figures([forged]) == ()
        try:
            drawings.difference([forged], [expected], None)
        except ValueError:
            refused += 1
    assert 0 < refused < 1500
