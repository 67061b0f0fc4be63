"""Teachers, students and classes."""

import secrets
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Column, ForeignKey, Table
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base, now

teaching = Table(
    "teaching",
    Base.metadata,
    Column("teacher_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
)


class IdentityKind(StrEnum):
    """The systems whose names for a student we keep. The API's `external_id` is the first that a student has."""

    MOODLE_ID = "moodle_id"
    EMAIL = "email"
    ENT = "ent"
    # A column of unknown origin. It may only number the rows of one list.
    OTHER = "other"


class SchoolClass(Base):
    """`free_practice` offers the exercises that are not assigned; `reveal` lets them show a failing hidden case."""

    __tablename__ = "classes"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    join_code: Mapped[str | None] = mapped_column(unique=True)
    zone: Mapped[str] = mapped_column(default="Europe/Paris")
    reveal: Mapped[bool] = mapped_column(default=True)
    free_practice: Mapped[bool] = mapped_column(default=True)
    retention_months: Mapped[int | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    configured_at: Mapped[datetime] = mapped_column(default=now)
    archived_at: Mapped[datetime | None]

    teachers: Mapped[list["User"]] = relationship(secondary=teaching, order_by="User.id", passive_deletes=True)


class User(Base):
    """A teacher is a user with no class. Changing `token` ends every login.

    `listed_as` and `rank` are the student's folded name and place in the last class list, which outlast a renaming.
    `active_at` is the last login or submission.
    """

    __tablename__ = "users"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    username: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    token: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(16))
    first_name: Mapped[str]
    last_name: Mapped[str]
    is_teacher: Mapped[bool] = mapped_column(default=False)
    class_id: Mapped[int | None] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"), index=True)
    external_id: Mapped[str | None]
    listed_as: Mapped[str | None]
    rank: Mapped[int | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    active_at: Mapped[datetime | None]
    archived_at: Mapped[datetime | None]

    school_class: Mapped[SchoolClass | None] = relationship()
    api_tokens: Mapped[list["ApiToken"]] = relationship(cascade="all, delete-orphan", passive_deletes=True)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def is_archived(self) -> bool:
        return bool(self.archived_at or (self.school_class and self.school_class.archived_at))


class Invitation(Base):
    """A one-time link, of which only the hash is kept.

    It sets the password of `user_id`, or else creates a teacher's account, which shares `class_id`.
    """

    __tablename__ = "invitations"

    digest: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[datetime]
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    class_id: Mapped[int | None] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"))


class ApiToken(Base):
    """Only its hash is kept."""

    __tablename__ = "api_tokens"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime] = mapped_column(default=now)
