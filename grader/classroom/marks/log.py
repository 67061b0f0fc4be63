"""The log of every mark that a teacher's action changed."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom.consent import Effect
from grader.classroom.marks import computing
from grader.i18n import say
from grader.store.assignments import Assignment, Cause, MarkChange
from grader.store.people import User
from grader.store.work import Submission


def record(db: Session, teacher: User, cause: Cause, effects: Iterable[Effect]) -> None:
    """Add a line for each effect that changes a mark. The caller commits."""
    for effect in effects:
        if effect.changes_mark:
            line = MarkChange(
                class_id=effect.class_id,
                user_id=effect.student_id,
                assignment=effect.assignment_title,
                teacher=teacher.name,
                cause=cause,
                before=effect.before.mark.to_json(),
                after=effect.after.mark.to_json(),
            )
            db.add(line)


def begin_line(db: Session, teacher: User | None, cause: Cause, assignment: Assignment, student: User) -> None:
    """Note a student's mark just before work is sent to be graded for them. `finish_lines` adds the new mark."""
    begun = select(MarkChange.id).filter_by(awaited_assignment_id=assignment.id, user_id=student.id)
    if db.scalar(begun):
        return
    line = MarkChange(
        class_id=assignment.class_id,
        user_id=student.id,
        assignment=assignment.title,
        teacher=teacher.name if teacher else "",
        cause=cause,
        before=computing.mark_of(db, assignment, student).label.to_json(),
        after=say("Being graded").to_json(),
        awaited_assignment_id=assignment.id,
    )
    db.add(line)


def finish_lines(db: Session) -> None:
    """Write the new mark in the lines whose work has been graded, and drop those whose mark did not change."""
    is_pending = select(Submission.id).where(Submission.user_id == MarkChange.user_id, Submission.due_at.is_not(None))
    awaiting = select(MarkChange, Assignment).join(Assignment, Assignment.id == MarkChange.awaited_assignment_id)
    for line, assignment in db.execute(awaiting.where(~is_pending.exists())).all():
        line.after = computing.mark_of(db, assignment, line.user).label.to_json()
        line.awaited_assignment_id = None
        if line.after == line.before:
            db.delete(line)
    db.commit()


def of_class(db: Session, class_id: int) -> list[MarkChange]:
    """Return a class's log, newest first."""
    finish_lines(db)
    return list(db.scalars(select(MarkChange).filter_by(class_id=class_id).order_by(MarkChange.id.desc())))
