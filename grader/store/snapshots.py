"""Reads an SQLite file as it is, and copies one moment of it."""

import contextlib
import errno
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path, PurePath
from urllib.parse import quote

from grader.i18n import GraderError, say
from grader.store import disk, sqlite


def read_only_uri(file: PurePath) -> str:
    """Return the URI that opens `file` for reading.

    The whole path is escaped. `Path.as_uri` would turn the server of a Windows share into a host, which SQLite refuses.
    """
    return f"file:{quote(os.fsencode(file), safe='')}?mode=ro"


@contextlib.contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """Open one of our SQLite files as it is, with no migration, and without holding up a server that writes to it."""
    sqlite.require_recent_version()
    try:
        with contextlib.closing(sqlite3.connect(read_only_uri(file), uri=True)) as source:
            source.execute("SELECT version_num FROM alembic_version")  # It fails on a file that is not ours.
            yield source
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT:
            raise damaged(file) from error
        cause = disk.cause_of(error, file.parent)
        raise GraderError(say("Cannot copy %(path)s: %(cause)s", path=file, cause=cause)) from error


def damaged(file: Path) -> GraderError:
    return GraderError(say("%(path)s is cut short or damaged. Nothing was copied from it.", path=file))


def write(source_file: Path, snapshot: Path) -> None:
    """Write one moment of `source_file` to the new file `snapshot`, and wait until it is on the disk."""
    with reading(source_file) as source:
        source.execute("PRAGMA fullfsync=ON")
        try:
            source.execute("VACUUM INTO ?", [str(snapshot)])
        except sqlite3.Error as error:
            if disk.was_full(error, snapshot.parent):  # It is the backup's disk that the message must name.
                raise OSError(errno.ENOSPC, str(error)) from error
            raise
    snapshot.chmod(0o600)
    with snapshot.open("rb+") as stream:
        os.fsync(stream.fileno())
