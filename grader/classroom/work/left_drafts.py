"""The drafts that students leave when time runs out, and handing those in for them."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session, undefer

from grader.classroom import locking
from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import Terms
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import computing, log
from grader.classroom.marks.computing import Result
from grader.classroom.people import enrolments
from grader.classroom.work import submissions
from grader.store.assignments import Assignment, Cause
from grader.store.columns import now
from grader.store.drafts import Draft, Timing
from grader.store.people import User
from grader.store.work import Submission


def _has_time_run_out(terms: Terms, timing: Timing, instant: datetime) -> bool:
    """Say whether the period in which a draft was typed has ended."""
    return terms.is_late(instant) if timing is Timing.ON_TIME else terms.is_closed(instant)


def last_in_time(db: Session, assignment: Assignment, student_ids: Sequence[int]) -> list[Draft]:
    """Return the students' last drafts before the deadline, and their last ones in the time for late work."""
    query = select(Draft).filter_by(assignment_id=assignment.id, is_aside=False).order_by(Draft.id)
    drafts = db.scalars(query.where(Draft.user_id.in_(student_ids), Draft.timing != Timing.CLOSED))
    last_drafts = {(draft.user_id, draft.slug, draft.timing): draft for draft in drafts}
    return [draft for draft in last_drafts.values() if draft.slug in assignment.slugs]


def _can_count(terms: Terms, result: Result, draft: Draft) -> bool:
    """A draft gives no attempt beyond the limit, and never displaces a last submission that the student chose."""
    if result.attempts_left == 0 or terms.is_closed(draft.saved_at):
        return False
    has_submitted = any(not attempt.is_left_draft for attempt in result.counted)
    return not (terms.assignment.keeps_last and has_submitted)


def of_assignment(db: Session, catalogue: Catalogue, assignment: Assignment) -> list[Draft]:
    """Return the drafts whose time has run out, that hold work which was never submitted, and that can count."""
    instant = now()
    terms = Terms(assignment)
    if terms.is_sitting or not terms.is_late(instant):  # A sitting hands in its own drafts, at each bell.
        return []
    students = finding.within_audience(db, assignment, enrolments.students(db, assignment.class_id))
    marks = computing.table(db, [assignment], students)
    candidate_ids = []
    for draft in last_in_time(db, assignment, [student.id for student in students]):
        mark = marks[assignment.id, draft.user_id]
        if _has_time_run_out(mark.terms, draft.timing, instant) and _can_count(
            mark.terms, mark.results[draft.slug], draft
        ):
            candidate_ids.append(draft.id)
    was_submitted = select(Submission.id).where(
        Submission.assignment_id == Draft.assignment_id,
        Submission.user_id == Draft.user_id,
        Submission.slug == Draft.slug,
        Submission.code == Draft.code,
        ~Submission.is_after_close,
    )
    query = select(Draft).options(undefer(Draft.code)).order_by(Draft.id)
    left = []
    for draft in db.scalars(query.where(Draft.id.in_(candidate_ids), ~was_submitted.exists())).all():
        exercise = catalogue.for_work(db, draft.slug, assignment)
        if exercise and draft.code.strip() not in ("", exercise.starter.strip()):
            left.append(draft)
    return left


def _hand_in(db: Session, catalogue: Catalogue, teacher: User | None, assignment: Assignment, draft: Draft) -> None:
    student = db.get_one(User, draft.user_id)
    exercise = catalogue.for_work(db, draft.slug, assignment)
    assert exercise, "`of_assignment` leaves out an exercise that is gone"
    log.begin_line(db, teacher, Cause.DRAFT, assignment, student)
    submission = Submission(
        user_id=student.id,
        slug=draft.slug,
        assignment_id=assignment.id,
        revision_id=exercise.revision,
        variant=submissions.variant(student),
        code=draft.code,
        received_at=draft.saved_at,
        is_left_draft=True,
    )
    db.add(submission)


def hand_in(
    db: Session, catalogue: Catalogue, teacher: User, assignment: Assignment, student: User | None = None
) -> int:
    """Hand in the left drafts of an assignment, or of one of its students. Return how many there were."""
    locking.lock_class(db, assignment.class_id)
    drafts = of_assignment(db, catalogue, assignment)
    drafts = [draft for draft in drafts if student is None or draft.user_id == student.id]
    for draft in drafts:
        _hand_in(db, catalogue, teacher, assignment, draft)
    db.commit()
    return len(drafts)


def _unsettled_ids(db: Session, assignment: Assignment, instant: datetime) -> list[int]:
    """Return the ids of the versions whose time ran out between the last look and `instant`."""
    query = select(Draft.id, Draft.user_id, Draft.timing).filter_by(assignment_id=assignment.id, is_settled=False)
    rows = db.execute(query).all()
    return [row.id for row in rows if _has_time_run_out(Terms(assignment, row.user_id), row.timing, instant)]


def hand_in_all_due(db: Session, catalogue: Catalogue, instant: datetime) -> int:
    """Hand in the drafts that were left by `instant`, in every assignment that asks for it. Return how many."""
    has_unsettled = select(Draft.id).where(Draft.assignment_id == Assignment.id, ~Draft.is_settled).exists()
    due = select(Assignment).where(Assignment.grades_drafts, Assignment.deadline < instant, has_unsettled)
    count = 0
    for assignment in db.scalars(due).all():
        if not _unsettled_ids(db, assignment, instant):
            continue
        locking.lock_class(db, assignment.class_id)
        db.expire_all()
        unsettled_ids = _unsettled_ids(db, assignment, instant)
        for draft in of_assignment(db, catalogue, assignment):
            if draft.id in unsettled_ids:
                _hand_in(db, catalogue, None, assignment, draft)
                count += 1
        db.execute(update(Draft).where(Draft.id.in_(unsettled_ids)).values(is_settled=True))
        db.commit()
    return count
