"""What `sandbox/guest/sql/session.py` sends back. A student's child may forge any of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

from pydantic import Field, TypeAdapter

from grader.sandbox.guest.sql import limits
from grader.sandbox.protocol import Outcome

_Integer = Annotated[int, Field(ge=-(2**63), lt=2**63)]
_Count = Annotated[int, Field(ge=0, lt=2**63)]
# A blob is its hexadecimal digits, alone in a tuple.
Cell = str | _Integer | float | tuple[str] | None
Row = Annotated[tuple[Cell, ...], Field(max_length=limits.MAX_COLUMNS)]
_Rows = Annotated[tuple[Row, ...], Field(max_length=limits.MAX_ROWS + 1)]

Read = TypeVar("Read")


@dataclass(frozen=True)
class Rows:
    """The result of a query."""

    columns: Annotated[tuple[str, ...], Field(min_length=1, max_length=limits.MAX_COLUMNS)]
    rows: _Rows
    # In the console, only the first of this many rows are sent.
    row_count: _Count = 0

    def __post_init__(self) -> None:
        if not set(map(len, self.rows)) <= {len(self.columns)}:
            raise ValueError("a row does not have a cell for each column")


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    is_required: bool
    # The text of its `DEFAULT`.
    default: str | None
    # Its place in the primary key, from 1, or else 0.
    key_rank: _Count


@dataclass(frozen=True)
class ForeignKey:
    """One column of a foreign key, and the column `target` of the `table` to which it refers."""

    column: str
    table: str
    target: str
    on_update: str
    on_delete: str


@dataclass(frozen=True)
class Definition:
    """How a table or a view is defined."""

    name: str
    is_view: bool
    columns: Annotated[tuple[Column, ...], Field(max_length=limits.MAX_COLUMNS)]
    # The columns of each `UNIQUE` constraint.
    unique: tuple[tuple[str, ...], ...]
    references: tuple[ForeignKey, ...]

    @property
    def column_names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)


@dataclass(frozen=True)
class Change:
    """What statements did to one table. A row that is updated is removed, then added."""

    name: str
    # A child sends it only if it is new. After `Reply.with_definitions`, it is None only for a dropped table.
    definition: Definition | None = None
    is_dropped: bool = False
    added: _Rows = ()
    removed: _Rows = ()
    is_too_large: bool = False

    def with_definition(self, before: Mapping[str, Definition]) -> "Change":
        definition = None if self.is_dropped else self.definition or before.get(self.name.lower())
        if not set(map(len, self.added)) <= {len(definition.columns) if definition else -1}:
            raise ValueError("a row does not have a cell for each column")
        return Change(self.name, definition, self.is_dropped, self.added, self.removed, self.is_too_large)


@dataclass(frozen=True)
class Failure:
    """Why statements did not run to their end: an error of SQLite's, or else one of our limits or rules."""

    kind: Literal["sqlite", "refused", "empty", "steps", "rows", "value", "full"]
    message: Annotated[str, Field(max_length=500)] = ""
    # The offsets in the script of the statement, and of the token at which a syntax error was found.
    start: _Count = 0
    end: _Count = 0
    at: _Count | None = None
    # The columns of each table at that time.
    names: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    """What an answer did on one case."""

    failure: Failure | None = None
    # The rows of its last query, and how many of its statements were queries.
    result: Rows | None = None
    query_count: _Count = 0
    changes: tuple[Change, ...] = ()

    def with_definitions(self, before: Mapping[str, Definition]) -> "Reply":
        """Complete the changes from the tables at the start, by their names in lower case. Raises ValueError."""
        if not self.changes:
            return self
        return replace(self, changes=tuple(change.with_definition(before) for change in self.changes))


@dataclass(frozen=True)
class Tie:
    """Rows that the reference's `ORDER BY` cannot tell apart. A `LIMIT` may leave fewer `places` than rows."""

    rows: tuple[Row, ...]
    places: int


@dataclass(frozen=True)
class Expectation:
    """What the reference did on one case."""

    setup: str
    setup_failure: Failure | None = None
    reply: Reply = Reply()
    steps: int = 0
    is_ordered: bool = False
    ties: tuple[Tie, ...] = ()
    # A table that, after the setup, refers to a row which does not exist.
    broken_reference: str = ""
    # The tables after the setup, if it creates, alters or drops any.
    definitions: tuple[Definition, ...] | None = None


@dataclass(frozen=True)
class TableOverview:
    definition: Definition
    first_rows: tuple[Row, ...]
    row_count: int


@dataclass(frozen=True)
class Description:
    """The database that `database.sql` makes. The server only carries its image."""

    failure: Failure | None = None
    packed_image: str = ""
    tables: tuple[TableOverview, ...] = ()
    broken_reference: str = ""


@dataclass(frozen=True)
class ConsoleReply:
    database_failure: Failure | None = None
    results: Annotated[tuple[Rows, ...], Field(max_length=5)] = ()
    changed_rows: _Count = 0
    failure: Failure | None = None


REPLY = TypeAdapter(Reply)
EXPECTATION = TypeAdapter(Expectation)
DESCRIPTION = TypeAdapter(Description)
CONSOLE_REPLY = TypeAdapter(ConsoleReply)
_STRING = TypeAdapter(str)


def read(kind: TypeAdapter[Read], outcome: Outcome) -> Read:
    """Return what a call returned. Raises ValueError on anything that our guest would not write."""
    return kind.validate_json(_STRING.validate_json(outcome.value, strict=True), strict=True)
