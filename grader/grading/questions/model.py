"""A question as a page shows it, and as a report records it. Reports are stored: add fields, never remove one."""

from dataclasses import dataclass
from enum import StrEnum

from grader.exercise.paper import Answer
from grader.i18n import Text


class Kind(StrEnum):
    """What a student gives for a question."""

    CHOICE = "choice"
    # These two come from `ask_value`: a Python literal, or the text that the code prints.
    VALUE = "value"
    OUTPUT = "output"
    TESTS = "tests"
    TEXT = "text"
    # The student gives nothing, and calls the teacher.
    CHECKPOINT = "checkpoint"

    @property
    def is_marked_by_hand(self) -> bool:
        return self in (Kind.TEXT, Kind.CHECKPOINT)


@dataclass(frozen=True)
class Question:
    """All that a student may know of a question before answering it. Nothing here tells the right answer."""

    name: str
    kind: Kind
    points: float
    # A choice has these, in the order of its variant. An answer names an option by its French text.
    options: tuple[Text, ...] = ()
    # The code whose value or output is to be predicted, after a line for each value that it is given.
    code: str = ""


@dataclass(frozen=True)
class RubricItem:
    """One thing that the author looks for in a written answer. It is for teachers."""

    text: Text
    points: float


@dataclass(frozen=True)
class QuestionResult:
    """The part of a report that is about one question."""

    question: Question
    # The question's share of all the exercise's points, from 0 to 1.
    weight: float
    answer: Answer = ""
    # The share of the question's own points that is earned without a teacher, from 0 to 1.
    earned: float = 0
    # It waits for the teacher: a written answer that is not blank, or a checkpoint that is worth points.
    is_pending: bool = False
    # What the student is told. It does not give the right answer away.
    message: Text | None = None
    # `Report.for_student` takes these two out.
    right_answer: Text | None = None
    rubric: tuple[RubricItem, ...] = ()

    @property
    def falls_short(self) -> bool:
        """Whether it is marked without a teacher, and is not fully right."""
        return not self.question.kind.is_marked_by_hand and self.earned < 1
