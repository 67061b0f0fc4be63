"""Derives marks from submissions, in exact arithmetic, rounded once at the end."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import wording
from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import Terms
from grader.classroom.marks.arithmetic import exact, rounded
from grader.classroom.marks.histories import ATTEMPT_COLUMNS, Attempt, attempts
from grader.i18n import Text, joined, say
from grader.store.assignments import Assignment, ManualMark
from grader.store.hand_marks import HandQuestion
from grader.store.people import User
from grader.store.work import RegradeItem

__all__ = [
    "ATTEMPT_COLUMNS",
    "Attempt",
    "Mark",
    "Result",
    "attempts",
    "counted",
    "mark_of",
    "mean",
    "result_of",
    "rounded",
    "table",
]


@dataclass(frozen=True)
class Result:
    """What one student has earned in one exercise of an assignment."""

    # The attempts that are in time and within the limit, and the one that the mark rests on.
    counted: list[Attempt]
    kept: Attempt | None
    # The share of the points that is earned so far, after any penalty: by `kept`, and from the teacher.
    share: Fraction
    is_late: bool
    # An attempt that could change `share` has no verdict yet, or could not be graded.
    is_waiting: bool
    attempts_left: int | None
    # Some attempts do not count, for having come after the close or beyond the limit.
    has_uncounted: bool
    # The last graded attempt that counts. Its written answers are those that the teacher marks.
    last: Attempt | None = None

    @property
    def hand_questions(self) -> tuple[HandQuestion, ...]:
        return self.last.hand_questions if self.last else ()

    @property
    def waits_for_teacher(self) -> bool:
        """A written answer or a checkpoint is still to be marked, so `share` must not be shown as the result."""
        return any(question.share is None for question in self.hand_questions)

    @property
    def withholds_mark(self) -> bool:
        """What is not graded yet leaves no provisional mark, as when it may hold another written answer."""
        if not self.is_waiting:
            return False
        if self.counted[-1].score is None and _has_written_answer(self.hand_questions):
            return True
        return any(attempt.withholds_mark and attempt.score is None for attempt in self.counted)


def _has_written_answer(questions: Sequence[HandQuestion]) -> bool:
    return any(question.weight and not question.is_checkpoint for question in questions)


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
        was_handed_in_at_bell = attempt.is_left_draft and terms.is_sitting
        if attempts_left or was_handed_in_at_bell:
            within_limit.append(attempt)
            if not attempt.is_left_draft:
                attempts_left -= 1
    return within_limit, attempts_left


def result_of(terms: Terms, history: Sequence[Attempt]) -> Result:
    """Work out one exercise's result from its attempts, which come oldest first."""
    counting, attempts_left = counted(terms, history)
    graded = [attempt for attempt in counting if attempt.score is not None]

    def share_of(attempt: Attempt) -> Fraction:
        return _after_penalty(terms, attempt, exact(attempt.score or 0))

    if terms.assignment.keeps_last:
        kept = graded[-1] if graded else None
        is_waiting = bool(counting) and counting[-1].score is None
    else:
        kept = max(_records(graded), key=share_of, default=None)
        is_waiting = len(graded) < len(counting) and not (kept and share_of(kept) == 1)
    last = graded[-1] if graded else None
    share = share_of(kept) if kept else Fraction(0)
    is_late = kept is not None and terms.is_late(kept.received_at)
    if last and last.hand_questions:
        # Practice follows its exercise, so the two attempts may have shared out the points differently.
        share = min(share + _share_by_hand(terms, last), Fraction(1))
        is_late = is_late or (_has_written_answer(last.hand_questions) and terms.is_late(last.received_at))
    return Result(
        counted=counting,
        kept=kept,
        share=share,
        is_late=is_late,
        is_waiting=is_waiting,
        attempts_left=attempts_left,
        has_uncounted=len(counting) < len(history),
        last=last,
    )


def _after_penalty(terms: Terms, attempt: Attempt, share: Fraction) -> Fraction:
    if terms.is_late(attempt.received_at):
        return share * (1 - Fraction(terms.assignment.late_penalty or 0) / 100)
    return share


def _share_by_hand(terms: Terms, attempt: Attempt) -> Fraction:
    """Return what the teacher has given so far. A checkpoint is not handed in, so it is never late."""
    total = Fraction(0)
    for question in attempt.hand_questions:
        earned = question.weight * (question.share or 0)
        total += earned if question.is_checkpoint else _after_penalty(terms, attempt, earned)
    return total


def _records(graded: Sequence[Attempt]) -> list[Attempt]:
    """Return the attempts that beat all the earlier ones. No other can be the best, since coming later never pays."""
    records: list[Attempt] = []
    for attempt in graded:
        if not records or (attempt.score or 0) > (records[-1].score or 0):
            records.append(attempt)
    return records


@dataclass(frozen=True)
class Mark:
    """One student's mark in an assignment. Work not yet handed in, graded or marked has no value, rather than 0."""

    terms: Terms
    # These are by slug, for the exercises that count for this student. Work that is not given has none.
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
    def waits_for_teacher(self) -> bool:
        """It has no value until a written answer or a checkpoint is marked."""
        return self.manual is None and any(result.waits_for_teacher for result in self.results.values())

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
        if self.waits_for_teacher or not any(result.kept for result in self.results.values()):
            return None
        weights = {part.slug: Fraction(part.weight) for part in self.terms.parts}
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
        if self.waits_for_teacher:
            return say("Waiting to be marked")
        return say("Not graded") if self.is_waiting else say("Not handed in")


def table(
    db: Session,
    assignments: Sequence[Assignment],
    students: Sequence[User],
    regraded: Mapping[int, RegradeItem] | None = None,
) -> dict[tuple[int, int], Mark]:
    """Return the marks by assignment id and student id. Each student must be enrolled in each assignment's class.

    The results in `regraded`, by submission id, stand in for the stored ones.
    """
    histories = attempts(db, assignments, students, regraded)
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
                results = {part.slug: result_of(terms, histories[*key, part.slug]) for part in terms.parts}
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
