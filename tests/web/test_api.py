import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from grader.store.credentials import ApiToken
from grader.store.work import Submission
from tests.district import District
from tests.support import DOUBLE, PASSWORD


@pytest.fixture
def api(school):
    def client(visitor):
        headers = {"Authorization": f"Bearer {visitor.token()}", "Accept-Language": "en"}

        def call(path, code=None, key=None):
            options = {"method": "POST", "json": {"code": code}} if code is not None else {}
            further = {"Idempotency-Key": key} if key else {}
            return school.app.test_client().open("/api/v1" + path, headers=headers | further, **options)

        return call

    return client


SUBMIT = "/exercises/double/submissions?wait=10"


def test_a_result_follows_the_rules_of_the_pages(school, api):
    student, teacher = api(school.student), api(school.teacher)
    test = school.assign(opens=30, due=90)
    assert "double" not in [each["slug"] for each in student("/exercises").json["exercises"]]
    assert student(SUBMIT, DOUBLE).status_code == 404
    school.reassign(test, max_attempts="1")
    answer = student(SUBMIT, "def f(n):\n    return 2 * n % 1000")
    assert (answer.status_code, answer.json["verdict"], answer.json["score"]) == (201, "wrong", 0)
    path = f"/submissions/{answer.json['id']}"
    assert "7351" not in answer.text + student(path).text and "7351" in teacher(path).text
    assert "no attempt left" in student(SUBMIT, DOUBLE).json["error"]


def test_one_key_makes_one_submission(school, api):
    student = api(school.student)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: student(SUBMIT, DOUBLE, "key").json["id"], range(6)))
    assert set(answers) == {each.id for each in school.rows(Submission)} == {answers[0]}
    assert "another submission" in student(SUBMIT, "", "key").json["error"]
    assert api(school.teacher)(SUBMIT, DOUBLE, "key").json["id"] != answers[0]


def test_pages_of_results_hold_each_submission_once(school, api):
    teacher, found, after = api(school.teacher), [], 0
    made = [school.hand_in(school.student, f"# {number}") for number in range(5)]
    school.hand_in(school.new_student("Sam Petit", school.new_class(school.teacher, "Autre")), DOUBLE)
    while after is not None:
        page = teacher(f"/classes/{school.group.id}/results?limit=2&after={after}").json
        found, after = found + page["results"], page["next"]
    assert [(each["id"], each["username"]) for each in found] == [(each, "lea.martin") for each in made]


@pytest.mark.parametrize("end", ["revoke", "password", "archive"])
def test_a_token_can_be_ended_and_a_cookie_is_no_token(school, api, end):
    student = api(school.student)
    assert (student("/exercises").status_code, school.student.get("/api/v1/exercises").status_code) == (200, 401)
    if end == "revoke":
        school.teacher.post("/account/tokens", action="revoke", token=school.last(ApiToken).id)
        assert student("/exercises").status_code == 200
        school.student.post("/account/tokens", action="revoke", token=school.last(ApiToken).id)
    elif end == "password":
        school.student.post("/account", old=PASSWORD, password="another password")
    else:
        school.teacher.post(f"/students/{school.student.id}", action="archive")
    assert student("/exercises").status_code == 401


def test_a_nul_is_stored_on_either_database(school, api):
    assert api(school.student)(SUBMIT, DOUBLE + "\0").json["verdict"] == "syntax"


@pytest.mark.not_quick
@pytest.mark.parametrize("database_url", ["sqlite", pytest.param("postgresql", marks=pytest.mark.long)], indirect=True)
def test_schemathesis_finds_no_server_error(tmp_path, database_url):
    settings = '[[operations]]\ninclude-operation-id = "submit"\nparameters = {slug = "double"}'
    (tmp_path / "schemathesis.toml").write_text(settings)
    with District(tmp_path, 1, database_url) as district:
        district.start_web()
        district.submit(district.students[0], DOUBLE)
        checks = "not_a_server_error,ignored_auth,status_code_conformance,content_type_conformance"
        checks += ",response_schema_conformance"
        command = [Path(sys.executable).with_name("schemathesis"), "run", district.url + "/api/v1/openapi.json"]
        command += ["--checks", checks, "--seed", "1", "-n", "100", "-H", f"Authorization: Bearer {district.teacher}"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
        assert len(district.rows(Submission.id)) > 5
