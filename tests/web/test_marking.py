"""The marking page, with no script."""

import re

import pytest

from grader.store.assignments import MarkChange
from grader.store.hand_marks import HandMark
from tests.hand_marking import address, give, hand_in, offer_lab, paper, send, text_of
from tests.school import fields_of, is_question, words
from tests.sittings import Editor, Exam
from tests.support import DOUBLE

WAITING = "Waiting to be marked"
HTML = "\"'></textarea><xss>"
ON_SQLITE = pytest.mark.parametrize("database_url", [None], ids=["sqlite"])


@pytest.fixture
def test(school):
    """Marked work out of 3, in which Léa and Tom have the point for the code, and an answer that waits."""
    offer_lab(school)
    assignment = school.assign(out_of="3")
    school.tom = school.new_student("Tom Zola")
    hand_in(school, school.student, why="It adds n to n.")
    hand_in(school, school.tom, why="Because.")
    return assignment


def marks(school, test):
    return [school.mark(test, student) for student in (school.student, school.tom)]


def change_rubric(school, test, **changes):
    page = send(school.teacher, school.teacher.get(address(test, school.student)), "#rubric", **changes)
    return school.teacher.agree(page) if is_question(page) else page


@ON_SQLITE
def test_a_teacher_goes_through_the_class_and_reuses_a_comment(school, test):
    teacher = school.teacher
    page = teacher.get(f"/assignments/{test}/marking/double/why")
    for shown in ("Why does it double?", "Martin Léa", "It adds n to n.", "return 2 * n", "Still to mark: 2 of 2"):
        assert shown in words(page)
    page = send(teacher, page, go="next")
    assert "Zola Tom" in text_of(page, "#whose") and not school.rows(HandMark)
    page = send(teacher, page, comment=f"Say more\n{HTML}", go="previous")
    assert marks(school, test) == [WAITING, WAITING]
    page = send(teacher, page, item=["1", "2"], reuse=HTML)
    assert fields_of(page, "#marking")["comment"] == [HTML] and "<xss" not in page.text
    page = send(teacher, page, go="unmarked")
    page = send(teacher, page, none="on", go="unmarked")
    assert marks(school, test) == ["3 / 3", "1 / 3"] and "Nothing left to mark" in words(page)
    send(teacher, page, none=None)
    assert marks(school, test) == ["3 / 3", WAITING]


@ON_SQLITE
def test_a_marking_that_makes_no_sense_is_refused_and_stays_in_the_form(school, test):
    refused = [{"points": typed} for typed in ("2,5", "-1", "nan", "1e0", "un")]
    refused += [{"none": "on", "item": "1"}, {"item": "7"}, {"comment": "x" * 4001}]
    for changes in refused:
        sent = {"comment": "Kept"} | changes
        page = give(school, test, school.student, **sent)
        assert page.status_code == 422, changes
        shown = fields_of(page, "#marking")
        assert shown["comment"] == [sent["comment"]] and shown["points"] == [sent.get("points", "")]
    for changes in ({"text:new": "No points"}, {"points:new": "1"}, {"text:1": " "}, {"points:1": "3"}):
        page = change_rubric(school, test, **changes)
        assert page.status_code == 422
        assert all(fields_of(page, "#rubric")[name] == [value] for name, value in changes.items())
    assert not school.rows(HandMark)


def test_a_change_to_the_rubric_is_shown_first_and_changes_every_mark_that_used_it(school, test):
    lea, tom, teacher = school.student, school.tom, school.teacher
    give(school, test, lea, item=["1", "2"])
    give(school, test, tom, item="1")
    question = send(teacher, teacher.get(address(test, lea)), "#rubric", **{"points:1": "0,25"})
    assert is_question(question) and marks(school, test) == ["3 / 3", "2 / 3"]
    teacher.agree(question)
    assert marks(school, test) == ["2.25 / 3", "1.25 / 3"]
    assert sum(line.cause == "rubric" for line in school.rows(MarkChange)) == 2

    change_rubric(school, test, **{"points:1": "2", "text:2": HTML, "text:new": "Off topic", "points:new": "-1,5"})
    assert marks(school, test) == ["3 / 3", "3 / 3"]  # Her 3 points are kept to the question's 2.
    give(school, test, tom, item=["1", "3"])
    assert marks(school, test) == ["3 / 3", "1.5 / 3"]
    page = change_rubric(school, test, **{"remove:1": "on"})
    assert marks(school, test) == ["2 / 3", "1 / 3"]  # His -1.5 is kept to 0.
    assert "Names the sum" not in page.text and "<xss" not in page.text
    page = change_rubric(school, test, **{"remove:2": "on", "remove:3": "on"})
    assert marks(school, test) == ["1 / 3", "1 / 3"] and "Points, out of 2" in words(page)

    other = school.assign(title="Again", opens=-30)
    hand_in(school, lea, why="Again")
    assert "Names the sum" in words(teacher.get(address(other, lea)))


def test_two_colleagues_do_not_overwrite_each_other_in_silence(school, test):
    lea, teacher, colleague = school.student, school.teacher, school.new_teacher("Max Autre")
    school.share(colleague, "max.autre")
    mine = teacher.get(address(test, lea))
    send(colleague, colleague.get(address(test, lea)), item="1", comment="By Max")
    assert send(teacher, mine, go="next").status_code == 200  # A form that was not touched changes nothing.
    assert send(teacher, mine, item="1", comment="By Max").status_code == 200
    refused = send(teacher, mine, all="on", comment="By Odile")
    assert refused.status_code == 422 and school.mark(test, lea) == "2 / 3"
    assert "Max Autre" in text_of(refused, "#stored") and "By Max" in text_of(refused, "#stored")
    send(teacher, refused)
    assert school.mark(test, lea) == "3 / 3" and [row.comment for row in school.rows(HandMark)] == ["By Odile"]

    mine = teacher.get(address(test, lea))
    send(colleague, colleague.get(address(test, lea)), "#rubric", **{"points:1": "0.5", "text:2": "An example"})
    refused = send(teacher, mine, "#rubric", **{"points:1": "1.5"})
    assert refused.status_code == 422 and "now reads “Names the sum” (0.5)" in words(refused)
    assert "Names the sum +1.5 2 An example +1" in words(send(teacher, refused, "#rubric"))
    assert "The rubric or the question's points have changed" in words(send(teacher, mine, all=None, item="1"))


@ON_SQLITE
def test_points_never_go_to_an_answer_that_the_teacher_has_not_read(school, test):
    page = school.teacher.get(address(test, school.student))
    hand_in(school, school.student, why="Something else")
    refused = send(school.teacher, page, all="on")
    assert refused.status_code == 422 and text_of(refused, "#written") == "Something else"
    assert school.mark(test, school.student) == WAITING


@ON_SQLITE
def test_with_names_hidden_neither_the_page_nor_the_order_tells_whose_an_answer_is(school):
    offer_lab(school)
    test, teacher = school.assign(), school.teacher
    names = ["Inès Abadie", "Mathis Boyer", "Yanis Colin", "Noé Dumas", "Jade Evrard", "Lina Petit"]
    for number, name in enumerate(names):
        student = school.new_student(name)
        code = f"# {name}\nauthor = {name.lower()!r}\n{DOUBLE}"
        hand_in(school, student, code, why=f"Le plus petit, {number}. {name.upper()}")
    give(school, test, student, comment="Bravo Lina")
    give(school, test, student, comment="Bravo Lina\nToo short")
    named = teacher.get(address(test, student)).request.path

    page, order = teacher.get(f"/assignments/{test}/marking/double/why?names=hidden"), []
    for position in range(1, 7):
        assert text_of(page, "#whose") == f"Paper {position} Answer {position} of 6"
        order.append(int(re.match(r"Le plus petit, (\d)\.", text_of(page, "#written"))[1]))
        source = page.text.replace("plus petit", "")
        if order[-1] == 5:  # The teacher's own comment on this answer is in its form.
            source = source.replace("Bravo Lina\n", "", 1)
        assert not re.search(rf"(?i)\b({'|'.join(' '.join(names).split())})\b", source)
        assert named not in source and "/submissions/" not in source and "/students/" not in source
        assert "Too short" in source
        page = send(teacher, page, item="1", go="next")
    assert sorted(order) == list(range(6)) != order

    question = send(teacher, page, "#rubric", **{"points:1": "2"})
    assert text_of(question, ".effects th") == ", ".join(f"Paper {position}" for position in range(1, 7))
    assert "Paper 1" in text_of(teacher.agree(question), "#whose")


@ON_SQLITE
def test_a_student_reads_the_marking_only_once_the_work_is_over_for_everybody(school, test):
    lea = school.student
    submission = f"/submissions/{hand_in(school, lea, why='A sum')}"
    give(school, test, lea, item="1", points="0,5", comment=f"Add an example {HTML}")
    school.extend(test, school.tom, time="60", unit="minutes")
    school.let_pass(90)
    for path in (submission, "/exercises/double"):
        page = lea.get(path)
        assert "over for everybody" in text_of(page, "#hand-marks")
        assert "Names the sum" not in page.text and "Add an example" not in page.text
    assert "does not see this yet" in words(school.teacher.get(submission))
    school.let_pass(60)
    for path in (submission, "/exercises/double"):
        page = lea.get(path)
        shown = text_of(page, "#hand-marks")
        assert "why 1.5 / 2" in shown and f"Names the sum (+1) Adjustment (+0.5) Add an example {HTML}" in shown
        assert "Gives an example" not in page.text and "<xss" not in page.text
    assert WAITING in text_of(school.tom.get("/exercises/double"), "#hand-marks")
    for outsider in (lea, school.new_teacher("Max Autre")):
        assert outsider.get(address(test, lea)).status_code == 404
        assert outsider.post(address(test, lea), action="mark", all="on").status_code == 404


@ON_SQLITE
def test_the_answer_handed_in_at_the_bell_is_marked_and_stays_hidden_until_the_release(school):
    offer_lab(school)
    lea = school.student
    exam = Exam(school, holds_scores="on", max_attempts="1", out_of="3").start(lea)
    editor = Editor(lea)
    editor.fields["answer:why"] = "Begun"
    editor.press("submit", DOUBLE)
    editor.fields["answer:why"] = "Finished"
    editor.save(DOUBLE)
    exam.let_pass(31)
    assert text_of(school.teacher.get(address(exam.id, lea)), "#written") == "Finished"
    assert "Started" in words(school.teacher.get(f"/assignments/{exam.id}"))
    give(school, exam.id, lea, item="1", comment="Add an example")
    assert school.mark(exam.id, lea) == "2 / 3"
    pages = ("/exercises/double", f"/submissions/{school.last().id}")
    for path in pages:
        assert not re.search("hand-marks|Names the sum|Add an example", lea.get(path).text)
    exam.act("release")
    for path in pages:
        assert "Names the sum (+1) Add an example" in text_of(lea.get(path), "#hand-marks")


@ON_SQLITE
def test_an_exercise_with_no_code_is_marked_and_shows_the_wording_of_one_question_at_a_time(school):
    folder = school.exercises / "essay"
    folder.mkdir()
    (folder / "cases.py").write_text(
        'from grader.cases import *\nask_text("cost", points=1)\nask_text("why", points=2)\n'
    )
    (folder / "prompt.md").write_text("# Essay\n\nWhat does it cost?\n\n{{ cost }}\n\nAnd why?\n\n{{ why }}\n")
    assert not school.site.catalogue.read_folders().problems
    test, lea = school.assign(slugs=("essay",)), school.student
    school.hand_in(lea, paper("", cost="Linear, says Léa", why="One loop"), "essay")
    school.until_graded()
    page = school.teacher.get(f"/assignments/{test}/marking/essay/why?names=hidden")
    assert text_of(page, ".wording") == "And why?" and "Linear, says ▒▒▒▒" in words(page)
    send(school.teacher, page, points="1")
    assert school.mark(test, lea) == WAITING
    send(school.teacher, school.teacher.get(f"/assignments/{test}/marking/essay/cost"), all="on")
    assert school.mark(test, lea) == "13.33 / 20"
