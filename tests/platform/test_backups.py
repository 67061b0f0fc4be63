"""Backups that are interrupted, damaged or oddly named."""

import contextlib
import os
import signal
import sqlite3
import subprocess
from pathlib import Path, PureWindowsPath

import psutil
import pytest
from sqlalchemy import func, select

from grader.i18n import GraderError
from grader.store import copies, database, scratch, snapshots
from grader.store.people import User
from grader.store.work import Revision
from tests.district import enrol
from tests.processes import GRADER
from tests.support import until


def make_installation(folder, megabytes=0):
    with database.opened(folder) as store:
        enrol(store, 2)
        with store.begin() as db:
            db.add(Revision(id="small", slug="small", archive=b"\xff" * 30_000))
            db.add_all(Revision(id=str(number), slug="large", archive=bytes(10**6)) for number in range(megabytes))
    return folder / database.FILE


def files_under(folder):
    return [Path(parent, name) for parent, _, names in os.walk(folder) for name in names]


def stop_while_writing_in(folder, *arguments):
    """Starts a command, and freezes it once it has a megabyte in an open file under `folder`, with a name or not."""
    environment = os.environ | {"TMPDIR": str(folder)}
    process = subprocess.Popen([*GRADER, *map(str, arguments)], env=environment, start_new_session=True)
    while True:
        assert process.poll() is None, "it ended before it could be stopped"
        with contextlib.suppress(OSError):
            for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
                if descriptor.readlink().is_relative_to(folder) and descriptor.stat().st_size > 10**6:
                    process.send_signal(signal.SIGSTOP)
                    return process


@pytest.fixture
def large_database(tmp_path):
    (tmp_path / "out").mkdir()
    return make_installation(tmp_path / "data", megabytes=60)


@pytest.mark.not_quick
def test_a_killed_backup_leaves_no_copy(tmp_path, large_database):
    out = tmp_path / "out"
    process = stop_while_writing_in(out, "backup", out / "copy", "--data", large_database.parent)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    until(lambda: not list(out.iterdir()), 20)


@pytest.mark.not_quick
def test_what_a_power_cut_left_is_removed_by_the_next_backup(tmp_path, large_database):
    out = tmp_path / "out"
    process = stop_while_writing_in(out, "backup", out / "first", "--data", large_database.parent)
    [cleaner] = psutil.Process(process.pid).children()
    cleaner.kill()
    process.kill()
    process.wait()
    assert files_under(out)
    copies.backup(large_database, out / "second")
    assert list(out.iterdir()) == [out / "second"]


@pytest.mark.not_quick
def test_a_killed_restore_leaves_no_copy_and_can_be_run_again(tmp_path, large_database):
    out = tmp_path / "out"
    process = stop_while_writing_in(out, "restore", large_database, "--data", tmp_path / "new")
    process.kill()
    process.wait()
    assert not list(out.iterdir())
    with database.opened(tmp_path / "new") as store:
        assert copies.restore(large_database, store.kw["bind"]) > 60


def test_a_backup_leaves_alone_another_that_is_under_way(tmp_path):
    with scratch.folder(tmp_path) as other:
        (other / "snapshot").write_text("half done")
        copies.backup(make_installation(tmp_path / "data"), tmp_path / "copy")
        assert (other / "snapshot").exists()


def test_a_backup_cut_by_any_amount_or_with_a_blank_page_is_refused(tmp_path):
    copies.backup(make_installation(tmp_path / "data"), tmp_path / "whole")
    whole = (tmp_path / "whole").read_bytes()
    damaged = [whole[:-cut] for cut in (1, 2000, 4095, 4096, 4097, 8192, len(whole) // 2, len(whole) - 200)]
    damaged.append(whole[:4096] + bytes(4096) + whole[8192:])
    with database.opened(tmp_path / "new") as store, store() as db:
        for content in damaged:
            (tmp_path / "damaged").write_bytes(content)
            with pytest.raises(GraderError, match="cut short or damaged"):
                copies.restore(tmp_path / "damaged", store.kw["bind"])
        (tmp_path / "damaged").write_bytes(b"")
        with pytest.raises(GraderError, match="Cannot copy"):
            copies.restore(tmp_path / "damaged", store.kw["bind"])
        assert db.scalar(select(func.count(User.id))) == 0
        copies.restore(tmp_path / "whole", store.kw["bind"])
        assert db.scalar(select(func.count(User.id))) == 3


@pytest.mark.not_quick
def test_a_backup_of_a_newer_version_is_refused_by_its_own_name(tmp_path):
    copies.backup(make_installation(tmp_path / "data"), tmp_path / "copy")
    with contextlib.closing(sqlite3.connect(tmp_path / "copy")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with database.opened(tmp_path / "new") as store, pytest.raises(GraderError) as refusal:
        copies.restore(tmp_path / "copy", store.kw["bind"])
    assert f"{tmp_path / 'copy'} was written by a newer version" in str(refusal.value)


@pytest.mark.parametrize("name", [r"\\server\share\copy.sqlite3", r"C:\Élèves 100%\copy #1?.sqlite3"])
def test_sqlite_is_handed_a_windows_path_unchanged(tmp_path, monkeypatch, name):
    """On Linux such a path is the name of one file, which SQLite finds only if it reads the URI as we mean it."""
    monkeypatch.chdir(tmp_path)
    with contextlib.closing(sqlite3.connect(name)) as connection:
        connection.execute("CREATE TABLE marker (id)")
    with contextlib.closing(sqlite3.connect(snapshots.read_only_uri(PureWindowsPath(name)), uri=True)) as connection:
        assert connection.execute("SELECT name FROM sqlite_master").fetchall() == [("marker",)]
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            connection.execute("DROP TABLE marker")
