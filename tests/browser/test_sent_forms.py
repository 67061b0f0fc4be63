"""A form that is sent twice acts once, and one that does not arrive is filled in again."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.browser.live_school import ATTEMPTS, TEACHER
from tests.browser.steps import new_account
from tests.remote import Remote
from tests.support import DOUBLE, PASSWORD

FILLED_IN_AGAIN = "It is filled in again"


def click_twice(tab, label):
    """The first reply is kept back until the browser has sent the form again, as it does on a slow network."""
    tab.page.wait_for_load_state()
    button = tab.page.get_by_role("button", name=label, exact=True)
    button.hover()
    with tab.network.delaying("POST") as delay:
        for count in (1, 2):
            tab.page.mouse.down(click_count=count)
            tab.page.mouse.up(click_count=count)
            delay.wait_for_requests(count)


@pytest.fixture
def class_address(live_school):
    address, _join_code = live_school.new_class()
    return address


@pytest.fixture
def assignment_form(open_tab, class_address):
    """A teacher's tab with a new assignment typed in it."""
    tab = open_tab(f"{class_address}/assign/practice", TEACHER)
    tab.fill("[name=title]", "Les boucles")
    tab.click('[name="use:double"]')
    tab.page.select_option("[name=keeps]", "last")
    return tab


def assignments_of(live_school, class_address):
    return live_school.sql("SELECT title FROM assignments WHERE class_id = ?", class_address.split("/")[-1])


def test_a_double_click_on_join_makes_one_account_and_logs_it_in(open_tab, live_school):
    tab = open_tab(f"/join?code={live_school.join_code}")
    new_account(tab.page, "Anna Pressée")
    click_twice(tab, "Join")
    tab.sees("Welcome!")
    assert live_school.sql("SELECT username FROM users WHERE last_name = 'Pressée'") == ["anna.pressee"]


def test_a_double_click_on_create_the_account_makes_one_and_logs_it_in(open_tab, live_school, class_address):
    page = live_school.teacher.post(f"{class_address}/settings", action="invite_alone", form_key=class_address)
    tab = open_tab(html.unescape(re.search(r"/welcome/\w+", page)[0]))
    new_account(tab.page, "Paul Rapide")
    click_twice(tab, "Create the account")
    tab.sees("Welcome!")
    assert live_school.sql("SELECT username FROM users WHERE last_name = 'Rapide'") == ["paul.rapide"]


def test_a_double_click_on_confirm_a_reload_and_another_language_give_the_same_slips(
    open_tab, live_school, class_address
):
    tab = open_tab(f"{class_address}/import", TEACHER)
    tab.fill("[name=text]", "Nom;Prénom\nABADIE;Inès\nBOYER;Mathis")
    tab.press("Preview")
    tab.sees("Nothing is stored yet")
    click_twice(tab, "Confirm and make the login slips")
    slips = tab.page.locator(".slips dd")
    expect(slips).to_have_count(6)
    printed = slips.all_inner_texts()
    tab.reload()
    expect(slips).to_have_text(printed)
    tab.press("Français")
    tab.sees("Mot de passe")
    expect(slips).to_have_text(printed)
    _address, username, password = printed[:3]
    assert username == "ines.abadie"
    assert "Log out" in Remote(live_school.url).post("/login", username=username, password=password)


def test_a_double_click_on_save_makes_one_assignment(assignment_form, live_school, class_address):
    click_twice(assignment_form, "Save")
    assignment_form.sees("Column for Pronote")
    assert assignments_of(live_school, class_address) == ["Les boucles"]


def test_a_double_click_on_submit_uses_one_attempt_even_if_the_verdict_comes_between(tab, live_school, student):
    tab.write(DOUBLE)
    tab.press("Submit")
    tab.sees(f"Attempts left: {ATTEMPTS - 1}")
    tab.page.get_by_role("button", name="Submit").hover()
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    tab.press("Run")
    tab.wait_for("body", "location.search.includes('run=')")
    assert live_school.submissions_of(student) == [DOUBLE]


def test_an_assignment_is_filled_in_again_after_the_login_ended_and_a_mistyped_password(assignment_form, live_school):
    tab = assignment_form
    live_school.expire_last_login()
    tab.press("Save")
    tab.sees("Your login has ended")
    tab.fill("[name=username]", TEACHER)
    tab.fill("[name=password]", PASSWORD.upper())
    tab.press("Log in")
    tab.wait_for("[role=alert]", "document.readyState === 'complete'")
    tab.log_in(TEACHER)
    tab.sees(FILLED_IN_AGAIN)
    expect(tab.page.locator("[name=title]")).to_have_value("Les boucles")
    expect(tab.page.locator('[name="use:double"]')).to_be_checked()
    expect(tab.page.locator("[name=keeps]")).to_have_value("last")


def test_an_assignment_that_is_sent_again_after_a_lost_reply_is_made_once(assignment_form, live_school, class_address):
    tab = assignment_form
    tab.network.loses_replies = True
    with tab.page.expect_event("load"):  # The browser's own error page.
        tab.press("Save")
    tab.network.loses_replies = False
    tab.goto(f"{class_address}/assign/practice")
    tab.sees(FILLED_IN_AGAIN)
    tab.press("Save")
    tab.sees("Column for Pronote")
    assert assignments_of(live_school, class_address) == ["Les boucles"]


def test_a_comment_that_was_sent_during_a_cut_is_filled_in_again_until_it_is_stored(open_tab, live_school, student):
    author = Remote(live_school.url)
    author.post("/login", username=student, password=PASSWORD)
    author.submit("double", DOUBLE)
    address = f"/submissions/{live_school.last_id('submissions')}"
    tab = open_tab(address, TEACHER)
    tab.fill("[name=text]", "Bien vu.")
    tab.network.is_cut = True
    with tab.page.expect_event("load"):  # The browser's own error page.
        tab.press("Add the comment")
    tab.network.is_cut = False
    tab.goto(address)
    tab.sees(FILLED_IN_AGAIN)
    tab.press("Add the comment")
    tab.sees("Bien vu.")
    tab.page.wait_for_load_state()
    expect(tab.page.locator("[name=text]")).to_be_empty()


def test_a_half_filled_form_outlives_a_reload_back_and_another_language_but_not_a_fresh_start(
    assignment_form, class_address
):
    tab = assignment_form
    title = tab.page.locator("[name=title]")
    tab.reload()
    tab.sees(FILLED_IN_AGAIN)
    expect(title).to_have_value("Les boucles")
    tab.press("Students")
    tab.sees("Groups")
    tab.back()
    tab.sees(FILLED_IN_AGAIN)
    tab.press("Français")
    tab.sees("Il est rempli de nouveau")
    expect(title).to_have_value("Les boucles")
    expect(tab.page.locator('[name="use:double"]')).to_be_checked()
    tab.goto(class_address)
    tab.goto(f"{class_address}/assign/practice")
    expect(title).to_be_empty()
