"""A paper is all that a student writes for one exercise: its files, and the answers to its questions.

Drafts, runs and submissions hold a paper as one text. A paper that is only a program is that program's own text.
"""

import contextlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import TypeAdapter

# The file that is loaded. The one file of an SQL exercise is kept under this name too.
MAIN = "main.py"
ANSWERS_FILE = "answers.json"

# It starts the text of any other paper, and JSON follows. No program starts so, since Python and SQL refuse its first
# character. It is stored: never change it.
_MARK = "\x01paper "

# The texts of the ticked options for a choice, and what was typed for any other question.
Answer = str | tuple[str, ...]


@dataclass(frozen=True)
class Paper:
    """The files and the answers, each by name. `files` always has `MAIN`, which comes first."""

    files: Mapping[str, str]
    answers: Mapping[str, Answer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Equal papers must have equal texts, whatever the order of a form's fields, and whatever was left blank.
        others = {name: self.files[name] for name in sorted(self.files) if name != MAIN}
        given = {name: answer for name, answer in sorted(self.answers.items()) if answer}
        object.__setattr__(self, "files", {MAIN: self.files.get(MAIN, "")} | others)
        object.__setattr__(self, "answers", given)

    @property
    def main(self) -> str:
        return self.files[MAIN]

    @property
    def has_several_files(self) -> bool:
        return len(self.files) > 1

    def packed(self) -> str:
        """Return the one text that stands for this paper."""
        is_only_a_program = not self.has_several_files and not self.answers
        if is_only_a_program and not self.main.startswith(_MARK):
            return self.main
        return _MARK + json.dumps({"files": self.files, "answers": self.answers}, ensure_ascii=False)

    @staticmethod
    def unpacked(text: str) -> "Paper":
        """Read what `packed` wrote. Any other text is a program."""
        if text.startswith(_MARK):
            with contextlib.suppress(ValueError, RecursionError):
                return _ADAPTER.validate_python(json.loads(text.removeprefix(_MARK)))
        return Paper({MAIN: text})


_ADAPTER = TypeAdapter(Paper)


def is_answers_file(path: str) -> bool:
    """Say whether a file is meant to hold answers, in whichever folder and whatever the case of its name."""
    return path.rpartition("/")[2].lower() == ANSWERS_FILE
