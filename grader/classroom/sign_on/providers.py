"""The providers that the login page offers."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.i18n import say
from grader.store.sign_on import Protocol, Provider


def listed(db: Session) -> list[Provider]:
    return list(db.scalars(select(Provider).order_by(Provider.id)))


def offered(db: Session) -> list[Provider]:
    return [provider for provider in listed(db) if provider.is_enabled]


def to_use(db: Session, provider_id: int, protocol: Protocol | None = None) -> Provider:
    provider = db.get(Provider, provider_id)
    if not provider or not provider.is_enabled or protocol not in (None, provider.protocol):
        raise RefusedError(say("This way of signing on is no longer offered. Log in with a password."))
    return provider


def cas_server(typed: str) -> str:
    """Return a CAS server's address, which people often copy from its login page."""
    return typed.strip().partition("?")[0].rstrip("/").removesuffix("/login")


def save(db: Session, provider: Provider, typed_name: str) -> None:
    """Store a provider that is new or has been changed."""
    provider.name = names.clean(typed_name)
    with db.no_autoflush:
        twin = db.scalar(select(Provider).filter_by(issuer=provider.issuer))
    if twin and twin is not provider:
        raise RefusedError(say("This provider is here already, as “%(name)s”.", name=twin.name))
    db.add(provider)
    db.commit()
