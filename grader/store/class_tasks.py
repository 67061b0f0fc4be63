"""Long work on a class that a teacher asked for, and its result while it is kept."""

from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from grader.store.columns import FRESH_IDS
from grader.store.work import Job


class TaskKind(StrEnum):
    SLIPS = "slips"
    SIMILARITY = "similarity"
    DATA = "data"
    PAPERS = "papers"


class ClassTask(Job):
    """New login slips, a search for programs that are alike, or a zip: of a class's data, or of its papers."""

    __tablename__ = "class_tasks"
    __table_args__ = FRESH_IDS

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    kind: Mapped[TaskKind]
    # What to work on, as JSON. Its fields depend on the kind.
    arguments: Mapped[str]
    # What the passwords of slips are derived from. It is erased when the task ends.
    seed: Mapped[str | None]
    # How many of its steps are done.
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    # The zip. The other kinds put their result in `report`.
    archive: Mapped[bytes] = mapped_column(default=b"", deferred=True, sort_order=2)
