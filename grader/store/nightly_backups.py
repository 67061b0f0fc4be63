"""A folder that gets one backup a night, and from which the old ones are removed."""

import contextlib
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from grader.i18n import GraderError, Text, say
from grader.store import copies, data_folder, disk

NIGHTS_KEPT = 7
WEEKS_KEPT = 4
# A night's backup is due at this hour of UTC, which is 3 or 4 in the morning in Paris.
DUE_HOUR = 2
# A backup must leave this much room, or it could stop the site from saving on a disk that they share.
ROOM_LEFT = 50 * 1024 * 1024
_NAME = re.compile(r"grader-nightly-([0-9]{4}-[0-9]{2}-[0-9]{2})\.sqlite3")


@dataclass(frozen=True)
class Backup:
    file: Path
    night: date
    made_at: datetime
    size: int


@dataclass(frozen=True)
class Failure:
    failed_at: datetime
    cause: Text


def night_of(instant: datetime) -> date:
    """Return the date of the last night whose backup was due by `instant`."""
    return (instant.astimezone(UTC) - timedelta(hours=DUE_HOUR)).date()


def _nights_to_keep(nights: Iterable[date]) -> set[date]:
    """Return the latest nights and, among those before them, the first of each of the latest weeks."""
    in_order = sorted(nights)
    first_of_week: dict[tuple[int, int], date] = {}
    for night in in_order[:-NIGHTS_KEPT]:
        first_of_week.setdefault(night.isocalendar()[:2], night)
    return {*in_order[-NIGHTS_KEPT:], *list(first_of_week.values())[-WEEKS_KEPT:]}


class NightlyBackups:
    """The backups of `source`, which is an SQLite file or PostgreSQL's address.

    The files are the only record of what was done. `failure` need not outlast the process, since a server that starts
    tries again at once.
    """

    def __init__(self, source: Path | str, folder: Path) -> None:
        self._source = source
        self.folder = folder
        self.failure: Failure | None = None

    def stored(self, instant: datetime) -> list[Backup]:
        """Return the backups, oldest first. One that a wrong clock dated after `instant` is left out."""
        backups = []
        for file in sorted(self.folder.glob("grader-nightly-*")):
            # The name may be of no real date, and the file may have been removed just now.
            with contextlib.suppress(ValueError, OSError):
                name = _NAME.fullmatch(file.name)
                if name and file.is_file():
                    facts = file.stat()
                    made_at = datetime.fromtimestamp(facts.st_mtime, UTC)
                    backups.append(Backup(file, date.fromisoformat(name[1]), made_at, facts.st_size))
        return [backup for backup in backups if backup.night <= night_of(instant)]

    def is_due(self, instant: datetime) -> bool:
        return night_of(instant) not in [backup.night for backup in self.stored(instant)]

    def make(self, instant: datetime) -> None:
        """Make the last night's backup. Old ones are removed only once it is whole and on the disk."""
        try:
            data_folder.create(self.folder)
            self._require_room()
            copies.backup(self._source, self.folder / f"grader-nightly-{night_of(instant)}.sqlite3")
            self._remove_old(instant)
        except OSError as error:
            cause = disk.cause_of(error)
            raise GraderError(say("Cannot open %(path)s: %(cause)s", path=self.folder, cause=cause)) from error

    def _require_room(self) -> None:
        database_size = self._source.stat().st_size if isinstance(self._source, Path) else 0
        if shutil.disk_usage(self.folder).free < database_size + ROOM_LEFT:
            raise GraderError(say("The disk of %(path)s has too little room for a backup.", path=self.folder))

    def _remove_old(self, instant: datetime) -> None:
        backups = self.stored(instant)
        kept = _nights_to_keep(backup.night for backup in backups)
        for backup in backups:
            if backup.night not in kept:
                backup.file.unlink(missing_ok=True)
