"""What the server knows of each question of one variant, the right answer included. None of it goes to a browser."""

from dataclasses import dataclass
from typing import Any

from grader.grading.questions.declared import Declaration
from grader.grading.questions.model import Question, RubricItem
from grader.i18n import Text
from grader.sandbox.protocol import Program


@dataclass(frozen=True)
class Target:
    """A program on which a student's tests run: the reference, or an attempt. `file` names it for its author."""

    file: str
    program: Program


@dataclass(frozen=True)
class Bench:
    """All that a student's tests are run with."""

    reference: Target
    attempts: tuple[Target, ...]
    # The names that the tests see in each of the program's modules.
    visible_names: dict[str, list[str]]
    # How long the slowest of these programs takes to load.
    loading_seconds: float


@dataclass(frozen=True)
class QuestionKey:
    """One question, and what marks it. Which of the last fields is filled depends on its kind."""

    question: Question
    declaration: Declaration
    # The value to predict, or the printed text.
    expected: Any = None
    # Whether the code of a value to predict prints as well.
    also_prints: bool = False
    bench: Bench | None = None
    rubric: tuple[RubricItem, ...] = ()


@dataclass(frozen=True)
class Marking:
    """What an answer earns, as a share of its question's points, and what the student is told."""

    earned: float
    message: Text
