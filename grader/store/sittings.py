"""Sittings: marked work under supervision, with each student's seat and a log."""

from datetime import datetime
from enum import StrEnum
from typing import cast

from sqlalchemy import ForeignKey, Index, and_, inspect
from sqlalchemy.orm import Mapped, Session, attribute_keyed_dict, mapped_column, relationship

from grader.store.assignments import Assignment
from grader.store.columns import FRESH_IDS, Base, now
from grader.store.people import User


class Cut(StrEnum):
    """What ended a countdown before it had run out."""

    FINISHED = "finished"
    STOPPED = "stopped"
    ENDED_FOR_ALL = "ended_for_all"


class Timed(Base):
    """A row that has a countdown. `classroom/assignments/countdown.py` reads it."""

    __abstract__ = True

    # The bell. During a pause it stays as the pause found it, and it is moved on when the sitting resumes.
    ends_at: Mapped[datetime | None]
    cut: Mapped[Cut | None]
    # How many times it was acted on. A form names the turn that it has seen, so that a stale one does nothing.
    turn: Mapped[int] = mapped_column(default=0)


class Seat(Timed):
    """One student's place in a sitting that has started. An absent student has one too, and never joined it."""

    __tablename__ = "seats"
    __table_args__ = (Index(None, "user_id", "is_collected"), Index(None, "is_collected"))

    assignment_id: Mapped[int] = mapped_column(
        ForeignKey("sittings.assignment_id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    joined_at: Mapped[datetime | None]
    # The subject that was drawn on joining, if the sitting draws one.
    slug: Mapped[str | None]
    # The name of the one browser that may work here, and that of another which asks to take its place.
    browser: Mapped[str | None]
    asking_browser: Mapped[str | None]
    moved_at: Mapped[datetime | None]
    # Its time is over, and its drafts were handed in. A reopening makes this false again.
    is_collected: Mapped[bool] = mapped_column(default=False)

    sitting: Mapped["Sitting"] = relationship(back_populates="seats")
    user: Mapped[User] = relationship()


class Sitting(Timed):
    """What makes an assignment a sitting. Its own countdown is that of a student who has no extra time."""

    __tablename__ = "sittings"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    minutes: Mapped[int]
    holds_scores: Mapped[bool]
    # Each student gets one of the exercises, and not all of them.
    draws_subject: Mapped[bool]
    room_code: Mapped[str | None]
    started_at: Mapped[datetime | None]
    paused_at: Mapped[datetime | None]
    released_at: Mapped[datetime | None]

    assignment: Mapped[Assignment] = relationship(back_populates="sitting")
    seats: Mapped[dict[int, Seat]] = relationship(
        back_populates="sitting",
        collection_class=attribute_keyed_dict("user_id"),
        cascade="all, delete-orphan",
    )

    def seat_of(self, user_id: int) -> Seat | None:
        """Return a student's seat. Their own requests have loaded it with the login, and need none of the others."""
        state = inspect(self)
        if state.session and "seats" in state.unloaded:
            loaded = state.session.identity_map.get(Session.identity_key(Seat, (self.assignment_id, user_id)))
            if isinstance(loaded, Seat) and not inspect(loaded).expired:
                return loaded
        return self.seats.get(user_id)

    @property
    def is_holding_scores(self) -> bool:
        return self.holds_scores and self.released_at is None


# Both come with the row that they belong to, so that other work pays no query for them.
Assignment.sitting = relationship(
    Sitting, back_populates="assignment", uselist=False, lazy="joined", cascade="all, delete-orphan"
)
User.uncollected_seats = relationship(
    Seat, primaryjoin=and_(Seat.user_id == User.id, ~Seat.is_collected), order_by=Seat.assignment_id, viewonly=True
)
UNCOLLECTED_SEATS = User.uncollected_seats  # type: ignore[attr-defined]


def sitting_of(assignment: Assignment) -> Sitting | None:
    return cast(Sitting | None, assignment.sitting)  # type: ignore[attr-defined]


def uncollected_seats(user: User) -> list[Seat]:
    return cast(list[Seat], user.uncollected_seats)  # type: ignore[attr-defined]


class LateText(Base):
    """A paper that a sitting's page sent after the bell, or after its seat had moved. It counts only if accepted."""

    __tablename__ = "late_texts"
    __table_args__ = (Index(None, "assignment_id", "user_id"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("sittings.assignment_id", ondelete="CASCADE"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    slug: Mapped[str]
    is_from_former_browser: Mapped[bool]
    received_at: Mapped[datetime]
    accepted_at: Mapped[datetime | None]
    code: Mapped[str] = mapped_column(deferred=True)


class EventKind(StrEnum):
    """What a line of a sitting's log says."""

    LOGGED_IN = "logged_in"
    JOINED = "joined"
    WRONG_CODE = "wrong_code"
    OTHER_BROWSER = "other_browser"
    CLOSED_PAGE = "closed_page"
    API_REFUSED = "api_refused"
    ASKED_TO_MOVE = "asked_to_move"
    FINISHED = "finished"
    HANDED_IN = "handed_in"
    TOO_LONG = "too_long"
    LATE_TEXT = "late_text"
    # The others are a teacher's actions.
    STARTED = "started"
    PAUSED = "paused"
    RESUMED = "resumed"
    TIME_ADDED = "time_added"
    EXTRA_TIME = "extra_time"
    MOVED = "moved"
    MOVE_REFUSED = "move_refused"
    STOPPED = "stopped"
    REOPENED = "reopened"
    ENDED = "ended"
    TEXT_ACCEPTED = "text_accepted"
    RELEASED = "released"


class SittingEvent(Base):
    """A line of a sitting's log. With no `user_id`, it is about everybody."""

    __tablename__ = "sitting_events"
    __table_args__ = (Index(None, "assignment_id", "user_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("sittings.assignment_id", ondelete="CASCADE"))
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    kind: Mapped[EventKind]
    happened_at: Mapped[datetime] = mapped_column(default=now)
    # The name of the teacher who acted, the short label of the student's browser, and the time that was given.
    teacher: Mapped[str] = mapped_column(default="")
    computer: Mapped[str] = mapped_column(default="")
    minutes: Mapped[int | None]

    user: Mapped[User | None] = relationship()
