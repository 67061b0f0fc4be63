"""Applies the `bans` and the `requires` of the front matter to SQL, as words outside texts and comments."""

from grader.exercise.model import Exercise
from grader.exercise.problems import Place
from grader.grading.causes import cause
from grader.grading.sql.script import Script
from grader.sandbox.protocol import End, Error, Frame, Outcome


def breach(exercise: Exercise, source: str) -> Outcome | None:
    """Return the first breach, as the policy would report one of a Python program."""
    settings = exercise.settings
    script = Script(source)
    for word in settings.bans:
        if token := script.has_phrase(word):
            return Outcome(End.FORBIDDEN, error=Error("ban", name=word), stack=(Frame(script.line(token), ""),))
    for word in settings.requires:
        if script.tokens and not script.has_phrase(word):
            return Outcome(End.FORBIDDEN, error=Error("requires", name=word))
    return None


def require_kept_by_solution(exercise: Exercise, solution: str) -> None:
    if found := breach(exercise, solution):
        raise Place("solution.sql", found.line or 1).error(cause(found))
