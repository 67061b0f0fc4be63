"""Finds the files that look like an exercise and that no format took, so that an import can say why it has none."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from grader.authoring.importing import conftests, file_names
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.model import ExerciseError, imported_names
from grader.i18n import Text, say

# Statements in these forms cannot be read.
_DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".tex", ".html", ".pages")
_ARCHIVE_SUFFIXES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")
_ABOUT_THE_PROJECT = re.compile(
    r"(?i)(readme|lisez-?moi|index|licen[cs]e|copying|change(log|s)|contributing|authors|requirements|notes?)\b.*"
)
_TOOLING = {"__init__.py", "conftest.py", "setup.py", "noxfile.py", "conf.py"}
_CODE_LINE = re.compile(r"^\s*[^#\s]", re.MULTILINE)
# The macros and hooks of an MkDocs site, and the section files that only draw something on one of its pages.
_SITE_CODE = re.compile(r"^def (define_env|on_\w+)\(|^#[ \t-]*(PYODIDE|PMT) *:", re.MULTILINE)
_HOLE = re.compile(r"^\s+(\.\.\.|pass|raise NotImplementedError.*)\s*(#.*)?$", re.MULTILINE)


class _Survey:
    """What the exercises that were found explain of a collection's files."""

    def __init__(self, collection: Collection, exercises: Sequence[Found]) -> None:
        self._collection = collection
        self._read = {path for found in exercises for path in (found.source, *found.uses, *found.reads)}
        self._labels = {(path.parent, file_names.label(path)) for path in self._read}
        # A folder with `enonce.md` or `exo.py` is one exercise, and its other files are likely its accessories.
        self._single_exercise_folders = {
            path.parent for found in exercises for path in found.uses[:1] if not file_names.label(path)
        }
        self._pages_of_neighbours = {(path.parent.parent, path.name) for path in self._read if file_names.is_page(path)}
        self._folders_with_exercises = {folder for path in self._read for folder in (path, *path.parents)}
        self._folders_with_pages = {path.parent for path in self._read if file_names.is_page(path)}
        self._is_a_site = collection.has(collection.root / "mkdocs.yml")

    def _code_around(self, folder: Path) -> dict[Path, str]:
        """Return the scripts that may use a file of `folder`."""
        nearby = [
            other for other in self._collection.folders if other in (folder, folder.parent) or other.parent == folder
        ]
        scripts = [path for other in nearby for path in self._collection.folders[other] if path.suffix == ".py"]
        return {path: self._collection.glance(path) for path in scripts}

    def _script_looks_like_one(self, path: Path) -> bool:
        text = self._collection.glance(path)
        return path.name not in _TOOLING and bool(_CODE_LINE.search(text)) and not _SITE_CODE.search(text)

    def _page_looks_like_one(self, path: Path) -> bool:
        folder = path.parent
        is_about_the_project = bool(_ABOUT_THE_PROJECT.fullmatch(path.stem))
        if is_about_the_project and folder in self._folders_with_exercises:
            return False
        if file_names.names_an_exercise(path) or (is_about_the_project and file_names.is_numbered(folder.name)):
            return True
        if self._is_a_site or not file_names.is_page(path):  # A site's lessons have examples too.
            return False
        is_like_its_neighbours = (folder.parent, path.name) in self._pages_of_neighbours or (
            path.suffix == ".md" and folder in self._folders_with_pages and not is_about_the_project
        )
        return is_like_its_neighbours or ">>>" in self._collection.glance(path)

    def _looks_like_one(self, path: Path) -> bool:
        suffix = path.suffix.lower()
        if not self._single_exercise_folders.isdisjoint(path.parents[:2]) and not file_names.is_numbered(path.stem):
            is_another_statement = file_names.is_page(path) and ">>>" in self._collection.glance(path)
            is_in_another_exercise = path.parent not in self._single_exercise_folders and (
                file_names.is_numbered(path.parent.name) or not file_names.label(path)
            )
            if not is_another_statement and not is_in_another_exercise:
                return False
        if suffix == ".py":
            return self._script_looks_like_one(path)
        if file_names.is_page(path) or suffix in _DOCUMENT_SUFFIXES:
            return self._page_looks_like_one(path)
        return suffix in _ARCHIVE_SUFFIXES and not self._is_a_site

    def unexplained(self, folder: Path) -> list[list[Path]]:
        """Return the files of `folder` that look like an exercise and belong to none, in one list for each."""
        home = folder.parent if file_names.HIDDEN_FOLDER.fullmatch(folder.name) else folder
        unread = [
            path
            for path in self._collection.folders[folder]
            if path not in self._read and (home, file_names.label(path)) not in self._labels
        ]
        suspects = list(filter(self._looks_like_one, unread))
        code = self._code_around(folder) if suspects else {}
        for script, text in code.items():
            # A test of a script that no format took does not make that script somebody's helper.
            if script in self._read or not file_names.is_test(script):
                modules = {*imported_names(text), *conftests.plugins(text)} - {script.stem}
                suspects = [path for path in suspects if not _is_used(path, modules, text)]
        groups = defaultdict(list)
        for path in unread:
            groups[file_names.label(path)].append(path)
        return [group for group in groups.values() if any(path in suspects for path in group)]


def _is_used(path: Path, modules: set[str], code: str) -> bool:
    """Say whether a script imports or opens `path`."""
    if path.suffix == ".py":
        return path.stem in modules or path.parent.name in modules
    return bool(re.search(rf"""["'/]{re.escape(path.name)}["']""", code))


def _fault(collection: Collection, files: list[Path]) -> tuple[Path, Text]:
    """Return the file to blame, and what keeps `files` from being an exercise."""
    pages = [path for path in files if file_names.is_page(path)]
    scripts = [path for path in files if path.suffix == ".py" and not file_names.is_test(path)]
    solutions = [path for path in files if file_names.is_solution(path)]
    solutions += [path for path in scripts if not _HOLE.search(collection.glance(path))]
    for path in files:
        if path.suffix.lower() in _ARCHIVE_SUFFIXES:
            return path, say("An archive within another is not opened. Import it by itself, as a zip.")
        if path.suffix.lower() in _DOCUMENT_SUFFIXES and not pages:
            return path, say("A statement in this form cannot be read. Save it as Markdown or as plain text.")
    statements = [page for page in pages if page not in solutions]
    if not solutions:
        blamed = (statements or scripts or files)[0]
        name = f"{file_names.stem_without_role(blamed)}_corr.py" if file_names.label(blamed) else "solution.py"
        return blamed, say("It has no solution. Put one beside it, as `%(name)s`.", name=name)
    no_tests = say("It has no tests. Give it `>>>` examples in a statement of the same name, or a file of tests.")
    return (statements or solutions)[0], no_tests


def _refusal(collection: Collection, files: list[Path], error: ExerciseError) -> Iterator[Material]:
    for path in files:
        if path.suffix == ".py" or file_names.is_page(path):
            collection.text(path)  # If it cannot be read, that is why no format recognised it.
    raise error


def find(collection: Collection, exercises: Sequence[Found], folders: Sequence[Path]) -> Iterator[Found]:
    """Yield what looks like an exercise in `folders` and is none of `exercises`. Reading it raises the reason."""
    survey = _Survey(collection, exercises)
    for folder in folders:
        for files in survey.unexplained(folder):
            blamed, fault = _fault(collection, files)
            refusal = partial(_refusal, collection, files, collection.place(blamed).error(fault))
            yield Found(blamed, refusal, tuple(files))
