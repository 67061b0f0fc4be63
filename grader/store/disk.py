"""Recognises a full disk, which the system, SQLite and PostgreSQL each report in their own way."""

import errno
import sqlite3
import tempfile
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from grader.i18n import Text, say

# A disk with less room than this counts as full: it would not take a class's next submissions.
MIN_ROOM = 1024 * 1024
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
_POSTGRESQL_DISK_FULL = "53100"


def is_full(folder: Path) -> bool:
    """Return whether the disk of `folder` is full. It tries a write, since the count of free bytes ignores quotas."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(MIN_ROOM))
    except OSError as error:
        return error.errno in _NO_ROOM
    return False


def was_full(error: BaseException | None, folder: Path | None = None) -> bool:
    """Return whether `error` comes from a full disk. `folder` holds the SQLite file that was in use, if any."""
    if isinstance(error, DBAPIError):
        error = error.orig
    if isinstance(error, OSError):
        return error.errno in _NO_ROOM
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The higher bits only add detail.
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):  # No room for its side files gives one of these.
            return folder is not None and is_full(folder)
        return code == sqlite3.SQLITE_FULL
    return getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL


def cause_of(error: BaseException, folder: Path | None = None) -> Text | str:
    """Return one line on why a file or a database failed, to end a sentence such as "Cannot open the file: …"."""
    if was_full(error, folder):
        return say("the disk is full. Free some space on it, then try again.")
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    original = error.orig if isinstance(error, DBAPIError) else error
    return str(original).partition("\n")[0]
