"""What is running, coming and waiting for a teacher, over all their classes that are not archived."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import exists, func, or_, select
from sqlalchemy.orm import Session, selectinload

from grader.classroom import rights
from grader.classroom.assignments.terms import Terms, is_over
from grader.classroom.insight import unmarked
from grader.classroom.insight.unmarked import Unmarked
from grader.store.assignments import IS_IN_AUDIENCE, Assignment, CarriedCredit
from grader.store.columns import now
from grader.store.people import Enrolment, SchoolClass, User
from grader.store.sittings import Sitting, sitting_of
from grader.store.work import Regrade, Submission

DAYS_AHEAD = 7
# Practice that never closes would be listed all year. It leaves this long after its deadline, or else its opening.
_ENDLESS_WORK_SHOWS_FOR = timedelta(days=14)


@dataclass(frozen=True)
class Running:
    """An assignment in which some student still has time. A student has handed in once they have submitted for it."""

    assignment: Assignment
    handed_in_count: int
    student_count: int
    is_past_deadline: bool


@dataclass(frozen=True)
class Coming:
    """An opening or a deadline of the next days."""

    assignment: Assignment
    instant: datetime
    is_deadline: bool


@dataclass(frozen=True)
class WaitingRegrade:
    """A regrade that was neither applied nor dropped."""

    regrade: Regrade
    school_class: SchoolClass


@dataclass(frozen=True)
class Agenda:
    """A teacher's week."""

    running: list[Running]
    coming: list[Coming]
    sittings_to_start: list[Assignment]
    # The latest work comes first.
    unmarked: list[Unmarked]
    # These are the sittings that are over, and whose scores are still to be released.
    holding_scores: list[Assignment]
    regrades: list[WaitingRegrade]
    has_classes: bool
    days_ahead: int = DAYS_AHEAD


def of_teacher(db: Session, teacher: User) -> Agenda:
    """Return a teacher's agenda. The number of queries does not grow with their classes or their assignments."""
    instant = now()
    taught = rights.classes_taught(teacher)
    classes = {school_class.id: school_class for school_class in taught if not school_class.archived_at}
    if not classes:
        return Agenda([], [], [], [], [], [], has_classes=False)
    query = select(Assignment).where(Assignment.class_id.in_(classes)).order_by(Assignment.opens_at, Assignment.id)
    assignments = db.scalars(query).all()
    _load_seats(db, assignments)
    regrades = db.scalars(select(Regrade).where(Regrade.class_id.in_(classes)).order_by(Regrade.id))
    return Agenda(
        running=_running(db, assignments, instant),
        coming=_coming(assignments, instant),
        sittings_to_start=[assignment for assignment in assignments if _is_to_start(assignment, instant)],
        unmarked=unmarked.of_assignments(db, assignments[::-1]),
        holding_scores=[assignment for assignment in assignments if _has_scores_to_release(assignment, instant)],
        regrades=[WaitingRegrade(regrade, classes[regrade.class_id]) for regrade in regrades],
        has_classes=True,
    )


def _load_seats(db: Session, assignments: Sequence[Assignment]) -> None:
    """Read the seats of all the sittings at once, since each would otherwise cost a query."""
    sitting_ids = [assignment.id for assignment in assignments if sitting_of(assignment)]
    if sitting_ids:
        sittings = select(Sitting).where(Sitting.assignment_id.in_(sitting_ids))
        db.scalars(sittings.options(selectinload(Sitting.seats))).all()


def _is_running(assignment: Assignment, instant: datetime) -> bool:
    terms = Terms(assignment)
    if not terms.has_opened(instant) or is_over(assignment, instant):
        return False
    if terms.is_sitting or terms.closes_at:
        return True
    return instant < (assignment.deadline or assignment.opens_at) + _ENDLESS_WORK_SHOWS_FOR


def _urgency(assignment: Assignment) -> tuple[bool, bool, datetime]:
    """Sittings come first, then the earliest deadlines, then what has none."""
    return not sitting_of(assignment), not assignment.deadline, assignment.deadline or assignment.opens_at


def _running(db: Session, assignments: Sequence[Assignment], instant: datetime) -> list[Running]:
    running = sorted((assignment for assignment in assignments if _is_running(assignment, instant)), key=_urgency)
    if not running:
        return []
    is_theirs = Submission.user_id == Enrolment.user_id
    has_handed_in = or_(
        exists().where(Submission.assignment_id == Assignment.id, is_theirs, ~Submission.is_after_close),
        exists().where(
            CarriedCredit.assignment_id == Assignment.id, CarriedCredit.submission_id == Submission.id, is_theirs
        ),
    )
    query = (
        select(Assignment.id, func.count().filter(has_handed_in), func.count())
        .join(Enrolment, IS_IN_AUDIENCE)
        .where(Assignment.id.in_([assignment.id for assignment in running]), Enrolment.archived_at.is_(None))
        .group_by(Assignment.id)
    )
    counts = {assignment_id: (handed_in, total) for assignment_id, handed_in, total in db.execute(query)}
    return [
        Running(assignment, *counts.get(assignment.id, (0, 0)), Terms(assignment).is_late(instant))
        for assignment in running
    ]


def _coming(assignments: Sequence[Assignment], instant: datetime) -> list[Coming]:
    """Work that has not opened is listed by its opening alone."""
    coming = []
    for assignment in assignments:
        terms = Terms(assignment)
        if terms.is_sitting:
            continue
        if not terms.has_opened(instant):
            coming.append(Coming(assignment, assignment.opens_at, is_deadline=False))
        elif assignment.deadline and not terms.is_late(instant):
            coming.append(Coming(assignment, assignment.deadline, is_deadline=True))
    horizon = instant + timedelta(days=DAYS_AHEAD)
    return sorted((event for event in coming if event.instant <= horizon), key=lambda event: event.instant)


def _is_to_start(assignment: Assignment, instant: datetime) -> bool:
    """A sitting that was copied with a year's plan has its shifted date as its opening, and is listed only near it."""
    sitting = sitting_of(assignment)
    if not sitting or sitting.started_at:
        return False
    return assignment.opens_at <= instant + timedelta(days=DAYS_AHEAD)


def _has_scores_to_release(assignment: Assignment, instant: datetime) -> bool:
    sitting = sitting_of(assignment)
    return sitting is not None and sitting.is_holding_scores and is_over(assignment, instant)
