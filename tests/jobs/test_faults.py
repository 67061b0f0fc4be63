import contextlib
import os
import resource
import shutil
import sqlite3
import subprocess

import pytest

from benchmarks import faults
from grader.store.work import Submission
from tests.district import District, call
from tests.remote import Remote
from tests.support import DOUBLE, PASSWORD, until


@pytest.mark.long
@pytest.mark.parametrize("apart", [False, True], ids=["embedded", "celery"])
def test_every_acknowledged_submission_gets_one_right_result_whatever_is_paused_or_killed(tmp_path, apart):
    tally = faults.run(tmp_path, 180, apart=apart)
    assert (tally.acknowledged, tally.lost_or_wrong, tally.duplicated, tally.written_twice) == (182, 0, 0, 0)
    assert tally.tried_again > 1


@pytest.fixture
def small_disk(tmp_path):
    """A file system of 16 MB, where this user may mount one."""
    (disk := tmp_path / "disk").mkdir()
    is_mounted = not subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk], capture_output=True
    ).returncode
    yield disk
    if is_mounted:
        subprocess.run(["umount", disk], check=True)


@pytest.mark.not_quick
def test_a_full_disk_is_a_clear_error_and_corrupts_nothing(tmp_path, small_disk):
    is_real = os.path.ismount(small_disk)
    with District(tmp_path, 100, data=small_disk / "data") as district:
        district.store.kw["bind"].dispose()
        web = district.start_web()
        with contextlib.closing(sqlite3.connect(district.data / "grader.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        room = 1_400_000  # It takes some of the submissions below, however large the stored course is.
        if is_real:
            (small_disk / "other").write_bytes(bytes(shutil.disk_usage(small_disk).free - room))
        largest_file = (district.data / "grader.sqlite3").stat().st_size + room
        browser = Remote(district.url)
        browser.post("/login", username="s.0", password=PASSWORD)
        if not is_real:  # The next best thing: no file may grow.
            resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE, (largest_file, resource.RLIM_INFINITY))
        answers = [district.submit(each, DOUBLE + "#" * 40_000) for each in district.students]
        assert {status for status, _ in answers} == {201, 503}
        assert ("disk is full" if is_real else "cannot write") in answers[-1][1]["error"]
        with pytest.raises(OSError, match="503") as refusal:
            browser.post("/exercises/double", code="# my work" + "#" * 60_000, action="submit")
        assert "# my work" in refusal.value.read().decode()

        if is_real:
            subprocess.run(["mount", "-o", "remount,size=100m", small_disk], check=True)
        resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        answers.append(district.submit(district.teacher, DOUBLE))
        until(lambda: faults.settled(district))
        kept = [(answer["id"], "passed") for status, answer in answers if status == 201]
        assert district.rows(Submission.id, Submission.verdict) == kept and answers[-1][0] == 201
        assert call(district.url + "/healthz")[0] == 200
        with contextlib.closing(sqlite3.connect(district.data / "grader.sqlite3")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
