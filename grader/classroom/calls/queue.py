"""The raised hands of a class, in order of arrival, and what its teachers answer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, and_, func, or_, select, update
from sqlalchemy.orm import Session, joinedload

from grader.classroom import locking, rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.marks import checkpoints
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.calls import Answer, Call
from grader.store.columns import now
from grader.store.drafts import Draft
from grader.store.people import Enrolment, User


@dataclass(frozen=True)
class Entry:
    """One call, as a teacher sees it."""

    call: Call
    # While the hand is raised, this counts from 1.
    place_in_queue: int | None


def is_raised(instant: datetime) -> ColumnElement[bool]:
    return and_(Call.answer.is_(None), ~Call.is_lowered, Call.ends_at > instant)


def is_call_of(class_ids: Collection[int]) -> ColumnElement[bool]:
    """Return the condition on the calls that the teachers of these classes may see, which is the one on work."""
    return rights.is_work_of(class_ids, Call)  # type: ignore[arg-type]


def _is_in_queue_of(class_id: int) -> ColumnElement[bool]:
    present_ids = select(Enrolment.user_id).where(Enrolment.class_id == class_id, Enrolment.archived_at.is_(None))
    return and_(is_call_of([class_id]), Call.user_id.in_(present_ids))


def of_class(db: Session, class_id: int, ended_too: Collection[int] = ()) -> list[Entry]:
    """Return a class's raised hands in order of arrival, with the calls of these ids even if they have ended."""
    instant = now()
    query = select(Call).where(_is_in_queue_of(class_id), or_(is_raised(instant), Call.id.in_(ended_too)))
    calls = db.scalars(query.options(joinedload(Call.user)).order_by(Call.id)).all()
    raised = [call for call in calls if call.is_raised(instant)]
    places = {call.id: place for place, call in enumerate(raised, 1)}
    return [Entry(call, places.get(call.id)) for call in calls]


def place_of(db: Session, call: Call) -> int:
    """Return the place of a raised hand. Free practice is in the queue of each of its student's classes.

    The longest of those then counts, since that is the class which is having its lesson.
    """
    if call.assignment_id:
        class_ids = [db.get_one(Assignment, call.assignment_id).class_id]
    else:
        class_ids = [school_class.id for school_class in rights.classes_attended(call.user)]
    ahead = select(func.count()).select_from(Call).where(is_raised(now()), Call.id < call.id)
    counts = [db.execute(ahead.where(_is_in_queue_of(class_id))).scalar_one() for class_id in class_ids]
    return 1 + max(counts, default=0)


def current_drafts(db: Session, calls: Sequence[Call]) -> dict[int, str]:
    """Return what each call's student now has in the editor, by the call's id. One who typed nothing is left out."""
    if not calls:
        return {}
    is_its_draft = and_(
        Draft.user_id == Call.user_id,
        Draft.slug == Call.slug,
        Draft.assignment_id.is_not_distinct_from(Call.assignment_id),
        ~Draft.is_aside,
    )
    newest_id = select(func.max(Draft.id)).where(is_its_draft).correlate(Call).scalar_subquery()
    query = select(Call.id, Draft.code).join_from(Call, Draft, Draft.id == newest_id)
    rows = db.execute(query.where(Call.id.in_([call.id for call in calls])))
    return {row.id: row.code for row in rows}


def answer(db: Session, teacher: User, class_id: int, call_id: int, given: Answer) -> None:
    """Answer a call. The first answer stands, and a different one that comes later is refused.

    A hand that is down can still be answered, since a student often lowers it as the teacher comes.
    """
    rights.require(rights.may_teach(teacher, class_id))
    locking.lock_class(db, class_id)
    call = db.scalar(select(Call).where(Call.id == call_id, _is_in_queue_of(class_id)))
    if not call:
        raise NotFoundError
    if given is not Answer.DONE and not call.checkpoint:
        raise RefusedError(say("This call is not at a checkpoint."))
    # The teachers of two classes may both see a call of free practice, so the class's lock is not enough.
    unanswered = update(Call).where(Call.id == call.id, Call.answer.is_(None))
    is_first = db.connection().execute(unanswered.values(answer=given, teacher=teacher.name, ends_at=now())).rowcount
    db.refresh(call)
    if call.answer is not given:
        names = {"teacher": call.teacher, "student": call.user.name}
        raise RefusedError(say("%(teacher)s has already answered %(student)s, so nothing was changed.", **names))
    if is_first and given is Answer.VALIDATED and call.assignment_id:
        assignment = db.get_one(Assignment, call.assignment_id)
        checkpoints.validate(db, teacher, assignment, call.user, call.slug, call.checkpoint)
    db.commit()
