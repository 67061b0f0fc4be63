"""Small invented collections, one a format."""

import json

from grader.exercise import archives

RIGHT = "def triple(n):\n    return 3 * n\n"
STUB = "def triple(n):\n    ...\n"
PUBLIC, SECRET = "assert triple(1) == 3\n", "for n in range(5):\n    assert triple(n) == n + n + n\n"
EXAMPLE = "Tripler.\n\n```pycon\n>>> triple(2)\n6\n```\n"
HEADER = "# --- HDR ---#\nTROIS = 3\n# --- HDR ---#\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="20" height="20"/></svg>'
PAGE = """\
---
author: Équipe inventée
license: CC BY-SA 4.0
title: Tripler
---

Calculez $3 \\times n$ :warning:

![un carré](images/carre.svg){: .center width=30% }

!!! example "Exemples"

    === "Un"

        ```pycon
        >>> triple(1)
        3
        ```

    === "Deux"

        Six.

{{ IDE('exo', SANS="sorted, max ; .find AST: for **", MAX=2) }}

??? success "Solution"

    Multipliez par trois.
"""
UNITTEST = "import unittest\nfrom triple import triple\n\nclass T(unittest.TestCase):\n"
UNITTEST += "    def test_it(self):\n        self.assertEqual([triple(1), triple(4)], [3, 12])\n"


def sections(**named):
    return "".join(f"# ----- PYODIDE:{name} ----- #\r\n{text}" for name, text in named.items())


def encoded(code):
    return code.replace("\n", "bksl-nl").replace("_", "py-und").replace("*", "py-str")


def task_info(offset=26):
    """Return the description of a JetBrains task. By default its placeholder is the `3 * n` of `RIGHT`."""
    return f"""\
type: edu
custom_name: Tripler
files:
  - name: triple.py
    placeholders:
      - offset: {offset}
        length: 5
        placeholder_text: None
  - name: tests/test_task.py
    visible: false
"""


# The last two have no solution, and no examples.
FIVE = {
    "ex1.md": EXAMPLE,
    "ex1.py": RIGHT,
    "ex2.md": ">>> double(2)\n4\n",
    "ex2_solution.py": "def double(n):\n    return 2 * n\n",
    "ex3.md": ">>> carre(3)\n9\n",
    "ex3_corr.py": "def carre(n):\n    return n * n\n",
    "ex4.md": ">>> cube(2)\n8\n",
    "ex5.md": "Écrire `moitie`.",
    "ex5.py": "def moitie(n):\n    return n / 2\n",
}
ENSI = {
    "sujet.md": PAGE,
    "images/carre.svg": SVG,
    "exo.py": HEADER + STUB + "\n# Tests\n" + PUBLIC,
    "0123456789abcdef0123456789abcdef/exo_corr.py": HEADER + RIGHT.replace("3", "TROIS") + "# tests\n" + PUBLIC,
    "exo_test.py": SECRET,
    "exo_REM.md": "Trois fois.",
}
GOOD = {
    "e-nsi": ENSI,
    "benchmark": {
        "exo1.py": STUB,
        "exo1_corr.py": RIGHT,
        "exo1_test.py": "b1 = ['triple(1) == 3']\nb2 = ('triple(4) == 12',)\nbenchmark = [b1, b2]",
    },
    "encoded": {"exo.py": encoded(STUB), "exo_corr.py": encoded(RIGHT), "exo_test.py": encoded(SECRET)},
    "sections": {
        "index.md": PAGE,
        "exo.py": sections(
            env="@auto_run\ndef _():\n    terminal_message('key', 'hello')\n",
            code=STUB,
            corr=RIGHT,
            tests=PUBLIC,
            secrets="assert 'def' in __USER_CODE__\n## {{ .snippets:check | LAST -> 5 }}\n",
            REM='"""Trois fois."""\n',
        ),
        ".snippets.py": sections(check=SECRET.replace("5", "LAST")),
    },
    "exercism": {
        ".meta/config.json": json.dumps(
            {"files": {"solution": ["triple.py"], "test": ["triple_test.py"], "example": [".meta/example.py"]}}
        ),
        ".meta/example.py": RIGHT,
        ".docs/instructions.md": "# Instructions\n\n~~~~exercism/note\nThree times.\n~~~~\n",
        "triple.py": STUB,
        "triple_test.py": UNITTEST,
    },
    "jetbrains": {
        "task-info.yaml": task_info(),
        "task.md": 'Write <code>triple</code>, as [before](course://a/b).\n\n<div class="hint">Use `*`.</div>',
        "triple.py": RIGHT,
        "tests/test_task.py": UNITTEST,
    },
    "learnpack": {
        "README.md": "# `01` Triple",
        "app.py": STUB,
        "solution.hide.py": RIGHT,
        "test.py": "import pytest\n@pytest.mark.it('Triples')\ndef test_it(app):\n    assert app.triple(4) == 12",
    },
    "unittest": {"README.md": "# Triple", "triple.py": RIGHT, "tests/test_triple.py": UNITTEST},
    "pytest": {
        "solution.py": RIGHT,
        "test_it.py": "from solution import *\ndef test_it():\n    assert triple(4) == 12",
    },
    "conftest": {
        "triple.py": RIGHT,
        "conftest.py": "import pytest, sys\nsys.path.append(__file__)\n@pytest.fixture\ndef n():\n    return 4",
        "tests/conftest.py": "import pytest\nTIMES = 3\n@pytest.fixture()\ndef thrice(n):\n    yield TIMES * n",
        "tests/test_triple.py": "from triple import triple\ndef test_it(thrice):\n    assert triple(4) == thrice",
    },
    "curled quotes": {
        "enonce.md": ">>> triple(‘a’)\n‘aaa’\n>>> triple('l’')\n'l’l’l’'\n",
        "solution.py": RIGHT,
    },
    "examples": {
        "enonce.md": "Tripler.\n```python\n>>> n = 4\n>>> triple(n)\n12\n>>> print(triple(1))\n3\n```\n",
        "correction.md": f"```python linenums='1'\n{RIGHT}```",
    },
}
BAD = {
    "no tests": {"exo.py": STUB, "exo_corr.py": RIGHT, "exo_test.py": "benchmark = []"},
    "no solution": {"exo.py": STUB, "exo_test.py": SECRET},
    "does nothing": {"exo.py": STUB, "exo_corr.py": RIGHT, "exo_test.py": "assert callable(triple)"},
    "3 ≠ 4": {"exo.py": STUB, "exo_corr.py": RIGHT, "exo_test.py": "assert triple(1) == 4"},
    "needs a browser": {"exo.py": sections(env="import js\n", corr=RIGHT, tests=PUBLIC)},
    "lost its indentation": {"exo.py": STUB, "exo_corr.py": encoded(RIGHT.replace("    ", "")), "exo_test.py": SECRET},
    "inclusion cannot": {"exo.py": sections(corr=RIGHT, tests="## {{ :tests }}\n")},
    "cannot be followed": {"exo.py": sections(corr=RIGHT, tests="## {{ ../../outside:tests }}\n")},
    "the statement has `4`": {"enonce.md": ">>> triple(1)\n4\n", "solution.py": RIGHT},
    "the statement has `1`": {
        "enonce.md": ">>> f()\n1\n",
        "solution.py": "import random\nf = lambda: random.randint(0, 1)",
    },
    "config.json": {".meta/config.json": "[]", "a.py": ""},
}


def files_of(*collections):
    named = [files for each in collections for files in each.values()]
    return {f"n{n:02}/{name}": text.encode() for n, files in enumerate(named) for name, text in files.items()}


def zipped(files, folder=""):
    return archives.packed({name: text.encode() for name, text in files.items()}, folder)
