"""Tries an exercise's judges on the junk that a student's program may return."""

import contextlib
from functools import partial
from typing import Any

from grader.exercise.problems import ExerciseError, reworded
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.teacher_code import Case, Comparison
from grader.i18n import Text, say
from grader.sandbox import values
from grader.sandbox.protocol import MEBIBYTE

_JUNK: list[Any] = [
    None, True, 0, -1, 1.5, 10**30, "", "junk", [], [None], [0, 1], [[]], [[None]], [()], [(0, 0)], [("a", "b")],
    (), (1, 2), {}, {"a": 1}, {1}, len,
]  # fmt: skip
_JUNK_TEXTS = ("", "junk\n", "0\n-1 1.5\n")


def _junk_for(entry: KeyEntry) -> list[str]:
    """Return values of any shape, and the expected one with a part cut or spoilt."""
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


def judge_problem(key: AnswerKey) -> Text | None:
    """Feed each judge with junk, which it must neither crash on nor accept whole."""
    for entry in key.entries:
        case = entry.case
        if not case.judged or case.raises:
            continue
        expected, printed = entry.reference.value, entry.reference.printed
        comparisons = [Comparison(case, junk, expected, printed) for junk in _junk_for(entry)]
        if case.judge_reads_output:
            comparisons += [Comparison(case, expected, expected, junk) for junk in _JUNK_TEXTS]
        try:
            rulings = key.teacher_code.judge(comparisons)
        except ExerciseError as error:
            return reworded(error.text, partial(_crashes_on_junk, case))
        if all(map(entry.is_accepted_by, rulings)):
            return case.place.problem(say("The judge of `%(call)s` accepts anything.", call=case.call))
    return None


def _crashes_on_junk(case: Case, cause: Text) -> Text:
    return say(
        "The judge of `%(call)s` crashes on junk, which a student may return. Have it test the type first. %(cause)s",
        call=case.call,
        cause=cause,
    )
