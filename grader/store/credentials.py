"""What lets somebody in: logins, API tokens and one-time links. Only the digest of each secret is stored."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base, now
from grader.store.people import User


class Login(Base):
    """One time that a user logged in. Logging out removes the row, so a copy of the cookie is then worthless."""

    __tablename__ = "logins"

    digest: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    # The random name that we gave the browser.
    browser: Mapped[str] = mapped_column(index=True)
    started_at: Mapped[datetime] = mapped_column(default=now)

    user: Mapped[User] = relationship()


class Invitation(Base):
    """A one-time link. It sets the password of `user_id`, or else admits a teacher, who then shares `class_id`."""

    __tablename__ = "invitations"

    digest: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[datetime]
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"))
    class_id: Mapped[int | None] = mapped_column(ForeignKey("classes.id", ondelete="CASCADE"))


class ApiToken(Base):
    """A token with which a program acts as its user."""

    __tablename__ = "api_tokens"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class SentForm(Base):
    """A form that was acted on, or is being. If the same one comes again, it gets the same answer and does nothing."""

    __tablename__ = "sent_forms"

    digest: Mapped[str] = mapped_column(primary_key=True)
    sent_at: Mapped[datetime] = mapped_column(default=now)
    # The user who was logged in once it had been acted on.
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    # Where it led, which is unknown until it has been acted on.
    location: Mapped[str | None]
    # What the user was told there, as JSON.
    notices: Mapped[str] = mapped_column(default="[]")
