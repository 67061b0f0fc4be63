"""Takes a student's code in. It is committed here, before anybody is answered or anything is run."""

from datetime import timedelta
from typing import Protocol

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.classroom import classes
from grader.classroom.access import access
from grader.classroom.catalogue import Catalogue
from grader.classroom.errors import NotFoundError, RefusedError
from grader.exercise.model import Exercise
from grader.grading import source
from grader.grading.key import VARIANTS
from grader.i18n import say
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Job, Run, State, Submission

MAX_WAITING = 3
DOUBLE_CLICK = timedelta(seconds=2)


class Queue(Protocol):
    """Whatever grades pending rows."""

    def wake(self) -> None: ...

    def wait(self, job: Job, seconds: float) -> None:
        """Until `job` is no longer pending, or the time is up."""


def variant(user: User) -> int:
    return user.id % VARIANTS


def require_size(code: str) -> None:
    if source.is_too_long(code):
        raise RefusedError(source.too_long().text)


def submit(db: Session, user: User, exercise: Exercise, code: str) -> Submission:
    require_size(code)
    user.active_at = received = now()
    db.flush()  # Locks the student's row, so that two requests cannot both take the last attempt.
    allowed = access(db, user, exercise.slug)
    earlier = allowed.history
    if earlier and received - earlier[-1].received_at < DOUBLE_CLICK and earlier[-1].code == code:
        db.commit()
        return earlier[-1]
    if allowed.attempts_left == 0:
        raise RefusedError(say("You have no attempt left. You can still run your code, and your draft is saved."))
    waiting = select(func.count()).where(Submission.user_id == user.id, Submission.due_at.is_not(None))
    if db.execute(waiting).scalar_one() >= MAX_WAITING:
        raise RefusedError(say("Your last submissions are still being graded. Wait for them; your draft is saved."))
    submission = Submission(
        user_id=user.id,
        slug=exercise.slug,
        revision_id=exercise.revision,
        variant=variant(user),
        code=code,
        received_at=received,
    )
    db.add(submission)
    db.commit()
    return submission


def run(db: Session, user: User, exercise: Exercise, code: str, replayed: int | None) -> Run:
    require_size(code)
    db.execute(delete(Run).where(Run.user_id == user.id))
    row = Run(
        user_id=user.id,
        slug=exercise.slug,
        revision_id=exercise.revision,
        variant=variant(user),
        code=code,
        replayed=replayed,
    )
    db.add(row)
    db.commit()
    return row


def own_run(db: Session, user: User, run_id: int) -> Run:
    row = db.get(Run, run_id)
    if not row or row.user_id != user.id or not access(db, user, row.slug).shows(row):
        raise NotFoundError
    return row


def visible(db: Session, user: User, submission_id: int) -> Submission:
    """To its author, and to the teachers of the author's class."""
    submission = db.get(Submission, submission_id)
    if not submission:
        raise NotFoundError
    if submission.user_id != user.id:
        classes.taught(db, user, submission.user.class_id)
    elif not access(db, user, submission.slug).shows(submission):
        raise NotFoundError
    return submission


def retry(db: Session, catalogue: Catalogue, submission: Submission) -> None:
    """Hand a broken submission out again, against the exercise as it is now."""
    if submission.state is State.BROKEN:
        if current := catalogue.get(submission.slug):
            submission.revision_id = current.revision
        submission.state, submission.due_at, submission.tries = State.PENDING, now(), 0
        db.commit()
