"""Backups, and moving to another database. A backup is one SQLite file, whichever database it comes from."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection, Engine, Table, column, delete, func, insert, select, table

from grader.i18n import GraderError, say
from grader.store import assignments, database, library, people, work  # noqa: F401 - they add their tables
from grader.store.columns import Base

_BATCH = 200
_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def _last_id(source: Connection, each: Table) -> int:
    """Erased rows count, since their ids are never given again."""
    highest = source.scalar(select(func.max(each.c.id))) or 0
    if source.dialect.name == "sqlite":
        counted = source.scalar(select(_COUNTERS.c.seq).where(_COUNTERS.c.name == each.name))
    else:
        counted = source.scalar(select(func.pg_sequence_last_value(func.pg_get_serial_sequence(each.name, "id"))))
    return max(highest, counted or 0)


def _set_last_id(target: Connection, each: Table, last: int) -> None:
    if target.dialect.name == "sqlite":
        target.execute(delete(_COUNTERS).where(_COUNTERS.c.name == each.name))
        target.execute(insert(_COUNTERS).values(name=each.name, seq=last))
    else:
        target.execute(select(func.setval(func.pg_get_serial_sequence(each.name, "id"), last)))


def _copy(origin: Engine, destination: Engine) -> int:
    """Every row of one moment, in one transaction. Returns how many."""
    count = 0
    with database.explained(destination), destination.begin() as target, origin.connect() as source:
        if target.scalar(select(people.User.id).limit(1)):
            raise GraderError(say("The destination already has accounts. Give an empty one; nothing was changed."))
        if source.dialect.name != "sqlite":
            source.execution_options(isolation_level="REPEATABLE READ")
        for each in reversed(Base.metadata.sorted_tables):  # What a server writes as it starts.
            target.execute(delete(each))
        for each in Base.metadata.sorted_tables:
            for rows in source.execute(select(each).execution_options(yield_per=_BATCH)).mappings().partitions():
                target.execute(insert(each), [dict(row) for row in rows])
                count += len(rows)
            if each.autoincrement_column is not None and (last := _last_id(source, each)):
                _set_last_id(target, each, last)
    return count


@contextlib.contextmanager
def _engine(place: Path | str) -> Iterator[Engine]:
    engine = database.connect(place)
    try:
        database.migrate(engine)
        yield engine
    finally:
        engine.dispose()


def _snapshot(file: Path, into: Path) -> None:
    """As it is, with no migration, and without holding up a server that writes to it."""
    try:
        with contextlib.closing(sqlite3.connect(file.resolve().as_uri() + "?mode=ro", uri=True)) as source:
            source.execute("SELECT version_num FROM alembic_version")
            source.execute("VACUUM INTO ?", [str(into)])
    except sqlite3.Error as error:
        raise GraderError(say("Cannot copy %(path)s: %(cause)s", path=file, cause=error)) from error


def backup(place: Path | str, file: Path) -> None:
    """`file` appears whole or not at all."""
    if file.exists():
        raise GraderError(say("%(path)s exists already. Give another name.", path=file))
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            copy, made = Path(folder, "copy"), Path(folder, "made")
            if isinstance(place, str):
                with _engine(place) as origin, _engine(copy) as destination:
                    _copy(origin, destination)
            _snapshot(place if isinstance(place, Path) else copy, made)
            made.chmod(0o600)
            with made.open("rb+") as stream:
                os.fsync(stream.fileno())
            made.rename(file)
    except OSError as error:
        raise GraderError(say("Cannot create %(path)s: %(cause)s", path=file, cause=error.strerror)) from error


def restore(file: Path, destination: Engine) -> int:
    """`file` is only read: one from an older version is migrated in a copy."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, file.name)
        _snapshot(file, copy)
        with _engine(copy) as origin:
            return _copy(origin, destination)
