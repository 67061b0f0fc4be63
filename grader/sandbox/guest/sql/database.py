"""One database in memory, with its limits, on which statements are run one at a time."""

import contextlib
import json
import re
import sqlite3
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

from grader.sandbox.guest.sql import limits, tokens

_STEPS_BETWEEN_CHECKS = 10_000
_PAGE_SIZE = 1024
_ROWS_AT_ONCE = 100
_MAX_MESSAGE = 500
_MAX_PLACES_TRIED = 100
_SEMICOLON = re.compile(rf"{tokens.COMMENT}|{tokens.TEXT}|{tokens.QUOTED_NAME}|(?P<end>;|\Z)", re.DOTALL)
_WRITING_WORD = re.compile("insert|update|delete|replace", re.IGNORECASE)
_SYNTAX_ERROR = re.compile(r'near "(.*)": syntax error', re.DOTALL)

_WRITES = {sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE}
_REFUSED_ACTIONS = {sqlite3.SQLITE_ATTACH: "ATTACH", sqlite3.SQLITE_CREATE_VTABLE: "VIRTUAL TABLE"}
_REFUSED_FUNCTIONS = {"load_extension", "fts3_tokenizer"}
# Any other pragma does nothing, so that a script which starts with a few of them runs, and no limit can be lifted.
_READING_PRAGMAS = set(
    "foreign_key_check foreign_key_list index_info index_list table_info table_list table_xinfo".split()
)

Row = tuple[Any, ...]


class Statement(NamedTuple):
    """One statement of a script, from its first token on."""

    text: str
    offset: int
    # If this is false, it is surely a query that changes nothing.
    may_write: bool


class StatementError(Exception):
    """A statement did not run to its end. `fields` are those of a `grading.sql.replies.Failure`."""

    def __init__(self, kind: str, message: str = "") -> None:
        super().__init__(kind)
        self.fields: dict[str, Any] = {"kind": kind, "message": message[:_MAX_MESSAGE]}


def statements(script: str) -> Iterator[Statement]:
    """Yield the statements of a script. A semicolon inside a trigger ends none."""
    script = script.replace("\0", "\N{REPLACEMENT CHARACTER}")
    start = 0
    for match in _SEMICOLON.finditer(script):
        if match.lastgroup != "end":
            continue
        text = script[start : match.end()]
        if match[0] and not sqlite3.complete_statement(text):
            continue
        first_token = next(tokens.tokens(text), None)
        if first_token and first_token.text != ";":
            yield Statement(text[first_token.offset :], start + first_token.offset, _may_write(first_token.key, text))
        start = match.end()


def _may_write(first_word: str, text: str) -> bool:
    if first_word == "WITH":
        return _WRITING_WORD.search(text) is not None
    return first_word not in ("SELECT", "VALUES")


def to_json(value: object) -> str:
    """Write a reply. A blob becomes a list that holds its hexadecimal digits."""
    return _ENCODER.encode(value)


_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=lambda blob: [blob.hex()])


class Database:
    """A fresh database, which is empty or a copy of `image`. It may take `step_budget` steps of SQLite's machine."""

    def __init__(self, image: bytes, step_budget: int) -> None:
        self.connection = Connection(":memory:", isolation_level=None, cached_statements=0)
        self.steps = 0
        # Whether a statement that can write was prepared, since whoever reads this last cleared it.
        self.has_written = False
        self.step_budget = step_budget
        self._refused = ""
        if image:
            self.connection.deserialize(image)
        else:  # A database has no image until something is written to it.
            self.connection.executescript(f"PRAGMA page_size = {_PAGE_SIZE}; PRAGMA user_version = 0")
        self.connection.executescript(
            f"PRAGMA temp_store = MEMORY; PRAGMA max_page_count = {limits.MAX_DATABASE // _PAGE_SIZE}"
        )
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.MAX_VALUE)
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, limits.MAX_COLUMNS)
        # A signal is handled only while Python code runs, so this also lets the time limit stop a query.
        self.connection.set_progress_handler(self._count_steps, _STEPS_BETWEEN_CHECKS)
        self.connection.set_authorizer(self._authorize)

    def close(self) -> None:
        self.connection.close()

    def _count_steps(self) -> bool:
        self.steps += _STEPS_BETWEEN_CHECKS
        return self.steps > self.step_budget

    def _authorize(self, action: int, first: str | None, second: str | None, *_: object) -> int:
        if action in _WRITES:  # To create, alter or drop a table is to write to the table of tables.
            self.has_written = True
        elif action == sqlite3.SQLITE_PRAGMA:
            is_reading = str(first).lower() in _READING_PRAGMAS or (first == "foreign_keys" and second is None)
            return sqlite3.SQLITE_OK if is_reading else sqlite3.SQLITE_IGNORE
        elif action in _REFUSED_ACTIONS or (action == sqlite3.SQLITE_FUNCTION and second in _REFUSED_FUNCTIONS):
            self._refused = _REFUSED_ACTIONS.get(action, str(second))
            return sqlite3.SQLITE_DENY
        return sqlite3.SQLITE_OK

    @contextlib.contextmanager
    def trusted(self) -> Iterator[Connection]:
        """Lend the connection for statements of our own, which may be pragmas."""
        self.connection.set_authorizer(None)
        try:
            yield self.connection
        finally:
            self.connection.set_authorizer(self._authorize)

    def image(self) -> bytes:
        with self.trusted() as connection:
            return connection.serialize()

    def check_foreign_keys_from_now_on(self) -> None:
        """End the teacher's statements. Those may fill the tables in any order, as a dump does."""
        with self.trusted() as connection:
            connection.commit()
            connection.execute("PRAGMA foreign_keys = ON")
        self.steps = 0

    def run(self, statement: Statement) -> dict[str, Any] | None:
        """Run a statement, and return the fields of a `replies.Rows` if it is a query. Raises StatementError."""
        try:
            return self._rows_of(statement.text)
        except StatementError as error:
            error.fields |= {"start": statement.offset, "end": statement.offset + len(statement.text)}
            if (offset := self._offset_of_syntax_error(statement.text, error.fields["message"])) is not None:
                error.fields["at"] = statement.offset + offset
            raise

    def _rows_of(self, text: str) -> dict[str, Any] | None:
        with self.translated_errors(), contextlib.closing(self.connection.execute(text)) as cursor:
            if cursor.description is None:
                return None
            rows: list[Row] = []
            size = 0
            while more_rows := cursor.fetchmany(_ROWS_AT_ONCE):
                rows += more_rows
                size += len(to_json(more_rows))
                if len(rows) > limits.MAX_ROWS or size > limits.MAX_RESULT:
                    raise StatementError("rows")
            return {"columns": [column[0][: limits.MAX_NAME] for column in cursor.description], "rows": rows}

    @contextlib.contextmanager
    def translated_errors(self) -> Iterator[None]:
        """Turn an error of SQLite into a StatementError, whose kind names the limit if one was met."""
        self._refused = ""
        try:
            yield
        except (sqlite3.Error, UnicodeError) as error:
            code = getattr(error, "sqlite_errorcode", None)
            if self._refused:
                raise StatementError("refused", self._refused) from error
            if code == sqlite3.SQLITE_INTERRUPT:
                raise StatementError("steps") from error
            if code in (sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_FULL):
                raise StatementError("value" if code == sqlite3.SQLITE_TOOBIG else "full") from error
            raise StatementError("sqlite", str(error)) from error

    def _offset_of_syntax_error(self, text: str, message: str) -> int | None:
        """Find which of several equal tokens SQLite means: the first after which the text alone has that error."""
        near = _SYNTAX_ERROR.fullmatch(message)
        if not near:
            return None
        candidates = [token for token in tokens.tokens(text) if token.text == near[1]]
        for token in candidates[:-1][:_MAX_PLACES_TRIED]:
            try:
                self.connection.execute("EXPLAIN " + text[: token.end])
            except sqlite3.Error as error:
                if str(error) == message:
                    return token.offset
        return candidates[-1].offset if candidates else None
