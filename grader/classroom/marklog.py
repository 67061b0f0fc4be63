"""Manual marks, and the log of every mark that a teacher's action changed."""

import contextlib
from collections.abc import Iterator, Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.classroom import classes, marks, names, typed
from grader.i18n import Text, say
from grader.store.assignments import Assignment, Cause, ManualMark, MarkChange
from grader.store.people import SchoolClass, User


def _labels(db: Session, assignments: Sequence[Assignment]) -> dict[tuple[int, int], Text]:
    students = classes.students(db, assignments[0].school_class, archived_too=True) if assignments else []
    return {place: mark.label for place, mark in marks.table(db, assignments, students).items()}


@contextlib.contextmanager
def recording(db: Session, teacher: User, assignments: Sequence[Assignment], cause: Cause) -> Iterator[None]:
    """Commits what the block does to one class's `assignments`, together with its lines in the log."""
    before, by_id = _labels(db, assignments), {each.id: each for each in assignments}
    yield
    db.flush()
    for (assignment_id, user_id), after in _labels(db, assignments).items():
        if (earlier := before.get((assignment_id, user_id), after)) != after:
            change = MarkChange(
                class_id=by_id[assignment_id].class_id,
                user_id=user_id,
                assignment=by_id[assignment_id].title,
                teacher=teacher.name,
                cause=cause,
                before=earlier.to_json(),
                after=after.to_json(),
            )
            db.add(change)
    db.commit()


def override(db: Session, teacher: User, assignment: Assignment, student: User, text: str) -> None:
    """`text` is a number, `abs`, or nothing for the computed mark."""
    manual = ManualMark(assignment_id=assignment.id, user_id=student.id, value=None, out_of=assignment.out_of)
    if text.strip() and names.fold(text) not in ("a", "abs", "absent", "absente"):
        manual.value = typed.decimal(text, say("Mark"), 0, assignment.out_of)
    with recording(db, teacher, [assignment], Cause.MANUAL):
        db.execute(delete(ManualMark).filter_by(assignment_id=assignment.id, user_id=student.id))
        if text.strip():
            db.add(manual)


def of_class(db: Session, school_class: SchoolClass) -> list[MarkChange]:
    """Newest first."""
    return list(db.scalars(select(MarkChange).filter_by(class_id=school_class.id).order_by(MarkChange.id.desc())))
