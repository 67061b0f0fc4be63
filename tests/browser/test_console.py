"""The console and the scratch page in a browser: by keyboard, on a phone, and when things go wrong."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import watched_context
from tests.browser.live_school import EXERCISE, TEACHER
from tests.browser.steps import log_in, look, press
from tests.browser.tabs import PHONE
from tests.support import DOUBLE

GAME = """import random

def f(n):
    return 2 * n

secret = random.randint(1, 20)
print("I think of a number from 1 to 20.")
guess = None
while guess != secret:
    try:
        guess = int(input("Your guess? "))
    except ValueError:
        print("Digits, please.")
        continue
    print("Higher." if guess < secret else "Lower." if guess > secret else "Found!")
"""


def tab_to(page, selector):
    for _ in range(60):
        if page.locator(selector).evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Escape")  # In the editor, Tab would otherwise indent.
        page.keyboard.press("Tab")
    pytest.fail(f"The keyboard does not reach {selector}")


def until_idle(page):
    expect(page.locator("#console")).not_to_have_attribute("data-busy", "")


def run(page, code):
    """Writes a program and runs it, by keyboard."""
    tab_to(page, ".cm-content")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("Control+Enter")
    until_idle(page)


def enter(page, *lines):
    """Types lines where the focus is, and returns the last part of the screen."""
    for line in lines:
        page.keyboard.type(line)
        page.keyboard.press("Enter")
    until_idle(page)
    return page.locator(".exchange").last


def new_file(page):
    tab_to(page, "nav a[href='/scratch']")
    page.keyboard.press("Enter")
    tab_to(page, "input[name=name]")
    page.keyboard.press("Enter")
    expect(page.locator(".cm-content")).to_be_visible()


def test_a_game_is_played_and_a_function_is_called_by_keyboard_on_a_phone(tab):
    page, field = tab.page, tab.page.locator("#line")
    tab.resize(*PHONE)
    run(page, GAME)
    expect(page.locator("#verdict")).to_contain_text("The examples pass")
    expect(field).to_be_focused()
    expect(field).to_be_in_viewport()
    expect(field).to_have_accessible_description(re.compile("Your guess"))
    expect(enter(page, "ten")).to_contain_text("Your guess? ten Digits, please.")
    look(page, "console-phone-waiting")
    low, high = 1, 20
    while "Found!" not in (said := enter(page, str(guess := (low + high) // 2)).inner_text()):
        low, high = (guess + 1, high) if "Higher." in said else (low, guess - 1)
        assert low <= high

    expect(page.locator("#line-prompt")).to_have_text(">>>")
    expect(enter(page, "f(secret)").locator(".printed")).to_have_text(str(2 * guess))
    expect(enter(page, "for n in range(2):", "f(n)", "").locator(".printed")).to_have_text("0 2")
    for key, text in (("ArrowUp", "for n in range(2):\n    f(n)"), ("ArrowDown", "")):
        page.keyboard.press(key)
        expect(field).to_have_value(text)
    expect(enter(page, "f(secrte)")).to_contain_text("Did you mean secret?")
    expect(field).to_be_in_viewport()
    look(page, "console-phone-error")

    tab.reload()
    expect(page.get_by_role("log")).to_contain_text("Found!")
    press(page, "Previous typed line")
    expect(field).to_have_value("f(secrte)")


def test_a_program_is_stopped_at_its_prompt_and_an_error_leads_to_its_line(tab):
    page = tab.page
    run(page, GAME)
    page.keyboard.press("Control+c")
    expect(page.locator("#line-prompt")).to_have_text(">>>")
    enter(page, "f(None)").get_by_role("button", name="Line 4").click()
    expect(page.locator(".cm-content")).to_be_focused()
    page.emulate_media(color_scheme="dark")
    look(page, "console-dark")


def test_a_double_enter_a_lost_reply_and_a_cut_network_run_a_line_once(tab):
    page, field = tab.page, tab.page.locator("#line")
    run(page, "answers = [input('1: '), input('2: ')]")
    with tab.network.delaying("POST", EXERCISE) as delay:
        page.keyboard.type("a\n\nb\n")
        delay.wait_for_requests()
    expect(page.locator("#line-prompt")).to_have_text(">>>")
    for fault, line in (("loses_replies", "answers += 'c'"), ("is_cut", "answers += 'd'")):
        setattr(tab.network, fault, True)
        enter(page, line)
        expect(page.locator("#console-error")).to_contain_text("The server does not answer")
        expect(field).to_have_value(line)
        setattr(tab.network, fault, False)
        enter(page, "")
    expect(enter(page, "answers")).to_contain_text("['a', 'b', 'c', 'd']")


def test_a_second_tab_catches_up_and_an_expired_login_loses_no_line(tab, live_school, student):
    page = tab.page
    run(page, DOUBLE + "print('ready')")
    other = tab.new_tab()
    other.goto(page.url.removeprefix(tab.network.url))
    other.page.locator("#line").focus()
    enter(other.page, "x = 'from the other tab'")
    page.locator("#line").focus()
    expect(enter(page, "x")).to_contain_text("from the other tab")
    expect(page.locator("#console-error")).to_contain_text("your line was not run")
    expect(enter(page, "").locator(".printed")).to_have_text("'from the other tab'")

    live_school.expire_last_login()
    enter(page, "f(21)")
    expect(page.locator("#line")).to_have_value("f(21)")
    page.locator("#console-error").get_by_role("link", name="Log in").click()
    log_in(page, student)
    expect(page.get_by_role("log")).to_contain_text("from the other tab")


def test_a_teacher_codes_in_large_type_and_a_cut_network_loses_no_text(open_tab):
    tab = open_tab("/", TEACHER)
    page = tab.page
    new_file(page)
    press(page, "Large type")
    run(page, GAME)
    enter(page, "0")
    assert page.locator(".cm-line").first.evaluate("line => parseFloat(getComputedStyle(line).fontSize)") >= 24
    look(page, "scratch-large")
    tab.network.is_cut = True
    tab.write("# in a tunnel")
    tab.sees("Draft not saved")
    tab.network.is_cut = False
    tab.sees("Draft saved")
    page.get_by_role("link", name="Scratchpad").click()
    look(page, "scratch-files")
    tab.back()
    tab.has_in_editor("# in a tunnel")
    expect(page.get_by_role("button", name="Large type")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("log")).to_contain_text("Higher.")
    page.get_by_role("link", name="Rename or delete").click()
    tab.resize(*PHONE)
    look(page, "scratch-settings")


def test_the_console_works_with_no_script(chromium, live_school, student):
    with watched_context(chromium, live_school.url, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(EXERCISE)
        log_in(page, student)
        page.locator("#code").fill(DOUBLE + "name = input('Name? ')")
        press(page, "Run")
        for line in ("Léa", "f(name)"):
            expect(page.locator("#line")).to_be_focused()
            page.keyboard.type(line)
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
            expect(page.get_by_role("log")).to_contain_text(line)
        expect(page.locator(".printed")).to_have_text("'LéaLéa'")
        expect(page.locator(".printed")).to_be_in_viewport()


def test_the_turtle_draws_and_matplotlib_plots_by_keyboard_on_a_phone(tab):
    page = tab.page
    tab.resize(*PHONE)
    new_file(page)
    run(page, "from turtle import *\nfor side in range(int(input('Sides? '))):\n    forward(80)\n    left(72)\n")
    drawing = enter(page, "4").get_by_role("img", name="Your drawing")
    expect(drawing).to_be_visible()
    expect(enter(page, "round(heading())").locator("figure")).to_have_count(0)
    expect(enter(page, "color('red'); forward(80)").get_by_role("button", name="Replay")).to_be_visible()
    look(page, "console-phone-turtle")

    run(page, "import matplotlib.pyplot as plt\nplt.plot([n * n for n in range(9)])\n")
    expect(page.get_by_role("img", name="Your plot")).to_have_count(1)
    tab_to(page, "#line")
    plot = enter(page, "plt.title('Squares')").get_by_role("img", name="Your plot")
    expect(plot).to_be_in_viewport()
    assert plot.evaluate("image => image.naturalWidth > image.width && image.width > 250")
    page.emulate_media(color_scheme="dark")
    look(page, "console-phone-plot")


def test_a_database_is_queried_by_keyboard_on_a_phone(open_tab, student):
    tab = open_tab("/exercises/emprunts", student)
    page = tab.page
    tab.resize(*PHONE)
    expect(page.locator("#line-prompt")).to_have_text("sql>")
    tab_to(page, "#line")
    expect(enter(page, "CREATE TABLE pets (name, age); INSERT INTO pets VALUES ('Tom', 4)")).to_contain_text("1 row")
    expect(enter(page, "SELECT nme FROM pets")).to_contain_text("no such column")
    expect(enter(page, "SELECT * FROM pets").get_by_role("cell")).to_have_text(["Tom", "4"])
    look(page, "console-phone-sql")
    run(page, "SELECT 6 * 7")
    expect(page.get_by_role("log").get_by_role("cell")).to_have_text(["42"])
    expect(page.locator("#verdict")).to_contain_text("Wrong result")
