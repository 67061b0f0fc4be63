"""`>>>` examples become cases, and a solution with no starter gets one."""

import pytest

from grader.authoring.importing import starters
from tests.authoring.other_samples import import_one
from tests.authoring.samples import EXAMPLE, GOOD, RIGHT

ROWS = "def rows(n):\n    return ['*' * i for i in range(1, n + 1)]\n"


@pytest.mark.parametrize(
    "example",
    [
        ">>> for s in rows(2):\n...     print(s)\n*\n**\n",
        ">>> for s in rows(2):\n...     print(s)\n...\n*\n**\n",
        "```pycon\n>>> for s in rows(2):\n        print(s)\n\n*\n**\n```\n",
        ">>> for s in rows(2): print(s)\n*\n**\n",
        ">>> for s in rows(2):\n…\tprint(s)\n*\n**\n",
        ">>> for s in rows(2):\n...     s\n'*'\n'**'\n",
        ">>> t = rows(2)\n>>> while t:\n...     print(t.pop())\n**\n*\n",
        ">>> if len(rows(2)[1]) == 2:\n...     print('oui')\n... else:\n...     print('non')\noui\n",
        ">>> total = 0\n>>> for s in rows(3):\n...     total += len(s)\n>>> total\n6\n",
        ">>> for s in rows(2):\n...     print(s.rjust(3))\n  *\n **\n",
        ">>> for s in rows(2):\n...     print(s)\n...     print()\n*\n<BLANKLINE>\n**\n<BLANKLINE>\n",
        ">>> for n in (1, 2):\n...     assert len(rows(n)[-1]) == n\n",
        "!!! example\n\n    >>> for s in rows(2):\n    ...     print(s)\n    *\n    **\n",
    ],
)
def test_an_example_with_a_block_is_a_case(checks, engine, tmp_path, example):
    exercise, warnings = import_one(checks, tmp_path, {"sujet.md": f">>> rows(1)\n['*']\n\n{example}", "corr.py": ROWS})
    assert "left out" not in warnings
    assert len(engine.key(exercise, 0).entries) == 2
    assert engine.grade(exercise, ROWS.replace("'*' * i", "i * '*'")).verdict == "passed"
    assert engine.grade(exercise, ROWS.replace("'*' * i", "'*'")).verdict != "passed"


@pytest.mark.parametrize(
    ("example", "said"),
    [
        (">>> triple(un nombre)\n3\n", "This example is not Python"),
        (">>> triple(5)\n", "This example shows no result"),
        (">>> for n in (1, 2):\n...     print(triple(n))\n3\n7\n", "This example is left out"),
    ],
)
def test_an_example_that_is_left_out_is_named_with_its_line(checks, tmp_path, example, said):
    _, warnings = import_one(checks, tmp_path, {"enonce.md": f"{EXAMPLE}\n{example}", "solution.py": RIGHT})
    assert f"enonce.md, line 8: {said}" in warnings


@pytest.mark.parametrize("form", ["unittest", "pytest", "conftest", "examples"])
def test_an_exercise_with_no_starter_gets_the_signature(checks, tmp_path, form):
    exercise, _ = import_one(checks, tmp_path, GOOD[form])
    assert exercise.starter == "def triple(n):\n    ...\n"


@pytest.mark.parametrize(
    ("solution", "starter"),
    [
        (
            "def _aide(n):\n    return n\ndef f(t: list[int], *, k=2) -> int:\n    '''Somme.'''\n    return _aide(k)",
            'def f(t: list[int], *, k=2) -> int:\n    """Somme."""\n    ...\n',
        ),
        ("f = lambda x, y: x + y", "def f(x, y):\n    ...\n"),
        ("from functools import cache\n@cache\ndef f(n):\n    return n", "def f(n):\n    ...\n"),
        (
            "import math\nfrom typing import Any\nPAS = 2\ndef f(x: Any, pas=PAS):\n    return math.sqrt(x)",
            "from typing import Any\n\n\nPAS = 2\n\n\ndef f(x: Any, pas=PAS):\n    ...\n",
        ),
        (
            "class f:\n    def __init__(self):\n        self.t = []\n    def _aide(self):\n        return 1\n"
            "    @property\n    def haut(self):\n        return self.t[-1]",
            "class f:\n\n    def __init__(self):\n        ...\n\n    @property\n    def haut(self):\n        ...\n",
        ),
    ],
)
def test_a_derived_starter_loads_and_shows_nothing_of_the_method(solution, starter):
    assert starters.derived(solution, {"f"}) == starter
