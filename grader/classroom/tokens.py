"""Tokens for the API. One acts as its user, until it is revoked or the password changes."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import names
from grader.classroom.accounts import digest
from grader.classroom.errors import RefusedError
from grader.i18n import say
from grader.store.people import ApiToken, User

MAX_TOKENS = 20


def of_user(db: Session, user: User) -> list[ApiToken]:
    return list(db.scalars(select(ApiToken).filter_by(user_id=user.id).order_by(ApiToken.id)))


def issue(db: Session, user: User, name: str) -> str:
    if len(of_user(db, user)) >= MAX_TOKENS:
        raise RefusedError(say("You may have %(most)s tokens. Revoke one first.", most=MAX_TOKENS))
    token = "grader_" + secrets.token_urlsafe(32)
    db.add(ApiToken(user_id=user.id, name=names.clean(name), digest=digest(token)))
    db.commit()
    return token


def revoke(db: Session, user: User, token_id: str) -> None:
    for token in of_user(db, user):
        if str(token.id) == token_id:
            db.delete(token)
    db.commit()


def bearer(db: Session, token: str) -> User | None:
    user = db.scalar(select(User).join(ApiToken).where(ApiToken.digest == digest(token)))
    return user if user and not user.is_archived else None
