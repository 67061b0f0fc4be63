import json
import re

from grader.classroom.insight import similarity
from grader.cli import terminal
from grader.exercise import folders
from grader.exercise.model import Exercise
from grader.grading import source
from grader.web import display
from tests.processes import GRADER
from tests.school import words
from tests.sql.library import sql_exercise, sql_files
from tests.support import ROOT, bundled, run

MARKUP = "<script>alert(1)</script>"


def test_a_student_reads_the_schema_gets_rows_as_text_and_then_a_coloured_solution(school):
    page = school.student.get("/exercises/emprunts")
    for part in ("adherent_id", "primary key", "refers to", "adherent.id", "Le Phare éteint", "More rows: 3", "Zoé"):
        assert part in words(page)
    assert "run_query" not in page.text

    wrong = school.student.submit(f"SELECT '{MARKUP}' AS \"{MARKUP}\", NULL", "emprunts", action="run")
    assert MARKUP not in wrong.text
    for part in ("&lt;script&gt;", "missing", "extra", "NULL"):
        assert part in wrong.text
    assert "Step through it" not in wrong.text

    school.student.submit(bundled("emprunts").solution, "emprunts")
    assert school.last().verdict == "passed"
    for address in (f"/submissions/{school.last().id}", "/exercises/emprunts/solution"):
        assert '<span class="k">HAVING</span>' in school.student.get(address).text


def test_the_database_stands_where_the_prompt_puts_it_or_else_at_the_end(engine):
    def layout(prompt):
        blocks = engine.statement(sql_exercise("SELECT 1", others={"prompt.md": "# Livres\n" + prompt}), 0, "en")
        return [
            "schema" if block.schema else "rows" if block.tables else block.html.strip()
            for block in blocks
            if block.schema or block.html.strip() not in ("", "<h2>Examples</h2>")
        ]

    assert layout("Un.") == ["<p>Un.</p>", "schema"]
    assert layout("Un.\n{{ examples }}\nDeux.") == ["<p>Un.</p>", "schema", "rows", "<p>Deux.</p>"]
    assert layout("{{ examples }}\nUn.\n{{ database }}") == ["rows", "<p>Un.</p>", "schema"]


def test_the_command_grades_a_file_and_gives_its_rows_in_json(tmp_path):
    folders.write(sql_files("SELECT nom FROM auteur WHERE id < 3"), tmp_path / "livres")
    (tmp_path / "answer.sql").write_bytes(b"\xef\xbb\xbfSELECT 'Bob'\r\nUNION SELECT 'Ada';\r\n")
    report = json.loads(run(*GRADER, "grade", tmp_path / "livres", tmp_path / "answer.sql", "--json"))
    assert report["verdict"] == "passed"
    assert [row["cells"] for row in report["cases"][0]["tables"][0]["rows"]] == [["Ada"], ["Bob"]]


def test_the_terminal_marks_rows_by_a_sign_and_a_word(engine):
    report = engine.grade(sql_exercise("SELECT nom, pays FROM auteur WHERE id = 2"), "SELECT 'a' || char(27), 1.5")
    text = terminal.report("answer.sql", report, "en")
    assert "- Bob | NULL  (missing)" in text
    assert re.search(r"\+ a\\x1b +\| 1.5 +\(extra\)", text)


def test_the_exercise_of_the_manual_passes_check(checks):
    files = re.findall(r"(?ms)^`films/(\S+)`\n\n```\w*\n(.*?)^```$", (ROOT / "docs/sql.md").read_text("utf-8"))
    exercise = Exercise("films", {name: text.encode() for name, text in files})
    assert checks.check(exercise) + checks.warnings(exercise) == []


def test_no_bundled_program_is_taken_for_the_other_language():
    for exercise in map(folders.load, folders.under(folders.BUNDLED)):
        for code in (exercise.solution, *(attempt.source for attempt in exercise.attempts)):
            assert source.looks_like_sql(code) == exercise.is_sql
    for python in ("select = 1", "update(x)", "with open(f) as g:", "create = None", "drop.x"):
        assert not source.looks_like_sql(python)


def test_a_projected_answer_loses_its_comments_and_keeps_its_lines():
    assert display.unsigned("SELCT '--' -- Léa\n/* Martin\n*/ 1", is_sql=True) == "SELCT '--' \n\n 1"


def test_similarity_sees_through_aliases_and_capitals_but_not_through_other_tables():
    query = bundled("emprunts").read("attempts/passed.sum.sql")
    copy = query.lower().replace(" a.", " m.").replace(" as a", " as m") + "-- à moi"
    other = query.replace("adherent", "client").replace("retour", "paye").replace("prenom", "ville")
    [likeness] = similarity.likenesses([], {1: query, 2: copy, 3: other}, lambda *_: None)
    assert [side.submission_id for side in likeness.sides] == [1, 2]
