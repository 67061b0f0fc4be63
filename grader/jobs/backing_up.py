"""Makes the nightly backup when it is due, in a thread of the server."""

import contextlib
import logging
import threading
from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import select

from grader.i18n import GraderError, say
from grader.store import replacing
from grader.store.columns import now
from grader.store.database import Database, folder_of
from grader.store.nightly_backups import Failure, NightlyBackups
from grader.store.people import User

LOOK_EVERY_SECONDS = 60
RETRY_AFTER = timedelta(hours=1)

_log = logging.getLogger(__name__)


def _has_accounts(database: Database) -> bool:
    with database() as db:
        return db.scalar(select(User.id).limit(1)) is not None


def back_up_if_due(backups: NightlyBackups, database: Database, instant: datetime) -> None:
    """Make the last night's backup if it is missing, and note a failure for the owner's page.

    A site with no account is not backed up. If its data was lost, empty backups would push out the good ones.
    """
    if backups.failure and instant < backups.failure.failed_at + RETRY_AFTER:
        return
    try:
        if backups.is_due(instant) and _has_accounts(database):
            backups.make(instant)
    except Exception as error:
        # Only our own messages are sure to quote no stored data.
        is_explained = isinstance(error, GraderError)
        kind = type(error).__name__
        cause = error.text if isinstance(error, GraderError) else say("Unexpected error: %(kind)s", kind=kind)
        backups.failure = Failure(instant, cause)
        _log.error("The nightly backup failed, and will be tried again: %s", cause.en, exc_info=not is_explained)
    else:
        backups.failure = None


@contextlib.contextmanager
def running(backups: NightlyBackups, database: Database) -> Iterator[None]:
    """Look now, which makes up for a night when the server was off, and then regularly until the block ends."""
    stopping = threading.Event()
    data_folder = folder_of(database.kw["bind"])

    def repeat() -> None:
        while not stopping.is_set():
            back_up_if_due(backups, database, now())
            if data_folder:  # A starting server does this too, but one that is hosted may run for months.
                replacing.remove_old_former_data(data_folder)
            stopping.wait(LOOK_EVERY_SECONDS)

    threading.Thread(target=repeat, name="nightly backup", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
