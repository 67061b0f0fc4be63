"""How far each student has come in each exercise."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from grader.grading.report import Verdict
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import State, Submission


@dataclass(frozen=True)
class Progress:
    """`best` is None while nothing has been graded."""

    best: float | None
    attempts: int
    solved: int
    broken: int


def table(db: Session, users: Sequence[User], slugs: Collection[str] | None = None) -> dict[tuple[int, str], Progress]:
    """Return the progress by user id and slug, in one query, in the exercises `slugs` or else in all."""
    query = (
        select(
            Submission.user_id,
            Submission.slug,
            func.max(Submission.score),
            func.count(),
            func.count(case((Submission.verdict == Verdict.PASSED, 1))),
            func.count(case((Submission.state == State.BROKEN, 1))),
        )
        .where(Submission.user_id.in_([user.id for user in users]))
        .group_by(Submission.user_id, Submission.slug)
    )
    if slugs is not None:
        query = query.where(Submission.slug.in_(slugs))
    return {(row[0], row[1]): Progress(*row[2:]) for row in db.execute(query)}


def exercises_used(db: Session, students: Sequence[User], assigned: Sequence[Assignment]) -> list[str]:
    """Return the slugs that a class was set or has submitted to, from the one that was so nearest to now."""
    query = select(Submission.slug, func.max(Submission.received_at)).group_by(Submission.slug)
    submitted = db.execute(query.where(Submission.user_id.in_([student.id for student in students]))).all()
    set_at = [(slug, assignment.opens_at) for assignment in assigned for slug in assignment.slugs]
    instant = now()
    uses = sorted([*submitted, *set_at], key=lambda use: abs(use[1] - instant))
    return list(dict.fromkeys(slug for slug, _when in uses))
