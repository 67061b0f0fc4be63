import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, join, look, open_class, press, submit
from tests.support import BOTH_SANDBOXES, build_wasi, bundled, serving, without_native_sandbox

KRUSKAL = bundled("kruskal")
WRONG = KRUSKAL.read("attempts/wrong.no-merge.py")


pytestmark = BOTH_SANDBOXES


@pytest.fixture
def server(kind, chromium, tmp_path):
    """Runs the real command, with none of the tests' shortcuts."""
    if kind == "wasi":
        build_wasi()
    with serving(tmp_path, env=without_native_sandbox(tmp_path) if kind == "wasi" else None) as started:
        yield started
        # Only a server that has just graded is sure to have a WASI worker.
        commands = [" ".join(each.cmdline()) for each in psutil.Process(started.process.pid).children()]
        assert commands and all(kind in each for each in commands)


def test_from_the_one_time_link_to_the_teachers_table(computer, server):
    teacher, student = computer(), computer()
    join(student, open_class(teacher, server))
    student.get_by_text("Project: mazes").click()
    follow(student, "A maze by merging zones")
    expect(student.locator(".preamble .listing")).to_be_hidden()
    student.evaluate("window.neverReloaded = true")
    submit(student, WRONG, "Wrong result")
    submit(student, KRUSKAL.solution, "Passed")
    assert student.evaluate("window.neverReloaded")
    expect(student.locator("#history li")).to_have_count(2)
    look(student, "solved")

    teacher.reload()
    look(teacher, "class")
    row = teacher.get_by_role("row", name="Martin Léa")
    row.get_by_role("link", name="✓ 100% (2)").click()
    expect(teacher.locator(".history .badge")).to_contain_text(["Passed", "Wrong result"])
    teacher.locator(".history li", has_text="Wrong result").get_by_role("link").first.click()
    expect(teacher.locator(".listing")).to_contain_text("def labyrinthe")
    expect(teacher.locator("#verdict")).to_contain_text("Wrong result")
    look(teacher, "submission")


def test_the_form_works_with_javascript_off(computer, server):
    student = computer(java_script_enabled=False)
    join(student, open_class(computer(), server))
    student.get_by_text("Project: mazes").click()
    follow(student, "A maze by merging zones")
    student.get_by_label("Your program").fill(KRUSKAL.solution)
    press(student, "Submit")
    expect(student.locator("#verdict")).to_contain_text("Passed")
    expect(student.get_by_label("Your program")).to_have_value(KRUSKAL.solution)
