"""What is wrong with an exercise, and where: a problem names a file, and a line if it has one."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.i18n import GraderError, Text, say


class ExerciseError(GraderError):
    """The exercise is at fault, not the submission. Its text is a `Problem` whenever one file is to blame."""


@dataclass(frozen=True)
class Problem(Text):
    """A sentence that starts by naming a place in an exercise. A warning has this form too."""

    file: str
    line: int | None
    # The sentence without its place.
    what: Text

    @property
    def place(self) -> "Place":
        return Place(self.file, self.line)


@dataclass(frozen=True)
class Place:
    """A file of an exercise, or a line of it, counted from 1."""

    file: str
    line: int | None = None

    @staticmethod
    def at_offset(file: str, text: str, offset: int) -> "Place":
        """Return the place of the character at `offset` in a file's text."""
        return Place(file, text.count("\n", 0, offset) + 1)

    @property
    def name(self) -> Text:
        if self.line is None:
            return Text(self.file, self.file)
        return say("%(file)s, line %(line)s", file=self.file, line=self.line)

    def problem(self, what: Text) -> Problem:
        """Return `what`, said of this place."""
        sentence = say("%(place)s: %(what)s", place=self.name, what=what)
        return Problem(sentence.fr, sentence.en, self.file, self.line, what)

    def error(self, what: Text) -> ExerciseError:
        return ExerciseError(self.problem(what))


def reworded(original: Text, reword: Callable[[Text], Text]) -> Text:
    """Return what `reword` makes of a sentence. A problem keeps its place, and still starts with it."""
    if isinstance(original, Problem):
        return original.place.problem(reword(original.what))
    return reword(original)
