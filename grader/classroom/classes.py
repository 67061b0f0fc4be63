"""Classes, their join codes and their students. A teacher reaches a class through `taught` alone."""

import functools
import heapq
import re
import secrets
import zoneinfo
from typing import TypeVar

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.classroom import accounts, names
from grader.classroom.errors import NotFoundError, RefusedError
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.class_tasks import ClassTask, TaskKind
from grader.store.columns import now
from grader.store.people import Invitation, SchoolClass, User
from grader.store.work import Regrade

MAX_STUDENTS = 500
# No two look alike on a projector, and without vowels they spell no word.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ34679"
_CODE_LENGTH = 8

_OfClass = TypeVar("_OfClass", User, Assignment, Regrade, ClassTask)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def create(db: Session, teacher: User, name: str) -> SchoolClass:
    school_class = SchoolClass(name=names.clean(name), join_code=_new_code(), teachers=[teacher])
    db.add(school_class)
    db.commit()
    return school_class


def of_teacher(db: Session, teacher: User) -> list[SchoolClass]:
    found = db.scalars(select(SchoolClass).where(SchoolClass.teachers.contains(teacher)))
    return sorted(found, key=lambda each: names.fold(each.name))


def taught(db: Session, teacher: User, class_id: int | None) -> SchoolClass:
    school_class = db.get(SchoolClass, class_id) if class_id else None
    if not school_class or teacher not in school_class.teachers:
        raise NotFoundError
    return school_class


def taught_row(db: Session, teacher: User, table: type[_OfClass], row_id: int) -> _OfClass:
    row = db.get(table, row_id)
    if not row:
        raise NotFoundError
    taught(db, teacher, row.class_id)
    return row


def student_of(db: Session, teacher: User, student_id: int) -> User:
    return taught_row(db, teacher, User, student_id)


def _alphabetical(student: User) -> tuple[str, str, int]:
    return names.fold(student.last_name), names.fold(student.first_name), student.id


def students(db: Session, school_class: SchoolClass, *, archived_too: bool = False) -> list[User]:
    """In the order of the class list, with those who are not in it at their alphabetical place."""
    found = db.scalars(select(User).where(User.class_id == school_class.id).order_by(User.rank, User.id))
    kept = [each for each in found if archived_too or not each.archived_at]
    others = sorted((each for each in kept if each.rank is None), key=_alphabetical)
    return list(heapq.merge((each for each in kept if each.rank is not None), others, key=_alphabetical))


def with_code(db: Session, typed: str) -> SchoolClass | None:
    code = re.sub("[^A-Z0-9]", "", typed.upper())
    return db.scalar(select(SchoolClass).where(SchoolClass.join_code == code, SchoolClass.archived_at.is_(None)))


def join(db: Session, code: str, first_name: str, last_name: str, password: str) -> User:
    school_class = with_code(db, code)
    if not school_class:
        raise RefusedError(say("No class has this code. Ask your teacher for it."))
    db.commit()  # This gives the connection back, since the wait for a hash can be long.
    student = accounts.add_user(db, first_name, last_name, accounts.hash_password(password), school_class.id)
    others = [each for each in students(db, school_class, archived_too=True) if each is not student]
    if names.key(student.name) in {names.key(each.name) for each in others}:
        raise RefusedError(say("This name is already in the class. If it is you, log in. If not, add an initial."))
    require_room(db, school_class, 0)
    db.commit()
    return student


def configure(
    db: Session, school_class: SchoolClass, name: str, zone: str, *, reveal: bool, free_practice: bool
) -> None:
    if zone not in zones():
        raise RefusedError(say("Choose a time zone from the list."))
    school_class.name, school_class.zone = names.clean(name), zone
    school_class.reveal, school_class.free_practice = reveal, free_practice
    db.commit()


@functools.cache
def zones() -> list[str]:
    return sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone or zone == "UTC")


def set_joining(db: Session, school_class: SchoolClass, *, is_open: bool) -> None:
    """Opening always makes a new code."""
    school_class.join_code = _new_code() if is_open else None
    db.commit()


def set_archived(db: Session, target: SchoolClass | User, *, is_archived: bool) -> None:
    """Nobody archived can log in. Nothing is removed."""
    target.archived_at = now() if is_archived else None
    db.commit()


def share(db: Session, school_class: SchoolClass, username: str) -> None:
    colleague = accounts.find(db, username)
    if not colleague or not colleague.is_teacher:
        raise RefusedError(say("No teacher has this username."))
    if colleague not in school_class.teachers:
        school_class.teachers.append(colleague)
    db.commit()


def unshare(db: Session, school_class: SchoolClass, username: str) -> None:
    remaining = [each for each in school_class.teachers if each.username != username]
    if not remaining:
        raise RefusedError(say("A class needs one teacher at least."))
    school_class.teachers = remaining
    db.execute(delete(Invitation).where(Invitation.class_id == school_class.id))  # Or they could come back by one.
    db.commit()


def rename(db: Session, student: User, first_name: str, last_name: str, external_id: str) -> None:
    """The username stays."""
    student.first_name, student.last_name = names.clean(first_name), names.clean(last_name, required=False)
    student.external_id = names.clean(external_id, required=False) or None
    db.commit()


def move(db: Session, student: User, target: SchoolClass) -> None:
    if student.class_id != target.id:
        require_room(db, target, 1)
        drop_data_zips(db, student.class_id)
        student.school_class, student.rank = target, None
        db.commit()


def drop_data_zips(db: Session, class_id: int | None) -> None:
    """Remove the zips that were made of a class's data, when a student leaves it. The caller commits."""
    db.execute(delete(ClassTask).filter_by(class_id=class_id, kind=TaskKind.DATA))


def require_room(db: Session, school_class: SchoolClass, newcomers: int) -> None:
    if db.execute(select(func.count()).where(User.class_id == school_class.id)).scalar_one() + newcomers > MAX_STUDENTS:
        raise RefusedError(say("A class may have %(most)s students at most.", most=MAX_STUDENTS))
