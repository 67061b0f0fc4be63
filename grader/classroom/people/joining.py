"""Joining a class by its code, without making a second account for somebody who has one."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from grader.classroom import locking, names
from grader.classroom.errors import RefusedError
from grader.classroom.people import accounts, classes, enrolments
from grader.i18n import Text, say
from grader.store.people import Enrolment, Role, SchoolClass, User


class AccountExistsError(RefusedError):
    """The newcomer probably has an account. If `is_certain` is false, they may say that they are somebody else."""

    def __init__(self, text: Text, *, is_certain: bool) -> None:
        super().__init__(text)
        self.is_certain = is_certain


def class_to_join(db: Session, code: str) -> SchoolClass:
    school_class = classes.with_code(db, code)
    if not school_class:
        raise RefusedError(say("No class has this code. Ask your teacher for it."))
    return school_class


def _require_newcomer(db: Session, class_id: int, name: str, *, says_is_new: bool) -> None:
    """Look for the name in this class, and in the other classes of its teachers."""
    teacher_ids = select(Enrolment.user_id).where(Enrolment.class_id == class_id, Enrolment.role != Role.STUDENT)
    sibling_class_ids = select(Enrolment.class_id).where(Enrolment.user_id.in_(teacher_ids))
    query = select(Enrolment.class_id, Enrolment.listed_as, User.first_name, User.last_name).join(User)
    is_near = or_(Enrolment.class_id == class_id, Enrolment.class_id.in_(sibling_class_ids))
    key = names.key(name)
    is_possible = False
    for row in db.execute(query.where(Enrolment.role == Role.STUDENT, is_near)):
        known_keys = {names.key(f"{row.first_name} {row.last_name}"), row.listed_as} - {None}
        if row.class_id != class_id:
            is_possible |= key in known_keys
        elif key in known_keys:
            text = say(
                "This name is already in the class. If it is you, log in: your teacher can give you a password. "
                "If not, add an initial."
            )
            raise AccountExistsError(text, is_certain=True)
        else:
            is_possible |= any(names.are_alike(key, known_key) for known_key in known_keys)
    if is_possible and not says_is_new:
        text = say("There is already an account under a name like yours. If it is yours, log in to it.")
        raise AccountExistsError(text, is_certain=False)


def _whole_name(first_name: str, last_name: str) -> str:
    return f"{names.clean(first_name)} {names.clean(last_name, required=False)}"


def join_as_newcomer(
    db: Session, code: str, first_name: str, last_name: str, password: str, *, says_is_new: bool
) -> User:
    """Create a student's account in the class that has this code."""
    school_class = class_to_join(db, code)
    # A refusal then costs no hash. It is checked again under the lock.
    _require_newcomer(db, school_class.id, _whole_name(first_name, last_name), says_is_new=says_is_new)
    db.commit()  # This gives the connection back, since the wait for a hash can be long.
    password_hash = accounts.hash_password(password)
    student = add_newcomer(db, school_class, first_name, last_name, password_hash, says_is_new=says_is_new)
    db.commit()
    return student


def add_newcomer(
    db: Session, school_class: SchoolClass, first_name: str, last_name: str, password_hash: str, *, says_is_new: bool
) -> User:
    """Add a student's account to a class, unless they probably have one. The caller commits."""
    name = _whole_name(first_name, last_name)
    locking.lock_class(db, school_class.id)
    _require_newcomer(db, school_class.id, name, says_is_new=says_is_new)
    student = enrolments.add_student(db, school_class.id, first_name, last_name, password_hash)
    enrolments.require_room(db, school_class.id)
    return student


def is_in_class_of(user: User, code: str) -> bool:
    """Say whether a code is that of one of a user's own classes. It tells nothing of any other code."""
    return any(enrolment.school_class.join_code == code for enrolment in user.enrolments)


def join_with_account(db: Session, student: User, code: str) -> SchoolClass:
    """Enrol a student who is logged in. The code does not undo a teacher's archiving or move."""
    school_class = class_to_join(db, code)
    locking.lock_class(db, school_class.id)
    db.expire(student)
    enrolment = student.enrolment_in(school_class.id)
    if enrolment and enrolment.archived_at:
        raise RefusedError(say("Your teacher has taken you out of this class. Ask them to put you back."))
    enrolments.put_in_class(student, school_class.id)
    enrolments.require_room(db, school_class.id)
    db.commit()
    return school_class
