"""Checkpoints: the points of an exercise at which a student calls the teacher, who validates what they have done."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import consent
from grader.classroom.assignments.terms import is_over
from grader.classroom.marks import computing
from grader.classroom.marks.changes import changing
from grader.classroom.people import enrolments
from grader.i18n import say
from grader.store.assignments import Assignment, Cause
from grader.store.columns import now
from grader.store.hand_marks import CHECKPOINT, HandMark
from grader.store.people import User


def _decide(
    db: Session, teacher: User, assignment: Assignment, student_id: int, slug: str, name: str, *, has_all_points: bool
) -> None:
    """Give a checkpoint all its points or none, in place of what it had. A comment stays."""
    key = {
        "assignment_id": assignment.id,
        "user_id": student_id,
        "slug": slug,
        "question": name,
        "answer_fingerprint": CHECKPOINT,
    }
    mark = db.get(HandMark, key) or HandMark(**key)
    is_same = mark.is_decided and mark.has_all_points == has_all_points and not mark.ticked and not mark.typed_points
    if is_same and mark.out_of != 0:
        return
    mark.is_decided = True
    mark.has_all_points = has_all_points
    mark.ticked = ""
    mark.typed_points = None
    mark.out_of = None
    mark.teacher = teacher.name
    mark.marked_at = now()
    db.add(mark)


def validate(db: Session, teacher: User, assignment: Assignment, student: User, slug: str, name: str) -> None:
    """Give a checkpoint all its points, and commit. Doing it again changes nothing."""
    db.flush()  # `changing` would forget what the caller has changed so far.
    with changing(db, teacher, Cause.CHECKPOINT, [assignment.class_id], consent.AGREED, only=assignment):
        _decide(db, teacher, assignment, student.id, slug, name, has_all_points=True)


def validated(db: Session, assignment: Assignment, student: User, slug: str) -> set[str]:
    """Return the names of the checkpoints that were validated for a student in one exercise."""
    query = select(HandMark.question).filter_by(
        assignment_id=assignment.id, user_id=student.id, slug=slug, answer_fingerprint=CHECKPOINT, has_all_points=True
    )
    return set(db.scalars(query))


def _undecided(db: Session, assignment: Assignment) -> list[tuple[int, str, str]]:
    """Return the student's id, the slug and the name of each checkpoint that waits for the teacher."""
    marks = computing.table(db, [assignment], enrolments.students(db, assignment.class_id))
    return [
        (student_id, slug, question.name)
        for (_assignment_id, student_id), mark in marks.items()
        for slug, result in mark.results.items()
        for question in result.hand_questions
        if question.is_checkpoint and question.share is None
    ]


def settle_all(db: Session, teacher: User, assignment: Assignment, answer: consent.Answer, *, with_points: bool) -> int:
    """Give all their points, or none, to the checkpoints that still wait. Return how many there were."""
    with changing(db, teacher, Cause.CHECKPOINT, [assignment.class_id], answer, only=assignment) as change:
        undecided = _undecided(db, assignment)
        for student_id, slug, name in undecided:
            _decide(db, teacher, assignment, student_id, slug, name, has_all_points=with_points)
        # These are warnings, since a mark that also waits for a written answer shows no change to ask about.
        if undecided and with_points:
            change.warnings.append(say("Checkpoints that will get all their points: %(count)s.", count=len(undecided)))
        elif undecided:
            change.warnings.append(say("Checkpoints that will get no point: %(count)s.", count=len(undecided)))
        if undecided and not is_over(assignment, now()):
            change.warnings.append(say("This work is still open, so students may yet call you to a checkpoint."))
    return len(undecided)
