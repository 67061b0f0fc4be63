"""The tries at sending the marks of the outbox: which is due, what time it bears, and when a failed one comes back."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import locking, rights
from grader.i18n import Text
from grader.store.columns import now
from grader.store.people import User
from grader.store.platforms import Course, Delivery, GradeColumn, OutgoingMark

# A try that has not ended by then is taken to have died with its server.
LEASE = timedelta(seconds=45)
SHORTEST_PAUSE = timedelta(seconds=2)
PAUSE_AFTER_REFUSAL = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(minutes=30)
# Between those, a mark is tried again after this share of the time that it has already waited.
_PAUSE_SHARE = 0.1


def _unsent(db: Session, course: Course, due_by: datetime | None, most: int | None = None) -> list[OutgoingMark]:
    query = select(OutgoingMark).join(GradeColumn).where(GradeColumn.course_id == course.id)
    query = query.where(OutgoingMark.next_try_at <= due_by if due_by else OutgoingMark.next_try_at.is_not(None))
    return list(db.scalars(query.order_by(OutgoingMark.next_try_at).limit(most)))


def ids_of_courses_due(db: Session) -> set[int]:
    return set(db.scalars(select(GradeColumn.course_id).join(OutgoingMark).where(OutgoingMark.next_try_at <= now())))


def _lock(db: Session, course: Course) -> None:
    locking.lock_class(db, course.class_id)
    db.expire_all()


def begin(db: Session, course: Course) -> OutgoingMark | None:
    """Return the next mark that is due, with a stamp that is later than any that its cell has borne.

    The stamp is stored before the mark leaves. So if an earlier try reaches the platform late, the platform drops it.
    """
    _lock(db, course)
    row = next(iter(_unsent(db, course, now(), most=1)), None)
    if row and row.value is not None:
        is_visible = rights.may_see_mark(db.get_one(User, row.user_id), row.column.assignment, now())
        row = row if is_visible else None  # It was held back a moment ago, and the next refresh takes it out.
    if row:
        # Moodle compares stamps to the second.
        row.stamped_at = max(now(), row.stamped_at + timedelta(seconds=1)) if row.stamped_at else now()
        row.version += 1
        row.next_try_at = now() + LEASE
    db.commit()
    return row


def _postpone(row: OutgoingMark, delivery: Delivery, failure: Text) -> None:
    shortest = PAUSE_AFTER_REFUSAL if delivery is Delivery.REFUSED else SHORTEST_PAUSE
    row.delivery = delivery
    row.failure = failure.to_json()
    row.next_try_at = now() + min(max((now() - row.changed_at) * _PAUSE_SHARE, shortest), LONGEST_PAUSE)


def end(
    db: Session, course: Course, key: tuple[int, str], version: int, delivery: Delivery, failure: Text | None
) -> None:
    """Note how a try went, unless the mark has changed meanwhile."""
    _lock(db, course)
    row = db.get(OutgoingMark, key)
    if row and row.version == version:
        if failure:
            _postpone(row, delivery, failure)
        else:
            row.delivery, row.failure, row.next_try_at = Delivery.SENT, None, None
    db.commit()


def postpone_all(db: Session, course: Course, failure: Text) -> None:
    """When a platform takes nothing, put off the marks that are due without trying each."""
    _lock(db, course)
    for row in _unsent(db, course, now()):
        _postpone(row, Delivery.WAITING, failure)
    db.commit()


def hurry(db: Session, course: Course) -> None:
    """Have the course's lists read, and every mark that has not arrived sent, at once."""
    _lock(db, course)
    course.read_due_at = now()
    for row in _unsent(db, course, None):
        row.next_try_at = now()
    db.commit()
