"""What `grader check` proves of an exercise that has questions."""

import json
import re

import pytest

from grader.authoring import fitness
from grader.exercise.model import Exercise
from tests.grading.labs import lab, lab_files
from tests.support import DOUBLE, ROOT

CASES = 'show("f(n)", n=1)\nhide("f(n)", n=rng.randint(50, 99))\n'
CHOICE = 'ask_choice("pick", right=["a"], wrong={"b", "c", "d"})\n'
TESTS = 'ask_tests("mine", against=["wrong.x"])\n'
SQUARE = "def f(n):\n    return n * n\n"
TWO_FUNCTIONS = DOUBLE + "def g(n):\n    return n\n"


def attempt_with(name, code=DOUBLE, **answers):
    return {f"attempts/{name}/main.py": code, f"attempts/{name}/answers.json": json.dumps(answers)}


SOUND = {
    "questions alone": lab(CHOICE + 'ask_value("sum", "n + 1", n=rng.randint(1, 99))\nask_text("why")', None),
    "questions alone, with their right answers": lab(CHOICE, None, files={"solution/answers.json": '{"pick": ["a"]}'}),
    "questions that a module asks": lab(
        "import bank", None, prompt="{{ pick }}", files={"bank.py": "from grader.cases import *\n" + CHOICE}
    ),
    "code and every question": lab(
        CASES + CHOICE + TESTS + 'ask_value("v", "f(n)", n=4)\nask_text("why")\ncheckpoint("call")',
        files={
            "attempts/wrong.x.py": SQUARE,
            "attempts/passed.sum.py": "def f(n):\n    return n + n\n",
            **attempt_with("passed.all", pick=["a"], mine="assert f(3) == 6", v="8"),
            **attempt_with("wrong.tick", pick=["b"], mine="assert f(3) == 6", v="8"),
        },
    ),
    "given code, and tests that a sample proves": lab(
        TESTS,
        files={
            "starter.py": DOUBLE,
            "attempts/wrong.x.py": SQUARE,
            **attempt_with("passed.a", mine="assert f(1) == 2"),
        },
    ),
}


@pytest.mark.parametrize("exercise", SOUND.values(), ids=list(SOUND))
def test_a_sound_exercise_has_no_finding(checks, exercise):
    assert [problem.en for problem in checks.check(exercise)] == []
    assert [warning.en for warning in checks.warnings(exercise)] == []


def test_the_example_of_the_reference_page_has_no_finding(checks):
    page = (ROOT / "docs/questions.md").read_text("utf-8")
    files = re.findall(r"(?ms)^`halves/(\S+)`\n\n```\w*\n(.*?)^```$", page)
    exercise = Exercise("halves", {name: text.encode() for name, text in files})
    assert checks.check(exercise) + checks.warnings(exercise) == []


BROKEN = {
    "a value drawn by chance": (
        lab('ask_value("v", "import random; random.random()")', None),
        "cases.py, line 2: Question `v`: Its code gives something else",
    ),
    "a printed set": (
        lab("""ask_value("v", "print(set('abcdefghij'))")""", None),
        "cases.py, line 2: Question `v`: Its code gives something else",
    ),
    "unsteady options": (
        lab("""ask_choice("q", right=["".join(set("abcdefghij"))], wrong=["b"])""", None),
        "cases.py, line 2: Question `q`: It differs from one run to the next",
    ),
    "points that change": (
        lab('ask_text("q", points=rng.randint(1, 99))', None),
        "cases.py, line 2: Variant 1: Question `q`: Its name, its rank",
    ),
    "a question that one language lacks": (
        lab(CHOICE, None, files={"prompt.en.md": "# Lab\n\nPick.\n"}),
        "prompt.en.md: The question `pick`",
    ),
    "a right program to catch": (
        lab(CASES + 'ask_tests("mine", against=["passed.x"])', files={"attempts/passed.x.py": "f = lambda n: n + n"}),
        "attempts/passed.x.py, line 1: Question `mine`: Tests must catch this attempt",
    ),
    "a copy to catch": (
        lab(TESTS, files={"attempts/wrong.x.py": '"""Wrong."""\n' + DOUBLE}),
        "attempts/wrong.x.py, line 1: Question `mine`: Tests must catch this attempt",
    ),
    "an attempt that only breaks a ban": (
        lab(
            CASES + 'ask_tests("mine", against=["forbidden.x"])',
            front="bans: [sum]",
            files={"attempts/forbidden.x.py": "def f(n):\n    return sum([n, n])\n"},
        ),
        "attempts/forbidden.x.py, line 1: Question `mine`: Tests must catch this attempt",
    ),
    "right code under a wrong name": (
        lab(CASES + CHOICE, files={"attempts/wrong.x.py": DOUBLE}),
        "attempts/wrong.x.py, line 1: This attempt must get the verdict `wrong`, as its name says, but it passes",
    ),
    "wrong answers under a right name": (
        lab(CASES + CHOICE, files=attempt_with("passed.x", pick=["b"])),
        "attempts/passed.x/answers.json: This attempt must get the verdict `passed`",
    ),
    "a misspelt option": (
        lab(CASES + CHOICE, files=attempt_with("wrong.x", pick=["z"])),
        "attempts/wrong.x/answers.json: The question `pick` has no such option",
    ),
    "more points than a float holds": (
        lab('ask_text("q", points=10**400)', None),
        "cases.py, line 2: The points of a question are a number",
    ),
    "questions alone, with a wrong answer": (
        lab(CHOICE, None, files={"solution/answers.json": '{"pick": ["b"]}'}),
        "solution/answers.json: Question `pick`: This answer is not right",
    ),
    "a solution with a wrong answer": (
        lab(CASES + CHOICE, None, files={"solution/main.py": DOUBLE, "solution/answers.json": '{"pick": ["b"]}'}),
        "solution/answers.json: Question `pick`: This answer is not right",
    ),
}


@pytest.mark.parametrize(("exercise", "start"), BROKEN.values(), ids=list(BROKEN))
def test_a_broken_question_is_named(checks, exercise, start):
    [problem] = checks.check(exercise)
    assert problem.en.startswith(start)


def test_code_that_prints_and_has_a_value_gets_a_warning(checks):
    [warning] = checks.warnings(lab('ask_value("v", "print(1); 2")', None))
    assert warning.en.startswith("cases.py, line 2: Question `v`: Its code prints, and also has a value.")


def test_an_attempt_that_no_case_is_about_gets_a_warning(checks):
    attempt = TWO_FUNCTIONS.replace("return n\n", "return 0\n")
    exercise = lab(CASES + TESTS, TWO_FUNCTIONS, files={"attempts/wrong.x.py": attempt})
    assert checks.check(exercise) == []
    [warning] = checks.warnings(exercise)
    assert warning.en.startswith("attempts/wrong.x.py: Question `mine`: Nothing shows")


@pytest.mark.parametrize(
    ("cases", "is_fit"), [(CHOICE, True), (CHOICE + CASES, True), (CHOICE + 'show("f(1)")', False)]
)
def test_a_question_does_not_make_shown_cases_fit_for_a_mark(cases, is_fit):
    assert fitness.has_hidden_cases(lab_files(cases)) is is_fit
