"""A file over the limit is refused in words: before it is sent, or else by a page."""

import pytest
from playwright.sync_api import expect

from tests.browser import conftest as browser_fixtures
from tests.browser.steps import look, open_class, press
from tests.district import District, call

pytestmark = pytest.mark.not_quick

# A process runs one Playwright at a time, so this one must end with the file, before other tests start theirs.
chromium = pytest.fixture(scope="module")(browser_fixtures.chromium.__wrapped__)
computer, server = browser_fixtures.computer, browser_fixtures.server


@pytest.fixture
def large_zip(tmp_path):
    (tmp_path / "large.zip").write_bytes(bytes(40_000_000))
    return tmp_path / "large.zip"


def test_every_file_input_says_its_limit_and_sends_nothing(computer, server, large_zip):
    page = computer()
    open_class(page, server)
    page.goto("/chapters/premiers-pas")
    press(page, "Make a copy Hello")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for path, limit in [("/exercises/kruskal", 2), ("/classes/1/import", 2), ("/library/1", 15), ("/library", 15)]:
        page.goto(path)
        if path.startswith("/exercises"):
            page.locator("details:has(input[type=file]) > summary").click()
        page.locator("input[type=file]").set_input_files(large_zip)
        expect(page.get_by_role("alert")).to_have_text(f"This is too large to send: the limit is {limit} MB.")
        expect(page.get_by_role("alert")).to_be_in_viewport()
        expect(page.locator("input[type=file]")).to_have_value("")
    look(page, "upload-too-large")
    assert posts == []

    page.locator("input[type=file]").set_input_files({"name": "a.zip", "mimeType": "", "buffer": bytes(3_000_000)})
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("input[type=file]")).not_to_have_value("")


def test_without_javascript_the_answer_is_a_page(computer, server, large_zip):
    page = computer(java_script_enabled=False)
    open_class(page, server)

    def choose_the_file():
        page.goto("/library")
        page.locator("input[type=file]").set_input_files(large_zip)

    choose_the_file()
    press(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("15 MB for an archive")
    choose_the_file()
    page.context.clear_cookies()
    press(page, "Import")
    expect(page.get_by_role("button", name="Log in")).to_be_visible()


def test_the_api_answers_413_with_the_limit(tmp_path):
    with District(tmp_path, 1) as district:
        district.start_web()
        status, answer = district.submit(district.students[0], "#" * 40_000_000)
        assert status == 413 and "2 MB" in answer["error"]
        assert call(district.url + "/healthz")[0] == 200
