"""Says how the result of a student's query differs from the reference's, and shows the rows that do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.grading.report import Explanation, Table
from grader.grading.sql import rows, tables
from grader.grading.sql.replies import Row, Rows, Tie
from grader.grading.wording import then
from grader.i18n import Text, say


@dataclass(frozen=True)
class Mismatch:
    """Why an answer that ran is wrong."""

    explanation: Explanation
    tables: tuple[Table, ...] = ()


def mismatch(got: Rows | None, expected: Rows, ties: Sequence[Tie], within: float | None) -> Mismatch | None:
    """Compare two results. With no `ties`, which say what may stand at each place, the order does not count."""
    if got is None:
        text = say("Your answer gives no result. It needs a `SELECT`.")
        return Mismatch(Explanation("sql_no_query", text), (tables.plain(say("Expected"), *_parts(expected)),))
    if len(got.columns) != len(expected.columns):
        text = say(
            "The number of columns is wrong: your result has %(got)s, and should have %(expected)s.",
            got=len(got.columns),
            expected=len(expected.columns),
        )
        return Mismatch(Explanation("sql_column_count", text), _side_by_side(got, expected))
    if ties:
        if rows.first_misplaced(got.rows, ties, within) is None:
            return None
        expected = replace(expected, rows=tuple(rows.nearest_right_rows(got.rows, ties, within)))
    missing, extra = rows.unmatched(got.rows, expected.rows, within)
    if not missing and not extra:
        return _wrong_order(got, expected, ties, within) if ties else None
    if _has_right_columns_in_another_order(got, expected):
        text = say("The values are right, but the columns are not in the right order.")
        return Mismatch(Explanation("sql_column_order", text), _side_by_side(got, expected))
    shown = (
        tables.marked(say("Expected"), *_parts(expected), missing, "missing"),
        tables.marked(say("Your result"), *_parts(got), extra, "extra"),
    )
    return Mismatch(_wrong_rows(got, expected, missing, extra), shown)


def _parts(result: Rows) -> tuple[Sequence[str], Sequence[Row]]:
    return result.columns, result.rows


def _side_by_side(got: Rows, expected: Rows) -> tuple[Table, Table]:
    return tables.plain(say("Expected"), *_parts(expected)), tables.plain(say("Your result"), *_parts(got))


def _wrong_order(got: Rows, expected: Rows, ties: Sequence[Tie], within: float | None) -> Mismatch:
    index = rows.first_misplaced(got.rows, ties, within) or 0
    text = say(
        "The rows are right, and only their order is wrong: row %(number)s is the first out of place. "
        "Check the `ORDER BY`.",
        number=index + 1,
    )
    return Mismatch(Explanation("sql_order", text), _side_by_side(got, expected))


def _has_right_columns_in_another_order(got: Rows, expected: Rows) -> bool:
    if len(got.rows) != len(expected.rows):
        return False
    got_columns = {index: Counter(column) for index, column in enumerate(zip(*got.rows, strict=True))}
    order = []
    for column in map(Counter, zip(*expected.rows, strict=True)):
        source = next((index for index, values in got_columns.items() if values.items() == column.items()), None)
        if source is None:
            return False
        order.append(source)
        del got_columns[source]
    return Counter(tuple(row[index] for index in order) for row in got.rows) == Counter(expected.rows)


def _wrong_rows(got: Rows, expected: Rows, missing: list[Row], extra: list[Row]) -> Explanation:
    if not got.rows:
        text = say("Your result has no row, and should have %(count)s.", count=len(expected.rows))
        return Explanation("sql_no_row", text)
    if set(got.rows) == set(expected.rows):
        return _wrong_repeats(missing, extra)
    if missing and _as_texts(missing) == _as_texts(extra):
        text = say("The values look right, but a number stands where a text is expected, or the other way round.")
        return Explanation("sql_types", text)
    return Explanation("sql_rows", counted(missing, extra))


def _as_texts(some_rows: list[Row]) -> Counter[tuple[str, ...]]:
    return Counter(tuple("\0" if cell is None else str(cell) for cell in row) for row in some_rows)


def _wrong_repeats(missing: list[Row], extra: list[Row]) -> Explanation:
    text = say("The rows are right, and only their repeats are wrong.")
    if not missing:
        text = then(text, say("Some come too often: look at `DISTINCT`, and at the joins."))
    elif not extra:
        text = then(text, say("Some should come more often: `DISTINCT`, `UNION` and `GROUP BY` remove repeats."))
    return Explanation("sql_repeats", text)


def counted(missing: Sequence[Row], extra: Sequence[Row]) -> Text:
    """Say how many rows are missing, and how many are extra."""
    missing_rows = say("One row is missing.")
    if len(missing) > 1:
        missing_rows = say("%(count)s rows are missing.", count=len(missing))
    extra_rows = say("One row should not be there.")
    if len(extra) > 1:
        extra_rows = say("%(count)s rows should not be there.", count=len(extra))
    if missing and extra:
        return then(missing_rows, extra_rows)
    return missing_rows if missing else extra_rows
