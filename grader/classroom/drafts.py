"""What is in a student's editor, kept on the server."""

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.classroom.errors import RefusedError
from grader.grading.source import MAX_SOURCE
from grader.i18n import say
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Draft

# More than can be submitted, so that a paste too many does not stop the saving.
MAX_DRAFT = 2 * MAX_SOURCE


def latest(db: Session, user: User, slug: str) -> Draft | None:
    return db.get(Draft, (user.id, slug))


def save(db: Session, user: User, slug: str, code: str, replaced: str | None = None) -> None:
    if len(code) > MAX_DRAFT:
        raise RefusedError(say("A program may have %(most)s characters at most.", most=MAX_SOURCE))
    draft = Draft(user_id=user.id, slug=slug, code=code, saved_at=now())
    if replaced is not None and replaced != code:
        draft.replaced = replaced
    try:
        db.merge(draft)
        db.commit()
    except IntegrityError:  # Another request made the row first.
        db.rollback()
        db.merge(draft)
        db.commit()
