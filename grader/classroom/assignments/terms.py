"""What an assignment's times and limits mean for one student."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from grader.classroom.assignments.countdown import Countdown, Phase
from grader.store.assignments import Assignment, Part
from grader.store.drafts import Timing
from grader.store.sittings import Seat, Sitting, sitting_of

# A deadline of 23:59 lasts until the clock shows 00:00.
_LAST_MINUTE = timedelta(minutes=1)


def _is_past(limit: datetime | None, instant: datetime) -> bool:
    return limit is not None and instant - _LAST_MINUTE >= limit


@dataclass(frozen=True)
class Terms:
    """An assignment, with one student's extension added. With no `user_id`, these are the terms of everybody."""

    assignment: Assignment
    user_id: int = 0

    def _extended(self, limit: datetime | None) -> datetime | None:
        extension = self.assignment.extensions.get(self.user_id)
        return limit + timedelta(minutes=extension.minutes) if limit and extension else limit

    @property
    def sitting(self) -> Sitting | None:
        return sitting_of(self.assignment)

    @property
    def is_sitting(self) -> bool:
        return self.sitting is not None

    @property
    def seat(self) -> Seat | None:
        sitting = self.sitting
        return sitting.seat_of(self.user_id) if sitting and self.user_id else None

    @property
    def countdown(self) -> Countdown | None:
        """In a sitting, this takes the place of the assignment's own times."""
        sitting = self.sitting
        return Countdown(sitting, self.seat or sitting) if sitting else None

    def has_opened(self, instant: datetime) -> bool:
        sitting = self.sitting
        return sitting.started_at is not None if sitting else self.assignment.opens_at <= instant

    @property
    def parts(self) -> list[Part]:
        """The exercises that count for this student. Until a subject is drawn for them, any of them may."""
        seat = self.seat
        if seat and seat.slug:
            return [part for part in self.assignment.parts if part.slug == seat.slug]
        return self.assignment.parts

    @property
    def deadline(self) -> datetime | None:
        if countdown := self.countdown:
            return countdown.bell
        return self._extended(self.assignment.deadline)

    @property
    def closes_at(self) -> datetime | None:
        """The last minute in which work counts. Some practice never closes."""
        takes_late_work = self.assignment.late_penalty is not None
        return self._extended(self.assignment.late_until) if takes_late_work else self.deadline

    @property
    def closed_from(self) -> datetime | None:
        """The first moment at which work does not count."""
        if countdown := self.countdown:
            return countdown.closed_from
        closes_at = self.closes_at
        return closes_at + _LAST_MINUTE if closes_at else None

    @property
    def max_attempts(self) -> int | None:
        """The number of attempts allowed for each exercise, if there is a limit."""
        limit = self.assignment.max_attempts
        extension = self.assignment.extensions.get(self.user_id)
        return limit + extension.attempts if limit and extension else limit

    def is_late(self, instant: datetime) -> bool:
        return self.is_closed(instant) if self.is_sitting else _is_past(self.deadline, instant)

    def is_closed(self, instant: datetime) -> bool:
        if countdown := self.countdown:
            return countdown.phase(instant) is Phase.ENDED
        return _is_past(self.closes_at, instant)

    def seconds_to_next_limit(self, instant: datetime) -> float | None:
        """Return how long it is until work becomes late or closes, if either is still to come."""
        if self.is_sitting:
            closed_from = self.closed_from
            return (closed_from - instant).total_seconds() if closed_from and instant < closed_from else None
        limits = [limit for limit in (self.deadline, self.closes_at) if limit and not _is_past(limit, instant)]
        return (limits[0] + _LAST_MINUTE - instant).total_seconds() if limits else None

    def timing(self, instant: datetime) -> Timing:
        if self.is_closed(instant):
            return Timing.CLOSED
        return Timing.LATE if self.is_late(instant) else Timing.ON_TIME


def is_over(assignment: Assignment, instant: datetime) -> bool:
    """Say whether an assignment has closed for everybody, including the student with the most extra time."""
    if sitting := sitting_of(assignment):
        if not Terms(assignment).is_closed(instant):
            return False
        return all(Countdown(sitting, seat).phase(instant) is Phase.ENDED for seat in sitting.seats.values())
    extended_ids = [user_id for user_id, extension in assignment.extensions.items() if extension.is_in_force]
    return all(Terms(assignment, user_id).is_closed(instant) for user_id in (0, *extended_ids))


def is_sealed(assignment: Assignment, instant: datetime) -> bool:
    """Say whether an assignment is marked work that is scheduled or running, or whose scores are still held back."""
    if not assignment.is_marked:
        return False
    sitting = sitting_of(assignment)
    return (sitting is not None and sitting.is_holding_scores) or not is_over(assignment, instant)
