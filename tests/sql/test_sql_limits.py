import contextlib
import json
from dataclasses import replace

import pytest

from grader.grading import feedback, verdicts
from grader.grading.report import Report
from grader.sandbox.protocol import End, Error, Outcome
from tests.sql.library import CASES, sql_exercise
from tests.support import BOTH_SANDBOXES

SOLUTION = "SELECT nom FROM auteur WHERE 'the reference' ORDER BY 'the reference', id"
EXERCISE = sql_exercise("SELECT nom FROM auteur ORDER BY id", CASES + 'hide("run_query()")\n')
COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
HUGE_JOIN = "FROM " + ", ".join(f"livre l{number}" for number in range(20))


@BOTH_SANDBOXES
@pytest.mark.parametrize(
    ("answer", "verdict", "words"),
    [
        (COUNTING + "SELECT i FROM n", "output_limit", "needs a condition that ends it"),
        (f"SELECT l1.id {HUGE_JOIN}", "output_limit", "each join has its condition"),
        (f"SELECT printf('%.100000c', 'x') {HUGE_JOIN}", "output_limit", "500 kB"),
        pytest.param(f"SELECT count(*) {HUGE_JOIN}", "timeout", "each join", marks=pytest.mark.not_quick),
        ("SELECT randomblob(1e9)", "memory", "more than 200 kB"),
        (f"CREATE TABLE t AS SELECT zeroblob(1e5) {HUGE_JOIN}", "memory", "grows past 16 MB"),
        pytest.param(
            f"SELECT printf('%.100000c', 'x') {HUGE_JOIN} ORDER BY l1.prix + l2.prix",
            "memory",
            "too much memory",
            marks=pytest.mark.not_quick,
        ),
        ("VACUUM INTO 'copie.db'", "forbidden", "`VACUUM` is not available"),
        ("CREATE VIRTUAL TABLE t USING fts5(a)", "forbidden", "`VIRTUAL TABLE` is not available"),
    ],
    ids=lambda value: value[:20],
)
def test_each_limit_has_its_own_message(engine, answer, verdict, words):
    report = engine.run(EXERCISE, answer)
    assert report.verdict == verdict
    assert words in report.message.en


@BOTH_SANDBOXES
def test_an_endless_query_is_stopped_and_is_not_tried_on_every_case(engine):
    report = engine.grade(EXERCISE, f"SELECT 1;\n{COUNTING} SELECT count(*) FROM n")
    assert [case.verdict for case in report.cases] == ["timeout", "timeout", "skipped"]
    assert "A recursive query needs a condition" in report.message.en


def test_a_large_table_is_compared_by_what_changes_in_it(engine):
    database = f"CREATE TABLE t AS {COUNTING} SELECT i FROM n LIMIT 30000"
    exercise = sql_exercise("DELETE FROM t WHERE i = 20000", 'show("run_query()")', database)
    assert engine.grade(exercise, "CREATE TABLE u AS SELECT * FROM t; DELETE FROM t WHERE i = 2e4").verdict == "passed"
    assert "Far too many" in engine.grade(exercise, "DELETE FROM t").message.en


class Intercepted:
    """A sandbox that notes what its children are sent, and may answer in their place once they have loaded."""

    def __init__(self, sandbox, forged=None):
        self.sandbox, self.forged, self.batches = sandbox, forged, []

    @contextlib.contextmanager
    def child(self, *arguments, **named):
        with self.sandbox.child(*arguments, **named) as self.real:
            self.has_loaded = False
            yield self

    def send(self, commands):
        self.batches.append(b"".join(commands).decode())
        self.real.send(commands)

    def receive(self, *arguments):
        outcome = self.real.receive(*arguments)
        if self.forged and self.has_loaded:
            return self.forged
        self.has_loaded = True
        return outcome


def report_through(sandbox, key, answer):
    key = replace(key, teacher_code=replace(key.teacher_code, sandbox=sandbox))
    return feedback.report(key, answer, verdicts.grade_cases(key, answer, key.entries))


def test_a_students_child_never_gets_the_solution_and_gets_a_hidden_setup_last(engine):
    watched = Intercepted(engine.sandbox)
    report_through(watched, engine.key(sql_exercise(SOLUTION.replace("WHERE", "WHERE NOT")), 0), "SELECT 1")
    shown, hidden = watched.batches
    assert "the reference" not in shown + hidden
    assert "7351" not in shown
    assert "7351" in hidden


def test_nothing_of_a_hidden_case_reaches_the_student(engine):
    for answer in ("SELECT nom FROM auteur WHERE id < 9", "SELECT json_extract('1', nom) FROM auteur WHERE id > 9"):
        report = engine.grade(EXERCISE, answer)
        assert "Secret" in report.to_json()
        assert "Secret" not in report.for_student(reveal=False).to_json()


def returning(reply):
    return Outcome(End.RETURNED, json.dumps(json.dumps(reply)))


DEFINITION = {"name": "auteur", "is_view": False, "columns": [], "unique": [], "references": []}
NAN = float("nan")
FORGED = [
    Outcome(End.RETURNED),
    Outcome(End.RETURNED, '"[[[["'),
    Outcome(End.RAISED, error=Error("x")),
    Outcome(End.FORBIDDEN),
    Outcome(End.DRAWING),
    returning({}),
    returning({"result": {"columns": [], "rows": []}}),
    returning({"result": {"columns": ["a"], "rows": [[], [1, 2]]}}),
    returning({"result": {"columns": ["a"], "rows": [[10**400]]}}),
    returning({"result": {"columns": ["\0" * 9999], "rows": [[NAN], [float("inf")], [["zz"]], ["x" * 9999]]}}),
    returning({"result": {"columns": ["a"], "rows": [[number / 7] for number in range(10_000)]}}),
    returning({"changes": [{"name": "auteur", "added": [[1]]}]}),
    returning({"changes": [{"name": "AUTEUR", "definition": DEFINITION, "removed": [[1], []]}]}),
    returning({"failure": {"kind": "sqlite", "message": 'near "": syntax error', "start": 10**9, "end": 2, "at": 5}}),
    returning({"failure": {"kind": "sqlite", "message": "no such column: .", "names": {"": [""] * 9999}}}),
    returning({"failure": {"kind": "sqlite", "message": "ambiguous column name: "}}),
    returning({"failure": {"kind": "passed"}}),
]


@pytest.mark.parametrize("forged", FORGED)
def test_a_forged_reply_fails_and_gives_a_small_report(engine, forged):
    report = report_through(Intercepted(engine.sandbox, forged), engine.key(EXERCISE, 0), "SELECT nom FROM auteur")
    assert report.verdict not in ("passed", "skipped")
    assert report.score == 0
    assert Report.from_json(report.to_json()) == report
    assert len(report.to_json()) < 20_000
