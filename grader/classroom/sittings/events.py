"""The log of a sitting. It holds no address, no page's name, and nothing that was typed."""

import hashlib
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session, joinedload

from grader.i18n import Text, say
from grader.store.assignments import Extension
from grader.store.columns import now
from grader.store.people import User
from grader.store.sittings import EventKind, Seat, Sitting, SittingEvent

# What a page or a program can repeat by itself is logged once in this time.
_REPEATS_WITHIN = timedelta(minutes=1)
# Of what a student does from a browser, the log takes this many lines of each kind. So one kind hides no other.
MAX_LINES_OF_A_KIND = 500
_AT_THE_BELL = (EventKind.HANDED_IN, EventKind.TOO_LONG)


def computer_label(browser: str | None) -> str:
    """Return four digits by which a teacher can tell one browser from another. Its name cannot be found from them."""
    if not browser:
        return ""
    digest = hashlib.sha256(browser.encode(errors="replace")).hexdigest()
    return f"{int(digest, 16) % 10_000:04}"


def of_teacher(
    db: Session, teacher: User, about: Sitting | Seat, kind: EventKind, minutes: int | None = None, browser: str = ""
) -> None:
    """Log a teacher's action on a whole sitting, or on one seat. The caller commits."""
    event = SittingEvent(
        assignment_id=about.assignment_id,
        user_id=about.user_id if isinstance(about, Seat) else None,
        kind=kind,
        teacher=teacher.name,
        computer=computer_label(browser),
        minutes=minutes,
    )
    db.add(event)


def of_extra_time(db: Session, teacher: User, sitting: Sitting, extension: Extension) -> None:
    """Log a student's new extra time, which may be set before they have a seat. The caller commits."""
    about = {"assignment_id": sitting.assignment_id, "user_id": extension.user_id}
    db.add(SittingEvent(**about, kind=EventKind.EXTRA_TIME, teacher=teacher.name, minutes=extension.minutes))


def of_student(db: Session, seat: Seat, kind: EventKind, browser: str = "") -> None:
    """Log what a student did, or what became of their work. The caller commits."""
    about = {"assignment_id": seat.assignment_id, "user_id": seat.user_id, "kind": kind}
    if kind not in _AT_THE_BELL:
        lines = select(func.count()).select_from(SittingEvent).filter_by(**about)
        if db.execute(lines).scalar_one() >= MAX_LINES_OF_A_KIND:
            return
    db.add(SittingEvent(**about, computer=computer_label(browser)))


def of_student_once(db: Session, seat: Seat, kind: EventKind, browser: str = "") -> None:
    """Do the same as `of_student`, unless the same line was written a moment ago."""
    same = select(SittingEvent.id).filter_by(
        assignment_id=seat.assignment_id, user_id=seat.user_id, kind=kind, computer=computer_label(browser)
    )
    if not db.scalar(same.where(SittingEvent.happened_at > now() - _REPEATS_WITHIN).limit(1)):
        of_student(db, seat, kind, browser)


def of_sitting(db: Session, sitting: Sitting, student: User | None = None) -> list[SittingEvent]:
    """Return a sitting's log, or the lines about one student, newest first."""
    query = select(SittingEvent).filter_by(assignment_id=sitting.assignment_id).order_by(SittingEvent.id.desc())
    if student:
        query = query.filter_by(user_id=student.id)
    return list(db.scalars(query.options(joinedload(SittingEvent.user))))


def in_words(event: SittingEvent) -> Text:
    minutes = event.minutes or 0
    sentences = {
        EventKind.LOGGED_IN: say("Logged in"),
        EventKind.JOINED: say("Joined with the room code"),
        EventKind.WRONG_CODE: say("Typed a wrong room code"),
        EventKind.OTHER_BROWSER: say("Refused: not the computer that has the seat"),
        EventKind.CLOSED_PAGE: say("Refused: a page outside the sitting"),
        EventKind.API_REFUSED: say("Refused: a request to the API"),
        EventKind.ASKED_TO_MOVE: say("Asked to move to this computer"),
        EventKind.FINISHED: say("Finished early"),
        EventKind.HANDED_IN: say("The draft was handed in"),
        EventKind.TOO_LONG: say("The draft is too long to be graded"),
        EventKind.LATE_TEXT: say("A text arrived that does not count by itself"),
        EventKind.STARTED: say("Started the sitting"),
        EventKind.PAUSED: say("Paused the sitting"),
        EventKind.RESUMED: say("Resumed the sitting"),
        EventKind.TIME_ADDED: say("Added %(minutes)s min", minutes=minutes),
        EventKind.EXTRA_TIME: say("Set the extra time to %(minutes)s min", minutes=minutes),
        EventKind.MOVED: say("Moved the seat to this computer"),
        EventKind.MOVE_REFUSED: say("Refused the move to this computer"),
        EventKind.STOPPED: say("Stopped this student"),
        EventKind.REOPENED: say("Reopened for %(minutes)s min", minutes=minutes),
        EventKind.ENDED: say("Ended the sitting for everybody"),
        EventKind.TEXT_ACCEPTED: say("Accepted a late text"),
        EventKind.RELEASED: say("Released the scores"),
    }
    return sentences[event.kind]
