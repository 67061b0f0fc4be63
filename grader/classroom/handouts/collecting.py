"""Chooses which of a student's papers stand for their work in an assignment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from grader.classroom.assignments import finding
from grader.classroom.marks import computing
from grader.classroom.marks.by_hand import Given
from grader.classroom.marks.computing import Attempt, Mark, Result
from grader.classroom.marks.hand_shares import Markings, Place
from grader.classroom.people import enrolments
from grader.grading.report import Report
from grader.i18n import Text, say
from grader.store.assignments import Assignment
from grader.store.drafts import Draft, Timing
from grader.store.people import User
from grader.store.work import Submission


class Origin(StrEnum):
    """Why a paper is in a handout."""

    LAST = "last"
    # The last submission is a draft that was handed in for its student.
    LEFT_DRAFT = "left_draft"
    # The mark rests on this earlier submission.
    EARLIER = "earlier"
    DRAFT = "draft"
    CLOSED_DRAFT = "closed_draft"

    @property
    def label(self) -> Text:
        return {
            Origin.LAST: say("Last submission that counts"),
            Origin.LEFT_DRAFT: say("Draft that was handed in when time ran out"),
            Origin.EARLIER: say("Earlier submission, on which the mark rests"),
            Origin.DRAFT: say("Draft, not handed in"),
            Origin.CLOSED_DRAFT: say("Typed after the close, so it does not count"),
        }[self]


@dataclass(frozen=True)
class Copy:
    """One paper in a handout."""

    origin: Origin
    code: str
    # When it was handed in, or last saved.
    time: datetime
    # A draft has none.
    submission: Submission | None = None
    # Earlier submissions with the same text and the same score have no copy of their own.
    repeated_ids: tuple[int, ...] = ()

    def stands_for(self, attempt: Attempt | None) -> bool:
        if not attempt or not self.submission:
            return False
        return attempt.id in (self.submission.id, *self.repeated_ids)

    @property
    def report(self) -> Report | None:
        stored = self.submission.report if self.submission else None
        return Report.from_json(stored) if stored else None


@dataclass(frozen=True)
class ExerciseWork:
    """What one student did in one exercise. With nothing typed, there is no copy."""

    slug: str
    result: Result
    copies: list[Copy]
    # What the teacher gave to the written answers and the checkpoints, by question.
    given: Mapping[str, Given]


@dataclass(frozen=True)
class StudentWork:
    student: User
    mark: Mark
    exercises: list[ExerciseWork]


def students_of(db: Session, assignment: Assignment) -> list[User]:
    """Return the students to whom an assignment is given, in the order of the class list."""
    return finding.within_audience(db, assignment, enrolments.students(db, assignment.class_id))


def _submission_ids(result: Result) -> list[int]:
    """Return the last submission that counts, and then any other that the mark rests on."""
    if not result.counted:
        return []
    marked_by_hand = result.last if result.hand_questions else None
    chosen = (result.counted[-1], result.kept, marked_by_hand)
    return list(dict.fromkeys(attempt.id for attempt in chosen if attempt))


def _submitted_copies(submissions: Sequence[Submission]) -> list[Copy]:
    last, *earlier = submissions
    repeated_ids = tuple(other.id for other in earlier if (other.code, other.score) == (last.code, last.score))
    origin = Origin.LEFT_DRAFT if last.is_left_draft else Origin.LAST
    copies = [Copy(origin, last.code, last.received_at, last, repeated_ids)]
    for submission in earlier:
        if submission.id not in repeated_ids:
            copies.append(Copy(Origin.EARLIER, submission.code, submission.received_at, submission))
    return copies


def _draft_copies(db: Session, assignment: Assignment, student: User, slug: str) -> list[Copy]:
    """Return the last draft that was typed in time, or else the last one of all, if there is any."""
    query = select(Draft).filter_by(assignment_id=assignment.id, user_id=student.id, slug=slug, is_aside=False)
    query = query.order_by(Draft.timing == Timing.CLOSED, Draft.id.desc())
    draft = db.scalar(query.options(undefer(Draft.code)).limit(1))
    if not draft:
        return []
    return [Copy(Origin.CLOSED_DRAFT if draft.timing is Timing.CLOSED else Origin.DRAFT, draft.code, draft.saved_at)]


def _given(markings: Markings, place: Place, result: Result) -> dict[str, Given]:
    given = {}
    for question in result.hand_questions:
        if row := markings.current(place, question):
            given[question.name] = Given.of(row, markings.rubric(place, question.name), question)
    return given


def of_students(db: Session, assignment: Assignment, students: Sequence[User]) -> list[StudentWork]:
    """Return the work of these students, in the exercises that count for each."""
    marks = computing.table(db, [assignment], students)
    results = [result for mark in marks.values() for result in mark.results.values()]
    wanted_ids = [submission_id for result in results for submission_id in _submission_ids(result)]
    query = select(Submission).where(Submission.id.in_(wanted_ids))
    rows = db.scalars(query.options(undefer(Submission.code), undefer(Submission.report)))
    submissions = {submission.id: submission for submission in rows}
    markings = Markings.at(db, [(assignment.id, student.id, slug) for student in students for slug in assignment.slugs])
    works = []
    for student in students:
        mark = marks[assignment.id, student.id]
        exercises = []
        for slug, result in mark.results.items():
            submitted = [submissions[submission_id] for submission_id in _submission_ids(result)]
            copies = _submitted_copies(submitted) if submitted else _draft_copies(db, assignment, student, slug)
            given = _given(markings, (assignment.id, student.id, slug), result)
            exercises.append(ExerciseWork(slug, result, copies, given))
        works.append(StudentWork(student, mark, exercises))
    return works
