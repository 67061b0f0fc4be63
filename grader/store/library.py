"""The exercises that teachers write or import on the site, and their chapters."""

from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base
from grader.store.work import Job


class OwnExercise(Base):
    """An exercise that a teacher keeps on the site. Its files are in `ExerciseDraft`."""

    __tablename__ = "own_exercises"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    teacher_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    name: Mapped[str]
    # This is `name~id`, which no other teacher and no folder can take.
    slug: Mapped[str | None] = mapped_column(unique=True)
    # This is `Text` as JSON.
    title: Mapped[str]
    # How many times the draft has changed.
    version: Mapped[int] = mapped_column(default=1)
    # What students get, and the `version` of the draft that it was made from.
    revision_id: Mapped[str | None] = mapped_column(ForeignKey("revisions.id"))
    published_version: Mapped[int | None]


class ExerciseShare(Base):
    """An author's leave for one colleague to assign and to copy an exercise."""

    __tablename__ = "exercise_shares"

    exercise_id: Mapped[int] = mapped_column(ForeignKey("own_exercises.id", ondelete="CASCADE"), primary_key=True)
    teacher_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)


class ChapterExercise(Base):
    """One exercise of a teacher's chapter."""

    __tablename__ = "chapter_exercises"

    chapter_id: Mapped[int] = mapped_column(ForeignKey("own_chapters.id", ondelete="CASCADE"), primary_key=True)
    slug: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]


class OwnChapter(Base):
    """Exercises that a teacher has put in order. `position` is its place among that teacher's chapters."""

    __tablename__ = "own_chapters"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    teacher_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    title: Mapped[str]
    position: Mapped[int]

    exercises: Mapped[list[ChapterExercise]] = relationship(
        order_by=ChapterExercise.position, lazy="selectin", cascade="all, delete-orphan"
    )


class Purpose(StrEnum):
    CHECK = "check"
    MUTANTS = "mutants"
    PUBLISH = "publish"
    IMPORT = "import"
    GENERATE = "generate"


class Chore(Job):
    """Work on `archive`: an upload called `name`, or the draft of an exercise at `version`."""

    __tablename__ = "chores"
    __table_args__ = FRESH_IDS

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    purpose: Mapped[Purpose]
    exercise_id: Mapped[int | None] = mapped_column(ForeignKey("own_exercises.id", ondelete="CASCADE"), index=True)
    version: Mapped[int | None]
    name: Mapped[str]
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    archive: Mapped[bytes] = mapped_column(deferred=True, sort_order=2)
