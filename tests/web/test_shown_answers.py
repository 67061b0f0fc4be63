"""What students and teachers are shown of answers and their marking, and when."""

import json

import pytest

from tests import lab
from tests.hand_marking import give, hand_in, offer_lab
from tests.school import words
from tests.sittings import Exam
from tests.support import DOUBLE, write_exercise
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


def test_a_blank_answer_shows_the_points_that_the_teacher_gave(school):
    offer_lab(school)
    test = school.assign("practice")
    lea = school.student
    hand_in(school, lea, why="")
    submission = f"/submissions/{school.last().id}"
    assert "0 / 2 Question why" in words(lea.get(submission))
    give(school, test, lea, all="on")
    assert "2 / 2 Question why" in words(lea.get(submission))


def test_an_answer_that_was_emptied_after_its_marking_waits(school):
    offer_lab(school)
    test = school.assign("practice")
    lea = school.student
    hand_in(school, lea, why="It adds.")
    give(school, test, lea, all="on")
    hand_in(school, lea, why="")
    assert "Waiting for the teacher Question why" in words(lea.get(f"/submissions/{school.last().id}"))


def test_a_held_back_score_does_not_open_the_solution_in_the_students_next_class(school):
    lea = school.student
    exam = Exam(school, holds_scores="on").start(lea)
    lea.submit(DOUBLE)
    exam.let_pass(31)
    next_class = school.new_class(school.teacher, "Autre")
    school.teacher.insist(f"/students/{lea.id}", action="move", target=next_class.id)
    assert lea.get("/exercises/double/solution").status_code == 404
    exam.act("release")
    assert lea.get("/exercises/double/solution").status_code == 200


def test_answers_are_not_checked_after_the_close_while_a_classmate_has_time(school):
    publish(school, "quiz", lab.QUIZ)
    test = school.assign(slugs=["quiz"], max_attempts="1")
    lea = school.student
    school.extend(test, school.new_student("Tom Zola"), time="60")
    school.let_pass(62)
    press(lea, "submit", {"answer:pair": "2"}, path=QUIZ)
    school.until_graded()
    submission = f"/submissions/{school.last().id}"
    assert "This answer is right" in words(school.teacher.get(submission))
    assert "This answer is right" not in words(lea.get(submission))
    assert "once the work is over for everybody" in words(lea.get(submission))
    school.let_pass(60)
    assert "This answer is right" in words(lea.get(submission))


def test_a_teacher_is_warned_of_a_labs_answer_in_given_code_and_of_no_likeness_between_quizzes(school):
    for slug, files in {"quiz": lab.QUIZ, "other-quiz": lab.QUIZ, "files": lab.LAB}.items():
        publish(school, slug, files)

    def warnings(slug):
        return words(school.teacher.post(f"/classes/{school.group.id}/assign/marked", **school.terms(slugs=(slug,))))

    assert "Saved." in warnings("quiz")
    write_exercise(school.exercises / "giving", preamble_py=lab.TOOLS)
    school.site.catalogue.read_folders()
    assert "(giving) holds the answer" in warnings("files")
