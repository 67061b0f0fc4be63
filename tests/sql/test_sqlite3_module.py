import contextlib
import sqlite3
import subprocess
import sys
import textwrap

import pytest

from grader.exercise.model import Exercise
from tests.support import BOTH_SANDBOXES, exercise_files

PROGRAM = """
import os, shutil, sqlite3
from pathlib import Path

def rows(name, query="SELECT * FROM t"):
    connection = sqlite3.connect(name)
    try:
        return connection.execute(query).fetchall()
    except sqlite3.Error as error:
        return type(error).__name__, str(error)
    finally:
        connection.close()

first = sqlite3.connect("a.db")
print(os.path.getsize("a.db"), isinstance(first, sqlite3.Connection), type(first), type(first.cursor()))
first.execute("CREATE TABLE t (a, b)")
second = sqlite3.connect(Path("a.db"), timeout=0)
cursor = first.cursor()
cursor.executemany("INSERT INTO t VALUES (?, ?)", [(1, "é"), (2, None)])
print("before commit", rows("a.db"))
first.commit()
print("after", rows("a.db"), second.execute("SELECT count(*) FROM t").fetchone())
with second:
    second.execute("DELETE FROM t WHERE a = :a", {"a": 2})
print(cursor.execute("SELECT * FROM t").fetchall())
first.execute("INSERT INTO t VALUES (3, 3)")
first.close()
print("never committed", rows("a.db"))
second.executescript("INSERT INTO t VALUES (4, 4); CREATE TABLE u (x);")
second.row_factory = sqlite3.Row
print([dict(row) for row in second.execute("SELECT * FROM t")], list(sqlite3.connect("a.db").iterdump()))
second.close()
shutil.copy("a.db", "b.db")
os.remove("a.db")
print(rows("a.db"), rows("b.db"), open("b.db", "rb").read(15))
memory = sqlite3.connect(":memory:", isolation_level=None)
memory.execute("CREATE TABLE t AS SELECT 5")
memory.backup(sqlite3.connect("c.db"))
print(rows("c.db"), rows(":memory:"))
open("text.db", "w").write("This is not a database at all. " * 9)
print(rows("text.db"))
for name in ("nowhere/a.db", "file:absent.db?mode=ro"):
    try:
        sqlite3.connect(name, uri=True)
    except sqlite3.OperationalError as error:
        print(error)
try:
    sqlite3.connect("file:b.db?mode=ro", uri=True).execute("DELETE FROM t")
except sqlite3.OperationalError as error:
    print(error)
"""


@BOTH_SANDBOXES
def test_a_program_prints_what_it_does_in_a_real_python_on_a_real_disk(engine, tmp_path):
    real = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True, check=True)
    exercise = Exercise("base", exercise_files(PROGRAM, 'show("run_program()")\nshow("run_program()")'))
    assert [entry.reference.printed for entry in engine.key(exercise, 0).entries] == [real.stdout] * 2
    assert engine.grade(exercise, PROGRAM).verdict == "passed"


ADD = """
import sqlite3
def add(n):
    connection = sqlite3.connect("notes.db")
    connection.execute("INSERT INTO notes VALUES (?)", (n,))
    connection.commit()
"""
CASE = """
for n in (1, 2):
    show("add(n); import sqlite3; sqlite3.connect('notes.db').execute('SELECT * FROM notes').fetchall()", n=n)
"""


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    file = tmp_path_factory.mktemp("notes") / "notes.db"
    with contextlib.closing(sqlite3.connect(file)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (n); INSERT INTO notes VALUES (12)")
    return Exercise("notes", exercise_files(ADD, CASE) | {"notes.db": file.read_bytes()})


@BOTH_SANDBOXES
def test_a_given_database_is_fresh_for_each_case_and_keeps_only_what_is_committed(engine, notes):
    assert [entry.expected for entry in engine.key(notes, 0).entries] == [[(12,), (1,)], [(12,), (2,)]]
    assert engine.grade(notes, ADD.replace("connection.commit()", "pass")).verdict == "wrong"


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (("INTO notes", "INTO note"), "There is no table `note`."),
        (("(n,)", "()"), "one value for each `?`"),
        (('"notes.db")', '"notes.db"); connection.close()'), "was closed by `close()`"),
        (("notes.db", "note.db"), "`note.db` is a new, empty database"),
        (("notes.db", "note.db"), "This exercise gives `notes.db`."),
    ],
)
def test_an_error_of_sqlite3_is_explained_on_its_line(engine, notes, slip, words):
    report = engine.grade(notes, ADD.replace(*slip))
    assert (report.verdict, report.line) == ("error", 5)
    assert words in report.message.en


def test_a_connection_does_not_replace_the_rows_that_a_cursor_is_reading(grade):
    program = """
        import sqlite3
        def f(n):
            reader, writer = sqlite3.connect("a.db"), sqlite3.connect("a.db", isolation_level=None)
            writer.executescript("CREATE TABLE t (a); INSERT INTO t VALUES (1), (1), (0)")
            total = 0
            for (a,) in reader.execute("SELECT a FROM t"):
                writer.execute("UPDATE t SET a = 5")
                reader.execute("SELECT 1")
                total += a
            assert reader.execute("SELECT sum(a) FROM t").fetchone() == (15,)
            return total * n
    """
    assert grade(program).verdict == "passed"


@pytest.mark.not_quick
def test_an_endless_query_in_a_program_meets_the_time_limit_on_its_line(grade):
    program = """\
        import sqlite3
        def f(n):
            endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"
            return sqlite3.connect(":memory:").execute(endless)
    """
    report = grade(textwrap.dedent(program), cases='show("f(1)")')
    assert (report.verdict, report.line) == ("timeout", 4)
    assert "A recursive query needs a condition" in report.message.en
