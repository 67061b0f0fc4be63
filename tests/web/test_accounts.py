import pytest

from grader.classroom.people import accounts
from grader.store.people import Enrolment, User
from tests.school import words
from tests.shortcuts import REAL_HASH
from tests.support import PASSWORD


@pytest.mark.parametrize("typed", ["lea.martin", "Léa Martin", "  LEA  MARTIN ", "Le\u0301a\u00a0Martin"])
def test_a_student_logs_in_with_the_name_however_it_is_typed(school, typed):
    assert school.student
    assert "1re NSI" in words(school.visitor().log_in(typed))


def test_outside_the_tests_a_password_is_stored_with_scrypt(school, monkeypatch):
    monkeypatch.setattr(accounts, "HASH_METHOD", REAL_HASH)
    assert school.teacher
    assert school.last(User).password_hash.startswith("scrypt:32768:8:1$")
    assert school.visitor().log_in("odile.prof").request.path == "/"


def test_a_join_code_is_read_in_any_case_with_any_separator(school):
    code = school.group.join_code
    fields = {"code": f" {code[:4].lower()} - {code[4:]}", "first_name": "Noé", "password": PASSWORD}
    assert "next time: noe." in words(school.visitor().post("/join", **fields))
    assert [row.class_id for row in school.rows(Enrolment) if row.role == "student"] == [school.group.id]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"code": ""}, "No class has this code"),
        ({"password": "short"}, "from 8 to 200"),
        ({"first_name": " \u200b"}, "Type a name"),
        ({"first_name": "x" * 81}, "80 characters"),
        ({"first_name": "lea", "last_name": "MARTIN"}, "already in the class"),
    ],
)
def test_a_refused_join_says_why_keeps_the_form_and_stores_nothing(school, change, said):
    assert school.student
    fields = {"code": school.group.join_code, "first_name": "Noé", "last_name": "Roux", "password": PASSWORD} | change
    response = school.visitor().post("/join", **fields)
    assert response.status_code == 422
    assert said in words(response)
    assert f'value="{fields["last_name"]}"' in response.text
    assert len(school.rows(User)) == 2


def test_namesakes_in_two_classes_get_two_usernames(school):
    assert school.student
    school.new_student("Léa Martin", school.new_class(school.teacher, "Tle"))
    assert school.last(User).username == "lea.martin2"


def test_wrong_passwords_lock_that_account_and_no_other(school):
    assert school.student
    guesser = school.visitor()
    statuses = [guesser.log_in(name, "a wrong guess").status_code for name in ["lea.martin", "Léa Martin"] * 6]
    assert statuses == [422] * 10 + [429] * 2
    assert guesser.log_in("lea.martin").status_code == 429
    assert guesser.log_in("odile.prof").status_code == 200


def test_changing_a_password_ends_other_logins(school):
    here, elsewhere = school.student, school.visitor()
    elsewhere.log_in("lea.martin")
    assert here.post("/account", old="not the one", password="another password").status_code == 422
    here.post("/account", old=PASSWORD, password="another password")
    assert (here.get("/").request.path, elsewhere.get("/").request.path) == ("/", "/login")
    assert elsewhere.log_in("lea.martin", "another password").request.path == "/"


@pytest.mark.parametrize("target", ["//example.invalid", "https://example.invalid", "/\\example.invalid", "/%0A/a"])
def test_login_leads_to_no_other_site(school, target):
    assert school.student
    response = school.visitor().post(f"/login?next={target}", follow=False, username="lea.martin", password=PASSWORD)
    assert response.location == "/"


def test_a_form_without_its_token_is_refused(school):
    assert school.teacher.client.post("/classes", data={"name": "Forged"}).status_code == 400
    assert "Forged" not in school.teacher.get("/").text


def test_pages_carry_a_strict_policy_and_are_not_cached(school):
    headers = school.student.get("/exercises/kruskal").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_french_is_the_default_and_a_choice_is_kept(school):
    visitor = school.visitor()
    assert "Se connecter" in words(visitor.get("/", headers={"Accept-Language": "de"}))
    assert "Log in" in words(visitor.get("/"))
    visitor.get("/language/fr")
    assert "Se connecter" in words(visitor.get("/"))
