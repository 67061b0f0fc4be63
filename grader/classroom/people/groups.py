"""The groups of a class."""

from collections.abc import Collection, Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import consent, locking, names
from grader.classroom.errors import RefusedError
from grader.classroom.marks.changes import changing
from grader.classroom.people import enrolments
from grader.i18n import say
from grader.store.assignments import Assignment, Cause, ChosenGroup
from grader.store.people import Group, GroupMember, User

MAX_GROUPS = 30


def of_class(db: Session, class_id: int) -> list[Group]:
    groups = db.scalars(select(Group).filter_by(class_id=class_id))
    return sorted(groups, key=lambda group: names.fold(group.name))


def create(db: Session, class_id: int, typed_name: str) -> None:
    name = names.clean(typed_name)
    locking.lock_class(db, class_id)
    if _named(db, class_id, name):
        raise RefusedError(say("This class already has a group of that name."))
    if len(of_class(db, class_id)) >= MAX_GROUPS:
        raise RefusedError(say("A class may have %(most)s groups at most.", most=MAX_GROUPS))
    db.add(Group(class_id=class_id, name=name))
    db.commit()


def rename(db: Session, class_id: int, group_id: int | None, typed_name: str) -> None:
    name = names.clean(typed_name)
    locking.lock_class(db, class_id)
    group = next((group for group in of_class(db, class_id) if group.id == group_id), None)
    if not group:
        raise RefusedError(say("This group has been removed."))
    if _named(db, class_id, name) not in (None, group):
        raise RefusedError(say("This class already has a group of that name."))
    group.name = name
    db.commit()


def remove(db: Session, class_id: int, group_id: int | None) -> None:
    """Remove a group, unless an assignment is given to it. Its students stay in the class."""
    locking.lock_class(db, class_id)
    for group in of_class(db, class_id):
        if group.id == group_id:
            titles = db.scalars(
                select(Assignment.title).join(ChosenGroup).where(ChosenGroup.group_id == group.id)
            ).all()
            if titles:
                raise RefusedError(
                    say("This group stays, since assignments are given to it: %(titles)s.", titles=", ".join(titles))
                )
            db.delete(group)
    db.commit()


def set_members(
    db: Session, teacher: User, class_id: int, wanted: Mapping[tuple[int, int], bool], answer: consent.Answer
) -> None:
    """Put students in groups or take them out. `wanted` is by group id and student id, and the rest stays as it is."""
    with changing(db, teacher, Cause.GROUPS, [class_id], answer):
        student_ids: Collection[int] = [student.id for student in enrolments.students(db, class_id)]
        for group in of_class(db, class_id):
            for student_id in student_ids:
                is_member = student_id in group.members
                if wanted.get((group.id, student_id), is_member) == is_member:
                    continue
                if is_member:
                    del group.members[student_id]
                else:
                    group.members[student_id] = GroupMember(user_id=student_id)


def add_members(db: Session, teacher: User, class_id: int, members: Mapping[str, Collection[User]]) -> None:
    """Put students in the groups of these names, which are created if need be. Nobody leaves a group."""
    wanted: dict[tuple[int, int], bool] = {}
    for name, students in members.items():
        if not _named(db, class_id, name):
            create(db, class_id, name)
        group = _named(db, class_id, name)
        assert group
        wanted |= {(group.id, student.id): True for student in students}
    set_members(db, teacher, class_id, wanted, consent.AGREED)


def _named(db: Session, class_id: int, name: str) -> Group | None:
    return next((group for group in of_class(db, class_id) if names.fold(group.name) == names.fold(name)), None)
