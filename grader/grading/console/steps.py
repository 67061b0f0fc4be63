"""The way into the console: give it a session and a request, and it returns the session with the answer on screen."""

from dataclasses import replace

from grader.exercise.model import Exercise
from grader.exercise.paper import Paper
from grader.grading import paper_source
from grader.grading.console import playing, python, queries
from grader.grading.console.session import Exchange, Request, Session
from grader.grading.engine import Engine
from grader.i18n import say
from grader.sandbox.pace import UNHURRIED, OutOfPatienceError, Pace

# The rules of a console that has no exercise: no ban, no given code, and the usual limits with more time.
SCRATCH = Exercise(
    "scratch",
    {
        "prompt.md": b"---\nlimits: {time: 5}\n---\n# Scratch\n",
        "cases.py": b"from grader.cases import show\nshow('0')\n",
        "solution.py": b"",
    },
)


def has_something_to_run(exercise: Exercise, code: str) -> bool:
    """Say whether Run needs the console. A program that only defines things can wait for the first typed line."""
    if exercise.is_sql:
        return bool(Paper.unpacked(code).main.strip())
    return python.may_show_something(paper_source.joined(code))


def advance(
    engine: Engine,
    exercise: Exercise,
    code: str,
    session: Session,
    request: Request,
    *,
    turn: int = 1,
    variant: int = 0,
    pace: Pace = UNHURRIED,
) -> Session:
    """Answer a session's request number `turn`. `code` is its packed paper. Raises as `Engine.run` does."""
    if session.seconds > pace.longest:
        raise OutOfPatienceError
    if request.is_program_changed and not (exercise.is_sql or session.knows_of_change or session.is_waiting):
        note = say("Your program has changed since it was run. Press Run to use the new one here.")
        session = replace(session, knows_of_change=True).showing(Exchange(turn, notes=(note,)))
    if exercise.is_sql:
        return queries.advance(engine.sandbox, exercise, Paper.unpacked(code).main, session, request, turn, pace)
    key = playing.without_answers(engine.key(exercise, variant, pace))
    return python.advance(key, code, session, request, turn)
