"""What students and teachers are shown of answers and their marking, and when."""

import json

import pytest

from tests import lab
from tests.hand_marking import give, hand_in, offer_lab
from tests.school import words
from tests.sittings import Exam
from tests.support import DOUBLE
from tests.web import labs
from tests.web.test_papers import press, publish

WAITING = "Waiting to be marked"
QUIZ = "/exercises/quiz"
BILINGUAL_CASES = """from grader.cases import *
ask_choice("pair", right=[text("deux", en="a couple")], wrong=[text("trois", en="a triple"), text("cinq", en="a hand")])
ask_text("pourquoi")
"""


@pytest.fixture
def database_url():
    """Nothing here depends on the kind of database."""


def test_ticks_are_shown_in_the_readers_language(school):
    publish(school, "quiz", lab.QUIZ | {"cases.py": BILINGUAL_CASES})
    test = school.assign(slugs=["quiz"])
    lea, teacher = school.student, school.teacher
    press(lea, "submit", {"answer:pair": ["trois", "withdrawn"], "answer:pourquoi": "deux"}, path=QUIZ)
    school.until_graded()
    submission = f"/submissions/{school.last().id}"
    press(lea, "save", {"answer:pair": "cinq"}, path=QUIZ)
    drafter = school.new_student("Tom Zola")
    press(drafter, "save", {"answer:pair": "trois"}, path=QUIZ)
    assert "a triple" in lea.get(f"{QUIZ}/drafts").json["earlier"]
    assert "trois" not in words(lea.get(QUIZ))
    school.let_pass(62)

    marking = f"/assignments/{test}/marking/quiz/pourquoi"
    of_teacher = [submission, f"/students/{lea.id}/exercises/quiz", f"/assignments/{test}/papers", marking]
    for page in [lea.get(submission), *map(teacher.get, [*of_teacher, f"{marking}?names=hidden"])]:
        shown = words(page)
        assert "a triple" in shown and "withdrawn" in shown and "trois" not in shown, page.request.path
    assert "Answer to pourquoi deux" in words(lea.get(submission))
    in_french = words(lea.get(submission, headers={"Accept-Language": "fr"}))
    assert "trois" in in_french and "a triple" not in in_french


def test_a_printed_paper_has_the_ticked_items_and_the_comment(school):
    offer_lab(school)
    test = school.assign()
    hand_in(school, school.student, why="It adds.")
    give(school, test, school.student, item="1", comment="Say more")
    page = words(school.teacher.get(f"/assignments/{test}/papers"))
    assert "Answer to why 1 / 2 It adds. Marked by the teacher Names the sum (+1) Say more" in page


def test_a_paper_that_was_submitted_twice_is_printed_once_with_its_points(school):
    labs.offer_lab(school)
    test = school.assign(slugs=["lab"])
    for _time in range(2):
        labs.hand_in(school, school.student, labs.paper(guess=labs.RIGHT_GUESS))
        school.let_pass(1)
    page = words(school.teacher.get(f"/assignments/{test}/papers"))
    assert page.count("Answer to guess") == 1 and "Answer to guess 1 / 1" in page


def test_an_export_has_no_marking_while_marked_work_runs(school):
    offer_lab(school)
    test = school.assign()
    hand_in(school, school.student, why="It adds.")
    give(school, test, school.student, item="1", comment="Say more")

    def exported():
        files = labs.unzipped(school.teacher.get(f"/students/{school.student.id}/data"))
        return json.dumps(json.loads(files["lea.martin/data.json"]))

    assert "Names the sum" not in exported() and "Say more" not in exported()
    school.let_pass(62)
    assert "Names the sum" in exported() and "Say more" in exported()


def test_a_held_back_score_does_not_show_in_the_students_next_class(school):
    lea = school.student
    exam = Exam(school, holds_scores="on").start(lea)
    lea.submit(DOUBLE)
    exam.let_pass(31)
    next_class = school.new_class(school.teacher, "Autre")
    school.teacher.insist(f"/students/{lea.id}", action="move", target=next_class.id)
    assert "Solved: 0 of" in words(lea.get("/"))
    exam.act("release")
    assert "Solved: 1 of" in words(lea.get("/"))


def test_the_class_page_says_that_a_mark_waits(school):
    offer_lab(school)
    school.assign()
    hand_in(school, school.student, why="It adds.")
    assert f"Martin Léa {WAITING} (1)" in words(school.teacher.get(f"/classes/{school.group.id}"))
