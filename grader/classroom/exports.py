"""Marks in the dialect of each program that receives them. A missing mark is never a 0, and text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from grader.classroom.errors import RefusedError
from grader.classroom.marks import Mark
from grader.i18n import say
from grader.store.assignments import Assignment
from grader.store.people import User

Cell = str | Decimal | None


@dataclass(frozen=True)
class Gradebook:
    assignments: Sequence[Assignment]
    students: Sequence[User]
    marks: dict[tuple[int, int], Mark]

    def of_student(self, student: User) -> list[Mark]:
        return [self.marks[each.id, student.id] for each in self.assignments]

    def of_assignment(self, assignment: Assignment) -> list[Mark]:
        return [self.marks[assignment.id, each.id] for each in self.students]


def _titles(book: Gradebook) -> list[str]:
    return [f"{each.title} (/{each.out_of.normalize():f})" for each in book.assignments]


def _sheet(book: Gradebook, language: str) -> list[list[Cell]]:
    def cell(mark: Mark) -> Cell:
        is_explained = mark.value is None and (mark.is_absent or mark.is_waiting)
        return mark.label[language] if is_explained else mark.value

    rows: list[list[Cell]] = [[say("Last name")[language], say("First name")[language], *_titles(book)]]
    return rows + [[each.last_name, each.first_name, *map(cell, book.of_student(each))] for each in book.students]


def _written(cell: Cell, point: str) -> str:
    if isinstance(cell, Decimal):
        return f"{cell.normalize():f}".replace(".", point)
    return "'" + cell if cell and cell[0] in "=+-@" else cell or ""


def _csv(rows: Iterable[Iterable[Cell]], delimiter: str, point: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([_written(cell, point) for cell in row] for row in rows)
    return text.getvalue()


def xlsx(book: Gradebook, language: str) -> bytes:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = say("Marks")[language], "C2"
    for number, row in enumerate(_sheet(book, language), 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type = "s"  # Or openpyxl takes `=…` for a formula.
            if number == 1:
                cell.font = Font(bold=True)
                sheet.column_dimensions[get_column_letter(column)].width = max(18, len(str(value)) + 3)
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def french_csv(book: Gradebook, language: str) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    return _csv(_sheet(book, language), ";", ",").encode("utf-8-sig")


def moodle_csv(book: Gradebook, _language: str) -> bytes:
    """Moodle matches on an identifier, never on a name, and stops at a row or a mark that it cannot read."""
    known = [each for each in book.students if each.external_id]
    if not known:
        raise RefusedError(say("Moodle needs an identifier for each student. Import its list of participants first."))
    is_mail = all("@" in (each.external_id or "") for each in known)
    rows: list[list[Cell]] = [["Email address" if is_mail else "ID number", *_titles(book)]]
    rows += [[each.external_id, *(mark.value for mark in book.of_student(each))] for each in known]
    return _csv(rows, ",", ".").encode()


def pronote_column(marks: Sequence[Mark]) -> str:
    return "".join(_written(mark.out_of(20), ",") + "\n" for mark in marks)
