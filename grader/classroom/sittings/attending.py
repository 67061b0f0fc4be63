"""What a student does in a sitting: join it, ask for another computer, and finish."""

import hmac
import re
import secrets
from collections import Counter

from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.assignments import finding
from grader.classroom.assignments.countdown import Countdown
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.sittings import bell, events, seats
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.sittings import Cut, EventKind, Seat, Sitting, uncollected_seats


def sitting_for(db: Session, student: User, assignment_id: int) -> Sitting:
    """Return a sitting that is given to a student or still holds them, or raise NotFoundError."""
    for seat in uncollected_seats(student):
        if seat.assignment_id == assignment_id:
            return seat.sitting
    assignment = finding.one_given_to(db, student, assignment_id)
    if not assignment:
        raise NotFoundError
    return seats.sitting_in(assignment)


def _draw(sitting: Sitting) -> str:
    """Draw among the subjects that the fewest students have so far."""
    counts = Counter(seat.slug for seat in sitting.seats.values())
    slugs = sitting.assignment.slugs
    fewest = min(counts[slug] for slug in slugs)
    return secrets.choice([slug for slug in slugs if counts[slug] == fewest])


def _seat_with_time(db: Session, student: User, assignment: Assignment) -> Seat:
    seat = seats.of_student(db, seats.locked(db, assignment), student)
    if not Countdown.of_seat(seat).has_time(now()):
        raise RefusedError(say("Your time in this sitting is over."))
    return seat


def join(db: Session, student: User, assignment: Assignment, typed_code: str, browser: str) -> None:
    """Bind a student's seat to a browser, and draw their subject. A seat that is already taken stays as it is."""
    seat = _seat_with_time(db, student, assignment)
    if seat.joined_at:
        db.commit()
        return
    confining = rights.confining_seat(student, now())
    if confining and confining.joined_at:
        raise RefusedError(say("You are in another sitting. Finish that one first."))
    if not browser:
        raise RefusedError(say("This browser has lost a cookie of the site. Log out, then log in again."))
    if not hmac.compare_digest(re.sub("[^0-9]", "", typed_code), seat.sitting.room_code or "none"):
        events.of_student(db, seat, EventKind.WRONG_CODE, browser)
        db.commit()
        raise RefusedError(say("This is not the room code. Your teacher shows it in the room."))
    seat.joined_at, seat.browser = now(), browser
    if seat.sitting.draws_subject:
        seat.slug = _draw(seat.sitting)
    events.of_student(db, seat, EventKind.JOINED, browser)
    db.commit()


def ask_to_move(db: Session, student: User, assignment: Assignment, browser: str) -> None:
    """Ask the teacher to move a student's seat to this browser. It takes the place of any earlier request."""
    seat = _seat_with_time(db, student, assignment)
    if not browser:
        raise RefusedError(say("This browser has lost a cookie of the site. Log out, then log in again."))
    if seat.joined_at and browser not in (seat.browser, seat.asking_browser):
        seat.asking_browser = browser
        events.of_student(db, seat, EventKind.ASKED_TO_MOVE, browser)
    db.commit()


def finish(
    db: Session, catalogue: Catalogue, student: User, assignment: Assignment, browser: str, seen: int | None = None
) -> None:
    """End a student's time at their own wish, and hand in their drafts. The caller wakes the queue."""
    sitting = seats.locked(db, assignment)
    seat = seats.of_student(db, sitting, student)
    instant = now()
    if Countdown.of_seat(seat).has_time(instant):
        rights.require(rights.may_use_seat(seat, browser))
        seats.take_turn(seat, seen)
        seat.ends_at, seat.cut = instant, Cut.FINISHED
        events.of_student(db, seat, EventKind.FINISHED, browser)
        bell.collect(db, catalogue, sitting, [seat], instant)
    db.commit()
