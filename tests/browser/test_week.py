"""A teacher copies work to another class and to the next year, and finds it on the home page."""

from playwright.sync_api import expect

from tests.browser.live_school import TEACHER
from tests.browser.steps import follow, look, press
from tests.browser.tabs import PHONE
from tests.school import in_paris


def look_wide_and_narrow(tab, name):
    look(tab.page, name)
    wide = tab.page.viewport_size
    tab.resize(*PHONE)
    look(tab.page, f"phone-{name}")
    tab.resize(wide["width"], wide["height"])


def test_a_teacher_copies_an_assignment_then_the_plan_and_sees_the_week(open_tab, live_school):
    class_address, join_code = live_school.new_class()
    live_school.new_student(join_code)
    practice_address = live_school.set_practice(class_address)
    live_school.new_class()
    [other_name] = live_school.sql("SELECT name FROM classes ORDER BY id DESC LIMIT 1")
    tab = open_tab(f"{class_address}/assign/marked", TEACHER)
    page = tab.page
    page.get_by_label("Title", exact=True).fill("Contrôle")
    page.locator("[name='use:double']").check()
    page.get_by_label("Opening").fill(in_paris(24 * 60))
    page.get_by_label("Deadline").fill(in_paris(25 * 60))
    press(page, "Save")
    press(page, "Confirm")
    tab.sees("Saved.")

    tab.goto(practice_address)
    follow(page, "Copy to other classes")
    other_class = page.get_by_role("group", name=other_name, exact=True)
    other_class.get_by_role("checkbox").check()
    other_class.get_by_label("Deadline").fill(in_paris(-120))
    press(page, "Copy to the ticked classes")
    tab.sees("The deadline is before the opening.")
    expect(other_class.get_by_role("checkbox")).to_be_checked()
    look_wide_and_narrow(tab, "copy-assignment")
    other_class.get_by_label("Deadline").fill(in_paris(48 * 60))
    page.get_by_role("button", name="Copy to the ticked classes").dblclick()
    tab.sees(f"Copied to: {other_name}.")
    assert live_school.sql("SELECT title FROM assignments WHERE class_id = ?", live_school.last_id("classes")) == ["TP"]

    tab.goto(f"{class_address}/settings")
    follow(page, "Copy the plan to another year")
    page.get_by_label("Name of a new class").fill("L'an prochain")
    look_wide_and_narrow(tab, "copy-plan")
    press(page, "See the new dates")
    tab.sees("stay closed until the marked work")
    tab.back()
    expect(page.get_by_label("Name of a new class")).to_have_value("L'an prochain")
    press(page, "See the new dates")
    tab.sees("New dates")
    tab.reload()
    look_wide_and_narrow(tab, "plan-preview")
    press(page, "Create the class and copy the ticked assignments")
    press(page, "Confirm")
    tab.sees("Assignments copied from")
    assert live_school.sql("SELECT count(*) FROM classes WHERE name = ?", "L'an prochain") == [1]

    tab.goto("/")
    tab.sees("Handed in: 0 of 1", "#agenda-running")
    tab.sees("Contrôle", "#agenda-coming")
    look_wide_and_narrow(tab, "agenda")
