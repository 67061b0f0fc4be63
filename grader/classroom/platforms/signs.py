"""Tells cheaply which courses' marks may have changed, so that only those are worked out again."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from grader.classroom.work import queue
from grader.store.assignments import Assignment, MarkChange
from grader.store.columns import now
from grader.store.platforms import Course, CourseMember, GradeColumn
from grader.store.sittings import Sitting
from grader.store.work import Submission

# Far fewer rows than this are added between two looks.
_LATEST_ROWS = 2000


def _queries(db: Session) -> list[Select[Any]]:
    """Return queries whose rows each start with a course's id."""
    oldest_submission_id = (db.scalar(select(func.max(Submission.id))) or 0) - _LATEST_ROWS
    oldest_change_id = (db.scalar(select(func.max(MarkChange.id))) or 0) - _LATEST_ROWS
    submissions = (
        select(GradeColumn.course_id, func.max(Submission.id), func.count())
        .join(Submission, Submission.assignment_id == GradeColumn.assignment_id)
        .group_by(GradeColumn.course_id)
    )
    changes = select(Course.id, func.max(MarkChange.id)).join(MarkChange, MarkChange.class_id == Course.class_id)
    columns = (
        select(GradeColumn.course_id, GradeColumn.id, Assignment.id, Assignment.out_of, Assignment.opens_at <= now())
        .add_columns(Sitting.holds_scores, Sitting.released_at)
        .select_from(GradeColumn)
        .join(Assignment)
        .outerjoin(Sitting)
    )
    return [
        # This changes each time that the course's lists are read, so whatever the others miss is caught then.
        select(Course.id, Course.read_due_at),
        submissions.where(Submission.id > oldest_submission_id),
        submissions.where(queue.is_pending(Submission)),
        changes.where(MarkChange.id > oldest_change_id).group_by(Course.id),
        columns,
        select(CourseMember.course_id, func.count(CourseMember.user_id)).group_by(CourseMember.course_id),
    ]


def of_courses(db: Session) -> dict[int, frozenset[object]]:
    """Return, by the id of each course, a value that changes when its marks may have."""
    signs = defaultdict(set)
    for number, query in enumerate(_queries(db)):
        for row in db.execute(query):
            signs[row[0]].add((number, *row))
    return {course_id: frozenset(course_signs) for course_id, course_signs in signs.items()}
