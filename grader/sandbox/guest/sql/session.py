"""What the cases of an SQL exercise call. Each method returns JSON, which `grading/sql/replies.py` reads.

A child gets one of these three objects from a preamble that `grading/sql/programs.py` writes.
"""

import binascii
import contextlib
import functools
import sqlite3
import zlib
from typing import Any

from grader.sandbox.guest.sql import limits, tables, ties, tokens
from grader.sandbox.guest.sql.database import Database, Statement, StatementError, statements, to_json

_MAX_RESULTS_IN_CONSOLE = 5
_ROWS_IN_CONSOLE = 100
# Python specialises code in place once it has run a few times.
_REHEARSALS = 10
_REHEARSED_DATABASE = """
    CREATE TABLE t (id INTEGER PRIMARY KEY, a TEXT NOT NULL UNIQUE, b REAL);
    CREATE TABLE u (id INTEGER PRIMARY KEY, t INTEGER REFERENCES t (id));
    INSERT INTO t VALUES (1, 'a', NULL), (2, 'b', 2.5);
"""
_REHEARSED_ANSWER = """
    UPDATE t SET b = b * 1.5 WHERE a LIKE 'b%'; -- A comment.
    DELETE FROM t WHERE id NOT IN (SELECT t FROM u);
    SELECT DISTINCT a, count(*) AS n, avg(b) FROM t JOIN u ON u.t = t.id WHERE b IS NULL OR b > 0
    GROUP BY a HAVING n > 0 ORDER BY n DESC LIMIT 5
"""


def _packed(image: bytes) -> str:
    return binascii.b2a_base64(zlib.compress(image), newline=False).decode()


def _loaded(image: bytes, script: str, step_budget: int) -> Database:
    """Return a fresh database after a teacher's script. Raises StatementError."""
    database = Database(image, step_budget)
    try:
        if script:
            database.connection.executescript(script)
    except (sqlite3.Error, ValueError):  # Only running them one by one tells which statement fails.
        database.close()
        database = Database(image, step_budget)
        for statement in statements(script):
            try:
                database.run(statement)
            except StatementError as error:
                error.fields = _failure(error, database)
                raise
    database.check_foreign_keys_from_now_on()
    return database


def _failure(error: StatementError, database: Database) -> dict[str, Any]:
    """Return the fields of a `replies.Failure`."""
    if error.fields["kind"] != "sqlite":
        return error.fields
    with contextlib.suppress(sqlite3.Error):
        return error.fields | {"names": tables.names(database)}
    return error.fields


def _reply(database: Database, script: list[Statement]) -> tuple[dict[str, Any], list[Statement]]:
    """Run an answer. Return the fields of a `replies.Reply`, and those of its statements that gave rows."""
    reply: dict[str, Any] = {}
    queries = []
    try:
        if not script:
            raise StatementError("empty")
        snapshot = tables.Snapshot(database) if any(statement.may_write for statement in script) else None
        database.steps = 0
        for statement in script:
            if rows := database.run(statement):
                reply["result"] = rows
                queries.append(statement)
        if snapshot:
            reply["changes"] = snapshot.changes()
    except StatementError as error:
        return {"failure": _failure(error, database)}, []
    return reply | {"query_count": len(queries)}, queries


class Answer:
    """A student's statements, and the database as `Reference.describe` packed it."""

    def __init__(self, packed_image: str, script: str, step_budget: int) -> None:
        self._image = zlib.decompress(binascii.a2b_base64(packed_image))
        self._statements = list(statements(script))
        self._step_budget = step_budget
        self._endless_cases = 0

    def run_query(self, setup: str = "") -> str:
        """Run the statements on a fresh database, after those of `setup`."""
        if self._endless_cases >= limits.MAX_ENDLESS_CASES:
            return to_json({"failure": {"kind": "steps"}})
        with contextlib.closing(_loaded(self._image, setup, limits.TEACHERS_STEPS)) as database:
            database.step_budget = self._step_budget
            reply, _ = _reply(database, self._statements)
        if "failure" in reply and reply["failure"]["kind"] == "steps":
            self._endless_cases += 1
        return to_json(reply)


class Reference:
    """An exercise's `database.sql` and `solution.sql`. No student's statement enters its child."""

    def __init__(self, database_script: str, script: str) -> None:
        self._database_script = database_script
        self._statements = list(statements(script))
        self._image = b""
        self._catalogue: dict[str, tuple[str, str, str]] = {}

    def describe(self) -> str:
        """Make the database, and return the fields of a `replies.Description`. It is called before any case."""
        try:
            with contextlib.closing(_loaded(b"", self._database_script, limits.TEACHERS_STEPS)) as database:
                self._image = database.image()
                with database.translated_errors(), database.trusted() as connection:
                    overview = tables.overview(connection)
                    self._catalogue = tables.catalogue(connection)
                broken_reference = _broken_reference(database)
        except StatementError as error:
            return to_json({"failure": error.fields})
        packed_image = _packed(self._image)
        return to_json({"packed_image": packed_image, "tables": overview, "broken_reference": broken_reference})

    def run_query(self, setup: str = "") -> str:
        """Run the solution as `Answer` would, and return the fields of a `replies.Expectation`."""
        if not isinstance(setup, str):
            return ""
        setup = tokens.with_composed_accents(setup)
        try:
            database = _loaded(self._image, setup, limits.TEACHERS_STEPS)
        except StatementError as error:
            return to_json({"setup": setup, "setup_failure": error.fields})
        with contextlib.closing(database):
            expectation: dict[str, Any] = {"setup": setup, "broken_reference": _broken_reference(database)}
            with database.trusted() as connection:
                if (catalogue := tables.catalogue(connection)) != self._catalogue:
                    definitions = [tables.definition(connection, name, kind) for name, kind, _ in catalogue.values()]
                    expectation["definitions"] = definitions
            reply, queries = _reply(database, self._statements)
            expectation |= {"reply": reply, "steps": database.steps}
            if queries and _only_reads(database, queries[-1]) and ties.is_ordered(queries[-1].text):
                shape = len(reply["result"]["columns"]), len(reply["result"]["rows"])
                expectation |= {"is_ordered": True, "ties": ties.groups(database.connection, queries[-1].text, *shape)}
        return to_json(expectation)


def _broken_reference(database: Database) -> str:
    """Return the name of a table that refers to a row which does not exist, if there is one."""
    with database.trusted() as connection:
        for name, _, _ in tables.catalogue(connection).values():
            try:
                if connection.execute(f"PRAGMA foreign_key_check({tables.quoted(name)})").fetchone():
                    return name
            except sqlite3.Error:  # What it refers to is no key.
                return name
    return ""


def _only_reads(database: Database, statement: Statement) -> bool:
    """Say whether a statement is a query that changes nothing, without running it."""
    if not statement.may_write:
        return True
    if next(tokens.tokens(statement.text)).key != "WITH":
        return False
    database.has_written = False
    try:
        database.connection.execute("EXPLAIN " + statement.text).close()
    except sqlite3.Error:
        return False
    return not database.has_written


class Console:
    """A database on which a student tries statements."""

    def __init__(self, database_script: str) -> None:
        self._database_script = database_script

    def run(self, entries: list[str]) -> str:
        """Run again what was typed, and return the fields of a `replies.ConsoleReply` for the last entry."""
        try:
            database = _loaded(b"", self._database_script, limits.TEACHERS_STEPS)
        except StatementError as error:
            return to_json({"database_failure": error.fields})
        database.step_budget = limits.STEPS_PER_SECOND
        with contextlib.closing(database):
            for entry in entries[:-1]:
                with contextlib.suppress(StatementError):
                    for statement in statements(entry):
                        if not _only_reads(database, statement):
                            database.run(statement)
                database.steps = 0
            return to_json(self._run_last(database, entries[-1]))

    def _run_last(self, database: Database, entry: str) -> dict[str, Any]:
        reply: dict[str, Any] = {"results": []}
        changes_before = database.connection.total_changes
        try:
            for statement in statements(entry):
                if result := database.run(statement):
                    rows = result["rows"]
                    shown = result | {"rows": rows[:_ROWS_IN_CONSOLE], "row_count": len(rows)}
                    reply["results"] = [*reply["results"], shown][-_MAX_RESULTS_IN_CONSOLE:]
        except StatementError as error:
            reply["failure"] = _failure(error, database)
        return reply | {"changed_rows": database.connection.total_changes - changes_before}


def warm_up() -> None:
    """Run a small answer a few times, so that each child finds SQLite started and this code specialised."""
    for _ in range(_REHEARSALS):
        rehearse()


def rehearse() -> None:
    """Use the parts of SQLite that most answers use. The statements mean nothing."""
    answer = Answer(_rehearsed_image(), _REHEARSED_ANSWER, limits.STEPS_PER_SECOND)
    for setup in ("", "INSERT INTO t VALUES (7, 'c', 0.5); INSERT INTO u (t) VALUES (7), (1)"):
        answer.run_query(setup)


@functools.cache
def _rehearsed_image() -> str:
    with contextlib.closing(_loaded(b"", _REHEARSED_DATABASE, limits.TEACHERS_STEPS)) as database:
        return _packed(database.image())
