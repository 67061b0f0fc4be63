"""Writes every student's work in an assignment as one zip, with a sheet that says what each folder is."""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from grader.classroom import names, zip_names
from grader.classroom.handouts import collecting
from grader.classroom.handouts.collecting import Copy, ExerciseWork, Origin, StudentWork
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.work import submissions
from grader.exercise import paper_files
from grader.exercise.model import Exercise
from grader.exercise.paper import MAIN, Paper
from grader.i18n import GraderError, say
from grader.store.assignments import Assignment
from grader.store.class_tasks import ClassTask
from grader.store.database import Database

_STUDENTS_AT_ONCE = 10
_WIDEST_COLUMN = 50

Cell = str | int | Decimal | datetime | None


@dataclass(frozen=True)
class Order:
    """What a teacher asked for. It is stored as a task's arguments."""

    assignment_id: int
    title: str
    language: str


def arguments(assignment: Assignment, language: str) -> str:
    return json.dumps(asdict(Order(assignment.id, assignment.title, language)))


def order_of(task: ClassTask) -> Order:
    return Order(**json.loads(task.arguments))


def _folder_of(slug: str, copy: Copy, language: str) -> str:
    """Name a copy's folder. Any but that of the last submission says what it is, since it may hold no other file."""
    name = zip_names.safe(slug)
    if copy.origin is Origin.EARLIER and copy.submission:
        return say("%(name)s (gave the mark, %(number)s)", name=name, number=copy.submission.id)[language]
    if copy.origin is Origin.DRAFT:
        return say("%(name)s (draft, not handed in)", name=name)[language]
    if copy.origin is Origin.CLOSED_DRAFT:
        return say("%(name)s (typed after the close)", name=name)[language]
    return name


def _files_of(copy: Copy, exercise: Exercise | None) -> dict[str, bytes]:
    main_name = "answer.sql" if exercise and exercise.is_sql else MAIN
    return zip_names.of_files(paper_files.write(Paper.unpacked(copy.code), main_name))


def _headings(assignment: Assignment, language: str) -> list[Cell]:
    mark = say("Mark out of %(most)s", most=f"{assignment.out_of.normalize():f}")
    student = (say("Last name"), say("First name"), say("Username"), mark)
    copy = (say("Exercise"), say("What it is"), say("Folder"), say("Handed in or saved"), say("Variant"))
    return [heading[language] for heading in (*student, *copy)]


def _first_cells(work: StudentWork, exercise: ExerciseWork, language: str) -> list[Cell]:
    student, mark = work.student, work.mark
    has_final_value = mark.value is not None and not mark.is_provisional
    shown_mark = mark.value if has_final_value else mark.label[language]
    return [student.last_name, student.first_name, student.username, shown_mark, exercise.slug]


def _workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    # openpyxl takes 5 MB, which a server need not hold until it is used.
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.freeze_panes = "C2"
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column_number, names.tidy(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"  # Or openpyxl takes `=…` for a formula.
            if row_number == 1:
                cell.font = Font(bold=True)
            column = sheet.column_dimensions[cell.column_letter]
            column.width = min(max(column.width, len(str(value)) + 3), _WIDEST_COLUMN)
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


@dataclass
class _Writer:
    """Adds students to a zip, and keeps the rows of its sheet."""

    zipped: zipfile.ZipFile
    language: str
    zone: ZoneInfo
    # These are by slug. One that is gone has None.
    exercises: dict[str, Exercise | None]
    rows: list[list[Cell]]

    def add(self, work: StudentWork, student_folder: str) -> None:
        self.zipped.mkdir(student_folder, 0o755)
        for exercise in work.exercises:
            first_cells = _first_cells(work, exercise, self.language)
            if not exercise.copies:
                self.rows.append([*first_cells, say("Nothing was typed or handed in.")[self.language]])
            for copy in exercise.copies:
                folder = f"{student_folder}/{_folder_of(exercise.slug, copy, self.language)}"
                for name, content in _files_of(copy, self.exercises.get(exercise.slug)).items():
                    self.zipped.writestr(f"{folder}/{name}", content)
                local_time = copy.time.astimezone(self.zone).replace(tzinfo=None, microsecond=0)
                variant = copy.submission.variant if copy.submission else submissions.variant(work.student)
                self.rows.append([*first_cells, copy.origin.label[self.language], folder, local_time, variant])


def _assignment_of(db: Session, order: Order) -> Assignment:
    assignment = db.get(Assignment, order.assignment_id)
    if not assignment:
        raise GraderError(say("This assignment has been deleted."))
    return assignment


def perform(database: Database, catalogue: Catalogue, task: ClassTask, progress: Callable[[int, int], None]) -> bytes:
    """Make the zip that a task asks for."""
    order = order_of(task)
    stream = io.BytesIO()
    with database() as db, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as zipped:
        assignment = _assignment_of(db, order)
        students = collecting.students_of(db, assignment)
        folders = zip_names.of_students(students)
        exercises = {slug: catalogue.for_work(db, slug, assignment) for slug in assignment.slugs}
        zone = ZoneInfo(assignment.school_class.zone)
        writer = _Writer(zipped, order.language, zone, exercises, [_headings(assignment, order.language)])
        for start in range(0, len(students), _STUDENTS_AT_ONCE):
            batch = students[start : start + _STUDENTS_AT_ONCE]
            for work in collecting.of_students(db, assignment, batch):
                writer.add(work, folders[work.student.id])
            db.commit()  # This gives the connection back, since `progress` needs one.
            progress(start + len(batch), len(students))
        zipped.writestr(say("summary.xlsx")[order.language], _workbook(writer.rows))
    return stream.getvalue()
