"""The backups that the server makes by itself, and putting one in the place of the data."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from grader.classroom.people import accounts
from grader.i18n import GraderError
from grader.jobs import backing_up
from grader.store import copies, data_folder, database, replacing
from grader.store.nightly_backups import NightlyBackups
from grader.store.people import User
from tests.shortcuts import prepare_data

MONDAY = datetime(2027, 3, 1, 2, 0, tzinfo=UTC)


@pytest.fixture
def data(tmp_path):
    prepare_data(tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def backups(data, tmp_path):
    return NightlyBackups(data / database.FILE, tmp_path / "backups")


def add_teacher(store, name):
    with store.begin() as db:
        accounts.add_user(db, name, "", "", is_teacher=True)


def names_in(folder):
    with database.opened(folder) as store, store() as db:
        return list(db.scalars(select(User.first_name).order_by(User.id)))


def nights(backups, instant):
    return [f"{backup.night:%m-%d}" for backup in backups.stored(instant)]


def test_there_is_one_backup_a_night_once_there_is_an_account_and_a_missed_night_is_made_up(data, backups):
    later = MONDAY + timedelta(days=3, hours=9)
    with database.opened(data) as store:
        backing_up.back_up_if_due(backups, store, MONDAY - timedelta(days=1))
        add_teacher(store, "Odile")
        for instant in (MONDAY, MONDAY + timedelta(hours=23, minutes=59), later):
            backing_up.back_up_if_due(backups, store, instant)
            assert backups.failure is None
    assert nights(backups, later) == ["03-01", "03-04"]


def test_seven_nights_and_four_weeks_are_kept_and_no_other_file_is_touched(backups, monkeypatch):
    monkeypatch.setattr(copies, "backup", lambda _source, file: file.touch())
    backups.folder.mkdir()
    others = ["mine.sqlite3", "grader-nightly-2020-01-01.sqlite3.gpg", "grader-nightly-2020-13-45.sqlite3"]
    others.append("grader-nightly-2099-01-01.sqlite3")  # The clock was wrong that day.
    for name in others:
        (backups.folder / name).touch()
    for day in range(60):
        instant = MONDAY + timedelta(days=day)
        backups.make(instant)
        assert instant.date() - backups.stored(instant)[0].night < timedelta(days=35)
    mondays = ["03-29", "04-05", "04-12", "04-19"]
    assert nights(backups, instant) == [*mondays, *(f"04-{day}" for day in range(23, 30))]
    assert all((backups.folder / name).exists() for name in others)


def test_a_failed_backup_removes_nothing_and_leaves_nothing(data, backups):
    backups.folder.mkdir()
    for day in range(1, 29):
        (backups.folder / f"grader-nightly-2027-02-{day:02}.sqlite3").touch()
    before = sorted(backups.folder.iterdir())
    with (data / database.FILE).open("r+b") as file:
        file.truncate(100_000)
    with pytest.raises(GraderError, match="damaged"):
        backups.make(MONDAY)
    assert sorted(backups.folder.iterdir()) == before


@pytest.mark.not_quick
def test_replacing_keeps_the_former_data_even_after_a_crash_and_a_refusal_changes_nothing(data, tmp_path, monkeypatch):
    backup, crashed = tmp_path / "backup", tmp_path / "crashed"
    with database.opened(data) as store:
        add_teacher(store, "Odile")
        copies.backup(data / database.FILE, backup)
        add_teacher(store, "Marc")
        shutil.copytree(data, crashed)  # Marc is only in the write-ahead log.
    (tmp_path / "short").write_bytes(backup.read_bytes()[:-100])
    with pytest.raises(GraderError, match="cut short"):
        replacing.replace_database(data, tmp_path / "short")
    with data_folder.reserved(data), pytest.raises(GraderError, match="already running"):
        replacing.replace_database(data, backup)
    assert names_in(data) == ["Odile", "Marc"]

    _, former = replacing.replace_database(crashed, backup)
    assert names_in(crashed) == ["Odile"]
    replacing.replace_database(data, former / database.FILE)
    assert names_in(data) == ["Odile", "Marc"]

    (crashed / "before-restore-mine").mkdir()
    for days, is_kept in ((29, True), (31, False)):
        monkeypatch.setattr(replacing, "now", lambda days=days: datetime.now(UTC) + timedelta(days=days))
        replacing.remove_old_former_data(crashed)
        assert former.exists() == is_kept
    assert (crashed / "before-restore-mine").exists()
