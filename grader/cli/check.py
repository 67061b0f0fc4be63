"""`grader check`: finds the faults of exercises before students meet them."""

from pathlib import Path

from grader.authoring import mutants as mutation
from grader.authoring import proofreading
from grader.authoring.check import Checker, checker
from grader.authoring.generation.killing.search import search
from grader.cli import killing_cases
from grader.cli.findings import Findings
from grader.exercise import folders
from grader.exercise.model import Exercise, ExerciseError
from grader.grading import packages
from grader.grading.teacher_code import CASES_FILE
from grader.i18n import GraderError, Text, say


def _exercise_folders(paths: tuple[str, ...]) -> list[Path]:
    """Return the folder of every exercise under `paths`, or of every bundled one if no path is given."""
    roots = [folders.locate(path) for path in paths] or [folders.BUNDLED]
    exercise_folders = []
    for root in roots:
        under_root = list(folders.under(root))
        if not under_root:
            raise GraderError(say("There is no exercise under %(path)s: none has a prompt.md.", path=root))
        exercise_folders += under_root
    return exercise_folders


def _with_killing_cases(checks: Checker, exercise: Exercise, trial: mutation.Trial) -> list[Text]:
    """Return the problems of a trial, with the case that kills each survivor."""
    offers = search(checks, exercise, trial.survivors)
    return [*killing_cases.paragraphs(offers, exercise.read(CASES_FILE)), *trial.stale_problems]


def _check_folder(
    checks: Checker, folder: Path, *, with_mutants: bool, with_search: bool
) -> tuple[Findings, mutation.Trial | None]:
    """Check one exercise. Its mutants are tried only if it has cases, and no other problem."""
    try:
        exercise = folders.load(folder)
        problems = checks.check(exercise)
        if problems:
            return Findings(problems, list(proofreading.warnings(exercise))), None
        if not with_mutants or not checks.engine.key(exercise, 0).entries:
            return Findings([], checks.warnings(exercise)), None
        trial = mutation.trial(checks.engine, exercise, checks.workers)
        problems = _with_killing_cases(checks, exercise, trial) if with_search and trial.survivors else trial.problems
        return Findings(problems, checks.warnings(exercise)), trial
    except ExerciseError as error:
        return Findings([error.text]), None


def _passed_over(checks: Checker, folder: Path) -> Findings | None:
    """Return what to say of a bundled exercise that nobody named, if the sandbox lacks its packages."""
    reason = packages.why_unavailable(checks.engine.sandbox, folders.load(folder))
    return Findings([], [reason], was_checked=False) if reason else None


def _json_fields(name: str, trial: mutation.Trial | None) -> dict[str, object]:
    fields: dict[str, object] = {"exercise": name}
    if trial:
        fields["mutants"] = {"total": trial.total, "equivalent": trial.equivalent, "survived": len(trial.survivors)}
    return fields


def check_paths(paths: tuple[str, ...], as_json: bool, mutants: bool, language: str, sandbox: str) -> int:
    """Print the findings on each exercise, and return the exit status: 1 if any has a problem."""
    exercise_folders = _exercise_folders(paths)
    exit_status = 0
    with checker(sandbox) as checks:
        for folder in exercise_folders:
            if not paths and (passed_over := _passed_over(checks, folder)):
                findings, trial = passed_over, None
            else:
                findings, trial = _check_folder(checks, folder, with_mutants=mutants, with_search=not as_json)
            name = folder.resolve().name
            if as_json:
                findings.print_json(_json_fields(name, trial), language)
            else:
                findings.print_text(f"{name}. {trial.summary[language]}" if trial else name, language)
            if findings.problems:
                exit_status = 1
    return exit_status
