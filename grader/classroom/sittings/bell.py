"""Hands in the drafts of the students whose time in a sitting is over.

A draft is settled in the transaction that hands it in, so a server that is killed does both or neither.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import select, union, update
from sqlalchemy.orm import Session, undefer

from grader.classroom.assignments.countdown import Countdown, Phase
from grader.classroom.assignments.terms import Terms
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.sittings import events, seats
from grader.classroom.work import submissions
from grader.exercise.model import Exercise
from grader.grading import source
from grader.store.assignments import Assignment
from grader.store.drafts import Draft, Timing
from grader.store.people import User
from grader.store.sittings import EventKind, Seat, Sitting
from grader.store.work import Submission

# A student's id and an exercise's slug.
Place = tuple[int, str]

_HAS_UNSETTLED_DRAFT = select(Draft.id).where(Draft.assignment_id == Sitting.assignment_id, ~Draft.is_settled).exists()
# A save that arrived in time at another server may be stored after the seat was collected. Its draft is then unsettled.
_UNFINISHED_IDS = union(
    select(Seat.assignment_id).where(~Seat.is_collected), select(Sitting.assignment_id).where(_HAS_UNSETTLED_DRAFT)
)


def last_drafts(db: Session, sitting: Sitting, user_ids: Collection[int]) -> dict[Place, Draft]:
    """Return the last draft that each of these students saved in time, for each exercise."""
    in_time = select(Draft.id, Draft.user_id, Draft.slug).filter_by(assignment_id=sitting.assignment_id, is_aside=False)
    in_time = in_time.where(Draft.user_id.in_(user_ids), Draft.timing != Timing.CLOSED).order_by(Draft.id)
    last_ids = {(row.user_id, row.slug): row.id for row in db.execute(in_time)}
    drafts = db.scalars(select(Draft).where(Draft.id.in_(last_ids.values())).options(undefer(Draft.code)))
    return {(draft.user_id, draft.slug): draft for draft in drafts}


def handed_in(db: Session, sitting: Sitting, user_ids: Collection[int]) -> dict[Place, list[Submission]]:
    """Return what these students submitted in time, or had handed in for them, oldest first."""
    query = select(Submission).filter_by(assignment_id=sitting.assignment_id, is_after_close=False)
    query = query.where(Submission.user_id.in_(user_ids)).order_by(Submission.received_at, Submission.id)
    by_place: dict[Place, list[Submission]] = defaultdict(list)
    for submission in db.scalars(query.options(undefer(Submission.code))):
        if not Terms(sitting.assignment, submission.user_id).is_closed(submission.received_at):
            by_place[submission.user_id, submission.slug].append(submission)
    return by_place


def submission_of(assignment: Assignment, code: str, history: Sequence[Submission]) -> Submission | None:
    """Return the submission that stands for a paper as it is. Where the last one counts, no earlier one does."""
    candidates = history[-1:] if assignment.keeps_last else history
    return next((submission for submission in reversed(candidates) if submission.code == code), None)


def last_moment(seat: Seat) -> datetime:
    """Return the latest time at which work counts, at a seat whose time is over."""
    closed_from = Countdown.of_seat(seat).closed_from
    assert closed_from
    return closed_from - timedelta(microseconds=1)


def hand_in(db: Session, student: User, seat: Seat, exercise: Exercise, code: str, received_at: datetime) -> None:
    """Put a paper in the queue for a student. It uses no attempt."""
    submission = Submission(
        user_id=student.id,
        slug=exercise.slug,
        assignment_id=seat.assignment_id,
        revision_id=exercise.revision,
        variant=submissions.variant(student),
        code=code,
        received_at=received_at,
        is_left_draft=True,
    )
    db.add(submission)


def _due_seats(db: Session, sitting: Sitting, among: Iterable[Seat], instant: datetime) -> dict[int, Seat]:
    """Return the seats whose time is over, and that have something left to collect, by the id of their student."""
    ended = [seat for seat in among if Countdown.of_seat(seat).phase(instant) is Phase.ENDED]
    if not ended:
        return {}
    unsettled = select(Draft.user_id).filter_by(assignment_id=sitting.assignment_id, is_settled=False)
    unsettled_ids = set(db.scalars(unsettled))
    return {seat.user_id: seat for seat in ended if not seat.is_collected or seat.user_id in unsettled_ids}


def collect(db: Session, catalogue: Catalogue, sitting: Sitting, among: Iterable[Seat], instant: datetime) -> int:
    """Hand in the drafts of these seats that were due at `instant`, and return how many.

    The caller has locked the class, and commits.
    """
    assignment = sitting.assignment
    due = _due_seats(db, sitting, among, instant)
    if not due:
        return 0
    # This is `locking.lock_user` for them all, so that no save falls between reading a draft and settling it.
    db.connection().execute(update(User).where(User.id.in_(due)).values(active_at=User.active_at))
    students = {student.id: student for student in db.scalars(select(User).where(User.id.in_(due)))}
    exercises = {slug: catalogue.for_work(db, slug, assignment) for slug in assignment.slugs}
    histories = handed_in(db, sitting, due)
    count = 0
    for (user_id, slug), draft in last_drafts(db, sitting, due).items():
        seat, exercise, history = due[user_id], exercises.get(slug), histories[user_id, slug]
        if draft.is_settled or not exercise or submission_of(assignment, draft.code, history):
            continue
        if draft.code.strip() in ("", exercise.starter.strip()):
            continue
        if source.is_too_long(draft.code):
            events.of_student(db, seat, EventKind.TOO_LONG)
            continue
        latest = max([draft.saved_at, *(submission.received_at for submission in history)])
        hand_in(db, students[user_id], seat, exercise, draft.code, min(latest, last_moment(seat)))
        events.of_student(db, seat, EventKind.HANDED_IN)
        count += 1
    settling = update(Draft).where(Draft.assignment_id == assignment.id, Draft.user_id.in_(due), ~Draft.is_settled)
    db.execute(settling.values(is_settled=True))
    for seat in due.values():
        seat.is_collected, seat.asking_browser = True, None
    return count


def collect_all_due(db: Session, catalogue: Catalogue, instant: datetime) -> int:
    """Hand in the drafts that were due at `instant` in every sitting, and return how many. The caller wakes the queue.

    A student who has come into a sitting's audience since the last call gets their seat, and with it a bell.
    """
    seats.follow_all_audiences(db)
    count = 0
    for assignment_id in db.scalars(_UNFINISHED_IDS).all():
        assignment = db.get(Assignment, assignment_id)
        sitting = seats.sitting_in(assignment) if assignment else None
        if sitting and _due_seats(db, sitting, sitting.seats.values(), instant):
            sitting = seats.locked(db, sitting.assignment)
            count += collect(db, catalogue, sitting, sitting.seats.values(), instant)
            db.commit()
    return count
