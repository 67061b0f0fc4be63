"""Hints, a student's home page and sheet, and the exercises that a class finds hard."""

import re
from pathlib import Path

import yaml
from bs4 import BeautifulSoup

from grader.classroom.insight import mistakes
from tests.school import words
from tests.sittings import Exam
from tests.support import DOUBLE, ROOT, bundled, write_exercise

PRACTICE = {"kind": "practice", "solution": "solved", "remarks": "solved", "hidden_cases": "always"}
PRINTS = "def f(n):\n    print(2 * n)\n"


def texts(page, selector):
    return [" ".join(element.text.split()) for element in BeautifulSoup(page.text, "html.parser").select(selector)]


def next_address(student):
    link = BeautifulSoup(student.get("/").text, "html.parser").select_one("#to-do .primary")
    return link and link["href"]


def offer(school, *slugs, **files):
    for slug in slugs:
        write_exercise(school.exercises / slug, **{"prompt_md": f"# Title of {slug}"} | files)
    school.site.catalogue.read_folders()


def has_hints(student):
    return "Think twice" in student.get("/exercises/double").text


def test_each_hint_is_inside_the_one_before(school):
    offer(school, "double", hints_md="Think twice.\n---\nUse `*`.\n")
    page = school.student.get("/exercises/double")
    assert texts(page, ".hints > details:not([open]) > details:not([open])") == ["Hint 2 of 2 Use *."]


def test_marked_work_has_hints_only_if_the_teacher_offers_them_or_once_it_is_over(school):
    offer(school, "double", hints_md="Think twice.")
    student = school.student
    school.assign(**PRACTICE, due="", shows_hints="on")
    assert has_hints(student)
    test = school.assign()
    assert not has_hints(student)
    school.reassign(test, shows_hints="on")
    assert has_hints(student)
    school.reassign(test)
    school.let_pass(70)
    assert has_hints(student)


def test_a_student_is_led_to_the_most_pressing_exercise_that_they_can_still_do(school):
    offer(school, "one", "two", "three")
    student = school.student
    endless = school.assign(**PRACTICE, title="Endless", due="", slugs=["three"])
    later = school.assign(title="Later", due=600, slugs=["two"], max_attempts="1")
    sooner = school.assign(**PRACTICE, title="Sooner", due=60, slugs=["double", "one"])
    school.assign(title="Closed", opens=-90, due=-30, slugs=["tasser"])
    assert texts(student.get("/"), "#to-do li a") == ["Sooner", "Later", "Endless"]
    assert next_address(student) == f"/exercises/double?assignment={sooner}"
    student.submit(DOUBLE)
    assert next_address(student) == f"/exercises/one?assignment={sooner}"
    assert f'href="/exercises/one?assignment={sooner}"' in student.get("/exercises/double/solution").text
    student.submit(DOUBLE, "one")
    assert next_address(student) == f"/exercises/two?assignment={later}"
    student.submit(PRINTS, "two")
    assert next_address(student) == f"/exercises/three?assignment={endless}"


def test_with_nothing_due_a_student_goes_on_in_the_chapter_that_they_last_worked_in(school):
    school.student.submit(bundled("carre-tortue").solution, "carre-tortue")
    assert next_address(school.student) == "/exercises/escalier-tortue"
    assert "The turtle Solved: 1 of 4" in texts(school.student.get("/"), ".chapter[open] summary")


def test_a_sheet_has_progress_by_chapter_marks_and_the_mistakes_that_recur(school):
    offer(school, "one", "two")
    student, other = school.student, school.new_student("Noé Autre")
    school.teacher.post(f"/classes/{school.group.id}/chapters", key="tortue")
    school.assign(title="Test", slugs=["double"])
    student.submit(bundled("carre-tortue").solution, "carre-tortue")
    for slug, code in (
        ("one", PRINTS),
        ("two", PRINTS),
        ("two", PRINTS + "#"),
        ("two", "def f(n)\n"),
        ("double", DOUBLE),
    ):
        student.submit(code, slug)
    other.submit("def f(n)\n", "one")
    page = school.teacher.get(f"/students/{student.id}/sheet")
    assert texts(page, "tbody th") == ["The turtle", "Other exercises"]
    assert texts(page, "tbody .count") == ["1 / 4", "1 / 3"]
    assert texts(page, ".marks li") == ["Test · 20 / 20 still open"]
    (habit,) = texts(page, ".habits li")
    assert habit.startswith("Returning a result")
    assert habit.endswith("In 3 submissions to 2 exercises, most lately: Title of two")
    assert "Autre" not in page.text
    assert texts(school.teacher.get(f"/classes/{school.group.id}/sheets"), ".sheet h2") == ["Noé Autre", "Léa Martin"]


def test_a_sheet_shows_nothing_of_a_score_that_is_held_back(school):
    student = school.student
    exam = Exam(school, holds_scores="on").start(student)
    student.submit(DOUBLE)
    school.until_graded()
    exam.act("end")
    sheet = school.teacher.get(f"/students/{student.id}/sheet")
    assert (texts(sheet, "tbody th"), texts(sheet, ".marks strong")) == ([], ["Score held back"])


def test_each_rule_of_a_kind_of_mistake_is_one_that_grading_gives():
    pinned = yaml.safe_load((ROOT / "tests/grading/explanations.yaml").read_text("utf-8"))
    in_source = re.findall(
        r'Explanation\(\s*"(\w+)"', "".join(map(Path.read_text, ROOT.glob("grader/grading/**/*.py")))
    )
    assert mistakes.KIND_OF_RULE.keys() - {*pinned, *in_source} == set()


def test_a_chapter_says_which_exercises_the_class_finds_hard(school):
    offer(school, "easy", "slow", "untried")
    (school.exercises / "chapters.yaml").write_text("- {name: c, title: C, exercises: [easy, double, slow, untried]}")
    school.site.catalogue.read_folders()
    students = [school.new_student(f"{name} Élève") for name in ("Ana", "Bob", "Cléo")]
    outsider = school.new_student("Dan Ailleurs", school.new_class(school.teacher, "Other"))
    outsider.submit(PRINTS, "untried")
    for student in students:
        student.submit(DOUBLE, "easy")
        student.submit(DOUBLE if student is students[0] else PRINTS)
        for code in (PRINTS, PRINTS + "#", PRINTS + "##", DOUBLE, PRINTS):
            student.submit(code, "slow")
    easy, double, slow, untried = texts(school.teacher.get(f"/classes/{school.group.id}/chapters/c"), ".entries > li")
    assert easy == "Title of easy Solved by 3 of the 3 who tried it. Submissions that it usually takes: 1."
    assert "Hard for this class Solved by 1 of the 3" in double
    assert "2 students fail in the same way · f prints, and returns nothing" in double
    assert double.endswith("not solved it (2) Élève BobÉlève Cléo")
    assert slow.endswith("Hard for this class Solved by 3 of the 3 who tried it. Submissions that it usually takes: 4.")
    assert untried == "Title of untried Nobody has tried it yet."
    assert "58% solved" in words(school.teacher.get(f"/classes/{school.group.id}/chapters"))
