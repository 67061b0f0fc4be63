"""A paper as the fields of a form: `code` for the main file, `file:NAME` for the others, and `answer:NAME`."""

from flask import request

from grader.exercise.paper import MAIN, Answer, Paper
from grader.web.context import field

FILE_PREFIX = "file:"
ANSWER_PREFIX = "answer:"
# This field names each question whose answer is ticks, since one tick alone looks like a typed answer.
_CHOICE = "choice"


def field_of_file(name: str) -> str:
    return "code" if name == MAIN else FILE_PREFIX + name


def of_paper(paper: Paper) -> dict[str, Answer]:
    """Return the fields that show a paper."""
    files = {field_of_file(name): text for name, text in paper.files.items()}
    return files | {ANSWER_PREFIX + name: answer for name, answer in paper.answers.items()}


def _names_with(prefix: str) -> list[str]:
    return [name.removeprefix(prefix) for name in request.form if name.startswith(prefix)]


def sent_files() -> dict[str, str]:
    """Return the texts of the `file:` fields, by the names of their files."""
    return {name: field(FILE_PREFIX + name) for name in _names_with(FILE_PREFIX)}


def _sent_answer(name: str) -> Answer:
    values = [value.replace("\r\n", "\n") for value in request.form.getlist(ANSWER_PREFIX + name)]
    are_ticks = len(values) > 1 or name in request.form.getlist(_CHOICE)
    return tuple(sorted(set(values))) if are_ticks else values[0]


def has_paper() -> bool:
    """Say whether the request comes from an editor's form. That of an exercise with no code has no `code`."""
    return "code" in request.form or "editor" in request.form


def sent_paper() -> Paper:
    program = Paper.unpacked(field("code"))
    answers = {name: _sent_answer(name) for name in _names_with(ANSWER_PREFIX)}
    return Paper({**program.files, **sent_files()}, {**program.answers, **answers})


def sent_code() -> str:
    """Return the request's paper, packed."""
    return sent_paper().packed()
