"""How far each student has come in each exercise, whatever it was worked on for."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import ColumnElement, and_, case, func, select
from sqlalchemy.orm import Session

from grader.classroom import rights
from grader.classroom.assignments.terms import Terms
from grader.classroom.marks import computing
from grader.classroom.marks.computing import Result
from grader.exercise.chapters import Chapter
from grader.grading.report import Verdict
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import State, Submission

# Nobody marks free practice.
_IS_MARKED_BY_HAND = and_(Submission.hand_questions.is_not(None), Submission.assignment_id.is_not(None))


@dataclass(frozen=True)
class Progress:
    """The best score, which is None while nothing has been graded, and counts of submissions."""

    best: float | None
    attempts: int
    solved: int
    broken: int
    worked_at: datetime
    # A written answer or a checkpoint is still to be marked. There is then no best score, since it would be too low.
    waits_for_teacher: bool = False


@dataclass(frozen=True, eq=False)
class ChapterProgress:
    """One student in one chapter. `by_slug` has their progress in the exercises that they have tried, and others."""

    chapter: Chapter
    by_slug: Mapping[str, Progress]

    @property
    def unsolved_slugs(self) -> list[str]:
        return [slug for slug in self.chapter.slugs if not (slug in self.by_slug and self.by_slug[slug].solved)]

    @property
    def total(self) -> int:
        return len(self.chapter.slugs)

    @property
    def solved(self) -> int:
        return self.total - len(self.unsolved_slugs)

    @property
    def worked_at(self) -> datetime | None:
        return max((self.by_slug[slug].worked_at for slug in self.chapter.slugs if slug in self.by_slug), default=None)


def _table(db: Session, *conditions: ColumnElement[bool]) -> dict[tuple[int, str], Progress]:
    query = select(
        Submission.user_id,
        Submission.slug,
        func.max(Submission.score),
        func.count(),
        func.count(case((Submission.verdict == Verdict.PASSED, 1))),
        func.count(case((Submission.state == State.BROKEN, 1))),
        func.max(Submission.received_at),
        func.count(case((_IS_MARKED_BY_HAND, 1))),
    )
    rows = db.execute(query.where(*conditions).group_by(Submission.user_id, Submission.slug))
    table = {}
    has_hand_questions = False
    for user_id, slug, best, attempts, solved, broken, worked_at, marked_by_hand in rows:
        table[user_id, slug] = Progress(best, attempts, solved, broken, worked_at)
        has_hand_questions = has_hand_questions or marked_by_hand > 0
    if has_hand_questions:
        for key, result in _results_marked_by_hand(db, *conditions):
            if key in table:
                table[key] = _with_result(table[key], result)
    return table


def _results_marked_by_hand(db: Session, *conditions: ColumnElement[bool]) -> Iterator[tuple[tuple[int, str], Result]]:
    """Yield the results of the assignments in which a teacher marks these submissions, by student id and slug."""
    query = select(Submission.assignment_id, Submission.user_id, Submission.slug).where(_IS_MARKED_BY_HAND, *conditions)
    places = db.execute(query.distinct()).all()
    assignment_ids = {place.assignment_id for place in places}
    assignments = db.scalars(select(Assignment).where(Assignment.id.in_(assignment_ids))).all()
    students = db.scalars(select(User).where(User.id.in_({place.user_id for place in places}))).all()
    histories = computing.attempts(db, assignments, students)
    by_id = {assignment.id: assignment for assignment in assignments}
    for assignment_id, user_id, slug in places:
        assignment = by_id.get(assignment_id or 0)
        if assignment and slug in assignment.slugs:
            history = histories[assignment.id, user_id, slug]
            yield (user_id, slug), computing.result_of(Terms(assignment, user_id), history)


def _with_result(progress: Progress, result: Result) -> Progress:
    if progress.waits_for_teacher or result.waits_for_teacher:
        return replace(progress, best=None, waits_for_teacher=True)
    return replace(progress, best=max(progress.best or 0, float(result.share)))


def where(db: Session, *conditions: ColumnElement[bool]) -> dict[str, Progress]:
    """Return the progress in the submissions that meet the conditions, by slug. They must be those of one user."""
    return {slug: progress for (_user_id, slug), progress in _table(db, *conditions).items()}


def of_user(db: Session, user: User) -> dict[str, Progress]:
    """Return a user's own progress, by slug.

    A held-back score is no part of it. Its exercise is open again to a student who has left the sitting's class.
    """
    return where(db, Submission.user_id == user.id, rights.IS_NOT_HELD_BACK)


def of_student(db: Session, teacher: User, student: User) -> dict[str, Progress]:
    """Return a student's progress in all the work that a teacher may see, by slug."""
    is_visible = rights.is_work_of(rights.ids_of_classes_taught(teacher), Submission)
    return where(db, Submission.user_id == student.id, is_visible)


def of_class(
    db: Session, class_id: int, students: Sequence[User], slugs: Collection[str]
) -> dict[tuple[int, str], Progress]:
    """Return the progress of a class's students in these exercises, by student id and slug, in one query."""
    is_theirs = Submission.user_id.in_([student.id for student in students])
    return _table(db, is_theirs, Submission.slug.in_(slugs), rights.is_work_of([class_id], Submission))


def solved_shares(
    db: Session, class_id: int, students: Sequence[User], chapters: Sequence[Chapter]
) -> dict[str, float]:
    """Return, by key, the share of each chapter that a class has solved. Those that nobody has tried are left out."""
    solvers = func.count(case((Submission.verdict == Verdict.PASSED, Submission.user_id)).distinct())
    is_theirs = Submission.user_id.in_([student.id for student in students])
    query = select(Submission.slug, solvers).where(is_theirs, rights.is_work_of([class_id], Submission))
    solved_by = dict(db.execute(query.group_by(Submission.slug)).all())
    return {
        chapter.key: sum(solved_by.get(slug, 0) for slug in chapter.slugs) / (len(chapter.slugs) * len(students))
        for chapter in chapters
        if not solved_by.keys().isdisjoint(chapter.slugs)
    }


def exercises_used(db: Session, class_id: int, students: Sequence[User], assigned: Sequence[Assignment]) -> list[str]:
    """Return the slugs that a class was set or has practised, from the one that was so nearest to now."""
    query = select(Submission.slug, func.max(Submission.received_at)).group_by(Submission.slug)
    is_theirs = Submission.user_id.in_([student.id for student in students])
    submitted = db.execute(query.where(is_theirs, rights.is_work_of([class_id], Submission))).all()
    set_at = [(slug, assignment.opens_at) for assignment in assigned for slug in assignment.slugs]
    instant = now()
    uses = sorted([*submitted, *set_at], key=lambda use: abs(use[1] - instant))
    return list(dict.fromkeys(slug for slug, _when in uses))
