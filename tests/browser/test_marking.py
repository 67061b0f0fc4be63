"""A teacher marks a class by keyboard, and a student reads the marking."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import watched_context
from tests.browser.live_school import TEACHER, LiveSchool
from tests.browser.network import network_to
from tests.browser.steps import follow, log_in, look, press, type_keys
from tests.hand_marking import CHECKPOINT, WHY, paper, write_lab
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.remote import Remote
from tests.support import PASSWORD, serving, until

ANSWERS = ["It adds n to itself, so f(3) is 6.", "It is a sum.\nI think.", "Because the tests pass."]


@pytest.fixture
def lab(tmp_path):
    """A server on which three students have handed in practice with a written answer and a checkpoint."""
    write_lab(tmp_path / "mine/double", WHY + CHECKPOINT)
    with serving(tmp_path, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as server:
        school = LiveSchool(server, tmp_path)
        school.usernames = [school.new_student(last_name=name) for name in ("Abadie", "Boyer", "Colin")]
        for username, answer in zip(school.usernames, ANSWERS, strict=True):
            student = Remote(school.url)
            student.post("/login", username=username, password=PASSWORD)
            student.submit("double", paper(why=answer))
        until(lambda: school.sql("SELECT state FROM submissions") == ["done"] * 3)
        yield school


def arrive_at(page, name):
    expect(page.locator("#whose")).to_contain_text(name)
    expect(page.locator("#total")).to_be_visible()


def test_a_class_is_marked_by_keyboard_through_a_cut_network(chromium, lab):
    with network_to(lab.url) as network, watched_context(chromium, network.url) as context:
        page = context.new_page()
        page.goto("/assignments/1")
        log_in(page, TEACHER)
        look(page, "marking-results-waiting")
        follow(page, "Mark with names why")
        arrive_at(page, "Abadie")
        type_keys(page, "0", "1", "2")
        expect(page.locator("#total")).to_have_text("2 / 2")
        type_keys(page, "c")
        page.keyboard.type("Clear, 1 example")
        type_keys(page, "Escape", "n")

        arrive_at(page, "Boyer")
        # The key for 1 on a French keyboard.
        page.locator("body").dispatch_event("keydown", {"key": "&", "code": "Digit1"})
        type_keys(page, "r", "Enter", "t")
        page.keyboard.type("-0,25")
        expect(page.locator("#total")).to_have_text("0.75 / 2")
        address = page.url
        network.is_cut = True
        with page.expect_event("load"):  # The browser's own error page.
            type_keys(page, "Control+Enter")
        network.is_cut = False
        page.goto(address.rpartition("/")[0] + "/" + str(lab.last_id("users")))
        arrive_at(page, "Colin")
        expect(page.locator("#total")).to_have_text("Unmarked")
        page.goto(address)
        expect(page.get_by_text("It is filled in again")).to_be_visible()
        expect(page.locator("#total")).to_have_text("0.75 / 2")
        expect(page.get_by_label("Comment for the student")).to_have_value("Clear, 1 example")
        look(page, "marking-answer")
        type_keys(page, "u")

        arrive_at(page, "Colin")
        type_keys(page, "0", "u")
        expect(page.locator("#progress")).to_have_text("Nothing left to mark")
        arrive_at(page, "Colin")
        type_keys(page, "q")
        arrive_at(page, "Abadie")
        type_keys(page, "a", "p")
        arrive_at(page, "Colin")

        page.goto("/assignments/1")
        press(page, "Give them no point")
        press(page, "Confirm")
        expect(page.locator("table.grid tbody td:nth-child(2)")).to_have_text(["20", "8.75", "5"])

        page.set_viewport_size({"width": 380, "height": 700})
        page.emulate_media(color_scheme="dark")
        follow(page, "Mark with names hidden why")
        follow(page, "Français")
        arrive_at(page, "Copie 1")
        page.get_by_text("Modifier le barème").click()
        look(page, "marking-answer-phone")

    with watched_context(chromium, lab.url) as context:
        page = context.new_page()
        page.goto("/exercises/double")
        log_in(page, lab.usernames[1])
        expect(page.locator("#hand-marks")).to_contain_text("Names the sum (+1)")
        look(page, "marking-for-student")


def test_a_marking_outlasts_a_reload_an_expired_login_and_a_second_tab(chromium, lab):
    with watched_context(chromium, lab.url) as context:
        page, other_tab = context.new_page(), context.new_page()
        page.goto("/assignments/1")
        log_in(page, TEACHER)
        follow(page, "Mark with names why")
        arrive_at(page, "Abadie")
        type_keys(page, "1")
        page.reload()
        expect(page.locator("#total")).to_have_text("1 / 2")
        lab.expire_last_login()
        type_keys(page, "s")
        log_in(page, TEACHER)
        expect(page.locator("#total")).to_have_text("1 / 2")

        other_tab.goto(page.url)
        page.get_by_role("button", name="Next answer").dblclick()
        arrive_at(page, "Boyer")
        page.go_back()
        expect(page.locator("#stored")).to_contain_text("1 / 2")
        expect(page.get_by_text("It is filled in again")).to_be_hidden()
        arrive_at(other_tab, "Abadie")
        type_keys(other_tab, "a", "s")
        expect(other_tab.locator("#stored")).to_contain_text("1 / 2")
        expect(other_tab.locator("#total")).to_have_text("2 / 2")
        look(other_tab, "marking-conflict")
        type_keys(other_tab, "s")
        expect(other_tab.locator("#stored")).to_contain_text("2 / 2")
