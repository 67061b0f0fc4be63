"""One-time links, which admit a teacher or give one a new password."""

import secrets
from datetime import timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.people import accounts, colleagues
from grader.i18n import say
from grader.store.columns import now
from grader.store.credentials import Invitation
from grader.store.people import User

INVITATION_LIFE = timedelta(days=7)
MAX_OPEN_INVITATIONS = 1000


def open_count(db: Session) -> int:
    """Return how many links could still create a teacher's account, whoever made them."""
    is_open = (Invitation.user_id.is_(None), Invitation.expires_at >= now())
    return db.execute(select(func.count()).where(*is_open)).scalar_one()


def _require_room(db: Session) -> None:
    if open_count(db) >= MAX_OPEN_INVITATIONS:
        text = say("This site has %(most)s unused invitations. Its owner can cancel them.", most=MAX_OPEN_INVITATIONS)
        raise RefusedError(text)


def invite(db: Session, *, class_id: int | None = None, user_id: int | None = None, token: str | None = None) -> str:
    """Make a link, and return its token. One is drawn at random unless it is given."""
    if not user_id:  # A lost password can always be replaced.
        _require_room(db)
    token = token or secrets.token_urlsafe(24)
    expires_at = now() + INVITATION_LIFE
    db.merge(Invitation(digest=accounts.digest(token), expires_at=expires_at, class_id=class_id, user_id=user_id))
    db.commit()
    return token


def for_recovery(db: Session, username: str) -> str:
    """Make a link for a teacher who has lost their password. It voids the last one."""
    teacher = accounts.find(db, username)
    if not teacher or not teacher.is_teacher:
        known = ", ".join(db.scalars(select(User.username).where(User.is_teacher).order_by(User.username)))
        raise RefusedError(say("Give the username of a teacher: %(known)s", known=known))
    db.execute(delete(Invitation).where(Invitation.user_id == teacher.id))
    return invite(db, user_id=teacher.id)


def for_first_teacher(db: Session) -> str | None:
    """While there is no teacher, make a new link and void the last."""
    if db.scalar(select(User.id).where(User.is_teacher).limit(1)):
        return None
    db.execute(delete(Invitation))
    return invite(db)


def find(db: Session, token: str) -> Invitation | None:
    invitation = db.get(Invitation, accounts.digest(token))
    return invitation if invitation and now() <= invitation.expires_at else None


def _use_up(db: Session, invitation: Invitation) -> None:
    removal = delete(Invitation).where(Invitation.digest == invitation.digest).returning(Invitation.digest)
    if not db.scalar(removal):  # Somebody else was quicker.
        raise NotFoundError


def _share_class(invitation: Invitation, teacher: User) -> None:
    if invitation.class_id:
        colleagues.share_with(teacher, invitation.class_id)


def accept_with_password(db: Session, invitation: Invitation, first_name: str, last_name: str, password: str) -> User:
    """Create a teacher's account, or give the link's teacher a new password."""
    db.commit()  # This gives the connection back, since the wait for a hash can be long.
    password_hash = accounts.hash_password(password)
    _use_up(db, invitation)
    if invitation.user_id:
        teacher = db.get_one(User, invitation.user_id)
        accounts.set_password(db, teacher, password_hash)
    else:
        teacher = accounts.add_user(db, first_name, last_name, password_hash, is_teacher=True)
    _share_class(invitation, teacher)
    db.commit()
    return teacher


def accept_as(db: Session, invitation: Invitation, teacher: User) -> None:
    """Share the link's class with a teacher who has an account already."""
    _use_up(db, invitation)
    _share_class(invitation, teacher)
    db.commit()
