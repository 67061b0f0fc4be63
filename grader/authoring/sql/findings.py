"""Finds the problems and the warnings that only an SQL exercise can have."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.exercise.model import Exercise
from grader.exercise.problems import Place, Problem
from grader.grading import verdicts
from grader.grading.answer_key import AnswerKey
from grader.grading.report import Verdict
from grader.grading.sql.key import DATABASE_FILE, SOLUTION_FILE, SqlKey
from grader.grading.sql.script import Script
from grader.i18n import say

_PYTHON_FILES = re.compile(r"(starter|preamble|attempts/[^/]+)\.py")


def reference_problem(key: AnswerKey) -> Problem | None:
    """Grade the solution as an answer, with half of the memory and of the steps. `key` has another sandbox."""
    assert isinstance(key, SqlKey)
    limits = replace(key.limits, memory=key.limits.memory // 2)
    halved = replace(key, limits=limits, step_budget=key.step_budget // 2)
    for case in verdicts.grade_cases(halved, key.reference_program.source, key.entries).cases:
        if case.verdict in (Verdict.TIMEOUT, Verdict.MEMORY, Verdict.OUTPUT_LIMIT):
            advice = say(
                "On this case the solution comes near a limit, which leaves no room for a student's query. "
                "Use fewer rows, or raise `limits`."
            )
            return case.entry.case.place.problem(advice)
        if case.verdict is not Verdict.PASSED:
            advice = say(
                "The solution gives another result on this case when it is run again. "
                "Neither it nor a `setup` may use `random()` or the clock: draw from `rng` in cases.py."
            )
            return case.entry.case.place.problem(advice)
    return None


def warnings(keys: Sequence[AnswerKey]) -> Iterator[Problem]:
    """Yield the warnings on an exercise, given the key of each of its variants."""
    sql_keys = [key for key in keys if isinstance(key, SqlKey)]
    yield from _without_effect(sql_keys[0].exercise)
    yield from _not_compared(sql_keys[0])
    yield from _weak_cases(sql_keys[0])
    yield from _cut_ties(sql_keys)
    yield from _broken_references(sql_keys)


def _without_effect(exercise: Exercise) -> Iterator[Problem]:
    advice = say("This is for Python, and does nothing in an SQL exercise.")
    for name in filter(_PYTHON_FILES.fullmatch, exercise.files):
        yield Place(name).problem(advice)
    settings = exercise.settings
    for name, value in {"imports": settings.imports, "modules": settings.modules}.items():
        if value:
            yield exercise.front_matter.place(name).problem(advice)
    if settings.limits.steps:
        yield exercise.front_matter.place("limits", "steps").problem(advice)


def _not_compared(key: SqlKey) -> Iterator[Problem]:
    script = Script(key.reference_program.source)
    expectation = key.sql_entries[0].expectation
    if expectation.reply.query_count > 1:
        advice = say("The solution has several queries, and only the last is compared. Make an exercise for each.")
        yield Place(SOLUTION_FILE, script.line(script.find("SELECT"))).problem(advice)
    limit = script.find("LIMIT", depth=0)
    if limit and expectation.reply.result and not expectation.is_ordered:
        advice = say("Without `ORDER BY`, `LIMIT` keeps any rows, and a right answer may keep others.")
        yield Place(SOLUTION_FILE, script.line(limit)).problem(advice)
    for words in (("CHECK", "("), ("CREATE", "INDEX"), ("CREATE", "TRIGGER")):
        if token := script.find(*words):
            advice = say(
                "`%(words)s` is not compared, so an answer without it may pass. `requires` can ask for the word.",
                words=" ".join(words).removesuffix(" ("),
            )
            if not any(word.upper() in words for word in key.exercise.settings.requires):
                yield Place(SOLUTION_FILE, script.line(token)).problem(advice)


def _weak_cases(key: SqlKey) -> Iterator[Problem]:
    replies = [entry.expectation.reply for entry in key.sql_entries]
    if not any(reply.changes or (reply.result and reply.result.rows) for reply in replies):
        advice = say("The solution gives no row on any case, so any query that gives none passes.")
        yield Place(SOLUTION_FILE, 1).problem(advice)
        return
    shown = [entry.expectation.reply for entry in key.sql_entries if entry.case.shown]
    hidden = [entry for entry in key.sql_entries if not entry.case.shown]
    if hidden and all(entry.expectation.reply in shown and entry.expectation.reply.result for entry in hidden):
        advice = say(
            "The hidden cases have the same result as a shown one, so a student can copy its rows. "
            "Give them a `setup` that changes the result."
        )
        yield hidden[0].case.place.problem(advice)


def _cut_ties(keys: Sequence[SqlKey]) -> Iterator[Problem]:
    if "LIMIT" in map(str.upper, keys[0].exercise.settings.requires):
        return
    for entry in (entry for key in keys for entry in key.sql_entries):
        if any(tie.places < len(tie.rows) for tie in entry.ties):
            advice = say(
                "On this case, the solution's `LIMIT` cuts through rows that tie. "
                "An answer that gives them all, as with `MIN` or `MAX`, fails. "
                "Change the data, or add a key to `ORDER BY` and to the prompt. "
                "If `LIMIT` is the point, put it in `requires`."
            )
            yield entry.case.place.problem(advice)
            return


def _broken_references(keys: Sequence[SqlKey]) -> Iterator[Problem]:
    """The teacher's statements run with foreign keys off, so that they may come in any order."""
    for key in keys:
        broken = [(key.database.broken_reference, _place_of_table(key.exercise, key.database.broken_reference))]
        broken += [(entry.expectation.broken_reference, entry.case.place) for entry in key.sql_entries]
        for table, place in broken:
            if table:
                yield place.problem(
                    say("A foreign key of `%(table)s` refers to a row, or to a key, that does not exist.", table=table)
                )
                return


def _place_of_table(exercise: Exercise, table: str) -> Place:
    if not table:
        return Place(DATABASE_FILE)
    script = Script(exercise.database)
    for index, token in enumerate(script.tokens):
        if token.name == table and script.key_at(index - 1) in ("TABLE", "EXISTS"):
            return Place(DATABASE_FILE, script.line(token))
    return Place(DATABASE_FILE)
