"""An exercise's hints, which a student opens one at a time."""

import html
import itertools
import re

from grader.exercise import markup
from grader.exercise.model import Exercise, without_code_blocks

_SEPARATOR = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)


def texts(exercise: Exercise, language: str) -> list[str]:
    """Return each hint as Markdown. In their file, a line of three dashes stands between two hints."""
    whole = exercise.read(exercise.file_for("hints", language))
    separators = _SEPARATOR.finditer(without_code_blocks(whole))
    bounds = [(0, 0), *(separator.span() for separator in separators), (len(whole), len(whole))]
    pieces = [whole[start:end] for (_, start), (end, _) in itertools.pairwise(bounds)]
    return [piece.strip("\n") for piece in pieces if piece.strip()]


def rendered(exercise: Exercise, language: str) -> list[str]:
    """Return each hint as safe HTML. One that does not render is shown as it was typed, and `check` warns of it."""
    pages = []
    for text in texts(exercise, language):
        try:
            pages.append(markup.render(text, exercise.files))
        except markup.MarkupError:
            pages.append(f'<p class="lines">{html.escape(text)}</p>')
    return pages
