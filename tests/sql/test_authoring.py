import pytest

from grader.authoring import mutants
from grader.authoring.generation import proposals
from grader.exercise.model import ExerciseError
from tests.sql.library import CASES, DATABASE, sql_exercise

QUERY = "SELECT nom\nFROM auteur"


def places(findings):
    return [(finding.file, finding.line) for finding in findings]


@pytest.mark.not_quick
@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ({"database.sql": DATABASE + "\nINSERT INTO livres VALUES (1);"}, ("database.sql", 8), "Did you mean `livre`?"),
        ({"database.sql": "CREATE TABLE t (\na,\nb,\n);"}, ("database.sql", 3), "Remove the comma"),
        ({"database.sql": DATABASE + "INSERT INTO livre (id) VALUES (1)"}, ("database.sql", 7), "must be unique"),
        ({"solution.sql": "SELECT id,\nnoms FROM auteur"}, ("solution.sql", 2), "no such column: noms"),
        ({"solution.sql": "-- à écrire"}, ("solution.sql", None), "no statement"),
        ({"solution.sql": "DELETE FROM livre WHERE 0"}, ("solution.sql", 1), "nothing to compare"),
        ({"solution.sql": "SELECT random()"}, ("cases.py", 2), "another result"),
        ({"cases.py": CASES.replace("INTO auteur", "INTO x")}, ("cases.py", 3), "The setup of this case fails"),
        ({"cases.py": 'show("len(run_query())")'}, ("cases.py", 2), "A case of an SQL exercise is"),
        ({"cases.py": 'show("run_query()", lambda got, expected: True)'}, ("cases.py", 2), "only options"),
        ({"cases.py": 'show("run_query(setup)", setup=3)'}, ("cases.py", 2), "A case of an SQL exercise is"),
        ({"starter.sql": "select nom\nfrom auteur"}, ("cases.py", 2), "out of starter.sql"),
        ({"attempts/wrong.a.sql": "select nom\nfrom auteur"}, ("attempts/wrong.a.sql", 1), "passes every case"),
        ({"attempts/error.a.sql": "select 1\nfrom auteur"}, ("attempts/error.a.sql", 1), "it gets `wrong`"),
        ({"prompt.md": "---\nbans: [from]\n---\n# Livres"}, ("solution.sql", 2), "forbids"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_check_names_the_file_and_the_line_of_a_fault(checks, files, place, words):
    others = {name: text for name, text in files.items() if name != "cases.py"}
    problems = checks.check(sql_exercise(QUERY, files.get("cases.py", CASES), others=others))
    assert places(problems) == [place]
    assert words in problems[0].en


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ({"solution.sql": f"SELECT 1;\n{QUERY}"}, ("solution.sql", 1), "several queries"),
        ({"solution.sql": f"{QUERY} LIMIT 9"}, ("solution.sql", 2), "Without `ORDER BY`"),
        ({"solution.sql": f"{QUERY} WHERE 0"}, ("solution.sql", 1), "no row on any case"),
        ({"solution.sql": "SELECT titre FROM livre"}, ("cases.py", 3), "same result as a shown one"),
        ({"solution.sql": "CREATE TABLE t (\na CHECK (a > 0))"}, ("solution.sql", 2), "`CHECK` is not compared"),
        ({"database.sql": DATABASE + "DELETE FROM auteur WHERE id = 1"}, ("database.sql", 2), "foreign key of `livre`"),
        ({"starter.py": ""}, ("starter.py", None), "for Python"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_check_warns_of_what_would_mislead(checks, files, place, words):
    warnings = checks.warnings(sql_exercise(QUERY, others=files))
    assert places(warnings) == [place]
    assert words in warnings[0].en


@pytest.mark.parametrize(
    ("ending", "front", "lines"),
    [("LIMIT 1", "", [3]), ("LIMIT 1", "requires: [limit]", []), (", id DESC LIMIT 1", "", []), ("", "", [])],
)
def test_check_warns_of_a_case_on_which_limit_cuts_through_a_tie(checks, ending, front, lines):
    cases = """show("run_query()")\nhide("run_query(setup)", setup="INSERT INTO livre (pages) VALUES (51)")"""
    warnings = checks.warnings(sql_exercise(f"SELECT id FROM livre ORDER BY pages {ending}", cases, front=front))
    assert [warning.line for warning in warnings if "rows that tie" in warning.en] == lines


def test_a_setup_may_be_written_in_the_case_and_may_create_a_table(engine):
    exercise = sql_exercise("SELECT * FROM t", """show("run_query('CREATE TABLE t AS SELECT 1')")""")
    assert engine.grade(exercise, "SELECT 1").verdict == "passed"
    assert engine.grade(exercise, "DELETE FROM t; SELECT 1").verdict == "wrong"


def test_an_attempts_message_goes_to_answers_that_give_the_same_rows(engine):
    attempt = "-- message: Et les autres ?\nSELECT nom FROM auteur WHERE pays = 'FR'"
    exercise = sql_exercise(QUERY, others={"attempts/wrong.french.sql": attempt})
    assert engine.grade(exercise, "select nom n from auteur where id in (1, 3) order by id desc").advice
    assert not engine.grade(exercise, "select nom from auteur where id = 1").advice


@pytest.mark.not_quick
def test_a_mutant_shows_a_boundary_that_no_case_tries(engine):
    trial = mutants.trial(engine, sql_exercise("SELECT DISTINCT auteur_id FROM livre\nWHERE pages >= 100 AND id > 2"))
    assert ("WHERE pages >= 100 AND id > 2", "WHERE pages >= 99 AND id > 2") in [
        survivor.mutant.change for survivor in trial.survivors
    ]
    assert {problem.file for problem in trial.problems} == {"solution.sql"}
    assert len(trial.survivors) < trial.total


def test_generation_says_that_it_is_not_for_sql(engine):
    with pytest.raises(ExerciseError, match="No input can be generated for SQL"):
        proposals.offer(engine.key(sql_exercise(QUERY), 0))
