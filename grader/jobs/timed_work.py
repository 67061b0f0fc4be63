"""The work that no request calls for: handing in drafts at a deadline or a bell, serving platforms, and the purge."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator
from datetime import datetime

from sqlalchemy.orm import Session

from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import log
from grader.classroom.privacy import retention
from grader.classroom.sittings import bell
from grader.classroom.work import left_drafts
from grader.classroom.work.queue import Queue
from grader.jobs.platform_work import PlatformWork
from grader.store.database import Database

DEADLINES_EVERY_SECONDS = 5
PLATFORMS_EVERY_SECONDS = 2
PURGE_EVERY_SECONDS = 3600

_log = logging.getLogger(__name__)


def meet_deadlines(db: Session, catalogue: Catalogue, queue: Queue, instant: datetime) -> None:
    """Hand in the drafts whose time had run out at `instant`, and complete the log for the work graded since."""
    if bell.collect_all_due(db, catalogue, instant):
        queue.wake()
    if left_drafts.hand_in_all_due(db, catalogue, instant):
        queue.wake()
    log.finish_lines(db)


@contextlib.contextmanager
def running(
    database: Database, catalogue: Catalogue, queue: Queue, stored_until: Callable[[], datetime]
) -> Iterator[None]:
    """Do each kind of work once now, and then at its own pace until the block ends.

    `stored_until` gives a time such that all the text that arrived before it is in the database.
    """
    stopping = threading.Event()

    def start(name: str, seconds: float, work: Callable[[Session], object]) -> None:
        def do_once() -> None:
            try:
                with database() as db:
                    work(db)
            except Exception as error:
                _log.error("The %s failed, and will be tried again: %s", name, type(error).__name__)

        def repeat() -> None:
            while not stopping.wait(seconds):
                do_once()

        do_once()
        threading.Thread(target=repeat, name=name, daemon=True).start()

    start("purge", PURGE_EVERY_SECONDS, retention.purge)
    start("look at deadlines", DEADLINES_EVERY_SECONDS, lambda db: meet_deadlines(db, catalogue, queue, stored_until()))
    start("look at platforms", PLATFORMS_EVERY_SECONDS, PlatformWork(database).start_what_is_due)
    try:
        yield
    finally:
        stopping.set()
