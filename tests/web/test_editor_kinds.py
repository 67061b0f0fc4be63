"""The teacher's editor, on exercises that are not plain functions."""

import io

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from grader.authoring.scaffold import Kind
from grader.exercise import archives
from grader.store.library import Chore, OwnExercise
from tests.school import words
from tests.support import until

SQL_FILES = ["prompt.md", "database.sql", "solution.sql", "cases.py", "starter.sql"]


@pytest.fixture
def database_url():
    return None


def create(school, template):
    page = school.teacher.post("/library", action="new", title="Nouveau", kind=template)
    return school.last(OwnExercise), BeautifulSoup(page.text, "html.parser")


def act(school, own, action, **fields):
    answer = school.teacher.post(f"/library/{own.id}", action=action, **fields)
    until(lambda: all(chore.state != "pending" for chore in school.rows(Chore)))
    return words(answer) + words(school.teacher.get(f"/library/{own.id}"))


def exported(school, own):
    return school.teacher.get(f"/library/{own.id}/zip").data


def files_in(archive):
    return {name.partition("/")[2]: content for name, content in archives.unpacked(archive).items()}


def test_the_library_offers_every_kind_and_refuses_another(school):
    options = BeautifulSoup(school.teacher.get("/library").text, "html.parser").select("#kind option")
    assert [option["value"] for option in options] == list(Kind)
    assert school.teacher.post("/library", action="new", title="T", kind="../sql").status_code == 400
    assert school.rows(OwnExercise) == []


def test_an_sql_exercise_has_its_own_files_colours_and_key(school):
    own, page = create(school, "sql")
    languages = {field["name"].removeprefix("file:"): field["data-language"] for field in page.select("textarea")}
    assert list(languages.items())[:5] == list(zip(SQL_FILES, ["text", "sql", "sql", "python", "sql"], strict=True))
    removable = {button["value"].removeprefix("drop:") for button in page.select("[value^='drop:']")}
    assert removable & set(SQL_FILES) == {"starter.sql"}
    assert all(row.select("table.grid") for row in page.select(".key > tr"))
    assert "INSERT" in page.select_one(".key").text
    assert "Add hidden cases" not in page.text

    act(school, own, "add", name="attempts/wrong.all.sql")
    page = BeautifulSoup(school.teacher.get(f"/library/{own.id}").text, "html.parser")
    assert page.find("textarea", attrs={"name": "file:attempts/wrong.all.sql"})["data-language"] == "sql"
    assert "database.sql, line 1" in act(school, own, "save", **{"file:database.sql": "CREATE TABEL t (n);"})


@pytest.mark.not_quick
def test_an_sql_attempt_is_checked(school):
    own, _page = create(school, "sql")
    solution = files_in(exported(school, own))["solution.sql"].decode()
    assert "attempts/wrong.same.sql" in act(school, own, "publish", **{"file:attempts/wrong.same.sql": solution})
    assert school.last(OwnExercise).revision_id is None


@pytest.mark.not_quick
def test_an_uploaded_image_is_data_where_programs_read_images(school):
    own, _page = create(school, "image")
    picture = io.BytesIO()
    Image.new("RGB", (7, 3), "red").save(picture, "BMP")
    uploads = [(io.BytesIO(picture.getvalue()), "rouge.bmp"), (io.BytesIO(b"never read"), "autre.png")]
    assert "Programs can open an image by its name" in act(school, own, "upload", files=uploads)
    files = files_in(exported(school, own))
    assert files["rouge.bmp"] == picture.getvalue()
    assert b"autre.png" not in files["prompt.md"]
    cases = 'from grader.cases import show\nshow("negative(Image.open(name)).getpixel((6, 2))", name="rouge.bmp")'
    assert "(0, 255, 255)" in act(school, own, "save", **{"file:cases.py": cases})


@pytest.mark.not_quick
def test_the_key_of_a_plot_pictures_hidden_cases_too(school):
    _own, page = create(school, "plot")
    rows = page.select(".key > tr")
    assert "hidden case" in rows[-1].text
    assert len({row.select_one("img")["src"] for row in rows}) == len(rows) == 4
    assert "None" not in page.select_one(".key").text


@pytest.mark.not_quick
@pytest.mark.parametrize("template", ["sql", "image", "lab"])
def test_an_exported_exercise_is_imported_whole_by_a_colleague_and_grades(school, template):
    own, _page = create(school, template)
    archive = exported(school, own)
    colleague = school.new_teacher("Paul Collègue")
    colleague.post("/library", action="upload", archive=(io.BytesIO(archive), "nouveau.zip"))
    until(lambda: school.last(Chore).state != "pending")
    copy = school.last(OwnExercise)
    assert copy.id != own.id and copy.revision_id
    files = files_in(colleague.get(f"/library/{copy.id}/zip").data)
    assert files == files_in(archive)
    if template == "lab":
        return  # It is published, so its check has graded its solution.
    solution = files.get("solution.sql") or files["solution.py"]
    assert "Every case passes" in words(colleague.submit(solution.decode(), copy.slug))


def test_a_lab_shows_its_folders_in_order_and_what_each_question_expects(school):
    _own, page = create(school, "lab")
    names = [field["name"].removeprefix("file:") for field in page.select("#work textarea")]
    assert names[:6] == "prompt.md solution/main.py solution/stats.py cases.py starter/main.py starter/stats.py".split()
    expected = {row.code.text: row.select("td")[-1].text for row in page.select("#question-key > tr")}
    assert expected["empty"] == "it raises an exception"
    assert expected["value"].endswith(".5")
    assert "wrong.division" in expected["tests"]
    assert "Names the integer division (1)" in expected["explanation"]


@pytest.mark.not_quick
def test_a_function_becomes_a_lab_on_the_site(school):
    own, _page = create(school, "function")
    texts = {
        "solution/main.py": "from tools import double\n",
        "solution/tools.py": "def double(t):\n    return [2 * x for x in t]\n",
        "starter/main.py": "from tools import double\n",
        "attempts/wrong.same/main.py": "def double(t):\n    return t\n",
    }
    page = school.teacher.post(f"/library/{own.id}", action="save", **{f"file:{name}": texts[name] for name in texts})
    assert 'value="drop:solution.py"' in page.text
    act(school, own, "drop:solution.py")
    act(school, own, "drop:starter.py")
    assert "Add starter/tools.py" in act(school, own, "publish")
    act(school, own, "add", name="starter/tools.py")

    files = files_in(exported(school, own))
    asked = files["cases.py"].decode() + "from grader.cases import ask_tests\nask_tests('mine', against=['wrong.same'])"
    assert "mine" in act(school, own, "publish", **{"file:cases.py": asked})
    assert school.last(OwnExercise).revision_id is None
    act(school, own, "publish", **{"file:prompt.md": files["prompt.md"].decode() + "\nTest it.\n\n{{ mine }}\n"})
    assert school.last(OwnExercise).revision_id


def test_a_zip_of_one_of_an_exercises_folders_goes_into_that_folder(school):
    own, _page = create(school, "lab")
    archive = archives.packed({"starter/main.py": b"# New\n"})
    act(school, own, "upload", files=[(io.BytesIO(archive), "starter.zip")])
    assert files_in(exported(school, own))["starter/main.py"] == b"# New\n"
