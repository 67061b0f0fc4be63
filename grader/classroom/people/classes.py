"""Classes, their settings and their join codes."""

import functools
import re
import secrets
import zoneinfo
from collections.abc import Collection
from typing import TypeVar

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.classroom import locking, names, rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.class_tasks import ClassTask
from grader.store.columns import now
from grader.store.people import Enrolment, Role, SchoolClass, User
from grader.store.work import Regrade

MAX_CLASSES = 200

# No two look alike on a projector, and without vowels they spell no word.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ34679"
_CODE_LENGTH = 8

_OfClass = TypeVar("_OfClass", Assignment, Regrade, ClassTask)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def require_room_for_class(db: Session, owner: User) -> None:
    """Lock a teacher, and refuse if they may own no more classes."""
    locking.lock_user(db, owner.id)
    owned = select(func.count()).where(Enrolment.user_id == owner.id, Enrolment.role == Role.OWNER)
    if db.execute(owned).scalar_one() >= MAX_CLASSES:
        text = say("You may own %(most)s classes, archived ones included. Erase an old one first.", most=MAX_CLASSES)
        raise RefusedError(text)


def add(db: Session, owner: User, name: str) -> SchoolClass:
    """Add a class that has no join code. The caller commits."""
    require_room_for_class(db, owner)
    school_class = SchoolClass(name=names.clean(name))
    owner.enrolments.append(Enrolment(school_class=school_class, role=Role.OWNER))
    return school_class


def create(db: Session, owner: User, name: str) -> SchoolClass:
    school_class = add(db, owner, name)
    school_class.join_code = _new_code()
    db.commit()
    return school_class


def of_teacher(teacher: User) -> list[SchoolClass]:
    """Return the classes that a teacher teaches, in the order of their names."""
    return sorted(rights.classes_taught(teacher), key=lambda school_class: names.fold(school_class.name))


def teacher_ids(db: Session, class_ids: Collection[int]) -> list[int]:
    """Return the ids of those who teach any of these classes."""
    teaches = Enrolment.role.in_([Role.OWNER, Role.COLLEAGUE])
    return list(db.scalars(select(Enrolment.user_id).where(Enrolment.class_id.in_(class_ids), teaches)))


def taught(db: Session, teacher: User, class_id: int) -> SchoolClass:
    """Return one of this teacher's classes, or raise NotFoundError."""
    rights.require(rights.may_teach(teacher, class_id))
    return db.get_one(SchoolClass, class_id)


def taught_row(db: Session, teacher: User, table: type[_OfClass], row_id: int) -> _OfClass:
    """Return a row that belongs to one of this teacher's classes, or raise NotFoundError."""
    row = db.get(table, row_id)
    if not row:
        raise NotFoundError
    rights.require(rights.may_teach(teacher, row.class_id))
    return row


def with_code(db: Session, typed: str) -> SchoolClass | None:
    """Return the class that a join code admits to, however it was typed."""
    code = re.sub("[^A-Z0-9]", "", typed.upper())
    return db.scalar(select(SchoolClass).where(SchoolClass.join_code == code, SchoolClass.archived_at.is_(None)))


@functools.cache
def zones() -> list[str]:
    return sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone or zone == "UTC")


def configure(
    db: Session, school_class: SchoolClass, name: str, zone: str, *, reveal: bool, free_practice: bool
) -> None:
    if zone not in zones():
        raise RefusedError(say("Choose a time zone from the list."))
    school_class.name = names.clean(name)
    school_class.zone = zone
    school_class.reveal = reveal
    school_class.free_practice = free_practice
    db.commit()


def set_joining(db: Session, school_class: SchoolClass, *, is_open: bool) -> None:
    """Open or close joining. Opening always makes a new code."""
    school_class.join_code = _new_code() if is_open else None
    db.commit()


def set_archived(db: Session, owner: User, school_class: SchoolClass, *, is_archived: bool) -> None:
    """An archived class gives its students no right. Nothing is removed."""
    rights.require(rights.may_govern(owner, school_class.id))
    school_class.archived_at = now() if is_archived else None
    db.commit()
