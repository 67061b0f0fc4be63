"""The students of a sitting, as its teacher follows them."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.classroom.assignments import finding
from grader.classroom.assignments.countdown import Countdown, Phase
from grader.classroom.people import enrolments
from grader.classroom.sittings import events, late_texts
from grader.grading.source import MAX_SOURCE
from grader.i18n import Text, say
from grader.store.drafts import Draft, Timing
from grader.store.people import User
from grader.store.sittings import Cut, Seat, Sitting


@dataclass(frozen=True)
class Candidate:
    """One student, at one moment."""

    student: User
    seat: Seat | None
    phase: Phase
    has_time: bool
    seconds_left: float
    extra_minutes: int
    last_saved_at: datetime | None
    has_late_text: bool
    has_too_long_draft: bool

    @property
    def has_joined(self) -> bool:
        return self.seat is not None and self.seat.joined_at is not None

    @property
    def turn(self) -> int:
        return self.seat.turn if self.seat else 0

    @property
    def computer(self) -> str:
        return events.computer_label(self.seat.browser if self.seat else None)

    @property
    def asking_computer(self) -> str:
        """The label of the browser that asks for the seat, if any does."""
        return events.computer_label(self.seat.asking_browser if self.seat and self.has_time else None)

    @property
    def label(self) -> Text:
        if self.phase is Phase.WAITING:
            return say("Waiting for the start")
        if not self.seat or not self.has_joined:
            return say("Has not joined") if self.has_time else say("Did not come")
        if self.has_time:
            return say("Paused") if self.phase is Phase.PAUSED else say("At work")
        if not self.seat.is_collected:
            return say("Handing in")
        endings = {Cut.FINISHED: say("Finished early"), Cut.STOPPED: say("Stopped by the teacher")}
        return endings.get(self.seat.cut or Cut.ENDED_FOR_ALL, say("Time is up"))


def _last_drafts(db: Session, sitting: Sitting) -> tuple[dict[int, datetime], set[int]]:
    """Return when each student last saved in time, and the students who have a draft that is too long to be graded."""
    last_ids = select(func.max(Draft.id)).filter_by(assignment_id=sitting.assignment_id, is_aside=False)
    last_ids = last_ids.where(Draft.timing != Timing.CLOSED).group_by(Draft.user_id, Draft.slug)
    query = select(Draft.user_id, Draft.saved_at, Draft.size).where(Draft.id.in_(last_ids)).order_by(Draft.saved_at)
    rows = db.execute(query).all()
    return {row.user_id: row.saved_at for row in rows}, {row.user_id for row in rows if row.size > MAX_SOURCE}


def candidates(db: Session, sitting: Sitting, instant: datetime) -> list[Candidate]:
    """Return the audience, and any other student who still has a seat, in the order of the class list."""
    assignment = sitting.assignment
    students = enrolments.students(db, assignment.class_id)
    audience_ids = {student.id for student in finding.within_audience(db, assignment, students)}
    saved_at, too_long_ids = _last_drafts(db, sitting)
    late_ids = late_texts.ids_of_students_waiting(db, sitting)

    def candidate(student: User) -> Candidate:
        countdown = Countdown.of_student(sitting, student.id)
        extension = assignment.extensions.get(student.id)
        return Candidate(
            student=student,
            seat=sitting.seats.get(student.id),
            phase=countdown.phase(instant),
            has_time=countdown.has_time(instant),
            seconds_left=countdown.seconds_left(instant),
            extra_minutes=extension.minutes if extension else 0,
            last_saved_at=saved_at.get(student.id),
            has_late_text=student.id in late_ids,
            has_too_long_draft=student.id in too_long_ids,
        )

    return [candidate(student) for student in students if student.id in audience_ids or student.id in sitting.seats]
