"""Commands on an existing data folder. The server may be running."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import click
import platformdirs
from sqlalchemy.orm import Session

from grader.classroom import accounts, personal_data
from grader.i18n import GraderError, say
from grader.store import database


def default_data() -> Path:
    return platformdirs.user_data_path("grader", appauthor=False)


@contextlib.contextmanager
def _opened(data: Path | None) -> Iterator[Session]:
    folder = data or default_data()
    if not (folder / database.FILE).is_file():
        raise GraderError(say("There is no data in %(folder)s. Give the server's folder with --data.", folder=folder))
    store = database.open_database(folder)
    try:
        with store() as db:
            yield db
    finally:
        store.kw["bind"].dispose()


def recover(username: str, data: Path | None, url: str | None, language: str) -> None:
    with _opened(data) as db:
        link = f"{url or 'http://127.0.0.1:8000'}/welcome/{accounts.recovery(db, username)}"
    text = say("With the server running, open this link once to choose a new password:\n\n    %(link)s\n", link=link)
    click.echo(text[language])


def purge(data: Path | None, language: str) -> None:
    with _opened(data) as db:
        click.echo(say("Classes and archived students erased: %(count)s", count=personal_data.purge(db))[language])
