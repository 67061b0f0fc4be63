"""The hands that students raise to call their teacher."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base
from grader.store.people import User


class Answer(StrEnum):
    """What a teacher answered to a call."""

    VALIDATED = "validated"
    NOT_YET = "not_yet"
    DONE = "done"


class Call(Base):
    """One raised hand, on one exercise. It is for an assignment, or else for free practice."""

    __tablename__ = "calls"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    slug: Mapped[str]
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), index=True)
    # The name of the checkpoint, and what the student asks. Either may be empty.
    checkpoint: Mapped[str]
    question: Mapped[str]
    raised_at: Mapped[datetime]
    # When the hand came down, or when it will if nothing more happens.
    ends_at: Mapped[datetime] = mapped_column(index=True)
    is_lowered: Mapped[bool] = mapped_column(default=False)
    answer: Mapped[Answer | None]
    # The name of the teacher who answered.
    teacher: Mapped[str] = mapped_column(default="")

    user: Mapped[User] = relationship()

    def is_raised(self, instant: datetime) -> bool:
        return self.answer is None and not self.is_lowered and instant < self.ends_at
