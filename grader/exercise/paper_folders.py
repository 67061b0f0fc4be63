"""Reads the papers that come with an exercise: its starter, its solution and its attempts. Each may be a folder."""

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from grader.exercise import paper_files
from grader.exercise.paper import MAIN, Paper
from grader.exercise.problems import ExerciseError, Place, Problem
from grader.i18n import Text, say

STARTER = "starter/"
SOLUTION = "solution/"
ATTEMPTS = "attempts/"

# The modules that the sandbox or an exercise may need. A file of the same name would be taken for one of them.
_TAKEN_MODULES = sys.stdlib_module_names | {
    *("grader", "RestrictedPython", "pyfakefs", "pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging"),
    *("pygments", "mock", "numpy", "PIL", "matplotlib", "pylab", "mpl_toolkits", "pandas", "dateutil", "six"),
}


def why_name_is_taken(file: str, helpers: Collection[str]) -> Text | None:
    """Say why a paper may have no file of this name, or return None if it may. `helpers` are the exercise's modules."""
    module = file.removesuffix(".py")
    if module in _TAKEN_MODULES:
        return say("`%(name)s` is already the name of a module of Python's. Rename this file.", name=module)
    if module in helpers and file != MAIN:
        return say("`%(name)s` is already the name of a module of the exercise's. Rename this file.", name=module)
    return None


def attempt_folders(names: Collection[str]) -> list[str]:
    """Return the folders of attempts among the names of an exercise's files, each with its last slash."""
    paths = [name.split("/") for name in names if name.startswith(ATTEMPTS)]
    return sorted({f"{ATTEMPTS}{path[1]}/" for path in paths if len(path) > 2})


def has_folder(names: Collection[str], folder: str) -> bool:
    return any(name.startswith(folder) for name in names)


def among(names: Collection[str]) -> list[str]:
    """Return the folders that may be papers, given the names of an exercise's files."""
    return [folder for folder in (SOLUTION, STARTER) if has_folder(names, folder)] + attempt_folders(names)


@dataclass(frozen=True)
class PaperFolders:
    """The folders of an exercise that are papers, by their names, and why each of the others was passed over."""

    papers: Mapping[str, Paper]
    ignored: Mapping[str, Problem]


def read(files: Mapping[str, bytes], helpers: Collection[str], main_name: str | None, *, strict: bool) -> PaperFolders:
    """Read each folder whose main file is `main_name`. With None, the exercise has no code.

    A faulty folder raises ExerciseError if `strict`, and is otherwise passed over.
    """
    papers = {}
    ignored = {}
    for folder in among(files):
        try:
            _require_no_twin(folder, files)
            if not strict and folder.startswith(ATTEMPTS) and "." not in folder:
                advice = say("The name of this folder must start with a verdict, as in `wrong.idea`.")
                raise Place(folder).error(advice)
            papers[folder] = _paper_in(folder, files, helpers, main_name)
        except ExerciseError as error:
            if strict or not isinstance(error.text, Problem):
                raise
            ignored[folder] = error.text
    if "starter.py" in files or STARTER in papers:
        _require_tab_for_each_file(papers)
    return PaperFolders(papers, ignored)


def _require_no_twin(folder: str, files: Mapping[str, bytes]) -> None:
    for suffix in (".py", ".sql"):
        if (twin := folder.removesuffix("/") + suffix) in files:
            advice = say("There is both `%(file)s` and the folder `%(folder)s`. Keep one.", file=twin, folder=folder)
            raise Place(twin).error(advice)


def _paper_in(folder: str, files: Mapping[str, bytes], helpers: Collection[str], main_name: str | None) -> Paper:
    own_files = {name.removeprefix(folder): content for name, content in files.items() if name.startswith(folder)}
    if main_name is None and MAIN in own_files:
        main_name = MAIN  # It may hold the attempt's message.
    try:
        paper = paper_files.of_folder(own_files, main_name)
    except paper_files.FileError as error:
        raise Place(folder + error.place.file, error.place.line).error(error.what) from error
    for file in paper.files:
        if reason := why_name_is_taken(file, helpers):
            raise Place(folder + file).error(reason)
    return paper


def _require_tab_for_each_file(papers: Mapping[str, Paper]) -> None:
    tabs = papers[STARTER].files if STARTER in papers else [MAIN]
    for file in papers[SOLUTION].files if SOLUTION in papers else ():
        if file not in tabs:
            advice = say(
                "The starter has no such file, and students cannot add one. Add `%(file)s`, even if it is empty.",
                file=STARTER + file,
            )
            raise Place(SOLUTION + file).error(advice)
