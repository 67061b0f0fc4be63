"""Opens the database at the latest schema: an SQLite file in the data folder, or PostgreSQL."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from grader.i18n import GraderError, say
from grader.store import data_folder, disk, pool, scratch, snapshots, sqlite

# Alembic takes 11 MB, so it is imported only when there is something to migrate.
if TYPE_CHECKING:
    from alembic.config import Config

Database = sessionmaker[Session]

FILE = "grader.sqlite3"
# Each migration's file starts with its number, which is also the version that it gives the schema.
_MIGRATIONS = Path(__file__).with_name("migrations") / "versions"
_MIGRATION_LOCK = 0x67726164
_UPGRADE_BACKUP_PREFIX = "before-upgrade-from-"


class _UnknownSchemaError(Exception):
    """A database has a version of the schema that none of our migrations gives."""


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
            # A cluster made under LANG=C has no encoding, and the driver would then give bytes for text.
            connect_args={"connect_timeout": 5, "client_encoding": "utf8"},
            pool_pre_ping=True,
            hide_parameters=True,
            **pool.OPTIONS,
        )
    except ImportError as error:
        raise needs_extra() from error


def connect(place: Path | str) -> Engine:
    """Return an engine for an SQLite file, or for PostgreSQL at an address."""
    return sqlite.connect(place) if isinstance(place, Path) else _postgresql(place)


def with_own_connections(database: Database, *, is_durable: bool = True) -> Database:
    """Return the same database behind a pool of its own, for work that must not wait behind a crowd of requests.

    If it is not durable, a commit to SQLite does not wait for the disk, and a power cut may undo the last few.
    """
    engine = database.kw["bind"]
    if folder_of(engine):
        own_engine = sqlite.connect(Path(engine.url.database), is_durable=is_durable)
    else:
        own_engine = connect(engine.url.render_as_string(hide_password=False))
    return sessionmaker(own_engine, expire_on_commit=False)


def is_sqlite(db: Session) -> bool:
    return db.get_bind().dialect.name == "sqlite"


def folder_of(engine: Engine) -> Path | None:
    """Return the folder that holds an SQLite database, or None for PostgreSQL."""
    if engine.dialect.name == "sqlite" and engine.url.database:
        return Path(engine.url.database).parent
    return None


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "grader.store:migrations")
    return config


@contextlib.contextmanager
def explained(engine: Engine, name: Path | None = None) -> Iterator[None]:
    """Turn the database's errors into messages for the user, which call it `name` if that is given."""
    # Rendering an address hides its password, but not one that is given in the query.
    place = engine.url.database if engine.dialect.name == "sqlite" else engine.url.set(query={}).render_as_string()
    where = name or place
    try:
        yield
    except _UnknownSchemaError as error:
        raise GraderError(say("%(path)s was written by a newer version. Upgrade to open it.", path=where)) from error
    except (OSError, DBAPIError) as error:
        cause = disk.cause_of(error, folder_of(engine))
        raise GraderError(say("Cannot open %(path)s: %(cause)s", path=where, cause=cause)) from error


def _require_unicode(connection: Connection) -> None:
    """Refuse to set up a PostgreSQL database that cannot hold all that students type. One in use still opens."""
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    holds_any_text = encoding in ("UTF8", "SQL_ASCII")  # The second stores bytes as they come.
    if not holds_any_text and not inspect(connection).has_table("alembic_version"):
        text = say(
            "This database's encoding, %(encoding)s, cannot hold every character. "
            "Make one with: createdb --encoding UTF8 --locale C --template template0 NAME",
            encoding=encoding,
        )
        raise GraderError(text)


def _known_versions() -> list[str]:
    """Return the versions of the schema, oldest first."""
    return sorted(file.name.partition("_")[0] for file in _MIGRATIONS.glob("[0-9]*.py"))


def _stored_version(connection: Connection) -> str | None:
    """Return the version of a database's schema, or None if it is new."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return version


def _back_up_before_upgrade(file: Path, version: str) -> None:
    """Copy an SQLite file beside itself. The caller holds the lock on writing."""
    with scratch.folder(file.parent) as folder:
        snapshots.write(file, folder / "snapshot")
        (folder / "snapshot").replace(file.with_name(f"{_UPGRADE_BACKUP_PREFIX}{version}.sqlite3"))


def _run_migrations(connection: Connection) -> None:
    from alembic import command

    command.upgrade(alembic_config(connection), "head")


def upgrade_backups(engine: Engine) -> list[Path]:
    """Return the copies that were made before upgrades, and are still in the data folder."""
    folder = folder_of(engine)
    return sorted(folder.glob(f"{_UPGRADE_BACKUP_PREFIX}*.sqlite3")) if folder else []


def upgrade_schema(engine: Engine) -> None:
    """Bring a database to the latest schema: all or nothing, and one process at a time."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            # SQLite alters a table by copying it and dropping the old one, which must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            _require_unicode(connection)
        version, known_versions = _stored_version(connection), _known_versions()
        if version and version not in known_versions:
            raise _UnknownSchemaError
        if version != known_versions[-1]:
            if version and engine.dialect.name == "sqlite" and engine.url.database:
                _back_up_before_upgrade(Path(engine.url.database), version)
            _run_migrations(connection)
        connection.commit()


def migrate(engine: Engine, name: Path | None = None) -> None:
    """Upgrade the schema, and close the connection that did it, on which foreign keys are switched off."""
    with explained(engine, name):
        upgrade_schema(engine)
    engine.dispose()


def open_database(folder: Path, address: str | None = None) -> Database:
    file = folder / FILE
    engine = connect(address or file)
    if not address:
        with explained(engine):
            data_folder.create(folder)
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


def flush_log(db: Session) -> None:
    """Empty SQLite's write-ahead log, which still holds the old pages after an erasure."""
    if is_sqlite(db):
        db.connection().exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        db.commit()
