"""A student's own tests, run on the reference and on the attempts that they must catch."""

import textwrap

import pytest

from grader.exercise.problems import ExerciseError
from grader.sandbox.pace import OutOfPatienceError, Pace
from tests.grading.labs import lab, paper
from tests.support import BOTH_SANDBOXES

REFERENCE = '''
def _helper(t):
    return t[0]

def largest(t: list) -> int:
    """The reference."""
    if not t:
        raise ValueError("SECRET message")
    print("SECRET output")
    best = _helper(t)
    for n in t:
        best = n if n > best else best
    return best

def test_largest():
    assert largest([-1, -2]) == -1
'''
OWN_TEST = "\ndef test_largest():\n    assert largest([-1, -2]) == -1\n"
ATTEMPTS = {
    "attempts/wrong.zero.py": "def largest(t):\n    if not t: raise ValueError\n    return max(t + [0])\n" + OWN_TEST,
    "attempts/error.empty.py": "def largest(t):\n    t[0]\n    return max(t)\n" + OWN_TEST,
}
LARGEST = lab(
    'show("largest([1, 2])")\nask_tests("mine", against=["wrong.zero", "error.empty"], points=3)',
    REFERENCE,
    front="bans: [sorted]\nrequires: [for]",
    files=ATTEMPTS,
)
NEGATIVES = "assert largest([-3, -2]) == -2\n"
EMPTY = "try:\n    largest([])\n    assert False\nexcept ValueError:\n    pass\n"


def marked(engine, tests, exercise=LARGEST):
    [result] = engine.grade(exercise, paper("", mine=textwrap.dedent(tests))).questions
    return result


@BOTH_SANDBOXES
def test_tests_earn_the_share_that_they_catch_whatever_the_students_program(engine):
    assert marked(engine, "assert largest([1, 2]) == 2").earned == 0
    assert marked(engine, NEGATIVES + EMPTY).earned == 1
    report = engine.grade(LARGEST, paper("def largest(t)", mine=NEGATIVES))
    assert (report.verdict, report.score) == ("syntax", 3 / 8)
    assert report.questions[0].message.en.endswith("Wrong programs that they catch: 1 of 2.")


FORMS = {
    "an import of names": "from main import largest\n" + NEGATIVES,
    "an import of all": "from main import *\n" + NEGATIVES,
    "an import of the module": "import main\nassert main.largest([-3]) == -3",
    "a function": "def test_negatives():\n    " + NEGATIVES,
    "a helper": "def test_one(t):\n    assert largest(t) == t[0]\ntest_one([-1])",
    "a guard": "if __name__ == '__main__':\n    " + NEGATIVES,
    "a plain class": "class TestLargest:\n    def test_negatives(self):\n        " + NEGATIVES,
    "only a raise that is not reached": "def test_it():\n    if largest([-1]) != -1:\n        raise ValueError",
    "what the exercise bans": "assert largest([-1, -2]) == sorted([-1, -2])[-1], 'not {}'.format(-1)",
    "random inputs": "import random\nt = [random.randint(-99, -1) for _ in range(9)]\nassert largest(t) == max(t)",
    "pasted spaces": "assert\N{NO-BREAK SPACE}largest([-1]) == -1\r\n",
    "unittest": """
        import unittest
        class Largest(unittest.TestCase):
            def test_negatives(self):
                with self.subTest():
                    self.assertEqual(largest([-1]), -1)
        unittest.main()
    """,
    "pytest.main": "import pytest\ndef test_negatives():\n    " + NEGATIVES + "pytest.main(['-q'])",
    "pytest.raises": "import pytest\ndef test_empty():\n    with pytest.raises(ValueError):\n        largest([])",
    "pytest.mark": """
        import pytest
        @pytest.mark.parametrize("t, best", [([1], 1), ([-0.1 - 0.2], -0.3)])
        def test_all(t, best):
            assert largest(t) == pytest.approx(best)
    """,
}


@pytest.mark.parametrize("tests", FORMS.values(), ids=list(FORMS))
def test_each_form_of_tests_is_run(engine, tests):
    result = marked(engine, tests)
    assert result.earned == 0.5, result.message.en


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        (NEGATIVES + "assert largest([1]) == 2", "they fail on their line 2"),
        ("assert True\n\nlargest([])", "they fail on their line 3"),
        ("def test_a():\n    assert largest([1]) == 2, largest([41]) + 1", "they fail on their line 2"),
        ("def verify():\n    " + NEGATIVES, "None of your assertions is run"),
        ("assert True\nassert eval('1')", "Line 2 of your tests uses something"),
        ("assert True\nwhile True: print('x' * 999)", "print too much"),
    ],
)
def test_tests_that_do_not_accept_the_reference_earn_nothing_and_learn_only_their_line(engine, tests, message):
    report = engine.grade(LARGEST, paper("", mine=tests))
    assert report.questions[0].earned == 0
    assert message in report.questions[0].message.en
    assert "SECRET" not in report.to_json()


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        ("assert True\nassert largest([1] == 1", "line 2 of your tests"),
        ("assert True\nreturn", "line 2 of your tests"),
        ("largest([1]) == 1", "assert nothing"),
        ("assert 1\n" * 3000, "characters at most"),
        ("import pytest\n@pytest.fixture\ndef t():\n    assert True", "`pytest.fixture` is not available"),
        ("import pytest\n@pytest.mark.skip\ndef test_it():\n    assert True", "`pytest.mark.skip` is not available"),
    ],
    ids=["bracket", "return", "no assertion", "too long", "fixture", "mark"],
)
def test_unreadable_tests_are_told_before_they_cost_anything(engine, tests, message):
    assert message in engine.unreadable_answers(LARGEST, paper("", mine=tests), 0)["mine"].en
    assert message in engine.run(LARGEST, paper("", mine=tests)).notes[0].text.en
    assert marked(engine, tests).earned == 0


@pytest.mark.parametrize(
    ("tests", "advice"),
    [
        ("def largest(t):\n    return max(t)\n" + NEGATIVES, "Your tests define `largest` themselves"),
        ("from solution import largest\n" + NEGATIVES, "There is no module `solution`"),
        ("def test_negatives(capsys):\n    " + NEGATIVES, "`test_negatives` never runs"),
    ],
)
def test_a_usual_mistake_in_tests_is_named(engine, tests, advice):
    result = marked(engine, tests)
    assert result.earned == 0
    assert advice in result.message.en


TRACEBACKS = {
    "of unittest": """
        import unittest
        def described():
            test = type("Case", (unittest.TestCase,), {"runTest": lambda self: largest([1, "a"])})()
            result = test.defaultTestResult()
            result.tb_locals = True
            test.run(result)
            return result.errors[0][1]
    """,
    "of an exception that Python ignores": """
        import contextlib, io
        class Dropped:
            def __del__(self):
                largest([1, "a"])
        def described():
            with contextlib.redirect_stderr(io.StringIO()) as text:
                Dropped()
            return text.getvalue()
    """,
}


@BOTH_SANDBOXES
@pytest.mark.parametrize("tests", TRACEBACKS.values(), ids=list(TRACEBACKS))
def test_no_traceback_describes_the_program(engine, tests):
    checks = "text = described()\nassert 'TypeError' in text\nassert 'in largest' not in text and 'best' not in text"
    assert "accept a right program" in marked(engine, textwrap.dedent(tests) + checks).message.en


NOT_BEHAVIOUR = {
    "docstring": "assert largest.__doc__",
    "annotations": "assert largest.__annotations__",
    "helper": "import main\nassert hasattr(main, '_helper')",
    "list of names": "import main\nassert len(dir(main)) > 0 and '_helper' in vars(main)",
    "the author's tests": "assert True\ntest_largest()",
    "code": "assert 'best' in largest.__code__.co_varnames",
    "format": "assert 'best' in '{0.__code__.co_varnames}'.format(largest)",
    "format by its name": "assert 'best' in getattr('{0.__code__.co_varnames}', 'for' + 'mat')(largest)",
    "source file": "assert 'best' in open('main.py').read()",
    "unittest.main": "import unittest\nassert unittest.main(module='main', argv=['x']).module._helper",
    "state": "import os\nassert not os.path.exists('seen')\nopen('seen', 'w').close()",
}


@pytest.mark.parametrize("tests", NOT_BEHAVIOUR.values(), ids=list(NOT_BEHAVIOUR))
def test_telling_programs_apart_by_other_than_behaviour_earns_nothing(engine, tests):
    assert marked(engine, tests).earned == 0


def test_chance_and_the_clock_are_the_same_for_every_program(engine):
    exercise = lab(
        'ask_tests("mine", against=["wrong.one"])', files={"attempts/wrong.one.py": "def f(n):\n    return 1\n"}
    )
    # The line that fails gives away what was drawn, which must be the same each time.
    draws = "import os, random, time\nn = os.urandom(1)[0] + random.Random().randrange(99) + time.time_ns() // 1000\n"
    tests = draws + "".join(f"assert n % 97 != {rest}\n" for rest in range(97))
    messages = {marked(engine, tests, exercise).message.en for _ in range(3)}
    assert len(messages) == 1
    assert "they fail on their line" in messages.pop()


ENDLESS = lab(
    'ask_tests("mine", against=["timeout.loop"])',
    files={"attempts/timeout.loop.py": "def f(n):\n    while n < 0:\n        pass\n    return 2 * n\n"},
)


@pytest.mark.not_quick
def test_an_attempt_that_never_ends_is_caught(engine):
    assert marked(engine, "assert f(-1) == -2", ENDLESS).earned == 1


def test_slow_tests_respect_the_pace(engine):
    engine.key(ENDLESS, 0)
    with pytest.raises(OutOfPatienceError):
        engine.grade(ENDLESS, paper(mine="assert f(-1) == -2"), pace=Pace(grace=0.1, longest=0.25))


def test_an_attempt_that_does_not_load_is_the_authors_fault(engine):
    exercise = lab('ask_tests("mine", against=["syntax.colon"])', files={"attempts/syntax.colon.py": "def f(n)\n"})
    with pytest.raises(ExerciseError, match="attempts/syntax.colon.py: Question `mine`: Tests cannot be run"):
        engine.key(exercise, 0)


SEVERAL_FILES = lab(
    'ask_tests("mine", against=["wrong.tools"])',
    None,
    files={
        "solution/main.py": "import tools\n\ndef f(n):\n    return tools.twice(n)\n",
        "solution/tools.py": 'def twice(n):\n    "Right."\n    return 2 * n\n\nLIMIT = 3\n',
        "solution/unused.py": "def one():\n    return 1\n",
        "attempts/wrong.tools/main.py": "import tools\n\ndef f(n):\n    return tools.twice(n)\n",
        "attempts/wrong.tools/tools.py": "def twice(n):\n    return n * n\n",
    },
)


@pytest.mark.parametrize(
    ("tests", "earned"),
    [
        ("assert f(3) == 6", 1),
        ("assert twice(3) == 6 * one()", 1),
        ("from tools import twice\nimport unused\nassert twice(3) == 6 * unused.one()", 1),
        ("import main\nassert main.tools.twice(3) == 6", 1),
        ("import main\nassert hasattr(main.tools, 'LIMIT')", 0),
        ("assert twice.__doc__", 0),
    ],
)
def test_tests_reach_every_file_of_the_program(engine, tests, earned):
    result = marked(engine, tests, SEVERAL_FILES)
    assert result.earned == earned, result.message.en
