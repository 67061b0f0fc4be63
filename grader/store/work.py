"""Revisions of exercises, what students write for them, and the columns that make a table part of the queue."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.grading.report import Verdict
from grader.store.columns import FRESH_IDS, Base, now
from grader.store.hand_marks import HandQuestion, HandQuestions
from grader.store.people import User


class Revision(Base):
    """An exercise's files as a zip, kept so that old submissions outlive its folder."""

    __tablename__ = "revisions"

    id: Mapped[str] = mapped_column(primary_key=True)
    slug: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    archive: Mapped[bytes] = mapped_column(deferred=True)


class State(StrEnum):
    PENDING = "pending"
    DONE = "done"
    BROKEN = "broken"


class Job(Base):
    """A row that waits for a worker. `jobs/claims.py` says how it is handed out."""

    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    received_at: Mapped[datetime] = mapped_column(default=now)
    state: Mapped[State] = mapped_column(default=State.PENDING)
    # When a worker may next claim it. Only a pending row has this, and it has nothing to do with a deadline.
    due_at: Mapped[datetime | None] = mapped_column(default=now, index=True)
    tries: Mapped[int] = mapped_column(default=0)
    # The random name of the try that holds it now, and alone may finish it.
    owner: Mapped[str | None]
    # Last in the row, so that SQLite reads the rest without reading these.
    fault: Mapped[str | None] = mapped_column(deferred=True, sort_order=1)
    report: Mapped[str | None] = mapped_column(deferred=True, sort_order=1)


class GradingJob(Job):
    """A program to grade."""

    __abstract__ = True

    revision_id: Mapped[str] = mapped_column(ForeignKey("revisions.id"))
    variant: Mapped[int]
    verdict: Mapped[Verdict | None]
    score: Mapped[float | None]
    # The share of the points that grading left to the teacher.
    pending: Mapped[float] = mapped_column(default=0, server_default="0")
    hand_questions: Mapped[tuple[HandQuestion, ...]] = mapped_column(HandQuestions, nullable=True)
    code: Mapped[str] = mapped_column(deferred=True, sort_order=1)


class LaneName(StrEnum):
    """The lanes in which a student's program can wait. `jobs/lanes.py` describes them."""

    QUICK = "quick"
    MEDIUM = "medium"
    SLOW = "slow"


class AwaitedJob(GradingJob):
    """A program whose author is waiting for the result."""

    __abstract__ = True

    user_id: Mapped[int]
    slug: Mapped[str]
    # The assignment that it was made for. Free practice has none.
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id", ondelete="SET NULL"))
    lane: Mapped[LaneName] = mapped_column(
        default=LaneName.QUICK, server_default=LaneName.QUICK, deferred=True, sort_order=2
    )


class Submission(AwaitedJob):
    """A program that was handed in."""

    __tablename__ = "submissions"
    __table_args__ = (
        Index(None, "user_id", "slug", "received_at"),
        Index(None, "assignment_id", "user_id", "slug", "received_at"),
        Index(None, "lane", "due_at"),
        Index(None, "revision_id"),
        UniqueConstraint("user_id", "request_key"),
        FRESH_IDS,
    )

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    # The idempotency key that it was sent with.
    request_key: Mapped[str | None]
    # Its student was told that it does not count. That stays true, whatever becomes of the deadline.
    is_after_close: Mapped[bool] = mapped_column(default=False, server_default="0")
    # It is a draft that was left when time ran out, and was handed in for its student. It uses no attempt.
    is_left_draft: Mapped[bool] = mapped_column(default=False, server_default="0")
    # Until it is graded, its assignment gives no provisional mark. Only a migration sets this, so as to change no mark.
    withholds_mark: Mapped[bool] = mapped_column(default=False, server_default="0")

    user: Mapped[User] = relationship()


class Run(AwaitedJob):
    """A program to run on the shown cases only, for no mark. A student's next run removes it."""

    __tablename__ = "runs"
    __table_args__ = (Index(None, "lane", "due_at"), FRESH_IDS)

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    # The shown case that the student wants to step through.
    replayed: Mapped[int | None]
    # How many runs of this exercise failed in a row just before this one, and when the first of them came.
    failures_before: Mapped[int] = mapped_column(default=0, server_default="0")
    failing_since: Mapped[datetime | None]


class Comment(Base):
    """What a teacher wrote on a submission, or on one of its lines."""

    __tablename__ = "comments"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id", ondelete="CASCADE"), index=True)
    author: Mapped[str]
    line: Mapped[int | None]
    # The file of that line, in a paper that has several.
    file: Mapped[str] = mapped_column(default="", server_default="")
    text: Mapped[str]
    written_at: Mapped[datetime] = mapped_column(default=now)
    is_read: Mapped[bool] = mapped_column(default=False)


class Regrade(Base):
    """A class's submissions to one exercise, graded again on the side until a teacher applies or drops it."""

    __tablename__ = "regrades"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    slug: Mapped[str]
    revision_id: Mapped[str] = mapped_column(ForeignKey("revisions.id"))


class RegradeItem(GradingJob):
    """One submission's program, to grade with the revision of a regrade."""

    __tablename__ = "regrade_items"
    __table_args__ = FRESH_IDS

    regrade_id: Mapped[int] = mapped_column(ForeignKey("regrades.id", ondelete="CASCADE"), index=True)
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id", ondelete="CASCADE"), index=True)
