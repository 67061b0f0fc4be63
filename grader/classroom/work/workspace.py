"""The place where a user works: one exercise, for one assignment or as free practice."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, object_session

from grader.classroom import rights
from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import Terms
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import computing
from grader.classroom.situation import Situation
from grader.exercise.model import Exercise
from grader.exercise.paper import Paper
from grader.grading.report import Report
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import AwaitedJob, Submission

# This stands for an assignment's id where a page or a request names what it is for.
FREE_PRACTICE = 0

_SUBMISSIONS = (
    select(Submission)
    .filter_by(user_id=bindparam("user"), slug=bindparam("slug"))
    .order_by(Submission.received_at, Submission.id)
)


class WorkspaceClosedError(RefusedError):
    """The exercise is open to the user, but no longer on the terms that their page was opened with."""


@dataclass(frozen=True)
class Workspace:
    """An exercise that a user has the right to work on, in the revision that their work is graded with."""

    situation: Situation
    assignment: Assignment | None
    exercise: Exercise

    @property
    def user(self) -> User:
        return self.situation.user

    @property
    def assignment_id(self) -> int | None:
        return self.assignment.id if self.assignment else None

    @property
    def terms(self) -> Terms | None:
        return self.situation.terms_of(self.assignment) if self.assignment else None

    @property
    def is_closed(self) -> bool:
        """The user's time has run out, so what they submit here does not count."""
        return self.terms is not None and self.terms.is_closed(self.situation.instant)

    @property
    def other_assignments(self) -> list[Assignment]:
        """The other assignments for which the user may open this exercise."""
        return [other for other in rights.assignments_to_work_in(self.situation) if other is not self.assignment]

    def shows(self, work: AwaitedJob) -> bool:
        """Say whether earlier work belongs on this page. Marked work shows none but its own."""
        is_for_other_work = work.assignment_id != self.assignment_id
        return rights.may_see_own_work(self.situation, work) and not (self.situation.sealing and is_for_other_work)

    def holds_back(self, submission: Submission) -> bool:
        """Say whether this page may show of a submission only that it was handed in."""
        return is_held(self.user, submission)

    @property
    def history(self) -> list[Submission]:
        """The submissions that this page lists, oldest first."""
        return [submission for submission in self.situation.submissions if self.shows(submission)]

    @property
    def shows_hints(self) -> bool:
        return rights.may_see_hints(self.situation)

    @property
    def shows_solution(self) -> bool:
        return rights.may_see_solution(self.situation, self.exercise.settings.attempts)

    @property
    def shows_remarks(self) -> bool:
        return rights.may_see_remarks(self.situation, self.exercise.settings.attempts)


def situation_of(db: Session, user: User, slug: str, instant: datetime | None = None) -> Situation:
    submissions = db.scalars(_SUBMISSIONS, {"user": user.id, "slug": slug}).all()
    assignments = finding.given_to(db, user, slug)
    # A class that the user has left may still hold a score back, which an open solution would give away.
    given_ids = {assignment.id for assignment in assignments}
    known = [job for job in submissions if job.assignment_id in given_ids or not is_held(user, job)]
    return Situation(user, slug, instant or now(), assignments, known)


def _likeliest(situation: Situation) -> Assignment | None:
    """Return the assignment that an address means if it names none: the last to open, among the most pressing."""

    def urgency(assignment: Assignment) -> tuple[bool, bool]:
        terms = situation.terms_of(assignment)
        return not terms.is_closed(situation.instant), not terms.is_late(situation.instant)

    return max(reversed(rights.assignments_to_work_in(situation)), key=urgency, default=None)


def _chosen(situation: Situation, assignment_id: int | None) -> Assignment | None:
    """Return the assignment that a page or a request is for, or raise WorkspaceClosedError."""
    for assignment in rights.assignments_to_work_in(situation):
        if assignment.id == assignment_id:
            return assignment
    likeliest = _likeliest(situation)
    if assignment_id is None:
        return likeliest
    # A teacher often sets practice while the class is already at it. That can go on, as it costs nobody anything.
    has_stakes = likeliest is not None and (likeliest.is_marked or likeliest.max_attempts is not None)
    if assignment_id == FREE_PRACTICE and not has_stakes:
        return likeliest
    raise WorkspaceClosedError(
        say("This exercise is now part of other work. Nothing is submitted from this page: open it again.")
    )


def enter(
    db: Session,
    catalogue: Catalogue,
    user: User,
    slug: str,
    assignment_id: int | None = None,
    instant: datetime | None = None,
) -> Workspace:
    """Open an exercise for an assignment, for FREE_PRACTICE, or else for what is likeliest.

    Raise NotFoundError if the exercise is closed to the user.
    """
    situation = situation_of(db, user, slug, instant)
    rights.require(bool(situation.assignments) or catalogue.offers_to_try(db, user, slug))
    rights.require(rights.may_open_exercise(situation))
    assignment = _chosen(situation, assignment_id)
    exercise = catalogue.for_work(db, slug, assignment)
    if not exercise:
        raise NotFoundError
    return Workspace(situation, assignment, exercise)


def result_in(db: Session, workspace: Workspace) -> computing.Result | None:
    """Return what the user has earned in a workspace's assignment, and how many attempts are left."""
    terms = workspace.terms
    if not terms:
        return None
    histories = computing.attempts(db, [terms.assignment], [workspace.user])
    return computing.result_of(terms, histories[terms.assignment.id, terms.user_id, workspace.exercise.slug])


def is_held(user: User, job: AwaitedJob) -> bool:
    """Say whether all that a user may know of a job is that it was handed in. A run is never held back."""
    if not isinstance(job, Submission) or not job.assignment_id:
        return False
    db = object_session(job)
    assert db, "a job is shown in the session that loaded it"
    assignment = db.get_one(Assignment, job.assignment_id)
    if not rights.may_see_score(user, assignment):
        return True
    return job.is_after_close and not rights.may_check_answers_after_close(user, assignment) and _has_answers(job)


def _has_answers(submission: Submission) -> bool:
    return bool(Paper.unpacked(submission.code).answers)


def report_for(situation: Situation, job: AwaitedJob, exercise: Exercise | None = None) -> Report | None:
    """Return as much of a job's report as the user may see. This is the only way from a report to its student.

    Right answers are shown with the solution, which `exercise` may offer after a number of submissions.
    """
    if job.report is None or is_held(situation.user, job):
        return None
    report = Report.from_json(job.report)
    if situation.user.is_teacher:
        return report
    enough_submissions = exercise.settings.attempts if exercise else None
    shows_answers = bool(report.questions) and rights.may_see_solution(situation, enough_submissions)
    return report.for_student(reveal=rights.may_see_hidden_case(situation), right_answers=shows_answers)
