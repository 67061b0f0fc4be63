"""Looks in a wrong answer for a clause that is missing, or that SQLite reads otherwise than its author did."""

from collections.abc import Iterator

from grader.grading.report import Explanation
from grader.grading.sql.replies import Reply
from grader.grading.sql.script import Script
from grader.grading.wording import short
from grader.i18n import say

_INEQUALITIES = ("<", "<=", ">", ">=")
_AGGREGATES = ("COUNT", "SUM", "AVG", "MIN", "MAX", "TOTAL", "GROUP_CONCAT")
# What may follow a whole condition. The empty key is the end of the script.
_AFTER_CONDITION = frozenset({
    "", ";", ")", "AND", "OR", "THEN", "GROUP", "HAVING", "ORDER", "LIMIT", "UNION", "INTERSECT", "EXCEPT",
    "WHERE", "JOIN", "INNER", "LEFT",
})  # fmt: skip
_BETWEEN_EXPRESSIONS = _AFTER_CONDITION | {",", "SELECT", "FROM", "ON", "SET", "CASE", "WHEN", "ELSE", "END", "=", "<>"}


def _is_name(script: Script, index: int) -> bool:
    return 0 <= index < len(script.tokens) and script.tokens[index].kind in ("word", "quoted")


def _is_value(script: Script, index: int) -> bool:
    if not 0 <= index < len(script.tokens):
        return False
    token = script.tokens[index]
    return token.kind in ("number", "text") or token.text[0] == '"'


def _links_tables(script: Script) -> bool:
    """Say whether anything in a script may be the condition of a join."""
    for index, token in enumerate(script.tokens):
        if token.key in ("ON", "USING", "NATURAL"):
            return True
        if token.key in ("=", "==") and _is_name(script, index - 1) and not _is_value(script, index + 1):
            return True
    return False


def join_without_condition(script: Script, solution: Script) -> Iterator[Explanation]:
    join = script.find("JOIN")
    if not join or script.find("CROSS") or script.find("JOIN", "(") or _links_tables(script):
        return
    if _links_tables(solution):
        text = say("This `JOIN` has no `ON`, so every row of one table is paired with every row of the other.")
        yield Explanation("sql_no_on", text, script.line(join))


def missing_group_by(script: Script, solution: Script, got: Reply, expected: Reply) -> Iterator[Explanation]:
    if not got.result or not expected.result or len(got.result.rows) != 1 or len(expected.result.rows) <= 1:
        return
    if script.find("GROUP", "BY", depth=0) or script.find("OVER") or not solution.find("GROUP", "BY"):
        return
    for index, token in enumerate(script.tokens):
        if token.key in _AGGREGATES and token.depth == 0 and script.key_at(index + 1) == "(":
            text = say("Without `GROUP BY`, `%(name)s` sums up all the rows in a single one.", name=token.key)
            yield Explanation("sql_no_group_by", text, script.line(token))


def value_as_condition(script: Script) -> Iterator[Explanation]:
    """Find `year = 1862 OR 1877`."""
    for index, token in enumerate(script.tokens):
        follows_equality = script.key_at(index - 2) in ("=", "==", "LIKE") and _is_value(script, index - 1)
        is_alone = _is_value(script, index + 1) and script.key_at(index + 2) in _AFTER_CONDITION
        if token.key == "OR" and follows_equality and is_alone:
            text = say(
                "After `OR`, `%(value)s` is compared with nothing. Write a whole comparison on each side of `OR`.",
                value=short(script.tokens[index + 1].text).replace("`", "'"),
            )
            yield Explanation("sql_or_value", text, script.line(token))


def chained_comparison(script: Script) -> Iterator[Explanation]:
    """Find `1860 < year < 1865`."""
    depths_with_comparison: set[int] = set()
    for index, token in enumerate(script.tokens):
        neighbours = (script.key_at(index - 1), script.key_at(index + 1))
        is_part_of_other_sign = neighbours[0] == "-" or token.key in neighbours  # As in `->` or `<<`.
        if token.key == ")":
            depths_with_comparison.discard(token.depth + 1)
        elif token.key in _BETWEEN_EXPRESSIONS:
            depths_with_comparison.discard(token.depth)
        elif token.key in _INEQUALITIES and not is_part_of_other_sign:
            if token.depth in depths_with_comparison:
                text = say("In SQL, `a < x < b` compares the result of `a < x` with `b`. Write `a < x AND x < b`.")
                yield Explanation("sql_chained_comparison", text, script.line(token))
            depths_with_comparison.add(token.depth)


def and_between_assignments(script: Script) -> Iterator[Explanation]:
    """Find `SET a = 1 AND b = 2`. A value that is itself a condition, as in `SET a = b > 1 AND c = 2`, is no slip."""
    is_in_set = is_in_condition = False
    for index, token in enumerate(script.tokens):
        if token.depth:
            continue
        if token.key in ("SET", ","):
            is_in_set = is_in_set or token.key == "SET"
            is_in_condition = False
        elif token.key in ("WHERE", "FROM", "RETURNING", ";"):
            is_in_set = False
        elif token.key in ("CASE", "BETWEEN", "IS", "IN", "LIKE", "<>", "!=", *_INEQUALITIES):
            is_in_condition = True
        elif token.key == "AND" and is_in_set and not is_in_condition and script.key_at(index + 2) == "=":
            text = say("In `SET`, put a comma between two columns. With `AND`, the first one gets a condition's value.")
            yield Explanation("sql_set_and", text, script.line(token))
