"""Derives what a written answer or a checkpoint earns, from its hand mark and the rubric as they are now.

Points are kept with what their question was worth. If a regrade changes that, they keep their share of it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.store.hand_marks import HandMark, HandQuestion, RubricRow

# An assignment's id, a student's id and an exercise's slug.
Place = tuple[int, int, str]


def rescaled(points: Decimal, out_of: Decimal | None, question_points: Decimal) -> Fraction:
    """Return what points that were given when a question was worth `out_of` are worth now."""
    if not out_of:
        return Fraction(points)
    return Fraction(points) * Fraction(question_points) / Fraction(out_of)


def total(mark: HandMark, rubric: Iterable[RubricRow], question_points: Decimal) -> Fraction:
    """Return the points that a hand mark gives, which are kept between 0 and those of the question."""
    most = Fraction(question_points)
    points = most if mark.has_all_points else Fraction(0)
    ticked = mark.ticked_numbers
    for row in rubric:
        if row.number in ticked and not row.is_removed:
            points += rescaled(row.points, row.out_of, question_points)
    if mark.typed_points:
        points += rescaled(mark.typed_points, mark.out_of, question_points)
    return min(max(points, Fraction(0)), most)


def settles(mark: HandMark, question: HandQuestion) -> bool:
    """Say whether a hand mark decides a question. One that was given out of 0 says nothing of points added since."""
    was_worth_nothing = mark.out_of == 0 and question.points > 0 and not mark.has_all_points
    return mark.is_decided and mark.answer_fingerprint == question.answer_fingerprint and not was_worth_nothing


@dataclass(frozen=True)
class Markings:
    """The hand marks and the rubrics of some places."""

    # These are by place and question. Each list has the oldest first.
    _marks: dict[tuple[Place, str], list[HandMark]]
    # These are by assignment id, slug and question.
    _rubrics: dict[tuple[int, str, str], list[RubricRow]]

    @staticmethod
    def at(db: Session, places: Collection[Place]) -> "Markings":
        """Read them in two queries."""
        assignment_ids = {assignment_id for assignment_id, _user_id, _slug in places}
        user_ids = {user_id for _assignment_id, user_id, _slug in places}
        marks = defaultdict(list)
        query = select(HandMark).where(HandMark.assignment_id.in_(assignment_ids), HandMark.user_id.in_(user_ids))
        for mark in db.scalars(query.order_by(HandMark.marked_at)):
            marks[(mark.assignment_id, mark.user_id, mark.slug), mark.question].append(mark)
        rubrics = defaultdict(list)
        for row in db.scalars(select(RubricRow).where(RubricRow.assignment_id.in_(assignment_ids))):
            rubrics[row.assignment_id, row.slug, row.question].append(row)
        return Markings(marks, rubrics)

    def rubric(self, place: Place, name: str) -> list[RubricRow]:
        assignment_id, _user_id, slug = place
        return sorted(self._rubrics.get((assignment_id, slug, name), []), key=lambda row: row.number)

    def current(self, place: Place, question: HandQuestion) -> HandMark | None:
        """Return what was given to this very answer, even if it is only a comment."""
        marks = self._marks.get((place, question.name), [])
        return next((mark for mark in marks if mark.answer_fingerprint == question.answer_fingerprint), None)

    def earlier(self, place: Place, question: HandQuestion) -> HandMark | None:
        """Return the latest marking of another answer of this student to this question."""
        marks = self._marks.get((place, question.name), [])
        others = [mark for mark in marks if mark.is_decided and mark.answer_fingerprint != question.answer_fingerprint]
        return others[-1] if others else None

    def with_shares(self, place: Place, questions: Sequence[HandQuestion]) -> tuple[HandQuestion, ...]:
        return tuple(replace(question, share=self._share(place, question)) for question in questions)

    def _share(self, place: Place, question: HandQuestion) -> Fraction | None:
        if not question.points:
            return Fraction(0)
        mark = self.current(place, question)
        if mark and settles(mark, question):
            return total(mark, self.rubric(place, question.name), question.points) / Fraction(question.points)
        # An answer that was emptied after it was marked has changed like any other.
        if question.is_blank and not self.earlier(place, question):
            return Fraction(0)
        return None
