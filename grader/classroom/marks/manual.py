"""The marks that teachers type."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from grader.classroom import consent, form_values, names
from grader.classroom.marks.changes import changing
from grader.i18n import say
from grader.store.assignments import Assignment, Cause, ManualMark
from grader.store.people import User

_WORDS_FOR_ABSENT = ("a", "abs", "absent", "absente")


def override(db: Session, teacher: User, assignment: Assignment, student: User, typed: str) -> None:
    """Put a mark in front of the computed one. `typed` is a number, `abs`, or nothing to take it away."""
    manual = ManualMark(assignment_id=assignment.id, user_id=student.id, value=None, out_of=assignment.out_of)
    if typed.strip() and names.fold(typed) not in _WORDS_FOR_ABSENT:
        manual.value = form_values.decimal(typed, say("Mark"), 0, assignment.out_of)
    with changing(db, teacher, Cause.MANUAL, [assignment.class_id], consent.AGREED, only=assignment):
        db.execute(delete(ManualMark).filter_by(assignment_id=assignment.id, user_id=student.id))
        if typed.strip():
            db.add(manual)
