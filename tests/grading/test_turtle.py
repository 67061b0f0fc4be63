"""Programs that draw with the turtle, from their source to their verdict and its explanation."""

import json

import pytest

from grader.grading.report import Verdict
from grader.sandbox import runner
from grader.sandbox.protocol import Call, End, Limits, Program
from grader.sandbox.runtimes import Runtime
from tests.grading.turtle_drawings import DIFFERENT, HEADER, PLAIN_SQUARE, SAME
from tests.support import BOTH_SANDBOXES, attempt, make_exercise

WHOLE_PROGRAM = 'show("run_program()")'
SIDES = "from turtle import *\ndef f(n):\n    for _ in range(4):\n        forward(n)\n        left(90)\n"
RED_SIDES = SIDES.replace("    for", "    color('red')\n    for", 1)
THREE_CASES = 'show("f(50)")\nshow("f(20)")\nhide("f(77.25)")'


def lead(report):
    return report.cases[report.lead].detail


def run(sandbox, source, *codes):
    program = Program(source, runtime=Runtime.TOOLBOX)
    return runner.run(sandbox, program, Limits(), [Call(code, draws=True) for code in codes]).cases


@BOTH_SANDBOXES
def test_other_ways_to_the_same_drawing_pass(grade):
    reports = {code: grade(HEADER + code, HEADER + expected, WHOLE_PROGRAM) for expected, code in SAME}
    failures = {code: report.lead is not None and lead(report).explanation for code, report in reports.items()}
    assert {code: failures[code] for code, report in reports.items() if report.verdict is not Verdict.PASSED} == {}


@pytest.mark.parametrize(("expected", "code", "rule", "words"), DIFFERENT, ids=[miss[1] for miss in DIFFERENT])
def test_a_near_miss_fails_and_is_told_why(grade, expected, code, rule, words):
    report = grade(HEADER + code, HEADER + expected, WHOLE_PROGRAM)
    assert report.verdict is Verdict.WRONG
    explanation = lead(report).explanation
    assert (explanation.rule, words in explanation.text.en) == (f"turtle_{rule}", True), explanation.text.en


@pytest.mark.parametrize("kind", ["wasi"])
def test_near_misses_fail_under_wasi_too(grade):
    for expected, code, rule, _ in DIFFERENT[::4]:
        assert lead(grade(HEADER + code, HEADER + expected, WHOLE_PROGRAM)).explanation.rule == f"turtle_{rule}"


@pytest.mark.parametrize(
    "code", ["dot(5, 'red')", "color('red'); filled('red', square, 100, 60)", "color('blue'); filled('blue', square)"]
)
def test_strokes_that_blend_into_a_wrong_fill_are_not_called_right(grade, code):
    explanation = lead(grade(HEADER + code, HEADER + PLAIN_SQUARE, WHOLE_PROGRAM)).explanation
    assert (explanation.rule, explanation.text.en[:5]) == ("turtle_fill", "Near ")


def test_a_drawing_counts_only_where_the_reference_draws(grade):
    assert grade("import turtle\ndef f(n):\n    turtle.circle(n)\n    return 2 * n").verdict is Verdict.PASSED


@BOTH_SANDBOXES
def test_trying_a_function_at_the_top_level_costs_nothing(grade):
    trials = [
        "f(100); left(30); done()",
        "up(); goto(-200, 50); down(); f(10); exitonclick(); bye()",
        "f(10); color('blue'); up(); begin_fill()",
        "def trial(): color('blue'); width(9); f(5)\ntrial()",
        "for colour in ('red', 'blue'):\n    color(colour)\n    f(10)",
        "if __name__ == '__main__':\n    color('blue')\n    f(10)\n    mainloop()",
        "up()\nfor x in (0, 60):\n    goto(x, 0); down(); f(10); up()",
        "def at(x): goto(x, 0); down(); f(10); up()\nup()\nat(10)",
        "up()\nwrite('Squares')\ndot()\ndown()\nf(10)",
    ]
    assert {grade(SIDES + trial, SIDES, THREE_CASES).verdict for trial in trials} == {Verdict.PASSED}


@BOTH_SANDBOXES
def test_a_set_up_at_the_top_level_lasts_into_each_case(grade):
    own = "def f(n):\n    for _ in range(4): t.fd(n); t.lt(90)\n    t.color('blue'); t.up(); t.fd(9)\n"
    set_ups = [
        SIDES + "color('red')",
        SIDES + "color('red')\nf(100)\ncolor('blue')",
        SIDES + "def start(): colormode(255); color(255, 0, 0)\nstart()\nf(10)",
        "import turtle\nt = turtle.Turtle()\nt.color('red')\n" + own + "f(30)\nturtle.done()",
        "import turtle\nclass Red(turtle.Turtle):\n    def __init__(self): super().__init__(); self.color('red')\n"
        "t = Red()\n" + own,
        "import turtle\nt = None\n"
        + own.replace("\n", "\n    global t\n    if not t: t = turtle.Turtle(); t.color('red')\n", 1),
    ]
    assert {grade(set_up, RED_SIDES, THREE_CASES).verdict for set_up in set_ups} == {Verdict.PASSED}


@pytest.mark.parametrize("trial", ["", "at(5)", "for x in (5, 9): at(x)"])
def test_a_pen_stays_up_for_a_function_that_lowers_it_itself(grade, trial):
    program = SIDES + "def at(x): goto(x, 9); down(); f(10); up()\nup()\n" + trial
    reference = SIDES + "def at(x): up(); goto(x, 9); down(); f(10)\n"
    cases = 'show("at(50)")\nshow("at(70)")' + ('\nshow("f(20)")' if trial else "")
    assert grade(program, reference, cases).verdict is Verdict.PASSED
    assert grade(reference, program, cases).verdict is Verdict.PASSED


@pytest.mark.parametrize(
    ("top_level", "words"),
    [
        ("color('red')\nf(50)\ndone()", "`color` outside its functions (line 6)"),
        ("bgcolor('yellow')\npencolor('red')", "`pencolor` outside its functions (line 7)"),
        ("bgcolor('black'); f(20)", "`bgcolor` outside its functions (line 6)"),
        ("bgcolor('black')\ncolor('white')\nf(20)", "`color, bgcolor` outside its functions (line 6)"),
        ("up()\ndot()", "`up` outside its functions (line 6)"),
        ("def start(): color('red')\nstart()", "`start` outside its functions (line 7)"),
    ],
)
def test_a_set_up_that_spoils_a_right_function_is_named(grade, top_level, words):
    assert words in lead(grade(SIDES + top_level, SIDES, THREE_CASES)).explanation.text.en


def test_a_set_up_is_not_blamed_for_a_wrong_function_or_in_a_whole_program(grade):
    assert lead(grade(RED_SIDES + "color('red')", SIDES, THREE_CASES)).explanation.rule == "turtle_colour"
    report = grade(SIDES + "color('red')\nf(9)", SIDES + "f(9)", WHOLE_PROGRAM)
    assert lead(report).explanation.rule == "turtle_colour"


@pytest.mark.parametrize("moves", ["left(90)", "goto(-200, 0)", "up(); goto(-200, 0); down(); left(90); f(10)"])
def test_the_example_and_the_verdict_both_forget_the_moves_of_the_references_top_level(engine, grade, moves):
    def example(reference):
        exercise = make_exercise(reference, 'show("f(50)")', prompt_md="# Square\n\n{{ examples }}")
        [figure] = [figure for block in engine.statement(exercise, 0, "en") for figure in block.figures]
        return figure

    assert example(SIDES + moves) == example(SIDES)
    assert "a line from (0, 0) to (50, 0)" in example(SIDES + moves).text.en
    assert grade(SIDES, SIDES + moves, THREE_CASES).verdict is Verdict.PASSED
    assert grade(SIDES + moves, SIDES + moves, THREE_CASES).verdict is Verdict.PASSED
    turned = SIDES.replace("    for", "    left(90)\n    for", 1)
    assert grade(turned, SIDES + moves, THREE_CASES).verdict is Verdict.WRONG


def test_a_case_leaves_nothing_to_the_next(sandbox):
    source = "from turtle import *\ndef f(): return [bgcolor(), colormode(), mode(), len(turtles()), window_width()]"
    untidy = "import turtle as t; t.bgcolor('red'); t.colormode(255); t.mode('logo'); t.setup(99, 99); t.fd(9)"
    before, drawn, after = run(sandbox, source, "f()", untidy, "f()")
    assert drawn.drawings
    assert (after.value, after.drawings) == (before.value, ())


def test_a_whole_program_starts_afresh_with_the_preambles_turtle(grade):
    reference = "def f(): t.fd(5)\nt.fd(50)\nt.color('blue')\nt.fd(50)"
    program = "def f(): t.fd(5)\nif t.pencolor() == 'red': t.fd(50)\nt.color('blue')\nt.fd(50)"
    preamble = "import turtle\nt = turtle.Turtle()\nt.color('red')"
    cases = 'show("f()")\nshow("run_program()")\nshow("f(); run_program(); run_program()")'
    assert grade(program, reference, cases, preamble_py=preamble).verdict is Verdict.PASSED
    set_up_after_use = "import turtle\ndef f(): pass\nu = turtle.getpen()\nbefore = u.pencolor()\nu.color('red')\n"
    report = grade(
        set_up_after_use + "print(before)", "def f(): pass\nprint('black')", 'show("f()")\nshow("run_program()")'
    )
    assert report.verdict is Verdict.PASSED


@BOTH_SANDBOXES
def test_dialogs_read_the_typed_lines(grade):
    program = "from turtle import *\ncolor(textinput('', 'Colour?'))\nfd(numinput('', 'Side?', 5, 1, 99))\nlt(90)\n"
    program += "fd(numinput('', 'Height?', 30))"
    reference = "from turtle import *\ncolor('red'); fd(42); lt(90); fd(30)"
    assert grade(program, reference, WHOLE_PROGRAM + r'.stdin("red\nten\n500\n42\n\n")').verdict is Verdict.PASSED


@BOTH_SANDBOXES
def test_it_is_the_standard_librarys_turtle_with_no_tk(sandbox):
    code = "m = os.sys.modules; [m['turtle'].forward.__doc__.split()[:3], [n for n in m if 'tkinter' in n]]"
    assert "Move" in (value := attempt(sandbox, code, Runtime.TOOLBOX).value)
    assert "tkinter" not in value


def test_importing_everything_spares_a_programs_own_names(grade):
    program = "def join(n): return n\nsplit = 2\nfrom turtle import *\ndef f(n): return join(n) * split"
    assert grade(program).verdict is Verdict.PASSED


def test_a_circle_leaves_the_turtle_where_pythons_own_geometry_does(sandbox):
    source = """import turtle
def f():
    ends = []
    for pen in (turtle.Turtle(), turtle.TNavigator()):
        for radius, extent in [(50, 100), (-20, 45), (30, -200), (-70, -10), (0, 30), (15, 500), (40, None)]:
            pen.circle(radius, extent)
        ends.append([round(number, 6) for number in (*pen.pos(), pen.heading())])
    return ends[0] == ends[1]
"""
    assert run(sandbox, source, "f()")[0].value == "true"


@BOTH_SANDBOXES
def test_a_million_strokes_meet_the_limit_of_the_page(grade):
    report = grade(
        "from turtle import *\ndef f(n):\n    for _ in range(10**6): fd(n); lt(91)",
        SIDES,
        'show("f(50)")',
        "limits: {time: 10}",
    )
    assert report.verdict is Verdict.OUTPUT_LIMIT
    assert (lead(report).explanation.line, "too large" in lead(report).explanation.text.en) == (3, True)


@pytest.mark.parametrize(
    "code", ["write('a' * 10**6)", "begin_fill(); circle(50, 1e12)", "up(); begin_fill()\nwhile True: circle(500)"]
)
def test_a_huge_text_or_fill_meets_it_too(sandbox, code):
    [outcome] = run(sandbox, "", "from turtle import *\n" + code)
    assert (outcome.end, outcome.error.kind) == (End.DRAWING, "turtle")


def test_what_was_cleared_does_not_count_towards_the_limit(sandbox):
    [outcome] = run(sandbox, "", "from turtle import *\nfor _ in range(3):\n clear()\n for _ in range(7000): fd(1)")
    assert len(json.loads(outcome.drawings[0].data)["lines"][0][-1]) == 2 * 7001


@pytest.mark.not_quick
@BOTH_SANDBOXES
def test_a_snowflake_of_level_six_fits_and_passes_backwards(grade):
    flake = "def flake():\n    for _ in range(3): koch(6, 400); lt(-120)\n"
    reference = HEADER + flake + "filled('cyan', flake)"
    backwards = HEADER + flake + "rt(60); lt = rt; filled('cyan', flake)"
    assert grade(backwards, reference, WHOLE_PROGRAM).verdict is Verdict.PASSED


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("def f(n): forward(n)", "`from turtle import forward`"),
        ("def f(n): left(n)", "`from turtle import left`"),
        ("def f(n): Turtle().fd(n)", "`from turtle import Turtle`"),
        ("def f(n): turtle.fd(n)", "`import turtle`"),
        ("import turtle\ndef f(n): forward(n)", "`turtle.forward`"),
        ("import turtle as tt\ndef f(n): circle(n)", "`tt.circle`"),
        ("from turtle import *\ndef f(n): foward(n)", "Did you mean `forward`?"),
        ("import turtle\ndef f(n): turtle.foward(n)", "Did you mean `forward`?"),
        ("import turtle as t\ndef f(n): t.avance(n)", "The module `turtle` has no `avance`"),
        ("import matplotlib.pyplot as plt\ndef f(n): plt.trace(n)", "The module `matplotlib.pyplot` has no"),
        ("import numpy as np\ndef f(n): np.zeroes(n)", "The module `numpy` has no `zeroes` here. Did you mean"),
        ("def f(n): np.zeros(n)", "`import numpy as np`"),
        ("def f(n): plt.plot(n)", "`import matplotlib.pyplot as plt`"),
        ("def f(n): pd.Series(n)", "`import pandas as pd`"),
        ("def f(n): Image.new(n)", "`from PIL import Image`"),
        ("def f(n): sqlite3.connect(n)", "`import sqlite3`"),
    ],
)
def test_an_unknown_name_is_explained(grade, program, words):
    assert words in lead(grade(program, SIDES, 'show("f(50)")')).explanation.text.en


@pytest.mark.parametrize("call", ["t.forward(n)", "t.penup()", "t.color('red')", "t.speed(0)", "t.goto(n, n)"])
def test_a_turtle_made_without_brackets_is_explained(grade, call):
    explanation = lead(grade(f"import turtle\nt=turtle.Turtle\ndef f(n): {call}", SIDES, THREE_CASES)).explanation
    assert (explanation.line, "write `t = turtle.Turtle()`" in explanation.text.en) == (2, True)


def test_a_method_with_wrong_arguments_is_named_without_the_turtles_inner_class(grade):
    report = grade("import turtle\nt = turtle.Turtle()\ndef f(n): t.forward()", SIDES, THREE_CASES)
    assert lead(report).explanation.text.en.startswith("`forward` is called with other arguments")


def test_a_common_word_is_not_taken_for_the_turtles_in_another_exercise(grade):
    assert lead(grade("def f(n): return left(n)")).explanation.rule == "function_unknown"


def test_a_forged_page_is_an_error_of_the_program(grade):
    forgery = (
        "from turtle import *\ndef f(n):\n    fd(n)\n    Screen().xscale = float('nan')\n    Screen().yscale = 1\n"
    )
    assert grade(forgery, SIDES, THREE_CASES).verdict is Verdict.ERROR
