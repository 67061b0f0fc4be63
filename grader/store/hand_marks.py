"""Marking by hand: the questions that a teacher marks, their rubrics, and what was given to each answer."""

import functools
import json
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from sqlalchemy import Dialect, ForeignKey, Text, TypeDecorator
from sqlalchemy.orm import Mapped, mapped_column

from grader.store.columns import Base, now

# These stand in place of an answer's fingerprint. They are stored: never change them.
BLANK = ""
CHECKPOINT = "checkpoint"


@dataclass(frozen=True)
class HandQuestion:
    """What a mark needs to know of a written answer or a checkpoint in one submission, without reading its report."""

    name: str
    points: Decimal
    # Its share of all the exercise's points.
    weight: Fraction
    # It names the text of the answer, or else it is BLANK or CHECKPOINT.
    answer_fingerprint: str
    # The share of its own points that it earns, or None while it waits. This is derived, and never stored.
    share: Fraction | None = None

    @property
    def is_checkpoint(self) -> bool:
        return self.answer_fingerprint == CHECKPOINT

    @property
    def is_blank(self) -> bool:
        return self.answer_fingerprint == BLANK


# A student's submissions mostly repeat the same answers.
@functools.lru_cache(4096)
def _read_questions(stored: str) -> tuple[HandQuestion, ...]:
    return tuple(
        HandQuestion(name, Decimal(points), Fraction(weight), fingerprint)
        for name, points, weight, fingerprint in json.loads(stored)
    )


class HandQuestions(TypeDecorator[tuple[HandQuestion, ...]]):
    """Stored as JSON, or as NULL when there are none."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: tuple[HandQuestion, ...] | None, dialect: Dialect) -> str | None:
        if not value:
            return None
        return json.dumps(
            [
                [question.name, str(question.points), str(question.weight), question.answer_fingerprint]
                for question in value
            ]
        )

    def process_result_value(self, value: str | None, dialect: Dialect) -> tuple[HandQuestion, ...]:
        return _read_questions(value) if value else ()


class RubricRow(Base):
    """One item of the rubric that an assignment has for a question. A question with no row follows its author's."""

    __tablename__ = "rubric_items"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    slug: Mapped[str] = mapped_column(primary_key=True)
    question: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    # This is `Text` as JSON.
    text: Mapped[str]
    # `out_of` is what the question was worth when the item was priced, in case a regrade changes that.
    points: Mapped[Decimal]
    out_of: Mapped[Decimal]
    # A removed item keeps its row, so that its number is never another item's.
    is_removed: Mapped[bool] = mapped_column(default=False)


class HandMark(Base):
    """What a teacher gave to one answer of one student, or to a checkpoint. Its total is derived."""

    __tablename__ = "hand_marks"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)
    slug: Mapped[str] = mapped_column(primary_key=True)
    question: Mapped[str] = mapped_column(primary_key=True)
    # The answer that it was given for. It counts for no other.
    answer_fingerprint: Mapped[str] = mapped_column(primary_key=True)
    # A row that is not decided holds only a comment, and its answer still waits.
    is_decided: Mapped[bool] = mapped_column(default=False)
    # The total is made of these three: all the points, the items, and the typed points.
    has_all_points: Mapped[bool] = mapped_column(default=False)
    # The numbers of the ticked items of the rubric, with spaces between them.
    ticked: Mapped[str] = mapped_column(default="")
    typed_points: Mapped[Decimal | None]
    # What the question was worth then. A checkpoint that was validated in class has none.
    out_of: Mapped[Decimal | None]
    teacher: Mapped[str]
    marked_at: Mapped[datetime] = mapped_column(default=now)
    comment: Mapped[str] = mapped_column(default="")
    answer: Mapped[str] = mapped_column(default="", deferred=True)

    @property
    def ticked_numbers(self) -> frozenset[int]:
        return frozenset(int(number) for number in self.ticked.split())
