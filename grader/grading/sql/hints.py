"""Looks in a wrong answer for the usual slips that SQLite accepts without a word."""

from collections.abc import Iterator

from grader.grading.report import Explanation
from grader.grading.sql import clause_hints, names
from grader.grading.sql.replies import Reply
from grader.grading.sql.script import Script
from grader.grading.wording import short
from grader.i18n import say

_EQUALITIES = ("=", "==", "<>", "!=")
_MOST_NAMES_TRIED = 10
_CLAUSES = ("SET", "SELECT", "WHERE", "ON", "HAVING", "WHEN")


def find(script: Script, solution: Script, got: Reply, expected: Reply, known_names: names.Names) -> Explanation | None:
    """Return the first slip that would explain wrong rows."""
    rules = (
        _comparison_with_null(script),
        _double_quotes(script, got, known_names),
        _pattern_without_like(script),
        clause_hints.value_as_condition(script),
        clause_hints.chained_comparison(script),
        clause_hints.and_between_assignments(script),
        clause_hints.join_without_condition(script, solution),
        clause_hints.missing_group_by(script, solution, got, expected),
        _integer_division(script, got, expected),
        _change_without_where(script, got, expected),
    )
    return next((hint for rule in rules for hint in rule), None)


def _comparisons(script: Script) -> Iterator[int]:
    """Yield the index of each `=` or `<>`, but for those of a `SET`, which assign."""
    clause_by_depth: dict[int, str] = {}
    for index, token in enumerate(script.tokens):
        if token.key in _CLAUSES:
            clause_by_depth[token.depth] = token.key
        elif token.key == "END":
            clause_by_depth[token.depth] = "SET" if script.key_at(0) == "UPDATE" else ""
        elif token.text in _EQUALITIES and clause_by_depth.get(token.depth) != "SET":
            yield index


def _comparison_with_null(script: Script) -> Iterator[Explanation]:
    for index in _comparisons(script):
        if script.key_at(index + 1) == "NULL":
            sign = script.tokens[index]
            right = "IS NULL" if sign.text[0] == "=" else "IS NOT NULL"
            text = say("`%(sign)s NULL` is never true. Write `%(right)s`.", sign=sign.text, right=right)
            yield Explanation("sql_equals_null", text, script.line(sign))


def _double_quotes(script: Script, got: Reply, known_names: names.Names) -> Iterator[Explanation]:
    """Double quotes make a name. SQLite reads it as a text only if no column has that name."""
    columns = [column for table_columns in known_names.values() for column in table_columns]
    lower_columns = set(map(str.lower, columns))
    headings = set(got.result.columns if got.result else ())
    names_tried: list[str] = []
    first_row = got.result.rows[0] if got.result and got.result.rows else ()
    for index, token in enumerate(script.tokens):
        name = short(token.name)
        is_column = token.name.lower() in lower_columns
        if token.kind == "text" and token.text in headings and token.text[1:-1].lower() in lower_columns:
            text = say("`%(name)s` is a text, and not the column of that name. Remove its quotes.", name=name)
            yield Explanation("sql_quoted_column", text, script.line(token))
        if token.text[0] != '"' or "." in (script.key_at(index - 1), script.key_at(index + 1)):
            continue
        is_compared_with_bare_name = script.key_at(index - 1) in _EQUALITIES and script.key_at(index - 2)[:1] != '"'
        if is_column and is_compared_with_bare_name:
            text = say("`\"%(name)s\"` is the column of that name. For a text, write `'%(name)s'`.", name=name)
            yield Explanation("sql_double_quotes", text, script.line(token))
        is_selected = token.text in headings and token.name in first_row
        is_tested = script.key_at(index + 1) in (*_EQUALITIES, "<", ">", "<=", ">=", "LIKE")
        if is_column or not (is_selected or is_tested) or len(names_tried) >= _MOST_NAMES_TRIED:
            continue
        names_tried.append(name)
        if meant := names.nearest(name, columns):
            text = say(
                'No column is called `%(name)s`, so `"%(name)s"` is read as a text. Did you mean `%(meant)s`?',
                name=name,
                meant=meant,
            )
            yield Explanation("sql_double_quotes", text, script.line(token))


def _pattern_without_like(script: Script) -> Iterator[Explanation]:
    for index in _comparisons(script):
        value = script.key_at(index + 1)
        is_pattern = value.startswith("'%") or (value.endswith("%'") and value[-3:-2].isalpha())
        if is_pattern:
            text = say("`%(sign)s` stands for any text only after `LIKE`.", sign="%")
            yield Explanation("sql_like", text, script.line(script.tokens[index]))


def _integer_division(script: Script, got: Reply, expected: Reply) -> Iterator[Explanation]:
    division = script.find("/")
    if not division or not got.result or not expected.result or len(got.result.rows) != len(expected.result.rows):
        return
    got_columns, expected_columns = zip(*got.result.rows, strict=True), zip(*expected.result.rows, strict=True)
    for ours, theirs in zip(got_columns, expected_columns, strict=False):
        if all(type(cell) is int for cell in ours) and all(
            type(cell) is float and abs(cell) < 2**63 for cell in theirs
        ):
            truncated = [int(cell) for cell in theirs if isinstance(cell, float)]
            if sorted(map(str, ours)) == sorted(map(str, truncated)) and set(ours) != set(theirs):
                text = say("Between two integers, `/` drops the decimals. Multiply by `1.0` first.")
                yield Explanation("sql_integer_division", text, script.line(division))


def _change_without_where(script: Script, got: Reply, expected: Reply) -> Iterator[Explanation]:
    removes_more = sum(len(change.removed) for change in got.changes) > sum(
        len(change.removed) for change in expected.changes
    )
    if removes_more and script.key_at(0) in ("UPDATE", "DELETE") and not script.find("WHERE"):
        text = say("Without `WHERE`, `%(word)s` acts on every row.", word=script.key_at(0))
        yield Explanation("sql_no_where", text, script.line(script.tokens[0]))
