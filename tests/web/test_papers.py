"""Several files and questions, on the pages with no script and in the API."""

import io
import json
import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup

from grader.classroom.insight import similarity
from grader.exercise import archives, paper_files
from grader.exercise.paper import Paper
from grader.store.drafts import Draft
from grader.store.work import Comment, Submission
from grader.web import listings
from tests import lab
from tests.school import words
from tests.sittings import Exam
from tests.support import bundled

LAB = "/exercises/lab"
FILES = {"main.py": lab.MAIN, "outils.py": lab.TOOLS}
RIGHT = {"code": lab.MAIN, "file:outils.py": lab.TOOLS} | {
    f"answer:{name}": given for name, given in lab.ANSWERS.items()
}
RIGHT_PAPER = Paper(FILES, lab.ANSWERS | {"choix": (lab.ODD_OPTION,)})
AS_JSON = {"Accept": "application/json"}


@pytest.fixture
def database_url():
    """Nothing here depends on the kind of database."""


def publish(school, slug, files):
    shutil.rmtree(school.exercises / slug, ignore_errors=True)
    lab.write_folder(school.exercises / slug, files)
    assert not school.site.catalogue.read_folders().problems


@pytest.fixture
def student(school):
    publish(school, "lab", lab.LAB)
    return school.student


@pytest.fixture
def api(school, student):
    headers = {"Authorization": f"Bearer {student.token()}", "Accept-Language": "en"}

    def call(path, **body):
        options = {"method": "POST", "json": body} if body else {}
        return school.app.test_client().open("/api/v1" + path, headers=headers, **options)

    return call


def soup(page):
    return BeautifulSoup(page.text, "html.parser")


def form_of(page):
    """What a browser would send of the editor's form, whose questions stand outside it."""
    fields = {}
    for control in soup(page).select("#work :is(input, textarea), :is(input, textarea)[form=work]"):
        kind = control.get("type")
        if kind != "file" and (kind != "checkbox" or control.has_attr("checked")):
            value = control.text.removeprefix("\n") if control.name == "textarea" else control["value"]
            fields.setdefault(control["name"], []).append(value)
    return fields


def press(student, action, changes=None, path=LAB, **options):
    """Opens the page, changes some fields, and presses a button."""
    return student.post(path, **form_of(student.get(path)) | (changes or {}), action=action, **options)


def paper_in(school, row):
    with school.site.database() as db:
        return Paper.unpacked(db.get(type(row), row.id).code)


def draft(school):
    return paper_in(school, school.last(Draft))


def upload(student, name, content, **fields):
    return press(student, "upload", {"file": (io.BytesIO(content), name)} | fields)


def test_a_paper_is_saved_shown_again_and_submitted_whole(school, student):
    assert student.client.post("/drafts", data=form_of(student.get(LAB)) | RIGHT).status_code == 200
    assert draft(school) == RIGHT_PAPER
    result = words(press(student, "submit"))
    assert paper_in(school, school.last()) == RIGHT_PAPER
    assert len(school.rows(Draft)) == 1
    assert "80% graded automatically · 20% not marked in free practice" in result
    assert "1 / 1 Question choix" in result and "Nobody marks this in free practice" in result
    shown = words(student.get(f"/submissions/{school.last().id}"))
    assert "outils.py def somme" in shown and "Answer to pourquoi Une somme." in shown
    assert "outils.py def somme(a, b): return a + b" in words(student.get(LAB + "/solution"))


def test_a_written_answer_waits_for_the_teacher_and_is_never_a_low_mark(school, student):
    school.assign("practice", slugs=["lab"])
    press(student, "submit", RIGHT)
    first = school.last().id
    page = words(press(student, "submit", {"answer:pourquoi": "Autre chose."}))
    assert "Waiting for the teacher Question pourquoi" in page
    assert "Counts, and waits for the teacher" in page and "Counts for 80" not in page
    assert "marks the last submission that counts" in words(student.get(f"/submissions/{first}"))


def test_an_unreadable_answer_costs_nothing_and_can_be_emptied(school, student, api):
    school.assign(slugs=["lab"], max_attempts="1")
    refused = press(student, "submit", RIGHT | {"answer:valeur": "2,5"})
    assert refused.status_code == 422 and "2.5" in soup(refused).select_one("#question-valeur-error").text
    assert form_of(refused)["answer:valeur"] == ["2,5"] and draft(school).answers["valeur"] == "2,5"
    assert list(press(student, "submit", headers=AS_JSON).json["unreadable"]) == ["valeur"]
    through_api = api(LAB + "/submissions", answers={"valeur": "3,5"})
    assert through_api.status_code == 422 and "3.5" in through_api.json["error"]
    assert draft(school).answers == {"valeur": "3,5"} and not school.rows(Submission)
    assert press(student, "submit", {"answer:valeur": ""}).status_code == 200
    assert len(school.rows(Submission)) == 1


def test_a_faulty_exercise_keeps_the_answers_and_takes_the_submission(school, student):
    press(student, "save", RIGHT | {"answer:valeur": "2,5"})
    saved = draft(school)
    publish(school, "lab", lab.LAB | {"cases.py": lab.CASES + "1 / 0\n"})
    assert "Your answers are kept here" in words(student.get(LAB))
    press(student, "submit")
    assert paper_in(school, school.last()) == saved


def test_what_the_exercise_no_longer_has_is_kept_and_told(school, student):
    press(student, "save", RIGHT | {"answer:choix": ["une liste", lab.ODD_OPTION]})
    before = draft(school)
    changed = {name.replace("outils", "aide"): text.replace("outils", "aide") for name, text in lab.LAB.items()}
    changed["cases.py"] = lab.CASES.replace('"une liste", ', "").replace('ask_text("pourquoi"', '# ask_text(""')
    changed["prompt.md"] = lab.PROMPT.replace("{{ pourquoi }}", "")
    publish(school, "lab", changed)
    page = words(student.get(LAB))
    assert "new file, aide.py" in page and "outils.py is not one of the exercise's files" in page
    assert "une liste This option has been withdrawn" in page and "no longer asks these questions" in page
    press(student, "submit")
    assert paper_in(school, school.last()) == Paper(FILES | {"aide.py": lab.STARTER["outils.py"]}, before.answers)
    press(student, "save", {"file:outils.py": "", "answer:pourquoi": ""})
    assert not {"file:outils.py", "answer:pourquoi"} & form_of(student.get(LAB)).keys()


def test_no_right_answer_leaves_before_the_solution_and_no_rubric_ever(school, student, api):
    test = school.assign(slugs=["lab"])
    wrong = RIGHT | {"answer:valeur": "1", "answer:sortie": "1", "answer:choix": "un entier"}
    sent = [press(student, action, wrong, headers=AS_JSON) for action in ("run", "submit", "terms")]
    school.until_graded()
    address = f"/submissions/{school.last().id}"

    def everything():
        paths = [f"{LAB}?submission={school.last().id}", address, address + "/result", LAB + "/solution"]
        return [*map(student.get, paths), api(LAB), api(address)]

    for answer in [*sent, *everything()]:
        assert not [secret for secret in (lab.VALUE, lab.OUTPUT, lab.RUBRIC, "Right answer") if secret in answer.text]
    assert {question["right_answer"] for question in api(address).json["questions"]} == {None}
    school.reassign(test, slugs=["lab"], opens=-120, due=-60)
    shown = everything()
    assert all(lab.VALUE in answer.text and lab.OUTPUT in answer.text for answer in [*shown[:3], shown[-1]])
    assert not any(lab.RUBRIC in answer.text for answer in shown)


def test_a_score_that_is_held_back_shows_nowhere(school, student, api):
    exam = Exam(school, slugs=["lab"], holds_scores="on").start(student)
    sent = press(student, "submit", RIGHT | {"file:outils.py": lab.FAILING_TOOLS}, headers=AS_JSON)
    assert "Error while running" in words(press(student, "run"))
    exam.let_pass(35)
    address = f"/submissions/{school.last().id}"
    school.teacher.post(address, action="comment", text="Almost there")
    for page in [sent, student.get(f"{LAB}?submission={school.last().id}"), student.get(address)]:
        assert "Handed in" in page.text
        signs = ("Error while", "NameError", "Counts", "automatically", "badge good", "badge bad", '"marked"', "Almost")
        assert [sign for sign in signs if sign in page.text] == []
    assert not school.last(Comment).is_read
    result = api(address).json
    assert result["held"] and not any(result[name] for name in ("verdict", "score", "pending", "message", "questions"))
    assert "Error while running" in words(school.teacher.get(address))
    exam.act("release")
    assert "Almost there" in words(student.get(address)) and api(address).json["verdict"] == "error"


def test_errors_comments_and_diffs_name_their_file(school, student):
    press(student, "submit", RIGHT | {"file:outils.py": lab.FAILING_TOOLS})
    address = f"/submissions/{school.last().id}"
    assert "Line: type a whole number from 1 to 3" in words(
        school.teacher.post(address, action="comment", text="Here", line="5", file="outils.py")
    )
    assert school.teacher.post(address, action="comment", text="Here", line="1", file="other.py").status_code == 422
    school.teacher.post(address, action="comment", text="Here", line="2", file="outils.py")
    page = student.get(address)
    assert "outils.py, line 3" in words(page) and "outils.py, line 2" in words(page)
    [marked], [comment] = soup(page).select("li.marked"), soup(page).select(".listing .comment")
    assert "absent" in marked.text and "total = a + b" in comment.parent.text
    press(student, "submit", {"file:outils.py": lab.TOOLS, "answer:sortie": "12"})
    newest = soup(school.teacher.get(f"/students/{student.id}/exercises/lab")).select_one(".timeline > li").text
    assert "outils.py" in newest and "Answer to sortie" in newest and "main.py" not in newest and "valeur" not in newest


def test_a_download_is_a_folder_to_grade_and_can_be_loaded_again(school, student):
    archive = press(student, "download", RIGHT).data
    files = archives.unpacked(archive)
    assert set(files) == {"main.py", "outils.py", "mesures.csv", "answers.json"}
    assert paper_files.read(files) == RIGHT_PAPER
    upload(student, "lab.zip", archives.packed(files, "lab"))
    assert draft(school) == RIGHT_PAPER
    upload(student, "outils.py", lab.FAILING_TOOLS.encode())
    upload(student, "answers.json", json.dumps({"valeur": "1"}).encode())
    assert draft(school) == Paper(FILES | {"outils.py": lab.FAILING_TOOLS}, {"valeur": "1"})
    press(student, "reset")
    assert draft(school) == Paper(lab.STARTER, {"valeur": "1"})
    whole = next(version for version in school.rows(Draft) if paper_in(school, version) == RIGHT_PAPER)
    press(student, f"earlier:{whole.id}")
    assert draft(school) == RIGHT_PAPER


def test_an_upload_that_cannot_be_used_names_the_cause_and_loses_nothing(student):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("main.py", "#" * 5_000_000)
    for name, content, cause in [
        ("autre.py", b"x = 1", "name of the one that it replaces: main.py, outils.py"),
        ("lab.zip", b"not a zip", "not a zip archive"),
        ("lab.zip", bomb.getvalue(), "too much code"),
        ("lab.zip", archives.packed({"main.py": b"", "answers.json": b"{oops"}), "answers.json"),
    ]:
        refused = upload(student, name, content, **RIGHT)
        assert refused.status_code == 422 and cause in soup(refused).select_one("[role=alert]").text.replace("`", "")
        assert form_of(refused)["answer:choix"] == [lab.ODD_OPTION] and form_of(refused)["file:outils.py"] == [
            lab.TOOLS
        ]


def test_a_data_file_is_not_in_the_page_and_is_cut_when_looked_at(student):
    assert "ligne 1;" not in student.get(LAB).text
    view = student.get(LAB + "/files/mesures.csv?view=1").text
    assert "ligne 200;" in view and "ligne 201;" not in view and "Only the start" in view


def test_an_exercise_with_no_code_has_no_editor_and_is_submitted(school):
    publish(school, "quiz", lab.QUIZ)
    path = "/exercises/quiz"
    page = press(school.student, "save", {"answer:pair": "2"}, path)
    assert not soup(page).select("#code, #console, [value=run], [value=reset]")
    assert set(archives.unpacked(press(school.student, "download", path=path).data)) == {"answers.json"}
    assert "1 / 1 Question pair" in words(press(school.student, "submit", path=path))
    assert paper_in(school, school.last()).answers == {"pair": ("2",)}


def test_the_api_gives_the_starter_and_takes_files_and_answers(school, api):
    exercise = api(LAB).json
    assert exercise["files"] == lab.STARTER
    kinds = ["choice", "value", "output", "tests", "text", "checkpoint"]
    assert [question["kind"] for question in exercise["questions"]] == kinds
    assert lab.ODD_OPTION in [option["value"] for option in exercise["questions"][0]["options"]]
    submit = LAB + "/submissions?wait=10"
    right = api(submit, files=FILES, answers=lab.ANSWERS).json
    assert (right["verdict"], right["score"], right["pending"], right["held"]) == ("passed", 0.8, 0.2, False)
    assert [question["score"] for question in right["questions"]] == [1, 1, 1, 1, 0, 0]
    failing = api(submit, code=lab.MAIN, files={"outils.py": lab.FAILING_TOOLS}).json
    assert (failing["file"], failing["line"], failing["cases"][0]["file"]) == ("outils.py", 3, "outils.py")
    api(submit, code=lab.MAIN)
    assert paper_in(school, school.last()).files == lab.STARTER | {"main.py": lab.MAIN}
    for body, cause in [
        ({"files": {"../x.py": ""}}, "no file `../x.py`"),
        ({"answers": {"q9": "1"}}, "no question `q9`"),
        ({"answers": {"valeur": 1}}, "answers.valeur"),
        ({"code": "", "files": FILES}, "not in both"),
        ({"other": 1}, "Send `code`"),
    ]:
        refused = api(submit, **body)
        assert refused.status_code == 422 and cause in refused.json["error"]
    assert len(school.rows(Submission)) == 3


def test_similarity_compares_every_file_but_neither_the_starter_nor_the_answers():
    copied, given = bundled("kruskal").solution, bundled("tasser").solution * 3
    starter = Paper({"main.py": given, "outils.py": ""})
    papers = {
        1: Paper({"main.py": given, "outils.py": copied}),
        2: Paper({"main.py": given + "\n\n", "outils.py": copied}, {"pourquoi": "Moi."}),
        3: Paper(starter.files, {"essais": copied}),
        4: Paper(starter.files, {"essais": copied}),
    }
    programs = {number: paper.packed() for number, paper in papers.items()}
    [likeness] = similarity.likenesses([starter.packed()], programs, lambda *_: None)
    assert [side.submission_id for side in likeness.sides] == [1, 2]
    for side in likeness.sides:
        assert min(side.lines) > listings.listed_files(papers[side.submission_id])[1].lines_before


def test_names_that_no_exercise_has_break_nothing_and_stay_inside_the_zip(school, student):
    odd = {"file:../../x.py": "x = 1", "file:": "y = 1", "file:<xss>.py": "z = 1", "answer:": "a", "answer:<xss>": "b"}
    pages = [press(student, action, RIGHT | odd) for action in ("run", "submit")]
    pages += [school.teacher.get(f"/submissions/{school.last().id}"), student.get(LAB + "/drafts")]
    assert all(page.status_code == 200 and "<xss" not in page.text for page in pages)
    assert school.last().state == "done"
    assert not any("/" in name for name in archives.unpacked(press(student, "download").data))


def test_an_sql_exercise_with_a_question_travels_as_a_zip(school):
    files = {
        "prompt.md": "# SQL\n\n{{ pourquoi }}\n",
        "cases.py": 'from grader.cases import *\nshow("run_query()")\nask_text("pourquoi")\n',
        "database.sql": "CREATE TABLE t (a INTEGER); INSERT INTO t VALUES (1);",
        "solution.sql": "SELECT a FROM t",
    }
    publish(school, "sql", files)
    path, typed = "/exercises/sql", {"code": "SELECT a FROM t", "answer:pourquoi": "Oui"}
    archive = press(school.student, "download", typed, path).data
    assert set(archives.unpacked(archive)) == {"main.sql", "answers.json"}
    press(school.student, "upload", {"file": (io.BytesIO(archive), "sql.zip")}, path)
    assert "50% graded automatically" in words(press(school.student, "submit", path=path))
