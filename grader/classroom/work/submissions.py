"""Takes a student's code in. It is committed here, before anybody is answered or anything is run."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.orm import Session, contains_eager, undefer

from grader.classroom import locking, rights
from grader.classroom.errors import BusyError, NotFoundError, RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.situation import Situation
from grader.classroom.versions import Edit, Saved
from grader.classroom.work import drafts, papers, queue, submission_bounds, workspace
from grader.classroom.work.workspace import Workspace
from grader.exercise.paper import Paper
from grader.grading import source
from grader.grading.answer_key import VARIANTS
from grader.grading.engine import Engine
from grader.grading.report import Report, Verdict
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import Enrolment, User
from grader.store.work import AwaitedJob, Run, Submission

# A student may have this many submissions in the queue, and send this many in a minute to one exercise.
MAX_WAITING = 3
MAX_A_MINUTE = 20
MAX_QUEUE = 2000
# With no idempotency key, the same code within this time is the same submission.
DOUBLE_CLICK = timedelta(seconds=2)

_NOTE_ACTIVITY = update(User).where(User.id == bindparam("user")).values(active_at=bindparam("at"))
_WITH_REPORT = select(Submission).options(undefer(Submission.report)).where(Submission.id == bindparam("row"))
_WITH_KEY = select(Submission, Submission.code == bindparam("sent")).where(
    Submission.user_id == bindparam("user"), Submission.request_key == bindparam("key")
)
_REMOVE_RUNS = (
    delete(Run)
    .where(Run.user_id == bindparam("user"))
    .returning(Run.slug, Run.assignment_id, Run.verdict, Run.received_at, Run.failures_before, Run.failing_since)
)


@dataclass(frozen=True)
class Sending:
    """A packed paper as Run, Submit or the API sends it."""

    slug: str
    # What it is for, as `workspace.enter` takes it.
    assignment_id: int | None
    code: str
    edit: Edit
    # When the request arrived. This counts for a deadline, however long the server then takes.
    received_at: datetime
    request_key: str | None = None


@dataclass(frozen=True)
class Receipt:
    """The job that a sending became, what became of its draft, and the workspace of both."""

    job: AwaitedJob
    saved: Saved
    place: Workspace


def variant(user: User) -> int:
    """Return which of the seeded sets of cases this user gets, in every exercise."""
    return user.id % VARIANTS


def _require_size(code: str) -> None:
    if source.is_too_long(code):
        raise RefusedError(source.too_long().text)


def _require_attempt(db: Session, place: Workspace) -> None:
    terms = place.terms
    if not terms or not terms.max_attempts or place.is_closed:
        return
    result = workspace.result_in(db, place)
    if result and result.attempts_left == 0:
        raise RefusedError(say("You have no attempt left. You can still run your code, and your draft is saved."))


def _require_room(db: Session, situation: Situation, queue_limit: int) -> None:
    """Raise BusyError past a limit. The limit a minute comes first, since it alone knows how long to wait."""
    if len(situation.submissions) >= MAX_A_MINUTE:
        allowed_again_at = situation.submissions[-MAX_A_MINUTE].received_at + timedelta(minutes=1)
        seconds_left = math.ceil((allowed_again_at - now()).total_seconds())
        if seconds_left > 0:
            text = say(
                "That is %(most)s submissions in a minute. Wait a little; your draft is saved.", most=MAX_A_MINUTE
            )
            raise BusyError(text, seconds_left)
    of_everybody, of_user = queue.pending_submissions(db, situation.user)
    if of_user >= MAX_WAITING:
        raise BusyError(say("Your last submissions are still being graded. Wait for them; your draft is saved."))
    if of_everybody >= queue_limit:
        raise BusyError(say("Too many submissions are waiting. Try again in a moment; your draft is saved."))


def _repeated(db: Session, place: Workspace, sending: Sending) -> Submission | None:
    """Return the submission that this request repeats: the one with its idempotency key, or a double click's first."""
    if sending.request_key is None:
        last = next(reversed(place.situation.submissions), None)
        if not last or last.assignment_id != place.assignment_id:
            return None
        is_double_click = sending.received_at - last.received_at < DOUBLE_CLICK and last.code == sending.code
        return last if is_double_click else None
    row = db.execute(_WITH_KEY, {"user": place.user.id, "key": sending.request_key, "sent": sending.code}).first()
    if not row:
        return None
    earlier, has_same_code = row
    if not has_same_code or not rights.may_see_own_work(place.situation, earlier):
        raise RefusedError(say("This idempotency key was used for another submission."))
    return earlier


def _job_columns(place: Workspace, sending: Sending) -> dict[str, object]:
    return {
        "user_id": place.user.id,
        "slug": sending.slug,
        "assignment_id": place.assignment_id,
        "revision_id": place.exercise.revision,
        "variant": variant(place.user),
        "code": sending.code,
        "received_at": sending.received_at,
    }


def _new_submission(db: Session, place: Workspace, sending: Sending, queue_limit: int) -> Submission:
    _require_attempt(db, place)
    _require_room(db, place.situation, queue_limit)
    submission_bounds.require_room(db, place, sending.received_at)
    submission = Submission(
        **_job_columns(place, sending), request_key=sending.request_key, is_after_close=place.is_closed
    )
    db.add(submission)
    return submission


def _completed(sending: Sending, place: Workspace) -> Sending:
    """An old client, or a page that was opened before the exercise changed, may send only some of the files."""
    return replace(sending, code=papers.completed(Paper.unpacked(sending.code), place.exercise).packed())


def require_readable(db: Session, catalogue: Catalogue, engine: Engine, user: User, sending: Sending) -> None:
    """Call this before `submit`. If an answer cannot be read, save the draft and raise UnreadableAnswersError."""
    paper = Paper.unpacked(sending.code)
    if not paper.answers:
        return
    place = workspace.enter(db, catalogue, user, sending.slug, sending.assignment_id, sending.received_at)
    db.commit()  # The engine may have to run the reference first, and no connection is held meanwhile.
    if reasons := papers.unreadable(engine, place.exercise, paper, variant(user)):
        drafts.save_in(db, place, _completed(sending, place).code, sending.edit)
        raise papers.UnreadableAnswersError(reasons)


def submit(db: Session, catalogue: Catalogue, user: User, sending: Sending, queue_limit: int = MAX_QUEUE) -> Receipt:
    """Store a submission as a pending row, which puts it in the queue. `queue_limit` may wait there in all.

    The code is saved in the draft too, even when it is refused.
    """
    # This also locks the user, so that two requests cannot both take the last attempt.
    db.connection().execute(_NOTE_ACTIVITY, {"user": user.id, "at": sending.received_at})
    place = workspace.enter(db, catalogue, user, sending.slug, sending.assignment_id, sending.received_at)
    sending = _completed(sending, place)
    saved = drafts.put_in(db, place, sending.code, sending.edit)
    try:
        _require_size(sending.code)
        submission = _repeated(db, place, sending) or _new_submission(db, place, sending, queue_limit)
    except RefusedError:
        db.commit()
        raise
    db.commit()
    return Receipt(submission, saved, place)


def run(db: Session, catalogue: Catalogue, user: User, sending: Sending, replayed: int | None) -> Receipt:
    """Store what the Run button sent as a pending row, in place of the user's last one."""
    place = workspace.enter(db, catalogue, user, sending.slug, sending.assignment_id, sending.received_at)
    sending = _completed(sending, place)
    locking.lock_user(db, user.id)
    saved = drafts.put_in(db, place, sending.code, sending.edit)
    if source.is_too_long(sending.code):
        db.commit()
        raise RefusedError(source.too_long().text)
    new_run = Run(**_job_columns(place, sending), replayed=replayed)
    for last in db.connection().execute(_REMOVE_RUNS, {"user": user.id}).all():
        is_same_work = (last.slug, last.assignment_id) == (sending.slug, place.assignment_id)
        if is_same_work and last.verdict is not Verdict.PASSED:
            new_run.failures_before = last.failures_before + 1
            new_run.failing_since = last.failing_since or last.received_at
    db.add(new_run)
    db.commit()
    return Receipt(new_run, saved, place)


def own_run(db: Session, user: User, run_id: int) -> Run:
    """Load one of a user's runs. Before showing any of it, ask `rights.may_see_own_work`."""
    own = db.get(Run, run_id)
    if not own or own.user_id != user.id:
        raise NotFoundError
    return own


def stored(db: Session, user: User, submission_id: int) -> Submission:
    """Load a submission for its author or a teacher. Before showing any of it, call `situation_to_show`."""
    submission = db.scalar(_WITH_REPORT, {"row": submission_id})
    if not submission:
        raise NotFoundError
    rights.require(submission.user_id == user.id or rights.may_review(db, user, submission))
    return submission


def situation_to_show(db: Session, user: User, submission: Submission) -> Situation:
    """Return the situation in which a user reads a submission, or raise NotFoundError if it is out of their sight."""
    situation = workspace.situation_of(db, user, submission.slug)
    rights.require(rights.may_see_own_work(situation, submission) or rights.may_review(db, user, submission))
    return situation


def report_to_show(db: Session, catalogue: Catalogue, situation: Situation, submission: Submission) -> Report | None:
    """Return what a user may see of a submission's report, away from its exercise's page."""
    assignment = db.get(Assignment, submission.assignment_id) if submission.assignment_id else None
    return workspace.report_for(situation, submission, catalogue.for_work(db, submission.slug, assignment))


def seen_by(db: Session, teacher: User, student: User, slug: str) -> list[Submission]:
    """Return those of a student's submissions to an exercise that a teacher may see, oldest first."""
    query = select(Submission).filter_by(user_id=student.id, slug=slug).options(undefer(Submission.code))
    query = query.where(rights.is_work_of(rights.ids_of_classes_taught(teacher), Submission))
    return list(db.scalars(query.order_by(Submission.received_at, Submission.id)))


def of_class(db: Session, class_id: int, slug: str | None, after: int, most: int) -> list[Submission]:
    """Return a page of the submissions of a class's students, in the order of their ids."""
    student_ids = select(Enrolment.user_id).where(Enrolment.class_id == class_id, ~Enrolment.has_left)
    query = select(Submission).join(User).where(User.id.in_(student_ids), rights.is_work_of([class_id], Submission))
    query = query.options(contains_eager(Submission.user).selectinload(User.identities))
    if slug:
        query = query.where(Submission.slug == slug)
    return list(db.scalars(query.where(Submission.id > after).order_by(Submission.id).limit(most)))
