import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli.main import main
from grader.exercise import folders
from tests.authoring.other_samples import TRIPLE, import_files, import_one
from tests.support import ROOT

RIGHT = "def triple(n):\n    return n + n + n"
WRONG = "def triple(n):\n    return n + 4"
TESTS = {
    "top level": "assert triple(2) == 6\nt = [1, 5]; assert [triple(n) for n in t] == [3, 15]\nprint('ok')",
    "guard": "if __name__ == '__main__':\n    for n, want in [(2, 6), (5, 15)]:\n        assert triple(n) == want",
    "function": "def test_triple():\n    assert triple(5) == 15\n\n\ntest_triple()",
    "uncalled": "def verifier():\n    assert triple(5) == 15\n    return True",
    "main": "def main():\n    assert triple(5) == 15\n\n\nif __name__ == '__main__':\n    main()",
    "helper": "def test_one(n):\n    assert triple(n) == 15\n\n\ndef test_all():\n    test_one(5)",
    "oracle": "# Tests\ndef slowly(n):\n    return sum([n] * 3)\n\n\nassert triple(5) == slowly(5) == 15",
    "unittest": "import unittest\n\n\nclass T(unittest.TestCase):\n    def test_it(self):\n"
    "        self.assertEqual(triple(5), 15)\n\n\nif __name__ == '__main__':\n    unittest.main()",
    "by hand": "import unittest\n\n\nclass T(unittest.TestCase):\n    def test_it(self, function):\n"
    "        self.assertEqual(function(5), 15)\n\n\nT().test_it(triple)",
    "pytest": "import pytest\nROWS = [(5, 15)]\n\n\n@pytest.fixture\ndef zero():\n    return 0\n\n\n"
    "@pytest.mark.parametrize('n, want', ROWS)\ndef test_it(n, want, zero):\n    assert triple(n) == want + zero",
}


@pytest.mark.parametrize("form", TESTS)
def test_the_tests_leave_the_solution_and_tell_right_from_wrong(checks, engine, tmp_path, form):
    source = f'"""Tripler\n\nÉcrire `triple`."""\n{TRIPLE}\n\n{TESTS[form]}\n'
    exercise, warnings = import_one(checks, tmp_path, {"triple.py": source})
    assert exercise.solution == TRIPLE
    assert "def triple(n)" in exercise.starter and "3 * n" not in exercise.starter and "15" not in exercise.starter
    assert (exercise.title.fr, exercise.prompt("fr").split()[:2]) == ("Tripler", ["Écrire", "`triple`."])
    assert [engine.grade(exercise, program).verdict for program in (RIGHT, WRONG)] == ["passed", "wrong"]
    assert "not fit for a mark" in warnings


STACK = '''#!/usr/bin/env python3
# -*- coding: utf-8 -*-
# Une pile bornée
#
# Écrire la classe `Pile`.
import doctest


class Pile:
    """Une pile d'éléments.

    Exemples :
    >>> p = Pile()
    >>> for n in (1, 2):
    ...     p.empiler(n)
    >>> p.depiler()
    2
    >>> p
    Pile[1]
    >>> print(p.depiler())
    1
    >>> p.depiler()
    Traceback (most recent call last):
    IndexError: pop from empty list
    >>> p.inconnue()  # doctest: +SKIP
    3
    """

    def __init__(self):
        self.t = []

    def empiler(self, n):
        """
        >>> Pile().empiler(1)
        """
        self.t.append(n)

    def depiler(self):
        return self.t.pop()

    def __repr__(self):
        return f"Pile{self.t}"


if __name__ == "__main__":
    doctest.testmod()
'''


def test_doctests_become_cases_and_leave_the_docstrings(checks, engine, tmp_path):
    saved_on_windows = STACK.replace("\n", "\r\n").encode("utf-8-sig")
    exercise, _warnings = import_one(checks, tmp_path, {"pile.py": saved_on_windows})
    assert ">>>" not in exercise.solution + exercise.starter and "doctest" not in exercise.solution
    assert exercise.title.fr == "Une pile bornée" and "Une pile d'éléments." in exercise.prompt("fr")
    assert len(engine.key(exercise, 0).entries) == 4
    assert engine.grade(exercise, exercise.solution.replace("self.t", "self.autre")).verdict == "passed"
    assert engine.grade(exercise, exercise.solution.replace("pop()", "pop(0)")).verdict == "wrong"


def test_a_solution_keeps_its_own_assertions_and_the_student_is_given_the_data(checks, engine, tmp_path):
    source = """from math import isqrt
PETITS = [2, 3, 5]
CACHE = {}

def verifier(n):
    assert n > 1, "trop petit"

# Dit si n est premier.
def test_premier(n):
    verifier(n)
    assert isinstance(n, int)
    return CACHE.setdefault(n, n in PETITS or all(n % d for d in range(2, isqrt(n) + 1)))

assert all(test_premier(n) for n in PETITS)
assert not test_premier(9)
print(test_premier(int(input())))
"""
    exercise, warnings = import_one(checks, tmp_path, {"premiers.py": source})
    assert exercise.preamble == "PETITS = [2, 3, 5]\n" and "Dit si n est premier." in exercise.prompt("fr")
    assert "trop petit" in exercise.solution and "CACHE = {}" in exercise.solution and "input" not in exercise.solution
    assert "print(test_premier(int(input())))" in warnings
    assert engine.grade(exercise, "def test_premier(n):\n    return n != 9").verdict == "passed"


def test_each_file_of_a_folder_is_imported_or_refused_with_its_cause(checks, tmp_path):
    files = {
        "a.py": 'def triple(n):\n    """\n    >>> triple(2)\n    7\n    """\n    return 3 * n\n',
        "b.py": "def triple(n)\n    return 3 * n\nassert triple(1) == 3\n",
        "c.py": 'def triple(n):\n    """\n    >>>triple(2)\n    6\n    """\n    return 3 * n\n',
        "d.py": f"{TRIPLE}assert triple(1) != 4\n",
        "e.py": "total = sum(range(11))\nassert total == 55\n",
    }
    problems = [" ".join(problem.en for problem in result.problems) for result in import_files(checks, tmp_path, files)]
    assert "the docstring has `7`, and the solution gives `6`" in problems[0]
    assert "b.py, line 1: Python cannot read" in problems[1]
    assert "needs a space" in problems[2]
    assert "does nothing" in problems[3]
    assert problems[4] == ""


@pytest.mark.parametrize(
    "check",
    [
        "import pytest\ndef test_it():\n    if triple(5) != 15:\n        pytest.fail('non')",
        "def verifier():\n    if triple(5) != 15:\n        raise Exception('non')\n\nverifier()",
        "if triple(5) != 15:\n    raise ValueError('non')",
        "def test_it():\n    [0] * 15 + [[1][triple(5) - 15]]",
        '"""\n>>> triple(5)\n15\n"""',
    ],
)
def test_a_test_with_no_assertion_is_still_a_test(checks, engine, tmp_path, check):
    exercise, _warnings = import_one(checks, tmp_path, {"triple.py": f"{TRIPLE}assert triple(2) == 6\n{check}\n"})
    assert exercise.solution == TRIPLE
    assert [engine.grade(exercise, program).score for program in (RIGHT, WRONG)] == [1, 0]


@pytest.mark.parametrize(
    "tests",
    [
        "n = 2\nassert triple(n) == 6\n\n# Tests cachés\nassert triple(n + 3) == 15",
        "import pytest\n@pytest.fixture\ndef n():\n    return 2\ndef test_a(n):\n    assert triple(n) == 6\n"
        "### HIDDEN TESTS\ndef test_b(n):\n    assert triple(n + 3) == 15",
        "import unittest\nclass A(unittest.TestCase):\n    def test_a(self):\n        assert triple(2) == 6\n"
        "# Tests secrets\nclass B(unittest.TestCase):\n    def test_b(self):\n        assert triple(5) == 15",
    ],
)
def test_the_tests_after_a_comment_that_calls_them_secret_are_hidden(checks, engine, tmp_path, tests):
    exercise, warnings = import_one(checks, tmp_path, {"triple.py": f"{TRIPLE}{tests}\n"})
    cases = [entry.case for entry in engine.key(exercise, 0).entries]
    assert [case.shown for case in cases] == [True, False] and "not fit" not in warnings
    assert "15" not in exercise.read(f"{cases[0].file}.py")
    assert [engine.grade(exercise, program).verdict for program in (RIGHT, WRONG)] == ["passed", "wrong"]


def test_a_worksheet_keeps_each_question_and_names_what_is_not_tested(checks, engine, tmp_path):
    source = f'''"""
Created on Mon Sep  9 10:12:01 2024

@author: odile
"""
# Écrire triple.
{TRIPLE}assert triple(2) == 6
"""Écrire ensuite carre et cube."""
carre = lambda n: n * n
assert carre(3) == 9
def cube(n):
    return n**3
print(cube(2))
def oubli(n):
    return n
'''
    exercise, warnings = import_one(checks, tmp_path, {"feuille.py": source})
    assert (exercise.title.fr, exercise.settings.author) == ("feuille", "odile")
    assert "Écrire triple.\n\nÉcrire ensuite carre et cube." in exercise.prompt("fr")
    assert "No test calls `oubli`" in warnings and "left out" not in warnings
    right = f"{RIGHT}\ndef carre(n): return n**2\ndef cube(n): return n * n * n"
    programs = [right, right.replace("n**2", "n"), right.replace("n * n * n", "n")]
    assert [engine.grade(exercise, program).verdict for program in programs] == ["passed", "wrong", "wrong"]


def test_the_example_of_the_manual_is_imported_by_the_command(engine, tmp_path):
    manual = (ROOT / "docs/other-sources.md").read_text("utf-8")
    (tmp_path / "triple.py").write_text(re.search(r"(?s)```python\n(.*?)```", manual)[1], "utf-8")
    done = CliRunner().invoke(main, ["import", str(tmp_path / "triple.py"), str(tmp_path / "out"), "--json"])
    report = json.loads(done.stdout)
    assert (done.exit_code, report["warnings"]) == (0, [])
    exercise = folders.load(Path(report["exercise"]))
    assert exercise.title.en == "Three times"
    assert [engine.grade(exercise, program).verdict for program in (RIGHT, WRONG)] == ["passed", "wrong"]
