"""`grader new`, `grader check` and `grader import`."""

import contextlib
import itertools
import json
from collections.abc import Sequence
from pathlib import Path

from grader.authoring import mutants as mutation
from grader.authoring import scaffold
from grader.authoring.check import Checker, checker
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.importer import Importer, unzipped
from grader.cli.terminal import inert
from grader.exercise import archives, folders
from grader.exercise.model import Exercise, ExerciseError
from grader.i18n import GraderError, Text, say


def new(slug: Path, language: str) -> None:
    folders.write(scaffold.files(slug.name.replace("-", " ").capitalize(), language), slug)
    print(say("Rewrite the files in %(path)s, then run: grader check %(path)s", path=slug)[language])


def _print(
    head: str, fields: dict[str, object] | None, problems: Sequence[Text], warnings: Sequence[Text], language: str
) -> None:
    said = {"problems": [each[language] for each in problems], "warnings": [each[language] for each in warnings]}
    if fields is not None:
        print(json.dumps(fields | {"ok": not problems} | said), flush=True)
    else:
        lines = [f"{'✗' if problems else '✓'} {head}", *said["problems"], *(f"! {each}" for each in said["warnings"])]
        print(inert("\n".join(lines).replace("\n", "\n    ")), flush=True)


def _findings(checks: Checker, folder: Path, *, mutants: bool) -> tuple[list[Text], list[Text], mutation.Trial | None]:
    try:
        exercise = folders.load(folder)
        if problems := checks.check(exercise):
            return problems, [], None
        trial = mutation.trial(checks.engine, exercise, checks.workers) if mutants else None
        return trial.problems if trial else [], checks.warnings(exercise), trial
    except ExerciseError as error:
        return [error.text], [], None


def check_paths(paths: tuple[str, ...], as_json: bool, mutants: bool, language: str, sandbox: str) -> int:
    found = []
    for path in [folders.locate(path) for path in paths] or [folders.BUNDLED]:
        below = list(folders.under(path))
        if not below:
            raise GraderError(say("There is no exercise under %(path)s: none has a prompt.md.", path=path))
        found += below
    all_ok = True
    with checker(sandbox) as checks:
        for folder in found:
            problems, warnings, trial = _findings(checks, folder, mutants=mutants)
            head = folder.resolve().name
            fields: dict[str, object] = {"exercise": head}
            if trial:
                head += f". {trial.summary[language]}"
                fields["mutants"] = {
                    "total": trial.total,
                    "equivalent": trial.equivalent,
                    "survived": len(trial.survivors),
                }
            _print(head, fields if as_json else None, problems, warnings, language)
            all_ok &= not problems
    return 0 if all_ok else 1


def _written(exercise: Exercise, dest: Path) -> Path:
    """Importing again changes nothing, and a folder that differs is never overwritten."""
    for number in itertools.count(1):
        folder = dest / (exercise.slug + f"-{number}" * (number > 1))
        if not folder.exists():
            folders.write(exercise.files, folder)
            break
        with contextlib.suppress(ExerciseError):
            if folders.load(folder).files == exercise.files:
                break
    return folder


def import_collection(source: Path, dest: Path, as_json: bool, language: str, sandbox: str) -> int:
    with contextlib.ExitStack() as stack:
        if source.is_dir():
            collection = Collection(source, stands_alone=False)
        elif source.suffix in (".py", ".md"):
            collection = Collection(source.parent, stands_alone=False)
        else:
            with source.open("rb") as stream:
                collection = stack.enter_context(unzipped(stream.read(archives.MAX_ZIPPED + 1), source.name))
        importer, made = Importer(stack.enter_context(checker(sandbox)), collection), 0
        wanted = [each for each in importer.found if not each.source.is_relative_to(dest.resolve())]
        if source.is_file():
            wanted = [each for each in wanted if source.resolve() in each.uses] or wanted
        for result in map(importer.convert, wanted):
            folder = _written(result.exercise, dest) if result.exercise else None
            origin = str((source.parent if source.suffix in (".py", ".md") else source) / result.source)
            fields = {"source": origin, "exercise": folder and str(folder)}
            head = f"{origin} → {folder}" if folder else origin
            _print(head, dict(fields) if as_json else None, result.problems, result.warnings, language)
            made += bool(folder)
    if not as_json:
        print(say("Imported: %(made)s of %(total)s.", made=made, total=len(wanted))[language])
    return 0 if made == len(wanted) else 1
