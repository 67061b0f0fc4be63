"""A connection that the top level opens outlives the folder, which is renewed for each case."""

import contextlib
import sqlite3

import pytest

from grader.exercise.model import Exercise
from tests.support import BOTH_SANDBOXES, exercise_files

OPEN = """
import sqlite3
connection = sqlite3.connect("b.db")
cursor = connection.cursor()
"""
CREATE = """
cursor.executescript("CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3)")
"""
FUNCTIONS = """
def add(n):
    cursor.execute("INSERT INTO t VALUES (?)", (n,))
    connection.commit()
def total():
    return connection.execute("SELECT sum(n) FROM t").fetchone()[0]
"""
CASES = 'show("add(10); total()")\nshow("add(10); total()")\nhide("add(20); total()")\nhide("total()")'
TOTALS = [16, 16, 26, 6]
ENDINGS = [
    "",
    "add(100)\nprint(total())",
    "add(100)\ncursor.close()\nconnection.close()",
    "cursor.execute('INSERT INTO t VALUES (100)')",
    "reader = connection.execute('SELECT * FROM t')\nreader.fetchone()",
    "connection.close()\nconnection.execute('DELETE FROM t')\nconnection.commit()",
]


def exercise_with(solution, cases=CASES, given=""):
    files = exercise_files(solution, cases)
    if given:
        with contextlib.closing(sqlite3.connect(":memory:")) as connection:
            connection.executescript(given)
            files["b.db"] = connection.serialize()
    return Exercise("base", files)


def expected(engine, exercise):
    return [entry.expected for entry in engine.key(exercise, 0).entries]


GIVEN = exercise_with(OPEN + FUNCTIONS, given="CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3)")
CREATED = exercise_with(OPEN + CREATE + FUNCTIONS + "add(1000)\nconnection.close()")


@BOTH_SANDBOXES
@pytest.mark.parametrize(("exercise", "start"), [(GIVEN, OPEN), (CREATED, OPEN + CREATE)], ids=["given", "created"])
def test_no_case_sees_what_another_case_or_a_trial_wrote(engine, exercise, start):
    assert expected(engine, exercise) == TOTALS
    for ending in ENDINGS:
        assert engine.grade(exercise, start + FUNCTIONS + ending).verdict == "passed", ending


def test_a_commit_after_a_trial_does_not_make_it_part_of_the_setup(engine):
    program = OPEN + CREATE + FUNCTIONS.replace("connection.commit()", "") + "add(100)\nconnection.commit()"
    assert engine.grade(CREATED, program).verdict == "passed"


def test_a_table_that_the_top_level_adds_to_a_given_file_is_kept_and_its_other_changes_are_not(engine):
    setup = """
cursor.executescript('''
    DELETE FROM t; CREATE TABLE u (m, double AS (2 * m)); INSERT INTO u VALUES (50);
    CREATE VIEW v AS SELECT n FROM t UNION ALL SELECT double - 100 FROM u;
''')
"""
    assert engine.grade(GIVEN, OPEN + setup + FUNCTIONS.replace("(n) FROM t", "(n) FROM v")).verdict == "passed"


def test_a_case_may_make_the_tables_itself_or_run_the_whole_program(engine):
    cases = """
show("import sqlite3; sqlite3.connect('b.db').execute('CREATE TABLE t (n)'); add(5); total()")
show("run_program(); total()")
show("import os; os.path.exists('b.db'), total()")
"""
    assert expected(engine, exercise_with(OPEN + CREATE + FUNCTIONS, cases)) == [5, 6, (False, 6)]


def test_a_table_that_a_case_created_is_gone_in_the_next(engine):
    program = (
        OPEN
        + """
def create(name):
    cursor.execute(f"CREATE TABLE {name} AS SELECT 7")
    try:
        return cursor.execute("SELECT * FROM a").fetchall()
    except sqlite3.OperationalError:
        return None
create("a")
"""
    )
    exercise = exercise_with(program, 'for name in "aab":\n    show("create(name)", name=name)')
    assert expected(engine, exercise) == [[(7,)], [(7,)], None]


def test_a_connection_that_a_function_closes_stays_closed(engine):
    report = engine.grade(GIVEN, OPEN + FUNCTIONS.replace("commit()", "commit(); connection.close()"))
    assert report.verdict == "error"
    assert "was closed by `close()`" in report.message.en
