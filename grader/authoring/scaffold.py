"""The files of a new exercise: a small one that passes `check`, to be rewritten.

Each kind has a folder under `templates/`, in French. In English, a file such as `cases.en.py` stands for `cases.py`.
"""

import functools
from enum import StrEnum
from pathlib import Path

from grader.i18n import LANGUAGES, Text, say

_TEMPLATES = Path(__file__).with_name("templates")


class Kind(StrEnum):
    """What a new exercise asks students to write."""

    FUNCTION = "function"
    TURTLE = "turtle"
    PLOT = "plot"
    IMAGE = "image"
    ARRAY = "array"
    SQL = "sql"
    LAB = "lab"
    QUIZ = "quiz"

    @property
    def label(self) -> Text:
        return {
            Kind.FUNCTION: say("A function or a program"),
            Kind.TURTLE: say("A drawing, with the turtle"),
            Kind.PLOT: say("A plot, with matplotlib"),
            Kind.IMAGE: say("An image, with Pillow"),
            Kind.ARRAY: say("An array, with numpy"),
            Kind.SQL: say("A query, in SQL"),
            Kind.LAB: say("A lab or an exam: several files, and questions"),
            Kind.QUIZ: say("Answers to questions, with no code"),
        }[self]


def _template(kind: Kind, language: str) -> dict[str, bytes]:
    folder = _TEMPLATES / kind
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts]
    contents = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    french = {name: content for name, content in contents.items() if ".en." not in name}
    english = {name.replace(".en.", "."): content for name, content in contents.items() if ".en." in name}
    return french if language == "fr" else french | english


@functools.cache
def question() -> Text:
    """Return the sentence in which the first kind's template asks for its function."""
    prompts = {language: _template(Kind.FUNCTION, language)["prompt.md"].decode() for language in LANGUAGES}
    return Text(**{language: prompt.splitlines()[2] for language, prompt in prompts.items()})


def files(title: str, language: str, kind: Kind = Kind.FUNCTION) -> dict[str, bytes]:
    """Return the files of a new exercise of that kind, in one language."""
    # The list of commands imports this module for `Kind`, and must not wait for pydantic.
    from grader.exercise.model import retitled, text_of

    template = _template(kind, language)
    return template | {"prompt.md": retitled(text_of(template["prompt.md"]), title).encode()}
