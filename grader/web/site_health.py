"""The facts about the server that its owner is shown."""

import shutil
from dataclasses import dataclass
from datetime import datetime, timedelta

from babel.numbers import format_decimal
from sqlalchemy import func, select

from grader.i18n import Text, say
from grader.store import database
from grader.store.columns import now
from grader.web import operations
from grader.web.context import db, language, site

# A regrade or a check of exercises may take minutes, but nothing should wait this long.
LONG_WAIT = timedelta(minutes=15)
_MEGABYTE = 1000**2
_GIGABYTE = 1000**3


@dataclass(frozen=True)
class Room:
    """The size of a disk and what is free on it, in bytes."""

    total: int
    free: int


@dataclass(frozen=True)
class Health:
    """`room` is None on PostgreSQL, whose disk is out of our sight."""

    database_name: str
    database_size: int
    room: Room | None
    is_disk_full: bool
    has_worker: bool
    waiting_count: int
    waiting_since: datetime | None

    @property
    def is_short_of_room(self) -> bool:
        """An upgrade needs twice the size of the database, and a gigabyte more holds the new version."""
        return self.room is not None and self.room.free < 2 * self.database_size + _GIGABYTE

    @property
    def is_queue_late(self) -> bool:
        return self.waiting_since is not None and self.waiting_since < now() - LONG_WAIT


def examine() -> Health:
    folder = database.folder_of(site().database.kw["bind"])
    if folder:
        size = sum(file.stat().st_size for file in folder.glob(f"{database.FILE}*"))
        usage = shutil.disk_usage(folder)
        room = Room(usage.total, usage.free)
    else:
        size = db().scalars(select(func.pg_database_size(func.current_database()))).one()
        room = None
    backlogs = operations.backlogs().values()
    return Health(
        database_name="SQLite" if folder else "PostgreSQL",
        database_size=size,
        room=room,
        is_disk_full=operations.is_disk_full(),
        has_worker=site().queue.is_ready(),
        waiting_count=sum(backlog.count for backlog in backlogs),
        waiting_since=min((backlog.oldest for backlog in backlogs if backlog.oldest), default=None),
    )


def size_in_words(byte_count: int) -> Text:
    if byte_count >= _GIGABYTE:
        return say("%(count)s GB", count=format_decimal(byte_count / _GIGABYTE, "#,##0.#", language()))
    return say("%(count)s MB", count=format_decimal(byte_count / _MEGABYTE, "#,##0.#", language()))
