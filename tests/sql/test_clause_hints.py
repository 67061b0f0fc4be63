import pytest

from tests.sql.library import sql_exercise

COUNTS = sql_exercise("SELECT nom, count(*) FROM auteur JOIN livre ON auteur.id = auteur_id GROUP BY nom")
TITLES = sql_exercise("SELECT titre FROM livre WHERE pages = 100")
UPDATE = sql_exercise("UPDATE livre SET prix = 9, pages = 9 WHERE id = 1")
WHERE = "SELECT titre FROM livre\nWHERE "


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        (COUNTS, "SELECT nom, count(*) FROM auteur\nJOIN livre GROUP BY nom", "has no `ON`"),
        (
            COUNTS,
            "SELECT nom,\ncount(*) FROM auteur JOIN livre ON auteur.id = auteur_id",
            "Without `GROUP BY`, `COUNT`",
        ),
        (TITLES, WHERE + "pages = 100 OR 51", "`51` is compared with nothing"),
        (TITLES, WHERE + "(titre = 'b' OR 'c');", "`'c'` is compared with nothing"),
        (TITLES, WHERE + "60 < pages <= 100", "Write `a < x AND x < b`"),
        (TITLES, WHERE + "60 < abs(livre.pages) < 101", "Write `a < x AND x < b`"),
        (UPDATE, "UPDATE livre SET prix = 9\nAND pages = 9 WHERE id = 1", "put a comma"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_slip_that_raises_no_error_is_named_on_its_line(engine, exercise, answer, words):
    report = engine.grade(exercise, answer)
    assert (report.verdict, report.line) == ("wrong", 2)
    assert words in report.message.en


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (COUNTS, "SELECT nom, sum(pages) FROM auteur JOIN livre WHERE auteur.id = auteur_id GROUP BY nom"),
        (COUNTS, "SELECT nom, count(*) FROM auteur CROSS JOIN livre GROUP BY nom"),
        (COUNTS, "SELECT nom, (SELECT count(*) FROM livre) FROM auteur WHERE id = 1"),
        (TITLES, "SELECT max(titre) FROM livre"),
        (TITLES, WHERE + "pages = 100 OR 51 = pages"),
        (TITLES, WHERE + "60 < pages AND pages < 300"),
        (TITLES, WHERE + "(60 < pages) + (pages < 300) > 1 << 0"),
        (UPDATE, "UPDATE livre SET prix = 8 WHERE id = 1 AND pages = 200"),
        (UPDATE, "UPDATE livre SET prix = CASE WHEN id = 1 AND pages = 200 THEN 8 END WHERE id = 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_answer_that_only_resembles_a_slip_gets_no_hint(engine, exercise, answer):
    report = engine.grade(exercise, answer)
    assert (report.verdict, report.line) == ("wrong", None)
