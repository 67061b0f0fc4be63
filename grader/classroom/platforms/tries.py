"""The tries at sending the marks of the outbox: which is due, what time it bears, and when it is made again."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from grader.classroom import locking, rights
from grader.i18n import Text
from grader.protocols.lti import Score
from grader.store.columns import now
from grader.store.people import User
from grader.store.platforms import Course, Delivery, GradeColumn, OutgoingMark

# A try that has not ended by then is taken to have died with its server.
LEASE = timedelta(seconds=45)
# A try that got no clear answer may still reach the platform for this long, and Moodle does not always drop it.
DOUBT = timedelta(minutes=5)
SHORTEST_PAUSE = timedelta(seconds=2)
PAUSE_AFTER_REFUSAL = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(minutes=30)
# Between those, a mark is tried again after this share of the time that it has already waited.
_PAUSE_SHARE = 0.1


@dataclass(frozen=True)
class Try:
    """One try that is under way, with what its row was when it began."""

    score: Score
    key: tuple[int, str]
    version: int
    earlier_doubt: datetime | None


def _marks_of(course: Course) -> Select[OutgoingMark]:
    return select(OutgoingMark).join(GradeColumn).where(GradeColumn.course_id == course.id)


def _due(course: Course) -> Select[OutgoingMark]:
    return _marks_of(course).where(OutgoingMark.next_try_at <= now())


def ids_of_courses_due(db: Session) -> set[int]:
    return set(db.scalars(select(GradeColumn.course_id).join(OutgoingMark).where(OutgoingMark.next_try_at <= now())))


def _lock(db: Session, course: Course) -> None:
    locking.lock_class(db, course.class_id)
    db.expire_all()


def _is_held_back(db: Session, row: OutgoingMark) -> bool:
    student = db.get_one(User, row.user_id)
    return row.value is not None and not rights.may_see_mark(student, row.column.assignment, now())


def begin(db: Session, course: Course) -> Try | None:
    """Start a try at the due mark that was tried least lately, so that those which always fail hold up no other.

    Its stamp is later than any that its cell has borne, and is stored before the mark leaves.
    """
    _lock(db, course)
    row = db.scalar(_due(course).order_by(OutgoingMark.stamped_at.nulls_first()).limit(1))
    if not row or _is_held_back(db, row):  # That has happened a moment ago, and the next refresh takes it out.
        db.commit()
        return None
    # Moodle compares stamps to the second.
    row.stamped_at = max(now(), row.stamped_at + timedelta(seconds=1)) if row.stamped_at else now()
    row.version += 1
    score = Score(row.column.url, row.subject, row.value, row.out_of, row.submitted_at, row.stamped_at)
    begun = Try(score, (row.column_id, row.subject), row.version, row.doubt_until)
    row.next_try_at = now() + LEASE
    row.doubt_until = now() + DOUBT  # Only a clear answer takes this back.
    db.commit()
    return begun


def _postpone(row: OutgoingMark, delivery: Delivery, failure: Text) -> None:
    shortest = PAUSE_AFTER_REFUSAL if delivery is Delivery.REFUSED else SHORTEST_PAUSE
    row.delivery = delivery
    row.failure = failure.to_json()
    row.next_try_at = now() + min(max((now() - row.changed_at) * _PAUSE_SHARE, shortest), LONGEST_PAUSE)


def _row_of(db: Session, course: Course, ended: Try) -> OutgoingMark | None:
    """Return a try's row, unless its mark has changed or has been tried again meanwhile."""
    _lock(db, course)
    row = db.get(OutgoingMark, ended.key)
    return row if row and row.version == ended.version else None


def note_arrived(db: Session, course: Course, ended: Try) -> None:
    """If an earlier try may still arrive, the mark is sent once more after that time, to have the last word."""
    if row := _row_of(db, course, ended):
        is_in_doubt = ended.earlier_doubt is not None and ended.earlier_doubt > ended.score.stamped_at
        row.delivery, row.failure, row.has_arrived = Delivery.SENT, None, True
        row.next_try_at = row.doubt_until = ended.earlier_doubt if is_in_doubt else None
    db.commit()


def note_refused(db: Session, course: Course, ended: Try, reason: Text) -> None:
    if row := _row_of(db, course, ended):
        row.doubt_until = ended.earlier_doubt
        _postpone(row, Delivery.REFUSED, reason)
    db.commit()


def note_failed(db: Session, course: Course, ended: Try, failure: Text) -> None:
    if row := _row_of(db, course, ended):
        _postpone(row, Delivery.WAITING, failure)
    db.commit()


def postpone_all(db: Session, course: Course, failure: Text) -> None:
    """When a platform takes nothing, put off the marks that are due without trying each."""
    _lock(db, course)
    for row in db.scalars(_due(course)).all():
        _postpone(row, Delivery.WAITING, failure)
    db.commit()


def hurry(db: Session, course: Course, *, sent_too: bool) -> None:
    """Have the course's lists read, and its marks sent, at once. `sent_too` is for a gradebook that has lost some."""
    _lock(db, course)
    course.read_due_at = now()
    for row in db.scalars(_marks_of(course)).all():
        if row.delivery is not Delivery.SENT and row.next_try_at:
            row.next_try_at = now()
        elif row.delivery is Delivery.SENT and sent_too:
            row.delivery = Delivery.WAITING
            row.changed_at = row.next_try_at = now()
    db.commit()
