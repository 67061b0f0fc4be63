"""A disk that is really full: a small file system, filled to its last byte."""

import contextlib
import errno
import os
import re
import shutil
import subprocess
import tempfile
import urllib.error
from pathlib import Path

import pytest

from grader.store import database
from grader.store.work import Submission
from tests.district import District, call
from tests.processes import GRADER, run_grader
from tests.remote import Remote
from tests.support import DOUBLE, PASSWORD, until

pytestmark = pytest.mark.not_quick


@pytest.fixture
def disk():
    """A file system of 16 MB. It is outside pytest's folders, which PostgreSQL's user may not enter."""
    folder = Path(tempfile.mkdtemp(prefix="small-disk-"))
    try:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder], capture_output=True).returncode:
            pytest.skip("This user may not mount a file system")
        yield folder
        subprocess.run(["umount", "--lazy", folder], check=True)
    finally:
        folder.rmdir()


def fill(disk):
    with pytest.raises(OSError) as failure:
        (disk / "filler").write_bytes(bytes(20_000_000))
    assert failure.value.errno == errno.ENOSPC


def run(*arguments, language="en"):
    return run_grader(*arguments, "--lang", language, timeout=60)


def refused_page(browser, path, **fields):
    with pytest.raises(urllib.error.HTTPError, match="503") as refusal:
        browser.post(path, **fields)
    return refusal.value.read().decode()


def test_the_site_is_not_ready_and_says_why_and_a_teacher_still_logs_in_and_reads(tmp_path, disk):
    (disk / "tmp").mkdir()
    with District(tmp_path, 1, data=disk / "data") as district:
        web = district.start_web(env=os.environ | {"TMPDIR": str(disk / "tmp")})
        district.submit(district.students[0], DOUBLE + "# handed in before", wait=10)
        student = Remote(district.url)
        student.post("/login", username="s.0", password=PASSWORD)
        draft_pass = re.search(r'name="pass" value="([^"]*)"', student.get("/exercises/double"))[1]
        assert call(district.url + "/readyz")[0] == 200
        with district.store() as db:
            database.flush_log(db)  # Or small writes would still fit in the old log.
        fill(disk)

        assert call(district.url + "/readyz") == (503, {"status": "the disk is full"})
        teacher = Remote(district.url)
        home = teacher.post("/login", username="invented.teacher", password=PASSWORD)
        assert "Your classes" in home and "disk is full" in home
        for path in ("/classes/1", "/classes/1/students", "/library", "/exercises/double"):
            assert "Log out" in teacher.get(path)
        assert "handed in before" in teacher.get("/submissions/1")
        page = refused_page(teacher, "/classes", name="Another")
        assert "disk is full" in page and "your teacher" not in page
        # This one is too large for memory, and fails at its temporary file.
        assert "disk is full" in refused_page(teacher, "/classes", name="x" * 1_000_000)
        logged_out = refused_page(Remote(district.url), "/exercises/double", code="# mine", **{"pass": draft_pass})
        assert "disk is full" in logged_out and "# mine" in logged_out
        assert run("backup", tmp_path / "elsewhere", *district.stored).returncode == 0

        (disk / "filler").unlink()
        assert call(district.url + "/readyz")[0] == 200
        assert "Another" in teacher.post("/classes", name="Another")
        assert district.rows(Submission.verdict) == [("passed",)]
    assert "Traceback" not in web.log.read_text()


@pytest.mark.parametrize("command", ["serve --port 0", "migrate", "purge", "recover odile", "backup {disk}/copy"])
def test_a_command_says_that_the_disk_of_the_data_is_full(tmp_path, disk, command):
    with District(tmp_path, 0, data=disk / "data"):
        pass
    fill(disk)
    done = run(*command.format(disk=disk).split(), "--data", disk / "data")
    assert (done.returncode, "the disk is full" in done.stderr) == (2, True), done.stderr


def test_a_first_start_and_a_start_after_a_crash_say_that_the_disk_is_full(tmp_path, disk):
    # With no shortcut, this start stores the course. The log is then too large to be emptied onto a full disk.
    with District(tmp_path, 0, data=disk / "data", command=GRADER) as district:
        district.store.kw["bind"].dispose()
        district.start_web().kill()  # It leaves SQLite's side files, with which the next start gets further.
    (disk / "data/secret").unlink()
    fill(disk)
    for folder in ("data", "new"):
        done = run("serve", "--port", 0, "--data", disk / folder)
        assert (done.returncode, "the disk is full" in done.stderr) == (2, True), done.stderr


def test_a_backup_or_a_restore_onto_a_full_disk_names_it_and_leaves_nothing(tmp_path, disk, database_url):
    with District(tmp_path, 0, database_url) as district:
        assert run("backup", tmp_path / "copy", *district.stored).returncode == 0
    fill(disk)
    done = run("backup", disk / "copy", *district.stored)
    assert done.returncode == 2 and f"{disk / 'copy'}: the disk is full" in done.stderr
    assert [file.name for file in disk.iterdir()] == ["filler"]
    assert "le disque est plein" in run("restore", tmp_path / "copy", "--data", disk / "new", language="fr").stderr


def test_the_site_is_not_ready_once_postgresql_has_found_its_disk_full(tmp_path, disk, postgres):
    (disk / "tables").mkdir()
    shutil.chown(disk / "tables", "postgres")
    postgres.run(f"CREATE TABLESPACE small LOCATION '{disk / 'tables'}'")
    postgres.run("CREATE DATABASE on_small_disk TABLESPACE small")
    with contextlib.ExitStack() as stack:
        stack.callback(postgres.run, "DROP TABLESPACE small")
        stack.callback(postgres.run, "DROP DATABASE on_small_disk WITH (FORCE)")
        district = stack.enter_context(District(tmp_path, 1, postgres.url("on_small_disk")))
        district.start_web()
        until(lambda: call(district.url + "/readyz")[0] == 200)
        fill(disk)
        status, answer = district.submit(district.students[0], DOUBLE)
        assert status == 503 and "disk is full" in answer["error"]
        assert call(district.url + "/readyz") == (503, {"status": "the disk is full"})
