"""What is in a student's editor, kept on the server."""

import functools
from collections.abc import Sequence

from sqlalchemy import Executable, bindparam, case, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from grader.classroom import assignments
from grader.classroom.access import Access
from grader.classroom.errors import RefusedError
from grader.classroom.terms import EVER, Terms
from grader.grading.source import MAX_SOURCE
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.database import is_sqlite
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


def put(
    db: Session, user: User, slug: str, code: str, holding: Sequence[Assignment], replaced: str | None = None
) -> None:
    """Without committing. `holding` are the assignments that have the exercise."""
    if len(code) > MAX_DRAFT:
        raise RefusedError(say("A program may have %(most)s characters at most.", most=MAX_SOURCE))
    instant = now()
    timed = [Terms(each, user.id) for each in holding if each.deadline]
    scopes = [each.assignment.id for each in timed if each.assignment.opens_at <= instant and not each.is_late(instant)]
    values = {"user_id": user.id, "slug": slug, "code": code, "saved_at": instant}
    values["since"] = max(
        (each.opens_at for each in holding if each.is_marked and each.opens_at <= instant), default=EVER
    )
    for scope in scopes or [0]:
        further = {"scope": scope, "replaced": None if replaced == code else replaced}
        db.connection().execute(_upsert(is_sqlite=is_sqlite(db)), values | further)


@functools.cache
def _upsert(*, is_sqlite: bool) -> Executable:
    adding = (sqlite if is_sqlite else postgresql).insert(Draft)
    new = adding.excluded
    kept = case((Draft.saved_at >= bindparam("since"), Draft.replaced))  # Or it would outlast the start of marked work.
    changes = {"code": new.code, "saved_at": new.saved_at, "replaced": func.coalesce(new.replaced, kept)}
    return adding.on_conflict_do_update(index_elements=["user_id", "slug", "scope"], set_=changes)  # type: ignore[no-any-return]


def save(db: Session, user: User, slug: str, code: str, replaced: str | None = None) -> None:
    put(db, user, slug, code, assignments.holding(db, user, slug), replaced)
    db.commit()
