"""Opens the database at the latest schema: an SQLite file in the data folder, or PostgreSQL."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from grader.i18n import GraderError, say
from grader.store import sqlite

Database = sessionmaker[Session]

FILE = "grader.sqlite3"
_MIGRATION_LOCK = 0x67726164


def needs_extra() -> GraderError:
    return GraderError(say("PostgreSQL and Celery come with the extra `scale`. In a checkout: pip install '.[scale]'"))


def _postgresql(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if not url or not url.drivername.startswith("postgres"):
        raise GraderError(say("Write the database's address as postgresql://user:password@host/name."))
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": 5},
            max_overflow=-1,  # The threads of the process are the limit; a request may hold two connections.
            pool_pre_ping=True,
            pool_use_lifo=True,
            pool_size=10,
            hide_parameters=True,
        )
    except ImportError as error:
        raise needs_extra() from error


def connect(place: Path | str) -> Engine:
    """To an SQLite file, or to PostgreSQL at an address."""
    return sqlite.connect(place) if isinstance(place, Path) else _postgresql(place)


def is_sqlite(db: Session) -> bool:
    return db.get_bind().dialect.name == "sqlite"


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "grader.store:migrations")
    return config


@contextlib.contextmanager
def explained(engine: Engine) -> Iterator[None]:
    """Turns the database's errors into ours. They never name its password."""
    where = engine.url.database if engine.dialect.name == "sqlite" else engine.url.set(query={}).render_as_string()
    try:
        yield
    except CommandError as error:
        raise GraderError(say("%(path)s was written by a newer version. Upgrade to open it.", path=where)) from error
    except (OSError, DBAPIError) as error:
        cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
        raise GraderError(say("Cannot open %(path)s: %(cause)s", path=where, cause=cause)) from error


def migrate(engine: Engine) -> None:
    """All or nothing, and one process at a time."""
    with explained(engine), engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            # SQLite alters a table by copying it and dropping the old one, which must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        command.upgrade(alembic_config(connection), "head")
        connection.commit()
    engine.dispose()


def open_database(folder: Path, address: str | None = None) -> Database:
    file = folder / FILE
    engine = connect(address or file)
    if not address:
        with explained(engine):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            if not file.exists():
                file.touch(0o600)
    migrate(engine)
    return sessionmaker(engine, expire_on_commit=False)


@contextlib.contextmanager
def opened(folder: Path, address: str | None = None) -> Iterator[Database]:
    database = open_database(folder, address)
    try:
        yield database
    finally:
        database.kw["bind"].dispose()


def secret(folder: Path) -> str:
    """Signs logins. A new one only logs everybody out."""
    file = folder / "secret"
    with contextlib.suppress(FileNotFoundError):
        if found := file.read_text("ascii").strip():
            return found
    folder.mkdir(0o700, parents=True, exist_ok=True)
    made = secrets.token_hex(32)
    with open(file, "w", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
        stream.write(made)
    return made


def flush_log(db: Session) -> None:
    """After an erasure: SQLite's write-ahead log still holds the old pages."""
    if is_sqlite(db):
        db.connection().exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        db.commit()
