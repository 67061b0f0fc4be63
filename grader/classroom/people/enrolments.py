"""The students of a class."""

import heapq
from collections import Counter
from collections.abc import Sequence

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session, contains_eager

from grader.classroom import locking, names, rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.people import accounts
from grader.i18n import say
from grader.store.class_tasks import ClassTask, TaskKind
from grader.store.columns import now
from grader.store.people import Enrolment, Role, User

MAX_STUDENTS = 500


def _alphabetical(enrolment: Enrolment) -> tuple[str, str, int]:
    student = enrolment.user
    return names.fold(student.last_name), names.fold(student.first_name), student.id


def of_class(db: Session, class_id: int, *, with_identities: bool = False) -> list[Enrolment]:
    """Return all of a class's enrolments of students, past ones included.

    They are in the order of the class list. Those who are not in that list come at their alphabetical place.
    """
    with_user = contains_eager(Enrolment.user)
    query = select(Enrolment).join(User).where(Enrolment.class_id == class_id, Enrolment.role == Role.STUDENT)
    query = query.options(with_user.selectinload(User.identities) if with_identities else with_user)
    enrolments = db.scalars(query.order_by(Enrolment.rank, Enrolment.user_id)).all()
    listed = [enrolment for enrolment in enrolments if enrolment.rank is not None]
    unlisted = sorted((enrolment for enrolment in enrolments if enrolment.rank is None), key=_alphabetical)
    return list(heapq.merge(listed, unlisted, key=_alphabetical))


def students(db: Session, class_id: int, *, archived_too: bool = False, with_identities: bool = False) -> list[User]:
    """Return a class's students, in the order of its list. Those who were moved to another class are never included."""
    enrolments = of_class(db, class_id, with_identities=with_identities)
    if archived_too:
        return [enrolment.user for enrolment in enrolments if not enrolment.has_left]
    return [enrolment.user for enrolment in enrolments if not enrolment.archived_at]


def not_in_list(db: Session, class_id: int) -> list[User]:
    """Return the students whom the list that gave a class its order did not have. With no such list, there are none."""
    present = [enrolment for enrolment in of_class(db, class_id) if not enrolment.archived_at]
    unlisted = [enrolment.user for enrolment in present if enrolment.rank is None]
    return unlisted if len(unlisted) < len(present) else []


def namesakes(students: Sequence[User]) -> list[User]:
    """Return those of these students whose name another of them has too."""
    counts = Counter(student.name.casefold() for student in students)
    return [student for student in students if counts[student.name.casefold()] > 1]


def seen_by(db: Session, teacher: User, student_id: int, class_id: int | None = None) -> Enrolment:
    """Return a student's enrolment in that class of a teacher, or else in the likeliest one. Or raise NotFoundError."""
    student = db.get(User, student_id)
    enrolments = rights.enrolments_seen_by(teacher, student) if student else []
    enrolments = [enrolment for enrolment in enrolments if class_id in (None, enrolment.class_id)]
    if not enrolments:
        raise NotFoundError
    return min(enrolments, key=lambda enrolment: (enrolment.has_left, not enrolment.is_active))


def require_room(db: Session, class_id: int) -> None:
    """Refuse if a class has too many students, with those that this transaction has added."""
    is_there = (Enrolment.class_id == class_id, Enrolment.role == Role.STUDENT, ~Enrolment.has_left)
    if db.execute(select(func.count()).where(*is_there)).scalar_one() > MAX_STUDENTS:
        raise RefusedError(say("A class may have %(most)s students at most.", most=MAX_STUDENTS))


def add_student(db: Session, class_id: int, first_name: str, last_name: str, password_hash: str) -> User:
    """Add a new account to a class. The caller commits."""
    student = accounts.add_user(db, first_name, last_name, password_hash, is_teacher=False)
    put_in_class(student, class_id)
    return student


def put_in_class(student: User, class_id: int) -> Enrolment:
    """Enrol a student in one more class, or bring them back to it. The caller commits."""
    enrolment = student.enrolment_in(class_id)
    if not enrolment:
        enrolment = Enrolment(class_id=class_id, role=Role.STUDENT)
        student.enrolments.append(enrolment)
    enrolment.archived_at = None
    enrolment.has_left = False
    return enrolment


def add_to_class(db: Session, teacher: User, student: User, class_id: int) -> None:
    """Enrol one of a teacher's students in another of their classes too."""
    rights.require(rights.may_change_account(teacher, student) and rights.may_teach(teacher, class_id))
    locking.lock_class(db, class_id)
    db.expire(student)
    put_in_class(student, class_id)
    require_room(db, class_id)
    db.commit()


def set_archived(db: Session, enrolment: Enrolment, *, is_archived: bool) -> None:
    """An archived student has no right in the class, and leaves its gradebook. Nothing is removed."""
    rights.require(not enrolment.has_left)
    enrolment.archived_at = now() if is_archived else None
    db.commit()


def drop_data_zips(db: Session, class_id: int) -> None:
    """Remove the zips that were made of a class's data, when a student leaves it. The caller commits."""
    db.execute(delete(ClassTask).filter_by(class_id=class_id, kind=TaskKind.DATA))
