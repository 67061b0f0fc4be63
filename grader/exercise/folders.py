"""Finds exercise folders on disk and reads them."""

import functools
import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from grader.exercise import data_files
from grader.exercise.archives import composed
from grader.exercise.model import (
    DATA_SUFFIXES,
    Exercise,
    ExerciseError,
    imported_names,
    modules_imported_in,
    required_files,
)
from grader.exercise.paper import ANSWERS_FILE
from grader.exercise.paper_folders import SOLUTION, STARTER
from grader.i18n import GraderError, say

MAX_BYTES = 5 * 1024 * 1024
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
# A Python exercise holds these only if it imports a package that reads them.
_OPTIONAL_SUFFIXES = (".bmp", *data_files.DATABASE_SUFFIXES)
SUFFIXES = (".py", ".md", *IMAGE_SUFFIXES, *DATA_SUFFIXES, *_OPTIONAL_SUFFIXES)

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the course inside the package; a checkout has it beside.
BUNDLED = (_PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent) / "exercises"

_Entry = os.DirEntry[str]


def is_exercise(folder: Path) -> bool:
    return (folder / "prompt.md").is_file() or (folder / "cases.py").is_file()


def _subfolders(folder: Path) -> list[Path]:
    visible = (each for each in folder.iterdir() if each.name[0] not in "._")
    return sorted(each for each in visible if each.is_dir() and not each.is_symlink())


def under(folder: Path) -> Iterator[Path]:
    """Every exercise folder at or below `folder`."""
    if is_exercise(folder):
        yield folder
    else:
        for subfolder in _subfolders(folder):
            yield from under(subfolder)


def locate(name: str) -> Path:
    """A folder, or the slug of a bundled exercise."""
    bundled = {folder.name: folder for folder in under(BUNDLED)}
    if Path(name).is_dir() and (name not in bundled or is_exercise(Path(name))):
        return Path(name)
    if name in bundled:
        return bundled[name]
    known = ", ".join(bundled)
    raise ExerciseError(say("%(name)s is neither a folder nor one of: %(known)s.", name=name, known=known))


def _entries(folder: str, prefix: str = "") -> Iterator[tuple[str, _Entry]]:
    """Yield each file below a folder, with its name from there. `pathlib` would take twice as long as all the rest."""
    with os.scandir(folder) as listing:
        entries = sorted((entry for entry in listing if entry.name[0] != "."), key=lambda entry: entry.name)
    for entry in entries:
        if entry.name.lower().endswith(SUFFIXES) and entry.is_file():
            yield prefix + entry.name, entry
    for entry in entries:
        if entry.name[0] != "_" and entry.is_dir(follow_symlinks=False):
            yield from _entries(entry.path, f"{prefix}{entry.name}/")


def read(folder: Path, within: Path | None = None) -> dict[str, bytes]:
    """With `within`, nothing outside that folder is read."""
    folder = folder.resolve()
    reference = folder.parent.parent / "reference" / folder.name
    try:
        halves = [half for half in (reference, folder) if half.is_dir()]
        # Students can read data files, so none is taken from the reference's half.
        entries = {
            composed(name): entry
            for half in halves
            for name, entry in _entries(str(half))
            if half is folder or not name.lower().endswith(DATA_SUFFIXES) or _holds_answers(name)
            if not within or Path(entry).resolve().is_relative_to(within)
        }
        files = _read_within_limit(_without_unused(entries))
        add_helpers(files, *[folder.parent / "_lib"] * (folder != within))
        if _is_in_python(files) and not all(name.endswith((".py", ".md")) for name in files):
            for name in data_files.pictures_and_databases(files, modules_imported_in(files)):
                if Path(entries[name]).is_relative_to(reference) and reference != folder:
                    del files[name]
    except OSError as error:
        raise ExerciseError(say("Cannot read %(path)s: %(cause)s", path=folder, cause=error)) from error
    return files


def _holds_answers(name: str) -> bool:
    return name.rpartition("/")[2] == ANSWERS_FILE and data_files.is_private(name)


def _is_in_python(names: Collection[str]) -> bool:
    return "solution.sql" not in required_files(names)


def _read_within_limit(entries: Mapping[str, _Entry]) -> dict[str, bytes]:
    if sum(entry.stat().st_size for entry in entries.values()) > MAX_BYTES:
        raise ExerciseError(say("An exercise's files may take 5 MB at most."))
    return {name: Path(entry).read_bytes() for name, entry in entries.items()}


def _without_unused(entries: dict[str, _Entry]) -> dict[str, _Entry]:
    """Leave out the databases and bitmaps that lie beside a Python exercise which cannot read them."""
    optional = [name for name in entries if name.lower().endswith(_OPTIONAL_SUFFIXES)]
    if not optional or not _is_in_python(entries):
        return entries
    sources = _read_within_limit({name: entry for name, entry in entries.items() if name.endswith(".py")})
    readable = data_files.suffixes_read_by(modules_imported_in(sources))
    return {name: entry for name, entry in entries.items() if name not in optional or name.lower().endswith(readable)}


def load(folder: Path) -> Exercise:
    return Exercise(folder.resolve().name, read(folder))


@functools.lru_cache(32)
def _with_imports(source: bytes) -> tuple[bytes, tuple[str, ...]]:
    """Return a source and the modules that it imports. Dozens of exercises then hold one copy of a shared module."""
    return source, tuple(sorted(imported_names(source.decode("utf-8-sig", "replace"))))


def add_helpers(files: dict[str, bytes], *libraries: Path) -> None:
    """Copy in the shared modules that `cases.py` imports, so that a revision stands by itself."""
    imports = [_with_imports(files.get("cases.py", b""))[1]]
    for modules in imports:
        for module in modules:
            name = module + ".py"
            if STARTER + name in files or SOLUTION + name in files:  # It is one of the student's own files.
                continue
            for library in (*libraries, BUNDLED / "_lib"):
                if name not in files and (library / name).is_file():
                    files[name], its_modules = _with_imports((library / name).read_bytes())
                    imports.append(its_modules)


def write(files: Mapping[str, bytes], folder: Path) -> None:
    """Into a new folder: nothing is ever overwritten."""
    try:
        folder.mkdir(parents=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise GraderError(say("Cannot create %(path)s: %(cause)s", path=folder, cause=error.strerror)) from error
