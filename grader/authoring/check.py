"""Finds the faults of an exercise before a student does. A problem refuses the exercise, and a warning does not."""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.authoring import fragile_results, junk, proofreading, question_checks, sample_papers, sample_programs
from grader.exercise import folders, markup
from grader.exercise.model import Exercise
from grader.exercise.problems import ExerciseError, Place, Problem, reworded
from grader.grading import verdicts
from grader.grading.answer_key import MAX_TIME, VARIANTS, AnswerKey, KeyEntry
from grader.grading.engine import Engine
from grader.grading.graded import GradedCase
from grader.grading.report import Verdict
from grader.grading.statement import statement
from grader.grading.teacher_code import Case, Comparison, TeacherCode
from grader.i18n import LANGUAGES, Text, say
from grader.sandbox import start
from grader.sandbox.guest.modules import SCHOOL
from grader.sandbox.guest.policy import KEYWORDS, OPERATORS
from grader.sandbox.guest.requirements import RECURSION, REQUIREMENTS
from grader.sandbox.protocol import End, Sandbox
from grader.sandbox.runtimes import Runtime


class Checker:
    """Checks exercises with `engine`. `other_sandbox` has another hash seed than the engine's.

    A finding is a `Problem`, which names its file and line, unless no one file is to blame.
    """

    def __init__(self, engine: Engine, other_sandbox: Sandbox, workers: int) -> None:
        self.engine = engine
        self.workers = workers
        self.other_sandbox = other_sandbox

    def check_folder(self, folder: Path) -> list[Text]:
        try:
            return self.check(folders.load(folder))
        except ExerciseError as error:
            return [error.text]

    def check(self, exercise: Exercise) -> list[Text]:
        """Return the problems of an exercise. With none, it is ready."""
        if wrong_rules := list(_wrong_rules(exercise)):
            return list(wrong_rules)
        try:
            self.engine.key(exercise, 0)
        except ExerciseError as error:  # The other variants would fail too, and a loop would hold each up for seconds.
            return [error.text]
        with ThreadPoolExecutor(self.workers) as pool:
            by_variant = list(pool.map(partial(self._check_variant, exercise), range(VARIANTS)))
        # A fault is usually the same on every variant, so each check reports only the first that it finds.
        first_problems: dict[str, Text] = {}
        for variant, problems in enumerate(by_variant):
            for check_name, problem in problems.items():
                first_problems.setdefault(check_name, _on_variant(problem, variant))
        return list(first_problems.values())

    def warnings(self, exercise: Exercise, forerunners: Iterable[Exercise] = ()) -> list[Text]:
        """Return the warnings on an exercise that has no problem. See `proofreading.warnings` for `forerunners`."""
        keys = [self.engine.key(exercise, variant) for variant in range(VARIANTS)]
        common = [*proofreading.warnings(exercise, forerunners), *question_checks.warnings(keys[0])]
        if exercise.is_sql:
            from grader.authoring.sql import findings

            found = [*common, *findings.warnings(keys)]
            return [warning for warning in (*found, sample_programs.starter_warning(keys[0])) if warning]
        if not keys[0].entries:
            return [*common, *sample_papers.attempt_warnings(self.engine, keys[0])]
        warnings = [
            *common,
            sample_programs.starter_warning(keys[0]),
            *sample_programs.missing_returns(keys[0]),
            *sample_papers.attempt_warnings(self.engine, keys[0]),
            fragile_results.stop_at_input(keys[0]),
            fragile_results.unjudged_text(keys[0]),
            fragile_results.dependence_on_draws(keys, exercise),
            fragile_results.set_as_text(keys, exercise) or fragile_results.dependence_on_set_order(keys[0]),
        ]
        return list(dict.fromkeys(warning for warning in warnings if warning))

    def _check_variant(self, exercise: Exercise, variant: int) -> dict[str, Text]:
        """Return the problems of one variant, by the name of the check that found each."""
        try:
            key = self.engine.key(exercise, variant)
        except ExerciseError as error:
            return {"key": error.text}
        checks: dict[str, Callable[[AnswerKey], Text | None]] = {"reference": self._reference}
        if key.entries:
            checks["starter"] = sample_programs.starter_problem
        for attempt in exercise.attempts:
            checks[attempt.file] = partial(sample_papers.attempt_problem, self.engine, attempt)
        if variant == 0:
            checks |= {"judges": junk.judge_problem, "prompt": _prompt, "drawings": _drawings}
            checks["against"] = sample_papers.uncatchable_attempt
            checks["answers"] = partial(sample_papers.solution_answers_problem, self.engine)
        else:
            checks["questions"] = partial(question_checks.unlike_first_variant, first_key=self.engine.key(exercise, 0))
        problems = {}
        for check_name, check in checks.items():
            try:
                problem = check(key)
            except ExerciseError as error:
                problem = error.text
            if problem:
                problems[check_name] = problem
        return problems

    def _reference(self, key: AnswerKey) -> Problem | None:
        """Grade the reference as a submission, under the other hash seed and with half of each limit."""
        teacher = replace(key.teacher_code, sandbox=self.other_sandbox)
        if place := _first_unsteady_case(key, teacher):
            advice = say("This gives other cases from one run to the next. Draw from `rng`, and sort sets.")
            return place.problem(advice)
        if problem := question_checks.unsteady_question(key, teacher):
            return problem
        if not key.entries:
            return None
        if key.exercise.is_sql:
            from grader.authoring.sql import findings

            return findings.reference_problem(replace(key, teacher_code=teacher))
        limits = key.limits
        slowest = max(key.entries, key=lambda entry: entry.reference.cpu)
        if slowest.reference.cpu > (key.exercise.settings.limits.time or MAX_TIME) / 4:
            return _near_limit(slowest, End.CPU)
        halved = replace(
            limits,
            memory=limits.memory // 2,
            output=limits.output // 2,
            result=limits.result // 2,
            steps=limits.steps and max(1, limits.steps // 2),
        )
        graded = verdicts.grade_cases(
            replace(key, teacher_code=teacher, limits=halved), key.reference_program.source, key.entries
        )
        for case in graded.cases:
            if case.outcome.end.is_fatal:
                return _near_limit(case.entry, case.outcome.end)
            if case.verdict is not Verdict.PASSED and not _only_prints_a_set_otherwise(key.exercise, case):
                advice = say(
                    "The reference gives another result for `%(call)s` when it is run again, under another hash seed. "
                    "It may depend on the order of a set, on the clock, or on a `Random()` of its own.",
                    call=case.entry.case.call,
                )
                return case.entry.case.place.problem(advice)
        return None


@contextlib.contextmanager
def checker(kind: str = "auto") -> Iterator[Checker]:
    workers = start.cores()
    with (
        contextlib.closing(start.start(kind, workers)) as sandbox,
        contextlib.closing(start.start(kind, workers, start.HASH_SEED + 1)) as other,
    ):
        yield Checker(Engine(sandbox), other, workers)


def _on_variant(problem: Text, variant: int) -> Text:
    if variant == 0:
        return problem
    return reworded(problem, lambda what: say("Variant %(variant)s: %(problem)s", variant=variant, problem=what))


def _wrong_rules(exercise: Exercise) -> Iterator[Problem]:
    """Yield a problem for each word of the front matter's rules that the policy does not know."""
    if exercise.is_sql:  # Any word of SQL may be banned or required.
        return
    settings, place_of = exercise.settings, exercise.front_matter.place
    for index, word in enumerate(settings.bans):
        if word in settings.banned_syntax and word not in KEYWORDS and word not in OPERATORS:
            advice = say(
                "`%(word)s` cannot be banned. The keywords and operators that can are: `%(known)s`.",
                word=word,
                known=" ".join([*KEYWORDS, *OPERATORS]),
            )
            yield place_of("bans", index).problem(advice)
    for index, word in enumerate(settings.requires):
        if word not in REQUIREMENTS:
            advice = say(
                "`%(word)s` cannot be required. The words that can are: `%(known)s`.",
                word=word,
                known=" ".join([RECURSION, *sorted(REQUIREMENTS - {RECURSION})]),
            )
            yield place_of("requires", index).problem(advice)
        elif word in settings.bans:
            yield place_of("requires", index).problem(say("`%(word)s` is both required and banned.", word=word))
    for index, module in enumerate(settings.imports or ()):
        if module not in SCHOOL and module.partition(".")[0] not in Runtime.SCIENCE.packages:
            yield place_of("imports", index).problem(say("The module `%(name)s` is not available here.", name=module))


def _first_unsteady_case(key: AnswerKey, under_other_seed: TeacherCode) -> Place | None:
    """Return the line of the first case that `cases.py` declares otherwise under the other hash seed."""
    for ours, theirs in itertools.zip_longest(key.teacher_code.plan().cases, under_other_seed.plan().cases):
        if ours != theirs:
            case: Case = ours or theirs
            return case.place
    return None


def _only_prints_a_set_otherwise(exercise: Exercise, case: GradedCase) -> bool:
    """Say whether a second run of the reference differs only by the order of a printed set, which gets a warning."""
    reference, rerun = case.entry.reference, case.outcome
    has_same_characters = sorted(rerun.value + rerun.printed) == sorted(reference.value + reference.printed)
    return has_same_characters and fragile_results.printed_set(exercise, case.entry) is not None


def _near_limit(entry: KeyEntry, end: End) -> Problem:
    limits = {
        End.STEPS: "`limits.steps`",
        End.MEMORY: "`limits.memory`",
        End.OUTPUT: "`limits.output`",
        End.RESULT: say("the size of a result"),
    }
    advice = say(
        "The reference comes near a limit (%(limit)s) on `%(call)s`, which leaves no room for a student's program. "
        "Use a smaller input, or raise that limit.",
        limit=limits.get(end, "`limits.time`"),
        call=entry.case.call,
    )
    return entry.case.place.problem(advice)


def _drawings(key: AnswerKey) -> None:
    drawn = [entry for entry in key.entries if entry.case.drawn]
    key.teacher_code.draw([Comparison(entry.case, entry.reference.value, entry.reference.value) for entry in drawn])


def _prompt(key: AnswerKey) -> None:
    for language in LANGUAGES:
        statement(key, language)
        remarks_file = key.exercise.file_for("remarks", language)
        markup.render_file(key.exercise, remarks_file, key.exercise.remarks(language))
