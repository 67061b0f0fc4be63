import io
import re

import pytest

from grader.store.drafts import Draft
from tests.school import words
from tests.support import PASSWORD

PAGE = "/exercises/double"


def save(visitor, draft_pass, code):
    return visitor.client.post("/drafts", data={"pass": draft_pass, "code": code}).status_code


def test_a_pass_writes_its_own_draft_and_no_other(school):
    other = school.new_student("Noé Roux")
    draft_pass = school.student.hidden(PAGE, "pass")
    assert save(other, draft_pass, "# typed by Noé") == 302
    assert save(school.visitor(), draft_pass, "# of Léa") == 200
    assert "# of Léa" in school.student.get(PAGE).text
    assert "# of Léa" not in other.get(PAGE).text


def test_a_forged_pass_or_one_from_before_a_new_password_saves_nothing(school):
    old = school.student.hidden(PAGE, "pass")
    school.student.post("/account", old=PASSWORD, password="another password")
    assert {save(school.visitor(), each, "x") for each in (old, old[:-3], "")} == {302}
    assert school.rows(Draft) == []


def test_without_javascript_an_expired_login_loses_nothing(school):
    fields = {"pass": school.student.hidden(PAGE, "pass"), "code": "# my work", "action": "submit"}
    school.student.client.delete_cookie("grader")
    refused = school.student.client.post(PAGE, data=fields, follow_redirects=True)
    assert "Your draft is saved" in words(refused)
    assert "# my work" in school.student.post(refused.request.url, username="lea.martin", password=PASSWORD).text


@pytest.mark.parametrize(
    "content", ["é = 1\n".encode(), "\ufeffé = 1\r\n".encode(), "é = 1\r#".encode(), b"# coding: cp1252\n\xe9 = 1\n"]
)
def test_an_upload_is_read_as_python_reads_it(school, content):
    school.student.post(PAGE, action="upload", code="# before", file=(io.BytesIO(content), "a.py"))
    assert "é = 1\n" in school.student.get(PAGE).text
    earlier = re.search(r"earlier:\d+", school.student.get(PAGE).text)[0]
    assert "# before</textarea>" in school.student.post(PAGE, action=earlier, code="é = 1\n").text


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("é = 1".encode("cp1252"), "not UTF-8"),
        ("a = 1".encode("utf-16"), "not UTF-8"),
        ("a = 1".encode("utf-16-le"), "not UTF-8"),
        (b"#" * 70_000, "characters at most"),
    ],
    ids=["cp1252", "utf-16", "utf-16-le", "long"],
)
def test_an_unusable_upload_names_the_cause_and_leaves_the_editor(school, content, said):
    response = school.student.post(PAGE, action="upload", code="# before", file=(io.BytesIO(content), "a.py"))
    assert said in words(response)
    assert "# before</textarea>" in response.text


def test_the_last_ten_submissions_are_listed_and_the_earlier_ones_are_a_link_away(school):
    ids = [school.hand_in(school.student, f"# {number}", minutes=number - 20) for number in range(11)]
    page = school.student.get(PAGE).text
    assert list(map(int, re.findall(r'"restore:(\d+)', page))) == ids[:0:-1]
    whole = school.student.get(re.search(r'href="([^"#]*)#history"', page)[1]).text
    assert list(map(int, re.findall(r'"restore:(\d+)', whole))) == ids[::-1]


def test_only_ones_own_submission_can_be_restored(school):
    school.student.submit("# of Léa")
    refused = school.new_student("Noé Roux").submit("", action=f"restore:{school.last().id}")
    assert refused.status_code == 422 and "of Léa" not in refused.text
