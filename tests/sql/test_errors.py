import pytest

from grader.exercise.model import ExerciseError
from grader.grading.sql import console
from tests.sql.library import sql_exercise
from tests.support import BOTH_SANDBOXES

EXERCISE = sql_exercise("SELECT nom FROM auteur WHERE pays IS NULL")
BOTH = "FROM livre JOIN auteur ON auteur.id = auteur_id"

# An answer, its verdict, the line to blame, and a part of the message.
MISTAKES = [
    ("-- à faire\n;", "wrong", None, "no statement"),
    ("SELECT nom\nFROM auteurs", "error", 2, "no table `auteurs`. Did you mean `auteur`?"),
    ("SELECT nom FROM zzz", "error", 1, "The tables are: `auteur, livre`"),
    ("SELECT 1;\n\nSELECT id,\nnoms FROM auteur", "error", 4, "Did you mean `nom`?"),
    ("SELECT a.pay FROM auteur a", "error", 1, "Did you mean `a.pays`?"),
    ("SELECT auteur.nom FROM auteur AS a", "error", 1, "`auteur` is called `a`"),
    ("SELECT livre.titre FROM auteur", "error", 1, "No table of the `FROM` is called `livre`"),
    ("SELECT titre FROM auteur", "error", 1, "It is in `livre`"),
    ("SELECT age FROM auteur", "error", 1, "The columns of `auteur` are: `id, nom, pays`"),
    ("SELECT nom FROM auteur\nWHERE nom = Bob", "error", 2, "between quotes: `'Bob'`"),
    (f"SELECT auteur.id {BOTH}\nWHERE id = 1", "error", 2, "as in `livre.id`"),
    ("SELECT nom FROM auteur, auteur", "error", 1, "its own name"),
    ("SELECT average(pages) FROM livre", "error", 1, "Did you mean `AVG`?"),
    ("SELECT max(pages) FROM livre\nWHERE pages = max(pages)", "error", 2, "use `HAVING`"),
    ("SELECT count(*) AS n FROM livre WHERE n > 1 GROUP BY auteur_id", "error", 1, "use `HAVING`"),
    ("SELECT nom FROM auteur HAVING id = 1", "error", 1, "needs a `GROUP BY`"),
    ("SELECT id FROM livre UNION SELECT id, nom FROM auteur", "error", 1, "same number of columns"),
    ("SELECT nom FROM auteur WHERE id IN (SELECT * FROM livre)", "error", 1, "must select one column"),
    ("SELECT *", "error", 1, "`FROM` and a table"),
    ("SELECT nom FROM auteur\nWHERE nom = ‘Bob’", "error", 2, "curly quotes"),
    ("SELECT nom FROM auteur\nWHERE nom = « Le Bob »", "syntax", 2, "curly quotes"),
    ("SELECT nom FROM auteur\nWHERE nom = 'L'eau'", "syntax", 2, "write it twice"),
    ("SELECT nom FROM auteur\nWHERE nom = 'Bob\nOR nom = 'Ada'", "syntax", 2, "never closed"),
    ("SELECT nom FROM auteur WHERE nom = 'Bob OR nom = 'Ada'", "syntax", 1, "never closed"),
    ("SELCT nom FROM auteur", "syntax", 1, "Did you mean `SELECT`?"),
    ("SELECT nom\nFORM auteur", "syntax", 2, "Did you mean `FROM`?"),
    ("SELECT nom FROM auteur\nWERE id = 1", "syntax", 2, "Did you mean `WHERE`?"),
    ("SELECT (SELECT 1 FROM livre),\nnom,\nFROM auteur, (SELECT 1\nFROM livre)", "syntax", 2, "comma before `FROM`"),
    ("SELECT nom FROM auteur ORDER nom", "syntax", 1, "followed by `BY`"),
    ("SELECT nom FROM auteur ORDER BY nom\nWHERE id = 1", "syntax", 2, "comes too late"),
    ("SELECT nom FROM auteur WHERE id = 1 WHERE id = 2", "syntax", 1, "one `WHERE`"),
    ("SELECT nom FROM auteur;\nWHERE id = 1", "syntax", 2, "ends the statement before `WHERE`"),
    ("SELECT nom FROM auteur\nSELECT 1", "syntax", 2, "end the one before"),
    ("SELECT nom FROM auteur WHERE id = SELECT 1", "syntax", 1, "between brackets"),
    ("SELECT nom FROM auteur\nWHERE (id = 1\n;", "syntax", 2, "no partner"),
    ("SELECT nom FROM auteur\nWHERE\n", "syntax", 2, "must follow `WHERE`"),
    ("# ma requête\nSELECT 1", "syntax", 1, "starts with `--`"),
    (".tables", "syntax", 1, "another tool"),
    ("SELECT 1 \0 2", "syntax", 1, "does not expect"),
    ("SELECT nom FROM auteur\nWHERE pays = NULL", "wrong", 2, "Write `IS NULL`"),
    ('SELECT nom FROM auteur WHERE nom = "pays"', "wrong", 1, "For a text, write `'pays'`"),
    ('SELECT "noms" FROM auteur', "wrong", 1, "read as a text. Did you mean `nom`?"),
    ("SELECT 'nom' FROM auteur", "wrong", 1, "Remove its quotes"),
    ("SELECT nom FROM auteur WHERE nom = 'B%'", "wrong", 1, "only after `LIKE`"),
    ("UPDATE auteur SET pays = NULL", "wrong", 1, "Without `WHERE`"),
    ("SELECT 1;\nINSERT INTO auteur VALUES (1, 'X', '')", "error", 2, "same `auteur.id`"),
    ("INSERT INTO auteur (id) VALUES (9)", "error", 1, "`auteur.nom` must have a value"),
    ("INSERT INTO auteur (non) VALUES (9)", "error", 1, "The columns of `auteur`"),
    ("INSERT INTO auteur VALUES (9)", "error", 1, "as many values as columns"),
    ("UPDATE livre SET pages = 0", "error", 1, "condition `pages > 0`"),
    ("DELETE FROM auteur", "error", 1, "foreign key"),
    ("CREATE TABLE livre (a)", "error", 1, "exists already"),
    ("SELECT ?", "error", 1, "refuses this statement"),
    ("ATTACH 'autre.db' AS autre", "forbidden", 1, "`ATTACH` is not available"),
]


@BOTH_SANDBOXES
def test_the_usual_mistakes_are_explained_with_their_line(engine):
    unexpected = []
    for answer, verdict, line, words in MISTAKES:
        report = engine.grade(EXERCISE, answer)
        message = report.message
        if (report.verdict, report.line) != (verdict, line) or words not in message.en or message.fr == message.en:
            unexpected.append((answer, report.verdict, report.line, message.en))
    assert unexpected == []


def test_text_in_double_quotes_is_accepted_as_sqlite_does(engine):
    assert engine.run(EXERCISE, 'SELECT "nom" FROM auteur WHERE nom = "Bob"').verdict == "passed"


def test_a_division_of_integers_is_named(engine):
    exercise = sql_exercise("SELECT avg(pages) FROM livre")
    assert "drops the decimals" in engine.grade(exercise, "SELECT sum(pages) / count(*) FROM livre").message.en


def test_bans_and_requirements_are_words_of_sql(engine):
    exercise = sql_exercise("SELECT pays FROM auteur GROUP BY pays", front="bans: [distinct]\nrequires: [GROUP BY]")
    assert engine.grade(exercise, "select pays from auteur -- DISTINCT\ngroup\nby 1").verdict == "passed"
    banned = engine.grade(exercise, "SELECT\nDISTINCT pays FROM auteur GROUP BY 1")
    assert (banned.verdict, banned.line) == ("forbidden", 2)
    lacking = engine.grade(exercise, "SELECT pays FROM auteur UNION SELECT 'FR' -- GROUP BY")
    assert lacking.message.en == "This exercise asks you to use `GROUP BY`."


@BOTH_SANDBOXES
def test_the_console_replays_its_entries_and_answers_the_last(sandbox):
    entries = ["DELETE FROM livre WHERE id > 1", "SELCT", "INSERT INTO livre (id) VALUES (8); INSERT INTO rien"]
    assert console.run(sandbox, EXERCISE, entries[:1]).summary.fr == "3 lignes modifiées."
    assert console.run(sandbox, EXERCISE, entries[:2]).explanation.rule == "sql_keyword"
    [table] = console.run(sandbox, EXERCISE, [*entries, "SELECT id, titre FROM livre"]).tables
    assert (table.columns, [row.cells for row in table.rows]) == (("id", "titre"), [("1", "a"), ("8", None)])


def test_the_console_shows_the_first_rows_and_does_not_wait_again_for_an_endless_query(sandbox):
    counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
    entries = [counting + "SELECT count(*) FROM n"] * 100
    assert console.run(sandbox, EXERCISE, entries).explanation.rule == "sql_steps"
    [table] = console.run(sandbox, EXERCISE, [*entries, counting + "SELECT i FROM n LIMIT 500"]).tables
    assert (len(table.rows), table.rows_left_out) == (50, 450)


def test_a_fault_of_the_database_is_the_exercises_in_the_console_too(sandbox):
    with pytest.raises(ExerciseError, match=r"database\.sql, line 2"):
        console.run(sandbox, sql_exercise("SELECT 1", database="CREATE TABLE t (a);\nINSERT t"), ["SELECT 1"])
