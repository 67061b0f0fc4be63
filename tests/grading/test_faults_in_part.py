"""A syntax error or a broken ban costs only the sections that need the faulty definition."""

import pytest

from grader.cli import terminal
from tests.support import BOTH_SANDBOXES, make_exercise

FIRST = "def first(t):\n    return t[0]\n"
LAST = "def last(t):\n    return t[-1]\n"
SIZE = "def size(t):\n    return len(t)\n"
THREE = FIRST + LAST + SIZE
SECTIONS = "".join(
    f'section("{name}")\nshow("{name}(t)", t=[4, 5])\nhide("{name}(t)", t=[7, 8, 9])\n'
    for name in ("first", "last", "size")
)


@pytest.fixture
def grade_three(grade):
    """Grades against an exercise of three functions, with a section each, that bans `max` and `while`."""
    return lambda code, **files: grade(code, THREE, SECTIONS, front="bans: [max, while, math]", **files)


def earned(report):
    return [section.title.en for index, section in enumerate(report.sections) if report.section_passed(index)]


# Each is a faulty `last`, with the line of its fault, counted from its own first line.
UNREADABLE = {
    "no colon": ("def last(t)\n    return t[-1]\n", 1),
    "no def": ("last(t):\n    return t[-1]\n", 1),
    "a capital": ("Def last(t):\n    return t[-1]\n", 1),
    "an open bracket": ("def last(t):\n    return (t[-1]\n", 2),
    "an open bracket in the header": ("def last(t:\n    return t[-1]\n", 1),
    "a bracket too many": ("def last(t):\n    return t[-1])\n", 2),
    "an open string": ("def last(t):\n    print('it's)\n    return t[-1]\n", 2),
    "an open docstring": ('def last(t):\n    """The last one.\n    return t[-1]\n', 2),
    "a misaligned line": ("def last(t):\n    n = -1\n  return t[n]\n", 3),
    "a space before def": (" def last(t):\n    return t[-1]\n", 1),
    "a body at the margin": ("def last(t):\nreturn t[-1]\n", 2),
    "an else at the margin": ("def last(t):\n    if t:\n        return t[-1]\nelse:\n    return 0\n", 4),
    "a decorator": ("@staticmethod\n@(\n lambda f: f\n)\ndef last(t)\n    return t[-1]\n", 5),
    "a space after a decorator": ("@staticmethod\n def last(t):\n    return t[-1]\n", 2),
    "an open decorator": ("@print(1\ndef last(t):\n    return t[-1]\n", 1),
    "code in a string": ('def last(t)\n    """\ndef first(t):\n    return 0\n"""\n    return t[-1]\n', 1),
    "a list at the margin": ("def last(t)\n    u = [\n1,\n2,\n]\n    return t[-1]\n", 1),
    "break with no loop": ("def last(t):\n    break\n", 2),
    "a parameter twice": ("def last(t, t):\n    return t[-1]\n", 1),
    "a lambda": ("last = lambda t t[-1]\n", 1),
    "typography": ("def last(t):\n    return t[–1]\n", 2),
}


@pytest.mark.parametrize(("faulty", "line"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_syntax_error_costs_its_own_function(grade_three, faulty, line):
    report = grade_three(FIRST + faulty + SIZE)
    assert (report.verdict, report.line, earned(report)) == ("syntax", 2 + line, ["first", "size"])
    assert report.score == pytest.approx(2 / 3)
    assert [case.verdict for case in report.cases] == ["passed", "syntax", "passed"] * 2
    assert [note.rule for note in report.notes] == ["left_out"]


@BOTH_SANDBOXES
@pytest.mark.parametrize("body", ["return max(t)", "while t: return t[-1]", "return eval('t[-1]')"])
def test_a_breach_costs_its_own_function(grade_three, body):
    report = grade_three(f"{FIRST}def last(t):\n    {body}\n{SIZE}")
    assert (report.verdict, report.line, earned(report)) == ("forbidden", 4, ["first", "size"])


def test_an_open_docstring_is_blamed_rather_than_the_next_one(grade_three):
    documented = 'def size(t):\n    """The size."""\n    return len(t)\n'
    report = grade_three(FIRST + UNREADABLE["an open docstring"][0] + documented)
    assert (report.line, earned(report)) == (4, ["first", "size"])


def test_a_sound_statement_may_have_lines_at_the_margin(grade_three):
    sound = 'def first(t):\n    """\ndef size(t): 0\nx = (\n"""\n    return dict(\na=t[0],\n)[\\\n"a"]\n# def\n'
    report = grade_three(SIZE + sound + "def last(t)\n    return t[-1]\n")
    assert earned(report) == ["first", "size"]


def test_the_docstring_and_future_imports_of_a_faulty_program_still_count(grade_three):
    start = '"""Mine."""\nfrom __future__ import annotations\n"Not mine."\n'
    report = grade_three(start + "def first(t: Unknown):\n    return t[len(__doc__) - 5]\ndef last(t)\n  1\n" + SIZE)
    assert earned(report) == ["first", "size"]


WAYS_TO_REACH = {
    "a call": "def helper(t)\n    return 1\ndef last(t):\n    return helper(t)\n",
    "a builtin's name": "def min(t)\n    return 1\ndef last(t):\n    min(t)\n    return t[-1]\n",
    "a banned builtin's name": "def max(t)\n    return 1\ndef last(t):\n    return max(t)\n",
    "the preamble's name": "def given(t)\n    return 1\ndef last(t):\n    return given(t)\n",
    "a bare except": "def helper(t)\n  1\ndef last(t):\n  try: helper(t)\n  except: pass\n  return t[-1]\n",
    "a return in finally": "def helper(t)\n  1\ndef last(t):\n  try: helper(t)\n  finally: return t[-1]\n",
    "a retry": "def helper(t)\n  1\ndef last(t):\n  for _ in iter(int, 1):\n    try: helper(t)\n    except: pass\n",
    "a class": "class A:\n  def get(self)\n    1\ndef last(t):\n  A()\n  return t[-1]\n",
    "a subclass": "class A\n  pass\nclass B(A): pass\ndef last(t):\n  B()\n  return t[-1]\n",
    "a decorator": "def keep(f)\n  return f\n@keep\ndef last(t):\n  return t[-1]\n",
    "a variable": "END = -1 +\ndef last(t):\n  return t[END]\n",
    "a returned variable": "END = [5,\ndef last(t):\n  return END\n",
    "a computed variable": "def end()\n  return -1\nEND = end()\ndef last(t):\n  return t[END]\n",
    "a later definition": LAST + "def last(t)\n  1\n",
}


@pytest.mark.parametrize("code", WAYS_TO_REACH.values(), ids=WAYS_TO_REACH)
def test_a_case_fails_however_it_reaches_the_fault(grade_three, code):
    report = grade_three(FIRST + code + SIZE, preamble_py="def given(t): return t[-1]")
    assert [case.verdict for case in report.cases] == ["passed", "syntax", "passed"] * 2


def test_the_preamble_reaches_the_fault_too(grade):
    cases = 'section("a")\nshow("first(t)", t=[1])\nsection("b")\nshow("safely(t)", t=[1])'
    preamble = "def safely(t):\n    try: last(t)\n    except: pass\n"
    report = grade(FIRST + "def last(t)\n  1", FIRST + LAST, cases, preamble_py=preamble)
    assert [case.verdict for case in report.cases] == ["passed", "syntax"]


def test_imported_tests_lose_only_those_that_reach_the_fault(grade):
    tests = {
        f"test_{name}_py": f"from mine import first, last\ndef test_it():\n    assert {name}([1]) == 1\n"
        for name in ("first", "last")
    }
    cases = "".join(f'section("{name}")\nshow_tests("test_{name}.py", module="mine")\n' for name in ("first", "last"))
    report = grade(FIRST + "def last(t)\n  1", FIRST + LAST, cases, **tests)
    assert (report.verdict, report.line, earned(report)) == ("syntax", 3, ["first"])


@pytest.mark.parametrize(("points", "verdicts"), [(1, ["syntax", "skipped", "passed"]), (0, ["syntax"])])
def test_a_failed_script_stops_its_own_section_unless_that_is_a_gate(grade, points, verdicts):
    scripts = {"a_py": "assert last([1]) == 1\nassert last([2]) == 2", "b_py": "assert first([1]) == 1"}
    cases = f'section("a", {points})\nshow_tests("a.py")\nsection("b")\nshow_tests("b.py")'
    report = grade(FIRST + "def last(t)\n  1", FIRST + LAST, cases, **scripts)
    assert [case.verdict for case in report.cases] == verdicts + ["skipped"] * (3 - len(verdicts))


@pytest.mark.parametrize(
    ("extra", "verdict"),
    [
        ("def unused(t)\n    pass\n", "syntax"),
        ("print(first([1]\n", "syntax"),
        ("first([1]) = 1\n", "syntax"),
        ("return 0\n", "syntax"),
        ("from __future__ import annotations\n", "syntax"),
        ("print(max([1]))\n", "forbidden"),
        ("getattr(first, '__glo' + 'bals__')\n", "forbidden"),
    ],
)
def test_a_fault_that_no_case_needs_costs_no_point_but_is_still_the_verdict(grade_three, extra, verdict):
    report = grade_three(THREE + extra)
    assert (report.verdict, report.line, report.score) == (verdict, 7, 1)
    assert report.notes[0].text.en.startswith("No case needs the faulty code")


def test_a_mended_copy_after_a_faulty_definition_is_the_one_that_counts(grade_three):
    assert grade_three("def last(t)\n  1\n" + THREE).score == 1


@pytest.mark.parametrize("line", ["import math", "from math import pi"])
def test_a_banned_module_is_forbidden_at_once(grade_three, line):
    report = grade_three(f"{line}\n{THREE}")
    assert (report.verdict, report.line, report.score) == ("forbidden", 1, 0)


def test_a_syntax_error_comes_first_and_the_other_faults_get_a_note(grade_three):
    report = grade_three("def first(t):\n    return max(t[:1])\n" + LAST + "def size(t)\n    return len(t)\n")
    assert (report.verdict, report.line, earned(report)) == ("syntax", 5, ["last"])
    assert [case.verdict for case in report.cases[:3]] == ["forbidden", "passed", "syntax"]
    assert (report.notes[1].line, "`max`" in report.notes[1].text.en) == (2, True)


@pytest.mark.parametrize(
    "code", ["def f(n)\n    return 2 * n", "#\n  def f(n):\n    return 2 * n", "a b\n" * 999, "\0"]
)
def test_a_fault_that_leaves_nothing_to_grade_is_reported_alone(grade, code):
    report = grade(code)
    assert (report.verdict, report.score, report.notes, report.cases_were_run) == ("syntax", 0, (), False)


def test_a_whole_program_fails_where_it_reaches_a_fault(grade):
    cases = 'section("a")\nshow("run_program()").stdin("1")\nsection("b")\nshow("run_program()").stdin("0")'
    reference = "print(input())"
    program = "def zero()\n    return 0\ntyped = input()\nprint(zero() if typed == '0' else typed)\n"
    assert [case.verdict for case in grade(program, reference, cases).cases] == ["passed", "syntax"]
    assert grade(reference + "\nprint('", reference, cases).score == 0


def test_the_student_sees_the_fault_and_the_sections_even_if_only_hidden_cases_reach_it(grade):
    cases = 'section("a")\nshow("first(t)", t=[1])\nsection("b")\nhide("last(t)", t=[7351])'
    report = grade(FIRST + "def last(t)\n  1", FIRST + LAST, cases).for_student(reveal=False)
    text = terminal.report("mine.py", report, "en")
    assert "Line 3: A line that starts with `def` must end with `:`." in text
    assert text.endswith("✓ a\n  ✗ b\n")
    assert "7351" not in report.to_json()


def test_a_sound_function_can_be_replayed_beside_a_faulty_one(engine):
    report = engine.run(make_exercise(THREE, SECTIONS), FIRST + "def last(t)\n  1", replayed=0)
    assert (report.verdict, report.replay.steps[-1].returned) == ("syntax", "4")
