"""Makes the source that the sandbox runs from the files of a paper. `guest/joined_source.py` describes its form."""

from collections.abc import Mapping
from dataclasses import replace

from grader.exercise import paper_files, paper_folders
from grader.exercise.model import Exercise
from grader.exercise.paper import MAIN, Paper
from grader.exercise.problems import Place
from grader.grading import source
from grader.grading.report import Explanation
from grader.i18n import Text, say
from grader.sandbox.guest import joined_source
from grader.sandbox.values import printable

_MAX_NAME = 80


def joined(packed: str) -> str:
    """Return all the code of a packed paper as one text, for whatever reads it without running it."""
    return joined_source.join(Paper.unpacked(packed).files)


def of_text(exercise: Exercise, text: str, import_name: str = "") -> str:
    """Return the source of a packed paper. A text that is already such a source stays as it is."""
    paper = Paper.unpacked(text)
    if exercise.is_sql:
        return paper.main
    if not paper.has_several_files:
        paper = Paper(joined_source.texts(paper.main))
    if not paper.has_several_files and not exercise.solution_paper.has_several_files:
        return paper.main
    return of_paper(exercise, paper, import_name)[0]


def of_paper(exercise: Exercise, paper: Paper, import_name: str = "") -> tuple[str, tuple[Explanation, ...]]:
    """Return a student's files as one repaired source, and a note on whatever does not run as it was sent.

    `import_name` is the name by which tests import the program, which no other file may have.
    """
    files, notes = _files_to_run(exercise, paper, import_name)
    repaired = {}
    for name, text in files.items():
        file = name if len(files) > 1 else ""
        repaired[name], repair_notes = source.repair(text, is_sql=exercise.is_sql, file=file)
        notes += [replace(note, file=file) for note in repair_notes]
    whole_source = joined_source.join(repaired)
    if Paper.unpacked(whole_source).main != whole_source:  # A paper inside a file must not be read as one.
        whole_source = " " + whole_source
    return whole_source, tuple(notes)


def missing_files(exercise: Exercise, paper: Paper) -> list[str]:
    """Return the files of the exercise that a paper lacks."""
    return [name for name in exercise.solution_paper.files if name not in paper.files]


def replaced_by_starter(file: str) -> Text:
    return say("Your work has no `%(file)s`, so that of the starter code was used.", file=file)


def place_in_solution(exercise: Exercise, line: int | None) -> Place:
    """Return the file and the line of an exercise for a line of its reference's source."""
    if line is None:
        return Place(exercise.solution_file)
    file, own_line = joined_source.locate(joined_source.split(joined(exercise.solution)), line)
    return Place(exercise.path_in_solution(file), own_line)


def _files_to_run(exercise: Exercise, paper: Paper, import_name: str) -> tuple[Mapping[str, str], list[Explanation]]:
    files = {MAIN: paper.main}
    notes = []
    for name, text in paper.files.items():
        if name in exercise.solution_paper.files:
            files[name] = text
        elif reason := _why_left_out(exercise, name, import_name, len(files)):
            shown_name = printable(name[:_MAX_NAME]).replace("`", "'")
            note = say("`%(file)s` was left out. %(why)s", file=shown_name, why=reason)
            notes.append(Explanation("file_left_out", note))
        else:
            files[name] = text
    del notes[paper_files.MAX_FILES :]
    for name in missing_files(exercise, paper):
        files[name] = exercise.starter_paper.files.get(name, "")
        notes.append(Explanation("file_missing", replaced_by_starter(name)))
    return Paper(files).files, notes


def _why_left_out(exercise: Exercise, name: str, import_name: str, files_so_far: int) -> Text | None:
    """Say why a file that the student has added cannot be part of the program, or return None if it can."""
    if exercise.is_sql:
        return say("An answer in SQL is one file.")
    if not paper_files.is_importable(name):
        return paper_files.cannot_be_imported()
    if files_so_far >= paper_files.MAX_FILES:
        return paper_files.too_many_files()
    return paper_folders.why_name_is_taken(name, {*exercise.helpers, import_name})
