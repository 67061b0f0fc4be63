"""Opens the data folder: its secret, and its database at the latest schema."""

import contextlib
import os
import secrets
import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from grader.i18n import GraderError, say

Database = sessionmaker[Session]

FILE = "grader.sqlite3"

# FULL, because a submission that was acknowledged must survive a power cut.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def connect(file: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)), connect_args={"timeout": 30}, max_overflow=-1, hide_parameters=True
    )
    event.listen(engine, "connect", _configure)
    return engine


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "grader.store:migrations")
    return config


def _migrate(engine: Engine) -> None:
    with engine.connect() as connection:
        # SQLite alters a table by copying it and dropping the old one, which must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(alembic_config(connection), "head")
        connection.commit()
    engine.dispose()


def open_database(folder: Path) -> Database:
    file = folder / FILE
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if not file.exists():
            file.touch(0o600)
        engine = connect(file)
        _migrate(engine)
    except CommandError as error:
        raise GraderError(say("%(path)s was written by a newer version. Upgrade to open it.", path=file)) from error
    except (OSError, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise GraderError(say("Cannot open %(path)s: %(cause)s", path=file, cause=cause)) from error
    return sessionmaker(engine, expire_on_commit=False)


def secret(folder: Path) -> str:
    """Signs logins. A new one only logs everybody out."""
    file = folder / "secret"
    with contextlib.suppress(FileNotFoundError):
        if found := file.read_text("ascii").strip():
            return found
    made = secrets.token_hex(32)
    with open(file, "w", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
        stream.write(made)
    return made


def flush_log(db: Session) -> None:
    """After an erasure: SQLite's write-ahead log still holds the old pages."""
    db.connection().exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    db.commit()
