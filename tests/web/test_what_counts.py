"""A submission counts for the work that it was made for, and as its student was told."""

import re
from datetime import timedelta

import pytest

from grader.classroom.work import submissions
from grader.jobs import timed_work
from grader.store.assignments import Assignment
from grader.store.work import Submission
from tests.school import fields_of, is_question, words
from tests.support import DOUBLE, write_exercise

PAGE = "/exercises/double"
TRIPLE = "def f(n):\n    return 3 * n\n"
LATE = {"late": "on", "late_penalty": "25", "late_until": 120}


def send(student, page, code, action="submit"):
    """Presses a button in a page that was opened earlier."""
    return student.post(PAGE, **fields_of(page, "#work") | {"code": code, "action": action})


def type_in(student, code):
    fields = fields_of(student.get(PAGE), "#work")
    assert student.client.post("/drafts", data=fields | {"code": code}).status_code == 200


def meet_deadlines(school):
    for _ in range(2):  # The second look finishes the log, and must hand in nothing more.
        with school.site.database() as db:
            timed_work.meet_deadlines(db, school.site.catalogue, school.site.queue, school.site.arrivals.stored_until())
        school.until_graded()


def log(school):
    return words(school.teacher.get(f"/classes/{school.group.id}/log"))


def test_practice_done_while_the_form_was_open_is_neither_the_mark_nor_an_attempt(school):
    school.student.submit(DOUBLE)
    test = school.assign(opens=-10, max_attempts="1")
    assert school.mark(test, school.student) == "Not handed in"
    assert "Attempts left: 1" in words(school.student.get(PAGE))


def test_a_page_opened_for_practice_submits_nothing_to_marked_work_set_meanwhile(school):
    page = school.student.get(PAGE)
    test = school.assign(max_attempts="1")
    answer = send(school.student, page, "# practising")
    assert "Nothing is submitted" in words(answer) and "# practising" not in answer.text
    assert school.rows(Submission) == []
    school.reassign(test, due=-5)
    assert "# practising" in school.student.get(PAGE).text


def test_an_open_page_is_told_when_its_work_closes_and_when_it_is_reopened(school):
    student, test = school.student, school.assign(due=10)
    page = student.get(PAGE)
    assert 9 * 60 < float(re.search(r'data-changes-in="([\d.]+)"', page.text)[1]) <= 11 * 60
    school.let_pass(12)
    fields = fields_of(page, "#work") | {"action": "terms"}
    closed = student.post(PAGE, headers={"Accept": "application/json"}, **fields).json
    assert 'data-changes-in=""' in closed["terms"] and "Closed" in closed["terms"]
    school.reassign(test, due=30)
    reopened = student.post(PAGE, headers={"Accept": "application/json"}, **fields | {"pass": closed["pass"]}).json
    assert "has been reopened" in reopened["error"] and school.rows(Submission) == []


def test_a_solution_typed_after_the_close_in_a_page_opened_before_it_does_not_count_once_reopened(school):
    student, test = school.student, school.assign(due=10)
    fields = fields_of(student.get(PAGE), "#work")
    school.let_pass(12)
    saved = student.client.post("/drafts", data=fields | {"code": DOUBLE}).json
    school.reassign(test, due=30)
    answer = student.post(PAGE, **fields | {"pass": saved["pass"], "code": DOUBLE, "action": "submit"})
    assert "has been reopened" in words(answer) and school.mark(test, student) == "Not handed in"


def test_a_link_to_closed_work_says_so_when_it_leads_to_other_work(school):
    student, old_test = school.student, school.assign(due=-10)
    new_test = school.assign(title="Second")
    assert "this page is for other work" in words(student.get(f"{PAGE}?assignment={old_test}"))
    assert "this page is for other work" not in words(student.get(f"{PAGE}?assignment={new_test}"))


def test_a_page_opened_for_free_practice_goes_on_in_practice_set_meanwhile(school):
    page = school.student.get(PAGE)
    practice = school.assign("practice")
    send(school.student, page, DOUBLE)
    assert school.mark(practice, school.student) == "20 / 20"


def test_reopened_work_is_a_fresh_start_and_its_teacher_is_told_that_the_solution_was_open(school):
    student, test = school.student, school.assign(due=10, max_attempts="1")
    type_in(student, "# my own start")
    school.let_pass(20)
    assert "2 * n" in words(student.get(f"{PAGE}/solution"))
    assert "After the close: does not count" in words(student.submit(DOUBLE))
    question = school.teacher.post(f"/assignments/{test}/students/{student.id}", action="extend", time="2", unit="days")
    assert "its solution or other answers were open" in words(question)
    school.teacher.agree(question)
    assert school.mark(test, student) == "Not handed in"
    page = student.get(PAGE)
    assert "Attempts left: 1" in words(page) and "# my own start" in page.text and "2 * n" not in page.text
    assert student.get(f"/submissions/{school.last().id}").status_code == 404
    student.submit(DOUBLE + "# for real")
    assert school.mark(test, student) == "20 / 20"


def test_a_page_that_says_closed_puts_nothing_into_work_that_was_reopened_meanwhile(school):
    student, test = school.student, school.assign(due=-10, grades_drafts="on")
    closed_page = student.get(PAGE)
    school.extend(test, student, time="30")
    student.client.post("/drafts", data=fields_of(closed_page, "#work") | {"code": DOUBLE})
    answer = send(student, closed_page, DOUBLE)
    assert "has been reopened" in words(answer) and "2 * n" not in answer.text
    school.let_pass(60)
    meet_deadlines(school)
    assert school.rows(Submission) == []


def test_marked_work_can_be_scheduled_on_an_exercise_that_other_marked_work_is_using(school):
    student, first = school.student, school.assign(due=30, title="First")
    second = school.assign(opens=60, due=120, title="Second")
    student.submit(DOUBLE)
    school.let_pass(45)
    assert student.get(f"{PAGE}/solution").status_code == 404
    school.let_pass(30)
    assert "2 * n" not in student.get(PAGE).text
    student.submit(TRIPLE)
    assert [school.mark(test, student) for test in (first, second)] == ["20 / 20", "0 / 20"]


@pytest.mark.parametrize("kind_of_work", ["marked", "practice"])
def test_two_assignments_of_one_exercise_have_their_own_drafts_attempts_and_marks(school, kind_of_work):
    student = school.student
    one, other = (school.assign(kind_of_work, title=title, max_attempts="1") for title in ("One", "Other"))
    pages = {test: student.get(f"{PAGE}?assignment={test}") for test in (one, other)}
    assert "also in other work" in words(pages[one])
    send(student, pages[one], DOUBLE)
    send(student, pages[other], TRIPLE)
    assert [school.mark(test, student) for test in (one, other)] == ["20 / 20", "0 / 20"]
    assert fields_of(student.get(f"{PAGE}?assignment={one}"), "#work")["code"] == [DOUBLE]


def test_the_api_names_the_assignment_or_gets_the_one_that_opened_last(school):
    one, other = school.assign(opens=-60), school.assign(opens=-30)
    headers = {"Authorization": f"Bearer {school.student.token()}"}

    def submit(query):
        return school.student.client.post(f"/api/v1{PAGE}/submissions{query}", json={"code": query}, headers=headers)

    assert [submit(query).json["assignment_id"] for query in ("", f"?assignment={one}")] == [other, one]
    assert submit("?assignment=99").status_code == 422


def test_a_student_reads_the_rules_before_the_work_opens_and_the_teacher_reads_the_same(school):
    student, test = school.student, school.assign(opens=30, max_attempts="2", grades_drafts="on", **LATE)
    rules = r"Late work loses 25%\. It is taken until [^.]*\. Attempts for each exercise: 2\. The best submission"
    assert re.search(rules, words(student.get("/")))
    assert re.search(rules, words(school.teacher.get(f"/assignments/{test}")))
    school.let_pass(40)
    assert re.search(rules, words(student.get(PAGE)))


def test_late_work_with_no_penalty_is_said_to_count_in_full(school):
    school.assign("practice", due=-5, late="on", late_until=60)
    assert "is late. Late work counts in full." in words(school.student.get(PAGE))


@pytest.mark.parametrize("typed", [{"late_penalty": "25"}, {"late_until": 120}])
def test_a_late_rule_typed_with_its_box_unticked_is_refused(school, typed):
    refused = school.teacher.post(f"/classes/{school.group.id}/assign/marked", **school.terms(**typed))
    assert refused.status_code == 422 and "Tick “Late work counts”" in words(refused)
    assert school.rows(Assignment) == []


def test_both_lists_of_attempts_say_which_one_counts_and_which_were_late(school):
    student = school.student
    school.assign(due=10, **LATE)
    student.submit(TRIPLE)
    school.let_pass(20)
    student.submit(DOUBLE)
    school.let_pass(200)
    student.submit(DOUBLE + "\n")
    for page in (student.get(PAGE), school.teacher.get(f"/students/{student.id}/exercises/double")):
        said = words(page)
        assert re.search(r"After the close: does not count.*100% (Devoir )?Counts for 75% late.*0%", said)
        assert said.count("Counts for") == 1


@pytest.mark.parametrize("keeps", ["best", "last"])
def test_a_submission_that_cannot_be_graded_leaves_the_mark_provisional_and_grading_it_again_is_logged(school, keeps):
    student, test = school.student, school.assign(slugs=("double", "kruskal"), keeps=keeps)
    student.submit(DOUBLE)
    solution = school.site.catalogue.offered["kruskal"].solution
    student.submit("", "kruskal")
    broken = school.hand_in(student, solution, "kruskal")
    school.until_graded()
    school.change(Submission, broken, state="broken", score=None, verdict=None, report=None, fault='{"fr":"","en":""}')
    assert school.mark(test, student) == "10 / 20 (provisional)"
    gradebook = words(school.teacher.get(f"/classes/{school.group.id}/marks"))
    assert "10 provisional" in gradebook and "exported as it stands: Léa Martin" in gradebook
    school.teacher.post(f"/submissions/{broken}", action="retry")
    school.until_graded()
    assert "Odile Prof Léa Martin Devoir Graded again 10 / 20 (provisional) 20 / 20" in log(school)


@pytest.mark.not_quick
def test_a_value_that_crashes_the_judge_does_not_take_away_what_was_earned(school):
    cases = """
    def judge(got, expected, n):
        assert 1 / (got - 99) and got == 2 * n
    section("Small")
    show("f(n)", n=1)
    section("Large")
    hide("f(n)", judge, n=50)
    """
    write_exercise(school.exercises / "double", cases=cases)
    school.site.catalogue.read_folders()
    test = school.assign()
    faulty = school.new_student("Sam Petit")
    faulty.submit(TRIPLE)
    faulty.submit("f = lambda n: 99")
    school.student.submit("f = lambda n: 2")
    school.student.submit("f = lambda n: 99 if n > 1 else 2")
    school.until_graded()
    assert (school.last().state, school.mark(test, school.student)) == ("broken", "10 / 20 (provisional)")
    assert school.mark(test, faulty) == "Not graded"


def test_a_draft_that_was_run_and_never_submitted_is_graded_at_the_deadline_once(school):
    student, test = school.student, school.assign(due=10, max_attempts="1", grades_drafts="on")
    idle = school.new_student("Sam Petit")
    student.submit(DOUBLE, action="run")
    idle.submit("def f(n):\n    ...\n", action="run")
    meet_deadlines(school)
    assert school.rows(Submission) == []
    school.let_pass(20)
    type_in(student, "# typed after the bell")
    meet_deadlines(school)
    assert [school.mark(test, each) for each in (student, idle)] == ["20 / 20", "Not handed in"]
    assert len(school.rows(Submission)) == 1
    assert "Automatic Léa Martin Devoir Draft left at the deadline Not handed in 20 / 20" in log(school)
    school.extend(test, student, time="1", unit="days")
    assert "Attempts left: 1" in words(student.get(PAGE))


def test_without_the_setting_a_left_draft_is_graded_in_one_click(school):
    student, test = school.student, school.assign(due=10)
    type_in(student, DOUBLE)
    assert "Grade these drafts" not in words(school.teacher.get(f"/assignments/{test}"))
    school.let_pass(20)
    meet_deadlines(school)
    assert "Grade this student's drafts" in words(school.teacher.get(f"/students/{student.id}/exercises/double"))
    assert school.mark(test, student) == "Not handed in"
    for _ in range(2):
        school.teacher.post(f"/assignments/{test}", action="grade_drafts")
    school.until_graded()
    assert school.mark(test, student) == "20 / 20" and len(school.rows(Submission)) == 1
    assert "Odile Prof Léa Martin Devoir Draft left at the deadline" in log(school)


@pytest.mark.parametrize("terms", [{"keeps": "last"}, {"max_attempts": "1"}])
def test_a_left_draft_displaces_no_last_submission_and_gives_no_extra_attempt(school, terms):
    test = school.assign(due=10, grades_drafts="on", **terms)
    school.student.submit(TRIPLE)
    type_in(school.student, DOUBLE)
    school.let_pass(20)
    meet_deadlines(school)
    assert school.mark(test, school.student) == "0 / 20"


def test_a_draft_of_the_time_for_late_work_is_graded_as_late_at_the_close(school):
    test = school.assign(due=10, grades_drafts="on", **LATE)
    type_in(school.student, TRIPLE)
    school.let_pass(20)
    type_in(school.student, DOUBLE)
    meet_deadlines(school)
    assert school.mark(test, school.student) == "0 / 20"
    school.let_pass(200)
    meet_deadlines(school)
    assert school.mark(test, school.student) == "15 / 20"


def test_a_left_draft_that_is_too_long_to_submit_gets_a_verdict(school):
    test = school.assign(due=10, grades_drafts="on")
    type_in(school.student, "#" * 70_000)
    school.let_pass(20)
    meet_deadlines(school)
    assert school.mark(test, school.student) == "0 / 20"


def test_turning_the_setting_on_after_the_deadline_names_whose_drafts_it_grades(school):
    test = school.assign(due=10)
    type_in(school.student, DOUBLE)
    school.let_pass(20)
    terms = school.terms(opens=-80, due=-10, grades_drafts="on")
    question = school.teacher.post(f"/assignments/{test}/settings", action="save", **terms)
    assert is_question(question) and "will be graded: Léa Martin" in words(question)


def test_a_submission_sent_again_after_its_reply_was_lost_uses_one_attempt(school, monkeypatch):
    monkeypatch.setattr(submissions, "DOUBLE_CLICK", timedelta())
    school.assign(max_attempts="2")
    page = school.student.get(PAGE)
    send(school.student, page, TRIPLE)
    assert "Attempts left: 1" in words(send(school.student, page, TRIPLE))
    assert "Attempts left: 0" in words(send(school.student, page, DOUBLE))


def test_a_teacher_who_comments_on_work_that_is_out_of_sight_is_told(school):
    page = f"/submissions/{school.hand_in(school.student, TRIPLE)}"
    assert "cannot" not in words(school.teacher.post(page, action="comment", text="Seen at once"))
    school.assign(opens=30)
    assert "cannot open this submission for now" in words(school.teacher.get(page))
    assert "Saved, but the student cannot see" in words(school.teacher.post(page, action="comment", text="Later"))
    school.let_pass(120)
    assert "Later" in words(school.student.get(page))
