"""Prepares the programs on which a student's tests run: the reference, and the attempts to catch."""

from collections.abc import Sequence
from dataclasses import replace

from grader.exercise.paper import MAIN, Paper
from grader.exercise.problems import Place
from grader.grading import packages
from grader.grading.answer_key import AnswerKey
from grader.grading.causes import cause
from grader.grading.questions.declared import Declaration, about, attempt_named
from grader.grading.questions.keys import Bench, Target
from grader.grading.source import repair
from grader.i18n import say
from grader.sandbox import runner, values
from grader.sandbox.guest.student_tests import views
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Rules


def build(key: AnswerKey, declaration: Declaration) -> Bench:
    """Raises ExerciseError unless each program loads, since any test would catch one that does not."""
    exercise = key.exercise
    if not exercise.has_code:
        raise declaration.place.error(
            about(declaration.name, say("Tests need a right program to accept: add solution.py."))
        )
    papers = {exercise.solution_file: exercise.solution}
    for name in declaration.against:
        attempt = attempt_named(exercise, name)
        assert attempt
        papers[attempt.file] = Paper(Paper.unpacked(attempt.source).files).packed()
    targets = _targets(key, papers)
    modules = [file.removesuffix(".py") for file in Paper.unpacked(exercise.solution).files if file.endswith(".py")]
    names, seconds = zip(*(_load(key, declaration, target, modules) for target in targets), strict=True)
    return Bench(targets[0], tuple(targets[1:]), _visible_names(key, names), max(seconds))


def call_of(function_call: str) -> str:
    """Return the code of a case that calls the guest's `student_tests`."""
    return f"from grader.sandbox.guest import student_tests\nstudent_tests.{function_call}"


def limits(key: AnswerKey, seconds: float) -> Limits:
    """A budget of steps is meant for one call, and tests make many. So they have only a time."""
    return replace(key.limits, cpu=seconds, steps=None)


def _targets(key: AnswerKey, papers: dict[str, str]) -> list[Target]:
    """Return programs that differ by their source alone. The exercise's bans are for solving it, not for testing it."""
    programs = {file: key.program(repair(paper)[0]) for file, paper in papers.items()}
    sources = [source for paper in papers.values() for source in Paper.unpacked(paper).files.values()]
    runtime = packages.runtime_for(key.sandbox, *sources, at_least=key.reference_program.runtime)
    return [
        Target(
            file,
            replace(
                program,
                rules=Rules(modules=key.exercise.settings.modules),
                import_name=views.MAIN,
                runs_top_level=True,
                runtime=runtime,
            ),
        )
        for file, program in programs.items()
    ]


def _load(
    key: AnswerKey, declaration: Declaration, target: Target, modules: list[str]
) -> tuple[dict[str, list[str]], float]:
    """Return the names in each module of a program, and how long it takes to load."""
    call = Call(call_of("names_in(modules)"), values.encode({"modules": modules}, MEBIBYTE))
    facts = runner.run(key.sandbox, target.program, limits(key, key.limits.cpu), [call])
    top_level = facts.top_level
    failures = [fault.failure for fault in top_level.faults]
    failures += [skipped.failure for skipped in top_level.skipped if facts.stopped_lines]
    failures += [outcome for outcome in (top_level, *facts.cases) if outcome.end is not End.RETURNED]
    if failure := next(filter(None, failures), None):
        advice = say("Tests cannot be run on this program, since it does not load. %(cause)s", cause=cause(failure))
        raise Place(target.file).error(about(declaration.name, advice))
    return values.decode(facts.cases[0].value), top_level.cpu + facts.cases[0].cpu


def _visible_names(key: AnswerKey, names_by_program: Sequence[dict[str, list[str]]]) -> dict[str, list[str]]:
    """Return the names that the cases use, and those that every program has, but for the programs' own tests."""
    of_reference, *of_attempts = names_by_program
    visible = {}
    for module, names in of_reference.items():
        shared = set(names).intersection(*(of_attempt[module] for of_attempt in of_attempts))
        shared = {name for name in shared if not _is_own_test(key, name)}
        if f"{module}.py" == MAIN:
            shared.update(key.reference_program.required_names)
        visible[module] = sorted(shared)
    return visible


def _is_own_test(key: AnswerKey, name: str) -> bool:
    """Say whether a function holds the author's tests, which a student would only have to call."""
    is_used_by_cases = name in key.reference_program.required_names
    return name.lower().partition("_")[0] in ("test", "tests") and not is_used_by_cases
