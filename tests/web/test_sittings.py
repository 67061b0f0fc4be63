"""A sitting's time, and what is handed in at its bell."""

from collections import Counter

import pytest

from grader.grading.source import MAX_SOURCE
from grader.store.columns import now
from grader.store.drafts import Draft
from grader.store.sittings import LateText, Seat
from tests.school import fields_of, is_question, queries, words
from tests.sittings import Editor, Exam
from tests.support import DOUBLE, write_exercise

WRONG = "def f(n):\n    return 'no'\n"


def minutes_left(exam, student):
    return pytest.approx(exam.clock(student)["seconds"] / 60, abs=0.5)


def test_each_student_has_their_own_countdown_which_a_pause_stops(school):
    lea, noe = school.student, school.new_student("Noé Petit")
    exam = Exam(school)
    exam.act("student", choice=f"third:{noe.id}")
    school.reassign(exam.id, **exam.terms | {"minutes": "60"})
    exam.start(lea)
    exam.let_pass(10)
    exam.join(noe)
    assert (minutes_left(exam, lea), minutes_left(exam, noe)) == (50, 70)

    editor = Editor(lea)
    exam.act("pause")
    assert editor.save("# The last keystrokes").status_code == 200
    exam.let_pass(100)
    assert editor.save(DOUBLE).status_code == 409
    assert editor.press("run", DOUBLE).status_code == 403
    assert "paused" in words(lea.get("/exercises/double"))
    assert Counter(draft.is_aside for draft in school.rows(Draft)) == {False: 1, True: 1}
    exam.act("add_time", minutes="5")
    exam.act("resume")
    assert editor.save(DOUBLE).status_code == 200
    exam.act("add_time", lea, minutes="2")
    exam.act("extra_time", noe, minutes="10")
    assert (minutes_left(exam, lea), minutes_left(exam, noe)) == (57, 65)

    exam.let_pass(58)
    assert (exam.clock(lea)["standing"], exam.clock(noe)["standing"]) == ("ended", "working")
    assert school.mark(exam.id, lea) == "20 / 20"


def test_an_action_is_done_once_from_a_double_click_or_a_stale_tab(school):
    lea = school.student
    exam = Exam(school).start(lea)
    for page in (exam.page, exam.page_of(lea)):
        first_tab, second_tab = (fields_of(school.teacher.get(page), "[value=add_time]") for _tab in range(2))
        assert [school.teacher.post(page, **first_tab).status_code for _click in range(2)] == [200, 200]
        assert "out of date" in words(school.teacher.post(page, **second_tab))
    assert minutes_left(exam, lea) == 40

    finish = f"{exam.students_page}/finish"
    first_tab, second_tab = (fields_of(lea.get(finish), "[value=finish]") for _tab in range(2))
    lea.post(finish, **first_tab)
    exam.act("reopen", lea, minutes="5")
    assert "out of date" in words(lea.post(finish, **second_tab))
    assert exam.clock(lea)["standing"] == "working"


def test_the_bell_hands_in_each_draft_once_even_with_no_attempt_left(school):
    names = ("Ana Improves", "Bob Submitted", "Cid Idle", "Dan Long", "Eve Absent")
    improves, submitted, _idle, long, _absent = students = [school.new_student(name) for name in names]
    exam = Exam(school, max_attempts="1").start(*students[:-1])
    editor = Editor(improves)
    editor.press("submit", WRONG)
    Editor(submitted).press("submit", DOUBLE)
    Editor(long).save("#" * (MAX_SOURCE + 1))
    school.change(Seat, (exam.id, improves.id), ends_at=now())
    assert editor.save(DOUBLE).status_code == 200  # This is within the grace.

    exam.let_pass(31)
    exam.let_pass(1)
    assert [exam.handed_in(student) for student in students] == [[WRONG, DOUBLE], [DOUBLE], [], [], []]
    assert [school.mark(exam.id, student) for student in students] == ["20 / 20"] * 2 + ["Not handed in"] * 3
    told = ["was handed in for you", "Your last submission", "Nothing was handed in", "too long", "did not take part"]
    for student, sentence in zip(students, told, strict=True):
        assert sentence in words(student.get(exam.students_page))
    assert "too long to be graded" in words(school.teacher.get(exam.page))


@pytest.mark.parametrize(("keeps", "expected"), [("last", [DOUBLE, WRONG, DOUBLE]), ("best", [DOUBLE, WRONG])])
def test_a_draft_that_went_back_to_an_earlier_submission_is_handed_in_only_if_the_last_counts(school, keeps, expected):
    lea = school.student
    exam = Exam(school, keeps=keeps).start(lea)
    editor = Editor(lea)
    editor.press("submit", DOUBLE)
    editor.press("submit", WRONG)
    editor.save(DOUBLE)
    exam.let_pass(31)
    assert (exam.handed_in(lea), school.mark(exam.id, lea)) == (expected, "20 / 20")


def test_a_stop_an_early_finish_and_a_second_bell_each_hand_in(school):
    lea = school.student
    exam = Exam(school, keeps="best").start(lea)
    Editor(lea).save(DOUBLE)
    exam.act("stop", lea)
    school.let_pass(1)  # The server has not looked at its deadlines yet.
    exam.act("reopen", lea, minutes="10")
    Editor(lea).save(WRONG)
    assert "was handed in for you" in words(lea.post(f"{exam.students_page}/finish", action="finish"))
    exam.act("reopen", lea, minutes="10")
    Editor(lea).save(WRONG + "# More")
    exam.act("end")
    exam.let_pass(1)
    exam.act("reopen", minutes="5")
    assert exam.clock(lea)["standing"] == "working"
    exam.let_pass(6)
    assert exam.handed_in(lea) == [DOUBLE, WRONG, WRONG + "# More"]
    assert school.mark(exam.id, lea) == "20 / 20"


def test_a_save_that_came_in_time_counts_even_if_it_is_stored_after_the_bell(school):
    lea = school.student
    exam = Exam(school).start(lea)
    editor = Editor(lea)
    editor.save(WRONG)
    exam.let_pass(31)
    school.let_pass(-2)  # The request was received before the bell, and waited for the database.
    editor.save(DOUBLE)
    exam.let_pass(2)
    assert school.mark(exam.id, lea) == "20 / 20"


@pytest.mark.parametrize("action", ["save", "submit"])
def test_text_that_arrives_after_the_bell_counts_once_the_teacher_accepts_it(school, action):
    lea = school.student
    exam = Exam(school).start(lea)
    editor = Editor(lea)
    editor.save(WRONG)
    exam.let_pass(31)
    if action == "save":
        editor.save(DOUBLE)
    else:
        editor.press("submit", DOUBLE)
    Editor(lea).save("# Practice on the closed page is not offered")
    exam.let_pass(1)
    assert school.mark(exam.id, lea) == "0 / 20"
    assert "counts only if your teacher accepts it" in words(lea.get(exam.students_page))
    assert "A text arrived late" in words(school.teacher.get(exam.page))
    assert "return 'no'" in words(school.teacher.get(exam.page_of(lea)))

    [text] = school.rows(LateText)
    before = len(exam.handed_in(lea))
    for _tab in range(2):
        exam.act("accept", lea, text=text.id)
    exam.let_pass(1)
    assert (len(exam.handed_in(lea)), school.mark(exam.id, lea)) == (before + 1, "20 / 20")
    assert exam.log().count("text_accepted") == 1
    assert "20 / 20" in words(school.teacher.get(f"/classes/{school.group.id}/log"))
    assert "has accepted your text" in words(lea.get(exam.students_page))
    assert "A text arrived late" not in words(school.teacher.get(exam.page))


def test_the_bell_makes_no_more_queries_for_more_students(school):
    students = [school.new_student(f"Sam N{letter}") for letter in "abcd"]
    counts = []
    for present in (students[:1], students):
        exam = Exam(school).start(*present)
        for student in present:
            Editor(student).save(DOUBLE)
        school.let_pass(31)
        with queries(school) as made:
            exam.meet_deadlines()
        counts.append(sum(statement.startswith("SELECT") for statement in made))
        assert [exam.handed_in(student) for student in present] == [[DOUBLE]] * len(present)
    assert counts[0] == counts[1]


def test_subjects_are_drawn_evenly_and_the_others_stay_closed(school):
    write_exercise(school.exercises / "twice")
    school.site.catalogue.read_folders()
    students = [school.new_student(f"Sam N{letter}") for letter in "abcde"]
    exam = Exam(school, slugs=("double", "twice"), draws_subject="on").start(*students[:4])
    drawn = [exam.seat(student).slug for student in students]
    assert Counter(drawn) == {"double": 2, "twice": 2, None: 1}
    student, own = students[0], drawn[0]
    [other] = {"double", "twice"} - {own}
    assert student.get(f"/exercises/{other}").status_code == 403
    Editor(student, own).save(DOUBLE)
    longer = school.terms(**exam.terms | {"minutes": "40"})
    refusal = school.teacher.post(f"/assignments/{exam.id}/settings", action="save", **longer)
    assert "its exercises, its draw and its length stay" in words(refusal)

    exam.let_pass(31)
    assert school.mark(exam.id, student) == "20 / 20"
    assert [student.get(f"/exercises/{slug}").status_code for slug in (own, other)] == [200, 404]
    for path in (f"/assignments/{exam.id}", f"/students/{student.id}/exercises/{other}", exam.page_of(student)):
        assert school.teacher.get(path).status_code == 200
    for slug in (own, other):
        assert school.teacher.get(f"/assignments/{exam.id}/similar/{slug}").status_code == 200
    assert school.teacher.get(f"/classes/{school.group.id}/live?on=assignment:{exam.id}").status_code == 200


def test_an_absent_student_sits_it_later_with_a_new_code(school):
    lea, noe = school.student, school.new_student("Noé Petit")
    exam = Exam(school, holds_scores="on").start(lea)
    first_code = exam.row.room_code
    exam.let_pass(31)
    assert noe.get("/exercises/double").status_code == 404
    assert "Your time in this sitting is over" in words(exam.join(noe))

    reopening = school.teacher.post(exam.page_of(noe), action="reopen", minutes="30")
    assert not is_question(reopening)  # Nothing has been shown, since the scores are held back.
    assert "not the room code" in words(noe.post(exam.students_page, action="join", room_code=first_code))
    exam.join(noe)
    Editor(noe).save(DOUBLE)
    assert "once the sitting is over for everybody" in words(school.teacher.post(exam.page, action="release"))
    exam.let_pass(31)
    exam.act("release")
    assert "20 / 20" in words(noe.get("/"))
    assert is_question(school.teacher.post(exam.page_of(lea), action="reopen", minutes="5"))
    assert exam.clock(lea)["standing"] == "ended"


def test_a_student_who_enters_the_class_after_the_start_gets_a_seat(school):
    exam = Exam(school).start(school.student)
    exam.let_pass(10)
    newcomer = school.new_student("Noé Petit")
    assert newcomer.get("/exercises/double").status_code == 404
    assert exam.join(newcomer).request.path == "/exercises/double"
    assert minutes_left(exam, newcomer) == 20


def test_a_sitting_can_be_erased_while_it_runs(school):
    lea = school.student
    exam = Exam(school).start(lea)
    Editor(lea).save(DOUBLE)
    school.teacher.insist(f"/assignments/{exam.id}/settings", action="remove", confirmation="Épreuve")
    assert lea.get("/scratch").status_code == 200
    assert exam.log() == []
