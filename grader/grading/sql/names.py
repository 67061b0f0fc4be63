"""Explains a table, a column or a function that SQLite does not find, or finds twice."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from grader.grading.report import Explanation
from grader.grading.sql.script import Script
from grader.grading.wording import short, then
from grader.i18n import Text, say

Names = Mapping[str, Sequence[str]]

_MOST_CANDIDATES = 500
_MOST_LISTED = 12
_COMPARISONS = ("=", "==", "<>", "!=", "LIKE")
_FUNCTIONS = (
    "abs avg coalesce count date group_concat ifnull instr length lower max min replace round strftime substr sum "
    "trim upper"
).split()
# What beginners, and other databases, call some of them.
_OTHER_NAMES = {"average": "avg", "mean": "avg", "moyenne": "avg", "somme": "sum", "len": "length", "concat": "||"}


def _plain(name: str) -> str:
    return unicodedata.normalize("NFD", short(name).lower()).encode("ascii", "ignore").decode()


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """Return the name that was probably meant. Capitals and accents are not counted as slips."""
    by_plain_form = {_plain(candidate): candidate for candidate in list(candidates)[:_MOST_CANDIDATES]}
    near = difflib.get_close_matches(_plain(name), by_plain_form, n=1, cutoff=0.7)
    return short(by_plain_form[near[0]]) if near else None


def _suggesting(what: Text, meant: str) -> Text:
    return say("%(what)s Did you mean `%(suggestion)s`?", what=what, suggestion=meant)


def _listed(names: Iterable[str]) -> str:
    every_name = list(names)
    return ", ".join([*map(short, every_name[:_MOST_LISTED]), *["…"] * (len(every_name) > _MOST_LISTED)])


def _tables_named_in(script: Script, names: Names) -> Names:
    written = {token.name.lower() for token in script.tokens}
    return {table: columns for table, columns in names.items() if table.lower() in written}


def _tables_with(column: str, names: Names) -> list[str]:
    return [table for table, columns in names.items() if column.lower() in map(str.lower, columns)]


def no_table(name: str, script: Script, names: Names) -> Explanation:
    name = name.removeprefix("main.")
    text = say("There is no table `%(name)s`.", name=short(name))
    if meant := nearest(name, names):
        text = _suggesting(text, meant)
    elif names:
        text = then(text, say("The tables are: `%(names)s`.", names=_listed(names)))
    return Explanation("sql_no_table", text, script.line_of_name(name))


def no_column(name: str, script: Script, names: Names) -> Explanation:
    name = name.partition(" - should this be")[0].strip('"')
    qualifier, _, column = name.rpartition(".")
    text = say("There is no column `%(name)s` here.", name=short(name))
    if qualifier:
        text = _with_cause_of_qualified(text, qualifier, column, script, names)
    else:
        text = _with_cause_of_bare(text, column, script, names)
    return Explanation("sql_no_column", text, script.line_of_name(name))


def _with_cause_of_bare(text: Text, column: str, script: Script, names: Names) -> Text:
    used_tables = _tables_named_in(script, names)
    owners = _tables_with(column, names)
    if owners and not _tables_with(column, used_tables):
        return then(text, say("It is in `%(table)s`, which this statement does not use.", table=short(owners[0])))
    if owners:
        return text
    if meant := nearest(column, (name for columns in used_tables.values() for name in columns)):
        return _suggesting(text, meant)
    index = script.index_of_name([column])
    if index is not None and (script.key_at(index - 1) in _COMPARISONS or script.find("VALUES")):
        return then(text, say("If it is a text, put it between quotes: `'%(name)s'`.", name=short(column)))
    return _with_columns(text, used_tables)


def _with_columns(text: Text, tables: Names) -> Text:
    if len(tables) != 1:
        return text
    [(table, columns)] = tables.items()
    return then(text, say("The columns of `%(table)s` are: `%(names)s`.", table=short(table), names=_listed(columns)))


def _aliases(script: Script, names: Names) -> dict[str, str]:
    """Return the table that each name after `FROM`, `JOIN` or a comma stands for, by that name in lower case."""
    by_lower_case = {table.lower(): table for table in names}
    aliases = {}
    for index, token in enumerate(script.tokens):
        table = by_lower_case.get(token.name.lower())
        if table and script.key_at(index - 1) in ("FROM", "JOIN", ",", "UPDATE") and script.key_at(index + 1) != ".":
            following = script.key_at(index + 2 if script.key_at(index + 1) == "AS" else index + 1)
            is_alias = following.isidentifier() and following not in _AFTER_A_TABLE
            aliases[following.lower() if is_alias else table.lower()] = table
    return aliases


_AFTER_A_TABLE = set(
    "CROSS EXCEPT FROM FULL GROUP HAVING INNER INTERSECT JOIN LEFT LIMIT NATURAL ON ORDER RIGHT SET UNION USING "
    "WHERE".split()
)


def _with_cause_of_qualified(text: Text, qualifier: str, column: str, script: Script, names: Names) -> Text:
    aliases = _aliases(script, names)
    if table := aliases.get(qualifier.lower()):
        if _tables_with(column, {table: names[table]}):
            return text
        meant = nearest(column, names[table])
        return _suggesting(text, f"{short(qualifier)}.{meant}") if meant else _with_columns(text, {table: names[table]})
    for alias, table in aliases.items():
        if table.lower() == qualifier.lower():
            renamed = say("Here `%(table)s` is called `%(alias)s`.", table=short(table), alias=short(alias))
            return then(text, renamed)
    if sum(token.name.lower() == qualifier.lower() for token in script.tokens) > _uses_as_qualifier(script, qualifier):
        return text  # It may be the name of a subquery.
    return then(text, say("No table of the `FROM` is called `%(name)s`.", name=short(qualifier)))


def _uses_as_qualifier(script: Script, qualifier: str) -> int:
    indexes = (index for index, token in enumerate(script.tokens) if token.name.lower() == qualifier.lower())
    return sum(script.key_at(index + 1) == "." for index in indexes)


def no_column_in_table(table: str, column: str, script: Script, names: Names) -> Explanation:
    columns = next((columns for name, columns in names.items() if name.lower() == table.lower()), ())
    text = say("There is no column `%(name)s` here.", name=short(column))
    meant = nearest(column, columns)
    text = _suggesting(text, meant) if meant else _with_columns(text, {table: columns})
    return Explanation("sql_no_column", text, script.line_of_name(column))


def ambiguous(name: str, script: Script, names: Names) -> Explanation:
    text = say("Several tables of this query have a column `%(name)s`.", name=short(name))
    owners = [alias for alias, table in _aliases(script, names).items() if _tables_with(name, {table: names[table]})]
    if len(owners) > 1:
        example = short(f"{owners[0]}.{name}")
        text = then(text, say("Say which one you mean, as in `%(example)s`.", example=example))
    elif script.tokens:
        text = then(text, say("Give each its own name with `AS`, and write that name before the column."))
    return Explanation("sql_ambiguous", text, script.line_of_name(name))


def no_function(name: str, script: Script) -> Explanation:
    text = say("SQLite has no function `%(name)s`.", name=short(name))
    if meant := _OTHER_NAMES.get(name.lower()) or nearest(name, _FUNCTIONS):
        text = _suggesting(text, meant.upper())
    return Explanation("sql_no_function", text, script.line_of_name(name))
