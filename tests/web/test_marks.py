import csv
import io
import re

import pytest
from openpyxl import load_workbook

from grader.store.work import Regrade, RegradeItem, State
from tests.school import words
from tests.support import DOUBLE, bundled, until, write_exercise

TRIPLE = "def f(n):\n    return 3 * n\n"


def override(school, test, student, mark):
    return school.teacher.post(f"/assignments/{test}/students/{student.id}", action="override", mark=mark)


def regrade(school, *args, **kwargs):
    write_exercise(school.exercises / "double", *args, **kwargs)
    school.site.catalogue.read_folders()
    school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    until(lambda: all(each.state is not State.PENDING for each in school.rows(RegradeItem)))
    return f"/regrades/{school.last(Regrade).id}"


def test_a_regrade_is_previewed_then_applied_and_a_manual_mark_stays(school):
    test, lea, sam = school.assign(), school.student, school.new_student("Sam Petit")
    lea.submit(TRIPLE)
    sam.submit(TRIPLE)
    override(school, test, sam, "12,5")
    page = regrade(school, TRIPLE)
    assert "Martin Léa Devoir 0 / 20 20 / 20" in words(school.teacher.get(page))
    assert "The manual mark stays: 12.5 / 20" in words(school.teacher.get(page))
    assert school.mark(test, lea) == "0 / 20"
    school.teacher.post(page, action="apply")
    assert [school.mark(test, each) for each in (lea, sam)] == ["20 / 20", "12.5 / 20"]
    assert "Regrade 0 / 20 20 / 20" in words(school.teacher.get(f"/classes/{school.group.id}/log"))
    override(school, test, sam, "")
    assert school.mark(test, sam) == "20 / 20"


@pytest.mark.not_quick
def test_a_regrade_against_a_faulty_exercise_cannot_be_applied(school):
    test = school.assign()
    school.student.submit(DOUBLE)
    page = regrade(school, "def f(n):\n    return 1 / 0\n")
    assert "ZeroDivisionError" in words(school.teacher.get(page))
    assert school.teacher.post(page, action="apply").status_code == 422
    school.teacher.post(page, action="drop")
    assert school.mark(test, school.student) == "20 / 20" and not school.rows(RegradeItem)


@pytest.mark.parametrize("typed", ["21", "-1", "12,345", "1e1", "douze"])
def test_an_impossible_mark_is_refused(school, typed):
    test = school.assign()
    assert override(school, test, school.student, typed).status_code == 422
    assert school.mark(test, school.student) == "Not handed in"


def test_each_export_has_its_dialect_and_no_mark_is_not_zero(school):
    test = school.assign(title="=1+1", out_of="10")
    students = [school.new_student(name) for name in ("Ana =A1", "Bob Bo", "Cyd Cy", "Dan Da")]
    for n, (each, last) in enumerate(zip(students, ("=A1", "Bo", "Cy", "Da"), strict=True)):
        school.teacher.post(f"/students/{each.id}", action="rename", first_name="X", last_name=last, moodle_id=f"0{n}")
    override(school, test, students[0], "6,25")
    override(school, test, students[1], "ABS")
    students[3].submit(TRIPLE)

    def exported(target):
        return school.teacher.get(f"/classes/{school.group.id}/marks/{target}").data

    assert exported("excel").decode() == (
        "\ufeffLast name;First name;'=1+1 (/10)\r\n'=A1;X;6,25\r\nBo;X;Absent\r\nCy;X;\r\nDa;X;0\r\n"
    )
    moodle = list(csv.reader(io.StringIO(exported("moodle").decode())))
    assert moodle == [["ID number", "'=1+1 (/10)"], ["00", "6.25"], ["01", ""], ["02", ""], ["03", "0"]]
    sheet = load_workbook(io.BytesIO(exported("xlsx"))).active
    assert [row[2].value for row in sheet] == ["=1+1 (/10)", 6.25, "Absent", None, 0]
    assert sheet["A2"].value == "=A1" and not any(cell.data_type == "f" for row in sheet for cell in row)
    assert ">\n12,5\n\n\n0\n</textarea>" in school.teacher.get(f"/assignments/{test}/pronote").text
    assert "Mean 3.13" in words(school.teacher.get(f"/classes/{school.group.id}/marks"))


def test_a_comment_reaches_its_student_and_is_new_once(school):
    page = f"/submissions/{school.hand_in(school.student, TRIPLE)}"
    refused = school.teacher.post(page, action="comment", line="3", text="Not three")
    assert refused.status_code == 422 and "Not three</textarea>" in refused.text
    school.teacher.post(page, action="comment", line="2", text="Not three")
    assert " New " in words(school.student.get("/"))
    assert "return 3 * n Not three" in words(school.student.get(page))
    assert " New " not in words(school.student.get("/"))


@pytest.mark.not_quick
def test_a_renamed_copy_is_paired_and_filling_in_the_same_starter_is_not(school):
    kruskal, test = bundled("kruskal"), school.assign(slugs=("kruskal",))
    original = kruskal.read("attempts/passed.own-helpers.py")
    copy = "# mine\n" + re.sub(r"\b([hlij])\b", r"my_\1", original).replace("\n\n", "\n\n\n")
    assert copy.count("my_") > 10
    programs = {"Ana A": original, "Bob B": copy, "Cyd C": kruskal.starter, "Dan D": kruskal.starter}
    for name, code in (programs | {"Eve E": kruskal.solution}).items():
        school.new_student(name).submit(code, "kruskal")
    page = words(school.teacher.get(f"/assignments/{test}/similar/kruskal"))
    assert "never proof" in page and page.count("in common") == 1 and "Ana A" in page and "Bob B" in page


@pytest.mark.parametrize("differ", [False, True])
def test_four_programs_that_are_alike_among_five_are_shown(school, differ):
    kruskal, test = bundled("kruskal"), school.assign(slugs=("kruskal",))
    shared = kruskal.read("attempts/passed.own-helpers.py")
    for number, name in enumerate(("Ana A", "Bob B", "Cyd C", "Dan D")):
        school.new_student(name).submit(shared + (f"unused = {number}\n" if differ else ""), "kruskal")
    school.new_student("Eve E").submit(kruskal.solution, "kruskal")
    page = words(school.teacher.get(f"/assignments/{test}/similar/kruskal"))
    assert all(name in page for name in ("Ana A", "Bob B", "Cyd C", "Dan D")) and "Eve E" not in page
    assert ("4 programs are the same" in page) != differ
