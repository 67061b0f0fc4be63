"""The texts in the students' editor and in the teachers', each with its earlier versions."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from grader.store.columns import FRESH_IDS, Base, now


class Timing(StrEnum):
    """Where a moment stands in one student's time for an assignment."""

    ON_TIME = "on_time"
    LATE = "late"
    CLOSED = "closed"


class DraftVersion(Base):
    """One version of a draft. The draft itself is its version with the highest id, among those not set aside."""

    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    # A digest of the content. A page names by it the version that it has seen.
    fingerprint: Mapped[str]
    # The random name of the page that saved it, and how many edits that page had made.
    editor: Mapped[str] = mapped_column(default="")
    turn: Mapped[int] = mapped_column(default=0)
    # It came from a page that was out of date, and did not take the place of the draft.
    is_aside: Mapped[bool] = mapped_column(default=False)
    size: Mapped[int]
    saved_at: Mapped[datetime] = mapped_column(default=now)


class Draft(DraftVersion):
    """A version of a student's program for one exercise, in one assignment or else in free practice."""

    __tablename__ = "drafts"
    __table_args__ = (Index(None, "user_id", "slug"), Index(None, "assignment_id", "is_settled"), FRESH_IDS)

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    slug: Mapped[str]
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id", ondelete="SET NULL"))
    timing: Mapped[Timing] = mapped_column(default=Timing.ON_TIME)
    # It was handed in when time ran out, or was found not to need it.
    is_settled: Mapped[bool] = mapped_column(default=False)
    code: Mapped[str] = mapped_column(deferred=True, sort_order=1)


class ExerciseDraft(DraftVersion):
    """A version of the files of a teacher's exercise, as a zip. It need not be a valid exercise."""

    __tablename__ = "exercise_drafts"
    __table_args__ = FRESH_IDS

    exercise_id: Mapped[int] = mapped_column(ForeignKey("own_exercises.id", ondelete="CASCADE"), index=True)
    archive: Mapped[bytes] = mapped_column(deferred=True, sort_order=1)
