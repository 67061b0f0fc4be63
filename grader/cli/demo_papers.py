"""Invents what the demo's students hand in. Their programs are the bundled attempts."""

import random
import re

from grader.exercise.model import Exercise
from grader.exercise.paper import Answer, Paper
from grader.grading.engine import Engine
from grader.grading.questions.model import Kind

# The comment in which a bundled attempt says what feedback it must get. No student would write it.
_EXPECTED_MESSAGE = re.compile(r"(?m)^# message.*\n(#  .*\n)*")


def programs(exercise: Exercise, rng: random.Random, success_rate: float) -> list[str]:
    """Return the one to three programs that a student submits. Only the last may be right."""
    right = [exercise.solution, *(attempt.source for attempt in exercise.attempts if attempt.verdict == "passed")]
    wrong = [attempt.source for attempt in exercise.attempts if attempt.verdict in ("wrong", "error")]
    weights = [1 / rank for rank in range(1, len(wrong) + 1)]  # As in a real class, a few mistakes are common.
    drawn = rng.choices(wrong, weights, k=rng.randint(1, 3))
    if rng.random() < success_rate:
        drawn[-1] = rng.choice(right)
    return [_without_messages(Paper.unpacked(program)).packed() for program in drawn]


def _without_messages(paper: Paper) -> Paper:
    return Paper({name: _EXPECTED_MESSAGE.sub("", text).lstrip("\n") for name, text in paper.files.items()})


def answered(engine: Engine, exercise: Exercise, variant: int, program: str, written: str) -> str:
    """Add to a program the right choices and values of its variant, and `written` where a text is asked for."""
    if not exercise.mentions_questions:
        return program
    answers: dict[str, Answer] = {}
    for key in engine.key(exercise, variant).teacher_code.questions:
        name = key.question.name
        match key.question.kind:
            case Kind.CHOICE:
                answers[name] = tuple(option.fr for option in key.declaration.right)
            case Kind.VALUE:
                answers[name] = repr(key.expected)
            case Kind.OUTPUT:
                answers[name] = key.expected
            case Kind.TEXT:
                answers[name] = written
    return Paper(Paper.unpacked(program).files, answers).packed()
