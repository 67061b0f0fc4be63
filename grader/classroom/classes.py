"""Classes, their join codes and their students. A teacher reaches a class through `taught` alone."""

import re
import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import accounts, names
from grader.classroom.errors import NotFoundError, RefusedError
from grader.i18n import say
from grader.store.people import SchoolClass, User

MAX_STUDENTS = 500
# No two look alike on a projector, and without vowels they spell no word.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ34679"
_CODE_LENGTH = 8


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


def student_of(db: Session, teacher: User, student_id: int) -> User:
    student = db.get(User, student_id)
    if not student:
        raise NotFoundError
    taught(db, teacher, student.class_id)
    return student


def students(db: Session, school_class: SchoolClass) -> list[User]:
    found = db.scalars(select(User).where(User.class_id == school_class.id))
    return sorted(found, key=lambda each: (names.fold(each.last_name), names.fold(each.first_name), each.id))


def with_code(db: Session, typed: str) -> SchoolClass | None:
    return db.scalar(select(SchoolClass).where(SchoolClass.join_code == re.sub("[^A-Z0-9]", "", typed.upper())))


def join(db: Session, code: str, first_name: str, last_name: str, password: str) -> User:
    school_class = with_code(db, code)
    if not school_class:
        raise RefusedError(say("No class has this code. Ask your teacher for it."))
    student = accounts.add_user(db, first_name, last_name, accounts.hash_password(password), school_class.id)
    others = [each for each in students(db, school_class) if each is not student]
    if names.fold(student.name) in {names.fold(each.name) for each in others}:
        raise RefusedError(say("This name is already in the class. If it is you, log in. If not, add an initial."))
    if len(others) >= MAX_STUDENTS:
        raise RefusedError(say("A class may have %(most)s students at most.", most=MAX_STUDENTS))
    db.commit()
    return student


def configure(db: Session, school_class: SchoolClass, name: str, reveal: bool) -> None:
    school_class.name, school_class.reveal = names.clean(name), reveal
    db.commit()
