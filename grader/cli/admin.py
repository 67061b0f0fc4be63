"""Commands on what is stored. The server may be running."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import click
import platformdirs
from sqlalchemy.orm import Session

from grader.classroom import accounts, personal_data
from grader.i18n import GraderError, say
from grader.store import copies, database


def default_data() -> Path:
    return platformdirs.user_data_path("grader", appauthor=False)


def _file(data: Path | None) -> Path:
    folder = data or default_data()
    if not (folder / database.FILE).is_file():
        raise GraderError(say("There is no data in %(folder)s. Give the server's folder with --data.", folder=folder))
    return folder / database.FILE


@contextlib.contextmanager
def _opened(data: Path | None, address: str | None) -> Iterator[Session]:
    with database.opened(Path() if address else _file(data).parent, address) as store, store() as db:
        yield db


def recover(username: str, data: Path | None, database_url: str | None, url: str | None, language: str) -> None:
    with _opened(data, database_url) as db:
        link = f"{url or 'http://127.0.0.1:8000'}/welcome/{accounts.recovery(db, username)}"
    text = say("With the server running, open this link once to choose a new password:\n\n    %(link)s\n", link=link)
    click.echo(text[language])


def purge(data: Path | None, database_url: str | None, language: str) -> None:
    with _opened(data, database_url) as db:
        click.echo(say("Classes and archived students erased: %(count)s", count=personal_data.purge(db))[language])


def migrate(data: Path | None, database_url: str | None, language: str) -> None:
    with database.opened(data or default_data(), database_url):
        click.echo(say("The database is up to date.")[language])


def backup(file: Path, data: Path | None, database_url: str | None, language: str) -> None:
    copies.backup(database_url or _file(data), file)
    click.echo(say("Backed up to %(path)s.", path=file)[language])


def restore(file: Path, data: Path | None, database_url: str | None, language: str) -> None:
    with database.opened(data or default_data(), database_url) as store:
        click.echo(say("Rows copied: %(count)s", count=copies.restore(file, store.kw["bind"]))[language])


def move(address: str, data: Path | None, language: str) -> None:
    restore(_file(data), None, address, language)
