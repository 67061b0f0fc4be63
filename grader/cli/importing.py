"""`grader import`: converts exercises from other formats into folders of ours."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.check import checker
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.importer import SINGLE_FILE_SUFFIXES, Importer, unzipped
from grader.authoring.importing.material import Found
from grader.authoring.importing.twins import Shelf
from grader.cli.findings import Findings
from grader.exercise import archives, folders
from grader.exercise.model import Exercise, ExerciseError
from grader.i18n import GraderError, say

# Such a file is read along with its neighbours. Any other file is taken for a zip.
_LOOSE_FILE_SUFFIXES = (*SINGLE_FILE_SUFFIXES, ".md", ".txt", ".rst")


def _is_loose_file(source: Path) -> bool:
    return source.suffix.lower() in _LOOSE_FILE_SUFFIXES and not source.is_dir()


@contextlib.contextmanager
def _opened_collection(source: Path) -> Iterator[Collection]:
    """Give the files of a folder, of the folder around a loose file, or of a zip."""
    if source.is_dir():
        yield Collection(source, stands_alone=False)
    elif _is_loose_file(source):
        # A page may open scripts that are several folders below it.
        yield Collection(source.parent, stands_alone=False, is_shallow=source.suffix != ".md")
    else:
        with source.open("rb") as stream:
            archive = stream.read(archives.MAX_ZIPPED + 1)  # One byte more shows that it is too large.
        with unzipped(archive, source.name) as collection:
            yield collection


def _exercises_to_convert(importer: Importer, source: Path, dest: Path) -> list[Found]:
    """Return the exercises that a loose file belongs to, or all but those that an earlier import wrote to `dest`."""
    if _is_loose_file(source):
        file = source.parent.resolve() / source.name
        chosen = [found for found in importer.found if file in (*found.uses, *found.reads)]
        chosen = chosen or [found for found in importer.found if found.source == file.parent]
    else:
        is_within_source = not source.resolve().is_relative_to(dest.resolve())
        chosen = [
            found
            for found in importer.found
            if not found.source.is_relative_to(dest.resolve()) or (found.uses and not is_within_source)
        ]
    if not chosen:
        raise GraderError(say("No exercise was found in a known format."))
    return chosen


def _exercises_in(dest: Path) -> Iterator[tuple[Path, str, dict[str, bytes]]]:
    for folder in folders.under(dest) if dest.is_dir() else ():
        with contextlib.suppress(ExerciseError):
            yield folder, folder.name, folders.read(folder)


def _write_exercise(exercise: Exercise, dest: Path) -> Path:
    """Write an exercise under `dest`, and return its folder. Nothing is overwritten: a namesake gets a number."""
    folder = dest / exercise.slug
    number = 1
    while folder.exists():
        number += 1
        folder = dest / f"{exercise.slug}-{number}"
    folders.write(exercise.files, folder)
    return folder


def import_collection(source: Path, dest: Path, as_json: bool, language: str, sandbox: str) -> int:
    """Convert each exercise and print how it went. Return the exit status: 1 if any could not be converted."""
    collection_root = source.parent if _is_loose_file(source) else source
    imported_count = 0
    with _opened_collection(source) as collection, checker(sandbox) as checks:
        importer = Importer(checks, collection)
        candidates = _exercises_to_convert(importer, source, dest)
        shelf = Shelf(_exercises_in(dest))
        for candidate in candidates:
            result = importer.convert(candidate)
            origin = str(collection_root / result.source)
            folder = None
            twin = shelf.claim_twin(result)
            if result.exercise:
                folder = str(twin.key if twin else _write_exercise(result.exercise, dest))
                imported_count += 1
            findings = Findings(result.problems, result.warnings + (twin.warnings if twin else ()))
            if as_json:
                findings.print_json({"source": origin, "exercise": folder}, language)
            else:
                findings.print_text(f"{origin} → {folder}" if folder else origin, language)
    if not as_json:
        print(say("Imported: %(made)s of %(total)s.", made=imported_count, total=len(candidates))[language])
    return 0 if imported_count == len(candidates) else 1
