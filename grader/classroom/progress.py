"""How far each student has come in each exercise."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from grader.grading.report import Verdict
from grader.store.people import User
from grader.store.work import State, Submission


@dataclass(frozen=True)
class Progress:
    """`best` is None while nothing has been graded."""

    best: float | None
    attempts: int
    solved: int
    broken: int


def table(db: Session, users: Sequence[User]) -> dict[tuple[int, str], Progress]:
    """By user id and slug, in one query."""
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
    return {(row[0], row[1]): Progress(*row[2:]) for row in db.execute(query)}
