"""The countdown of a sitting, or of one seat in it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from grader.store.sittings import Cut, Seat, Sitting, Timed

# A page may still save for this long after the bell, a stop or a pause, since its last save is on its way then.
GRACE = timedelta(seconds=6)


class Phase(StrEnum):
    """Where a countdown stands."""

    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"
    # The bell has rung, and only the last save is still taken.
    ENDING = "ending"
    ENDED = "ended"


@dataclass(frozen=True)
class Countdown:
    """The time of `timed`, which is `sitting` itself or one of its seats."""

    sitting: Sitting
    timed: Timed

    @staticmethod
    def of_seat(seat: Seat) -> "Countdown":
        return Countdown(seat.sitting, seat)

    @staticmethod
    def of_student(sitting: Sitting, user_id: int) -> "Countdown":
        """Return a student's countdown. One who has no seat yet has that of the class."""
        return Countdown(sitting, sitting.seat_of(user_id) or sitting)

    @property
    def _is_frozen(self) -> bool:
        paused_at, ends_at = self.sitting.paused_at, self.timed.ends_at
        return paused_at is not None and ends_at is not None and not self.timed.cut and paused_at < ends_at

    @property
    def bell(self) -> datetime | None:
        """When the time ends. That is unknown before the start, and during a pause."""
        return None if self._is_frozen else self.timed.ends_at

    @property
    def closed_from(self) -> datetime | None:
        """The first moment at which work does not count. A student who finishes has saved first, and needs no grace."""
        bell = self.bell
        return bell + GRACE if bell and self.timed.cut is not Cut.FINISHED else bell

    def phase(self, instant: datetime) -> Phase:
        bell, closed_from = self.bell, self.closed_from
        if not bell or not closed_from:
            return Phase.PAUSED if self._is_frozen else Phase.WAITING
        if instant < bell:
            return Phase.RUNNING
        return Phase.ENDING if instant < closed_from else Phase.ENDED

    def has_time(self, instant: datetime) -> bool:
        """Say whether it has started, and its bell is still to come."""
        return not self.timed.cut and self.phase(instant) in (Phase.RUNNING, Phase.PAUSED)

    def seconds_left(self, instant: datetime) -> float:
        if not self.timed.ends_at or not self.has_time(instant):
            return 0
        return (self.timed.ends_at - (self.sitting.paused_at or instant)).total_seconds()
