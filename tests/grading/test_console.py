"""The console, in the real sandboxes. Each line is played in a new child."""

import textwrap
import time
from dataclasses import replace

import pytest

from grader.exercise.model import Exercise
from grader.grading.console import playing, python, steps
from grader.grading.console import session as sessions
from grader.grading.console.session import Entry, Exchange, Request, Session
from grader.grading.report import Detail, Figure
from grader.i18n import verbatim
from grader.sandbox.pace import OutOfPatienceError, Pace
from grader.sandbox.protocol import End, Outcome
from tests.support import BOTH_SANDBOXES, DOUBLE, bundled, make_exercise

GAME = """
import random
secret = random.randint(1, 1000)
print("Guess!")
while True:
    try:
        guess = int(input("? "))
    except:
        print("A number, please")
        continue
    finally:
        print("-")
    if guess == secret:
        break
    print("more" if guess < secret else "less")
print("won")
"""
SQL_EXERCISE = {
    "prompt.md": "# Pets\n",
    "cases.py": "from grader.cases import show\nshow('run_query()')\n",
    "database.sql": "CREATE TABLE pets (name TEXT, age INT); INSERT INTO pets VALUES ('Tom', 4), ('Zip', 1);",
    "solution.sql": "SELECT name FROM pets WHERE age > 2",
}
QUICKLY_STOPPED = "limits: {steps: 100000}"


class Console:
    """Keeps its session as JSON between two requests, as the server does."""

    def __init__(self, engine, code, exercise=steps.SCRATCH):
        self.engine, self.code, self.exercise = engine, textwrap.dedent(code), exercise
        self.session, self.turn = Session.new(), 0

    def ask(self, kind, text=""):
        self.turn += 1
        request = Request(kind, text)
        session = steps.advance(self.engine, self.exercise, self.code, self.session, request, turn=self.turn)
        self.session = Session.from_json(session.to_json())
        return self.session.screen[-1]

    def run(self):
        return self.ask("run")

    def type(self, text):
        return self.ask("line", text)

    def value(self, text):
        exchange = self.type(text)
        assert not exchange.detail.explanation, exchange
        return exchange.printed.removesuffix("\n")

    def rule(self, text):
        return self.type(text).detail.explanation.rule


@pytest.fixture
def console(engine):
    return lambda code="", exercise=steps.SCRATCH: Console(engine, code, exercise)


@BOTH_SANDBOXES
def test_a_guessing_game_keeps_its_secret_and_shows_only_what_is_new(console):
    game = console(GAME)
    assert game.run().printed == "Guess!\n" and game.session.prompt == "? "
    refused = game.type("abc")
    assert (refused.prompt, refused.typed, refused.printed) == ("? ", "abc", "A number, please\n-\n")
    low, high = 1, 1000
    while (said := game.type(str(guess := (low + high) // 2)).printed) != "-\nwon\n":
        low, high = {"-\nmore\n": (guess + 1, high), "-\nless\n": (low, guess - 1)}[said]
        assert low <= high
    assert not game.session.is_waiting and game.value("secret") == str(guess)


@BOTH_SANDBOXES
def test_chance_and_time_repeat_within_a_session_and_not_from_one_run_to_the_next(console):
    code = """
        import os, random, time, timeit
        from datetime import date, datetime
        first = random.random()
        random.seed()
        drawn = [first, random.random(), random.Random().random(), random.SystemRandom().random(), os.urandom(8)]
        times = [time.time(), time.perf_counter(), time.monotonic_ns(), datetime.now(), timeit.timeit("0", number=9)]
        time.sleep(100_000)
        times += [time.strftime("%c"), time.localtime(), date.today(), datetime.today(), time.process_time()]
    """
    one, other = console(code), console(code)
    one.run()
    assert one.value("drawn, times") == one.value("drawn, times")
    assert all(one.value(f"drawn[{index}]") != other.value(f"drawn[{index}]") for index in range(5))
    assert 0 <= time.time() - float(one.value("times[0]")) < 600
    assert 100_000 <= float(one.value("time.time() - times[0]")) < 100_600
    assert one.value("date.today() > times[3].date(), repr(times[3])[:18]") == "(True, 'datetime.datetime(')"


@BOTH_SANDBOXES
def test_a_program_can_time_its_work_and_a_busy_wait_ends(console):
    timed = console("from time import perf_counter as clock")
    timed.type("a = clock(); b = clock(); sum(range(10**6)); c = clock()")
    assert float(timed.value("c - b")) > 0.002
    timed.type("turns = 0\nwhile clock() < c + 2:\n    turns += 1")
    assert timed.value("turns") == timed.value("turns") != "0"


@BOTH_SANDBOXES
def test_lines_see_the_program_and_keep_their_own_variables(console):
    exercise = make_exercise(preamble_py="BASE = 10\ndef twice(n):\n    return f(f(n))\n", notes_txt="hello")
    session = console(DOUBLE + "total = 5\n", exercise)
    assert session.value("f(BASE) + total") == "25"
    assert [session.value(line) for line in ("x = 'é'", "x", "None", "_ * 2", "twice(1)")] == [
        "",
        "'é'",
        "",
        "'éé'",
        "4",
    ]
    assert session.value("def g(n):\n    n\n    return f(n) + 1") == ""
    assert session.value("for n in range(2):\n    g(n)") == "1\n3"
    assert session.value(">>> 0") == session.value("   0") == "0"
    session.type("print('!', file=open('notes.txt', 'a'), end='', flush=True)")
    assert session.value("open('notes.txt').read(), __name__") == "('hello!', '__main__')"


@BOTH_SANDBOXES
def test_a_line_stops_at_the_input_of_a_function_that_it_calls(console):
    session = console(
        "import sys\ndef ask():\n    print('a'); print('b', file=sys.stderr); return input('c') + input()"
    )
    assert session.type("name = ask()").printed == "a\nb\n" and session.session.prompt == "c"
    session.type("")
    assert session.session.prompt == ""
    session.type("Zoé")
    assert session.value("name") == "'Zoé'"
    session.type("sys.stdin.read()")
    session.type("one\ntwo")
    assert session.ask("end_of_input").printed == "'one\\ntwo\\n'\n"
    session.type("input()")
    assert session.ask("end_of_input").detail.explanation.rule == "input_ended"


def test_a_program_that_never_stops_asking_can_be_stopped(console):
    game = console(GAME)
    game.run()
    game.type("0")
    assert game.ask("interrupt").typed == "^C"
    assert game.value("guess") == "0"


def test_pasted_answers_are_read_in_turn_and_the_spare_ones_are_reported(console):
    session = console("print(int(input('a')) + int(input('b')))")
    session.run()
    assert "2 of them" in session.type("1\n2\n3\n4").notes[0].en
    assert [(part.prompt, part.typed, part.printed) for part in session.session.screen[1:3]] == [
        ("a", "1", ""),
        ("b", "2", "3\n"),
    ]


def test_a_line_typed_before_run_runs_the_program_first(console):
    session = console("class A:\n    print('made')\n")
    assert session.value("A.__name__") == "'A'" and session.session.screen[0].printed == "made\n"
    game = console(GAME)
    assert "was not run" in game.type("secret").notes[0].en and game.session.is_waiting


@pytest.mark.parametrize(
    "body",
    [
        "return nombre",
        "return [1, 2][n + 1]",
        "t = [n].sort()\n    return t[0]",
        "return f(n)",
        "while n != 0:\n        n = n % 2\n    return n",
        "return sum([n])",
    ],
)
def test_an_error_is_explained_as_in_a_verdict(console, engine, body):
    exercise = make_exercise(front=f"{QUICKLY_STOPPED}\nbans: [sum]", cases='show("f(1)")')
    code = f"def f(n):\n    {body}\n"
    session = console(code, exercise)
    session.type("f(1)")
    in_console = next(part.detail.explanation for part in session.session.screen if part.detail.explanation)
    assert in_console == engine.run(exercise, code).detail.explanation


def test_a_typed_line_is_never_taken_for_a_line_of_the_editor(console):
    session = console("def f(n):\n    return 1 / n\n", make_exercise(front=QUICKLY_STOPPED))
    assert [frame.line for frame in session.type("f(0)").detail.stack] == [2]
    assert session.type("f(1) / 0").detail.explanation.line is None
    endless = session.type("n = 1\nwhile n > 0:\n    pass")
    assert "line 7" in endless.detail.explanation.text.en
    assert endless.notes[0].en == "Line 7 is one that you typed in the console: `while n > 0:`"


@BOTH_SANDBOXES
def test_what_met_a_limit_or_cannot_be_read_is_not_played_again(console):
    session = console(DOUBLE + "print('start')\nwhile True:\n    pass\nx = 1\n", make_exercise())
    assert session.run().detail.explanation.line == 4
    assert session.value("f(2)") == "4" and session.rule("x") == "name_later"
    assert session.rule("y = 1; [0] * 10**8 * 4") == "memory"
    assert session.type("print(1").detail.python.startswith("SyntaxError")
    flood = session.type("while True: print('spam' * 100)")
    assert len(flood.printed) < 21_000 and "left out" in flood.notes[0].en
    assert [entry.code for entry in session.session.entries[1:]] == ["f(2)", "x"]
    session.type("z = 3; 1 / 0")
    assert session.value("z") == "3"


def test_a_program_with_a_syntax_error_leaves_a_console_that_works(console):
    session = console("def f(:\n")
    assert session.run().detail.explanation.line == 1
    assert session.value("exit()") == "" and session.value("6 * 7") == "42"


def test_bans_modules_and_steps_apply_to_typed_lines_but_requires_does_not(console):
    exercise = make_exercise(
        "import tools\ndef f(n):\n    return 0 if n == 0 else tools.TWO + f(n - 1)\n",
        'show("f(1)")',
        "bans: [sorted, .sort, while]\nrequires: [recursion]\nmodules: [tools]\nlimits: {steps: 1000}",
        tools_py="TWO = 2",
    )
    session = console(DOUBLE, exercise)
    assert session.value("import tools; f(tools.TWO)") == "4"
    assert {session.rule(line) for line in ("sorted([])", "[].sort()", "while 0: pass")} == {"banned"}
    assert session.value("class A:\n    def sort(self): return 1") == "" and session.value("A().sort()") == "1"
    assert session.rule("[].sort()") == "banned"
    assert session.rule("f.__globals__") == "interpreter"
    assert [session.value("len([0 for n in range(900)])") for _ in range(2)] == ["900", "900"]
    assert session.rule("[0 for n in range(1001)]") == "steps"


def test_no_child_of_the_console_is_sent_the_reference_or_a_case(console, engine, monkeypatch):
    exercise = make_exercise("def f(n):\n    return 2 * n  # the reference\n", front=QUICKLY_STOPPED)
    engine.key(exercise, 0)
    with engine.sandbox.child(2**28) as child:
        kind_of_child = type(child)
    sent, send = [], kind_of_child.send
    monkeypatch.setattr(kind_of_child, "send", lambda child, commands: (sent.extend(commands), send(child, commands)))
    session = console("def f(n):\n    print(n)\n", exercise)
    for line in ("f(1) + 1", "g = lambda: g()", "g()", "while True: f"):
        session.type(line)
    assert len(sent) > 12 and not [command for command in sent if b"the reference" in command or b"7351" in command]


def titles(exchange):
    return [figure.title.en for figure in exchange.detail.figures]


@pytest.mark.not_quick
def test_a_plot_or_an_image_is_shown_when_it_changes_and_before_an_error_or_a_question(console):
    session = console(
        "import matplotlib.pyplot as plt, numpy as np\nplt.plot(np.random.default_rng().random(5))\ninput()"
    )
    assert titles(session.run()) == ["Your plot"] and session.session.is_waiting
    assert titles(session.type("")) == titles(session.type("1 + 1")) == []
    assert (
        playing.play(playing.without_answers(session.engine.key(steps.SCRATCH, 0)), session.session).new_drawings
        is None
    )
    assert titles(session.type("[abs(n) for n in range(999)][0]")) == []
    assert titles(session.type("[abs(n) for n in range(999)] and plt.xticks(rotation=45)")) == ["Your plot"]
    failed = session.type("plt.grid(); 1 / 0")
    assert titles(failed) == ["Your plot"] and failed.detail.explanation
    assert titles(session.type("from PIL import Image; image = Image.new('RGB', (2, 2))")) == []
    assert titles(session.type("image")) == titles(session.type("image.point(lambda _: 9)")) == ["Your image"]


@BOTH_SANDBOXES
def test_the_turtle_goes_on_from_line_to_line_and_a_drawing_without_end_is_taken_back(console):
    session = console("from turtle import *\nforward(int(input()))\ninput()")
    assert titles(session.run()) == [] and titles(session.type("50")) == ["Your drawing"]
    assert titles(session.type("")) == titles(session.type("left(90)")) == []
    assert titles(session.type("forward(10)")) == ["Your drawing"]
    assert "too large" in session.type("for n in range(10**6): goto(n % 97, n % 89)").detail.explanation.text.en
    assert session.value("position()") == "(50.00,10.00)"


@BOTH_SANDBOXES
def test_queries_run_after_the_editors_and_one_that_met_a_limit_is_left_out(console):
    exercise = Exercise("pets", {name: text.encode() for name, text in SQL_EXERCISE.items()})
    session = console("INSERT INTO pets VALUES ('Rex', 9)", exercise)
    assert session.run().detail.summary.en == "1 row changed."
    assert session.type("DELETE FROM pets WHERE age < 3; SELECT nme FROM pets").detail.explanation.line is None
    endless = (
        "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) UPDATE pets SET age = (SELECT max(x) FROM n)"
    )
    assert session.rule(endless) == "sql_steps"
    [table] = session.type("SELECT * FROM pets").detail.tables
    assert [row.cells for row in table.rows] == [("Tom", "4"), ("Rex", "9")]
    assert len(session.session.entries) == 3


def test_a_bundled_whole_program_is_playable(console, engine):
    exercise = bundled("caisse")
    session = console(exercise.solution, exercise)
    session.run()
    for line in max((entry.case.stdin.splitlines() for entry in engine.key(exercise, 0).entries), key=len):
        last = session.type(line)
    assert last.printed and not last.detail.explanation


@pytest.mark.parametrize(
    ("code", "may_show"),
    [
        ("import math\n\n# note\nN, M = 3, [\n 1\n]\n@cache\ndef f(n):\n    print(n)\nclass A:\n    pass\n", False),
        ("", False),
        ("print(1)", True),
        ("x = input()", True),
        ("import turtle; turtle.fd(9)", True),
        ("if __name__ == '__main__':\n    f()", True),
        ("define(1)", True),
    ],
)
def test_run_needs_no_console_for_a_program_that_only_defines(code, may_show):
    assert python.may_show_something(code) is may_show


def test_a_session_is_bounded_in_lines_size_and_time():
    session = Session.new()
    assert session.refusal("1", sessions.MAX_TURNS) is None
    assert "is full" in session.refusal("1", sessions.MAX_TURNS + 1).en
    assert "at a time" in session.refusal("1" * (sessions.MAX_LINE + 1), 1).en
    assert "is full" in replace(session, entries=(Entry("", ("a" * 4000,) * 17),)).refusal("1", 20).en
    assert "more than 10 s" in replace(session, seconds=11).refusal("1", 2).en


def test_a_slow_session_leaves_a_quick_lane_at_once(engine):
    with pytest.raises(OutOfPatienceError):
        slow = replace(Session.new(), seconds=1)
        steps.advance(engine, steps.SCRATCH, "", slow, Request("line", "1"), pace=Pace(longest=0.25))


def test_the_screen_drops_its_oldest_text_and_pictures():
    picture = Detail(figures=(Figure(verbatim("a"), "", verbatim("a"), "A" * 600_000),))
    session = Session.new()
    for turn in range(1, 9):
        session = session.showing(Exchange(turn, printed="x" * 20_000, detail=picture))
    assert session.is_screen_cut
    assert [(part.turn, len(part.detail.figures)) for part in session.screen] == [
        (4, 0),
        (5, 0),
        (6, 0),
        (7, 1),
        (8, 1),
    ]


def test_forged_times_leave_a_session_that_can_be_stored():
    played = playing.Played(Outcome(End.RETURNED, cpu=float("inf")), Outcome(End.RETURNED, cpu=float("nan")))
    assert Session.from_json(replace(Session.new(), seconds=played.seconds).to_json()).refusal("1", 2)


@pytest.mark.parametrize("value", ["", "null", '{"is_waiting": 3}', '{"readings": [-1]}', '{"readings": ["a"]}'])
def test_forged_progress_counts_as_none(value):
    played = playing.Played(Outcome(End.RETURNED), Outcome(End.RETURNED, value))
    assert played.progress == playing.Progress()
