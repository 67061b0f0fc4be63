from playwright.sync_api import expect

from tests.browser.steps import look, press
from tests.browser.test_authoring import create, fill, start

SOLUTION = "def majeur(age):\n    return bool(age >= 18 or False)\n"
CASES = 'from grader.cases import show\nshow("majeur(5)")\nshow("majeur(30)")\n'


def test_a_teacher_adds_the_cases_that_kill_mutants_one_click_each(computer, server):
    teacher = computer()
    start(teacher, server)
    create(teacher)
    fill(teacher, "starter.py", "def majeur(age):\n    ...\n")
    fill(teacher, "solution.py", SOLUTION)
    fill(teacher, "cases.py", CASES)
    press(teacher, "Try mutants")
    buttons = teacher.get_by_role("button", name="Add this case")
    expect(buttons).to_have_count(2)
    look(teacher, "killing-cases")

    fill(teacher, "cases.py", CASES + "# Just typed\n")
    buttons.first.dblclick()
    expect(teacher.locator("#live")).to_contain_text("Added to cases.py")
    expect(buttons).to_have_count(1)
    teacher.set_viewport_size({"width": 360, "height": 740})
    look(teacher, "killing-cases-phone")
    buttons.click()
    expect(buttons).to_have_count(0)
    teacher.reload()
    text = teacher.locator('[name="file:cases.py"]').input_value()
    assert (text.count("age=18"), text.count("age=17"), text.count("# Just typed")) == (1, 1, 1)
