"""Warns of an English prompt that no longer says what the French one does."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator

from grader.authoring import pycode
from grader.exercise import folders
from grader.exercise.model import FRONT_MATTER, Exercise
from grader.exercise.problems import Place, Problem
from grader.grading import paper_source
from grader.i18n import say

_CALLED_NAME = re.compile(r"`([^\W\d]\w*)\([^`]*`")
_IMAGE = re.compile(r"!\[[^]]*\]\([^)]*\)")

_Comparison = Callable[[Exercise, Exercise, str], bool]


def warnings(exercise: Exercise, forerunners: Iterable[Exercise]) -> Iterator[Problem]:
    """`forerunners` are the exercise's published revisions and those of its original, oldest first."""
    french_file, english_file = exercise.file_for("prompt", "fr"), exercise.file_for("prompt", "en")
    if french_file == english_file:
        return
    forerunners = list(forerunners)
    has_old_text = _was_left_behind(exercise, [*forerunners, *_bundled()], _has_same_text)
    # Two exercises may well have the same title, so those that are bundled prove nothing here.
    if has_old_text or _was_left_behind(exercise, forerunners, _has_same_title):
        advice = say(
            "This translation has not changed, while %(file)s has: a student who reads English gets the old prompt. "
            "Update it, or remove it.",
            file=french_file,
        )
        text = exercise.read(english_file)
        title_offset = len(text) - len(FRONT_MATTER.sub("", text).lstrip())
        yield Place.at_offset(english_file, text, title_offset).problem(advice)
    else:
        yield from _names_of_another_exercise(exercise, english_file)


@functools.cache
def _bundled() -> list[Exercise]:
    """Return the exercises that come with the grader. A folder that was copied from one has no other history."""
    return [folders.load(folder) for folder in folders.under(folders.BUNDLED)]


def _has_same_text(exercise: Exercise, forerunner: Exercise, language: str) -> bool:
    return _words(exercise.prompt(language)) == _words(forerunner.prompt(language))


def _words(prompt: str) -> list[str]:
    """Return the words of a prompt. Its images are left out, since an upload adds one to every language."""
    return _IMAGE.sub("", prompt).split()


def _has_same_title(exercise: Exercise, forerunner: Exercise, language: str) -> bool:
    """A copy's title has a word more than its original's, which does not make it another."""
    return exercise.title[language].startswith(forerunner.title[language])


def _was_left_behind(exercise: Exercise, forerunners: list[Exercise], is_same: _Comparison) -> bool:
    """Say whether the English text, or title, was written for another French one.

    Publishing it unchanged beside a new French prompt does not make it right, so of the exercise's own revisions only
    the first that had it counts.
    """
    had_it = [forerunner for forerunner in forerunners if is_same(exercise, forerunner, "en")]
    originals = [forerunner for forerunner in had_it if forerunner.slug != exercise.slug]
    sources = originals or had_it[:1]
    return bool(sources) and not any(is_same(exercise, source, "fr") for source in sources)


def _names_of_another_exercise(exercise: Exercise, english_file: str) -> Iterator[Problem]:
    """Warn if the translation names an unknown function, and none of those that the French prompt asks for."""
    french, english = exercise.prompt("fr"), exercise.prompt("en")
    solution = paper_source.joined(exercise.solution)
    asked_for = set(_CALLED_NAME.findall(french)) & pycode.defined(solution)
    if not asked_for or any(re.search(rf"\b{name}\b", english) for name in asked_for):
        return
    known = french + solution + exercise.preamble
    for call in _CALLED_NAME.finditer(english):
        if not re.search(rf"\b{call[1]}\s*\(", known):
            advice = say(
                "This translation asks for `%(name)s`, and the French prompt for `%(asked)s`. Update it, or remove it.",
                name=call[1],
                asked=min(asked_for),
            )
            yield exercise.place_of(call[0], english_file).problem(advice)
            return
