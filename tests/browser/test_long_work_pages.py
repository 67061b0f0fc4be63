"""The pages of long work and of a whole year, in a real browser."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from benchmarks import year
from grader.classroom.people import accounts
from tests.browser.steps import follow, log_in, look, press
from tests.support import Server
from tests.web.test_long_work import held

pytestmark = pytest.mark.parametrize("database_url", [None])


@pytest.fixture
def server(chromium, school):
    """Serves the school of this process, so that a test can hold its long work back."""
    http = make_server("127.0.0.1", 0, school.app, threaded=True)
    threading.Thread(target=http.serve_forever, daemon=True).start()
    yield Server(None, None, f"http://127.0.0.1:{http.server_port}")
    http.shutdown()


def test_the_page_of_slips_shows_progress_then_turns_into_them_and_survives_a_reload(school, computer, monkeypatch):
    path, teacher = f"/classes/{school.group.id}/import", computer()
    teacher.goto(path)
    log_in(teacher, "odile.prof")
    teacher.locator("textarea").fill("ROUX Ana\nBLANC Zoé\nPETIT Sam")
    press(teacher, "Preview")
    with held(monkeypatch, accounts, "hash_without_waiting", after_calls=1):
        teacher.locator("main button.primary").click()
        expect(teacher.get_by_text("In progress… 1 / 3")).to_be_visible()
        look(teacher, "task-progress")
    expect(teacher.locator(".slips li")).to_have_count(3)
    slips = teacher.locator(".slips").inner_text()
    teacher.reload()
    assert teacher.locator(".slips").inner_text() == slips
    look(teacher, "task-slips")


def test_the_earlier_work_of_a_year_is_one_click_away(school, computer):
    assert school.student  # She is enrolled on first use, and the year is filled for those who are.
    year.fill(school.site.database, 10)
    student, teacher = computer(viewport={"width": 390, "height": 800}), computer()
    student.goto("/")
    log_in(student)
    student.get_by_text("Earlier work (2)").click()
    look(student, "year-home")
    follow(student, "Show it all")
    expect(student.locator("section.card")).to_have_count(10)
    teacher.goto(f"/classes/{school.group.id}")
    log_in(teacher, "odile.prof")
    look(teacher, "year-class")
    follow(teacher, "Show all 30")
    expect(teacher.get_by_role("columnheader")).to_have_count(31)
