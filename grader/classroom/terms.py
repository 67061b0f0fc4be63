"""What an assignment means for one student. It is derived each time, so a deadline that moves takes effect at once."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from grader.store.assignments import Assignment

EVER = datetime(2000, 1, 1, tzinfo=UTC)
# A deadline of 23:59 lasts until the clock shows 00:00.
_LAST_MINUTE = timedelta(minutes=1)


def _is_past(limit: datetime | None, instant: datetime) -> bool:
    return limit is not None and instant >= limit + _LAST_MINUTE


@dataclass(frozen=True)
class Terms:
    assignment: Assignment
    user_id: int

    def _extended(self, limit: datetime | None) -> datetime | None:
        extension = self.assignment.extensions.get(self.user_id)
        return limit + timedelta(minutes=extension.minutes) if limit and extension else limit

    @cached_property
    def deadline(self) -> datetime | None:
        return self._extended(self.assignment.deadline)

    @cached_property
    def closes_at(self) -> datetime | None:
        return self.deadline if self.assignment.late_penalty is None else self._extended(self.assignment.late_until)

    @cached_property
    def max_attempts(self) -> int | None:
        most, extension = self.assignment.max_attempts, self.assignment.extensions.get(self.user_id)
        return most + extension.attempts if most and extension else most

    @cached_property
    def counts_from(self) -> datetime:
        """Practice also counts what was done before it was set, unless that would use up attempts."""
        return self.assignment.opens_at if self.assignment.is_marked or self.assignment.max_attempts else EVER

    def is_late(self, instant: datetime) -> bool:
        return _is_past(self.deadline, instant)

    def is_closed(self, instant: datetime) -> bool:
        return _is_past(self.closes_at, instant)

    def counts(self, instant: datetime) -> bool:
        return instant >= self.counts_from and not self.is_closed(instant)


def is_over(assignment: Assignment, instant: datetime) -> bool:
    """For everybody, including the student with the most extra time."""
    return all(Terms(assignment, user_id).is_closed(instant) for user_id in (0, *assignment.extensions))
