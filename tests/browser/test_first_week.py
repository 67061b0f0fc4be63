from playwright.sync_api import expect

from tests.browser.steps import follow, log_in, look, press, submit, type_keys
from tests.support import PASSWORD, bundled

FIRST_NAMES = "Alix Basile Chloé Diane Élias Fatou Gaël".split()
LAST_NAMES = "AULNE BOULEAU CHARME ORME SAULE".split()
CLASS_LIST = "\n".join(f"{last} {first}" for last in LAST_NAMES for first in FIRST_NAMES)


def type_in(page, label, text):
    page.get_by_label(label).click()
    page.keyboard.insert_text(text)


def test_from_the_first_start_a_class_of_35_has_its_first_chapter_in_12_clicks(computer, server):
    """The browser counts every click, those that only enter a field too. No key stands in for one."""
    teacher = computer()
    clicks = []
    teacher.on("console", lambda said: said.text == "click" and clicks.append(said))
    teacher.add_init_script("addEventListener('pointerdown', () => console.log('click'), true)")
    teacher.goto(server.link.removeprefix(server.url))
    type_in(teacher, "First name", "Odile")
    type_in(teacher, "Last name", "Prof")
    type_in(teacher, "Password", PASSWORD)
    press(teacher, "Create the account")
    type_in(teacher, "Name of a new class", "2de 4")
    press(teacher, "Create the class")
    follow(teacher, "Import a class list")
    type_in(teacher, "Or paste the list", CLASS_LIST)
    press(teacher, "Preview")
    press(teacher, "Confirm and make the login slips")
    expect(teacher.locator(".slips li")).to_have_count(35)
    _address, username, password = teacher.locator(".slips li").last.locator("dd").all_inner_texts()
    follow(teacher, "Chapters")
    press(teacher, "Give First steps")
    expect(teacher.get_by_text("“First steps” is given to 2de 4.")).to_be_visible()
    assert len(clicks) == 12

    student = computer(viewport={"width": 380, "height": 700})
    student.goto("/")
    log_in(student, username, password)
    expect(student.locator("#to-do li")).to_have_text("First steps · Exercises left: 6.")
    follow(student, "Next: ")
    first_hint, second_hint = student.locator(".hints summary").all()[:2]
    expect(second_hint).to_be_hidden()
    first_hint.click()
    type_keys(student, "Tab", "Enter")
    expect(student.locator(".hints details[open]")).to_have_count(2)
    look(student, "first-week-hints")
    submit(student, bundled("bonjour").solution, "Passed")
    follow(student, "Grader")
    expect(student.locator("#to-do li")).to_have_text("First steps · Exercises left: 5.")
