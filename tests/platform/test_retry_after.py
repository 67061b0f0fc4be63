"""A 429 says how long the wait really is."""

import time
from datetime import timedelta

import pytest

from grader.classroom.work import submissions
from grader.store.columns import now
from grader.store.work import Submission
from tests.school import words
from tests.support import DOUBLE

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def test_past_the_submissions_of_a_minute_the_wait_ends_when_the_oldest_is_a_minute_old(school, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_A_MINUTE", 2)
    headers = {"Authorization": f"Bearer {school.student.token()}"}

    def submit(number):
        address = "/api/v1/exercises/double/submissions?wait=10"
        return school.student.client.post(address, json={"code": f"{DOUBLE}# {number}"}, headers=headers)

    oldest = submit(1).json["id"]
    submit(2)
    received_at = now() - timedelta(seconds=18)
    school.change(Submission, oldest, received_at=received_at)
    refused = submit(3)
    seconds_left = 60 - (now() - received_at).total_seconds()
    assert refused.status_code == 429
    assert seconds_left <= int(refused.headers["Retry-After"]) <= 42
    school.change(Submission, oldest, received_at=received_at - timedelta(seconds=int(refused.headers["Retry-After"])))
    assert submit(3).status_code == 201


@pytest.mark.parametrize(
    ("path", "tries"), [("/login", 10), ("/account", 10), pytest.param("/join", 200, marks=pytest.mark.not_quick)]
)
def test_past_too_many_wrong_tries_the_wait_ends_with_the_lock(school, monkeypatch, path, tries):
    visitor, clock = school.student, time.time()
    monkeypatch.setattr(time, "time", lambda: clock)

    def try_wrongly():
        return visitor.post(path, username="lea.martin", password="a wrong one", old="a wrong one", code="WRONG")

    assert {try_wrongly().status_code for _ in range(tries)} == {422}
    assert try_wrongly().headers["Retry-After"] == "300"
    clock += 200
    refused = try_wrongly()
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "100")
    assert "Wait 2 min" in words(refused)
    clock += 100
    assert try_wrongly().status_code == 422
