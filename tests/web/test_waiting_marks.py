"""How hand marks enter a mark, and how a mark reads until then."""

import io

import pytest
from openpyxl import load_workbook

from grader.store.assignments import MarkChange
from grader.store.work import Regrade, RegradeItem, Submission
from tests.hand_marking import CHECKPOINT, WHY, WRONG, address, give, hand_in, offer_lab, text_of, validate
from tests.school import is_question, queries, words
from tests.support import until

WAITING = "Waiting to be marked"
ON_SQLITE = pytest.mark.parametrize("database_url", [None], ids=["sqlite"])


def preview_regrade(school):
    school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    until(lambda: all(item.state == "done" for item in school.rows(RegradeItem)))
    return school.teacher.get(f"/regrades/{school.last(Regrade).id}")


def regrade(school, questions):
    """Returns the words of the preview."""
    offer_lab(school, questions)
    preview = preview_regrade(school)
    assert "The new results are applied" in words(school.teacher.post(preview.request.path, action="apply"))
    return words(preview)


def test_a_waiting_mark_has_no_value_anywhere_until_it_is_marked(school):
    offer_lab(school)
    test, teacher, lea = school.assign(out_of="6"), school.teacher, school.student
    tom = school.new_student("Tom Zola")
    for student, first, last in ((lea, "Léa", "Martin"), (tom, "Tom", "Zola")):
        teacher.post(f"/students/{student.id}", action="rename", first_name=first, last_name=last, moodle_id=first)
    hand_in(school, lea, why="It adds n to n.")
    hand_in(school, tom)
    assert (school.mark(test, lea), school.mark(test, tom)) == (WAITING, "2 / 6")

    marks = f"/classes/{school.group.id}/marks"
    with queries(school) as made:
        gradebook = teacher.get(marks)
    assert not any("submissions.report" in query or "submissions.code" in query for query in made)
    assert text_of(gradebook, "tbody") == f"Martin Léa {WAITING} {WAITING} Zola Tom 2 6.67"
    assert WAITING in text_of(gradebook, "tfoot")
    results = teacher.get(f"/assignments/{test}")
    assert text_of(results, "tbody tr") == f"Martin Léa {WAITING} {WAITING}"
    assert text_of(results, "#distribution h2") == f"Marks Mean · {WAITING}"
    assert "are not drawn: 1." in words(results) and "provisional" not in words(results)
    for path in (f"/students/{lea.id}", f"/assignments/{test}/students/{lea.id}"):
        assert text_of(teacher.get(path), ".course .badge").endswith(WAITING)
    pronote = teacher.get(f"/assignments/{test}/pronote")
    for page in (gradebook, results, pronote):
        assert text_of(page, "#waiting-marks").endswith("Pronote: Léa Martin")
    assert ">\n\n6,67\n</textarea>" in pronote.text
    assert teacher.get(f"{marks}/moodle").text.splitlines()[1:] == ["Léa,", "Tom,2"]
    assert teacher.get(f"{marks}/excel").text.splitlines()[1:] == [f"Martin;Léa;{WAITING}", "Zola;Tom;2"]
    assert load_workbook(io.BytesIO(teacher.get(f"{marks}/xlsx").data)).active["C2"].value == WAITING

    teacher.post(f"/assignments/{test}/students/{lea.id}", action="override", mark="5")
    assert school.mark(test, lea) == "5 / 6" and "waiting-marks" not in teacher.get(marks).text
    teacher.post(f"/assignments/{test}/students/{lea.id}", action="override", mark="")
    give(school, test, lea, item="1")
    give(school, test, tom, points="1,5")  # He said it aloud.
    assert teacher.get(f"{marks}/moodle").text.splitlines()[1:] == ["Léa,4", "Tom,5"]
    assert text_of(teacher.get(f"/assignments/{test}"), "#distribution h2") == "Marks Mean 4.5 / 6"
    assert text_of(teacher.get(f"/students/{lea.id}"), ".course .badge").endswith("67%")
    assert "Martin Devoir Marking by hand Waiting to be marked 4 / 6" in words(
        teacher.get(f"/classes/{school.group.id}/log")
    )


@ON_SQLITE
@pytest.mark.parametrize(("keeps", "expected"), [("best", "3 / 4"), ("last", "2 / 4")])
def test_code_follows_the_rule_and_the_last_answer_is_marked_with_its_penalty(school, keeps, expected):
    offer_lab(school, WHY + CHECKPOINT)
    test = school.assign(out_of="4", due=-10, late="on", late_penalty="50", late_until=60, keeps=keeps)
    lea = school.student
    assert validate(school, test, lea) == {"demo"}
    assert "have not handed in" in words(school.teacher.get(f"/assignments/{test}"))
    hand_in(school, lea, why="First thought", minutes=-30)
    hand_in(school, lea, WRONG, why="Second thought")
    assert text_of(school.teacher.get(address(test, lea)), "#written") == "Second thought"
    give(school, test, lea, all="on")
    # The first program has 1 point, the late answer half of 2, and the checkpoint its whole 1.
    assert school.mark(test, lea) == expected


@ON_SQLITE
def test_a_changed_answer_waits_again_and_shows_its_earlier_marking(school):
    offer_lab(school)
    test, lea = school.assign(out_of="3"), school.student
    hand_in(school, lea, WRONG, why="A sum")
    give(school, test, lea, item="1", comment="No example")
    hand_in(school, lea, why="A sum\n")
    assert school.mark(test, lea) == "2 / 3"
    hand_in(school, lea)
    assert school.mark(test, lea) == WAITING
    hand_in(school, lea, why="A sum, of course")
    page = give(school, test, lea, go="next")
    assert school.mark(test, lea) == WAITING
    assert text_of(page, "#earlier").endswith("1 / 2 A sum Names the sum (+1) No example")
    give(school, test, lea, keep_earlier="on")
    assert school.mark(test, lea) == "2 / 3"


@ON_SQLITE
def test_work_that_does_not_count_brings_no_new_answer(school):
    offer_lab(school)
    test, lea = school.assign(out_of="3"), school.student
    hand_in(school, lea, why="In time")
    give(school, test, lea, all="on")
    school.let_pass(90)
    hand_in(school, lea, why="Too late")
    assert school.mark(test, lea) == "3 / 3"


def test_checkpoints_that_nobody_validated_wait_and_are_settled_at_once(school):
    offer_lab(school, CHECKPOINT)
    test, lea, tom = school.assign(out_of="2"), school.student, school.new_student("Tom Zola")
    for student in (lea, tom):
        hand_in(school, student)
    validate(school, test, lea)
    validate(school, test, lea)
    assert len(school.rows(MarkChange)) == 1
    assert (school.mark(test, lea), school.mark(test, tom)) == ("2 / 2", WAITING)
    question = school.teacher.post(f"/assignments/{test}", action="settle_checkpoints", give="nothing")
    assert is_question(question) and "still open" in words(question) and school.mark(test, tom) == WAITING
    assert "Checkpoints settled: 1." in words(school.teacher.agree(question))
    assert (school.mark(test, lea), school.mark(test, tom)) == ("2 / 2", "1 / 2")
    validate(school, test, tom)
    assert school.mark(test, tom) == "2 / 2"


@ON_SQLITE
def test_questions_that_are_worth_nothing_hold_up_no_mark_until_a_regrade_gives_them_points(school):
    offer_lab(school, 'ask_text("why", points=0)\ncheckpoint("demo")\n')
    test, lea = school.assign(out_of="4"), school.student
    hand_in(school, lea, why="A sum")
    assert school.mark(test, lea) == "4 / 4"
    validate(school, test, lea)
    give(school, test, lea, none="on", comment="Good")
    assert f"4 / 4 {WAITING}" in regrade(school, WHY + CHECKPOINT)
    give(school, test, lea, none="on")
    assert school.mark(test, lea) == "2 / 4"


def test_a_regrade_keeps_a_hand_marks_share_and_forgets_a_removed_question(school):
    offer_lab(school)
    test, lea, tom = school.assign(out_of="12"), school.student, school.new_student("Tom Zola")
    hand_in(school, lea, why="A sum")
    hand_in(school, tom, WRONG, why="No idea")
    give(school, test, lea, item="1", points="0.5")
    assert school.mark(test, lea) == "10 / 12"
    # She keeps three quarters of the question: (1 + 3.75) / 6.
    assert "10 / 12 9.5 / 12" in regrade(school, 'ask_text("why", points=5)\n')
    assert (school.mark(test, lea), school.mark(test, tom)) == ("9.5 / 12", WAITING)
    page = school.teacher.get(address(test, lea))
    assert "Names the sum +2.5" in words(page) and "3.75 / 5" in text_of(page, "#stored")
    assert f"{WAITING} 0 / 12" in regrade(school, "")
    assert (school.mark(test, lea), school.mark(test, tom)) == ("12 / 12", "0 / 12")
    assert "is not there to be marked" in words(school.teacher.get(address(test, lea)))


@ON_SQLITE
def test_once_an_unfair_option_is_withdrawn_marks_and_pages_follow_the_new_key(school):
    offer_lab(school, 'ask_choice("pick", right=["two", "zero"], wrong=["three"])\n')
    test, lea = school.assign(out_of="2"), school.student
    tom, zoe = school.new_student("Tom Zola"), school.new_student("Zoé Vidal")
    ticks = {lea: ("two",), tom: ("two", "zero"), zoe: ("three", "zero")}
    submissions = {student: hand_in(school, student, pick=ticked) for student, ticked in ticks.items()}
    assert [school.mark(test, student) for student in ticks] == ["1 / 2", "2 / 2", "1 / 2"]
    assert "This answer is not right" in words(lea.get(f"/submissions/{submissions[lea]}"))

    assert "Martin Léa Devoir 1 / 2 2 / 2" in regrade(school, 'ask_choice("pick", right=["two"], wrong=["three"])\n')
    assert [school.mark(test, student) for student in ticks] == ["2 / 2", "2 / 2", "1 / 2"]
    for student, is_right in ((lea, True), (tom, True), (zoe, False)):
        assert school.mark(test, student) in words(student.get("/"))
        result = words(student.get(f"/submissions/{submissions[student]}"))
        assert ("This answer is right" in result, "This answer is not right" in result) == (is_right, not is_right)
        exercise = student.get("/exercises/double")
        assert f"Counts for {100 if is_right else 50}%" in words(exercise)
        assert ("has been withdrawn" in words(exercise)) == ("zero" in ticks[student])
    assert 'value="zero"' not in lea.get("/exercises/double").text


@ON_SQLITE
def test_a_mark_has_no_value_while_the_submission_with_the_last_answer_is_not_graded(school):
    offer_lab(school)
    test, lea = school.assign(out_of="3"), school.student
    hand_in(school, lea)
    assert school.mark(test, lea) == "1 / 3"
    last = hand_in(school, lea, why="A sum")
    school.change(Submission, last, state="broken", score=None, verdict=None, hand_questions=())
    assert school.mark(test, lea) == "Not graded"
    assert "A later submission is not graded yet" in words(school.teacher.get(address(test, lea)))
