"""SQLite, for SQL exercises and for programs that import `sqlite3`."""

from grader.sandbox.guest import modules


def prepare() -> None:
    """Load SQLite, and offer it to programs."""
    modules.offer("sqlite3")
