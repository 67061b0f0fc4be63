"""Gives out all that is stored about students, and erases it."""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, func, inspect, select
from sqlalchemy.orm import Session, undefer

from grader.classroom import assignments, classes, marks, names
from grader.classroom.errors import RefusedError
from grader.i18n import say
from grader.store import database
from grader.store.assignments import Assignment, Extension, ManualMark, MarkChange
from grader.store.class_tasks import ClassTask
from grader.store.columns import Base, now
from grader.store.people import ApiToken, Invitation, SchoolClass, User
from grader.store.work import Comment, Draft, Run, Submission

RETENTIONS = (6, 12, 24, 36)
# How long the result of long work on a class is kept, at least. The next purge removes it.
TASK_LIFE = timedelta(hours=1)
_MONTH = timedelta(days=30.5)
_NOT_EXPORTED = {"password_hash", "token", "owner", "digest", "lane"}
_JSON = {"report", "fault", "before", "after"}


def _fields(row: Base) -> dict[str, object]:
    values = {name: getattr(row, name) for name in inspect(type(row)).columns.keys() if name not in _NOT_EXPORTED}  # noqa: SIM118
    return {name: json.loads(value) if value and name in _JSON else value for name, value in values.items()}


def _record(db: Session, student: User) -> dict[str, object]:
    found = marks.table(db, assignments.of_class(db, student.class_id), [student]).values()
    record: dict[str, object] = {
        "account": _fields(student),
        "class": student.school_class and student.school_class.name,
        "marks": [{"assignment": each.terms.assignment.title, "mark": each.label.en} for each in found],
    }
    for table in (Submission, Run, Draft, Extension, ManualMark, MarkChange, ApiToken):
        rows = db.scalars(select(table).filter_by(user_id=student.id).options(undefer("*")))
        record[table.__tablename__] = [_fields(row) for row in rows]
    comments = db.scalars(select(Comment).join(Submission).where(Submission.user_id == student.id))
    return record | {"comments": [_fields(row) for row in comments]}


def export(db: Session, students: Sequence[User], progress: Callable[[int, int], None] = lambda *_: None) -> bytes:
    """A zip with a folder a student: everything as JSON, and each submission as a `.py`."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as zipped:
        for done, student in enumerate(students, 1):
            text = json.dumps(_record(db, student), default=str, ensure_ascii=False, indent=1)
            zipped.writestr(f"{student.username}/data.json", text)
            work = select(Submission.id, Submission.slug, Submission.code).filter_by(user_id=student.id)
            for number, slug, code in db.execute(work):
                zipped.writestr(f"{student.username}/{slug}/{number}.py", code)
            progress(done, len(students))
    return stream.getvalue()


def _erase(db: Session, target: User | SchoolClass) -> None:
    if isinstance(target, User):
        classes.drop_data_zips(db, target.class_id)
    db.execute(delete(type(target)).filter_by(id=target.id))
    db.commit()
    database.flush_log(db)


def erase(db: Session, target: User | SchoolClass, confirmation: str) -> None:
    if names.key(confirmation) != names.key(target.name):
        raise RefusedError(say("To erase, type the name as it is shown. Nothing was erased."))
    _erase(db, target)


def set_retention(db: Session, school_class: SchoolClass, months: str) -> None:
    if months not in ("", *map(str, RETENTIONS)):
        raise RefusedError(say("Choose a duration from the list."))
    school_class.retention_months, school_class.configured_at = int(months) if months else None, now()
    db.commit()


def erased_at(db: Session, school_class: SchoolClass) -> datetime | None:
    """Counted from the last sign of life, and never from before the retention was chosen."""
    if not school_class.retention_months:
        return None
    signs = (
        select(func.max(func.coalesce(User.active_at, User.created_at))).where(User.class_id == school_class.id),
        select(func.max(Assignment.opens_at)).where(Assignment.class_id == school_class.id),
    )
    last = max([school_class.configured_at, *filter(None, map(db.scalar, signs))])
    return last + school_class.retention_months * _MONTH


def purge(db: Session) -> int:
    """Erases the classes and the archived students that are past their retention. Returns how many."""
    due: list[User | SchoolClass] = []
    for school_class in db.scalars(select(SchoolClass)).all():
        if (end := erased_at(db, school_class)) and end <= now():
            due.append(school_class)
        elif months := school_class.retention_months:
            for student in classes.students(db, school_class, archived_too=True):
                if (
                    student.archived_at
                    and max(student.archived_at, school_class.configured_at) + months * _MONTH <= now()
                ):
                    due.append(student)
    db.execute(delete(Invitation).where(Invitation.expires_at < now()))
    db.execute(delete(ClassTask).where(ClassTask.received_at < now() - TASK_LIFE, ClassTask.due_at.is_(None)))
    db.commit()
    for target in due:
        _erase(db, target)
    return len(due)
