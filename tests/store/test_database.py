import subprocess

import pytest
from alembic import command
from sqlalchemy import text

from grader.i18n import GraderError
from grader.store.data_folder import secret
from grader.store.database import alembic_config, open_database, opened
from tests.processes import GRADER
from tests.services import free_port


def test_the_migrations_give_exactly_the_models(tmp_path, database_url):
    with opened(tmp_path, database_url) as store, store() as db:
        command.check(alembic_config(db.connection()))


@pytest.mark.not_quick
def test_processes_that_start_together_migrate_once(tmp_path, database_url):
    command = [*GRADER, "migrate", "--data", tmp_path, *["--database", database_url] * bool(database_url)]
    assert [each.wait(60) for each in [subprocess.Popen(command) for _ in range(3)]] == [0, 0, 0]


def test_a_database_out_of_reach_is_named_without_its_password(tmp_path):
    with pytest.raises(GraderError, match="Cannot open") as refusal:
        open_database(tmp_path, f"postgresql://grader:hunter2@127.0.0.1:{free_port()}/grader")
    assert "hunter2" not in str(refusal.value)


def test_sqlite_is_set_up_for_a_server(tmp_path):
    with open_database(tmp_path)() as db:
        assert db.scalar(text("PRAGMA foreign_keys")) == 1
        assert db.scalar(text("PRAGMA journal_mode")) == "wal"


def test_a_database_from_a_newer_version_is_refused(tmp_path, database_url):
    with opened(tmp_path, database_url) as store, store.begin() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(GraderError, match="newer version"):
        open_database(tmp_path, database_url)


def test_a_file_that_is_no_database_is_left_as_it_is(tmp_path):
    (tmp_path / "grader.sqlite3").write_text("precious" * 100)
    with pytest.raises(GraderError, match="not a database"):
        open_database(tmp_path)
    assert (tmp_path / "grader.sqlite3").read_text() == "precious" * 100


def test_each_data_folder_keeps_a_secret_of_its_own(tmp_path_factory):
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    assert secret(one) == secret(one) != secret(other)
