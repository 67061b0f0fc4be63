"""Understands the CodeRunner templates that only put code around the student's answer.

A template is a Twig program that builds what each test runs. Twig itself is not run here.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.authoring import pycode
from grader.authoring.importing import statements
from grader.exercise.model import ExerciseError
from grader.i18n import say

_TWIG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_VARIABLE = re.compile(r"\{\{-?\s*([\w.]+)\s*(\|\s*e(?:scape)?\(\s*['\"]py(?:thon)?['\"]\s*\)\s*)?-?\}\}")
_ANSWER = re.compile(r"(?m)^\{\{-?\s*STUDENT_ANSWER\s*-?\}\}[ \t]*$")
_LOOP = re.compile(r"\{%-?\s*for TEST in TESTCASES\s*-?%\}(.*)\{%-?\s*endfor\s*-?%\}\s*\Z", re.DOTALL)
# Twig's comments, the copy of the answer as a string, and what separates the outputs of two tests.
_BOILERPLATE = re.compile(
    r"\{#.*?#\}|^__student_answer__ *= *\"\"\"\{\{[^\n]*\}\}\"\"\"|^SEPARATOR *=[^\n]*"
    r"|\{%-?\s*if not loop\.last\s*-?%\}\s*print\([^\n]*\)\s*\{%-?\s*endif\s*-?%\}",
    re.DOTALL | re.MULTILINE,
)
_FIELDS_OF_A_TEST = ("testcode", "extra", "stdin")


@dataclass(frozen=True)
class Template:
    """The code that comes before the answer, and the code of each test, in which `{{ TEST.… }}` is still to fill."""

    before: str = ""
    each_test: str = "{{ TEST.testcode }}"


def _refusal(what: str) -> ExerciseError:
    text = say("Its template does more than put tests after the answer: `%(what)s`.", what=" ".join(what.split())[:100])
    return ExerciseError(text)


def filled(text: str, variables: Mapping[str, Any]) -> str:
    """Return `text` with the values of those of Twig's `{{ name }}` that are in `variables`."""

    def value(found: re.Match[str]) -> str:
        if not isinstance(variables.get(found[1]), str | int | float) or isinstance(variables[found[1]], bool):
            return found[0]
        written = str(variables[found[1]])
        return written.replace("\\", "\\\\").replace('"', '\\"') if found[2] else written

    return _VARIABLE.sub(value, text)


def first_twig(text: str) -> str | None:
    found = _TWIG.search(text)
    return found[0] if found else None


def _without_echo(code: str) -> str:
    """Drop the usual `input` that prints what it reads, as a keyboard would. Here, what is typed is never compared."""
    steps = statements.of(code)
    echoes = [step for step in steps if step.binds == {"input"} and "print" in step.reads]
    saved_inputs = [step for step in steps if echoes and re.fullmatch(r"\w+ *= *input", step.code)]
    return statements.joined(step for step in steps if step not in echoes + saved_inputs)


def understood(source: str, variables: Mapping[str, Any]) -> Template:
    """Return what a template does, or raise ExerciseError with the part of it that cannot be carried over."""
    source = filled(_BOILERPLATE.sub("", source), variables)
    pieces = _ANSWER.split(source)
    if len(pieces) != 2:
        line = re.search(r".*STUDENT_ANSWER.*", source)
        raise _refusal(line[0] if line else source.strip())
    before, after = pieces
    once, each_test = "", after
    if loop := _LOOP.search(after):
        once, each_test = after[: loop.start()], loop[1]
    blanks = {f"TEST.{field}": "" for field in _FIELDS_OF_A_TEST}
    if twig := first_twig(before + once + filled(each_test, blanks)):
        raise _refusal(twig)
    for code in (before, once):
        if not pycode.parsed(code):
            raise _refusal(code.strip())
    # Definitions can come before the answer as well as after it. The rest needs the answer, so each test repeats it.
    steps = statements.of(once)
    definitions = statements.joined(step for step in steps if step.is_definition or step.is_import)
    actions = statements.joined(step for step in steps if not (step.is_definition or step.is_import))
    return Template(f"{_without_echo(before)}\n\n\n{definitions}".strip(), f"{actions}\n{each_test.strip()}".strip())
