"""Moves an assignment's times by whole days, or to another time zone. Each keeps the hour that the clocks show."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from grader.store.assignments import Assignment


@dataclass(frozen=True)
class Times:
    """When an assignment opens, is due, and stops taking late work."""

    opens_at: datetime
    deadline: datetime | None = None
    late_until: datetime | None = None


def _on_the_clock(instant: datetime, zone: str) -> datetime:
    return instant.astimezone(ZoneInfo(zone)).replace(tzinfo=None, fold=0)


def _instant(on_the_clock: datetime, zone: str, *, is_limit: bool) -> datetime:
    """A time that the clocks skip comes an hour later. Of one that they repeat, a limit takes the later reading."""
    readings = [on_the_clock.replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC) for fold in (0, 1)]
    return max(readings) if is_limit else readings[0]


def opening_day(assignment: Assignment) -> date:
    return _on_the_clock(assignment.opens_at, assignment.school_class.zone).date()


def shifted(assignment: Assignment, days: int, zone: str) -> Times:
    """Return an assignment's times that many days later, for a class in `zone`."""

    def moved(instant: datetime, *, is_limit: bool) -> datetime:
        on_the_clock = _on_the_clock(instant, assignment.school_class.zone) + timedelta(days=days)
        return _instant(on_the_clock, zone, is_limit=is_limit)

    return Times(
        moved(assignment.opens_at, is_limit=False),
        moved(assignment.deadline, is_limit=True) if assignment.deadline else None,
        moved(assignment.late_until, is_limit=True) if assignment.late_until else None,
    )


def with_late_work(assignment: Assignment, opens_at: datetime, deadline: datetime | None, zone: str) -> Times:
    """Return new times, in which late work ends as long after the deadline as it does in `assignment`."""
    if not (deadline and assignment.deadline and assignment.late_until):
        return Times(opens_at, deadline)
    own_zone = assignment.school_class.zone
    allowed = _on_the_clock(assignment.late_until, own_zone) - _on_the_clock(assignment.deadline, own_zone)
    return Times(opens_at, deadline, _instant(_on_the_clock(deadline, zone) + allowed, zone, is_limit=True))
