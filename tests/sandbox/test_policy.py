import textwrap

import pytest

from tests.sandbox.school_programs import PROGRAMS
from tests.support import BOTH_SANDBOXES, DOUBLE

pytestmark = BOTH_SANDBOXES

SCHOOL_PYTHON = [
    "t = [1]; t[0] += 1; x: int = 0; a, *b = t; del a; assert (y := max(t)) == 2",
    "class A:\n  def __init__(s): s._x = 1\n  def __str__(s): return 'a'\n"
    "class B(A):\n  def __init__(s): super().__init__()\nassert str(B()) == 'a' and B().__dict__ == {'_x': 1}",
    "def g():\n  k = 0\n  def h():\n    nonlocal k; k += 1\n  h(); yield k\nassert list(g()) == [1]",
    "match (1, {'a': 2}):\n  case (1, {'a': v}): pass\nassert v == 2",
    "assert __name__ == '__main__' and type(1).__name__ == 'int'",
    "from dataclasses import dataclass\n@dataclass\nclass P:\n  x: int\nassert P(1) == P(1)",
    "from collections import namedtuple, deque\nassert namedtuple('P', 'x')(1).x == deque([1])[0]",
    "from functools import lru_cache\n@lru_cache\ndef g(n): return n\nassert g(1)",
    "from enum import Enum\nclass C(Enum):\n  A = 1\nassert C(1) is C.A",
    "from datetime import datetime\nassert datetime.strptime('2024', '%Y').year == 2024",
    "from math import *\nfrom random import *\nimport copy, sys\nsys.setrecursionlimit(5000)\ncopy.deepcopy([pi])",
    "assert 'é'.encode('latin-1').decode('cp1252') == '\\N{LATIN SMALL LETTER E WITH ACUTE}'",
    "import doctest\ndef g():\n  '''\n  >>> g()\n  1\n  '''\n  return 1\nassert doctest.testmod() == (0, 1)",
    "import unittest\nclass T(unittest.TestCase):\n  def test(s): s.assertEqual(f(1), 2)\nunittest.main()",
    "def eval(e): return e\nassert eval(1)",
    "try:\n  1 / 0\nexcept ZeroDivisionError as e:\n  print(f'{e!r:>5}')\nfinally:\n  pass",
]


@pytest.mark.parametrize("code", SCHOOL_PYTHON)
def test_school_python_runs(grade, code):
    report = grade(DOUBLE + code)
    assert (report.verdict, report.notes) == ("passed", ())


def test_ordinary_programs_run_whole_and_beside_a_function(grade):
    for name, program in PROGRAMS.items():
        code = textwrap.dedent(program)
        report = grade(code + DOUBLE)
        assert (report.verdict, report.notes) == ("passed", ()), name
        assert grade(code + "print('end')", "print('end')", "show('run_program()')").verdict == "passed", name


def test_annotations_may_name_what_does_not_exist(grade):
    assert grade("def f(n: entier) -> np.int64:\n    return 2 * n").verdict == "passed"


@pytest.mark.parametrize(
    "code",
    [
        "eval('1')",
        "exec('1')",
        "__import__('os')",
        "len.__self__",
        "object.__subclasses__()",
        "c = object; c.__subclasses__()",
        "import random; g = random.Random.seed; g.__defaults__",
        "import operator; operator.methodcaller('__subclasses__')(object)",
        "f.__reduce__()",
        "f.__code__",
        "getattr(f, '__glob' + 'als__')",
        "import operator; operator.attrgetter('__globals__')(f)",
    ],
)
def test_ways_into_the_interpreter_are_refused_with_their_line(grade, code):
    report = grade(f"def f(n):\n    n *= 2\n    {code}\n    return n")
    assert (report.verdict, report.line) == ("forbidden", 3)


@pytest.mark.parametrize(
    ("front", "code", "name"),
    [
        ("bans: [sorted]", "g = sorted", "sorted"),
        ("bans: [.sort]", "[].sort()", "sort"),
        ("bans: [while]", "while False: pass", "while"),
        ("bans: [for]", "[x for x in ()]", "for"),
        ("bans: [shuffle]", "from random import shuffle as s", "shuffle"),
        ("bans: [shuffle]", "import random; g = random.shuffle; g([])", "shuffle"),
        ("imports: [math]", "import random", "random"),
    ],
)
def test_a_ban_names_the_line_and_the_rule(grade, front, code, name):
    report = grade(f"def f(n):\n    n *= 2\n    {code}\n    return n", front=front)
    assert (report.verdict, report.line) == ("forbidden", 3)
    assert f"`{name}`" in report.message.en


def test_a_banned_word_is_free_in_comments_strings_and_ones_own_names(grade):
    assert grade(DOUBLE + "# max\nmax = 'max'\nprint(max)", front="bans: [max]").verdict == "passed"
