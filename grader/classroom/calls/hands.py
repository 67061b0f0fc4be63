"""A student raises a hand, waits, and learns what came of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from grader.classroom import locking, names, rights
from grader.classroom.calls import queue
from grader.classroom.errors import RefusedError
from grader.classroom.marks import checkpoints
from grader.classroom.work.workspace import Workspace
from grader.i18n import say
from grader.store.calls import Answer, Call
from grader.store.columns import now
from grader.store.people import User

MAX_QUESTION = 300
MAX_CALLS_A_DAY = 200
# A hand comes down by itself this long after its student's page last asked about it, and after the longest wait anyway.
LONGEST_ABSENCE = timedelta(minutes=10)
LONGEST_WAIT = timedelta(minutes=45)
# A page asks every few seconds, which need not be written each time.
_NOTED_EVERY = timedelta(minutes=1)
_OUTCOME_SHOWN_FOR = timedelta(minutes=10)

_LAST_CALL = select(Call).filter_by(user_id=bindparam("user")).order_by(Call.id.desc()).limit(1)


@dataclass(frozen=True)
class Hand:
    """What an exercise's page tells a student of their last call."""

    call: Call
    # It was raised on this exercise, and for this assignment.
    is_here: bool
    # While it is raised, this counts from 1.
    place_in_queue: int | None

    @property
    def is_raised(self) -> bool:
        return self.place_in_queue is not None


def _last_call(db: Session, student: User) -> Call | None:
    """Return a student's last call. No other can be raised."""
    return db.scalar(_LAST_CALL, {"user": student.id}, execution_options={"populate_existing": True})


def _is_in(call: Call, place: Workspace) -> bool:
    return (call.slug, call.assignment_id) == (place.exercise.slug, place.assignment_id)


def of_workspace(db: Session, place: Workspace) -> Hand | None:
    """Return the student's hand if it is raised, or if it has just come down in this workspace."""
    instant = now()
    call = _last_call(db, place.user)
    if not call:
        return None
    if call.is_raised(instant):
        return Hand(call, _is_in(call, place), queue.place_of(db, call))
    if _is_in(call, place) and instant < call.ends_at + _OUTCOME_SHOWN_FOR:
        return Hand(call, is_here=True, place_in_queue=None)
    return None


def _require_room(db: Session, student: User, instant: datetime) -> None:
    recent = select(func.count()).where(Call.user_id == student.id, Call.raised_at > instant - timedelta(days=1))
    if db.execute(recent).scalar_one() >= MAX_CALLS_A_DAY:
        text = say("That is %(most)s calls in a day. Ask your teacher in person.", most=MAX_CALLS_A_DAY)
        raise RefusedError(text)


def raise_hand(db: Session, place: Workspace, typed_question: str, checkpoint: str = "") -> None:
    """Put a student in the queue. The caller knows that the exercise has this checkpoint.

    Sent again while the hand is raised, the same call changes nothing.
    """
    question = names.tidy(typed_question)
    if place.user.is_teacher:
        raise RefusedError(say("Only a student can call the teacher."))
    if len(question) > MAX_QUESTION:
        raise RefusedError(say("A question for the teacher may have %(most)s characters at most.", most=MAX_QUESTION))
    if checkpoint and place.is_closed:
        raise RefusedError(say("Your time has run out, so you can no longer call at a checkpoint."))
    locking.lock_user(db, place.user.id)
    instant = now()
    last = _last_call(db, place.user)
    if last and last.is_raised(instant):
        is_same_call = _is_in(last, place) and last.checkpoint == checkpoint and question in ("", last.question)
        if not is_same_call:
            raise RefusedError(say("Your hand is already raised. Lower it first to call about something else."))
    else:
        _require_room(db, place.user, instant)
        call = Call(
            user_id=place.user.id,
            slug=place.exercise.slug,
            assignment_id=place.assignment_id,
            checkpoint=checkpoint,
            question=question,
            raised_at=instant,
            ends_at=instant + LONGEST_ABSENCE,
        )
        db.add(call)
    db.commit()


def lower(db: Session, student: User, call_id: int) -> None:
    """Lower a hand, unless it is down already. A page that is out of date lowers no later one."""
    instant = now()
    own_call = update(Call).where(Call.id == call_id, Call.user_id == student.id, queue.is_raised(instant))
    db.execute(own_call.values(is_lowered=True, ends_at=instant))
    db.commit()


def lower_any(db: Session, student: User) -> None:
    """Lower a student's hand wherever it is raised, as when their classes change. The caller commits."""
    instant = now()
    raised = update(Call).where(Call.user_id == student.id, queue.is_raised(instant))
    db.connection().execute(raised.values(is_lowered=True, ends_at=instant))


def note_presence(db: Session, student: User) -> None:
    """Keep a hand raised, since its student is still there."""
    instant = now()
    call = _last_call(db, student)
    if not call or not call.is_raised(instant):
        return
    ends_at = min(instant + LONGEST_ABSENCE, call.raised_at + LONGEST_WAIT)
    if ends_at - call.ends_at >= _NOTED_EVERY:
        db.execute(update(Call).where(Call.id == call.id, queue.is_raised(instant)).values(ends_at=ends_at))
        db.commit()


def validated_checkpoints(db: Session, place: Workspace) -> set[str]:
    """Return the names of the checkpoints that a student may know to be validated."""
    slug = place.exercise.slug
    own_calls = select(Call.checkpoint).filter_by(user_id=place.user.id, slug=slug, assignment_id=place.assignment_id)
    told_in_person = own_calls.filter_by(answer=Answer.VALIDATED)
    if not place.assignment:  # Free practice has no marks, so only the calls know.
        return set(db.scalars(told_in_person))
    validated = checkpoints.validated(db, place.assignment, place.user, slug)
    if place.is_closed and not rights.may_see_score(place.user, place.assignment):
        return validated.intersection(db.scalars(told_in_person))
    return validated
