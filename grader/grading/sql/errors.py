"""Explains why statements did not run to their end: an error of SQLite's, a limit or a rule."""

import re
from collections.abc import Iterable
from dataclasses import replace

from grader.grading.report import Detail, Explanation, Verdict
from grader.grading.sql import names, syntax
from grader.grading.sql.replies import Failure
from grader.grading.sql.script import Script
from grader.grading.wording import grouped_by_thousands, short, then
from grader.i18n import Text, say
from grader.sandbox.guest.sql import limits
from grader.sandbox.protocol import MEBIBYTE, End, Error

_VERDICTS = {
    "refused": Verdict.FORBIDDEN,
    "empty": Verdict.WRONG,
    "steps": Verdict.TIMEOUT,
    "rows": Verdict.OUTPUT_LIMIT,
    "value": Verdict.MEMORY,
    "full": Verdict.MEMORY,
}
_DATABASE_SUFFIXES = (".db", ".sqlite", ".sqlite3")
_AGGREGATE = re.compile(r"misuse of (?:aliased )?aggregate(?: function |: | )(\w+)")


def verdict(failure: Failure) -> Verdict:
    return Verdict.SYNTAX if syntax.is_syntax_error(failure) else _VERDICTS.get(failure.kind, Verdict.ERROR)


def detail(failure: Failure, whole: Script) -> Detail:
    """Return the explanation, with SQLite's own message below it."""
    message = failure.message.replace("\0", "") if failure.kind == "sqlite" else ""
    return Detail(explain(failure, whole), python=message)


def explain(failure: Failure, whole: Script) -> Explanation:
    script = whole.statement(failure.start, failure.end or None)
    if syntax.is_syntax_error(failure):
        return syntax.explain(failure, script)
    if failure.kind == "sqlite":
        return of_message(failure.message, script, failure.names)
    line = script.line() if failure.end else None
    return Explanation(f"sql_{failure.kind}", _limit_or_rule(failure, script), line)


def _limit_or_rule(failure: Failure, script: Script) -> Text:
    match failure.kind:
        case "empty":
            return say("There is no statement here yet. Write your query.")
        case "refused":
            # SQLite does a `VACUUM` by attaching another database.
            name = "VACUUM" if script.key_at(0) == "VACUUM" else short(failure.message)
            return say("`%(name)s` is not available here.", name=name)
        case "steps":
            return then(say("The statement was stopped, since it takes too long."), _why_so_large(script))
        case "rows":
            text = say(
                "The result is too large: more than %(rows)s rows or %(kilobytes)s kB.",
                rows=grouped_by_thousands(limits.MAX_ROWS),
                kilobytes=limits.MAX_RESULT // 1000,
            )
            return then(text, _why_so_large(script))
        case "value":
            return say("A text or a blob takes more than %(kilobytes)s kB.", kilobytes=limits.MAX_VALUE // 1000)
    return say("The database grows past %(megabytes)s MB.", megabytes=limits.MAX_DATABASE // MEBIBYTE)


def _why_so_large(script: Script) -> Text:
    if script.find("RECURSIVE") or (script.find("WITH") and script.find("UNION")):
        return say("A recursive query needs a condition that ends it.")
    return say("Check that each join has its condition: without one, every row is paired with every other.")


def of_end(end: End, source: str) -> Explanation:
    """Explain a limit of the sandbox itself, which ended the child."""
    if end in (End.CPU, End.WALL, End.STEPS):
        return explain(Failure("steps"), Script(source))
    if end in (End.RESULT, End.OUTPUT):
        return explain(Failure("rows"), Script(source))
    if end is End.MEMORY:
        text = then(say("The statement needs too much memory."), _why_so_large(Script(source)))
        return Explanation("sql_memory", text)
    return Explanation("sql_crashed", say("SQLite itself stopped without an answer."))


def of_endless_query(line: int | None) -> Explanation:
    """Explain why a Python program was stopped in a recursive query."""
    return replace(of_end(End.CPU, "WITH RECURSIVE"), line=line)


def of_exception(error: Error, line: int | None, given_files: Iterable[str]) -> Explanation | None:
    """Explain an error that `sqlite3` raised on a line of a Python program. Its statement is not known.

    `error.name` is the database's file, if that is empty.
    """
    message = error.message[:500]
    if message.startswith("no such table") and error.name:
        return Explanation("sql_empty_file", _empty_file(error.name, given_files), line)
    if message.startswith("Cannot operate on a closed"):
        text = say(
            "This connection or cursor was closed by `close()`, and cannot be used any more. "
            "Close it after its last use, or open a new one in each function."
        )
        return Explanation("sql_closed", text, line)
    if message.startswith("Incorrect number of bindings"):
        text = say("A statement needs one value for each `?`, in a tuple. For a single one, write `(value,)`.")
        return Explanation("sql_bindings", text, line)
    explanation = explain(Failure("sqlite", message), Script(""))
    return None if explanation.rule == "sql_error" else replace(explanation, line=line)


def _empty_file(name: str, given_files: Iterable[str]) -> Text:
    text = say(
        "`%(name)s` is a new, empty database, with no table: `connect` creates a file that does not exist.",
        name=short(name).replace("`", "'"),
    )
    databases = sorted(file for file in given_files if file.lower().endswith(_DATABASE_SUFFIXES))
    if not databases or name in databases:
        return text
    return then(text, say("This exercise gives `%(files)s`.", files="`, `".join(databases)))


def of_message(message: str, script: Script, known_names: names.Names) -> Explanation:
    """Explain one of SQLite's messages, other than a syntax error."""
    heading, _, subject = message.partition(": ")
    if heading == "no such table":
        return syntax.curly_quotes(script) or names.no_table(subject, script, known_names)
    if heading == "no such column":
        return syntax.curly_quotes(script) or names.no_column(subject, script, known_names)
    if heading == "ambiguous column name":
        return names.ambiguous(subject, script, known_names)
    if heading == "no such function":
        return names.no_function(subject, script)
    if absent := re.fullmatch(r"table (.+) has no column named (.+)", message):
        return names.no_column_in_table(absent[1], absent[2], script, known_names)
    if aggregate := _AGGREGATE.match(message):
        return _misused_aggregate(aggregate[1], script)
    if text := of_constraint(message):
        return Explanation("sql_constraint", text, script.line())
    if text := _of_other_message(message):
        return Explanation("sql_misuse", text, script.line())
    return Explanation("sql_error", say("SQLite refuses this statement."), script.line())


def _misused_aggregate(function: str, script: Script) -> Explanation:
    text = say(
        "`%(name)s` sums up several rows, so it cannot stand here. "
        "For a condition on groups, use `HAVING`; to compare a row with it, use a subquery.",
        name=short(function),
    )
    where = script.find("WHERE")
    uses = [token for token in script.tokens if token.name.lower() == function.lower()]
    after_where = [token for token in uses if where and token.offset > where.offset]
    return Explanation("sql_aggregate", text, script.line(next(iter(after_where or uses), None)))


def of_constraint(message: str) -> Text | None:
    """Say which constraint a statement breaks, if that is what SQLite's message is about."""
    heading, _, subject = message.partition(": ")
    subject = short(subject).replace("`", "'")
    match heading:
        case "UNIQUE constraint failed":
            return say("Two rows would have the same `%(name)s`, which must be unique.", name=subject)
        case "NOT NULL constraint failed":
            return say("`%(name)s` must have a value: it cannot be `NULL`.", name=subject)
        case "CHECK constraint failed":
            return say("A value breaks the condition `%(name)s` of its table.", name=subject)
        case "FOREIGN KEY constraint failed":
            return say(
                "A foreign key would refer to a row that does not exist. "
                "Insert a row before those that refer to it, and delete it after them."
            )
        case "datatype mismatch":
            return say("A value does not have the type that is needed here, such as an integer for a primary key.")
    return None


def _of_other_message(message: str) -> Text | None:
    if re.search(r"columns but \d+ values were supplied|^\d+ values for \d+ columns|same number of terms", message):
        return say("There must be as many values as columns.")
    if existing := re.fullmatch(r"(?:table|view|index|trigger) (.+) already exists", message):
        return say("`%(name)s` exists already.", name=short(existing[1]))
    if function := re.fullmatch(r"wrong number of arguments to function (\w+)\(\)", message):
        return say("`%(name)s` does not take this number of arguments.", name=short(function[1]))
    if "do not have the same number of result columns" in message:
        return say("Queries that are combined must have the same number of columns.")
    if message.startswith(("sub-select returns", "row value misused")):
        return say("Several values stand where one is needed. A subquery here must select one column.")
    if "HAVING" in message:
        return say("`HAVING` is a condition on groups, and needs a `GROUP BY`. For rows, use `WHERE`.")
    if message.startswith("aggregate functions are not allowed in the GROUP BY"):
        return say("`GROUP BY` takes the columns that make a group, and not what sums it up.")
    if re.search(r"(ORDER|GROUP) BY term", message):
        return say("This `ORDER BY` or `GROUP BY` names no column of the result.")
    if re.search(r"(ORDER BY|LIMIT) clause should come after", message):
        return say("When queries are combined, `ORDER BY` and `LIMIT` go after the last one.")
    if message.startswith("no tables specified"):
        return say("`FROM` and a table are missing.")
    if "JOIN clause is required" in message:
        return say("`ON` must follow a `JOIN` and its table.")
    if "more than one primary key" in message:
        return say("A table has one primary key. For one on two columns, write `PRIMARY KEY (a, b)`.")
    if message.startswith("foreign key mismatch"):
        return say("A foreign key must refer to a primary key, or to a unique column.")
    return None
