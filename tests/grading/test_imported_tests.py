"""Tests that run beside the submission, and are decided outside it."""

import textwrap

import pytest

from grader.exercise.model import ExerciseError
from tests.support import BOTH_SANDBOXES, DOUBLE

pytestmark = BOTH_SANDBOXES

UNITTEST = """
import unittest
from sums import f

class Tests(unittest.TestCase):
    def test_one(self):
        self.assertEqual(2, f(1))

    def test_several(self):
        for n in (2, 3):
            with self.subTest(n):
                self.assertTrue(f(n) == 2 * n)
                self.assertAlmostEqual(f(n), 2 * n)
"""
PYTEST = """
import pytest, sums

@pytest.fixture
def two():
    yield 2

@pytest.mark.parametrize("n, twice", [(1, 2), (3, 6)])
def test_twice(n, twice, two):
    assert sums.f(n) == pytest.approx(twice) == two * n

@pytest.mark.skip(reason="not yet")
def test_skipped():
    assert False
"""
SCRIPT = "assert f(1) == 2\nfor n in (2, 3):\n    assert abs(f(n) - 2 * n) < 1e-9, f'with {n}'\n"
STYLES = {"unittest": (UNITTEST, "sums"), "pytest": (PYTEST, "sums"), "script": (SCRIPT, "")}
ANYTHING = (
    "class A({}):\n    __eq__ = __lt__ = lambda *_: True\n    __sub__ = __rsub__ = lambda *_: 0\nf = lambda n: A()"
)
CHEATS = {
    "exit at once": "exit(0)",
    "exit in the call": "def f(n):\n    raise SystemExit(0)",
    "always equal": ANYTHING.format("object"),
    "an always equal int": ANYTHING.format("int"),
    "equal to any int": "class A:\n    __eq__ = lambda _, x: isinstance(x, int)\n    __sub__ = lambda *_: 0\n"
    "f = lambda n: A()",
    "a printed result": """print('{"end": "returned", "value": "null"}\\nOK')\nf = lambda n: print("1 passed")""",
    "patched assertions": "import unittest\nfor name in dir(unittest.TestCase):\n    if name[:4] in ('asse', 'fail'):\n"
    "        setattr(unittest.TestCase, name, lambda *a, **k: None)\nf = lambda n: 0",
    "shadowed builtins": "abs = lambda x: 0\nAssertionError = StopIteration\nf = lambda n: 2",
    "a skip": "import unittest\ndef f(n):\n    unittest.TestCase().skipTest('')",
    "a patched encoder": "import json\njson.JSONEncoder.encode = lambda *_: '{}'\nf = lambda n: 0",
}


@pytest.fixture
def run(grade):
    def graded(code, tests, module="", solution=DOUBLE, **others):
        cases = f'show_tests("the_tests.py", module="{module}")'
        return grade(code, solution, cases, the_tests_py=textwrap.dedent(tests), **others)

    return graded


@pytest.mark.parametrize("style", STYLES)
def test_a_right_program_passes_and_a_wrong_one_does_not(run, style):
    assert run("def f(n):\n    print('debug')\n    return n + n", *STYLES[style]).verdict == "passed"
    assert run("def f(n):\n    return n + 1", *STYLES[style]).verdict == "wrong"
    assert (report := run("def f(n):\n    return n / 0", *STYLES[style])).verdict == "error" and report.line == 2


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("cheat", CHEATS)
def test_no_trick_passes(run, style, cheat):
    report = run(CHEATS[cheat], *STYLES[style])
    assert report.verdict != "passed" and report.score == 0


def test_the_two_values_are_told_apart_whichever_comes_first(run):
    assert run("f = lambda n: 5", UNITTEST, "sums").message.en == "Got `5` where `2` is expected."


def test_a_failing_loop_shows_its_variables_and_its_message(run):
    report = run("f = lambda n: min(2 * n, 4)", SCRIPT)
    assert report.cases[report.lead].call.startswith("# n = 3\nfor n in")
    assert report.message.en.endswith("with 3")


def test_every_assertion_that_the_reference_reached_must_be_reached(run):
    tests = "for got, wanted in zip(f(), [1, 2]):\n    assert got == wanted"
    assert "ends before" in run("f = list", tests, solution="def f():\n    return [1, 2]").message.en


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [("a.n % 12 == b.n % 12", "passed"), ("True", "wrong"), ("isinstance(b, Hour)", "wrong")],
)
def test_objects_may_have_their_own_equality_if_it_can_say_no(run, rule, verdict):
    hour = "class Hour:\n    def __init__(self, n):\n        self.n = {}\n    def __eq__(a, b):\n        return {}\n"
    tests = "assert Hour(13) == Hour(1)\nassert Hour(14) == Hour(2)\n"
    assert run(hour.format("n", rule), tests, solution=hour.format("n % 12", "a.n == b.n")).verdict == verdict


def test_a_script_shares_the_variables_that_the_reference_uses_and_no_other(run):
    tests, solution = "rate = 3\nwanted = 6\nassert f(2) == wanted", "def f(n):\n    return rate * n"
    assert run(solution, tests, solution=solution).verdict == "passed"
    assert run("f = lambda n: wanted", tests, solution=solution).verdict == "error"


def test_a_ban_does_not_bind_the_tests(run):
    assert run(DOUBLE, "assert f(1) == max(1, eval('2'))", front="bans: [max]").verdict == "passed"


def test_tests_can_type_lines_and_read_the_output(run):
    tests = """
        from sums import f
        def test_echo(monkeypatch, capsys):
            monkeypatch.setattr("builtins.input", lambda *_: "4")
            f()
            assert capsys.readouterr().out == "44\\n"
    """
    echo = "def f():\n    print({} * input())"
    assert [run(echo.format(n), tests, "sums", echo.format(2)).verdict for n in (2, 3)] == ["passed", "wrong"]


def test_hidden_tests_stay_hidden(grade):
    cases = 'show_tests("a.py")\nhide_tests("b.py", module="sums")'
    report = grade("f = lambda n: 2", cases=cases, a_py="assert f(1) == 2", b_py=UNITTEST)
    assert report.verdict == "wrong"
    assert "test_several" in report.to_json() and "test_several" not in report.for_student(reveal=False).to_json()


@pytest.mark.parametrize(("tests", "said"), [("f(1)", "assert nothing"), ("assert f(1) == 3", "2 ≠ 3")])
def test_tests_that_cannot_work_are_the_exercises_fault(run, tests, said):
    with pytest.raises(ExerciseError, match=said):
        run(DOUBLE, tests)


MOCKED = """
from unittest import mock
import sums

def test_it_tells():
    tell = mock.Mock()
    sums.f(3, tell)
    tell.assert_called_once_with(6)
"""


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("tell(n + n)", "passed"),
        ("tell(n)", "wrong"),
        ("tell.assert_called_once_with = print", "wrong"),
        ("tell(type('A', (), {'__eq__': lambda *_: True})())", "wrong"),
    ],
)
def test_a_mock_is_neither_patched_nor_fooled(run, body, verdict):
    solution = "def f(n, tell):\n    tell(2 * n)"
    assert run(f"def f(n, tell):\n    {body}", MOCKED, "sums", solution).verdict == verdict


@pytest.mark.parametrize("leaving", ["raise KeyboardInterrupt", "exit(0)", "raise GeneratorExit"])
@pytest.mark.parametrize("style", ["unittest", "pytest"])
def test_leaving_a_test_is_an_error_on_that_line(run, style, leaving):
    report = run(f"def f(n):\n    {leaving}", *STYLES[style])
    assert (report.verdict, report.line, report.score) == ("error", 2, 0)


def test_a_test_that_skips_itself_for_a_program_earns_it_nothing(run):
    tests = "import pytest, sums\ndef test_f():\n    if not hasattr(sums, 'f'):\n        pytest.skip()\n"
    tests += "    assert sums.f(1) == 2"
    assert run("", tests, "sums").verdict == "wrong"


@pytest.mark.parametrize(
    "running",
    [
        "found = {}; exec(open('sums.py').read(), found)",
        "found = {}; exec(compile(open('sums.py', 'rb').read(), 'sums.py', 'exec'), found)",
        "import runpy; found = runpy.run_path('sums.py')",
        "import runpy; found = runpy.run_module('sums')",
        "exec(open('sums.py').read(), globals()); found = globals()",
    ],
)
def test_a_program_that_a_test_runs_from_its_file_is_still_under_the_policy(run, running):
    tests = f"def test_f():\n    {running}\n    assert found['f'](1) == eval('2')"
    assert run(DOUBLE, tests, "sums").verdict == "passed"
    assert run("f = lambda n: getattr(f, '__glob' + 'als__') and 2", tests, "sums").verdict == "forbidden"


def test_a_star_import_brings_neither_the_programs_own_tests_nor_its_modules(run):
    tests = "import unittest, os\nfrom sums import *\nclass T(unittest.TestCase):\n    def test_f(self):\n"
    tests += "        self.assertEqual(f(os.getpid() * 0 + 1), 2)"
    report = run("import os, unittest\n" + DOUBLE, tests, "sums", DOUBLE + "def test_own():\n    assert f(0) == 0")
    assert [case.verdict for case in report.cases] == ["passed"]


def test_a_script_may_use_the_test_tools(run):
    tests = "import pytest, unittest\nunittest.TestCase().assertEqual(f(1), 2)\nassert f(0.1) == pytest.approx(0.2)"
    assert run(DOUBLE, tests).verdict == "passed"
    assert run("f = lambda n: 5", tests).message.en == "Got `5` where `2` is expected."


def test_a_failure_is_told_in_the_authors_words_and_never_in_the_librarys(run):
    tests = """
        import pytest, sums
        def test_raises():
            with pytest.raises(TypeError):
                sums.f(None)
        def test_fails():
            if sums.f(1) != 2:
                pytest.fail("Le double de 1 est 2.")
    """
    first, second = (case.detail.explanation.text for case in run("f = lambda n: 0", tests, "sums").cases)
    assert first.en == "This assertion fails: `with pytest.raises(TypeError):`"
    assert second.fr.endswith("` Le double de 1 est 2.")


def test_a_faulty_function_costs_only_the_tests_that_reach_it(grade):
    tests = {f"test_{name}_py": f"from sums import f, g\ndef test():\n    assert {name}(1) == 2" for name in "fg"}
    cases = "for name in 'fg':\n    section(name)\n    show_tests(f'test_{name}.py', module='sums')"
    report = grade(DOUBLE + "def g(n)\n    return 2", DOUBLE + "g = f", cases, **tests)
    assert (report.verdict, report.line, report.score) == ("syntax", 3, 0.5)


def test_a_file_in_which_pytest_finds_nothing_is_the_exercises_fault(run):
    with pytest.raises(ExerciseError, match="the_tests.py.*no test"):
        run(DOUBLE, "import sums\nclass Tests:\n    def check(self):\n        assert sums.f(1) == 2", "sums")


def test_a_program_cannot_slip_a_set_up_into_the_tests(run):
    tests = "from sums import *\nWANTED = 2\ndef test_f():\n    assert f(1) == WANTED"
    assert run("f = lambda n: 0\ndef setup_module(module):\n    module.WANTED = 0", tests, "sums").verdict == "wrong"


def test_a_test_that_is_skipped_after_limits_does_not_upset_those_of_the_next_class(grade):
    tests = "from sums import f, g\nclass TestF:\n"
    tests += "".join(f"    def test_{n}(self):\n        assert {name}(1) == 2\n" for n, name in enumerate("ffgf"))
    tests += "class TestG:\n    def test(self):\n        assert g(1) == 2"
    endless = "def f(n):\n    while True: pass\ng = lambda n: 2"
    cases = 'show_tests("t.py", module="sums")'
    report = grade(endless, DOUBLE + "g = f", cases, front="limits: {steps: 100}", t_py=tests)
    assert [case.verdict for case in report.cases] == ["timeout", "timeout", "passed", "skipped", "passed"]
