"""`grader import`: converts exercises from other formats into folders of ours."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.check import checker
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.importer import Importer, unzipped
from grader.authoring.importing.material import Found
from grader.cli.findings import Findings
from grader.exercise import archives, folders
from grader.exercise.model import Exercise, ExerciseError
from grader.i18n import say

# Such a file is read along with its neighbours. Any other file is taken for a zip.
_LOOSE_FILE_SUFFIXES = (".py", ".md")


@contextlib.contextmanager
def _opened_collection(source: Path) -> Iterator[Collection]:
    """Give the files of a folder, of the folder around a loose file, or of a zip."""
    if source.is_dir():
        yield Collection(source, stands_alone=False)
    elif source.suffix in _LOOSE_FILE_SUFFIXES:
        yield Collection(source.parent, stands_alone=False)
    else:
        with source.open("rb") as stream:
            archive = stream.read(archives.MAX_ZIPPED + 1)  # One byte more shows that it is too large.
        with unzipped(archive, source.name) as collection:
            yield collection


def _exercises_to_convert(importer: Importer, source: Path, dest: Path) -> list[Found]:
    """Leave out what an earlier import wrote to `dest`. If `source` is a file of some exercises, keep only those."""
    candidates = [candidate for candidate in importer.found if not candidate.source.is_relative_to(dest.resolve())]
    if source.is_file():
        users_of_the_file = [candidate for candidate in candidates if source.resolve() in candidate.uses]
        if users_of_the_file:
            return users_of_the_file
    return candidates


def _holds(folder: Path, exercise: Exercise) -> bool:
    """Return whether `folder` has exactly the files of `exercise`."""
    try:
        return folders.load(folder).files == exercise.files
    except ExerciseError:
        return False


def _write_exercise(exercise: Exercise, dest: Path) -> Path:
    """Write an exercise under `dest`, and return its folder.

    Importing again changes nothing. A folder with other content is never overwritten: the new one gets a number.
    """
    folder = dest / exercise.slug
    number = 1
    while folder.exists():
        if _holds(folder, exercise):
            return folder
        number += 1
        folder = dest / f"{exercise.slug}-{number}"
    folders.write(exercise.files, folder)
    return folder


def import_collection(source: Path, dest: Path, as_json: bool, language: str, sandbox: str) -> int:
    """Convert each exercise and print how it went. Return the exit status: 1 if any could not be converted."""
    collection_root = source.parent if source.suffix in _LOOSE_FILE_SUFFIXES else source
    imported_count = 0
    with _opened_collection(source) as collection, checker(sandbox) as checks:
        importer = Importer(checks, collection)
        candidates = _exercises_to_convert(importer, source, dest)
        for candidate in candidates:
            result = importer.convert(candidate)
            origin = str(collection_root / result.source)
            folder = None
            if result.exercise:
                folder = str(_write_exercise(result.exercise, dest))
                imported_count += 1
            findings = Findings(result.problems, result.warnings)
            if as_json:
                findings.print_json({"source": origin, "exercise": folder}, language)
            else:
                findings.print_text(f"{origin} → {folder}" if folder else origin, language)
    if not as_json:
        print(say("Imported: %(made)s of %(total)s.", made=imported_count, total=len(candidates))[language])
    return 0 if imported_count == len(candidates) else 1
