"""Marks in the dialect of each program that receives them. A missing mark is never a 0, and text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy.orm import Session

from grader.classroom.assignments import finding
from grader.classroom.errors import RefusedError
from grader.classroom.marks import computing
from grader.classroom.marks.computing import Mark
from grader.classroom.people import enrolments
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.people import IdentityKind, User

Cell = str | Decimal | None

# Moodle matches all of a file's rows on one kind of identifier, under these headings.
_MOODLE_HEADINGS = {IdentityKind.MOODLE_ID: "ID number", IdentityKind.EMAIL: "Email address"}
_NAME_COLUMNS = 2


@dataclass(frozen=True)
class Gradebook:
    """The marks of a class's students in some of its assignments, by assignment id and student id."""

    assignments: Sequence[Assignment]
    students: Sequence[User]
    marks: dict[tuple[int, int], Mark]

    def of_student(self, student: User) -> list[Mark]:
        return [self.marks[assignment.id, student.id] for assignment in self.assignments]

    def of_assignment(self, assignment: Assignment) -> list[Mark]:
        return [self.marks[assignment.id, student.id] for student in self.students]

    @property
    def with_provisional_mark(self) -> list[User]:
        return [student for student in self.students if any(mark.is_provisional for mark in self.of_student(student))]

    @property
    def waiting_for_teacher(self) -> list[User]:
        return [
            student for student in self.students if any(mark.waits_for_teacher for mark in self.of_student(student))
        ]

    @property
    def moodle_kind(self) -> IdentityKind | None:
        """The kind of identifier that most students have, among those that Moodle knows."""
        counts = {kind: sum(kind in student.identities for student in self.students) for kind in _MOODLE_HEADINGS}
        kind = max(counts, key=lambda counted: counts[counted])
        return kind if counts[kind] else None

    @property
    def unknown_to_moodle(self) -> list[User]:
        kind = self.moodle_kind
        return [student for student in self.students if kind not in student.identities]


def gradebook(db: Session, class_id: int, only: Assignment | None = None) -> Gradebook:
    """Return a class's whole gradebook, or that of one assignment. It has every student, so that lists stay aligned."""
    assignments = [only] if only else finding.of_class(db, class_id)
    students = enrolments.students(db, class_id, with_identities=True)
    return Gradebook(assignments, students, computing.table(db, assignments, students))


def _titles(book: Gradebook) -> list[str]:
    return [f"{assignment.title} (/{assignment.out_of.normalize():f})" for assignment in book.assignments]


def _cell(mark: Mark, language: str) -> Cell:
    needs_a_word = mark.value is None and (mark.is_absent or mark.is_waiting or mark.waits_for_teacher)
    return mark.label[language] if needs_a_word else mark.value


def _sheet(book: Gradebook, language: str) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[say("Last name")[language], say("First name")[language], *_titles(book)]]
    namesakes = enrolments.namesakes(book.students)
    for student in book.students:
        first_name = f"{student.first_name} ({student.username})" if student in namesakes else student.first_name
        rows.append([student.last_name, first_name, *(_cell(mark, language) for mark in book.of_student(student))])
    return rows


def _written(cell: Cell, decimal_point: str) -> str:
    if cell is None:
        return ""
    if isinstance(cell, Decimal):
        return f"{cell.normalize():f}".replace(".", decimal_point)
    looks_like_a_formula = cell.startswith(("=", "+", "-", "@"))
    return "'" + cell if looks_like_a_formula else cell


def _csv(rows: Iterable[Iterable[Cell]], delimiter: str, decimal_point: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([_written(cell, decimal_point) for cell in row] for row in rows)
    return text.getvalue()


def xlsx(book: Gradebook, language: str) -> bytes:
    # openpyxl takes 5 MB, which a server need not hold until it is used.
    from openpyxl import Workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = say("Marks")[language]
    sheet.freeze_panes = "C2"
    for row_number, row in enumerate(_sheet(book, language), 1):
        for column_number, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column_number, value)
            if isinstance(value, str):
                cell.data_type = "s"  # Or openpyxl takes `=…` for a formula.
            if row_number == 1:
                cell.font = Font(bold=True)
                sheet.column_dimensions[get_column_letter(column_number)].width = max(18, len(str(value)) + 3)
    for row_number, student in enumerate(book.students, 2):
        for column_number, mark in enumerate(book.of_student(student), _NAME_COLUMNS + 1):
            if mark.is_provisional:
                sheet.cell(row_number, column_number).comment = Comment(mark.label[language], "Grader")
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def french_csv(book: Gradebook, language: str) -> bytes:
    """Write a CSV for French Excel, which needs the byte-order mark to read UTF-8."""
    return _csv(_sheet(book, language), ";", ",").encode("utf-8-sig")


def moodle_csv(book: Gradebook, _language: str) -> bytes:
    """Write a CSV for Moodle, which drops the whole file at a student or a mark that it cannot read."""
    kind = book.moodle_kind
    if not kind:
        raise RefusedError(
            say(
                "Moodle needs an identifier for each student. Import its list of participants first, "
                "or pick the column of addresses in another list's preview."
            )
        )
    rows: list[list[Cell]] = [[_MOODLE_HEADINGS[kind], *_titles(book)]]
    for student in book.students:
        if kind in student.identities:
            rows.append([student.identities[kind].value, *(mark.value for mark in book.of_student(student))])
    return _csv(rows, ",", ".").encode()


def pronote_column(marks: Sequence[Mark]) -> str:
    """Write one mark out of 20 a line, with an empty line for no mark."""
    return "".join(_written(mark.out_of(20), ",") + "\n" for mark in marks)
