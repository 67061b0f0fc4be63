"""Reads the students in the rows of a table, once the meaning of each column is known."""

from grader.classroom import names
from grader.classroom.roster import cells, headings, whole_names
from grader.classroom.roster.model import NAME_MEANINGS, Entry, Meaning, Meanings
from grader.classroom.roster.tables import Row, Table
from grader.classroom.roster.whole_names import Name
from grader.i18n import GraderError, Text, say
from grader.store.people import IdentityKind

_IDENTITY_KINDS = {
    Meaning.MOODLE_ID: IdentityKind.MOODLE_ID,
    Meaning.EMAIL: IdentityKind.EMAIL,
    Meaning.ENT: IdentityKind.ENT,
    Meaning.OTHER_ID: IdentityKind.OTHER,
}
_USABLE_NAME_MEANINGS = ({Meaning.LAST, Meaning.FIRST}, {Meaning.FIRST}, {Meaning.LAST_FIRST}, {Meaning.FIRST_LAST})


class UnreadableTableError(GraderError):
    """No student can be taken from the table with these meanings. Other meanings may do."""


class StudentReader:
    """Reads one table with one set of meanings. `notes` fills as it reads."""

    def __init__(self, table: Table, meanings: Meanings) -> None:
        self.notes: list[Text] = []
        self._table = table
        self._meanings = dict(sorted(meanings.items()))
        self._name_meanings = set(meanings.values()) & set(NAME_MEANINGS)
        self._marks_pupils = self._are_pupils_marked()

    def student_rows(self) -> list[Row]:
        """Return the rows of the body that are neither remarks nor other people."""
        return [row for row in self._table.body if not self._is_remark(row) and not self._is_other_person(row)]

    def read(self) -> dict[int, Entry]:
        """Return the students by line, or raise `UnreadableTableError`."""
        self._require_name_columns()
        for row in self._table.titles:
            self._leave_out(row)
        entries: dict[int, Entry] = {}
        for row in self._table.body:
            # With no header to mark where the list starts, whatever comes before the first name is a title.
            may_be_title = self._table.header is None and not entries
            if self._is_remark(row) or self._is_other_person(row):
                self._leave_out(row)
                self._note_other_header(row)
            elif cells.has_damaged_accent(self._name_text(row)):
                raise UnreadableTableError(_damaged_accents(row))
            elif self._holds_name(row):
                entries[row.line] = self._read_entry(row)
            elif may_be_title:
                self._leave_out(row)
            else:
                raise UnreadableTableError(_not_a_name(row, self._name_text(row)))
        if not entries:
            raise UnreadableTableError(no_student())
        if not any(entry.last_name for entry in entries.values()):
            self.notes.append(say("Each student has only one name, which was taken for a first name."))
        return entries

    def _require_name_columns(self) -> None:
        if self._name_meanings in _USABLE_NAME_MEANINGS:
            return
        if self._name_meanings:
            raise UnreadableTableError(say("Pick one column of whole names, or one of last and one of first names."))
        if all(len(row.cells) == 1 for row in self._table.body):
            raise UnreadableTableError(no_student())
        raise UnreadableTableError(say("No column of names was found. Head one `Nom` and another `Prénom`."))

    def _leave_out(self, row: Row) -> None:
        text = " ".join(row.filled_cells)[: names.MAX_NAME]
        self.notes.append(
            say("Line %(line)s was left out, as it is not a student: `%(text)s`.", line=row.line, text=text)
        )

    def _note_other_header(self, row: Row) -> None:
        """Add a note if the row is a second header that puts the last and first names in other columns."""
        headed = headings.find_columns(row.cells)
        if Meaning.LAST not in headed or Meaning.FIRST not in headed:
            return
        if self._meanings.get(headed[Meaning.LAST]) != Meaning.LAST:
            self.notes.append(say("Line %(line)s heads the columns differently: check the names below.", line=row.line))

    def _cells(self, row: Row, *meanings: Meaning) -> list[str]:
        """Return the cells of the row that have one of these meanings and are not empty."""
        values = [row.cell(index) for index, meaning in self._meanings.items() if meaning in meanings]
        return [value for value in values if value]

    def _cell(self, row: Row, meaning: Meaning) -> str:
        """Return the first cell of the row that has this meaning and is not empty."""
        values = self._cells(row, meaning)
        return values[0][: names.MAX_NAME] if values else ""

    def _joined(self, row: Row, *meanings: Meaning) -> str:
        """Join the cells that have these meanings, since a list may give two first names a column each."""
        return " ".join(cells.without_row_number(cell) for cell in self._cells(row, *meanings))

    def _name_text(self, row: Row) -> str:
        return self._joined(row, *NAME_MEANINGS)

    def _is_remark(self, row: Row) -> bool:
        """Tell whether the row is a title, a footer, a comment or a second header."""
        name_cells = self._cells(row, *NAME_MEANINGS)
        first_cell = row.filled_cells[0]
        if not name_cells:
            return cells.is_remark(first_cell)
        if all(map(headings.is_heading, name_cells)) or cells.is_remark(self._name_text(row)):
            return True
        # A footer may start in a column that has no names, as in `Total;28 inscrits`.
        return first_cell not in name_cells and cells.is_remark(first_cell) and not self._holds_name(row)

    def _are_pupils_marked(self) -> bool:
        """Tell whether a pupil's role is the rule among those that are not staff's. `Type` may head other things."""
        roles = [self._cell(row, Meaning.ROLE) for row in self._table.body]
        other_roles = [role for role in roles if role and not cells.is_staff_role(role)]
        return not cells.most(other_roles, lambda role: not cells.is_pupil_role(role))

    def _is_other_person(self, row: Row) -> bool:
        """Tell whether the row has an adult's role, or any other role where the pupils are marked as such."""
        role = self._cell(row, Meaning.ROLE)
        if not cells.has_letter(role) or cells.is_pupil_role(role):
            return False
        return self._marks_pupils or cells.is_staff_role(role)

    def _holds_name(self, row: Row) -> bool:
        name = self._read_name(row)
        if not names.fold(name.first) or max(len(name.last), len(name.first)) > names.MAX_NAME:
            return False
        # A heading vouches for an odd name, such as one with a digit, if the row has other cells.
        is_vouched_for = self._table.header is not None and len(row.filled_cells) > 1
        return is_vouched_for or cells.could_be_name(self._name_text(row))

    def _read_name(self, row: Row) -> Name:
        if Meaning.FIRST not in self._name_meanings:
            last_comes_first = Meaning.LAST_FIRST in self._name_meanings
            return whole_names.split(self._name_text(row), last_comes_first=last_comes_first)
        last = self._joined(row, Meaning.LAST)
        first = self._joined(row, Meaning.FIRST)
        if self._table.header is not None or Meaning.LAST not in self._name_meanings:
            return Name(last, first)
        # A list that was typed by hand may have a whole name in one cell, or two cells the other way round.
        if not (last and first) and whole_names.shows_its_order(last or first):
            return whole_names.split(last or first, last_comes_first=True)
        seems_reversed = whole_names.is_in_capitals(first) and not whole_names.is_in_capitals(last)
        return Name(last, first, is_guess=seems_reversed)

    def _read_entry(self, row: Row) -> Entry:
        name = self._read_name(row)
        self._note_doubts(row, name)
        identities = {}
        for meaning, kind in _IDENTITY_KINDS.items():
            if value := self._cell(row, meaning):
                identities[kind] = value
        return Entry(name.last, name.first, identities, self._cell(row, Meaning.GROUP))

    def _note_doubts(self, row: Row, name: Name) -> None:
        text = self._name_text(row)
        if cells.has_title_word(text) and not whole_names.shows_its_order(text):
            self.notes.append(say("Line %(line)s: check that `%(name)s` is a student.", line=row.line, name=text))
        elif name.is_guess:
            self.notes.append(
                say("Line %(line)s: check that `%(last)s` is the last name.", line=row.line, last=name.last)
            )
        # Excel writes `?` for a letter that Windows-1252 lacks. The teacher can mend that one name in the preview.
        if "?" in text:
            self.notes.append(_damaged_accents(row))


def no_student() -> Text:
    """Return the message for a list in which there is nobody."""
    return say("There is no student in this list: it needs a column of names, with rows below.")


def _damaged_accents(row: Row) -> Text:
    return say(
        "Line %(line)s has damaged accents, because of the file's encoding. Save the list as xlsx or CSV UTF-8.",
        line=row.line,
    )


def _not_a_name(row: Row, text: str) -> Text:
    return say("Line %(line)s does not hold a student's name: `%(text)s`.", line=row.line, text=text[: names.MAX_NAME])
