"""What one user may see and do in one exercise, now. Where several assignments hold it, the strictest wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from grader.classroom import assignments
from grader.classroom.errors import NotFoundError
from grader.classroom.terms import EVER, Terms, is_over
from grader.grading.report import Report, Verdict
from grader.store.assignments import Assignment, Reveal
from grader.store.columns import now
from grader.store.people import SchoolClass, User
from grader.store.work import GradingJob, Submission


@dataclass(frozen=True)
class Access:
    """What one user may see and do in one exercise."""

    user: User
    slug: str
    history: list[Submission]
    # Whether they may see a failing hidden case, the solution, and the teacher's remarks on it.
    reveal: bool = True
    solution: bool = True
    remarks: bool = True
    # Work from before this is out of sight, so that it cannot be handed in again during marked work.
    since: datetime = EVER
    terms: tuple[Terms, ...] = ()
    attempts_left: int | None = None
    # The assignments of their class that hold the exercise.
    holding: Sequence[Assignment] = ()

    def shows(self, job: GradingJob) -> bool:
        """Say whether the user may see this earlier work now."""
        return job.received_at >= self.since

    def report(self, job: GradingJob) -> Report | None:
        stored = job.report
        return None if stored is None else report_for(stored, reveal=self.reveal, is_teacher=self.user.is_teacher)


def report_for(stored: str, *, reveal: bool, is_teacher: bool) -> Report:
    """The only way from a stored report to a page."""
    whole = Report.from_json(stored)
    return whole if is_teacher else whole.for_student(reveal=reveal)


_HISTORY = select(Submission).filter_by(user_id=bindparam("user"), slug=bindparam("slug"))
_HISTORY = _HISTORY.order_by(Submission.received_at, Submission.id)


def history(db: Session, user: User, slug: str) -> list[Submission]:
    """Oldest first."""
    return list(db.scalars(_HISTORY, {"user": user.id, "slug": slug}))


def is_open(school_class: SchoolClass, holding: Sequence[Assignment], instant: datetime) -> bool:
    """For an exercise that is in the assignments `holding`."""
    if any(each.is_marked and instant < each.opens_at for each in holding):
        return False
    return school_class.free_practice or any(each.opens_at <= instant for each in holding)


def access(db: Session, user: User, slug: str, enough: int | None = None, instant: datetime | None = None) -> Access:
    """Work out what a user may see and do in an exercise at `instant`. Raise NotFoundError if it is closed to them.

    After `enough` submissions, what opens once the exercise is solved opens all the same.
    """
    if user.school_class is None:
        return Access(user, slug, history(db, user, slug))
    instant, holding = instant or now(), assignments.holding(db, user, slug)
    if not is_open(user.school_class, holding, instant):
        raise NotFoundError
    opened = [each for each in holding if each.opens_at <= instant]
    running = [each for each in opened if not is_over(each, instant)]
    since = max((each.opens_at for each in running if each.is_marked), default=EVER)
    whole = history(db, user, slug)
    shown = [each for each in whole if each.received_at >= since]
    solved = any(each.verdict is Verdict.PASSED for each in shown) or (enough is not None and len(shown) >= enough)
    if not opened:
        return Access(user, slug, shown, user.school_class.reveal, solved, solved, holding=holding)
    # The latest one keeps its say once it is over, until another takes its place.
    ruling = [each for each in opened if each in running or each is opened[-1]]

    def opens(rule: Reveal, assignment: Assignment) -> bool:
        return {Reveal.ALWAYS: True, Reveal.SOLVED: solved, Reveal.CLOSED: assignment not in running}.get(rule, False)

    left = [
        max(0, terms.max_attempts - sum(each.received_at >= terms.counts_from for each in whole))
        for terms in (Terms(each, user.id) for each in running)
        if terms.max_attempts and (terms.assignment.is_marked or since == EVER)
    ]
    return Access(
        user,
        slug,
        shown,
        reveal=all(opens(each.hidden_cases, each) for each in ruling),
        solution=all(opens(each.solution, each) for each in ruling),
        remarks=all(opens(each.remarks, each) for each in ruling),
        since=since,
        terms=tuple(Terms(each, user.id) for each in ruling),
        attempts_left=min(left, default=None),
        holding=holding,
    )
