"""Finds which rows of the reference's query tie under its `ORDER BY`, whatever that sorts on.

The query runs twice more, without its `LIMIT`: with its own columns as further keys, ascending and then descending.
Only ties change places between the two, so a group of ties ends wherever both have given the same rows so far.
"""

import contextlib
import sqlite3
from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from grader.sandbox.guest.sql import limits, tokens
from grader.sandbox.guest.sql.database import Row
from grader.sandbox.guest.sql.tokens import Token


def is_ordered(query: str) -> bool:
    """Say whether a query has an `ORDER BY` of its own, rather than one in a subquery or a window."""
    return tokens.index_of(("ORDER", "BY"), list(tokens.tokens(query)), depth=0) is not None


def groups(connection: Connection, query: str, width: int, row_count: int) -> list[dict[str, Any]]:
    """Return the fields of a `replies.Tie` for each group of the query's rows, or nothing if they cannot be told."""
    query_tokens = [token for token in tokens.tokens(query) if token.text != ";"]
    limit_index = tokens.index_of(["LIMIT"], query_tokens, depth=0) or len(query_tokens)
    unlimited = query[: query_tokens[limit_index - 1].end]
    found = []
    try:
        start = _offset(connection, query, query_tokens[limit_index + 1 :])
        stop = start + row_count
        position = 0
        for rows in _all_groups(connection, unlimited, width):
            places = min(position + len(rows), stop) - max(position, start)
            if places > 0:
                found.append({"rows": rows, "places": places})
            position += len(rows)
            if position >= stop:
                break
    except (sqlite3.Error, ValueError):
        return []
    return found


def _offset(connection: Connection, query: str, after_limit: list[Token]) -> int:
    """Return how many rows are passed over, as in `LIMIT 3 OFFSET 2` or `LIMIT 2, 3`."""
    if (index := tokens.index_of(["OFFSET"], after_limit, depth=0)) is not None:
        expression = query[after_limit[index].end : after_limit[-1].end]
    elif (index := tokens.index_of([","], after_limit, depth=0)) is not None:
        expression = query[after_limit[0].offset : after_limit[index].offset]
    else:
        return 0
    return max(0, int(connection.execute(f"SELECT {expression}").fetchone()[0]))


def _all_groups(connection: Connection, query: str, width: int) -> Iterator[list[Row]]:
    def with_further_keys(direction: str) -> contextlib.closing[sqlite3.Cursor]:
        keys = "".join(f", {number} COLLATE BINARY {direction}" for number in range(1, width + 1))
        return contextlib.closing(connection.execute(query + keys))

    group = []
    surplus: Counter[Row] = Counter()
    with with_further_keys("ASC") as ascending, with_further_keys("DESC") as descending:
        for row, other_row in zip(ascending, descending, strict=True):
            group.append(row)
            for counted, change in ((row, 1), (other_row, -1)):
                surplus[counted] += change
                if not surplus[counted]:
                    del surplus[counted]
            if not surplus:
                yield group
                group = []
            elif len(group) > limits.MAX_ROWS:
                return
