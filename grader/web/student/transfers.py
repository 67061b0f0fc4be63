"""Takes a paper to a student's computer and back: one file, or a zip that `grader grade` accepts once unzipped."""

import io
import zipfile
import zlib
from collections.abc import Collection

from flask import request, send_file
from flask.typing import ResponseReturnValue

from grader.classroom import zip_names
from grader.classroom.errors import RefusedError
from grader.classroom.work import papers, submissions
from grader.classroom.work.workspace import Workspace
from grader.exercise import archives, paper_files
from grader.exercise.model import Exercise
from grader.exercise.paper import ANSWERS_FILE, MAIN, Paper
from grader.grading.questions.model import Question
from grader.i18n import GraderError, say
from grader.web.context import field, release_connection, site
from grader.web.student import editor

# The code and the answers in a zip are not unpacked beyond this.
_MAX_UNPACKED = 4_000_000


def download_name(exercise: Exercise, paper: Paper, questions: Collection[Question]) -> str:
    """A program alone is downloaded as one file, and any other paper as a zip."""
    has_one_file = exercise.has_code and not papers.completed(paper, exercise).has_several_files
    is_only_a_program = has_one_file and not questions and not paper.answers
    return exercise.slug + (exercise.suffix if is_only_a_program else ".zip")


def download(place: Workspace, paper: Paper) -> ResponseReturnValue:
    """Do for a page with no script what paper.js does in the browser."""
    exercise = place.exercise
    release_connection()
    questions = papers.questions(site().engine, exercise, submissions.variant(place.user)) or ()
    name = download_name(exercise, paper, questions)
    if not name.endswith(".zip"):
        return editor.download(name)
    own_files = zip_names.of_files(paper_files.write(paper, "main" + exercise.suffix))
    if not exercise.has_code and not paper.main:
        del own_files[MAIN]
    if questions:
        own_files.setdefault(ANSWERS_FILE, b"{}\n")
    archive = io.BytesIO(archives.packed(exercise.data | own_files))
    return send_file(archive, "application/zip", as_attachment=True, download_name=name)


def _files_in(archive: bytes, exercise: Exercise) -> dict[str, bytes]:
    """Return the code and the answers that a zip holds. The exercise's data files are of no use here."""

    def is_wanted(path: str) -> bool:
        name = path.rpartition("/")[2]
        return name == ANSWERS_FILE or (name.lower().endswith(exercise.suffix) and not name.startswith("."))

    with archives.opened(archive) as zipped:
        entries = [entry for entry in zipped.infolist() if is_wanted(entry.filename)]
        if sum(entry.file_size for entry in entries) > _MAX_UNPACKED:
            raise GraderError(say("This zip holds too much code. Zip only the exercise's own files."))
        try:
            return {entry.filename: zipped.read(entry) for entry in entries}
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
            raise GraderError(say("This is not a zip archive that can be read: %(cause)s", cause=error)) from error


def _with_files(on_screen: Paper, files: dict[str, bytes], exercise: Exercise) -> Paper:
    """Return the paper with what these files hold. What they do not hold stays as it is."""
    loaded = paper_files.read(files, is_one_program=len(papers.starter_files(exercise)) == 1)
    has_code = any(path.lower().endswith(exercise.suffix) for path in files)
    has_answers = any(path.endswith(ANSWERS_FILE) for path in files)
    texts = {**on_screen.files, **loaded.files} if has_code else on_screen.files
    return Paper(texts, loaded.answers if has_answers else on_screen.answers)


def _tab_for(name: str, tabs: Collection[str]) -> str:
    """A file goes in the tab of its name, or else in the only tab or the open one."""
    for candidate in (name, field("tab")):
        if candidate in tabs:
            return candidate
    if len(tabs) > 1:
        raise RefusedError(
            say("Give your file the name of the one that it replaces: %(names)s.", names=", ".join(tabs))
        )
    return MAIN


def uploaded(exercise: Exercise, on_screen: Paper) -> Paper:
    """Return the paper that results from loading the request's file."""
    upload = request.files.get("file")
    if not upload:
        raise RefusedError(say("Choose a file first."))
    name = archives.composed(upload.filename or "")
    try:
        if name.lower().endswith(".zip"):
            return _with_files(on_screen, _files_in(upload.read(), exercise), exercise)
        if name.lower().endswith(".json"):
            return _with_files(on_screen, {ANSWERS_FILE: upload.read()}, exercise)
    except GraderError as error:
        raise RefusedError(error.text) from error
    if not exercise.has_code:
        raise RefusedError(say("This exercise has no code, so it takes answers only."))
    paper = papers.completed(on_screen, exercise)
    return Paper({**paper.files, _tab_for(name, paper.files): editor.uploaded(exercise.suffix)}, paper.answers)
