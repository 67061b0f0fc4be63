"""How far each student has come in each exercise, whatever it was worked on for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.grading.report import Verdict
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import State, Submission


@dataclass(frozen=True)
class Progress:
    """The best score, which is None while nothing has been graded, and counts of submissions."""

    best: float | None
    attempts: int
    solved: int
    broken: int


def _table(db: Session, *conditions: ColumnElement[bool]) -> dict[tuple[int, str], Progress]:
    query = select(
        Submission.user_id,
        Submission.slug,
        func.max(Submission.score),
        func.count(),
        func.count(case((Submission.verdict == Verdict.PASSED, 1))),
        func.count(case((Submission.state == State.BROKEN, 1))),
    )
    rows = db.execute(query.where(*conditions).group_by(Submission.user_id, Submission.slug))
    return {
        (user_id, slug): Progress(best, attempts, solved, broken)
        for user_id, slug, best, attempts, solved, broken in rows
    }


def of_user(db: Session, user: User, slugs: Collection[str]) -> dict[str, Progress]:
    """Return a user's own progress in these exercises, by slug."""
    table = _table(db, Submission.user_id == user.id, Submission.slug.in_(slugs))
    return {slug: progress for (_user_id, slug), progress in table.items()}


def of_student(db: Session, teacher: User, student: User) -> dict[str, Progress]:
    """Return a student's progress in all the work that a teacher may see, by slug."""
    is_visible = rights.is_work_of(rights.ids_of_classes_taught(teacher), Submission)
    table = _table(db, Submission.user_id == student.id, is_visible)
    return {slug: progress for (_user_id, slug), progress in table.items()}


def of_class(
    db: Session, class_id: int, students: Sequence[User], slugs: Collection[str]
) -> dict[tuple[int, str], Progress]:
    """Return the progress of a class's students in these exercises, by student id and slug, in one query."""
    is_theirs = Submission.user_id.in_([student.id for student in students])
    return _table(db, is_theirs, Submission.slug.in_(slugs), rights.is_work_of([class_id], Submission))


def exercises_used(db: Session, class_id: int, students: Sequence[User], assigned: Sequence[Assignment]) -> list[str]:
    """Return the slugs that a class was set or has practised, from the one that was so nearest to now."""
    query = select(Submission.slug, func.max(Submission.received_at)).group_by(Submission.slug)
    is_theirs = Submission.user_id.in_([student.id for student in students])
    submitted = db.execute(query.where(is_theirs, rights.is_work_of([class_id], Submission))).all()
    set_at = [(slug, assignment.opens_at) for assignment in assigned for slug in assignment.slugs]
    instant = now()
    uses = sorted([*submitted, *set_at], key=lambda use: abs(use[1] - instant))
    return list(dict.fromkeys(slug for slug, _when in uses))
