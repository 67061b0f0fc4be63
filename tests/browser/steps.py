"""What people do in the browser."""

import os

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support import PASSWORD, ROOT

PATIENCE = 60_000  # In milliseconds. Only a failing test waits that long, or one on a very busy machine.
# Every rule runs. Only the violations leave the browser, since the whole report takes long to carry.
_FIND_VIOLATIONS = """async () => {
    const report = await axe.run({resultTypes: ["violations"], selectors: false});
    return report.violations.map((violation) => [violation.id, violation.impact, violation.nodes[0].html]);
}"""

expect.set_options(timeout=PATIENCE)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def new_account(page, name):
    first, _, last = name.partition(" ")
    page.get_by_label("First name").fill(first)
    page.get_by_label("Last name").fill(last)
    page.get_by_label("Password").fill(PASSWORD)


def open_class(page, server, name="1re NSI"):
    """Returns the join code."""
    page.goto(server.link.removeprefix(server.url))
    new_account(page, "Odile Prof")
    press(page, "Create the account")
    page.get_by_label("Name of a new class").fill(name)
    press(page, "Create the class")
    return page.locator(".join-code").inner_text()


def join(page, code, name="Léa Martin"):
    page.goto("/")
    follow(page, "Join a class")
    page.get_by_label("Join code").fill(code)
    new_account(page, name)
    press(page, "Join")
    expect(page.get_by_text("Welcome!")).to_be_visible()


def log_in(page, username="lea.martin", password=PASSWORD):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, "Log in")
    expect(page.get_by_role("button", name="Log out")).to_be_visible()


def write(page, code):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def write_in(page, file, code):
    page.get_by_role("tab", name=file).click()
    page.locator(".cm-content:visible").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def answer(page, question):
    return page.get_by_role("textbox", name=f"Question {question}")


def type_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def submit(page, code, verdict):
    write(page, code)
    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text(verdict)


def look(page, name):
    """Fails on any fault that axe-core finds, or on a page wider than its window. On request, keeps a screenshot.

    `page` may be a frame.
    """
    if os.environ.get("SCREENSHOTS"):
        getattr(page, "page", page).screenshot(path=ROOT / "screenshots" / f"{name}.png", full_page=True)
    page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(_FIND_VIOLATIONS)
    assert violations == [], violations
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "The page is wider than its window."
