"""Gives out what is stored about students, to the teachers who are entitled to it."""

import io
import json
import zipfile
from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, inspect, select
from sqlalchemy.orm import Session, undefer

from grader.classroom import rights
from grader.classroom.assignments import finding
from grader.classroom.marks import computing
from grader.grading.source import looks_like_sql
from grader.store.assignments import Assignment, ChosenStudent, Extension, ManualMark, MarkChange
from grader.store.columns import Base
from grader.store.consoles import Console, ScratchFile
from grader.store.credentials import ApiToken, Login
from grader.store.drafts import Draft
from grader.store.people import Enrolment, Group, GroupMember, Identity, User
from grader.store.work import Comment, Run, Submission

_SECRET_OR_TECHNICAL = {"password_hash", "token", "owner", "digest", "lane", "browser", "editor"}
_STORED_AS_JSON = {"report", "fault", "before", "after", "request", "session"}


def _fields(row: Base) -> dict[str, object]:
    fields = {}
    for column in inspect(type(row)).local_table.columns:
        if column.name not in _SECRET_OR_TECHNICAL:
            value = getattr(row, column.name)
            fields[column.name] = json.loads(value) if value and column.name in _STORED_AS_JSON else value
    return fields


def _conditions(class_ids: Collection[int]) -> dict[Any, list[ColumnElement[bool]]]:
    """Return each table that has rows about a student, with the conditions on those that these classes may have."""
    assignment_ids = select(Assignment.id).where(Assignment.class_id.in_(class_ids))
    return {
        Identity: [],
        Login: [],
        ApiToken: [],
        Enrolment: [Enrolment.class_id.in_(class_ids)],
        GroupMember: [GroupMember.group_id.in_(select(Group.id).where(Group.class_id.in_(class_ids)))],
        ChosenStudent: [ChosenStudent.assignment_id.in_(assignment_ids)],
        Extension: [Extension.assignment_id.in_(assignment_ids)],
        ManualMark: [ManualMark.assignment_id.in_(assignment_ids)],
        MarkChange: [MarkChange.class_id.in_(class_ids)],
        Submission: [rights.is_work_of(class_ids, Submission)],
        Run: [rights.is_work_of(class_ids, Run)],
        Console: [rights.is_work_of(class_ids, Console), Console.file_id.is_(None)],
        Draft: [rights.is_work_of(class_ids, Draft)],
    }


def _record(db: Session, student: User, class_ids: Collection[int]) -> dict[str, Any]:
    classes = [enrolment.school_class for enrolment in student.enrolments if enrolment.class_id in class_ids]
    marks = [
        {"class": school_class.name, "assignment": mark.terms.assignment.title, "mark": mark.label.en}
        for school_class in classes
        for mark in computing.table(db, finding.of_class(db, school_class.id), [student]).values()
        if mark.is_given
    ]
    record: dict[str, Any] = {
        "account": _fields(student),
        "classes": [{"id": school_class.id, "name": school_class.name} for school_class in classes],
        "marks": marks,
    }
    for table, conditions in _conditions(class_ids).items():
        rows = db.scalars(select(table).filter_by(user_id=student.id).where(*conditions).options(undefer("*")))
        record[table.__tablename__] = [_fields(row) for row in rows]
    # A teacher learns only that a student has scratch files. The student downloads them from their own page.
    dates = db.scalars(select(ScratchFile.created_at).filter_by(user_id=student.id))
    record["scratch_files"] = [{"created_at": date} for date in dates]
    comments = select(Comment).join(Submission).where(Submission.user_id == student.id)
    record["comments"] = [_fields(row) for row in db.scalars(comments.where(rights.is_work_of(class_ids, Submission)))]
    return record


def as_zip(
    db: Session,
    students: Sequence[User],
    class_ids: Collection[int],
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> bytes:
    """Return a zip with a folder for each student: what these classes may see as JSON, and each program as a file."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as zipped:
        for done, student in enumerate(students, 1):
            record = _record(db, student, class_ids)
            text = json.dumps(record, default=str, ensure_ascii=False, indent=1)
            zipped.writestr(f"{student.username}/data.json", text)
            for submission in record["submissions"]:
                suffix = ".sql" if looks_like_sql(submission["code"]) else ".py"
                name = f"{student.username}/{submission['slug']}/{submission['id']}{suffix}"
                zipped.writestr(name, submission["code"])
            progress(done, len(students))
    return stream.getvalue()
