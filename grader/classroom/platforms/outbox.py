"""The marks that must go to a platform.

Marks are derived, so nothing announces that one has changed. The outbox holds what each cell of the platform's
gradebook must be, and `refresh` compares that with the marks as they are now. A cell has one row, so only its newest
mark is sent.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import locking, rights
from grader.classroom.marks import computing
from grader.classroom.marks.computing import Mark
from grader.classroom.people import enrolments
from grader.classroom.platforms import columns, members
from grader.store.columns import now
from grader.store.people import User
from grader.store.platforms import Course, Delivery, GradeColumn, OutgoingMark


@dataclass(frozen=True)
class Cell:
    """One student's place in one column, with their mark as it is now and what the outbox holds for it."""

    column: GradeColumn
    subject: str
    student: User
    mark: Mark
    row: OutgoingMark | None

    @property
    def is_held_back(self) -> bool:
        return not rights.may_see_mark(self.student, self.column.assignment, now())

    @property
    def is_being_graded(self) -> bool:
        """A provisional mark is not sent. The platform keeps what it has meanwhile."""
        return self.mark.is_waiting and not self.is_held_back

    @property
    def wanted_value(self) -> Decimal | None:
        return None if self.is_held_back else self.mark.value

    @property
    def is_out_of_date(self) -> bool:
        if self.is_being_graded:
            return False
        if self.row and self.row.delivery is not Delivery.SENT and not self.row.next_try_at:  # Its student is back.
            return True
        if self.wanted_value is None or not self.row:
            return self.wanted_value != (self.row.value if self.row else None)
        return (self.row.value, self.row.out_of) != (self.wanted_value, self.column.assignment.out_of)


def _rows(db: Session, course: Course) -> dict[tuple[int, str], OutgoingMark]:
    rows = db.scalars(select(OutgoingMark).join(GradeColumn).where(GradeColumn.course_id == course.id))
    return {(row.column_id, row.subject): row for row in rows}


def cells(db: Session, course: Course) -> Iterator[Cell]:
    """Give a cell for each column, and each student who is both in the class and in the course."""
    course_columns = columns.of_course(db, course)
    if not course_columns:
        return
    students = enrolments.students(db, course.class_id)
    subjects: dict[int | None, list[str]] = {}
    for member in members.of_course(db, course):
        if not member.has_left_course:
            subjects.setdefault(member.user_id, []).append(member.subject)
    marks = computing.table(db, list({column.assignment for column in course_columns}), students)
    rows = _rows(db, course)
    for column in course_columns:
        for student in students:
            for subject in subjects.get(student.id, []):
                mark = marks[column.assignment_id, student.id]
                yield Cell(column, subject, student, mark, rows.get((column.id, subject)))


def _submitted_at(mark: Mark) -> datetime | None:
    return max((result.kept.received_at for result in mark.results.values() if result.kept), default=None)


def _bring_up_to_date(db: Session, cell: Cell) -> None:
    row = cell.row or OutgoingMark(column_id=cell.column.id, subject=cell.subject, version=0)
    row.user_id = cell.student.id
    row.value = cell.wanted_value
    row.out_of = cell.column.assignment.out_of
    row.submitted_at = None if row.value is None else _submitted_at(cell.mark)
    row.version += 1
    row.delivery = Delivery.WAITING
    row.failure = None
    row.changed_at = row.next_try_at = now()
    if row.value is None and not row.has_arrived and not row.doubt_until:  # There is nothing to take back.
        db.delete(row)
    else:
        db.add(row)


def _rows_to_set_aside(db: Session, course: Course, present: list[Cell]) -> list[OutgoingMark]:
    """Return the rows of students who have just left.

    A platform would refuse their marks for ever. And Moodle drops those that it has, so all go again if they come back.
    """
    present_keys = {(cell.column.id, cell.subject) for cell in present}
    absent = [row for key, row in _rows(db, course).items() if key not in present_keys]
    return [row for row in absent if row.next_try_at or row.delivery is Delivery.SENT]


def refresh(db: Session, course: Course) -> None:
    """Put in the outbox each mark of a course that differs from what the platform was last to be given."""
    present = list(cells(db, course))
    if not any(cell.is_out_of_date for cell in present) and not _rows_to_set_aside(db, course, present):
        return
    # They are worked out again under the lock, or another server could write an older mark after ours.
    db.commit()
    locking.lock_class(db, course.class_id)
    db.expire_all()
    present = list(cells(db, course))
    for row in _rows_to_set_aside(db, course, present):
        row.delivery = Delivery.WAITING
        row.next_try_at = row.failure = None
        row.version += 1
    for cell in present:
        if cell.is_out_of_date:
            _bring_up_to_date(db, cell)
    db.commit()
