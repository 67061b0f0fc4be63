"""Where the questions that a teacher marks stand, in one submission."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from grader.classroom.assignments.terms import Terms
from grader.classroom.marks import computing, returned_marking
from grader.store.assignments import Assignment
from grader.store.people import User
from grader.store.work import AwaitedJob, Submission


@dataclass(frozen=True)
class HandMarked:
    """The default is for a submission that nobody marks."""

    # The share of its own points that each question has been given. One that is not yet marked or returned is absent.
    shares: Mapping[str, float] = field(default_factory=dict)
    # The teacher marks the answers of one submission only: the last that counts.
    is_the_one_to_mark: bool = False
    # These are known to wait. A blank answer does, if it replaces one that was marked.
    waiting_names: frozenset[str] = frozenset()


def of_job(db: Session, reader: User, job: AwaitedJob) -> HandMarked:
    """Return what a user who may read a job's report may also know of its marking."""
    if not isinstance(job, Submission) or not job.assignment_id or not job.hand_questions:
        return HandMarked()
    assignment = db.get_one(Assignment, job.assignment_id)
    history = computing.attempts(db, [assignment], [job.user])[assignment.id, job.user_id, job.slug]
    last = computing.result_of(Terms(assignment, job.user_id), history).last
    if not last or last.id != job.id:
        return HandMarked()
    returned = returned_marking.of_exercise(db, reader, assignment, job.user, job.slug)
    questions = [question for question, _given in returned.questions] if returned else []
    shares = {question.name: float(question.share) for question in questions if question.share is not None}
    waiting_names = frozenset(question.name for question in questions if question.share is None)
    return HandMarked(shares, is_the_one_to_mark=True, waiting_names=waiting_names)
