"""The exercises that teachers write or import on the site."""

from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from grader.store.columns import FRESH_IDS, Base
from grader.store.work import Job


class OwnExercise(Base):
    """`slug` is `name~id`, which no other teacher and no folder can take. `title` is `Text` as JSON.

    `draft` is a zip, which need not be a valid exercise. `version` counts its saves, and `editor` names the page that
    made the last. `revision_id` is what students get, published from the draft at `published_version`.
    """

    __tablename__ = "own_exercises"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    teacher_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    name: Mapped[str]
    slug: Mapped[str | None] = mapped_column(unique=True)
    title: Mapped[str]
    version: Mapped[int] = mapped_column(default=1)
    editor: Mapped[str] = mapped_column(default="")
    revision_id: Mapped[str | None] = mapped_column(ForeignKey("revisions.id"))
    published_version: Mapped[int | None]
    draft: Mapped[bytes] = mapped_column(deferred=True)


class Purpose(StrEnum):
    CHECK = "check"
    MUTANTS = "mutants"
    PUBLISH = "publish"
    IMPORT = "import"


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
