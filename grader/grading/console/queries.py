"""Answers a request to a console of SQL. Each query runs after the earlier ones, on the exercise's database."""

from dataclasses import replace

from grader.exercise.model import Exercise
from grader.grading.console.session import Entry, Exchange, Request, Session
from grader.sandbox.pace import Pace
from grader.sandbox.protocol import Sandbox


def advance(
    sandbox: Sandbox, exercise: Exercise, code: str, session: Session, request: Request, turn: int, pace: Pace
) -> Session:
    """Return the session once it has answered a request. Only Run sends the editor's `code` to the database."""
    # A server that has no SQL exercise does not load this.
    from grader.grading.sql import console as sql_console

    is_run = request.kind == "run"
    entries = (*session.entries, Entry(code if is_run else request.text))
    detail = sql_console.run(sandbox, exercise, [entry.code for entry in entries], pace)
    # An error of SQLite's leaves what the statements before it did. What met a limit is not run again.
    if not detail.explanation or detail.python:
        session = replace(session, entries=entries)
    if detail.explanation and not is_run:  # Its line is not one of the editor's.
        detail = replace(detail, explanation=replace(detail.explanation, line=None))
    return session.showing(Exchange(turn, None if is_run else request.text, detail=detail))
