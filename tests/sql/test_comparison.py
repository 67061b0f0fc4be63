import itertools

import pytest

from grader.grading.sql import rows
from tests.sql.library import sql_exercise
from tests.support import BOTH_SANDBOXES

JOIN = "SELECT nom, titre FROM auteur JOIN livre ON auteur_id = auteur.id"
UPDATE = "UPDATE livre SET prix = prix * 1.1 WHERE auteur_id = 1"
DELETE = "DELETE FROM livre WHERE auteur_id = 2; DELETE FROM auteur WHERE id = 2"
CREATE = "CREATE TABLE avis (id INTEGER PRIMARY KEY, note INT NOT NULL DEFAULT 0, livre_id INT REFERENCES livre (id))"
VIEW = "CREATE VIEW longs AS SELECT titre FROM livre WHERE pages >= 100"

# For each solution, answers with the rule that refuses them, or None for those that pass.
ANSWERS = {
    JOIN: {
        "select a.nom as n, l.titre t from livre l, auteur a where a.id = l.auteur_id order by 2 desc;": None,
        "SELECT (SELECT nom FROM auteur WHERE id = auteur_id), titre FROM livre; -- fin ; 'x": None,
        f"/* un ; essai */ SELECT 1;;\nCREATE TEMP VIEW v AS {JOIN};\nSELECT * FROM v": None,
        f"BEGIN; CREATE TABLE aide AS {JOIN}; COMMIT; PRAGMA foreign_keys = ON; SELECT * FROM aide": None,
        JOIN.replace("JOIN", "LEFT JOIN"): "sql_rows",
        JOIN.replace("nom, titre", "titre, nom"): "sql_column_order",
        JOIN.replace("nom, titre", "*"): "sql_column_count",
        JOIN.replace("nom,", "upper(nom),"): "sql_rows",
        f"{JOIN} UNION ALL {JOIN}": "sql_repeats",
        f"{JOIN} WHERE 0": "sql_no_row",
        f"CREATE VIEW v AS {JOIN}": "sql_no_query",
        f"DELETE FROM auteur WHERE id = 3; {JOIN}": "sql_unwanted_change",
    },
    "SELECT pages FROM livre": {
        "SELECT pages * 1.0 FROM livre": None,
        "SELECT DISTINCT pages FROM livre": "sql_repeats",
        "SELECT pages || '' FROM livre": "sql_types",
    },
    "SELECT pays FROM auteur": {"SELECT ifnull(pays, 'NULL') FROM auteur": "sql_rows"},
    "SELECT 0.3, x'00ff', 9e999": {
        "SELECT 0.1 + 0.2, x'00FF', 9e999": None,
        "SELECT 0.3000001, x'00ff', 9e999": "sql_rows",
        "SELECT 0.3, '00ff', 9e999": "sql_rows",
    },
    UPDATE: {
        "UPDATE livre SET prix = prix + prix / 10 WHERE id IN (1, 2); SELECT * FROM livre": None,
        "UPDATE livre SET prix = 0.22 WHERE id = 2; UPDATE livre SET prix = 0.11 WHERE id = 1": None,
        f"BEGIN; {UPDATE}": None,
        f"BEGIN; {UPDATE}; ROLLBACK": "sql_table_rows",
        UPDATE + " AND id = 1": "sql_table_rows",
        UPDATE.replace("1.1", "1.11"): "sql_table_rows",
        "SELECT * FROM livre": "sql_table_rows",
        f"{UPDATE}; UPDATE auteur SET pays = 'X'": "sql_unwanted_change",
        "DROP TABLE livre": "sql_table_absent",
    },
    DELETE: {
        "DELETE FROM livre WHERE id > 2; DELETE FROM auteur WHERE nom = 'Bob';": None,
        "DELETE FROM livre WHERE id > 2": "sql_table_rows",
        "PRAGMA foreign_keys = OFF; DELETE FROM auteur WHERE id = 2; DELETE FROM livre WHERE id > 2": "sql_constraint",
    },
    CREATE: {
        "create table AVIS (ID int not null, Note integer default 0 not null, livre_id bigint,"
        " primary key (id), foreign key (livre_id) references livre)": None,
        CREATE.replace("avis", "avi"): "sql_table_absent",
        CREATE.replace(" PRIMARY KEY", ""): "sql_definition",
        CREATE.replace(" NOT NULL", ""): "sql_definition",
        CREATE.replace("DEFAULT 0", "DEFAULT 1"): "sql_definition",
        CREATE.replace("note INT", "note TEXT"): "sql_definition",
        CREATE.replace("note INT", "note INT UNIQUE"): "sql_definition",
        CREATE.replace("livre (id)", "auteur (id)"): "sql_definition",
        CREATE.replace("note", "notes"): "sql_definition",
        f"{CREATE}; INSERT INTO avis VALUES (1, 1, 1)": "sql_table_rows",
    },
    "ALTER TABLE auteur ADD ne INTEGER": {
        "ALTER TABLE auteur ADD COLUMN ne INT": None,
        "ALTER TABLE auteur ADD ne INT; UPDATE auteur SET ne = 1": "sql_table_rows",
        "SELECT 1": "sql_definition",
    },
    "DROP TABLE livre": {"DROP TABLE IF EXISTS LIVRE": None, "DELETE FROM livre": "sql_not_dropped"},
    VIEW: {
        "CREATE VIEW longs (t) AS SELECT titre FROM livre WHERE pages > 99": None,
        VIEW.replace(">=", ">"): "sql_table_rows",
        VIEW.replace("VIEW", "TABLE"): "sql_definition",
    },
    "INSERT INTO auteur (id, nom) VALUES (9, 'Z'); UPDATE auteur SET pays = ';' WHERE id = 9": {
        "CREATE TRIGGER t AFTER INSERT ON auteur BEGIN UPDATE auteur SET pays = ';' WHERE id = new.id; END;"
        "INSERT INTO auteur VALUES (9, 'Z', NULL)": None,
    },
}


def rule_of(report):
    return report.detail.explanation.rule if report.detail else None


@BOTH_SANDBOXES
@pytest.mark.parametrize("solution", ANSWERS, ids=lambda solution: solution[:24])
def test_other_ways_to_the_same_result_pass_and_near_misses_fail(engine, solution):
    exercise = sql_exercise(solution)
    expected = {solution: None, **ANSWERS[solution]}
    assert {answer: rule_of(engine.grade(exercise, answer)) for answer in expected} == expected


def accepted_orders(engine, solution, length, case='show("run_query()")'):
    """Return each sequence of these titles that passes. Their pages are 200, 100, 100 and 51."""
    exercise = sql_exercise(solution, case)
    return {
        "".join(titles)
        for titles in itertools.permutations("abcd", length)
        if engine.grade(exercise, "VALUES " + ", ".join(f"('{title}')" for title in titles)).verdict == "passed"
    }


@pytest.mark.parametrize(
    ("ending", "accepted"),
    [
        ("ORDER BY pages", {"dbca", "dcba"}),
        ("ORDER /* , */ BY pages DESC, prix DESC; -- fin", {"acbd"}),
        ("ORDER BY pages LIMIT 2", {"db", "dc"}),
        ("ORDER BY pages LIMIT 2 OFFSET 2", {"ba", "ca"}),
        ("ORDER BY pages LIMIT 1, 1", {"b", "c"}),
        ("ORDER BY nullif(auteur_id, 2) NULLS LAST LIMIT (SELECT 1 ORDER BY 1 LIMIT 1)", {"a", "b"}),
        ("WHERE id = 3 UNION SELECT 'a' ORDER BY 1 DESC", {"ca"}),
        ("WHERE id < 3 AND titre <> 'ORDER BY' -- ORDER BY titre", {"ab", "ba"}),
        ("WHERE id IN (SELECT id FROM livre ORDER BY id LIMIT 2)", {"ab", "ba"}),
        ("WHERE id < 3 WINDOW w AS (ORDER BY id)", {"ab", "ba"}),
    ],
)
def test_order_counts_only_as_far_as_the_references_own_order_by_decides_it(engine, ending, accepted):
    assert accepted_orders(engine, f"SELECT titre FROM livre {ending}", len(min(accepted))) == accepted


def test_a_case_may_give_up_the_order_or_set_a_tolerance(engine):
    solution = "SELECT titre FROM livre ORDER BY pages LIMIT 2"
    assert accepted_orders(engine, solution, 2, 'show("run_query()").any_order()') == {"db", "dc", "bd", "cd"}
    exercise = sql_exercise("VALUES (1.0), (1.1)", 'show("run_query()").within(0.1)')
    assert engine.grade(exercise, "VALUES (1.2), (1.1)").verdict == "passed"
    assert engine.grade(exercise, "VALUES (1.21), (1.1)").verdict == "wrong"


@BOTH_SANDBOXES
def test_ties_come_in_any_order_and_a_wrong_order_is_called_only_that(engine):
    database = "CREATE TABLE t (x, n); INSERT INTO t VALUES ('a', 2), ('b', 1), ('c', 1)"
    exercise = sql_exercise("SELECT x, n FROM t ORDER BY n", 'show("run_query()")', database)
    assert engine.grade(exercise, "SELECT * FROM t ORDER BY n, x").verdict == "passed"
    assert engine.grade(exercise, "SELECT * FROM t ORDER BY n, x DESC").verdict == "passed"
    report = engine.grade(exercise, "SELECT * FROM t ORDER BY x")
    assert report.verdict == "wrong"
    assert "only their order is wrong" in report.message.en
    assert "seul leur ordre est faux" in report.message.fr


def marked_rows(report):
    return [(row.mark, *row.cells) for table in report.detail.tables for row in table.rows if row.mark]


def test_feedback_marks_the_missing_and_the_extra_rows(engine):
    query = "SELECT nom, pays FROM auteur WHERE id <> "
    report = engine.grade(sql_exercise(query + "1"), query + "2")
    assert marked_rows(report) == [("missing", "Bob", None), ("extra", "Ada", "FR")]
    assert marked_rows(
        engine.grade(sql_exercise("DELETE FROM livre WHERE id = 1"), "DELETE FROM livre WHERE id = 4")
    ) == [
        ("missing", "4", "d", "51", "7.5", "2"),
        ("extra", "1", "a", "200", "0.1", "1"),
    ]


@pytest.mark.parametrize("tied", "bc")
def test_a_row_that_a_limit_may_keep_is_not_called_extra(engine, tied):
    report = engine.grade(sql_exercise("SELECT titre FROM livre ORDER BY pages LIMIT 2"), f"VALUES ('a'), ('{tied}')")
    assert marked_rows(report) == [("missing", "d"), ("extra", "a")]


def test_many_rows_with_rounding_errors_are_paired_and_one_that_differs_is_found():
    expected = [(number // 3 / 10, number) for number in range(3000)]
    got = [(number // 3 * 0.1, number) for number in reversed(range(3000))]
    assert rows.unmatched(got, expected, None) == ([], [])
    got[0] = (99.91, 2999)
    assert rows.unmatched(got, expected, None) == ([(99.9, 2999)], [(99.91, 2999)])


def test_each_case_has_a_fresh_database(engine):
    cases = 'show("run_query(setup)", setup="DELETE FROM livre")\nshow("run_query()")\nshow("run_query()")'
    answer = "INSERT INTO livre (id) VALUES (9); SELECT count(*) FROM livre"
    report = engine.run(sql_exercise(answer, cases), answer, replayed=0)
    assert [case.detail.tables[-1].rows[0].cells for case in report.cases] == [("1",), ("5",), ("5",)]
    assert report.replay is None


def test_an_answer_and_a_dump_are_read_as_people_save_them(engine):
    dump = (
        '\ufeffPRAGMA foreign_keys=ON;\r\nBEGIN TRANSACTION;\r\nCREATE TABLE IF NOT EXISTS "a" (\r\n"b"\tINTEGER,'
        'FOREIGN KEY("b") REFERENCES "b"("id")\r\n);\r\nINSERT\u00a0INTO "a" VALUES (1);\r\n'
        'CREATE TABLE "b" ("id" INTEGER, t, PRIMARY KEY("id" AUTOINCREMENT));\r\n'
        "INSERT INTO b VALUES (1, 'x\u00a0y');\r\nDELETE FROM sqlite_sequence;\r\nCOMMIT;\r\n"
    )
    exercise = sql_exercise("SELECT t FROM a JOIN b ON id = b;\r\n", 'show("run_query()")', dump)
    report = engine.grade(exercise, "\ufeff-- l'essai\r\nSELECT\u00a0'x\u00a0y'\u202f;\r\n\r\n")
    assert report.verdict == "passed"
    assert [note.line for note in report.notes] == [2]


def test_an_accent_is_the_same_as_one_character_or_as_two(engine):
    cases = """show("run_query(setup)", setup="INSERT INTO auteur VALUES (9, 'Zoe\u0301', NULL)")"""
    exercise = sql_exercise("SELECT id FROM auteur WHERE nom IN ('Cléo', 'Zoé')", cases)
    assert engine.grade(exercise, "SELECT 9 UNION SELECT id FROM auteur WHERE nom = 'Cle\u0301o'").verdict == "passed"
