"""Assignments, and what teachers decide about marks. Computed marks are never stored."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING

from sqlalchemy import ForeignKey, and_, exists, or_
from sqlalchemy.orm import Mapped, attribute_keyed_dict, column_property, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base, now
from grader.store.people import Enrolment, GroupMember, Role, SchoolClass, User


class Reveal(StrEnum):
    """When students may see a hidden case, a solution or the remarks."""

    ALWAYS = "always"
    SOLVED = "solved"
    CLOSED = "closed"
    NEVER = "never"


class Audience(StrEnum):
    """Whom an assignment is given to."""

    CLASS = "class"
    GROUPS = "groups"
    STUDENTS = "students"


class Part(Base):
    """One exercise of an assignment."""

    __tablename__ = "assignment_parts"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    slug: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    weight: Mapped[Decimal]
    # Marked work keeps to this revision until a regrade is applied. Practice has none, and follows the exercise.
    revision_id: Mapped[str | None] = mapped_column(ForeignKey("revisions.id"))


class ChosenGroup(Base):
    __tablename__ = "chosen_groups"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("class_groups.id", ondelete="CASCADE"), primary_key=True)


class ChosenStudent(Base):
    __tablename__ = "chosen_students"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)


class Extension(Base):
    """More time or attempts for one student. It follows the deadline when that moves."""

    __tablename__ = "extensions"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    minutes: Mapped[int]
    attempts: Mapped[int]

    if TYPE_CHECKING:  # It is defined below, since it needs the assignment's audience.
        is_in_force: Mapped[bool]


class Assignment(Base):
    """Exercises that a teacher has set, as practice or as marked work."""

    __tablename__ = "assignments"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    title: Mapped[str]
    is_marked: Mapped[bool]
    audience: Mapped[Audience] = mapped_column(server_default=Audience.CLASS)
    opens_at: Mapped[datetime]
    deadline: Mapped[datetime | None]
    # Late work loses this percentage, and is taken until `late_until`. With none, late work does not count.
    late_penalty: Mapped[Decimal | None]
    late_until: Mapped[datetime | None]
    max_attempts: Mapped[int | None]
    keeps_last: Mapped[bool]
    # Whether a draft that is left when time runs out is handed in.
    grades_drafts: Mapped[bool] = mapped_column(server_default="0")
    out_of: Mapped[Decimal]
    hidden_cases: Mapped[Reveal]
    solution: Mapped[Reveal]
    remarks: Mapped[Reveal]
    shows_hints: Mapped[bool] = mapped_column(default=False, server_default="0")

    school_class: Mapped[SchoolClass] = relationship()
    parts: Mapped[list[Part]] = relationship(order_by=Part.position, lazy="selectin", cascade="all, delete-orphan")
    extensions: Mapped[dict[int, Extension]] = relationship(
        collection_class=attribute_keyed_dict("user_id"), lazy="selectin", cascade="all, delete-orphan"
    )
    chosen_groups: Mapped[list[ChosenGroup]] = relationship(cascade="all, delete-orphan")
    chosen_students: Mapped[list[ChosenStudent]] = relationship(cascade="all, delete-orphan")

    @property
    def slugs(self) -> list[str]:
        return [part.slug for part in self.parts]

    def pinned_revision(self, slug: str) -> str | None:
        return next((part.revision_id for part in self.parts if part.slug == slug), None)


_IS_IN_A_CHOSEN_GROUP = exists().where(
    ChosenGroup.assignment_id == Assignment.id,
    GroupMember.group_id == ChosenGroup.group_id,
    GroupMember.user_id == Enrolment.user_id,
)
_IS_CHOSEN = exists().where(ChosenStudent.assignment_id == Assignment.id, ChosenStudent.user_id == Enrolment.user_id)
# This joins an assignment to the enrolments of the students whom it is given to, archived ones included.
IS_IN_AUDIENCE = and_(
    Enrolment.class_id == Assignment.class_id,
    Enrolment.role == Role.STUDENT,
    or_(
        Assignment.audience == Audience.CLASS,
        _IS_IN_A_CHOSEN_GROUP.correlate(Assignment, Enrolment),
        _IS_CHOSEN.correlate(Assignment, Enrolment),
    ),
)

# Extra time keeps an assignment going only while its student can use it.
Extension.is_in_force = column_property(
    exists()
    .where(
        Assignment.id == Extension.assignment_id,
        Enrolment.user_id == Extension.user_id,
        Enrolment.archived_at.is_(None),
        IS_IN_AUDIENCE,
    )
    .correlate(Extension)
)


class CarriedCredit(Base):
    """A submission that counts in an assignment that it was not made for.

    Only a migration adds these. They keep the marks from when a submission counted in every assignment that held its
    exercise at the time.
    """

    __tablename__ = "carried_credits"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    submission_id: Mapped[int] = mapped_column(
        ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class ManualMark(Base):
    """A mark that a teacher typed. No `value` means absent. It keeps its `out_of`, in case the assignment's changes."""

    __tablename__ = "manual_marks"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)
    value: Mapped[Decimal | None]
    out_of: Mapped[Decimal]


class Cause(StrEnum):
    """What a teacher did that changed a mark."""

    MANUAL = "manual"
    EXTENSION = "extension"
    SETTINGS = "settings"
    REGRADE = "regrade"
    RETRY = "retry"
    DRAFT = "draft"
    REMOVAL = "removal"
    GROUPS = "groups"
    MOVE = "move"
    MERGE = "merge"
    MARKING = "marking"
    RUBRIC = "rubric"
    CHECKPOINT = "checkpoint"


class MarkChange(Base):
    """A line of a class's log. Names are copied into it, so that it outlives what it names."""

    __tablename__ = "mark_changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    assignment: Mapped[str]
    # This is empty when the server handed in a draft by itself.
    teacher: Mapped[str]
    cause: Mapped[Cause]
    # These two are `Text` as JSON.
    before: Mapped[str]
    after: Mapped[str]
    changed_at: Mapped[datetime] = mapped_column(default=now)
    # While the new mark waits for a worker, this is its assignment, and `after` is still to be written.
    awaited_assignment_id: Mapped[int | None] = mapped_column(
        ForeignKey("assignments.id", ondelete="SET NULL"), index=True
    )

    user: Mapped[User] = relationship(lazy="joined")
