"""Remembers the forms that were acted on, so that one that is sent again leads to its first result."""

from sqlalchemy import delete, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.store.credentials import SentForm


def claim(db: Session, digest: str) -> SentForm | None:
    """Note that a form is about to be acted on. If it was sent before, note nothing and return that sending."""
    while True:
        if earlier := db.get(SentForm, digest, populate_existing=True):
            db.commit()
            return earlier
        try:
            db.add(SentForm(digest=digest))
            db.commit()
        except IntegrityError:  # Its twin came at the same moment.
            db.rollback()
        else:
            return None


def settle(db: Session, digest: str, user_id: int | None, location: str, notices: str) -> None:
    """Store where a form led, and what its user was told."""
    db.execute(update(SentForm).filter_by(digest=digest).values(user_id=user_id, location=location, notices=notices))
    db.commit()


def release(db: Session, digest: str) -> None:
    """Forget a form that changed nothing, so that it can be sent again."""
    db.rollback()
    db.execute(delete(SentForm).filter_by(digest=digest))
    db.commit()
