"""Erases students and classes. A teacher never erases what belongs to another teacher's class."""

import re
from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.classroom import names, rights
from grader.classroom.people import slips
from grader.store import database
from grader.store.assignments import Assignment, ChosenStudent, Extension, ManualMark, MarkChange
from grader.store.calls import Call
from grader.store.class_tasks import ClassTask, TaskKind
from grader.store.consoles import Console
from grader.store.credentials import SentForm
from grader.store.drafts import Draft
from grader.store.hand_marks import HandMark
from grader.store.people import Enrolment, Group, GroupMember, Role, SchoolClass, User
from grader.store.platforms import Course, CourseMember, GradeColumn, OutgoingMark
from grader.store.sittings import LateText, Seat, SittingEvent
from grader.store.work import Run, Submission

# The tables whose rows are about one student in one assignment.
_OF_AN_ASSIGNMENT = (
    Submission,
    Run,
    Console,
    Draft,
    Extension,
    ManualMark,
    ChosenStudent,
    HandMark,
    Call,
    Seat,
    SittingEvent,
    LateText,
)


def forget_in_tasks(db: Session, student: User, only_ids: Collection[int] | None = None) -> None:
    """Remove a student from the results of long work on their classes, or on some of them. The caller commits."""
    class_ids = only_ids or [enrolment.class_id for enrolment in student.enrolments]
    for task in db.scalars(select(ClassTask).where(ClassTask.class_id.in_(class_ids))).all():
        if task.kind is TaskKind.SLIPS:  # The other students' slips may still have to be printed.
            slips.leave_out(task, student.id)
        else:
            db.delete(task)


def _erase_account(db: Session, student: User) -> None:
    forget_in_tasks(db, student)
    for form in db.scalars(select(SentForm).where(SentForm.location.contains(f"/students/{student.id}"))).all():
        if re.search(rf"/students/{student.id}\b", form.location or ""):
            db.delete(form)
    db.flush()
    db.execute(delete(User).filter_by(id=student.id))


def _erase_from_class(db: Session, student: User, class_id: int) -> None:
    """Erase a student's enrolment in a class, with the work and the marks of its assignments."""
    assignment_ids = select(Assignment.id).filter_by(class_id=class_id)
    for table in _OF_AN_ASSIGNMENT:
        db.execute(delete(table).where(table.user_id == student.id, table.assignment_id.in_(assignment_ids)))
    group_ids = select(Group.id).filter_by(class_id=class_id)
    db.execute(delete(GroupMember).where(GroupMember.user_id == student.id, GroupMember.group_id.in_(group_ids)))
    course_ids = select(Course.id).filter_by(class_id=class_id)
    db.execute(delete(CourseMember).where(CourseMember.user_id == student.id, CourseMember.course_id.in_(course_ids)))
    column_ids = select(GradeColumn.id).where(GradeColumn.course_id.in_(course_ids))
    db.execute(delete(OutgoingMark).where(OutgoingMark.user_id == student.id, OutgoingMark.column_id.in_(column_ids)))
    db.execute(delete(MarkChange).filter_by(user_id=student.id, class_id=class_id))
    db.execute(delete(Enrolment).filter_by(user_id=student.id, class_id=class_id))


def _is_in_another_class(student: User, class_id: int) -> bool:
    return any(enrolment.class_id != class_id and not enrolment.has_left for enrolment in student.enrolments)


def _commit(db: Session) -> None:
    db.commit()
    db.expire_all()
    database.flush_log(db)


def erase_student(db: Session, teacher: User, student: User, typed_name: str) -> None:
    """Erase a student's account. If another teacher's class needs it, erase only what this teacher's classes hold."""
    names.require_typed(typed_name, student.name)
    if rights.may_end_account(teacher, student):
        _erase_account(db, student)
    else:
        forget_in_tasks(db, student, rights.ids_of_classes_taught(teacher))
        for enrolment in rights.enrolments_seen_by(teacher, student):
            _erase_from_class(db, student, enrolment.class_id)
    _commit(db)


def erase_enrolment(db: Session, enrolment: Enrolment) -> None:
    """Erase what one class holds of a student, and the account too unless another class needs it."""
    student = enrolment.user
    if _is_in_another_class(student, enrolment.class_id):
        forget_in_tasks(db, student, [enrolment.class_id])
        _erase_from_class(db, student, enrolment.class_id)
    else:
        _erase_account(db, student)
    _commit(db)


def erase_class(db: Session, school_class: SchoolClass) -> None:
    """Erase a class, the work made for its assignments, and the accounts that no other class needs."""
    query = select(User).join(Enrolment).where(Enrolment.class_id == school_class.id, Enrolment.role == Role.STUDENT)
    for student in db.scalars(query).all():
        if _is_in_another_class(student, school_class.id):
            _erase_from_class(db, student, school_class.id)
        else:
            _erase_account(db, student)
    db.execute(delete(SchoolClass).filter_by(id=school_class.id))
    _commit(db)


def erase_own_class(db: Session, owner: User, school_class: SchoolClass, typed_name: str) -> None:
    rights.require(rights.may_govern(owner, school_class.id))
    names.require_typed(typed_name, school_class.name)
    erase_class(db, school_class)
