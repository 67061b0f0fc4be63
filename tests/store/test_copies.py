import itertools
import threading

import pytest
from sqlalchemy import select

from grader.store import database
from grader.store.columns import Base
from grader.store.work import Submission
from tests.district import District
from tests.processes import run_grader
from tests.school import opened_school
from tests.support import DOUBLE, until


def run(*arguments):
    return run_grader(*arguments, "--lang", "en")


def everything(folder, address=None):
    with database.opened(folder, address) as store, store() as db:
        return {table.name: set(db.execute(select(table))) for table in Base.metadata.sorted_tables}


def test_a_backup_taken_under_load_restores_with_every_row(tmp_path, database_url, postgres):
    acknowledged, enough = [], threading.Event()

    def keep_submitting():
        for number, token in zip(range(2000), itertools.cycle(district.students)):
            if enough.is_set():
                break
            status, answer = district.submit(token, f"{DOUBLE}# {number}", wait=1)
            acknowledged.extend([answer["id"]] if status == 201 else [])

    with District(tmp_path, 100, database_url) as district:
        district.start_web()
        (load := threading.Thread(target=keep_submitting)).start()
        until(lambda: len(acknowledged) > 20)
        before = set(acknowledged)
        done = run("backup", tmp_path / "copy.sqlite3", *district.stored)
        enough.set()
        load.join()
        assert done.returncode == 0 and len(acknowledged) > len(before), done.stderr
    target = database_url and postgres.new_database()
    restore = [
        "restore",
        tmp_path / "copy.sqlite3",
        *(["--database", target] if target else ["--data", tmp_path / "new"]),
    ]
    assert run(*restore).returncode == 0
    live, restored = everything(district.data, database_url), everything(tmp_path / "new", target)
    assert before <= {row.id for row in restored["submissions"]}
    assert {row for row in restored["submissions"] if row.verdict} <= live["submissions"]
    # One moment: each student's draft is their last submission, which was written with it.
    last = {row.user_id: row.code for row in sorted(restored["submissions"], key=lambda row: row.id)}
    assert {row.user_id: row.code for row in sorted(restored["drafts"], key=lambda row: row.id)} == last
    assert all(restored[name] == live[name] for name in ("classes", "enrolments", "api_tokens", "revisions"))
    assert len(restored["users"]) == 101
    assert "already has accounts" in run(*restore).stderr


def test_an_installation_moves_to_postgresql_whole(tmp_path, engine, postgres):
    with opened_school(engine, tmp_path) as school:
        test = school.assign(late="on", late_penalty="12,5", late_until=600)
        first = school.hand_in(school.student, DOUBLE)
        school.teacher.post(f"/submissions/{first}", action="comment", line="1", text="Bien ✓")
        school.teacher.post(f"/assignments/{test}/students/{school.student.id}", action="override", mark="7,25")
        school.teacher.post("/library", action="new", title="Mine")
        erased = school.hand_in(school.student, "")
        with school.site.database.begin() as db:
            db.delete(db.get(Submission, erased))
    address = postgres.new_database()
    assert run("move", address, "--data", tmp_path / "data").returncode == 0
    assert everything(tmp_path, address) == everything(tmp_path / "data")
    with opened_school(engine, tmp_path, address) as moved:
        student = moved.visitor()
        student.log_in("lea.martin")
        assert "7.25 / 20" in student.get("/").text
        assert moved.hand_in(student, DOUBLE + "\n") == erased + 1


@pytest.mark.not_quick
def test_a_file_that_is_no_backup_is_refused_and_none_is_overwritten(tmp_path):
    (tmp_path / "notes").write_text("precious" * 100)
    assert "not a database" in run("restore", tmp_path / "notes", "--data", tmp_path / "data").stderr
    assert "exists already" in run("backup", tmp_path / "notes", "--data", tmp_path / "data").stderr
    assert (tmp_path / "notes").read_text() == "precious" * 100
