"""Every student's work, as a zip and as pages to print."""

import io
import json

import pytest
from openpyxl import load_workbook

from grader.classroom import zip_names
from grader.exercise import paper_files
from grader.exercise.paper import Paper
from grader.store.class_tasks import ClassTask
from grader.store.people import User
from grader.store.work import Submission
from grader.web.teacher import handouts
from tests.school import words
from tests.support import DOUBLE, until
from tests.web import labs


def papers_zip(school, assignment):
    school.teacher.get(f"/assignments/{assignment}/papers.zip").close()
    until(lambda: school.last(ClassTask).state == "done")
    return labs.unzipped(school.teacher.get(f"/tasks/{school.last(ClassTask).id}/zip"))


def summary(files):
    return list(load_workbook(io.BytesIO(files["summary.xlsx"])).active.iter_rows(min_row=2))


def test_the_zip_and_the_pages_hold_what_stands_for_each_students_work(school):
    labs.offer_lab(school)
    assignment = school.assign(slugs=["lab"], max_attempts="2")
    lea, namesake, late, _idle = map(school.new_student, ["Léa Martin", "Zoé Deux", "Tom Tard", "=1+1 ../Vide"])
    school.change(User, namesake.id, first_name="Lea", last_name="Martin")
    best = labs.hand_in(school, lea, labs.paper(guess=labs.RIGHT_GUESS))
    last = labs.paper("def f(n):\n    return 'worse'\n", why="It <b>doubles</b>.")
    labs.hand_in(school, lea, last)
    labs.type_draft(school, lea, labs.paper("# never sent"))
    labs.type_draft(school, namesake, labs.paper("# in time", why="Unsent"))
    school.let_pass(62)
    labs.type_draft(school, namesake, labs.paper("# too late"))
    labs.hand_in(school, late, labs.paper("# after the close"))

    files = papers_zip(school, assignment)
    rows = [[cell.value for cell in row] for row in summary(files)]
    assert {(row[2], row[3], row[5], row[6]) for row in rows} == {
        ("lea.martin", "Waiting to be marked", "Last submission that counts", "martin-lea (lea.martin)/lab"),
        (
            "lea.martin",
            "Waiting to be marked",
            "Earlier submission, on which the mark rests",
            f"martin-lea (lea.martin)/lab (gave the mark, {best})",
        ),
        ("zoe.deux", "Not handed in", "Draft, not handed in", "martin-lea (zoe.deux)/lab (draft, not handed in)"),
        (
            "tom.tard",
            "Not handed in",
            "Typed after the close, so it does not count",
            "tard-tom/lab (typed after the close)",
        ),
        ("1.1.vide", "Not handed in", "Nothing was typed or handed in.", None),
    }
    assert [row[1].data_type for row in summary(files) if row[1].value == "=1+1"] == ["s"]

    def paper_in(folder):
        inside = {name.removeprefix(folder): content for name, content in files.items() if name.startswith(folder)}
        return paper_files.read(inside).packed()

    assert paper_in("martin-lea (lea.martin)/lab/") == last
    assert paper_in("martin-lea (zoe.deux)/lab (draft, not handed in)/") == labs.paper("# in time", why="Unsent")
    [kept_row] = [row for row in rows if "gave the mark" in (row[6] or "")]
    report = school.site.engine.grade(school.site.catalogue.offered["lab"], paper_in(kept_row[6] + "/"), kept_row[8])
    assert report.score == next(row.score for row in school.rows(Submission) if row.id == best) == 0.4

    page = words(school.teacher.get(f"/assignments/{assignment}/papers"))
    assert "Martin Léa Waiting to be marked" in page and "never sent" not in page and "too late" not in page
    assert "Answer to why Waiting to be marked It <b>doubles</b>." in page and "Left blank." in page
    assert "Answer to guess 1 / 1" in page and "Answer to why Unsent" in page
    labs.mark_answer(school, assignment, lea, "It <b>doubles</b>.", 1)
    assert "Answer to why 1 / 2" in words(school.teacher.get(f"/assignments/{assignment}/papers"))


def test_a_sitting_gives_only_the_drawn_subject_and_a_large_class_is_printed_in_goes(school, monkeypatch):
    labs.offer_lab(school)
    sitting = school.assign(slugs=["double", "lab"])
    ana, bob = school.new_student("Ana Abel"), school.new_student("Bob Brun")
    labs.hand_in(school, ana, DOUBLE, "double")
    labs.make_sitting(school, sitting, {ana: "double", bob: "lab"}, is_over=True)
    files = papers_zip(school, sitting)
    assert set(files) == {"abel-ana/double/main.py", "summary.xlsx"}
    assert [(row[3].value, row[4].value) for row in summary(files)] == [(20, "double"), ("Not handed in", "lab")]

    monkeypatch.setattr(handouts, "STUDENTS_A_PRINTOUT", 1)
    first, second = (words(school.teacher.get(f"/assignments/{sitting}/papers?printout={go}")) for go in (1, 2))
    assert "Abel Ana 20 / 20" in first and "Not handed in" not in first
    assert "Brun Bob Not handed in" in second and "20 / 20" not in second

    other_class = school.new_class(school.teacher, "Autre")
    school.teacher.insist(f"/students/{ana.id}", action="move", target=other_class.id)
    assert school.rows(ClassTask) == []


def test_the_names_in_a_forged_draft_stay_inside_its_folder(school):
    assignment = school.assign()
    names = ["../../evil.py", "..", "/etc/x", "C:\\x.py", "MAIN.PY", "answers.json ", "aux.py", "a\0b"]
    labs.type_draft(school, school.student, Paper(dict.fromkeys(names, "x"), {"q": "kept"}).packed(), "double")
    files = papers_zip(school, assignment)
    inside = {name.removeprefix("martin-lea/double (draft, not handed in)/"): files[name] for name in files}
    assert len(inside) == len(names) + 3 and json.loads(inside["answers.json"]) == {"q": "kept"}
    assert not any(set(name) & set("/\\:\0") or name.startswith((".", "aux")) for name in inside)


@pytest.mark.parametrize(("name", "safe"), [("été_2.py", "été_2.py"), ("CON", "_CON"), ("console.py", "console.py")])
def test_only_a_name_that_a_system_refuses_is_changed(name, safe):
    assert zip_names.safe(name) == safe
