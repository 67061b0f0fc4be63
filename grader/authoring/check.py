"""Finds the faults of an exercise before a student does."""

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.exercise import folders, markup
from grader.exercise.model import Attempt, Exercise, ExerciseError
from grader.grading import source, verdicts
from grader.grading.answer_key import MAX_TIME, VARIANTS, AnswerKey, KeyEntry
from grader.grading.engine import Engine
from grader.grading.report import Verdict
from grader.grading.statement import statement
from grader.grading.teacher_code import Comparison
from grader.i18n import LANGUAGES, Text, say
from grader.sandbox import start, values
from grader.sandbox.guest.modules import SCHOOL
from grader.sandbox.guest.policy import KEYWORDS, OPERATORS
from grader.sandbox.protocol import MEBIBYTE, Sandbox

_JUNK: list[Any] = [
    None, True, 0, -1, 1.5, 10**30, "", "junk", [], [None], [0, 1], [[]], [[None]], [()], [(0, 0)], [("a", "b")],
    (), (1, 2), {}, {"a": 1}, {1}, len,
]  # fmt: skip
_SLOW = (Verdict.TIMEOUT, Verdict.MEMORY)


class Checker:
    """`other` is a sandbox with another hash seed than the engine's."""

    def __init__(self, engine: Engine, other: Sandbox, workers: int) -> None:
        self.engine, self._other, self.workers = engine, other, workers

    def check_folder(self, folder: Path) -> list[Text]:
        try:
            return self.check(folders.load(folder))
        except ExerciseError as error:
            return [error.text]

    def check(self, exercise: Exercise) -> list[Text]:
        """The problems of an exercise; none means that it is ready."""
        with ThreadPoolExecutor(self.workers) as pool:
            found = list(pool.map(partial(self._check_variant, exercise), range(VARIANTS)))
        # A fault is usually the same on every variant, so each kind of check reports it once.
        problems = list(_settings(exercise))
        for kind in dict.fromkeys(kind for each in found for kind in each):
            variant, problem = next((n, each[kind]) for n, each in enumerate(found) if kind in each)
            problems.append(
                say("Variant %(variant)s: %(problem)s", variant=variant, problem=problem) if variant else problem
            )
        return problems

    def warnings(self, exercise: Exercise) -> list[Text]:
        """Of an exercise that has no problem. An imported one was not written for our rule on starters."""
        return list(filter(None, [_starter(self.engine.key(exercise, 0))])) if exercise.settings.source else []

    def _check_variant(self, exercise: Exercise, variant: int) -> dict[str, Text]:
        try:
            key = self.engine.key(exercise, variant)
        except ExerciseError as error:
            return {"key": error.text}
        checks: dict[str, Callable[[AnswerKey], Text | None]] = {"reference": self._reference, "judges": _judges}
        if not exercise.settings.source:
            checks["starter"] = _starter
        checks |= {attempt.file: partial(_attempt, attempt) for attempt in exercise.attempts}
        if variant == 0:
            checks |= {"prompt": _prompt, "drawings": _drawings}
        problems = {}
        for kind, check in checks.items():
            try:
                problem = check(key)
            except ExerciseError as error:
                problem = error.text
            if problem:
                problems[kind] = problem
        return problems

    def _reference(self, key: AnswerKey) -> Text | None:
        """Grade the reference as a submission, under the other hash seed and with half of each limit."""
        teacher = replace(key.teacher_code, sandbox=self._other)
        if teacher.plan().cases != key.teacher_code.plan().cases:
            return say("cases.py gives other cases from one run to the next. Draw from `rng`, and sort sets.")
        limits = key.limits
        slowest = max(key.entries, key=lambda entry: entry.reference.cpu)
        if slowest.reference.cpu > (key.exercise.settings.limits.time or MAX_TIME) / 4:
            return _near_limit(slowest, "time")
        halved = replace(
            limits,
            memory=limits.memory // 2,
            output=limits.output // 2,
            result=limits.result // 2,
            steps=limits.steps and max(1, limits.steps // 2),
        )
        marked = verdicts.grade_cases(
            replace(key, teacher_code=teacher, limits=halved), key.reference_program.source, key.entries
        )
        for case in marked.cases:
            if case.outcome.end.is_fatal:
                return _near_limit(case.entry, case.outcome.end.value)
            if case.verdict is not Verdict.PASSED:
                return say(
                    "The reference gives another result for `%(call)s` under another hash seed. "
                    "It may depend on the order of a set.",
                    call=case.entry.case.label[-200:],
                )
        return None


@contextlib.contextmanager
def checker(kind: str = "auto") -> Iterator[Checker]:
    workers = start.cores()
    with (
        contextlib.closing(start.start(kind, workers)) as sandbox,
        contextlib.closing(start.start(kind, workers, start.HASH_SEED + 1)) as other,
    ):
        yield Checker(Engine(sandbox), other, workers)


def _near_limit(entry: KeyEntry, limit: str) -> Text:
    return say(
        "The reference comes near a limit (%(limit)s) on `%(call)s`.",
        limit=limit,
        call=entry.case.label[-200:],
    )


def _settings(exercise: Exercise) -> Iterator[Text]:
    for word in sorted(exercise.settings.banned_syntax - KEYWORDS.keys() - OPERATORS.keys()):
        yield say("The keyword `%(word)s` cannot be banned.", word=word)
    for module in sorted(set(exercise.settings.imports or ()) - set(SCHOOL)):
        yield say("The module `%(name)s` is not available here.", name=module)


def _mark(key: AnswerKey, code: str) -> verdicts.GradedProgram:
    return verdicts.grade_cases(key, source.repair(code)[0], key.entries)


def _starter(key: AnswerKey) -> Text | None:
    marked = _mark(key, key.exercise.starter)
    if marked.loaded and marked.score(key) > 0:
        return say("The starter earns points: add a case that it fails to each section.")
    return None


def _attempt(attempt: Attempt, key: AnswerKey) -> Text | None:
    if attempt.verdict not in set(Verdict) - {Verdict.SKIPPED}:
        return say("The name of %(file)s must start with a verdict, as in `wrong.idea.py`.", file=attempt.file)
    if attempt.verdict in _SLOW and key.teacher_code.variant > 0 and not key.limits.steps:
        return None  # Each run would wait for the time limit.
    verdict = _mark(key, attempt.source).verdict
    if verdict != attempt.verdict:
        return say("%(file)s gets the verdict `%(verdict)s`.", file=attempt.file, verdict=verdict.value)
    return None


def _junk_for(entry: KeyEntry) -> list[str]:
    """Values of any shape, and the expected one with a part cut or spoilt."""
    junk, expected = list(_JUNK), entry.expected
    if isinstance(expected, list | tuple | str):
        junk += [expected[:-1], expected[1:], expected[::-1], expected * 2]
    if isinstance(expected, list | tuple):
        junk += [type(expected)([*expected[:-1], spoilt]) for spoilt in _JUNK]
    if isinstance(expected, dict):
        junk += [expected | {name: spoilt} for name in list(expected)[:1] for spoilt in _JUNK]
    encoded = []
    for value in junk:
        with contextlib.suppress(values.TooLargeError):
            encoded.append(values.encode(value, MEBIBYTE))
    return encoded


def _judges(key: AnswerKey) -> Text | None:
    if key.teacher_code.variant > 0:
        return None
    for entry in key.entries:
        if entry.case.judged and not entry.case.raises:
            call = entry.case.label[-200:]
            try:
                rulings = key.teacher_code.judge(
                    [Comparison(entry.case, junk, entry.reference.value) for junk in _junk_for(entry)]
                )
            except ExerciseError as error:
                return say("The judge of `%(call)s` crashes on junk. %(cause)s", call=call, cause=error.text)
            if all(each.answer or (each.answer is None and not entry.judge_returns) for each in rulings):
                return say("The judge of `%(call)s` accepts anything.", call=call)
    return None


def _drawings(key: AnswerKey) -> None:
    drawn = [entry for entry in key.entries if entry.case.drawn]
    key.teacher_code.draw([Comparison(entry.case, entry.reference.value, entry.reference.value) for entry in drawn])


def _prompt(key: AnswerKey) -> None:
    for language in LANGUAGES:
        statement(key, language)
        markup.render(key.exercise.remarks(language), key.exercise.files)
