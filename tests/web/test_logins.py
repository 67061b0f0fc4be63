"""A login is a row on the server, and a form that is sent twice acts once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.classroom.people import invitations
from grader.store.assignments import Assignment
from grader.store.credentials import ApiToken
from grader.store.people import SchoolClass, User
from grader.store.work import Comment
from tests.school import fields_of, words
from tests.support import DOUBLE, PASSWORD
from tests.web.test_classes import preview
from tests.web.test_drafts import PAGE, save
from tests.web.test_long_work import passwords


def with_cookies_of(school, visitor):
    twin = school.visitor()
    for name in ("grader", "browser"):
        if cookie := visitor.client.get_cookie(name):
            twin.client.set_cookie(name, cookie.value)
    return twin


def double_click(school, visitor, path, fields):
    """Sends a form twice at once, each time with the cookies from before. Returns both browsers and their pages."""
    twins = [with_cookies_of(school, visitor) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(lambda twin: twin.client.post(path, data=fields, follow_redirects=True), twins))
    assert [page.status_code for page in pages] == [200, 200], words(pages[1])
    assert pages[0].request.full_path == pages[1].request.full_path
    return pages


def test_logging_out_ends_the_cookie_and_the_passes_of_that_browser_and_no_other_login(school):
    student, at_home = school.student, school.visitor()
    at_home.log_in("lea.martin")
    first_pass = student.hidden(PAGE, "pass")
    student.log_in("lea.martin")
    copy, second_pass = with_cookies_of(school, student), student.hidden(PAGE, "pass")
    student.post("/logout")
    assert copy.get("/").request.path == "/login" and at_home.get("/").request.path == "/"
    assert [save(school.visitor(), draft_pass, "# x") for draft_pass in (first_pass, second_pass)] == [302, 302]


def test_a_login_that_has_expired_opens_nothing_and_still_saves_until_it_is_logged_out(school):
    student = school.student
    draft_pass = student.hidden(PAGE, "pass")
    school.let_pass(13 * 60)
    assert student.get("/").request.path == "/login" and save(student, draft_pass, "# late at night") == 200
    student.post("/logout")
    assert save(student, draft_pass, "# x") == 302


def test_the_page_of_the_last_user_does_nothing_in_the_name_of_the_next(school):
    browser, _ = school.student, school.new_student("Noé Roux")
    fields = fields_of(browser.get(PAGE), "#work") | {"code": "# of Léa", "action": "run"}
    browser.log_in("noe.roux")
    answer = browser.client.post(PAGE, data=fields, follow_redirects=True)
    assert answer.request.path == "/login" and "of Léa" not in browser.get(PAGE).text
    assert save(school.visitor(), fields["pass"][0], "# x") == 302


def test_another_sites_form_logs_nobody_out(school):
    assert "Set-Cookie" not in school.visitor().client.post("/logout").headers


def test_a_classmates_wrong_tries_lock_neither_a_known_browser_nor_anybody_for_long(school):
    student, page = school.student, f"/students/{school.student.id}"
    student.post("/logout")
    for _ in range(10):
        school.visitor().log_in("lea.martin", "a wrong guess")
    locked = school.visitor().log_in("lea.martin")
    assert locked.status_code == 429 and 'name="password"' in locked.text
    assert student.log_in("lea.martin").request.path == "/"
    assert "Locked for 5 min" in words(school.teacher.get(page))
    school.teacher.post(page, action="unlock")
    assert school.visitor().log_in("lea.martin").request.path == "/"


def test_a_teacher_who_cannot_log_in_is_told_the_way_back(school):
    assert school.teacher
    answers = [words(school.visitor().log_in("odile.prof", "forgotten")) for _ in range(11)]
    assert "grader recover USERNAME" in answers[0] and "a teacher with grader recover" in answers[-1]


@pytest.mark.parametrize("role", ["student", "teacher"])
def test_a_double_click_makes_one_account_and_both_answers_are_logged_in(school, role):
    code, visitor = school.group.join_code, school.visitor()
    with school.site.database() as db:
        path = "/join" if role == "student" else f"/welcome/{invitations.invite(db)}"
    fields = fields_of(visitor.get(path), "[name=first_name]") | {
        "code": code,
        "first_name": "Ana",
        "password": PASSWORD,
    }
    for page in double_click(school, visitor, path, fields):
        assert words(page).count("next time: ana.") == 1 and "Log out" in words(page)
    assert len(school.rows(User)) == 2


def test_a_double_click_on_a_class_list_gives_the_same_slips(school):
    page = preview(school, "Nom;Prénom\nROUX;Ana\n")
    first, second = double_click(school, school.teacher, page.request.path, fields_of(page, "#roster"))
    assert passwords(first) == passwords(second) != {}


def test_a_double_click_creates_one_of_each_thing_and_erases_without_an_error(school):
    teacher, submission = school.teacher, school.hand_in(school.student, DOUBLE)
    forms = [
        (Assignment, f"/classes/{school.group.id}/assign/marked", None, "[name=title]", school.terms()),
        (Comment, f"/submissions/{submission}", None, "[name=text]", {"text": "Once"}),
        (ApiToken, "/account/tokens", None, "[name=name]", {"name": "Once"}),
        (SchoolClass, "/", "/classes", "[name=name]", {"name": "Once"}),
    ]
    for table, path, target, selector, typed in forms:
        count = len(school.rows(table))
        pages = double_click(school, teacher, target or path, fields_of(teacher.get(path), selector) | typed)
        assert len(school.rows(table)) == count + 1
        assert len({tuple(re.findall(r"grader_\w+", page.text)) for page in pages}) == 1
    path = f"/students/{school.student.id}"
    double_click(
        school, teacher, path, fields_of(teacher.get(path), "[name=confirmation]") | {"confirmation": "Léa Martin"}
    )


def test_a_form_that_was_refused_or_corrected_can_be_sent_again(school):
    fields = fields_of(school.teacher.get("/"), "[name=name]")
    refused = school.teacher.client.post("/classes", data=fields | {"name": " "})
    assert refused.status_code == 422 and "Your classes" in words(refused)
    for name in ("A", "B", "B"):
        school.teacher.client.post("/classes", data=fields | {"name": name})
    assert [school_class.name for school_class in school.rows(SchoolClass)] == ["A", "B"]
