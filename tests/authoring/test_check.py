import re

import pytest

from grader.authoring.check import checker
from tests.support import DOUBLE, make_exercise, write_exercise


@pytest.fixture(scope="module")
def checks():
    with checker() as started:
        yield started


def test_a_sound_exercise_has_no_problem(checks):
    attempts = {"attempts/passed.sum_py": "def f(n): return n + n", "attempts/wrong.same_py": "def f(n): return n"}
    assert checks.check(make_exercise(starter_py="def f(n): ...", **attempts)) == []


FAULTS = {
    "on one variant only": (
        {"solution": "def f(n): return 1 / n", "cases": "show('f(n)', n=rng.randrange(5))"},
        r"Variant \d: The reference fails on `f\(0\)`: ZeroDivisionError",
    ),
    "set order": ({"solution": "def f(n): return list(set('abcdefghijklmnop'))"}, "another hash seed"),
    "cases by set order": ({"cases": "show('f(n)', n=list(set('abcdefghijklmnop')))"}, "other cases"),
    "near the step budget": (
        {"solution": "def f(n): return [k for k in range(70)]", "front": "limits: {steps: 100}"},
        r"near a limit \(steps\)",
    ),
    "near the memory limit": (
        {"solution": "def f(n): return len(bytes(50_000_000))", "front": "limits: {memory: 64}"},
        r"near a limit \(memory\)",
    ),
    "near the time limit": (
        {
            "solution": "from time import process_time as t\ndef f(n):\n    end = t() + 0.3\n    while t() < end: pass",
            "cases": "show('f(1)')",
            "front": "limits: {time: 1}",
        },
        r"near a limit \(time\)",
    ),
    "starter earns a point": ({"starter_py": DOUBLE}, "The starter earns points"),
    "attempt misses its verdict": ({"attempts/wrong.fine_py": DOUBLE}, "wrong.fine.py gets the verdict `passed`"),
    "attempt with no verdict": ({"attempts/idea_py": DOUBLE}, "must start with a verdict"),
    "judge crashes": ({"cases": "show('f(1)', lambda got, expected: got > 0)"}, "crashes on junk"),
    "judge accepts all": ({"cases": "show('f(1)', lambda got, expected: True)"}, "accepts anything"),
    "absent image": ({"prompt_md": "# T\n\n![a](absent.png)"}, "absent.png"),
    "absent illustration": ({"prompt_md": "# T\n\n{{ absent }}"}, "no illustration"),
    "bad formula": ({"prompt_md": "# T\n\n$\\left( a^$"}, "does not render"),
    "no case": ({"cases": ""}, "from 1 to 500 cases"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_reported(checks, fault):
    files, said = FAULTS[fault]
    assert re.search(said, "\n".join(problem.en for problem in checks.check(make_exercise(**files))))


@pytest.mark.not_quick
def test_the_pytest_plugin_collects_one_test_an_exercise(pytester):
    write_exercise(pytester.path / "course" / "sound")
    write_exercise(pytester.path / "course" / "generous", starter_py=DOUBLE)
    result = pytester.runpytest_subprocess("--exercises", "course")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*exercise generous*"])
