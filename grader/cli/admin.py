"""The commands that work on stored data: `recover`, `purge`, `migrate`, `backup`, `restore` and `move`."""

import contextlib
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import click
from sqlalchemy.orm import Session

from grader.classroom.people import invitations
from grader.classroom.privacy import retention
from grader.i18n import GraderError, say
from grader.store import copies, data_folder, database, disk, replacing, scratch

_DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def _existing_sqlite_file(data: Path | None) -> Path:
    """Return the database of a data folder. A mistyped folder is an error, and does not become a new installation."""
    folder = data or data_folder.default()
    file = folder / database.FILE
    if not file.is_file():
        raise GraderError(say("There is no data in %(folder)s. Give the server's folder with --data.", folder=folder))
    return file


@contextlib.contextmanager
def _session(data: Path | None, database_url: str | None) -> Iterator[Session]:
    """Give a session on an existing installation, whose server may be running."""
    folder = Path() if database_url else _existing_sqlite_file(data).parent
    with database.opened(folder, database_url) as store, database.explained(store.kw["bind"]), store() as db:
        yield db


def recover(username: str, data: Path | None, database_url: str | None, url: str | None, language: str) -> None:
    with _session(data, database_url) as db:
        token = invitations.for_recovery(db, username)
    address = url or data_folder.last_address(data or data_folder.default()) or _DEFAULT_ADDRESS
    link = f"{address}/welcome/{token}"
    text = say("With the server running, open this link once to choose a new password:\n\n    %(link)s\n", link=link)
    click.echo(text[language])


def purge(data: Path | None, database_url: str | None, language: str) -> None:
    with _session(data, database_url) as db:
        erased_count = retention.purge(db)
    click.echo(say("Classes and archived students erased: %(count)s", count=erased_count)[language])


def migrate(data: Path | None, database_url: str | None, language: str) -> None:
    with database.opened(data or data_folder.default(), database_url):  # Opening it migrates it.
        click.echo(say("The database is up to date.")[language])


def backup(file: Path, data: Path | None, database_url: str | None, language: str) -> None:
    copies.backup(database_url or _existing_sqlite_file(data), file)
    click.echo(say("Backed up to %(path)s.", path=file)[language])


@contextlib.contextmanager
def _on_disk(file: Path, folder: Path) -> Iterator[Path]:
    """Give `file` or, if it is `-`, a temporary copy of standard input in `folder`."""
    if file != Path("-"):
        yield file
        return
    with contextlib.ExitStack() as stack:
        try:
            data_folder.create(folder)
            copy = stack.enter_context(scratch.folder(folder)) / "standard-input"
            with copy.open("wb") as stream:
                shutil.copyfileobj(sys.stdin.buffer, stream)
        except OSError as error:
            cause = disk.cause_of(error)
            raise GraderError(say("Cannot open %(path)s: %(cause)s", path=folder, cause=cause)) from error
        yield copy


def restore(file: Path, data: Path | None, database_url: str | None, language: str, replace: bool = False) -> None:
    if replace and database_url:
        raise GraderError(say("--replace is for SQLite. On PostgreSQL, restore into a new database."))
    folder = data or data_folder.default()
    former_data = None
    with _on_disk(file, folder) as backup_file:
        if replace:
            row_count, former_data = replacing.replace_database(folder, backup_file)
        else:
            with database.opened(folder, database_url) as store:
                row_count = copies.restore(backup_file, store.kw["bind"])
    click.echo(say("Rows copied: %(count)s", count=row_count)[language])
    if former_data:
        days = replacing.FORMER_DATA_LIFE.days
        text = say("The former data is kept for %(days)s days in %(folder)s", days=days, folder=former_data)
        click.echo(text[language])


def move(address: str, data: Path | None, language: str) -> None:
    """Copy an SQLite installation to PostgreSQL. Its file has the format of a backup, so this is a restore."""
    restore(_existing_sqlite_file(data), data=None, database_url=address, language=language)
