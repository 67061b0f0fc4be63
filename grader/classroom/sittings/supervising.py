"""What a teacher does in a sitting.

Each action takes `seen`, the turn of the sitting or the seat that its page showed, and commits. Those that only move a
bell which is still to come can change no mark.
"""

import secrets
from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from grader.classroom import consent
from grader.classroom.assignments.countdown import Countdown
from grader.classroom.assignments.terms import is_over
from grader.classroom.errors import RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks.changes import changing
from grader.classroom.sittings import bell, events, seats
from grader.i18n import say
from grader.store.assignments import Assignment, Cause
from grader.store.columns import now
from grader.store.people import User
from grader.store.sittings import Cut, EventKind, Seat, Sitting, Timed

MAX_MINUTES = 600


def _new_room_code() -> str:
    return f"{secrets.randbelow(10**6):06}"


def _begin(db: Session, assignment: Assignment, seen: int | None) -> Sitting:
    sitting = seats.locked(db, assignment)
    seats.take_turn(sitting, seen)
    seats.follow_audience(db, sitting)
    return sitting


def _with_time(sitting: Sitting, instant: datetime) -> list[Timed]:
    """Return the countdowns whose bell is still to come, that of the class among them."""
    return [timed for timed in (sitting, *sitting.seats.values()) if Countdown(sitting, timed).has_time(instant)]


def is_under_way(sitting: Sitting, instant: datetime) -> bool:
    """Say whether anybody has time left."""
    return bool(_with_time(sitting, instant))


def _require_under_way(sitting: Sitting, instant: datetime) -> None:
    if not is_under_way(sitting, instant):
        raise RefusedError(say("Nobody has time left in this sitting, so nothing was done."))


def _seat_with_time(db: Session, assignment: Assignment, student: User, seen: int | None) -> Seat:
    seat = seats.of_student(db, seats.locked(db, assignment), student)
    seats.take_turn(seat, seen)
    if not Countdown.of_seat(seat).has_time(now()):
        raise RefusedError(say("This student's time is over. To give them more, reopen the sitting for them."))
    return seat


def start(db: Session, teacher: User, assignment: Assignment, seen: int | None = None) -> None:
    """Start every countdown, and make the room code. From now on, the rest of the site is closed to the audience."""
    sitting = _begin(db, assignment, seen)
    if sitting.started_at:
        raise RefusedError(say("The sitting has already started."))
    sitting.started_at = assignment.opens_at = now()
    sitting.ends_at = sitting.started_at + timedelta(minutes=sitting.minutes)
    sitting.room_code = _new_room_code()
    seats.follow_audience(db, sitting)
    events.of_teacher(db, teacher, sitting, EventKind.STARTED)
    db.commit()


def pause(db: Session, teacher: User, assignment: Assignment, seen: int | None = None) -> None:
    sitting = _begin(db, assignment, seen)
    instant = now()
    _require_under_way(sitting, instant)
    if sitting.paused_at:
        raise RefusedError(say("The sitting is already paused."))
    sitting.paused_at = instant
    events.of_teacher(db, teacher, sitting, EventKind.PAUSED)
    db.commit()


def resume(db: Session, teacher: User, assignment: Assignment, seen: int | None = None) -> None:
    sitting = _begin(db, assignment, seen)
    instant = now()
    if not sitting.paused_at:
        raise RefusedError(say("The sitting is not paused."))
    for timed in _with_time(sitting, instant):
        seats.move_bell(sitting, timed, instant - sitting.paused_at, instant)
    sitting.paused_at = None
    events.of_teacher(db, teacher, sitting, EventKind.RESUMED)
    db.commit()


def add_time(db: Session, teacher: User, assignment: Assignment, minutes: int, seen: int | None = None) -> None:
    """Add time for everybody who still has some."""
    sitting = _begin(db, assignment, seen)
    instant = now()
    _require_under_way(sitting, instant)
    for timed in _with_time(sitting, instant):
        seats.move_bell(sitting, timed, timedelta(minutes=minutes), instant)
    events.of_teacher(db, teacher, sitting, EventKind.TIME_ADDED, minutes)
    db.commit()


def end(db: Session, teacher: User, assignment: Assignment, seen: int | None = None) -> None:
    """Ring the bell now for everybody. The drafts are handed in once the grace has passed."""
    sitting = _begin(db, assignment, seen)
    instant = now()
    _require_under_way(sitting, instant)
    for timed in _with_time(sitting, instant):
        timed.ends_at, timed.cut = instant, Cut.ENDED_FOR_ALL
    sitting.paused_at = None
    events.of_teacher(db, teacher, sitting, EventKind.ENDED)
    db.commit()


def release(db: Session, teacher: User, assignment: Assignment, seen: int | None = None) -> None:
    """Let the students see their scores, and whatever else the assignment shows once it has closed."""
    sitting = _begin(db, assignment, seen)
    if not sitting.is_holding_scores:
        raise RefusedError(say("The scores are not held back."))
    if not is_over(assignment, now()):
        raise RefusedError(say("The scores can be released once the sitting is over for everybody."))
    sitting.released_at = now()
    events.of_teacher(db, teacher, sitting, EventKind.RELEASED)
    db.commit()


def add_time_for(
    db: Session, teacher: User, assignment: Assignment, student: User, minutes: int, seen: int | None = None
) -> None:
    seat = _seat_with_time(db, assignment, student, seen)
    seats.move_bell(seat.sitting, seat, timedelta(minutes=minutes), now())
    events.of_teacher(db, teacher, seat, EventKind.TIME_ADDED, minutes)
    db.commit()


def stop(db: Session, teacher: User, assignment: Assignment, student: User, seen: int | None = None) -> None:
    """Ring one student's bell now. Their drafts are handed in once the grace has passed."""
    seat = _seat_with_time(db, assignment, student, seen)
    seat.ends_at, seat.cut = now(), Cut.STOPPED
    events.of_teacher(db, teacher, seat, EventKind.STOPPED)
    db.commit()


def answer_move(
    db: Session, teacher: User, assignment: Assignment, student: User, computer: str | None, *, is_allowed: bool = True
) -> None:
    """Allow or refuse a request to move. `computer` is the label of the browser that the teacher saw asking."""
    seat = seats.of_student(db, seats.locked(db, assignment), student)
    asking = seat.asking_browser
    if not asking or computer not in (None, events.computer_label(asking)):
        raise RefusedError(say("That request to move was answered or replaced meanwhile, so nothing was done."))
    if is_allowed:
        seat.browser, seat.moved_at = asking, now()
    seat.asking_browser = None
    events.of_teacher(db, teacher, seat, EventKind.MOVED if is_allowed else EventKind.MOVE_REFUSED, browser=asking)
    db.commit()


def reopen(
    db: Session,
    catalogue: Catalogue,
    teacher: User,
    assignment: Assignment,
    student: User | None,
    minutes: int,
    answer: consent.Answer = consent.AGREED,
    seen: int | None = None,
) -> None:
    """Give `minutes` from now to a student whose time is over. What they handed in still counts.

    With no `student`, it is for all who joined, and who neither finished early nor were stopped.
    """
    # `changing` would ask even while the scores are held back and nothing has been shown, so the question is our own.
    with changing(db, teacher, Cause.EXTENSION, [assignment.class_id], consent.AGREED, only=assignment):
        sitting, instant = seats.sitting_in(assignment), now()
        reopened = _seats_to_reopen(db, sitting, student, seen)
        if is_over(assignment, instant):
            if not sitting.is_holding_scores:
                _ask_about_what_was_shown(sitting, answer)
            sitting.room_code, sitting.paused_at, sitting.released_at = _new_room_code(), None, None
        bell.collect(db, catalogue, sitting, reopened, instant)
        for seat in reopened:
            seat.ends_at = (sitting.paused_at or instant) + timedelta(minutes=minutes)
            seat.cut, seat.is_collected = None, False
        events.of_teacher(db, teacher, reopened[0] if student else sitting, EventKind.REOPENED, minutes)


def _seats_to_reopen(db: Session, sitting: Sitting, student: User | None, seen: int | None) -> list[Seat]:
    if student:
        wanted = [seats.of_student(db, sitting, student)]
    else:
        seats.take_turn(sitting, seen)
        wanted = [seat for seat in sitting.seats.values() if seat.joined_at and seat.cut in (None, Cut.ENDED_FOR_ALL)]
    for seat in wanted:
        seats.take_turn(seat, seen if student else None)
    reopened = [seat for seat in wanted if not Countdown.of_seat(seat).has_time(now())]
    if not reopened:
        raise RefusedError(say("There is nobody to reopen it for. A student who still has time can be given more."))
    return reopened


def _ask_about_what_was_shown(sitting: Sitting, answer: consent.Answer) -> None:
    warnings = [
        say(
            "Since this sitting ended, its students could read the subject and whatever it shows once closed, such as "
            "the solution. These close again until it is over. What was typed meanwhile does not count."
        )
    ]
    if sitting.holds_scores:
        warnings.append(say("Everybody's scores will be held back again, until you release them once more."))
    consent.require(answer, consent.Question(warnings))
