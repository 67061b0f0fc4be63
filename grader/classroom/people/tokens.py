"""Tokens for the API. One acts as its user, until it is revoked or the password changes."""

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session, joinedload

from grader.classroom import locking, names, rights
from grader.classroom.errors import RefusedError
from grader.classroom.people.accounts import digest
from grader.i18n import say
from grader.store.credentials import ApiToken
from grader.store.people import User
from grader.store.sittings import UNCOLLECTED_SEATS

MAX_TOKENS = 20
PREFIX = "grader_"

_BEARER = (
    select(User)
    .join(ApiToken)
    .options(joinedload(User.enrolments), joinedload(UNCOLLECTED_SEATS))
    .where(ApiToken.digest == bindparam("digest"))
)


def of_user(db: Session, user: User) -> list[ApiToken]:
    return list(db.scalars(select(ApiToken).filter_by(user_id=user.id).order_by(ApiToken.id)))


def issue(db: Session, user: User, name: str, secret: str) -> str:
    """Make a token from a long random secret, and return it."""
    locking.lock_user(db, user.id)
    if len(of_user(db, user)) >= MAX_TOKENS:
        raise RefusedError(say("You may have %(most)s tokens. Revoke one first.", most=MAX_TOKENS))
    token = PREFIX + secret
    name = names.clean(name)
    if not bearer(db, token):
        db.add(ApiToken(user_id=user.id, name=name, digest=digest(token)))
    db.commit()
    return token


def revoke(db: Session, user: User, token_id: int | None) -> None:
    db.execute(delete(ApiToken).filter_by(user_id=user.id, id=token_id))
    db.commit()


def bearer(db: Session, token: str) -> User | None:
    """Return the user for whom a token acts."""
    user = db.scalars(_BEARER, {"digest": digest(token)}).unique().one_or_none()
    return user if user and rights.may_log_in(user) else None
