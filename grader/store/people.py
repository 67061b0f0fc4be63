"""Teachers, students and classes, and who is in which."""

import secrets
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, attribute_keyed_dict, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base, now


class SchoolClass(Base):
    """A class. Its teachers and its students are in it through an `Enrolment`."""

    __tablename__ = "classes"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    join_code: Mapped[str | None] = mapped_column(unique=True)
    zone: Mapped[str] = mapped_column(default="Europe/Paris")
    # Whether free practice shows a failing hidden case.
    reveal: Mapped[bool] = mapped_column(default=True)
    # Whether the exercises that are not assigned are offered.
    free_practice: Mapped[bool] = mapped_column(default=True)
    retention_months: Mapped[int | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    configured_at: Mapped[datetime] = mapped_column(default=now)
    archived_at: Mapped[datetime | None]


class IdentityKind(StrEnum):
    """The systems whose names for a student we keep. The API's `external_id` is the first that a student has."""

    MOODLE_ID = "moodle_id"
    EMAIL = "email"
    ENT = "ent"
    # A column of unknown origin. It may only number the rows of one list.
    OTHER = "other"


class Identity(Base):
    """What another system calls a student. A student has at most one of each kind."""

    __tablename__ = "identities"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
    kind: Mapped[IdentityKind] = mapped_column(primary_key=True)
    value: Mapped[str]


class User(Base):
    """The account of a teacher or a student."""

    __tablename__ = "users"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    username: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    # A random text that changes with the password. The count of wrong passwords is kept under it.
    token: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(16))
    first_name: Mapped[str]
    last_name: Mapped[str]
    is_teacher: Mapped[bool] = mapped_column(default=False)
    # The teacher looks after the whole site. That gives no right over another teacher's class.
    owns_site: Mapped[bool] = mapped_column(default=False, server_default="0")
    created_at: Mapped[datetime] = mapped_column(default=now)
    # The time of the last login or submission.
    active_at: Mapped[datetime | None]

    enrolments: Mapped[list["Enrolment"]] = relationship(
        back_populates="user", order_by="Enrolment.class_id", cascade="all, delete-orphan", passive_deletes=True
    )
    identities: Mapped[dict[IdentityKind, Identity]] = relationship(
        collection_class=attribute_keyed_dict("kind"), cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def external_id(self) -> str | None:
        return next((self.identities[kind].value for kind in IdentityKind if kind in self.identities), None)

    def enrolment_in(self, class_id: int) -> "Enrolment | None":
        return next((enrolment for enrolment in self.enrolments if enrolment.class_id == class_id), None)


class Role(StrEnum):
    """What a user is in a class."""

    OWNER = "owner"
    COLLEAGUE = "colleague"
    # A teacher who was offered the class, and has not answered. This gives no right.
    INVITED = "invited"
    STUDENT = "student"


class Enrolment(Base):
    """A user in a class."""

    __tablename__ = "enrolments"

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)
    role: Mapped[Role]
    # The student's folded name and place in the last class list. Both outlast a renaming.
    listed_as: Mapped[str | None]
    rank: Mapped[int | None]
    archived_at: Mapped[datetime | None]
    # The student was moved to another class. The enrolment is archived too, and stays for the marks that were earned.
    has_left: Mapped[bool] = mapped_column(default=False)
    # The account existed before a platform put it here. There, any teacher can put anybody in a course.
    is_borrowed: Mapped[bool] = mapped_column(default=False, server_default="0")

    school_class: Mapped[SchoolClass] = relationship(lazy="joined")
    user: Mapped[User] = relationship(back_populates="enrolments")

    @property
    def is_active(self) -> bool:
        return not self.archived_at and not self.school_class.archived_at


class GroupMember(Base):
    __tablename__ = "group_members"

    group_id: Mapped[int] = mapped_column(ForeignKey("class_groups.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True)


class Group(Base):
    """Some of the students of a class. A student may be in several groups."""

    __tablename__ = "class_groups"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]

    members: Mapped[dict[int, GroupMember]] = relationship(
        collection_class=attribute_keyed_dict("user_id"), lazy="selectin", cascade="all, delete-orphan"
    )
