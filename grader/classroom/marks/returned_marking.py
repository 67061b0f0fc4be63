"""What a student is shown of the marking of their written answers and checkpoints."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import Terms, is_sealed
from grader.classroom.marks import computing
from grader.classroom.marks.by_hand import Given
from grader.classroom.marks.hand_shares import Markings
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.hand_marks import HandQuestion
from grader.store.people import User


@dataclass(frozen=True)
class Returned:
    """Each question of one exercise that is marked by hand, with what its answer was given, if anything."""

    questions: list[tuple[HandQuestion, Given | None]]
    # The written answers came late, so their points lose the penalty.
    is_late: bool
    # The student may not see it yet. Only a teacher then gets the questions.
    is_held_back: bool


def _is_marked_work_running(db: Session, assignment: Assignment, student: User, slug: str) -> bool:
    """A rubric gives the answer away, to another group of the class as well as to the student's other classes."""
    instant = now()
    assignments = {*finding.of_class(db, assignment.class_id), *finding.given_to(db, student, slug)}
    return any(slug in other.slugs and is_sealed(other, instant) for other in assignments)


def of_exercise(db: Session, reader: User, assignment: Assignment, student: User, slug: str) -> Returned | None:
    """Return what a student or one of their teachers may read of the marking, or None if there is nothing to say."""
    is_teacher = rights.may_teach(reader, assignment.class_id)
    may_see_score = rights.may_see_score(student, assignment)
    if not is_teacher and (reader.id != student.id or not may_see_score):
        return None
    place = (assignment.id, student.id, slug)
    history = computing.attempts(db, [assignment], [student])[place]
    terms = Terms(assignment, student.id)
    result = computing.result_of(terms, history)
    if not result.last or not result.hand_questions:
        return None
    is_held_back = not may_see_score or _is_marked_work_running(db, assignment, student, slug)
    if is_held_back and not is_teacher:
        return Returned([], is_late=False, is_held_back=True)
    markings = Markings.at(db, [place])
    questions = []
    for question in result.hand_questions:
        row = markings.current(place, question)
        questions.append((question, Given.of(row, markings.rubric(place, question.name), question) if row else None))
    has_written_answer = any(not question.is_checkpoint for question in result.hand_questions)
    is_late = has_written_answer and bool(assignment.late_penalty) and terms.is_late(result.last.received_at)
    return Returned(questions, is_late, is_held_back)
