"""Builds small exercises that have questions, and papers that answer them."""

import re
import textwrap

from grader.exercise.model import Exercise
from grader.exercise.paper import MAIN, Paper
from tests.support import DOUBLE


def lab_files(cases, solution=DOUBLE, *, prompt=None, front="", files=None):
    """Unless a `prompt` is given, it places every question of `cases`. With no `solution`, there is no code."""
    if prompt is None:
        names = re.findall(r'(?:ask_\w+|checkpoint)\((?:name=)?"(\w+)"', cases)
        prompt = "".join(f"Wording of {name}.\n\n{{{{ {name} }}}}\n\n" for name in dict.fromkeys(names))
    texts = {
        "prompt.md": f"---\n{front}\n---\n# Lab\n\n{textwrap.dedent(prompt)}",
        "cases.py": "from grader.cases import *\n" + textwrap.dedent(cases).lstrip("\n"),
    }
    if solution is not None:
        texts["solution.py"] = solution
    return {name: textwrap.dedent(text).encode() for name, text in (texts | (files or {})).items()}


def lab(*arguments, **options):
    return Exercise("lab", lab_files(*arguments, **options))


def paper(code=DOUBLE, /, **answers):
    return Paper({MAIN: code}, answers).packed()
