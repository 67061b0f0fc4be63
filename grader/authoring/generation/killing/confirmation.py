"""Proves that new cases kill their mutants, by writing them in the exercise and grading it as students will meet it."""

from collections.abc import Callable, Mapping, Sequence

from grader.authoring.generation.killing.bench import is_failed, line_of
from grader.authoring.generation.killing.cases_file import CasesFile, NewCase
from grader.authoring.generation.killing.families import with_cases_source
from grader.authoring.mutants import Survivor
from grader.exercise.model import ExerciseError
from grader.grading import key_building, verdicts
from grader.grading.answer_key import VARIANTS, AnswerKey
from grader.grading.graded import GradedCase
from grader.grading.report import Verdict
from grader.grading.teacher_code import CASES_FILE


def confirmed(
    key: AnswerKey, cases_file: CasesFile, claims: Mapping[Survivor, NewCase], between_runs: Callable[[], object]
) -> dict[Survivor, GradedCase]:
    """Return what each mutant does on its case, if it fails it in every variant in which it survived."""
    new_cases = list(dict.fromkeys(claims.values()))
    exercise = with_cases_source(key.exercise, cases_file.with_cases(new_cases))
    keys = []
    try:
        for variant in range(VARIANTS):
            between_runs()
            keys.append(key_building.build(key.sandbox, exercise, variant))
    except ExerciseError:
        if len(new_cases) == 1:
            return {}
        # One case that spoils the exercise must not take the others with it.
        half = new_cases[: len(new_cases) // 2]
        first = {survivor: case for survivor, case in claims.items() if case in half}
        second = {survivor: case for survivor, case in claims.items() if case not in half}
        return confirmed(key, cases_file, first, between_runs) | confirmed(key, cases_file, second, between_runs)
    failures = {}
    for survivor, case in claims.items():
        between_runs()
        other_lines = {other.line for other in new_cases} - {case.line}
        if failure := _failure(keys, survivor, case.line, other_lines):
            failures[survivor] = failure
    return failures


def _failure(keys: Sequence[AnswerKey], survivor: Survivor, line: str, other_lines: set[str]) -> GradedCase | None:
    """Grade a mutant on the exercise's own cases and one new one, since the teacher may add no other."""
    lines = keys[0].exercise.read(CASES_FILE).split("\n")
    failure = None
    for variant in survivor.variants:
        entries = [entry for entry in keys[variant].entries if line_of(entry.case, lines) not in other_lines]
        try:
            graded = verdicts.grade_cases(keys[variant], survivor.mutant.source, entries)
        except ExerciseError:
            return None
        failed = (case for case in graded.cases if is_failed(case) and line_of(case.entry.case, lines) == line)
        failure = next(failed, None)
        # After a limit, each further run would wait for it.
        if not failure or failure.verdict in (Verdict.TIMEOUT, Verdict.MEMORY):
            break
    return failure
