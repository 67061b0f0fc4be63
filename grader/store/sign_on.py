"""Signing on through another system: the providers, and who each of them says that a user is."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.store.columns import FRESH_IDS, Base, now
from grader.store.people import User


class Protocol(StrEnum):
    OIDC = "oidc"
    CAS = "cas"


class Provider(Base):
    """An ENT, or any other service that the login page offers."""

    __tablename__ = "providers"
    __table_args__ = FRESH_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    protocol: Mapped[Protocol]
    # For CAS, this is the server's address.
    issuer: Mapped[str] = mapped_column(unique=True)
    # CAS has none of the next three.
    client_id: Mapped[str] = mapped_column(default="")
    client_secret: Mapped[str] = mapped_column(default="")
    # The endpoints that the provider had when it was saved, as JSON. With them, the login page never waits for it.
    endpoints: Mapped[str] = mapped_column(default="{}")
    is_enabled: Mapped[bool] = mapped_column(default=True)


class SignOn(Base):
    """The account that a provider's or a platform's subject opens.

    Somebody who teaches one course of a platform and follows another has two accounts, since no account does both.
    """

    __tablename__ = "sign_ons"

    issuer: Mapped[str] = mapped_column(primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    is_teacher: Mapped[bool] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    created_at: Mapped[datetime] = mapped_column(default=now)

    user: Mapped[User] = relationship()


class Arrival(Base):
    """Somebody for whom a provider or a platform has just vouched, on their way in. It also makes a nonce work once."""

    __tablename__ = "arrivals"

    digest: Mapped[str] = mapped_column(primary_key=True)
    arrived_at: Mapped[datetime] = mapped_column(default=now)
    # What was vouched for, as JSON. It is removed once the user is in.
    statement: Mapped[str | None]
    # Who came in, and at which page.
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)
    location: Mapped[str | None]
