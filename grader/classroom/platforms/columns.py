"""The columns of a course's gradebook, and the assignment whose marks each one gets."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import locking
from grader.classroom.platforms import assignment_keys
from grader.protocols.lti import Column
from grader.store.platforms import Course, GradeColumn


def of_course(db: Session, course: Course) -> list[GradeColumn]:
    return list(db.scalars(select(GradeColumn).filter_by(course_id=course.id).order_by(GradeColumn.id)))


def point(db: Session, course: Course, url: str, assignment_id: int) -> GradeColumn:
    """Have a column get an assignment's marks. The caller has locked the class, and commits."""
    column = db.scalar(select(GradeColumn).filter_by(course_id=course.id, url=url))
    column = column or GradeColumn(course_id=course.id, url=url)
    column.assignment_id = assignment_id
    db.add(column)
    return column


def follow_list(db: Session, course: Course, listed: Sequence[Column]) -> None:
    """Take the platform's whole list of columns, so that marks go even to an activity that nobody has opened."""
    locking.lock_class(db, course.class_id)
    db.expire_all()
    assignment_ids = assignment_keys.ids_in_class(db, course.class_id)
    known = {column.url: column for column in of_course(db, course)}
    for listed_column in listed:
        column = known.pop(listed_column.url, None)
        resource = listed_column.resource or ""
        # Unless the list has changed, what a launch has said of the column stands.
        if resource in assignment_ids and (not column or column.listed_resource not in (None, resource)):
            column = point(db, course, listed_column.url, assignment_ids[resource])
        if column:
            column.listed_resource = resource
    for column in known.values():
        if column.listed_resource is not None:  # Its activity has been deleted.
            db.delete(column)
    db.commit()
