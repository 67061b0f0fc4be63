"""What one user may see and do in one exercise, now."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from grader.classroom import submissions
from grader.grading.report import Report, Verdict
from grader.store.people import User
from grader.store.work import Job, Submission


@dataclass(frozen=True)
class Access:
    user: User
    slug: str
    history: list[Submission]
    reveal: bool
    solution: bool

    def report(self, job: Job) -> Report | None:
        """The only way from a stored report to a page."""
        if job.report is None:
            return None
        whole = Report.from_json(job.report)
        return whole if self.user.is_teacher else whole.for_student(reveal=self.reveal)


def access(db: Session, user: User, slug: str) -> Access:
    history = submissions.history(db, user, slug)
    if user.school_class is None:
        return Access(user, slug, history, reveal=True, solution=True)
    solved = any(each.verdict is Verdict.PASSED for each in history)
    return Access(user, slug, history, user.school_class.reveal, solved)
