"""Derives marks from submissions, in exact arithmetic, rounded once at the end."""

import functools
import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom.terms import Terms
from grader.grading.report import Verdict
from grader.i18n import Text, say
from grader.store.assignments import Assignment, ManualMark
from grader.store.people import User
from grader.store.work import Submission


class Outline(NamedTuple):
    """A submission without its code or report. It has no score until it is graded."""

    id: int
    received_at: datetime
    score: float | None
    verdict: Verdict | None


def outlines(db: Session, users: Sequence[User], slugs: Collection[str]) -> dict[tuple[int, str], list[Outline]]:
    """By user id and slug, oldest first, in one query."""
    row = Submission
    query = select(row.user_id, row.slug, row.id, row.received_at, row.score, row.verdict)
    query = query.where(row.user_id.in_([user.id for user in users]), row.slug.in_(slugs))
    found = defaultdict(list)
    for each in db.execute(query.order_by(row.user_id, row.slug, row.received_at, row.id)):
        found[each[0], each[1]].append(Outline._make(each[2:]))
    return found


def rounded(exact: Fraction) -> Decimal:
    """To the hundredth; a half goes up."""
    return Decimal(math.floor(exact * 100 + Fraction(1, 2))) / 100


@functools.lru_cache(1000)
def _exact(score: float) -> Fraction:
    """A score is a ratio of small numbers of points, which this recovers."""
    return Fraction(score).limit_denominator(10**6)


@dataclass(frozen=True)
class Result:
    """Of one exercise. `is_waiting` while a submission that could change `share` has no verdict."""

    kept: Outline | None
    share: Fraction
    attempts: int
    is_late: bool
    is_waiting: bool
    too_late: int


def _result(terms: Terms, history: Sequence[Outline]) -> Result:
    counted = [each for each in history if terms.counts(each.received_at)][: terms.max_attempts]
    late_share = 1 - Fraction(terms.assignment.late_penalty or 0) / 100

    def share(each: Outline) -> Fraction:
        exact = _exact(each.score or 0)
        return exact * late_share if terms.is_late(each.received_at) else exact

    candidates = counted[-1:] if terms.assignment.keeps_last else counted
    kept = max((each for each in candidates if each.score is not None), key=share, default=None)
    best = share(kept) if kept else Fraction(0)
    return Result(
        kept,
        best,
        len(counted),
        is_late=kept is not None and terms.is_late(kept.received_at),
        is_waiting=best < 1 and any(each.score is None for each in candidates),
        too_late=sum(terms.is_closed(each.received_at) for each in history),
    )


@dataclass(frozen=True)
class Mark:
    """`computed` and `value` are None for work that is not handed in or not graded yet, which is not a 0."""

    terms: Terms
    results: dict[str, Result]
    manual: ManualMark | None

    @property
    def is_absent(self) -> bool:
        return self.manual is not None and self.manual.value is None

    @property
    def is_waiting(self) -> bool:
        return any(result.is_waiting for result in self.results.values())

    @property
    def is_late(self) -> bool:
        return any(result.is_late for result in self.results.values())

    @functools.cached_property
    def _computed_share(self) -> Fraction | None:
        if self.is_waiting or not any(result.attempts for result in self.results.values()):
            return None
        weights = {part.slug: Fraction(part.weight) for part in self.terms.assignment.parts}
        earned = sum((weight * self.results[slug].share for slug, weight in weights.items()), Fraction(0))
        return earned / sum(weights.values())

    @property
    def share(self) -> Fraction | None:
        if self.manual is None:
            return self._computed_share
        return None if self.manual.value is None else Fraction(self.manual.value) / Fraction(self.manual.out_of)

    def out_of(self, most: Decimal | int) -> Decimal | None:
        return None if self.share is None else rounded(self.share * Fraction(most))

    @property
    def value(self) -> Decimal | None:
        return self.out_of(self.terms.assignment.out_of)

    @property
    def computed(self) -> "Mark":
        return Mark(self.terms, self.results, None)

    @property
    def label(self) -> Text:
        if self.value is not None:
            number = f"{self.value.normalize():f} / {self.terms.assignment.out_of.normalize():f}"
            return Text(number.replace(".", ","), number)
        if self.is_absent:
            return say("Absent")
        return say("Not graded") if self.is_waiting else say("Not handed in")


def table(
    db: Session, assignments: Sequence[Assignment], students: Sequence[User], scores: Mapping[int, float] | None = None
) -> dict[tuple[int, int], Mark]:
    """By assignment id and student id, in two queries. `scores` stand in for those of some submissions."""
    work = outlines(db, students, {slug for each in assignments for slug in each.slugs})
    if scores:
        for history in work.values():
            history[:] = [each._replace(score=scores.get(each.id, each.score)) for each in history]
    given = select(ManualMark).where(ManualMark.user_id.in_([each.id for each in students]))
    manual = {(each.assignment_id, each.user_id): each for each in db.scalars(given)}
    found = {}
    for assignment in assignments:
        for student in students:
            terms, place = Terms(assignment, student.id), (assignment.id, student.id)
            results = {slug: _result(terms, work[student.id, slug]) for slug in assignment.slugs}
            found[place] = Mark(terms, results, manual.get(place))
    return found


def mean(marks: Sequence[Mark], out_of: Decimal | int) -> Decimal | None:
    """Of those that exist."""
    shares = [each.share for each in marks if each.share is not None]
    return rounded(sum(shares, Fraction(0)) * Fraction(out_of) / len(shares)) if shares else None
