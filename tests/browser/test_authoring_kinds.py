"""A teacher writes an exercise in SQL, one with the turtle, a lab and a quiz, each from its template."""

from playwright.sync_api import expect

from tests.browser.steps import follow, look, open_class, press, submit

DATABASE = """\
-- Invented rivers.
CREATE TABLE river (name TEXT PRIMARY KEY, length INTEGER);
INSERT INTO river VALUES ('Alde', 120), ('Brenne', 45), ('Corre', 310);
"""
QUERY = "SELECT name FROM river WHERE length > 100;\n"
QUERY_CASES = """\
from grader.cases import hide, show
show("run_query()")
hide("run_query(setup)", setup="INSERT INTO river VALUES ('Dive', 100), ('Erve', 101)")
"""
TRIANGLE = """\
from turtle import *


def triangle(side):
    for _ in range(3):
        forward(side)
        left(120)
"""
TRIANGLE_CASES = 'from grader.cases import hide, show\nshow("triangle(n)", n=80)\nhide("triangle(n)", n=35)\n'


def write_exercise(page, title, kind, files):
    page.goto("/library")
    page.get_by_label("Title").fill(title)
    page.get_by_label("What students write").select_option(label=kind)
    press(page, "Create the exercise")
    expect(page.locator("#keys")).to_be_visible()
    for name, text in files.items():
        page.get_by_role("textbox", name=name).click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(text)
    press(page, "Publish")
    expect(page.get_by_role("link", name="Try it as a student")).to_be_visible()


def test_a_teacher_writes_and_publishes_a_query_and_a_drawing(computer, server):
    teacher = computer()
    open_class(teacher, server)
    teacher.goto("/library")
    look(teacher, "library-kinds")

    query_files = {
        "prompt.md": "# Long rivers\n\nList the rivers that are longer than 100 km.\n\n{{ examples }}\n",
        "database.sql": DATABASE,
        "solution.sql": QUERY,
        "cases.py": QUERY_CASES,
        "starter.sql": "SELECT * FROM river;\n",
    }
    write_exercise(teacher, "Long rivers", "A query, in SQL", query_files)
    coloured = teacher.locator('[name="file:solution.sql"] + .cm-editor .cm-line span')
    expect(coloured.filter(has_text="WHERE")).to_have_text("WHERE")
    expect(teacher.locator(".key > tr").last.locator("table td")).to_have_text(["Alde", "Corre", "Erve"])
    look(teacher, "editor-sql")
    follow(teacher, "Try it as a student")
    submit(teacher, QUERY.replace(">", ">="), "Wrong result")
    submit(teacher, QUERY, "Passed")

    drawing_files = {
        "prompt.md": "# A triangle\n\nWrite `triangle(side)`, which turns to the left.\n\n{{ examples }}\n",
        "solution.py": TRIANGLE,
        "starter.py": "from turtle import *\n\n\ndef triangle(side):\n    ...\n",
        "cases.py": TRIANGLE_CASES,
    }
    write_exercise(teacher, "A triangle", "A drawing, with the turtle", drawing_files)
    expect(teacher.locator(".key figure")).to_have_count(2)
    look(teacher, "editor-turtle")
    teacher.set_viewport_size({"width": 375, "height": 700})
    look(teacher, "editor-turtle-phone")
    follow(teacher, "Try it as a student")
    submit(teacher, TRIANGLE.replace("left", "right"), "Wrong result")
    submit(teacher, TRIANGLE, "Passed")


def test_a_teacher_publishes_a_lab_and_a_quiz_from_their_templates(computer, server):
    teacher = computer()
    open_class(teacher, server)
    write_exercise(teacher, "A quiz", "Answers to questions, with no code", {})
    look(teacher, "editor-quiz")
    write_exercise(teacher, "A lab", "A lab or an exam: several files, and questions", {})
    assert teacher.locator(".scroll:has(#question-key)").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    look(teacher, "editor-lab")
    follow(teacher, "Try it as a student")
    expect(teacher.get_by_role("tablist")).to_be_visible()
    look(teacher, "lab-tried-by-its-author")
