import csv
import io
import sqlite3
from contextlib import closing

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.steps import follow, log_in, look, open_class, press, submit
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.school import in_paris
from tests.support import DOUBLE, serving, write_exercise

PRONOTE = """\
Élèves;Encouragement/Valorisation;Né(e) le;Sexe;Adresse E-mail;Entrée;Sortie;;Classe de rattachement
DE LA TOUR Jean Noël;;01/02/2010;Masculin;;01/09/2026;;;1A
MARTIN Léa;;03/04/2010;Féminin;;01/09/2026;;;1A
PETIT Sam;;05/06/2010;Masculin;;01/09/2026;;;1A
ROUX Ana;;07/08/2010;Féminin;;01/09/2026;;;1A
"""
MOODLE = "Prénom,Nom de famille,Numéro d’identification\nLéa,Martin,2\nAna,Roux,4\nSam,Petit,3\n"
# The reference is wrong for large numbers, and so fails right programs.
FAULTY = "def f(n):\n    return 2 * n % 1000\n"
CASES = 'show("f(n)", n=1)\nsection("Large", points=3)\nhide("f(n)", n=7351)\n'


@pytest.fixture
def server(chromium, tmp_path):
    write_exercise(tmp_path / "mine/double", FAULTY, CASES)
    with serving(tmp_path, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as started:
        yield started


def let_90_minutes_pass(tmp_path):
    with closing(sqlite3.connect(tmp_path / "data/grader.sqlite3")) as database, database:
        database.execute("UPDATE submissions SET received_at = datetime(received_at, '-90 minutes')")
        database.execute("UPDATE assignments SET deadline = datetime(deadline, '-90 minutes')")


def upload(teacher, content):
    follow(teacher, "Import a class list")
    teacher.get_by_label("A file").set_input_files({"name": "list.csv", "mimeType": "text/csv", "buffer": content})
    press(teacher, "Preview")


def open_mark(teacher, name):
    teacher.get_by_role("row", name=name).get_by_role("cell").first.get_by_role("link").click()


def marks(teacher):
    return teacher.locator("table.grid tbody tr > td:nth-child(2)")


def downloaded(teacher, label):
    with teacher.expect_download() as download:
        follow(teacher, label)
    return download.value.path().read_bytes()


def test_a_teachers_year(computer, server, tmp_path):
    teacher = computer()
    open_class(teacher, server)
    upload(teacher, PRONOTE.encode("utf-8-sig"))
    look(teacher, "roster-preview")
    press(teacher, "Confirm and make the login slips")
    look(teacher, "slips")
    slips = [each.locator("dd").all_inner_texts() for each in teacher.locator(".slips li").all()]
    jean, lea, sam = students = [computer() for _ in range(3)]
    for student, (address, username, password) in zip(students, slips, strict=False):
        student.goto(address)
        log_in(student, username, password)

    follow(teacher, "1re NSI")
    follow(teacher, "Set marked work")
    teacher.get_by_label("Title").fill("Devoir 1")
    teacher.get_by_role("checkbox", name="Double").check()
    teacher.get_by_label("Opening").fill(in_paris(-120))
    teacher.get_by_label("Late work counts").check()
    teacher.get_by_label("Penalty").fill("37,5")
    teacher.get_by_label("End of late work").fill(in_paris(600))
    press(teacher, "Save")
    for student in students:
        student.reload()
        follow(student, "Double")
    submit(lea, DOUBLE, "25%")

    let_90_minutes_pass(tmp_path)
    submit(jean, DOUBLE, "25%")
    expect(jean.locator("#terms")).to_contain_text("is late")
    submit(sam, "def f(n):\n    return n\n", "Wrong result")
    teacher.reload()
    expect(marks(teacher)).to_have_text(["3.13 late", "5", "0 late", "Not handed in"])
    open_mark(teacher, "PETIT")
    teacher.get_by_label("Extra time").fill("2")
    teacher.get_by_label("Unit").select_option("days")
    press(teacher, "Save the extension")
    expect(marks(teacher).nth(2)).to_have_text("0")
    open_mark(teacher, "PETIT")
    teacher.get_by_label("Mark out of 20").fill("7,25")
    press(teacher, "Save the mark")
    expect(marks(teacher)).to_have_text(["3.13 late", "5", "7.25 manual", "Not handed in"])

    teacher.get_by_role("row", name="PETIT").get_by_role("link", name="0%").click()
    teacher.locator(".timeline a").click()
    teacher.get_by_label("A comment").fill("Twice <b>n</b>.")
    teacher.get_by_label("Line (optional)").fill("2")
    press(teacher, "Add the comment")
    sam.goto("/")
    look(sam, "student-home")
    follow(sam, "Double,")
    expect(sam.locator(".listing li").nth(1)).to_contain_text("Twice <b>n</b>.")

    write_exercise(tmp_path / "mine/double", DOUBLE, CASES)
    teacher.goto("/library")
    press(teacher, "Reload the folders")
    expect(teacher.get_by_text("Reloaded for every class: double")).to_be_visible()
    follow(teacher, "Grader")
    follow(teacher, "1re NSI")
    press(teacher, "Preview a regrade")
    expect(teacher.locator("tbody td:last-child")).to_have_text(["12.5 / 20", "20 / 20"])
    look(teacher, "regrade")
    press(teacher, "Apply")
    expect(marks(teacher)).to_have_text(["12.5 late", "20", "7.25 manual", "Not handed in"])

    sheet = load_workbook(io.BytesIO(downloaded(teacher, "Workbook"))).active
    assert list(sheet.values)[1:] == [
        ("DE LA TOUR", "Jean Noël", 12.5),
        ("MARTIN", "Léa", 20),
        ("PETIT", "Sam", 7.25),
        ("ROUX", "Ana", None),
    ]
    excel = csv.reader(downloaded(teacher, "French Excel").decode("utf-8-sig").splitlines(), delimiter=";")
    assert [row[2] for row in excel][1:] == ["12,5", "20", "7,25", ""]
    follow(teacher, "Students")
    upload(teacher, MOODLE.encode())
    press(teacher, "Confirm and make the login slips")
    follow(teacher, "Marks")
    assert downloaded(teacher, "Moodle").decode().splitlines()[1:] == ["2,20", "3,7.25", "4,"]
    follow(teacher, "Devoir 1")
    follow(teacher, "Column for Pronote")
    expect(teacher.locator("#column")).to_have_value("12,5\n20\n7,25\n\n")
