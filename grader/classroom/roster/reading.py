"""Reads a class list: from a file and the teacher's choices to the students, and notes on what was guessed."""

from collections.abc import Sequence
from dataclasses import replace

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.classroom.roster import columns, duplicates, sheets, students, tables
from grader.classroom.roster.model import Choices, Column, Entry, Meaning, Meanings, Roster
from grader.classroom.roster.students import StudentReader, UnreadableTableError
from grader.classroom.roster.tables import Table
from grader.i18n import say

__all__ = ["Choices", "Column", "Entry", "Meaning", "Roster", "read_file"]

_SAMPLES = 3
_NO_CHOICES = Choices()


def read_file(content: bytes, choices: Choices = _NO_CHOICES) -> Roster:
    """Read a workbook or a text file. Pasted text is given as UTF-8 with a byte-order mark.

    It raises `RefusedError` only if there is no table to show. Any other failure is the roster's `problem`.
    """
    if len(content) > sheets.MAX_BYTES:
        raise sheets.too_large()
    if sheets.is_workbook(content):
        return _read_workbook(content, choices)
    return _read_text(content, choices)


def _read_text(content: bytes, choices: Choices) -> Roster:
    decoded = sheets.decode(content)
    if not any(character.isalnum() for character in decoded.text):
        raise RefusedError(students.no_student())
    rows = tables.split_at_best_separator(decoded.text)
    roster = _read_table(tables.find_table(rows), choices.meanings)
    if decoded.has_certain_accents:
        return roster
    note = say("The encoding of this file is not certain: check the accents, or save it as xlsx or CSV UTF-8.")
    return replace(roster, notes=[note, *roster.notes])


def _read_workbook(content: bytes, choices: Choices) -> Roster:
    workbook = sheets.read_workbook(content)
    if not any(any(sheet.rows) for sheet in workbook):
        raise RefusedError(students.no_student())
    chosen = _choose_sheet(workbook, choices)
    roster = _read_table(tables.find_table(workbook[chosen].rows), choices.meanings)
    notes = roster.notes
    if any(any(sheet.rows) for index, sheet in enumerate(workbook) if index != chosen):
        note = say("The workbook has several sheets. Only `%(sheet)s` was read.", sheet=workbook[chosen].name)
        notes = [note, *notes]
    return replace(roster, notes=notes, sheet_names=[sheet.name for sheet in workbook], sheet=chosen)


def _choose_sheet(workbook: Sequence[sheets.Sheet], choices: Choices) -> int:
    """Return the sheet that was picked, or else the class's own, or else the first that looks most like a list."""
    if choices.sheet is not None and 0 <= choices.sheet < len(workbook):
        return choices.sheet
    filled = [index for index, sheet in enumerate(workbook) if any(sheet.rows)]
    for index in filled:
        if choices.class_name and _compact(workbook[index].name) == _compact(choices.class_name):
            return index
    return max(filled, key=lambda index: _rate_sheet(workbook[index]))


def _compact(class_name: str) -> str:
    """Return the same for `1re G3` and `1RE-G 3`."""
    return names.fold(class_name).replace(".", "")


def _rate_sheet(sheet: sheets.Sheet) -> tuple[bool, bool, bool]:
    """Rate a sheet, so that a list comes before a cover page and equal lists keep their order."""
    table = tables.find_table(sheet.rows)
    return bool(table.body), table.known_headings > 1, table.known_headings > 0


def _read_table(table: Table, chosen_meanings: Meanings | None) -> Roster:
    """Read one table, as a roster that has no sheets."""
    if chosen_meanings is None:
        guess = columns.guess_meanings(table)
        meanings = _without_needless_addresses(table, guess.meanings)
        notes = guess.notes
    else:
        meanings = chosen_meanings
        notes = []
    notes = notes + columns.notes_on_unused_names(table, meanings)
    shown_columns = _describe_columns(table, meanings)
    reader = StudentReader(table, meanings)
    try:
        entries_by_line = reader.read()
    except UnreadableTableError as error:
        return Roster([], notes, sheet_names=[], sheet=0, columns=shown_columns, problem=error.text)
    entries, duplicate_notes = duplicates.settle(entries_by_line)
    notes = notes + reader.notes + duplicate_notes
    return Roster(entries, notes, sheet_names=[], sheet=0, columns=shown_columns, problem=None)


def _without_needless_addresses(table: Table, meanings: Meanings) -> Meanings:
    """Ignore Moodle's addresses if every student has an ID number, which serves as well and says less."""
    indexes = {meaning: index for index, meaning in meanings.items()}
    if Meaning.EMAIL not in indexes or Meaning.MOODLE_ID not in indexes:
        return meanings
    student_rows = StudentReader(table, meanings).student_rows()
    if all(row.cell(indexes[Meaning.MOODLE_ID]) for row in student_rows):
        return {**meanings, indexes[Meaning.EMAIL]: Meaning.IGNORED}
    return meanings


def _describe_columns(table: Table, meanings: Meanings) -> list[Column]:
    """Describe the columns that have a cell below the header."""
    return [
        Column(index, table.heading(index), tuple(values[:_SAMPLES]), meanings.get(index, Meaning.IGNORED))
        for index, values in tables.filled_columns(table.body).items()
    ]
