"""Warns of what is left from a template in an exercise whose solution has become another."""

import functools
from collections.abc import Iterator

from grader.authoring import pycode, scaffold
from grader.exercise.model import Exercise
from grader.exercise.problems import Place, Problem
from grader.i18n import LANGUAGES, say


@functools.cache
def _templates() -> list[Exercise]:
    return [
        Exercise(kind, scaffold.files("Template", language, kind)) for kind in scaffold.Kind for language in LANGUAGES
    ]


def _question_of(template: Exercise) -> str:
    """Return the first line of the paragraph that asks for the work, which is the longest."""
    return max(template.prompt("fr").split("\n\n"), key=len).strip().splitlines()[0]


def _answers_another_question(exercise: Exercise, template: Exercise) -> bool:
    if template.is_sql:
        # A teacher may add rows, or write the same query otherwise. One who does both has most likely moved on.
        return exercise.database != template.database and exercise.solution != template.solution
    if not template.has_code:
        return False  # Its questions are checked against cases.py.
    asked = {name for source in template.solution_paper.files.values() for name in pycode.functions_and_classes(source)}
    return all(asked.isdisjoint(pycode.defined(source)) for source in exercise.solution_paper.files.values())


def warnings(exercise: Exercise) -> Iterator[Problem]:
    """Yield a warning for a template's question, and for its starter in SQL. A starter in Python has its own check."""
    prompt = exercise.read("prompt.md")
    for template in _templates():
        question = _question_of(template)
        if question in prompt and _answers_another_question(exercise, template):
            advice = say("This is still the template's question, and the solution answers another. Write your own.")
            yield exercise.place_of(question, "prompt.md").problem(advice)
        if template.is_sql and exercise.starter == template.starter and _answers_another_question(exercise, template):
            advice = say("This is still the template's starter, and the solution answers another question. Rewrite it.")
            yield Place("starter.sql", 1).problem(advice)
