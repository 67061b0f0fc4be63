"""The queue as a waiting request sees it. `jobs/` does the work."""

import functools
from datetime import UTC, datetime
from typing import Protocol

from sqlalchemy import ColumnElement, Executable, bindparam, case, func, select
from sqlalchemy.orm import Session, aliased
from sqlalchemy.orm.attributes import set_committed_value

from grader.classroom.errors import NotFoundError
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import AwaitedJob, Job, Run, State, Submission


class Queue(Protocol):
    """Whatever works on pending rows: `jobs/local_queue.py`, or `jobs/broker.py` where workers are apart."""

    def wake(self) -> None:
        """Say that a row has been added."""

    def wait(self, row: Job, seconds: float) -> None:
        """Return once `row` is no longer pending, or after `seconds`."""

    def is_ready(self) -> bool:
        """Say whether a worker is alive."""


def is_pending(table: type[Job]) -> ColumnElement[bool]:
    """Only pending rows have a `due_at`. This says `is not null` as a range, which the index serves."""
    return table.due_at >= datetime(2000, 1, 1, tzinfo=UTC)


_PENDING_COUNTS = select(func.count(), func.count(case((Submission.user_id == bindparam("user"), 1)))).where(
    is_pending(Submission)
)


def pending_submissions(db: Session, user: User) -> tuple[int, int]:
    """Return how many submissions are pending: everybody's, and this user's."""
    of_everybody, of_user = db.connection().execute(_PENDING_COUNTS, {"user": user.id}).one()
    return of_everybody, of_user


@functools.cache
def _result_of(table: type[AwaitedJob]) -> Executable:
    result = (table.verdict, table.score, table.pending, table.hand_questions, table.report)
    return select(table.state, table.owner, table.due_at, *result).where(table.id == bindparam("row"))


def refresh(db: Session, job: AwaitedJob) -> None:
    """Read again, in one query, the columns that a worker changes."""
    columns = db.connection().execute(_result_of(type(job)), {"row": job.id}).mappings().first()
    if not columns:  # The student's next run has taken its place.
        raise NotFoundError
    for name, value in columns.items():
        set_committed_value(job, name, value)


@functools.cache
def _ahead_in(table: type[AwaitedJob], own_table: type[AwaitedJob]) -> Executable:
    """Build the query that counts the rows of `table` that are due by then, in the lane of one row of `own_table`."""
    own_row = aliased(own_table)
    own_lane = select(own_row.lane).where(own_row.id == bindparam("row")).scalar_subquery()
    return select(func.count()).where(table.lane == own_lane, table.due_at <= bindparam("until"))


def place(db: Session, job: AwaitedJob) -> int:
    """Return a program's place in its lane of the queue, from 1, or 0 once it is being graded."""
    if job.state is not State.PENDING or job.owner:
        return 0

    def waiting_until(table: type[AwaitedJob], until: datetime | None) -> int:
        count: int = db.connection().scalar(_ahead_in(table, type(job)), {"row": job.id, "until": until})
        return count

    if isinstance(job, Run):  # Submissions go before runs.
        return max(1, waiting_until(Submission, now()) + waiting_until(Run, job.due_at))
    return max(1, waiting_until(Submission, job.due_at))
