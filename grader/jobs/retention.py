"""Erases, while the server runs, what has been kept for as long as it should be."""

import contextlib
import logging
import threading
from collections.abc import Iterator

from grader.classroom import personal_data
from grader.store.database import Database

EVERY_SECONDS = 3600

_log = logging.getLogger(__name__)


def _purge(database: Database) -> None:
    try:
        with database() as db:
            personal_data.purge(db)
    except Exception:
        _log.exception("The purge failed, and will be tried again")


@contextlib.contextmanager
def purging(database: Database) -> Iterator[None]:
    """Purge once now, and then every hour until the block ends."""
    stopping = threading.Event()

    def repeat() -> None:
        while not stopping.wait(EVERY_SECONDS):
            _purge(database)

    _purge(database)
    threading.Thread(target=repeat, name="purge", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
