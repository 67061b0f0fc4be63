"""Builds small exercises and papers of several files."""

import textwrap

from grader.exercise.model import Exercise
from grader.exercise.paper import Paper

MAIN = "from tools import double, half\n\ndef quadruple(n):\n    return double(double(n))\n"
TOOLS = "def double(n):\n    return 2 * n\n\ndef half(n):\n    return n // 2\n"
SOLUTION = {"main": MAIN, "tools": TOOLS}
CASES = """
section("quadruple", points=1)
show("quadruple(n)", n=3)
hide("quadruple(n)", n=7351)
section("half", points=3)
show("half(n)", n=8)
hide("half(n)", n=7351)
"""


def folder(path, **modules):
    """Return the files of one folder, from their texts by module name."""
    return {f"{path}/{name}.py": text for name, text in modules.items()}


def lab_files(solution=SOLUTION, cases=CASES, front="", others=None):
    files = {
        "prompt.md": f"---\n{front}\n---\n# Lab\n\n{{{{ examples }}}}\n",
        "cases.py": "from grader.cases import *\n" + textwrap.dedent(cases),
        **folder("solution", **solution),
        **(others or {}),
    }
    return {name: text if isinstance(text, bytes) else textwrap.dedent(text).encode() for name, text in files.items()}


def lab(*args, **kwargs):
    return Exercise("lab", lab_files(*args, **kwargs))


def paper(main=MAIN, **modules):
    """Return a packed paper, from the texts of its files by module name."""
    return Paper({f"{name}.py": textwrap.dedent(text) for name, text in {"main": main, **modules}.items()}).packed()
