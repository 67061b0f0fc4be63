"""Runs one shown case again and records it line by line, for the student to step through. It decides no verdict."""

from dataclasses import replace

from grader.exercise.model import ExerciseError
from grader.grading.answer_key import AnswerKey, KeyEntry
from grader.grading.report import Figure, Replay, ReplayStep
from grader.sandbox import runner, values
from grader.sandbox.guest.recorder import MAX_STEPS, MAX_VARIABLES
from grader.sandbox.protocol import Step

MAX_DISPLAY = 160
MAX_PRINTED = 2000
# Recording slows a program down, so it gets this much more time than the exercise allows.
_EXTRA_SECONDS = 1


def record(key: AnswerKey, source: str, entry: KeyEntry, stopped_lines: tuple[int, ...]) -> Replay:
    """Run the shown case `entry` on `source`, and return each step with its variables and its picture."""
    assert entry.case.shown
    # Recording slows a program down, so the reference's time says nothing of how long this should take.
    call = replace(entry.call, record=True, whole_output=True, reference_seconds=None)
    limits = replace(key.limits, cpu=key.limits.cpu + _EXTRA_SECONDS)
    [outcome] = runner.run(key.sandbox, key.program(source, stopped_lines), limits, [call], pace=key.pace).cases
    recording = outcome.recording[:MAX_STEPS]  # The guest stops there too, but a student's process may lie.
    figures: list[Figure] = []  # Each picture is stored once, however many steps show it.
    steps = []
    for step, figure in zip(recording, _draw_steps(key, entry, recording), strict=True):
        if figure and figure not in figures:
            figures.append(figure)
        steps.append(_replay_step(step, figures.index(figure) if figure else None))
    printed = outcome.printed[:MAX_PRINTED]
    return Replay(entry.case.label, tuple(steps), tuple(figures), printed, cut=outcome.end.is_fatal)


def _draw_steps(key: AnswerKey, entry: KeyEntry, steps: tuple[Step, ...]) -> list[Figure | None]:
    """Return the author's picture of the variables at each step, or None where there is none."""
    if not entry.case.watched:
        return [None] * len(steps)
    distinct_states = list(dict.fromkeys(step.variables for step in steps))
    try:
        drawings = key.teacher_code.watch(entry.case, distinct_states)
    except ExerciseError:  # A drawing that fails costs the pictures, not the replay.
        return [None] * len(steps)
    figure_of = {state: figures[0] for state, figures in zip(distinct_states, drawings, strict=True) if figures}
    return [figure_of.get(step.variables) for step in steps]


def _replay_step(step: Step, figure_index: int | None) -> ReplayStep:
    variables = tuple((name, _display(value)) for name, value in step.variables[:MAX_VARIABLES])
    returned = _display(step.returned) if step.returned else step.returned
    return ReplayStep(step.line, step.function, variables, step.printed, returned, figure_index)


def _display(encoded: str) -> str:
    try:
        return values.display(values.decode(encoded), MAX_DISPLAY)
    except ValueError:
        return "?"
