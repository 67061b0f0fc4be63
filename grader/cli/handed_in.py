"""Reads what `grader grade` is given: one file of code, or a folder of files and answers."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from grader.exercise import paper_files
from grader.exercise.model import Exercise
from grader.exercise.paper import ANSWERS_FILE, MAIN, Paper, is_answers_file
from grader.grading import source
from grader.grading.report import Explanation, Verdict
from grader.i18n import GraderError, say

# UTF-8 takes up to four bytes a character, after a byte-order mark.
_MAX_BYTES = 4 * source.MAX_SOURCE + 3
# A paper has far fewer files. This only stops the reading of a folder that was given by mistake.
_MAX_FILES = 500


class RefusedError(Exception):
    """The work cannot be graded as it is, by the student's own doing."""

    def __init__(self, verdict: Verdict, explanation: Explanation) -> None:
        super().__init__(explanation.text.en)
        self.verdict = verdict
        self.explanation = explanation


def read(exercise: Exercise, name: str) -> str:
    """Return the packed paper. Raises RefusedError, or GraderError if the disk cannot be read."""
    path = Path(name)
    try:
        if path.is_dir():
            paths = itertools.islice(_files_under(path), _MAX_FILES)
            return _of_files(exercise, {file.relative_to(path).as_posix(): _start_of(file) for file in paths})
        if is_answers_file(path.name):
            return _of_files(exercise, {ANSWERS_FILE: _start_of(path)})
        return _of_one_file(exercise, _start_of(path))
    except OSError as error:
        raise GraderError(say("Cannot read %(path)s: %(cause)s", path=name, cause=error)) from error


def _files_under(folder: Path) -> Iterator[Path]:
    """Yield the files that may be part of a paper, without entering the folders of tools."""

    def refuse(error: OSError) -> None:
        raise error

    for parent, subfolders, names in os.walk(folder, onerror=refuse):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name != "venv")
        for name in sorted(names):
            is_of_paper = is_answers_file(name) or name.lower().endswith((".py", ".sql"))
            if is_of_paper and Path(parent, name).is_file():
                yield Path(parent, name)


def _start_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_MAX_BYTES + 1)


def _of_files(exercise: Exercise, files: dict[str, bytes]) -> str:
    try:
        return paper_files.read(files, is_one_program=not exercise.starter_paper.has_several_files).packed()
    except GraderError as error:
        raise RefusedError(Verdict.SYNTAX, Explanation("unreadable_files", error.text)) from error


def _of_one_file(exercise: Exercise, data: bytes) -> str:
    if len(data) > _MAX_BYTES:
        raise RefusedError(Verdict.FORBIDDEN, source.too_long())
    try:
        return Paper({MAIN: source.decode(data, exercise.suffix)}).packed()
    except GraderError as error:
        raise RefusedError(Verdict.SYNTAX, Explanation("not_text", error.text)) from error
