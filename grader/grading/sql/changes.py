"""Compares the tables as an answer leaves them with the tables as the reference does.

Both start from the same database, so only what each changed is needed.
"""

from collections.abc import Iterator
from dataclasses import replace

from grader.grading.report import Explanation, Table, TableRow
from grader.grading.sql import results, rows, tables
from grader.grading.sql.replies import Change, Column, Definition, Reply
from grader.grading.sql.results import Mismatch
from grader.grading.wording import short, then
from grader.i18n import Text, say

# SQLite gives a column the first of these affinities whose words are in its declared type, or else `NUMERIC`.
_AFFINITIES = {
    "INTEGER": ("INT",),
    "TEXT": ("CHAR", "CLOB", "TEXT"),
    "BLOB": ("BLOB",),
    "REAL": ("REAL", "FLOA", "DOUB"),
}


def mismatch(got: Reply, expected: Reply, before: dict[str, Definition], within: float | None) -> Mismatch | None:
    """Return how the first table differs. `before` has the tables at the start, by their names in lower case.

    A new table of the student's own does not count, since an answer may go through one.
    """
    got_changes = {change.name.lower(): change for change in got.changes}
    expected_changes = {change.name.lower(): change for change in expected.changes}
    for name in [*expected_changes, *(name for name in before if name not in expected_changes)]:
        if name in expected_changes or name in got_changes:
            start = before.get(name)
            untouched = Change(start.name if start else name, start)
            if found := _of_table(got_changes.get(name, untouched), expected_changes.get(name, untouched), within):
                return _as_unwanted_change(found, untouched.name) if name not in expected_changes else found
    return None


def _as_unwanted_change(found: Mismatch, name: str) -> Mismatch:
    text = say("Your answer changes `%(table)s`, which must stay as it is here.", table=name)
    return replace(found, explanation=Explanation("sql_unwanted_change", text))


def _of_table(got: Change, expected: Change, within: float | None) -> Mismatch | None:
    name = expected.name
    if expected.definition is None:
        text = say("`%(table)s` should no longer exist afterwards.", table=name)
        return Mismatch(Explanation("sql_not_dropped", text)) if got.definition else None
    if got.definition is None:
        return Mismatch(Explanation("sql_table_absent", say("`%(table)s` should exist afterwards.", table=name)))
    if fault := next(_faults_of_definition(got.definition, expected.definition), None):
        text = then(say("`%(table)s` is not defined as expected.", table=name), fault)
        shown = (_outline(say("Expected"), expected.definition), _outline(say("Your result"), got.definition))
        return Mismatch(Explanation("sql_definition", text), shown)
    introduction = say("Afterwards, `%(table)s` does not hold the expected rows.", table=name)
    if got.is_too_large:
        return Mismatch(Explanation("sql_table_rows", then(introduction, say("Far too many are changed."))))
    # A row that only the reference removes is extra, just as one that only the student adds.
    missing, extra = rows.unmatched([*got.added, *expected.removed], [*expected.added, *got.removed], within)
    if not missing and not extra:
        return None
    text = then(introduction, results.counted(missing, extra))
    if not got.added and not got.removed:
        text = then(introduction, say("Your answer changes none of its rows."))
    columns = expected.definition.column_names
    missing, extra = ([row for row in side if len(row) == len(columns)] for side in (missing, extra))
    shown_rows = []
    if missing:
        title = say("Missing from `%(table)s`", table=name)
        shown_rows.append(tables.marked(title, columns, missing, missing, "missing"))
    if extra:
        title = say("Should not be in `%(table)s`", table=name)
        shown_rows.append(tables.marked(title, columns, extra, extra, "extra"))
    return Mismatch(Explanation("sql_table_rows", text), tuple(shown_rows))


def _faults_of_definition(got: Definition, expected: Definition) -> Iterator[Text]:
    if got.is_view != expected.is_view:
        yield say("It should be a view.") if expected.is_view else say("It should be a table, and not a view.")
    if expected.is_view:  # It is a query, so the names of its columns do not count.
        if len(got.columns) != len(expected.columns):
            yield say("Its number of columns should be %(count)s.", count=len(expected.columns))
        return
    if [name.lower() for name in got.column_names] != [name.lower() for name in expected.column_names]:
        yield say("Its columns should be `%(names)s`, in this order.", names=", ".join(expected.column_names))
        return
    if _key(got) != _key(expected):
        yield say("Check its primary key.")
    for ours, theirs in zip(got.columns, expected.columns, strict=True):
        if _affinity(ours) != _affinity(theirs):
            yield say("Check the type of `%(column)s`.", column=theirs.name)
        if _references(got, ours) != _references(expected, theirs):
            yield say("Check what `%(column)s` refers to.", column=theirs.name)
        if ours.is_required != theirs.is_required and not theirs.key_rank:
            yield say("Check `%(words)s` on `%(column)s`.", words="NOT NULL", column=theirs.name)
        if _default(ours) != _default(theirs):
            yield say("Check `%(words)s` on `%(column)s`.", words="DEFAULT", column=theirs.name)
    for names in sorted(map(sorted, _unique(got) ^ _unique(expected))):
        yield say("Check `%(words)s` on `%(column)s`.", words="UNIQUE", column=short(", ".join(names)))


def _affinity(column: Column) -> str:
    declared = column.type.upper() or "BLOB"
    return next((name for name, words in _AFFINITIES.items() if any(word in declared for word in words)), "NUMERIC")


def _key(definition: Definition) -> frozenset[str]:
    return frozenset(column.name.lower() for column in definition.columns if column.key_rank)


def _unique(definition: Definition) -> set[frozenset[str]]:
    return {frozenset(map(str.lower, names)) for names in definition.unique} - {_key(definition)}


def _references(definition: Definition, column: Column) -> set[tuple[str, ...]]:
    return {
        (key.table.lower(), key.target.lower(), key.on_update, key.on_delete)
        for key in definition.references
        if key.column.lower() == column.name.lower()
    }


def _default(column: Column) -> object:
    """Return a default value in a form that is the same for `0`, `0.0` and `FALSE`, or for either kind of quotes."""
    text = column.default or "NULL"
    if text[0] in "'\"":
        return "'" + text[1:-1]
    try:
        return float({"TRUE": "1", "FALSE": "0"}.get(text.upper(), text))
    except ValueError:
        return text.upper()


def constraints(definition: Definition, column: Column) -> list[str]:
    """Return what a column has besides its name, its type and its keys, as SQL writes it."""
    words = ["NOT NULL"] if column.is_required and not column.key_rank else []
    words += [
        "UNIQUE" if len(names) == 1 else f"UNIQUE ({', '.join(names)})"
        for names in definition.unique
        if column.name in names
    ]
    if column.default is not None:
        words.append(f"DEFAULT {column.default}")
    return words


def _outline(title: Text, definition: Definition) -> Table:
    """Return a definition with a line for each column, as `CREATE TABLE` would have it."""
    lines = []
    for column in definition.columns[: 2 * tables.SHOWN_ROWS]:
        words = [column.name, column.type, "PRIMARY KEY" if column.key_rank else "", *constraints(definition, column)]
        for key in definition.references:
            if key.column == column.name:
                words.append(f"REFERENCES {key.table} ({key.target})")
                actions = {"UPDATE": key.on_update, "DELETE": key.on_delete}
                words += [f"ON {event} {action}" for event, action in actions.items() if action != "NO ACTION"]
        lines.append(TableRow((tables.cell_text(" ".join(filter(None, words))),)))
    return Table(title, (short(definition.name),), tuple(lines), len(definition.columns) - len(lines))


def outlines_of_new_tables(reply: Reply, before: dict[str, Definition]) -> tuple[Table, ...]:
    """Return the definition of each table that an answer creates or alters."""
    return tuple(
        _outline(say("Definition of `%(table)s`", table=short(change.name)), change.definition)
        for change in reply.changes
        if change.definition and not change.definition.is_view and change.definition != before.get(change.name.lower())
    )
