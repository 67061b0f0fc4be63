"""Backups, and moving to another database. A backup is one SQLite file, whichever database it comes from."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, Engine, StaticPool, Table, column, create_engine, delete, func, insert, select, table

from grader.i18n import GraderError, say
from grader.store import database, disk, people, scratch, snapshots
from grader.store.tables import METADATA

_BATCH = 200
_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def _last_id(source: Connection, stored_table: Table) -> int:
    """Return the last id that a table gave. Erased rows count, since their ids are never given again."""
    highest = source.scalar(select(func.max(stored_table.c.id))) or 0
    if source.dialect.name == "sqlite":
        counted = source.scalar(select(_COUNTERS.c.seq).where(_COUNTERS.c.name == stored_table.name))
    else:
        counted = source.scalar(
            select(func.pg_sequence_last_value(func.pg_get_serial_sequence(stored_table.name, "id")))
        )
    return max(highest, counted or 0)


def _set_last_id(target: Connection, stored_table: Table, last: int) -> None:
    if target.dialect.name == "sqlite":
        target.execute(delete(_COUNTERS).where(_COUNTERS.c.name == stored_table.name))
        target.execute(insert(_COUNTERS).values(name=stored_table.name, seq=last))
    else:
        target.execute(select(func.setval(func.pg_get_serial_sequence(stored_table.name, "id"), last)))


def _copy(origin: Engine, destination: Engine, destination_name: Path | None = None) -> int:
    """Copy every row of one moment, in one transaction, and return how many there were."""
    count = 0
    with database.explained(destination, destination_name), destination.begin() as target, origin.connect() as source:
        if target.scalar(select(people.User.id).limit(1)):
            raise GraderError(say("The destination already has accounts. Give an empty one; nothing was changed."))
        if source.dialect.name != "sqlite":
            source.execution_options(isolation_level="REPEATABLE READ")
        for stored_table in reversed(METADATA.sorted_tables):  # What a server writes as it starts.
            target.execute(delete(stored_table))
        for stored_table in METADATA.sorted_tables:
            for rows in (
                source.execute(select(stored_table).execution_options(yield_per=_BATCH)).mappings().partitions()
            ):
                target.execute(insert(stored_table), [dict(row) for row in rows])
                count += len(rows)
            if stored_table.autoincrement_column is not None and (last := _last_id(source, stored_table)):
                _set_last_id(target, stored_table, last)
    return count


@contextlib.contextmanager
def _migrated(place: Path | str, name: Path | None = None) -> Iterator[Engine]:
    """Give an engine for an SQLite file or a PostgreSQL address, at the latest schema. Errors call it `name`."""
    engine = database.connect(place)
    try:
        database.migrate(engine, name)
        yield engine
    finally:
        engine.dispose()


def backup(place: Path | str, file: Path) -> None:
    """Copy an SQLite file, or PostgreSQL at an address, into `file`, which appears whole or not at all."""
    if file.exists():
        raise GraderError(say("%(path)s exists already. Give another name.", path=file))
    try:
        with scratch.folder(file.absolute().parent) as folder:
            if isinstance(place, Path):
                source_file = place
            else:
                source_file = folder / "from-postgresql"
                with _migrated(place) as origin, _migrated(source_file, name=file) as destination:
                    _copy(origin, destination, destination_name=file)
            snapshot = folder / "snapshot"
            snapshots.write(source_file, snapshot)
            snapshot.rename(file)
    except (OSError, sqlite3.Error) as error:
        cause = disk.cause_of(error, file.parent)
        raise GraderError(say("Cannot create %(path)s: %(cause)s", path=file, cause=cause)) from error


def _is_cut_short(file: Path, source: sqlite3.Connection) -> bool:
    """Return whether the end of the last page is missing. SQLite notices missing pages, but reads zeros for this."""
    [page_size] = source.execute("PRAGMA page_size").fetchone()
    return bool(file.stat().st_size % page_size)


def restore(file: Path, destination: Engine) -> int:
    """Fill an empty database from a backup, and return the number of rows. `file` is only read.

    A backup of an older version must be migrated, so the rows go through a copy. That copy is SQLite's database with no
    name, whose file the system removes when the process ends in any way.
    """
    origin = create_engine("sqlite://", creator=lambda: sqlite3.connect(""), poolclass=StaticPool, hide_parameters=True)
    try:
        with snapshots.reading(file) as source, contextlib.closing(origin.raw_connection()) as pooled:
            copy = cast(sqlite3.Connection, pooled.driver_connection)
            source.backup(copy)
            if _is_cut_short(file, source) or copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise snapshots.damaged(file)
        with database.explained(origin, name=file):
            database.upgrade_schema(origin)
        return _copy(origin, destination)
    finally:
        origin.dispose()
