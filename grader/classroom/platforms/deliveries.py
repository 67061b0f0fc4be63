"""What a teacher is told of the marks that go to a platform: what was sent, what waits, and why."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.classroom.platforms import columns, outbox
from grader.classroom.platforms.outbox import Cell
from grader.i18n import Text, say
from grader.store.platforms import Course, Delivery, GradeColumn, OutgoingMark


class Standing(StrEnum):
    SENT = "sent"
    # It will go by itself, or once the teacher has done what the reason says.
    WAITING = "waiting"
    FAILED = "failed"
    NO_MARK = "no mark"


@dataclass(frozen=True)
class Line:
    cell: Cell
    standing: Standing
    reason: Text | None = None
    # When it was sent, or when it will be tried again.
    time: datetime | None = None


def _line(cell: Cell) -> Line:
    row, mark = cell.row, cell.mark
    if row and row.failure and not cell.is_out_of_date:
        return Line(cell, Standing.FAILED, Text.from_json(row.failure), row.next_try_at)
    if cell.is_held_back and (mark.value is not None or mark.is_waiting or mark.waits_for_teacher):
        return Line(cell, Standing.WAITING, say("The student may not see this mark yet."))
    if cell.is_being_graded:
        return Line(cell, Standing.WAITING, say("A submission is not graded yet."))
    if cell.is_out_of_date or (row and row.delivery is not Delivery.SENT):
        return Line(cell, Standing.WAITING, say("It is about to be sent."))
    if mark.waits_for_teacher:
        return Line(cell, Standing.WAITING, say("An answer is still to be marked by hand."))
    if row and row.value is not None:
        return Line(cell, Standing.SENT, time=row.stamped_at)
    return Line(cell, Standing.NO_MARK)


def by_column(db: Session, course: Course) -> dict[GradeColumn, list[Line]]:
    """Return the lines of each of a course's columns, the newest column first."""
    lines: dict[GradeColumn, list[Line]] = {column: [] for column in reversed(columns.of_course(db, course))}
    for cell in outbox.cells(db, course):
        lines.setdefault(cell.column, []).append(_line(cell))
    return lines


def count_failed(db: Session, course: Course) -> int:
    failed = select(func.count()).select_from(OutgoingMark).join(GradeColumn).where(OutgoingMark.failure.is_not(None))
    return db.execute(failed.where(GradeColumn.course_id == course.id)).scalar_one()
