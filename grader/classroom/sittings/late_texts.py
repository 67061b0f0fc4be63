"""Text that a sitting's page sends when it can no longer be the draft: after the bell, after a move, or in a pause."""

from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, undefer

from grader.classroom import locking
from grader.classroom.assignments.countdown import Countdown, Phase
from grader.classroom.errors import RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import log
from grader.classroom.sittings import bell, events, seats
from grader.classroom.work import drafts
from grader.grading import source
from grader.i18n import say
from grader.store.assignments import Assignment, Cause
from grader.store.columns import now
from grader.store.drafts import Draft
from grader.store.people import User
from grader.store.sittings import EventKind, LateText, Seat, Sitting

# Of the texts that wait for the teacher, the first and the last few are kept for each student and exercise.
_KEPT_LATEST = 3
# These stand for a page's name in the versions that are set aside here. No page has either.
_PAUSE, _FORMER_BROWSER = "a pause", "a former browser"


def _is_new(db: Session, seat: Seat, slug: str, code: str) -> bool:
    """Lock the student, and say whether a text differs from their draft."""
    if len(code) > drafts.MAX_DRAFT:
        raise RefusedError(source.too_long().text)
    locking.lock_user(db, seat.user_id)
    draft = bell.last_drafts(db, seat.sitting, [seat.user_id]).get((seat.user_id, slug))
    return not draft or draft.fingerprint != drafts.fingerprint(code)


def _version(seat: Seat, slug: str, code: str, instant: datetime) -> Draft:
    return Draft(
        user_id=seat.user_id,
        slug=slug,
        assignment_id=seat.assignment_id,
        is_settled=True,
        code=code,
        size=len(code),
        fingerprint=drafts.fingerprint(code),
        saved_at=instant,
    )


def _set_aside(db: Session, seat: Seat, slug: str, code: str, origin: str) -> None:
    version = _version(seat, slug, code, now())
    version.is_aside, version.editor = True, origin
    db.add(version)


def keep_during_pause(db: Session, seat: Seat, slug: str, code: str) -> None:
    """Keep the last text that came during a pause among the student's earlier drafts."""
    if _is_new(db, seat, slug, code):
        earlier = delete(Draft).filter_by(assignment_id=seat.assignment_id, user_id=seat.user_id, slug=slug)
        db.execute(earlier.filter_by(editor=_PAUSE, is_aside=True))
        _set_aside(db, seat, slug, code, _PAUSE)
    db.commit()


def keep(db: Session, seat: Seat, slug: str, code: str, browser: str, received_at: datetime) -> None:
    """Keep a text for the teacher to look at.

    The first that a former browser sends after a move is also offered to the student, among their earlier drafts. Later
    ones are not, or whoever sits at that computer could pass them answers.
    """
    is_new = _is_new(db, seat, slug, code)
    earlier = [text for text in of_seat(db, seat) if text.slug == slug]
    if is_new and all(drafts.fingerprint(text.code) != drafts.fingerprint(code) for text in earlier):
        is_former = browser != seat.browser
        has_sent_since_move = any(seat.moved_at and text.received_at >= seat.moved_at for text in earlier)
        has_time = Countdown.of_seat(seat).has_time(received_at)
        if is_former and seat.moved_at and has_time and not has_sent_since_move:
            _set_aside(db, seat, slug, code, _FORMER_BROWSER)
        for text in [text for text in earlier if not text.accepted_at][_KEPT_LATEST - 1 : -1]:
            db.delete(text)
        place = {"assignment_id": seat.assignment_id, "user_id": seat.user_id, "slug": slug}
        db.add(LateText(**place, code=code, received_at=received_at, is_from_former_browser=is_former))
        events.of_student_once(db, seat, EventKind.LATE_TEXT, browser)
    db.commit()


def of_seat(db: Session, seat: Seat) -> list[LateText]:
    """Return a student's late texts, newest first."""
    query = select(LateText).filter_by(assignment_id=seat.assignment_id, user_id=seat.user_id)
    return list(db.scalars(query.options(undefer(LateText.code)).order_by(LateText.id.desc())))


def ids_of_students_waiting(db: Session, sitting: Sitting) -> set[int]:
    """Return the students whose latest text in some exercise came after their last draft, and was not accepted."""
    texts = db.scalars(select(LateText).filter_by(assignment_id=sitting.assignment_id).order_by(LateText.id))
    latest = {(text.user_id, text.slug): text for text in texts}
    waiting = {place: text for place, text in latest.items() if not text.accepted_at}
    last_drafts = bell.last_drafts(db, sitting, {user_id for user_id, _slug in waiting}) if waiting else {}
    return {
        text.user_id
        for place, text in waiting.items()
        if place not in last_drafts or last_drafts[place].saved_at < text.received_at
    }


def accept(
    db: Session, catalogue: Catalogue, teacher: User, assignment: Assignment, student: User, text_id: int | None
) -> None:
    """Hand in a late text as if it had come just before the bell. The caller wakes the queue."""
    sitting = seats.locked(db, assignment)
    seat = seats.of_student(db, sitting, student)
    text = next((text for text in of_seat(db, seat) if text.id == text_id), None)
    exercise = catalogue.for_work(db, text.slug, assignment) if text else None
    if not text or not exercise:
        raise RefusedError(say("This text is no longer kept. Choose another from the list."))
    if Countdown.of_seat(seat).phase(now()) is not Phase.ENDED:
        raise RefusedError(say("A text can be accepted once this student's time is over."))
    if source.is_too_long(text.code):
        raise RefusedError(source.too_long().text)
    if not text.accepted_at:
        bell.collect(db, catalogue, sitting, [seat], now())
        log.begin_line(db, teacher, Cause.DRAFT, assignment, student)
        bell.hand_in(db, student, seat, exercise, text.code, bell.last_moment(seat))
        # After a reopening, the student goes on from this text.
        db.add(_version(seat, text.slug, text.code, bell.last_moment(seat)))
        text.accepted_at = now()
        events.of_teacher(db, teacher, seat, EventKind.TEXT_ACCEPTED)
    db.commit()
