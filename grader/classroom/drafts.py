"""What is in a student's editor, kept on the server."""

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.classroom import assignments
from grader.classroom.access import Access
from grader.classroom.errors import RefusedError
from grader.classroom.terms import Terms
from grader.grading.source import MAX_SOURCE
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Draft

# More than can be submitted, so that a paste too many does not stop the saving.
MAX_DRAFT = 2 * MAX_SOURCE


def latest(db: Session, allowed: Access) -> Draft | None:
    mine = select(Draft).where(Draft.user_id == allowed.user.id, Draft.slug == allowed.slug)
    return db.scalar(mine.where(Draft.saved_at >= allowed.since).order_by(Draft.saved_at.desc()).limit(1))


def at_deadline(db: Session, assignment: Assignment, student: User, slug: str) -> Draft | None:
    return db.get(Draft, (student.id, slug, assignment.id))


def left(db: Session, assignment: Assignment) -> set[tuple[int, str]]:
    """Who has a draft of which exercise from before the deadline."""
    members = select(User.id).where(User.class_id == assignment.class_id)
    found = select(Draft.user_id, Draft.slug).where(Draft.user_id.in_(members), Draft.scope == assignment.id)
    return {(user_id, slug) for user_id, slug in db.execute(found)}


def save(db: Session, user: User, slug: str, code: str, replaced: str | None = None) -> None:
    if len(code) > MAX_DRAFT:
        raise RefusedError(say("A program may have %(most)s characters at most.", most=MAX_SOURCE))
    instant = now()
    timed = [Terms(each, user.id) for each in assignments.holding(db, user, slug) if each.deadline]
    scopes = [each.assignment.id for each in timed if each.assignment.opens_at <= instant and not each.is_late(instant)]
    for scope in scopes or [0]:
        draft = Draft(user_id=user.id, slug=slug, scope=scope, code=code, saved_at=instant)
        if replaced is not None and replaced != code:
            draft.replaced = replaced
        try:
            db.merge(draft)
            db.commit()
        except IntegrityError:  # Another request made the row first.
            db.rollback()
            db.merge(draft)
            db.commit()
