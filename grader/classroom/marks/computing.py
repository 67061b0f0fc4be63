"""Derives marks from submissions, in exact arithmetic, rounded once at the end."""

import functools
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, false, select, union_all
from sqlalchemy.orm import Session

from grader.classroom import wording
from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import Terms
from grader.grading.report import Verdict
from grader.i18n import Text, joined, say
from grader.store.assignments import Assignment, CarriedCredit, ManualMark
from grader.store.people import User
from grader.store.work import Submission


class Attempt(NamedTuple):
    """What a mark needs of a submission. It has no score until it is graded."""

    id: int
    received_at: datetime
    score: float | None
    verdict: Verdict | None
    is_left_draft: bool
    withholds_mark: bool
    is_after_close: bool


# The columns for the fields of `Attempt`, but the last.
ATTEMPT_COLUMNS = (
    Submission.id,
    Submission.received_at,
    Submission.score,
    Submission.verdict,
    Submission.is_left_draft,
    Submission.withholds_mark,
)
# An assignment's id, a student's id and an exercise's slug.
Place = tuple[int, int, str]


def _attempts_in(assignment_id: Any, is_after_close: Any) -> "Select[*tuple[Any, ...]]":
    place = (assignment_id.label("assignment_id"), Submission.user_id, Submission.slug)
    return select(*place, *ATTEMPT_COLUMNS, is_after_close).where(
        assignment_id.in_(bindparam("assignment_ids", expanding=True)),
        Submission.user_id.in_(bindparam("user_ids", expanding=True)),
    )


_ATTEMPTS = union_all(
    _attempts_in(Submission.assignment_id, Submission.is_after_close),
    _attempts_in(CarriedCredit.assignment_id, false()).join_from(CarriedCredit, Submission),
)


def attempts(db: Session, assignments: Sequence[Assignment], students: Sequence[User]) -> dict[Place, list[Attempt]]:
    """Return what these students submitted for these assignments, oldest first, in one query."""
    parameters = {
        "assignment_ids": [assignment.id for assignment in assignments],
        "user_ids": [student.id for student in students],
    }
    by_place: dict[Place, list[Attempt]] = defaultdict(list)
    for row in db.connection().execute(_ATTEMPTS, parameters).all():
        by_place[row[:3]].append(Attempt._make(row[3:]))
    for history in by_place.values():
        history.sort(key=lambda attempt: (attempt.received_at, attempt.id))
    return by_place


def rounded(exact: Fraction) -> Decimal:
    """Round to the hundredth. A half goes up."""
    return Decimal(math.floor(exact * 100 + Fraction(1, 2))) / 100


@functools.lru_cache(1000)
def _exact(score: float) -> Fraction:
    """A score is a ratio of small numbers of points, which this recovers."""
    return Fraction(score).limit_denominator(10**6)


@dataclass(frozen=True)
class Result:
    """What one student has earned in one exercise of an assignment."""

    # The attempts that are in time and within the limit, and the one that the mark rests on.
    counted: list[Attempt]
    kept: Attempt | None
    # The share of the points that `kept` earns, after any penalty.
    share: Fraction
    is_late: bool
    # An attempt that could change `share` has no verdict yet, or could not be graded.
    is_waiting: bool
    attempts_left: int | None
    # Some attempts do not count, for having come after the close or beyond the limit.
    has_uncounted: bool

    @property
    def withholds_mark(self) -> bool:
        return self.is_waiting and any(attempt.withholds_mark and attempt.score is None for attempt in self.counted)


def counted(terms: Terms, history: Sequence[Attempt]) -> tuple[list[Attempt], int | None]:
    """Return the attempts that count, and how many are left."""
    closed_from = terms.closed_from
    in_time = [
        attempt
        for attempt in history
        if not attempt.is_after_close and (closed_from is None or attempt.received_at < closed_from)
    ]
    attempts_left = terms.max_attempts
    if attempts_left is None:
        return in_time, None
    within_limit = []
    for attempt in in_time:
        if attempts_left:
            within_limit.append(attempt)
            if not attempt.is_left_draft:
                attempts_left -= 1
    return within_limit, attempts_left


def result_of(terms: Terms, history: Sequence[Attempt]) -> Result:
    """Work out one exercise's result from its attempts, which come oldest first."""
    counting, attempts_left = counted(terms, history)
    graded = [attempt for attempt in counting if attempt.score is not None]

    def share_of(attempt: Attempt) -> Fraction:
        share = _exact(attempt.score or 0)
        if terms.is_late(attempt.received_at):
            share *= 1 - Fraction(terms.assignment.late_penalty or 0) / 100
        return share

    if terms.assignment.keeps_last:
        kept = graded[-1] if graded else None
        is_waiting = bool(counting) and counting[-1].score is None
    else:
        kept = max(_records(graded), key=share_of, default=None)
        is_waiting = len(graded) < len(counting) and not (kept and share_of(kept) == 1)
    return Result(
        counted=counting,
        kept=kept,
        share=share_of(kept) if kept else Fraction(0),
        is_late=kept is not None and terms.is_late(kept.received_at),
        is_waiting=is_waiting,
        attempts_left=attempts_left,
        has_uncounted=len(counting) < len(history),
    )


def _records(graded: Sequence[Attempt]) -> list[Attempt]:
    """Return the attempts that beat all the earlier ones. No other can be the best, since coming later never pays."""
    records: list[Attempt] = []
    for attempt in graded:
        if not records or (attempt.score or 0) > (records[-1].score or 0):
            records.append(attempt)
    return records


@dataclass(frozen=True)
class Mark:
    """One student's mark in an assignment. Work that is not given, handed in or graded has no value, rather than 0."""

    terms: Terms
    # These are by slug. There are none if the assignment is not given to this student.
    results: dict[str, Result]
    manual: ManualMark | None

    @property
    def is_given(self) -> bool:
        return bool(self.results)

    @property
    def is_absent(self) -> bool:
        return self.manual is not None and self.manual.value is None

    @property
    def is_waiting(self) -> bool:
        return self.manual is None and any(result.is_waiting for result in self.results.values())

    @property
    def is_provisional(self) -> bool:
        """It has a value, which a submission that is not graded yet may change."""
        return self.is_waiting and self.share is not None

    @property
    def is_late(self) -> bool:
        return any(result.is_late for result in self.results.values())

    @functools.cached_property
    def share(self) -> Fraction | None:
        if self.manual:
            return None if self.manual.value is None else Fraction(self.manual.value) / Fraction(self.manual.out_of)
        if not any(result.kept for result in self.results.values()):
            return None
        weights = {part.slug: Fraction(part.weight) for part in self.terms.assignment.parts}
        earned = sum((weight * self.results[slug].share for slug, weight in weights.items()), Fraction(0))
        # A fault of the exercise or the server never shows as a 0.
        if self.is_waiting and (not earned or any(result.withholds_mark for result in self.results.values())):
            return None
        return earned / sum(weights.values())

    def out_of(self, most: Decimal | int) -> Decimal | None:
        return None if self.share is None else rounded(self.share * Fraction(most))

    @functools.cached_property
    def value(self) -> Decimal | None:
        return self.out_of(self.terms.assignment.out_of)

    @property
    def computed(self) -> "Mark":
        """The mark as it would be without the manual one."""
        return Mark(self.terms, self.results, None)

    @property
    def label(self) -> Text:
        if self.value is not None:
            figures = joined(map(wording.number, (self.value, self.terms.assignment.out_of)), " / ")
            return say("%(mark)s (provisional)", mark=figures) if self.is_provisional else figures
        if not self.is_given:
            return say("Not given")
        if self.is_absent:
            return say("Absent")
        return say("Not graded") if self.is_waiting else say("Not handed in")


def table(
    db: Session, assignments: Sequence[Assignment], students: Sequence[User], scores: Mapping[int, float] | None = None
) -> dict[tuple[int, int], Mark]:
    """Return the marks by assignment id and student id. Each student must be enrolled in each assignment's class.

    `scores`, by submission id, stand in for the stored ones.
    """
    histories = attempts(db, assignments, students)
    if scores:
        for history in histories.values():
            history[:] = [attempt._replace(score=scores.get(attempt.id, attempt.score)) for attempt in history]
    manual_rows = db.scalars(select(ManualMark).where(ManualMark.user_id.in_([student.id for student in students])))
    manual_marks = {(manual.assignment_id, manual.user_id): manual for manual in manual_rows}
    audiences = finding.audiences(db, assignments)
    marks = {}
    for assignment in assignments:
        audience = audiences.get(assignment.id)
        for student in students:
            terms = Terms(assignment, student.id)
            key = (assignment.id, student.id)
            if audience is None or student.id in audience:
                results = {slug: result_of(terms, histories[*key, slug]) for slug in assignment.slugs}
                marks[key] = Mark(terms, results, manual_marks.get(key))
            else:
                marks[key] = Mark(terms, {}, None)
    return marks


def mark_of(db: Session, assignment: Assignment, student: User) -> Mark:
    return table(db, [assignment], [student])[assignment.id, student.id]


def mean(marks: Sequence[Mark], out_of: Decimal | int) -> Decimal | None:
    """Return the mean of the marks that have a value."""
    shares = [mark.share for mark in marks if mark.share is not None]
    return rounded(sum(shares, Fraction(0)) * Fraction(out_of) / len(shares)) if shares else None
