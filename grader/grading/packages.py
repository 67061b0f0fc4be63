"""Chooses a program's runtime from what it and its exercise import, and says when the sandbox lacks a package."""

from collections.abc import Iterable, Sequence

from grader.exercise.model import Exercise, ExerciseError
from grader.i18n import Text, say
from grader.sandbox import runtimes
from grader.sandbox.protocol import End, Outcome, Sandbox
from grader.sandbox.runtimes import Runtime


class MissingPackagesError(ExerciseError):
    """An exercise or a program needs packages that this sandbox cannot offer. Its author is not at fault."""


def runtime_for(sandbox: Sandbox, *sources: str, at_least: Runtime = Runtime.SCHOOL) -> Runtime:
    """Return the lightest runtime that has what `sources` import, and all that `at_least` has."""
    imported = runtimes.packages_imported_by(*sources)
    if imported <= at_least.packages:
        return at_least
    return runtimes.lightest_with(imported | at_least.packages, sandbox.runtimes)


def runtime_of_reference(sandbox: Sandbox, exercise: Exercise, codes_of_cases: Sequence[str]) -> Runtime:
    """Return the runtime for an exercise's reference. A student's program gets that one, or a heavier one."""
    # `cases.py` is among them, since it may give arrays, images or tables to the program.
    solution = exercise.solution_paper.files.values()
    own_files = [*solution, exercise.preamble, exercise.read("cases.py"), *exercise.helpers.values()]
    return runtime_for(sandbox, *own_files, *codes_of_cases)


def missing(sandbox: Sandbox, exercise: Exercise) -> frozenset[str]:
    """Return the packages that an exercise's own code imports, and that the sandbox cannot offer."""
    if Runtime.SCIENCE in sandbox.runtimes:
        return frozenset()
    own_files = [name for name in exercise.files if name.endswith(".py") and not name.startswith("attempts/")]
    return (
        runtimes.packages_imported_by(*map(exercise.read, own_files))
        & runtimes.SCIENCE_PACKAGES - exercise.helpers.keys()
    )


def remedy(sandbox: Sandbox) -> Text:
    """Say why a sandbox lacks the packages of the extra `science`, and what to do."""
    if sandbox.name == "native":
        return say(
            "Install the extra `science`, then start the server again. In a checkout: `pip install '.[science]'`"
        )
    return say(
        "They need the native sandbox, and so Linux. On Windows or macOS, run the server in Docker; "
        "on Windows, WSL 2 serves too."
    )


def why_unavailable(sandbox: Sandbox, exercise: Exercise) -> Text | None:
    """Say which packages an exercise lacks on this server and what to do, or return None if it lacks none."""
    names = missing(sandbox, exercise)
    if not names:
        return None
    return say(
        "This exercise uses packages that this server cannot offer: %(names)s. %(remedy)s",
        names=_listed(names),
        remedy=remedy(sandbox),
    )


def require_offered(sandbox: Sandbox, exercise: Exercise) -> None:
    """Raise MissingPackagesError if the sandbox lacks a package that the exercise imports."""
    if reason := why_unavailable(sandbox, exercise):
        raise MissingPackagesError(reason)


def require_not_to_blame(sandbox: Sandbox, outcomes: Iterable[Outcome]) -> None:
    """Raise MissingPackagesError if a case failed for want of a package that another server would have offered."""
    if Runtime.SCIENCE in sandbox.runtimes:
        return
    refusals = [outcome.error for outcome in outcomes if outcome.end is End.FORBIDDEN and outcome.error]
    imports = [f"import {refusal.name.partition('.')[0]}" for refusal in refusals if refusal.kind == "module"]
    if refused := runtimes.packages_imported_by(*imports) & runtimes.SCIENCE_PACKAGES:
        raise MissingPackagesError(
            say(
                "This program uses packages that this server cannot offer: %(names)s. %(remedy)s",
                names=_listed(refused),
                remedy=remedy(sandbox),
            )
        )


def _listed(packages: Iterable[str]) -> str:
    return ", ".join(sorted("Pillow" if name == "PIL" else name for name in packages))
