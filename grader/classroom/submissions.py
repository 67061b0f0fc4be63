"""Takes a student's code in. It is committed here, before anybody is answered or anything is run."""

import functools
import math
from datetime import datetime, timedelta
from typing import Protocol

from sqlalchemy import Executable, bindparam, case, delete, func, select, update
from sqlalchemy.orm import Session, aliased, contains_eager, undefer
from sqlalchemy.orm.attributes import set_committed_value

from grader.classroom import classes, drafts
from grader.classroom.access import Access, access
from grader.classroom.catalogue import Catalogue
from grader.classroom.errors import BusyError, NotFoundError, RefusedError
from grader.classroom.terms import EVER
from grader.exercise.model import Exercise
from grader.grading import source
from grader.grading.answer_key import VARIANTS
from grader.i18n import say
from grader.store.columns import now
from grader.store.people import SchoolClass, User
from grader.store.work import AwaitedJob, Job, Run, State, Submission

# A student may have this many submissions in the queue, and send this many in a minute to one exercise.
MAX_WAITING = 3
MAX_A_MINUTE = 20
MAX_QUEUE = 2000
DOUBLE_CLICK = timedelta(seconds=2)

_NOTE_ACTIVITY = update(User).where(User.id == bindparam("user")).values(active_at=bindparam("at"))
_WITH_REPORT = select(Submission).options(undefer(Submission.report)).where(Submission.id == bindparam("row"))
# This counts everybody's pending submissions, and one user's. Only pending rows have a `due_at`.
_IN_LINE = select(func.count(), func.count(case((Submission.user_id == bindparam("user"), 1)))).where(
    Submission.due_at >= EVER  # It says `is not null` as a range, which the index serves.
)


class Queue(Protocol):
    """Whatever works on pending rows: `jobs/local_queue.py`, or `jobs/broker.py` where workers are apart."""

    def wake(self) -> None:
        """Say that a row has been added."""

    def wait(self, row: Job, seconds: float) -> None:
        """Return once `row` is no longer pending, or after `seconds`."""

    def is_ready(self) -> bool: ...


def variant(user: User) -> int:
    """Return which of the seeded sets of cases this user gets, in every exercise."""
    return user.id % VARIANTS


def require_size(code: str) -> None:
    if source.is_too_long(code):
        raise RefusedError(source.too_long().text)


def _require_room(db: Session, user: User, earlier: list[Submission], queue_limit: int) -> None:
    """Raise BusyError past a limit. The limit a minute comes first, since it alone knows how long to wait."""
    if len(earlier) >= MAX_A_MINUTE:
        allowed_again_at = earlier[-MAX_A_MINUTE].received_at + timedelta(minutes=1)
        seconds_left = math.ceil((allowed_again_at - now()).total_seconds())
        if seconds_left > 0:
            text = say(
                "That is %(most)s submissions in a minute. Wait a little; your draft is saved.", most=MAX_A_MINUTE
            )
            raise BusyError(text, seconds_left)
    everybody, own = db.connection().execute(_IN_LINE, {"user": user.id}).one()
    if own >= MAX_WAITING:
        raise BusyError(say("Your last submissions are still being graded. Wait for them; your draft is saved."))
    if everybody >= queue_limit:
        raise BusyError(say("Too many submissions are waiting. Try again in a moment; your draft is saved."))


def _repeated(
    db: Session, allowed: Access, code: str, request_key: str | None, received: datetime
) -> Submission | None:
    """Return the submission that this request repeats: the one with its idempotency key, or a double click's first."""
    if request_key is None:
        last = next(reversed(allowed.history), None)
        return last if last and received - last.received_at < DOUBLE_CLICK and last.code == code else None
    sent = select(Submission, (Submission.slug == allowed.slug) & (Submission.code == code))
    row = db.execute(sent.filter_by(user_id=allowed.user.id, request_key=request_key)).first()
    if not row:
        return None
    earlier, is_same_program = row
    if not is_same_program or not allowed.shows(earlier):
        raise RefusedError(say("This idempotency key was used for another submission."))
    return earlier


def submit(
    db: Session,
    user: User,
    exercise: Exercise,
    code: str,
    request_key: str | None = None,
    queue_limit: int = MAX_QUEUE,
    received: datetime | None = None,
) -> Submission:
    """Store a submission as a pending row, which puts it in the queue. `queue_limit` may wait there in all.

    The code becomes the draft too, even when it is refused, unless it is too long for a draft. `received` is when the
    request arrived, which is the time that counts for a deadline however long the server then takes.
    """
    received = received or now()
    # This also locks the student's row, so that two requests cannot both take the last attempt.
    db.connection().execute(_NOTE_ACTIVITY, {"user": user.id, "at": received})
    allowed = access(db, user, exercise.slug, instant=received)
    drafts.put(db, user, exercise.slug, code, allowed.holding)
    try:
        require_size(code)
        if not (submission := _repeated(db, allowed, code, request_key, received)):
            if allowed.attempts_left == 0:
                raise RefusedError(
                    say("You have no attempt left. You can still run your code, and your draft is saved.")
                )
            _require_room(db, user, allowed.history, queue_limit)
            submission = Submission(**_job_columns(user, exercise, code), received_at=received, request_key=request_key)
            db.add(submission)
    except RefusedError:
        db.commit()
        raise
    db.commit()
    return submission


def _job_columns(user: User, exercise: Exercise, code: str) -> dict[str, object]:
    return {
        "user_id": user.id,
        "slug": exercise.slug,
        "revision_id": exercise.revision,
        "variant": variant(user),
        "code": code,
    }


def run(db: Session, user: User, exercise: Exercise, code: str, replayed: int | None) -> Run:
    """Store what the Run button sent as a pending row, in place of the user's last one."""
    drafts.save(db, user, exercise.slug, code)
    require_size(code)
    db.execute(delete(Run).where(Run.user_id == user.id))
    row = Run(**_job_columns(user, exercise, code), replayed=replayed)
    db.add(row)
    db.commit()
    return row


@functools.cache
def _result_of(table: type[AwaitedJob]) -> Executable:
    columns = (table.state, table.verdict, table.score, table.report, table.owner, table.due_at)
    return select(*columns).where(table.id == bindparam("row"))


def refresh(db: Session, job: AwaitedJob) -> None:
    """Read again, in one query, the columns that a worker changes."""
    found = db.connection().execute(_result_of(type(job)), {"row": job.id}).mappings().first()
    if not found:  # The student's next run has taken its place.
        raise NotFoundError
    for name, value in found.items():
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


def own_run(db: Session, user: User, run_id: int) -> Run:
    row = db.get(Run, run_id)
    if not row or row.user_id != user.id or not access(db, user, row.slug).shows(row):
        raise NotFoundError
    return row


def stored(db: Session, user: User, submission_id: int) -> Submission:
    """Load a submission for its author or their teachers. Before showing any of it, ask `Access.shows`."""
    submission = db.scalar(_WITH_REPORT, {"row": submission_id})
    if not submission:
        raise NotFoundError
    if submission.user_id != user.id:
        classes.taught(db, user, submission.user.class_id)
    return submission


def visible(db: Session, user: User, submission_id: int) -> Submission:
    submission = stored(db, user, submission_id)
    if not access(db, user, submission.slug).shows(submission):
        raise NotFoundError
    return submission


def of_class(db: Session, school_class: SchoolClass, slug: str | None, after: int, most: int) -> list[Submission]:
    rows = select(Submission).join(User).where(User.class_id == school_class.id, Submission.id > after)
    rows = rows.where(Submission.slug == slug) if slug else rows
    return list(db.scalars(rows.options(contains_eager(Submission.user)).order_by(Submission.id).limit(most)))


def retry(db: Session, catalogue: Catalogue, submission: Submission) -> None:
    """Hand a broken submission out again, against the exercise as it is now."""
    if submission.state is State.BROKEN:
        if current := catalogue.get(db, submission.slug):
            submission.revision_id = current.revision
        submission.state, submission.due_at, submission.tries = State.PENDING, now(), 0
        db.commit()
