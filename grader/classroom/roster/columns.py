"""Guesses what each column of a table means, from its heading or else from its cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.classroom import names
from grader.classroom.roster import cells, headings, tables, whole_names
from grader.classroom.roster.model import NAME_MEANINGS, Meaning, Meanings
from grader.classroom.roster.tables import Row, Table
from grader.i18n import Text, say

# A column is judged by its first rows, which bounds the work on a large file.
_JUDGED_ROWS = 200
# With fewer cells than this, order and repetition may be chance.
_ENOUGH_CELLS = 3

_FilledColumns = dict[int, list[str]]


@dataclass(frozen=True)
class Guess:
    """The meanings that the columns seem to have, and notes on those that are doubtful."""

    meanings: dict[int, Meaning]
    notes: list[Text] = field(default_factory=list)


def guess_meanings(table: Table) -> Guess:
    """Guess the meaning of every column that is of use."""
    if table.header is None:
        return _guess_without_header(table)
    headed = headings.find_columns(table.header.cells)
    others = {index: meaning for meaning, index in headed.items() if meaning not in NAME_MEANINGS}
    name_guess = _guess_names_under_header(table, headed)
    return Guess(others | name_guess.meanings, name_guess.notes)


def notes_on_unused_names(table: Table, meanings: Meanings) -> list[Text]:
    """Return a note for each column that looks like names and is ignored."""
    columns = _judged_columns(table)
    name_like = _name_like_columns(table)
    notes = []
    for index in columns:
        if meanings.get(index, Meaning.IGNORED) != Meaning.IGNORED:
            continue
        is_category = table.header is not None and _is_repetitive(columns[index])
        holds_names = index in name_like and not is_category
        if holds_names or headings.is_name_heading(table.heading(index)):
            notes.append(say("Column %(column)s looks like names, but was not used.", column=_label(table, index)))
    return notes


def _label(table: Table, index: int) -> str:
    """Return the column as a note names it: its number, then its heading if it has one."""
    heading = table.heading(index)[: names.MAX_NAME]
    return f"{index + 1} (`{heading}`)" if heading else str(index + 1)


def _judged_rows(table: Table) -> list[Row]:
    """Return the first rows of the body, without the titles and footers that stand alone on theirs."""
    rows = table.body[:_JUDGED_ROWS]
    return [row for row in rows if len(row.filled_cells) > 1 or not _is_title(row.filled_cells[0])]


def _is_title(cell: str) -> bool:
    return cells.is_remark(cells.without_row_number(cell))


def _judged_columns(table: Table) -> _FilledColumns:
    return tables.filled_columns(_judged_rows(table))


def _name_like_columns(table: Table) -> _FilledColumns:
    """Return the columns whose cells look like names, unless their heading says that they are something else."""
    name_like = {}
    for index, values in _judged_columns(table).items():
        heading = table.heading(index)
        if headings.is_heading(heading) and not headings.is_name_heading(heading):
            continue
        other_values = [value for value in values if not cells.looks_like_name(value)]
        if 2 * len(other_values) <= len(values):
            name_like[index] = [cells.without_row_number(value) for value in values]
    # Beside names that have capitals, a column that has none holds logins or comments.
    with_capitals = {index: values for index, values in name_like.items() if not all(map(str.islower, values))}
    return with_capitals or name_like


def _candidate_columns(table: Table) -> _FilledColumns:
    """Return the columns that look like names and that half of the rows fill, as the students' names would."""
    row_count = len(_judged_rows(table))
    return {index: values for index, values in _name_like_columns(table).items() if 2 * len(values) >= row_count}


def _is_repetitive(values: Sequence[str]) -> bool:
    """Tell whether few values come again and again, as a subject or a level does."""
    return len(values) >= _ENOUGH_CELLS and 2 * len(set(values)) < len(values)


def _guess_names_under_header(table: Table, headed: dict[Meaning, int]) -> Guess:
    last = headed.get(Meaning.LAST)
    first = headed.get(Meaning.FIRST)
    if last is not None and first is not None:
        return Guess({last: Meaning.LAST, first: Meaning.FIRST})
    for order in (Meaning.LAST_FIRST, Meaning.FIRST_LAST):
        if order not in headed:
            continue
        whole = headed[order]
        if first is not None and not _repeats_column(table, whole, first):
            return Guess({whole: Meaning.LAST, first: Meaning.FIRST})
        is_plain = headings.is_plain_name_heading(table.heading(whole))
        if last is not None and is_plain and not _repeats_column(table, whole, last):
            return Guess({last: Meaning.LAST, whole: Meaning.FIRST})
        return _complete_lone_column(table, whole, order)
    if last is not None:
        return _complete_lone_column(table, last, Meaning.LAST_FIRST)
    if first is not None:
        return _complete_lone_column(table, first, Meaning.FIRST)
    meanings = _guess_names_from_cells(table)
    return Guess(meanings, [_note_on_guess(table, index) for index in meanings])


def _repeats_column(table: Table, whole: int, part: int) -> bool:
    """Tell whether the column `whole` has whole names, of which the column `part` gives a part again."""
    rows = _judged_rows(table)
    repeating = [row for row in rows if set(row.cell(part).split()) < set(row.cell(whole).replace(",", " ").split())]
    filled = [row for row in repeating if row.cell(part)]
    return 2 * len(filled) > len(rows)


def _complete_lone_column(table: Table, index: int, meaning: Meaning) -> Guess:
    """Take the only column with a heading of names and, if it has half a name, the next one that looks like names."""
    values = _judged_columns(table).get(index, [])
    holds_whole_names = meaning != Meaning.FIRST and cells.most(values, cells.has_several_words)
    candidates = _candidate_columns(table)
    neighbours = [other for other in (index + 1, index - 1) if other in candidates]
    if holds_whole_names or not neighbours:
        return Guess({index: meaning})
    neighbour = neighbours[0]
    notes = [_note_on_guess(table, neighbour)]
    if meaning == Meaning.FIRST:
        return Guess({index: Meaning.FIRST, neighbour: Meaning.LAST}, notes)
    return Guess({index: Meaning.LAST, neighbour: Meaning.FIRST}, notes)


def _note_on_guess(table: Table, index: int) -> Text:
    return say("Column %(column)s was taken for names from its cells: check them.", column=_label(table, index))


def _guess_without_header(table: Table) -> Guess:
    meanings = _guess_names_from_cells(table)
    is_order_shown = all(_shows_order(row, meanings) for row in _judged_rows(table))
    notes = []
    if meanings and not is_order_shown:
        notes.append(say("The list has no header: check that last and first names are the right way round."))
    for meaning, test in ((Meaning.GROUP, cells.looks_like_class), (Meaning.ROLE, cells.looks_like_role)):
        for index, values in _judged_columns(table).items():
            if index not in meanings and cells.most(values, test):
                meanings[index] = meaning
                break
    return Guess(meanings, notes)


def _shows_order(row: Row, name_meanings: Meanings) -> bool:
    name = " ".join(cells.without_row_number(row.cell(index)) for index in name_meanings)
    return whole_names.shows_its_order(name)


def _guess_names_from_cells(table: Table) -> dict[int, Meaning]:
    """Pick a column of whole names, or two columns for last and first names, or none."""
    candidates = _candidate_columns(table)
    if len(_judged_columns(table)) > 2:
        candidates = _without_common_nouns(candidates)
    for index, values in candidates.items():
        if cells.most(values, whole_names.shows_its_order):
            return {index: _guess_order(values)}
    varied = {index: values for index, values in candidates.items() if not _is_repetitive(values)}
    for index, values in varied.items():
        if len(values) >= _ENOUGH_CELLS and all(map(cells.has_several_words, values)):
            return {index: _guess_order(values)}
    if len(varied) >= 2:
        candidates = varied
    if len(candidates) >= 2:
        left, right = list(candidates)[:2]
        if _is_in_capitals(candidates[right]) and not _is_in_capitals(candidates[left]):
            return {left: Meaning.FIRST, right: Meaning.LAST}
        return {left: Meaning.LAST, right: Meaning.FIRST}
    return {index: _guess_order(values) for index, values in candidates.items()}


def _without_common_nouns(candidates: _FilledColumns) -> _FilledColumns:
    """Keep the columns that are written with capitals or wholly without: a wide table may be about anything."""
    return {
        index: values
        for index, values in candidates.items()
        if all(map(str.islower, values)) or cells.most(values, _is_proper_noun)
    }


def _is_proper_noun(value: str) -> bool:
    return cells.looks_like_name(value) and not value.islower()


def _is_in_capitals(values: Sequence[str]) -> bool:
    return cells.most(values, whole_names.is_in_capitals)


def _guess_order(values: Sequence[str]) -> Meaning:
    """Guess whether whole names start with the last name."""
    shown = [value for value in values if whole_names.shows_its_order(value)]
    if shown:
        last_comes_first = cells.most(shown, whole_names.starts_with_last_name)
    else:
        # A class list is sorted by last name, and software that writes one letter case puts the last name first.
        folded = [names.fold(value) for value in values]
        is_sorted = len(folded) >= _ENOUGH_CELLS and folded == sorted(folded)
        last_comes_first = is_sorted or cells.most(values, str.isupper) or cells.most(values, str.islower)
    return Meaning.LAST_FIRST if last_comes_first else Meaning.FIRST_LAST
