"""How many connections an engine opens, on either database."""

from typing import Any

# PostgreSQL allows 100 connections in all, and on SQLite each takes three files. A request gives its connection back
# before any long wait, so a few serve hundreds of students. More would only make threads fight for the interpreter.
CONNECTIONS = 6

OPTIONS: dict[str, Any] = {
    "pool_size": CONNECTIONS,
    "max_overflow": 0,
    # This is long, or a pause of the computer would fail every request that is waiting for a connection.
    "pool_timeout": 600,
    "pool_use_lifo": True,
}
