"""Runs one shown case again, recorded line by line. It plays no part in marking."""

import contextlib
from dataclasses import replace

from grader.exercise.model import ExerciseError
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.report import Figure, Replay, ReplayStep
from grader.sandbox import runner, values
from grader.sandbox.guest.recorder import MAX_STEPS, MAX_VARIABLES
from grader.sandbox.protocol import Step

MAX_DISPLAY = 160
MAX_PRINTED = 2000


def _display(encoded: str) -> str:
    try:
        return values.display(values.decode(encoded), MAX_DISPLAY)
    except ValueError:
        return "?"


def _figures(key: AnswerKey, entry: KeyEntry, steps: tuple[Step, ...]) -> list[Figure | None]:
    states = list(dict.fromkeys(step.variables for step in steps))
    drawn = {}
    if entry.case.watched:
        with contextlib.suppress(ExerciseError):
            drawn = dict(zip(states, key.teacher.watch(entry.case, states), strict=True))
    return [next(iter(drawn.get(step.variables, ())), None) for step in steps]


def record(key: AnswerKey, source: str, entry: KeyEntry) -> Replay:
    assert entry.case.shown
    call = replace(entry.call, record=True, whole_output=True)
    limits = replace(key.limits, cpu=key.limits.cpu + 1)
    (outcome,) = runner.run(key.teacher.sandbox, key.program(source), limits, [call]).cases
    recorded = outcome.recording[:MAX_STEPS]
    pictures = _figures(key, entry, recorded)
    figures = list(dict.fromkeys(filter(None, pictures)))
    steps = tuple(
        ReplayStep(
            step.line,
            step.function,
            tuple((name, _display(value)) for name, value in step.variables[:MAX_VARIABLES]),
            step.printed,
            step.returned and _display(step.returned),
            figures.index(picture) if picture else None,
        )
        for step, picture in zip(recorded, pictures, strict=True)
    )
    return Replay(entry.case.label, steps, tuple(figures), outcome.printed[:MAX_PRINTED], outcome.end.is_fatal)
