"""Who has a seat in a sitting. The teacher's actions and the student's both start from here."""

import math
from datetime import datetime, timedelta

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from grader.classroom import locking
from grader.classroom.assignments import finding
from grader.classroom.assignments.countdown import GRACE, Countdown
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.people import enrolments
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.sittings import LateText, Seat, Sitting, SittingEvent, Timed, sitting_of


def sitting_in(assignment: Assignment) -> Sitting:
    """Return an assignment's sitting, or raise NotFoundError if it is other work."""
    sitting = sitting_of(assignment)
    if not sitting:
        raise NotFoundError
    return sitting


def locked(db: Session, assignment: Assignment) -> Sitting:
    """Wait for any other change to a sitting, and return it as it then is."""
    locking.lock_class(db, assignment.class_id)
    db.expire_all()
    return sitting_in(assignment)


def take_turn(timed: Timed, seen: int | None) -> None:
    """Count an action on a sitting or a seat. Refuse it if its page has not seen the last one."""
    if seen is not None and seen != timed.turn:
        raise RefusedError(say("That page was out of date, so nothing was done. Look at this one, then try again."))
    timed.turn += 1


def audience(db: Session, assignment: Assignment) -> list[User]:
    return finding.within_audience(db, assignment, enrolments.students(db, assignment.class_id))


def third_of(minutes: int) -> int:
    """Return the extra time that French exams call “tiers-temps”, rounded up to the minute."""
    return math.ceil(minutes / 3)


def _add(sitting: Sitting, user_id: int) -> Seat:
    assert sitting.ends_at, "only a sitting that has started has seats"
    seat = Seat(user_id=user_id, ends_at=sitting.ends_at, cut=sitting.cut, turn=0, is_collected=False)
    extension = sitting.assignment.extensions.get(user_id)
    if extension and Countdown(sitting, sitting).has_time(now()):
        seat.ends_at = sitting.ends_at + timedelta(minutes=extension.minutes)
    sitting.seats[user_id] = seat
    return seat


def of_student(db: Session, sitting: Sitting, student: User) -> Seat:
    """Return a student's seat. One who came into the audience after the start gets it now. The caller has the lock."""
    if student.id in sitting.seats:
        return sitting.seats[student.id]
    if student not in audience(db, sitting.assignment):
        raise NotFoundError
    if not sitting.started_at:
        raise RefusedError(say("The sitting has not started."))
    seat = _add(sitting, student.id)
    db.flush()
    return seat


def _comings_and_goings(db: Session, sitting: Sitting) -> tuple[set[int], set[int]]:
    """Return the ids of the audience's students who have no seat, and of the others who have one and never joined."""
    audience_ids = {student.id for student in audience(db, sitting.assignment)}
    unjoined_ids = {user_id for user_id, seat in sitting.seats.items() if not seat.joined_at}
    return audience_ids - sitting.seats.keys(), unjoined_ids - audience_ids


def follow_audience(db: Session, sitting: Sitting) -> None:
    """Give a seat to each student of the audience, and take back those of others who have not joined."""
    if not sitting.started_at:
        return
    coming_ids, going_ids = _comings_and_goings(db, sitting)
    for user_id in sorted(coming_ids):
        _add(sitting, user_id)
    for user_id in going_ids:
        del sitting.seats[user_id]
    db.flush()


def follow_all_audiences(db: Session) -> None:
    """Do the same in each sitting that is under way, and commit.

    Only a seat closes the site, and a class or a group can change in many ways that know nothing of sittings.
    """
    has_uncollected_seat = Sitting.assignment_id.in_(select(Seat.assignment_id).where(~Seat.is_collected))
    is_under_way = or_(Sitting.ends_at > now() - GRACE, Sitting.paused_at.is_not(None), has_uncollected_seat)
    for assignment_id in db.scalars(select(Sitting.assignment_id).where(is_under_way)).all():
        assignment = db.get(Assignment, assignment_id)
        if assignment and any(_comings_and_goings(db, sitting_in(assignment))):
            follow_audience(db, locked(db, assignment))
            db.commit()


def move_bell(sitting: Sitting, timed: Timed, by: timedelta, instant: datetime) -> None:
    """Lengthen or shorten a countdown that has time left. No bell is moved into the past."""
    assert timed.ends_at
    timed.ends_at = max(timed.ends_at + by, (sitting.paused_at or instant) + timedelta(seconds=1))


def hand_over(db: Session, giver: User, taker: User) -> None:
    """Give one account's seats and log to another. Where both have a seat, one that was joined stays."""
    joined_by_giver = select(Seat.assignment_id).where(Seat.user_id == giver.id, Seat.joined_at.is_not(None))
    unused = delete(Seat).where(Seat.user_id == taker.id, Seat.joined_at.is_(None))
    connection = db.connection()
    connection.execute(unused.where(Seat.assignment_id.in_(db.scalars(joined_by_giver).all())))
    taken_ids = db.scalars(select(Seat.assignment_id).filter_by(user_id=taker.id)).all()
    movable = update(Seat).where(Seat.user_id == giver.id, Seat.assignment_id.not_in(taken_ids))
    connection.execute(movable.values(user_id=taker.id))
    for table in (LateText, SittingEvent):
        connection.execute(update(table).where(table.user_id == giver.id).values(user_id=taker.id))
