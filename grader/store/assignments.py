"""Assignments, and what teachers decide about marks. Computed marks are never stored."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, attribute_keyed_dict, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base, now
from grader.store.people import SchoolClass, User


class Reveal(StrEnum):
    ALWAYS = "always"
    SOLVED = "solved"
    CLOSED = "closed"
    NEVER = "never"


class Part(Base):
    __tablename__ = "assignment_parts"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    slug: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    weight: Mapped[Decimal]


class Extension(Base):
    """More time or attempts for one student. It follows the deadline when that moves."""

    __tablename__ = "extensions"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    minutes: Mapped[int]
    attempts: Mapped[int]


class Assignment(Base):
    """Late work loses `late_penalty` percent, until `late_until`; with no penalty set, it does not count."""

    __tablename__ = "assignments"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    title: Mapped[str]
    is_marked: Mapped[bool]
    opens_at: Mapped[datetime]
    deadline: Mapped[datetime | None]
    late_penalty: Mapped[Decimal | None]
    late_until: Mapped[datetime | None]
    max_attempts: Mapped[int | None]
    keeps_last: Mapped[bool]
    out_of: Mapped[Decimal]
    hidden_cases: Mapped[Reveal]
    solution: Mapped[Reveal]
    remarks: Mapped[Reveal]

    school_class: Mapped[SchoolClass] = relationship()
    parts: Mapped[list[Part]] = relationship(order_by=Part.position, lazy="selectin", cascade="all, delete-orphan")
    extensions: Mapped[dict[int, Extension]] = relationship(
        collection_class=attribute_keyed_dict("user_id"), lazy="selectin", cascade="all, delete-orphan"
    )

    @property
    def slugs(self) -> list[str]:
        return [part.slug for part in self.parts]


class ManualMark(Base):
    """No `value` means absent. It keeps its own `out_of`, in case the assignment's changes."""

    __tablename__ = "manual_marks"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)
    value: Mapped[Decimal | None]
    out_of: Mapped[Decimal]


class Cause(StrEnum):
    MANUAL = "manual"
    EXTENSION = "extension"
    SETTINGS = "settings"
    REGRADE = "regrade"


class MarkChange(Base):
    """`before` and `after` are `Text` as JSON. Names are copied, so that the line outlives what it names."""

    __tablename__ = "mark_changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    assignment: Mapped[str]
    teacher: Mapped[str]
    cause: Mapped[Cause]
    before: Mapped[str]
    after: Mapped[str]
    changed_at: Mapped[datetime] = mapped_column(default=now)

    user: Mapped[User] = relationship(lazy="joined")
