"""Finds assignments: those of a class, those given to a student, and those that will be needed soon."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, or_, select
from sqlalchemy.orm import Session

from grader.classroom.people import classes
from grader.store.assignments import IS_IN_AUDIENCE, Assignment, Audience, Part
from grader.store.columns import now
from grader.store.people import Enrolment, SchoolClass, User

_IN_ORDER = select(Assignment).order_by(Assignment.opens_at, Assignment.id)
_OF_CLASS = _IN_ORDER.where(Assignment.class_id == bindparam("class"))
_GIVEN = (
    _IN_ORDER.join(Enrolment, IS_IN_AUDIENCE)
    .join(SchoolClass, SchoolClass.id == Assignment.class_id)
    .where(Enrolment.user_id == bindparam("user"), Enrolment.archived_at.is_(None), SchoolClass.archived_at.is_(None))
)
_GIVEN_HOLDING = _GIVEN.join(Part, Part.assignment_id == Assignment.id).where(Part.slug == bindparam("slug"))

_OPENED_LATELY = timedelta(days=14)
_OPENS_SOON = timedelta(days=1)
_OPENING_BETWEEN = (
    select(Assignment.id, Assignment.opens_at, Part.position, Part.slug, Part.revision_id)
    .join(Part)
    .where(Assignment.opens_at.between(bindparam("earliest"), bindparam("latest")))
    .where(or_(Assignment.deadline.is_(None), Assignment.deadline > bindparam("due_after")))
)


def taught(db: Session, teacher: User, assignment_id: int) -> Assignment:
    """Return an assignment of one of this teacher's classes, or raise NotFoundError."""
    return classes.taught_row(db, teacher, Assignment, assignment_id)


def of_class(db: Session, class_id: int) -> list[Assignment]:
    """Return a class's assignments, in order of opening."""
    return list(db.scalars(_OF_CLASS, {"class": class_id}))


def given_to(db: Session, user: User, slug: str | None = None) -> list[Assignment]:
    """Return a student's assignments in all their classes, in order of opening. With `slug`, those that hold it."""
    if user.is_teacher:
        return []
    if slug is None:
        return list(db.scalars(_GIVEN, {"user": user.id}))
    return list(db.scalars(_GIVEN_HOLDING, {"user": user.id, "slug": slug}))


def one_given_to(db: Session, user: User, assignment_id: int) -> Assignment | None:
    """Return an assignment if it is given to this student."""
    return db.scalar(_GIVEN.where(Assignment.id == assignment_id), {"user": user.id})


def audiences(db: Session, assignments: Sequence[Assignment]) -> dict[int, set[int]]:
    """Return the ids of the students of each assignment that is not for its whole class, by the assignment's id."""
    student_ids: dict[int, set[int]] = {
        assignment.id: set() for assignment in assignments if assignment.audience is not Audience.CLASS
    }
    if student_ids:
        pairs = select(Assignment.id, Enrolment.user_id).join(Enrolment, IS_IN_AUDIENCE)
        for assignment_id, user_id in db.execute(pairs.where(Assignment.id.in_(student_ids))):
            student_ids[assignment_id].add(user_id)
    return student_ids


def within_audience(db: Session, assignment: Assignment, students: Sequence[User]) -> list[User]:
    """Return those of a class's students to whom one of its assignments is given."""
    student_ids = audiences(db, [assignment]).get(assignment.id)
    return [student for student in students if student_ids is None or student.id in student_ids]


def exercises_needed_soon(db: Session, most: int) -> list[tuple[str, str | None]]:
    """Return the slug and the pinned revision of what classes are likely to work on next, the most likely first.

    Those are in the assignments that open or opened nearest to now, and do not yet have their deadline a day behind.
    """
    instant = now()
    window = {"earliest": instant - _OPENED_LATELY, "latest": instant + _OPENS_SOON, "due_after": instant - _OPENS_SOON}
    parts = db.connection().execute(_OPENING_BETWEEN, window).all()
    parts = sorted(parts, key=lambda part: (abs(part.opens_at - instant), -part.id, part.position))
    return list(dict.fromkeys((part.slug, part.revision_id) for part in parts))[:most]
