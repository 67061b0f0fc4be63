"""Finds the table in a sheet or in text: its separator, its header and its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.roster import cells, headings, sheets, whole_names
from grader.classroom.roster.sheets import Rows

_SEPARATORS = "\t;,|"
_MAX_HEADER_LINE = 50
# A line typed with spaces only, such as `1 ABADIE Léa F 01/02/2010`.
_NAME_AMONG_DETAILS = re.compile(
    r"(?P<before>(?:[^\s\d]*\d\S* )*)"
    r"(?P<name>[^\s\d@]+(?: [^\s\d@]+)+?)"
    r"(?P<sex> [FGHM])?"
    r"(?P<after>(?: -)? [^\s\d@]*[\d@].*)?"
)
_MAX_TYPED_LINE = 200


@dataclass(frozen=True)
class Row:
    """A row that is not blank. `line` counts from 1, as an editor or a spreadsheet does."""

    line: int
    cells: list[str]

    def cell(self, index: int) -> str:
        """Return the cell of this column, which is empty if the row is too short."""
        return self.cells[index] if 0 <= index < len(self.cells) else ""

    @property
    def filled_cells(self) -> list[str]:
        """Return the cells that are not empty."""
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Table:
    """The rows of a sheet. `titles` are those above the header, and `body` those below it."""

    titles: list[Row]
    header: Row | None
    body: list[Row]

    def heading(self, index: int) -> str:
        """Return the heading of this column, which is empty if there is no header."""
        return self.header.cell(index) if self.header else ""

    @property
    def known_headings(self) -> int:
        """Return how many of the headings we know."""
        return _count_headings(self.header) if self.header else 0


def filled_columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    """Return the cells that are not empty, by column, from left to right."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(index, []).append(cell)
    return dict(sorted(columns.items()))


def split_at_best_separator(text: str) -> Rows:
    """Split text at the separator that gives the best header or, with no header, that half of the lines have."""
    candidates = [sheets.split_text(text, separator) for separator in _SEPARATORS]
    return max(candidates, key=_rate_split)


def _rate_split(rows: Rows) -> tuple[int, int, bool]:
    numbered = _number(rows)
    header = _find_known_header(numbered)
    if header:
        return _count_headings(header), len(header.cells), True
    split_rows = [row for row in numbered if len(row.cells) > 1]
    other_rows = [row for row in numbered if len(row.cells) == 1 and not cells.is_remark(row.cells[0])]
    is_split = bool(split_rows) and len(split_rows) >= len(other_rows)
    return 0, 0, is_split


def find_table(rows: Rows) -> Table:
    """Tell the header from the rows above and below it."""
    numbered = _number(rows)
    header = _find_known_header(numbered) or _find_unknown_header(numbered)
    if header is None:
        return Table([], None, _give_details_their_columns(numbered))
    position = numbered.index(header)
    return Table(numbered[:position], header, numbered[position + 1 :])


def _number(rows: Rows) -> list[Row]:
    return [Row(line, row) for line, row in enumerate(rows, 1) if row]


def _count_headings(row: Row) -> int:
    return sum(1 for cell in set(row.filled_cells) if headings.is_heading(cell))


def _find_known_header(rows: list[Row]) -> Row | None:
    """Return the first of the rows that have the most headings that we know."""
    candidates = [row for row in rows[:_MAX_HEADER_LINE] if _could_be_header(row, rows)]
    with_names = [row for row in candidates if any(map(headings.is_name_heading, row.cells))]
    return max(with_names or candidates, key=_count_headings, default=None)


def _could_be_header(row: Row, rows: list[Row]) -> bool:
    """Tell whether the row may be the header. One heading proves little, since a student may be called `NOM`."""
    count = _count_headings(row)
    has_digit = any(map(cells.has_digit, row.cells))
    if not any(map(headings.is_name_heading, row.cells)):
        return count > 1 and not has_digit
    if count > 1 and not has_digit:
        return True
    is_footer = len(rows) > 1 and row is rows[-1]
    if is_footer:
        return False
    return len(row.filled_cells) == 1 or not _is_like_the_others(row, rows)


def _is_like_the_others(row: Row, rows: list[Row]) -> bool:
    """Tell whether each cell of the row is written as some other cell of its column is."""
    other_rows = [other for other in rows[:_MAX_HEADER_LINE] if other is not row]
    for index, cell in enumerate(row.cells):
        column = [other.cell(index) for other in other_rows]
        if cell and _style(cell) not in map(_style, column):
            return False
        # `Name` above `Ana Roux` is a heading, although both are plain words.
        if headings.is_heading(cell) and not cell.isupper() and cells.most(column, cells.has_several_words):
            return False
    return True


def _style(cell: str) -> str:
    """Return a word for how the cell is written, to compare it with another."""
    if not cell:
        return "empty"
    if not cells.could_be_name(cell):
        return "detail"
    if len(cell) == 1:
        return "letter"
    if whole_names.shows_its_order(cell):
        return "whole name"
    return "capitals" if cell.isupper() else "words"


def _find_unknown_header(rows: list[Row]) -> Row | None:
    """Return the first row with several cells if it has only words, and one is above a column of dates or numbers."""
    wide_rows = [row for row in rows if len(row.filled_cells) > 1]
    if len(wide_rows) < 3:
        return None
    first_row, *other_rows = wide_rows
    if any(map(cells.has_digit, first_row.cells)) or any(map(whole_names.shows_its_order, first_row.cells)):
        return None
    for index, cell in enumerate(first_row.cells):
        if cells.looks_like_name(cell) and all(_style(row.cell(index)) == "detail" for row in other_rows):
            return first_row
    return None


def _give_details_their_columns(rows: list[Row]) -> list[Row]:
    """Cut a single column of lines like `ABADIE Léa 1G3` into what is before the name, the name, and what is after."""
    if any(len(row.cells) > 1 for row in rows):
        return rows
    if not cells.most([row.cells[0] for row in rows], _has_details):
        return rows
    return [Row(row.line, _cut_around_name(row.cells[0])) for row in rows]


def _has_details(line: str) -> bool:
    before, _, *after = _cut_around_name(cells.without_row_number(line))
    return bool(before) or any(after)


def _cut_around_name(line: str) -> list[str]:
    match = _NAME_AMONG_DETAILS.fullmatch(line) if len(line) <= _MAX_TYPED_LINE else None
    if match is None:
        return ["", line]
    return [part.strip(" -()") for part in match.groups("")]
