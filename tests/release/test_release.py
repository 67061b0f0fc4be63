"""What af4740b stored opens whole, and gives the same marks, reports, exports and API replies."""

import contextlib
import json
import shutil
import sqlite3

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine, func, select

from grader.grading.report import Verdict
from grader.store import database
from tests.processes import GRADER, GRADER_WITH_SHORTCUTS
from tests.release.make import FIXTURES
from tests.release.visit import Visit, differences, grade_with_the_command
from tests.support import run, serving

FACTS, SITE, GRADE = (json.loads((FIXTURES / f"{name}.json").read_text("utf-8")) for name in ("facts", "site", "grade"))


@pytest.fixture
def copy(tmp_path):
    """A folder with copies of the release's data folder, backup and exercises."""
    shutil.copytree(FIXTURES / "exercises", tmp_path / "exercises")
    shutil.copy(FIXTURES / "backup.sqlite3", tmp_path)
    (tmp_path / "data").mkdir()
    shutil.copy(FIXTURES / "grader.sqlite3", tmp_path / "data")
    return tmp_path


def differences_of_the_site(folder, *options):
    with serving(folder, "--exercises", folder / "exercises", *options, command=GRADER_WITH_SHORTCUTS) as server:
        return "\n".join(differences(SITE, Visit(server.url, FACTS).everything()))


@pytest.mark.not_quick
def test_the_site_answers_as_the_release_did(copy):
    assert differences_of_the_site(copy) == ""


@pytest.mark.not_quick
@pytest.mark.long
def test_the_site_answers_the_same_after_a_move_to_postgresql(copy, postgres):
    address = postgres.new_database()
    run(*GRADER, "move", address, "--data", copy / "data")
    shutil.rmtree(copy / "data")
    assert differences_of_the_site(copy, "--database", address) == ""


def load_as_the_release_stored_it(file, address):
    """Copies the release's rows into PostgreSQL, at the release's own schema."""
    source, target = create_engine(f"sqlite:///{file}"), database.connect(address)
    with source.connect() as reading, target.begin() as writing:
        command.upgrade(database.alembic_config(writing), "0001")
        tables = MetaData()
        tables.reflect(reading, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := reading.execute(table.select()).mappings().all():
                writing.execute(table.insert(), rows)
                if "id" in table.c and table.c.id.type.python_type is int:
                    sequence = func.pg_get_serial_sequence(table.name, "id")
                    writing.execute(select(func.setval(sequence, max(row["id"] for row in rows))))
    source.dispose()
    target.dispose()


@pytest.mark.not_quick
def test_the_site_answers_the_same_after_an_upgrade_on_postgresql(copy, postgres):
    address = postgres.new_database()
    load_as_the_release_stored_it(copy / "data/grader.sqlite3", address)
    shutil.rmtree(copy / "data")
    assert differences_of_the_site(copy, "--database", address) == ""


@pytest.mark.not_quick
@pytest.mark.long
def test_the_site_answers_the_same_from_the_backup(copy):
    shutil.rmtree(copy / "data")
    run(*GRADER, "restore", copy / "backup.sqlite3", "--data", copy / "data")
    assert differences_of_the_site(copy) == ""


@pytest.mark.not_quick
def test_the_exercises_grade_as_they_did(copy):
    assert list(differences(GRADE, grade_with_the_command(GRADER, copy / "exercises", copy))) == []


def test_the_release_gave_every_verdict_and_left_work_in_the_queue(copy):
    with contextlib.closing(sqlite3.connect(copy / "data/grader.sqlite3")) as connection:
        stored = set(connection.execute("SELECT state, verdict, owner IS NOT NULL FROM submissions"))
    verdicts = {("done", verdict, False) for verdict in Verdict if verdict != "skipped"}
    assert stored >= verdicts | {("broken", None, False), ("pending", None, False), ("pending", None, True)}


@pytest.mark.long
@pytest.mark.parametrize(
    ("damage", "noticed_in"),
    [
        ("UPDATE assignments SET late_penalty = '12' WHERE late_penalty IS NOT NULL", "export /classes/1/marks/excel"),
        ("UPDATE extensions SET minutes = 0", "page /assignments/3 for"),
        ("DELETE FROM manual_marks WHERE value IS NULL", "export /classes/1/marks/xlsx"),
        ("DELETE FROM mark_changes WHERE cause = 'regrade'", "page /classes/1/log"),
        ("DELETE FROM comments WHERE line IS NULL", "page /submissions/9 for"),
        ("DELETE FROM drafts WHERE slug = 'salut'", "page /exercises/salut for eva.chimere"),
        ("DELETE FROM runs", "page /exercises/double?run=1"),
        ("UPDATE users SET archived_at = NULL", "api /exercises for ines.supposee"),
        ("UPDATE submissions SET report = replace(report, 'IndexError', 'KeyError')", "api /submissions/7 for"),
    ],
)
def test_a_loss_in_the_stored_data_is_noticed(copy, damage, noticed_in):
    with contextlib.closing(sqlite3.connect(copy / "data/grader.sqlite3")) as connection, connection:
        assert connection.execute(damage).rowcount
    assert noticed_in in differences_of_the_site(copy)
