"""The upgrade from af4740b keeps the marks that its rules gave, and loses nothing if it fails."""

import contextlib
import os
import shutil
import sqlite3
import time

import pytest
from sqlalchemy import text

from grader.classroom.assignments import finding
from grader.classroom.marks import computing
from grader.classroom.people import enrolments
from grader.classroom.privacy import retention
from grader.i18n import GraderError
from grader.store import database
from grader.store.assignments import Assignment
from grader.store.people import User
from tests.release.make import FIXTURES


@pytest.fixture
def folder(tmp_path):
    shutil.copy(FIXTURES / "grader.sqlite3", tmp_path)
    return tmp_path


def run_sql(file, script):
    with contextlib.closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def dump(file):
    with contextlib.closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


def test_the_file_is_copied_as_it_was_before_it_is_upgraded_and_the_copy_is_kept_for_a_month(folder):
    before, backup = dump(folder / database.FILE), folder / "before-upgrade-from-0001.sqlite3"
    with database.opened(folder) as store, store() as db:
        retention.purge(db)
        assert sorted(dump(backup)) == sorted(before) != sorted(dump(folder / database.FILE))
        assert backup.stat().st_mode & 0o077 == 0
        os.utime(backup, (0, time.time() - 31 * 24 * 3600))
        retention.purge(db)
    with database.opened(folder):
        assert not list(folder.glob("before-*"))


def test_an_upgrade_that_fails_halfway_changes_nothing(folder):
    run_sql(folder / database.FILE, "CREATE INDEX ix_drafts_user_id_slug ON comments (line)")
    before = dump(folder / database.FILE)
    with pytest.raises(GraderError, match="already exists"):
        database.open_database(folder)
    assert dump(folder / database.FILE) == before


def test_the_ids_of_rows_erased_before_the_upgrade_are_not_given_again(folder):
    run_sql(folder / database.FILE, "UPDATE sqlite_sequence SET seq = 900")
    with database.opened(folder) as store, store() as db:
        counters = dict(db.execute(text("SELECT name, seq FROM sqlite_sequence")).all())
        assert {counters[name] for name in ("users", "submissions", "runs", "own_exercises")} == {900}
        assert db.execute(text("PRAGMA foreign_key_check")).all() == []


def test_work_that_counted_in_two_assignments_or_before_its_practice_was_set_still_does(folder):
    """Assignment 3 is the test of the first class. The expected marks are those that af4740b gives for this data."""
    copy = """
        INSERT INTO assignments SELECT {id}, class_id, 'Copy', {is_marked}, {opens_at}, {deadline}, late_penalty,
            {late_until}, {max_attempts}, keeps_last, out_of, hidden_cases, solution, remarks
            FROM assignments WHERE id = 3;
        INSERT INTO assignment_parts SELECT {id}, slug, position, weight FROM assignment_parts WHERE assignment_id = 3;
    """
    same = {name: name for name in ("is_marked", "opens_at", "deadline", "late_until", "max_attempts")}
    later_practice = dict.fromkeys(same, "NULL") | {"is_marked": 0, "opens_at": "'2025-01-06 08:00:00.000000'"}
    run_sql(folder / database.FILE, copy.format(id=7, **same) + copy.format(id=8, **later_practice))
    with database.opened(folder) as store, store() as db:
        students = enrolments.students(db, 1)
        marks = computing.table(db, finding.of_class(db, 1), students)
        labels = {number: [marks[number, student.id].label.en for student in students[:3]] for number in (7, 8)}
    assert labels == {7: ["14.29 / 20", "12.5 / 20", "4.76 / 20"], 8: ["14.29 / 20", "20 / 20", "14.29 / 20"]}


def test_a_mark_that_a_broken_submission_withheld_stays_withheld(folder):
    """Noé's homework, assignment 4, has a broken submission. Here he has earned points in it too."""
    script = "UPDATE submissions SET user_id = 4 WHERE user_id = 3 AND slug = 'salut'"
    run_sql(folder / database.FILE, script)
    with database.opened(folder) as store, store() as db:
        mark = computing.mark_of(db, db.get(Assignment, 4), db.get(User, 4))
        assert mark.results["salut"].share > 0 and mark.label.en == "Not graded"
