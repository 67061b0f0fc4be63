"""Puts a backup in the place of a data folder's database, and keeps the former one for a while."""

import contextlib
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from grader.i18n import GraderError, say
from grader.store import copies, data_folder, database, disk, scratch
from grader.store.columns import now

FORMER_DATA_LIFE = timedelta(days=30)
_FORMER_DATA_NAME = "before-restore-%Y-%m-%d-%H%M%S"
# After a crash, the latest changes are in the files that SQLite keeps beside a database.
_DATABASE_FILES = [database.FILE + suffix for suffix in ("", "-wal", "-shm")]


def _set_aside(folder: Path) -> Path | None:
    """Move the database into a new folder, without reading it, since it may be damaged."""
    files = [folder / name for name in _DATABASE_FILES if (folder / name).exists()]
    if not files:
        return None
    former = folder / now().strftime(_FORMER_DATA_NAME)
    former.mkdir(0o700)
    for file in files:
        file.rename(former / file.name)
    return former


def replace_database(folder: Path, backup: Path) -> tuple[int, Path | None]:
    """Return the number of rows, and where the former database went. A backup that is refused changes nothing."""
    try:
        with data_folder.reserved(folder), scratch.folder(folder) as new_folder:
            with database.opened(new_folder) as store:
                row_count = copies.restore(backup, store.kw["bind"])
                with store() as db:
                    database.flush_log(db)  # All is then in the one file that is moved.
            former = _set_aside(folder)
            (new_folder / database.FILE).rename(folder / database.FILE)
    except OSError as error:
        raise GraderError(say("Cannot open %(path)s: %(cause)s", path=folder, cause=disk.cause_of(error))) from error
    return row_count, former


def remove_old_former_data(folder: Path) -> None:
    """Remove what was set aside long enough ago, since it holds students who may have been erased since."""
    for former in folder.glob("before-restore-*"):
        with contextlib.suppress(ValueError):  # We did not give it that name.
            set_aside_at = datetime.strptime(former.name, _FORMER_DATA_NAME).replace(tzinfo=UTC)
            if set_aside_at < now() - FORMER_DATA_LIFE:
                shutil.rmtree(former, ignore_errors=True)
