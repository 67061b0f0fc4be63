"""The consoles that users have open, and the files of their scratch page."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from grader.store.columns import FRESH_IDS, Base, now
from grader.store.drafts import DraftVersion
from grader.store.work import Job, LaneName


class ScratchFile(Base):
    """A named program that belongs to no exercise. Only its owner sees it."""

    __tablename__ = "scratch_files"
    __table_args__ = (UniqueConstraint("user_id", "name"), FRESH_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    name: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class ScratchDraft(DraftVersion):
    """A version of the text of a scratch file."""

    __tablename__ = "scratch_drafts"
    __table_args__ = FRESH_IDS

    file_id: Mapped[int] = mapped_column(ForeignKey("scratch_files.id", ondelete="CASCADE"), index=True)
    code: Mapped[str] = mapped_column(deferred=True, sort_order=1)


class Console(Job):
    """One console, from a Run to the next. The row goes back into the queue for each line that is typed."""

    __tablename__ = "consoles"
    __table_args__ = (Index(None, "lane", "due_at"), FRESH_IDS)

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    # It is under the editor of a scratch file, or else under that of an exercise, which the next four describe.
    file_id: Mapped[int | None] = mapped_column(ForeignKey("scratch_files.id", ondelete="CASCADE"), index=True)
    slug: Mapped[str] = mapped_column(default="")
    assignment_id: Mapped[int | None] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"))
    revision_id: Mapped[str | None] = mapped_column(ForeignKey("revisions.id"))
    variant: Mapped[int] = mapped_column(default=0)
    lane: Mapped[LaneName] = mapped_column(default=LaneName.QUICK)
    # How many requests it has had, and the last of them. That and `session` are JSON, of `grading.console.session`.
    turn: Mapped[int] = mapped_column(default=1)
    request: Mapped[str]
    code: Mapped[str] = mapped_column(sort_order=1)
    session: Mapped[str] = mapped_column(sort_order=2)
