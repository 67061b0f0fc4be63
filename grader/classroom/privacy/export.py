"""Gives out what is stored about students, to the teachers who are entitled to it."""

import io
import json
import zipfile
from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, inspect, select
from sqlalchemy.orm import Session, undefer

from grader.classroom import rights, zip_names
from grader.classroom.assignments import finding
from grader.classroom.calls import queue
from grader.classroom.marks import computing
from grader.classroom.privacy.held_back import HeldBack
from grader.exercise import paper_files
from grader.exercise.paper import MAIN, Paper
from grader.grading.source import looks_like_sql
from grader.store.assignments import Assignment, ChosenStudent, Extension, ManualMark, MarkChange
from grader.store.calls import Call
from grader.store.columns import Base
from grader.store.consoles import Console, ScratchFile
from grader.store.credentials import ApiToken, Login
from grader.store.drafts import Draft
from grader.store.hand_marks import HandMark, RubricRow
from grader.store.people import Enrolment, Group, GroupMember, Identity, User
from grader.store.platforms import Course, CourseMember, GradeColumn, OutgoingMark
from grader.store.sign_on import Arrival, SignOn
from grader.store.sittings import LateText, Seat, SittingEvent
from grader.store.work import Comment, Run, Submission

_SECRET_OR_TECHNICAL = {
    "password_hash",
    "token",
    "owner",
    "digest",
    "lane",
    "browser",
    "asking_browser",
    "editor",
    "location",
    "hand_questions",
}
_STORED_AS_JSON = {"report", "fault", "before", "after", "request", "session", "failure"}


def _fields(row: Base) -> dict[str, object]:
    fields = {}
    for column in inspect(type(row)).local_table.columns:
        if column.name not in _SECRET_OR_TECHNICAL:
            value = getattr(row, column.name)
            fields[column.name] = json.loads(value) if value and column.name in _STORED_AS_JSON else value
    return fields


def _with_readable_paper(fields: dict[str, Any]) -> dict[str, Any]:
    """Put a paper's files and answers in place of its packed text. A lone program stays as it is."""
    if "code" not in fields:
        return fields
    paper = Paper.unpacked(fields["code"])
    if paper.main == fields["code"]:
        return fields
    others = {name: value for name, value in fields.items() if name != "code"}
    return others | {"files": paper.files, "answers": paper.answers}


def _ticked_items(db: Session, mark: HandMark) -> list[dict[str, object]]:
    """Return the items of the rubric that a hand mark names by their numbers. The others are the teacher's."""
    if not mark.ticked:
        return []
    rubric = select(RubricRow).filter_by(assignment_id=mark.assignment_id, slug=mark.slug, question=mark.question)
    rows = db.scalars(rubric.where(RubricRow.number.in_(mark.ticked_numbers), ~RubricRow.is_removed))
    return [{"text": json.loads(row.text), "points": row.points} for row in rows]


def _exported(db: Session, row: Base) -> dict[str, Any]:
    fields = _with_readable_paper(_fields(row))
    return fields | {"ticked": _ticked_items(db, row)} if isinstance(row, HandMark) else fields


def _conditions(class_ids: Collection[int]) -> dict[Any, list[ColumnElement[bool]]]:
    """Return each table that has rows about a student, with the conditions on those that these classes may have."""
    assignment_ids = select(Assignment.id).where(Assignment.class_id.in_(class_ids))
    course_ids = select(Course.id).where(Course.class_id.in_(class_ids))
    return {
        Identity: [],
        SignOn: [],
        Arrival: [],
        CourseMember: [CourseMember.course_id.in_(course_ids)],
        OutgoingMark: [OutgoingMark.column_id.in_(select(GradeColumn.id).where(GradeColumn.course_id.in_(course_ids)))],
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
        Call: [queue.is_call_of(class_ids)],
        HandMark: [HandMark.assignment_id.in_(assignment_ids)],
        Seat: [Seat.assignment_id.in_(assignment_ids)],
        SittingEvent: [SittingEvent.assignment_id.in_(assignment_ids)],
        LateText: [LateText.assignment_id.in_(assignment_ids)],
    }


def _record(db: Session, student: User, class_ids: Collection[int]) -> dict[str, Any]:
    classes = [enrolment.school_class for enrolment in student.enrolments if enrolment.class_id in class_ids]
    assignments = [assignment for school_class in classes for assignment in finding.of_class(db, school_class.id)]
    # Another teacher's marked work seals an exercise too, but is none of these classes' business.
    held_back = HeldBack.among(assignments, student, sealing_too=finding.given_to(db, student))
    marks = [
        {
            "class": mark.terms.assignment.school_class.name,
            "assignment": mark.terms.assignment.title,
            "mark": mark.label.en,
        }
        for mark in computing.table(db, assignments, [student]).values()
        if mark.is_given and not held_back.hides(mark.terms.assignment.id)
    ]
    record: dict[str, Any] = {
        "account": _fields(student),
        "classes": [{"id": school_class.id, "name": school_class.name} for school_class in classes],
        "marks": marks,
    }
    for table, conditions in _conditions(class_ids).items():
        rows = db.scalars(select(table).filter_by(user_id=student.id).where(*conditions).options(undefer("*")))
        record[table.__tablename__] = [_exported(db, row) for row in rows]
    # A teacher learns only that a student has scratch files. The student downloads them from their own page.
    dates = db.scalars(select(ScratchFile.created_at).filter_by(user_id=student.id))
    record["scratch_files"] = [{"created_at": date} for date in dates]
    comments = select(Comment).join(Submission).where(Submission.user_id == student.id)
    record["comments"] = [_fields(row) for row in db.scalars(comments.where(rights.is_work_of(class_ids, Submission)))]
    return held_back.filter(record)


def _files_of(submission: dict[str, Any]) -> dict[str, bytes]:
    """Return a submission as one file that is named by its id, or else as a folder of that name."""
    paper = (
        Paper({MAIN: submission["code"]}) if "code" in submission else Paper(submission["files"], submission["answers"])
    )
    suffix = ".sql" if looks_like_sql(paper.main) else ".py"
    if "code" in submission:
        return {f"{submission['id']}{suffix}": paper.main.encode()}
    files = zip_names.of_files(paper_files.write(paper, f"main{suffix}"))
    return {f"{submission['id']}/{name}": content for name, content in files.items()}


def as_zip(
    db: Session,
    students: Sequence[User],
    class_ids: Collection[int],
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> bytes:
    """Return a zip with a folder for each student: what these classes may see as JSON, and each submission as files."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as zipped:
        for done, student in enumerate(students, 1):
            record = _record(db, student, class_ids)
            text = json.dumps(record, default=str, ensure_ascii=False, indent=1)
            zipped.writestr(f"{student.username}/data.json", text.encode(errors="backslashreplace"))
            for submission in record["submissions"]:
                for name, content in _files_of(submission).items():
                    zipped.writestr(f"{student.username}/{submission['slug']}/{name}", content)
            progress(done, len(students))
    return stream.getvalue()
