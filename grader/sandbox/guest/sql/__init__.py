"""SQLite, for SQL exercises and for programs that import `sqlite3`."""

import importlib

from grader.sandbox.guest import modules


def prepare() -> None:
    """Load SQLite, and offer it to programs."""
    from grader.sandbox.guest.sql import in_folder, session

    in_folder.install()
    importlib.import_module("sqlite3.dump")  # `iterdump` imports it on first use.
    modules.offer("sqlite3")
    session.warm_up()
