"""Teachers, students and classes."""

import secrets
from datetime import datetime

from sqlalchemy import Column, ForeignKey, Table
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base, now

teaching = Table(
    "teaching",
    Base.metadata,
    Column("teacher_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("class_id", ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
)


class SchoolClass(Base):
    """`reveal` lets practice show a hidden case when it is the smallest that fails."""

    __tablename__ = "classes"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    join_code: Mapped[str | None] = mapped_column(unique=True)
    zone: Mapped[str] = mapped_column(default="Europe/Paris")
    reveal: Mapped[bool] = mapped_column(default=True)
    created_at: Mapped[datetime] = mapped_column(default=now)

    teachers: Mapped[list["User"]] = relationship(secondary=teaching, order_by="User.id", passive_deletes=True)


class User(Base):
    """A teacher is a user with no class. Changing `token` ends every login."""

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
    created_at: Mapped[datetime] = mapped_column(default=now)

    school_class: Mapped[SchoolClass | None] = relationship()

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


class Invitation(Base):
    """A one-time link that creates a teacher's account. Only its hash is kept."""

    __tablename__ = "invitations"

    digest: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[datetime]
