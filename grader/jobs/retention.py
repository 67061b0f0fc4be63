"""Applies the retention settings while the server runs."""

import contextlib
import logging
import threading
from collections.abc import Iterator

from grader.classroom import personal_data
from grader.store.database import Database

EVERY_SECONDS = 3600


@contextlib.contextmanager
def purging(database: Database) -> Iterator[None]:
    stopping = threading.Event()

    def purge() -> None:
        try:
            with database() as db:
                personal_data.purge(db)
        except Exception:
            logging.getLogger(__name__).exception("The purge failed, and will be tried again")

    def repeat() -> None:
        while not stopping.wait(EVERY_SECONDS):
            purge()

    purge()
    threading.Thread(target=repeat, name="purge", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
