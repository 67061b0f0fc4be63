"""Databases that are set up in another way than ours."""

import sqlite3

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from grader.classroom.people import accounts
from grader.cli.main import main
from grader.i18n import GraderError
from grader.store import database
from grader.store.people import User


def database_in(postgres, encoding):
    name = f"encoded_{next(postgres.numbers)}"
    postgres.run(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    return postgres.url(name)


@pytest.mark.not_quick
@pytest.mark.parametrize(("encoding", "client_setting"), [("SQL_ASCII", None), ("UTF8", "LATIN1")])
def test_postgresql_made_under_lang_c_keeps_any_text(tmp_path, postgres, monkeypatch, encoding, client_setting):
    address = database_in(postgres, encoding)
    if client_setting:
        monkeypatch.setenv("PGCLIENTENCODING", client_setting)
    with database.opened(tmp_path, address) as store, store() as db:
        accounts.add_user(db, "Zoé", "Cœur 李", "", is_teacher=True)
        assert db.execute(select(User.first_name, User.last_name)).one() == ("Zoé", "Cœur 李")


@pytest.mark.not_quick
def test_a_new_postgresql_database_that_cannot_hold_every_character_is_refused(tmp_path, postgres):
    with pytest.raises(GraderError, match="LATIN1.*createdb --encoding UTF8"):
        database.open_database(tmp_path, database_in(postgres, "LATIN1"))


def test_an_old_sqlite_is_refused_by_its_version_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    result = CliRunner().invoke(main, ["migrate", "--data", str(tmp_path), "--lang", "en"])
    assert result.exit_code == 2
    assert "SQLite 3.34.1, and 3.35 or later is needed" in result.stderr
    assert not list(tmp_path.iterdir())


def test_sqlite_is_told_to_flush_the_drive_on_macos(tmp_path):
    with database.opened(tmp_path) as store, store() as db:
        assert db.connection().exec_driver_sql("PRAGMA fullfsync").scalar() == 1
