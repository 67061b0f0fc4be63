"""Remembers the forms that were acted on, so that one that is sent again leads to its first result."""

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.store.credentials import SentForm

# This many are remembered for each user, and as many for all the visitors who are not logged in.
KEPT_FORMS = 500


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
    settled = select(SentForm.digest).filter_by(user_id=user_id).where(SentForm.location.is_not(None))
    oldest = settled.order_by(SentForm.sent_at.desc()).offset(KEPT_FORMS)
    db.execute(delete(SentForm).where(SentForm.digest.in_(oldest)))
    db.commit()


def release(db: Session, digest: str) -> None:
    """Forget a form that changed nothing, so that it can be sent again."""
    db.rollback()
    db.execute(delete(SentForm).filter_by(digest=digest))
    db.commit()
