"""What an assignment's times and limits mean for one student."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from grader.store.assignments import Assignment, Part
from grader.store.drafts import Timing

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
    def is_sitting(self) -> bool:
        return False

    @property
    def parts(self) -> list[Part]:
        """The exercises that count for this student."""
        return self.assignment.parts

    @property
    def deadline(self) -> datetime | None:
        return self._extended(self.assignment.deadline)

    @property
    def closes_at(self) -> datetime | None:
        """The last minute in which work counts. Some practice never closes."""
        takes_late_work = self.assignment.late_penalty is not None
        return self._extended(self.assignment.late_until) if takes_late_work else self.deadline

    @property
    def closed_from(self) -> datetime | None:
        """The first moment at which work does not count."""
        closes_at = self.closes_at
        return closes_at + _LAST_MINUTE if closes_at else None

    @property
    def max_attempts(self) -> int | None:
        """The number of attempts allowed for each exercise, if there is a limit."""
        limit = self.assignment.max_attempts
        extension = self.assignment.extensions.get(self.user_id)
        return limit + extension.attempts if limit and extension else limit

    def is_late(self, instant: datetime) -> bool:
        return _is_past(self.deadline, instant)

    def is_closed(self, instant: datetime) -> bool:
        return _is_past(self.closes_at, instant)

    def seconds_to_next_limit(self, instant: datetime) -> float | None:
        """Return how long it is until work becomes late or closes, if either is still to come."""
        limits = [limit for limit in (self.deadline, self.closes_at) if limit and not _is_past(limit, instant)]
        return (limits[0] + _LAST_MINUTE - instant).total_seconds() if limits else None

    def timing(self, instant: datetime) -> Timing:
        if self.is_closed(instant):
            return Timing.CLOSED
        return Timing.LATE if self.is_late(instant) else Timing.ON_TIME


def is_over(assignment: Assignment, instant: datetime) -> bool:
    """Say whether an assignment has closed for everybody, including the student with the most extra time."""
    extended_ids = [user_id for user_id, extension in assignment.extensions.items() if extension.is_in_force]
    return all(Terms(assignment, user_id).is_closed(instant) for user_id in (0, *extended_ids))
