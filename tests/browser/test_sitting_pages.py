"""The pages of a sitting, and its clock."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.live_school import EXERCISE, TEACHER
from tests.browser.steps import follow, look, press
from tests.browser.tabs import PHONE
from tests.support import DOUBLE


@pytest.fixture
def room(live_school, open_tab):
    """The teacher's tab on a new sitting, and the username of one of its two students."""
    class_address, join_code = live_school.new_class()
    username = live_school.new_student(join_code, "Martin")
    live_school.new_student(join_code, "Petit")
    teacher = open_tab(class_address, TEACHER)
    follow(teacher.page, "Set a sitting")
    teacher.page.get_by_label("Title").fill("Épreuve pratique")
    teacher.page.locator("[name='use:double']").check()
    return teacher, username


def start_and_join(teacher, student):
    press(teacher.page, "Start the sitting")
    student.page.get_by_label("Room code").fill(teacher.page.locator("#room-code").inner_text())


def test_a_student_joins_is_paused_changes_computer_and_finishes(room, open_tab):
    teacher, username = room
    look(teacher.page, "sitting-form")
    press(teacher.page, "Save")
    teacher.resize(*PHONE)
    teacher.page.get_by_role("button", name="A third more time").first.click()
    teacher.sees("Extra time: 19 min")
    expect(teacher.page.get_by_text("Only this computer can reach the site.")).to_have_css("display", "block")
    look(teacher.page, "sitting-before-start")
    first = open_tab("/", username)
    follow(first.page, "Go to the sitting")
    look(first.page, "sitting-waiting")
    start_and_join(teacher, first)
    look(first.page, "sitting-join")
    press(first.page, "Join the sitting")
    expect(first.page.locator("#time-left")).to_have_text(re.compile(r"1:1[23]:\d\d"))
    first.write_and_save(DOUBLE)
    look(first.page, "sitting-editor")

    press(teacher.page, "Pause")
    first.sees("The sitting is paused", "#clock")
    expect(first.page.locator(".cm-content")).to_be_hidden()
    expect(first.page.get_by_role("button", name="Run", exact=True)).to_be_disabled()
    press(teacher.page, "Resume")

    second = open_tab(EXERCISE, username)
    look(second.page, "sitting-elsewhere")
    press(second.page, "Ask to move to this computer")
    teacher.sees(f"the computer that shows {second.page.locator('.join-code').inner_text()}")
    look(second.page, "sitting-asking")
    look(teacher.page, "sitting-room")
    with teacher.page.context.expect_page() as projected:
        follow(teacher.page, "Project it")
    expect(projected.value.get_by_role("timer")).to_be_visible()
    look(projected.value, "sitting-code")
    projected.value.close()
    press(teacher.page, "Allow the move")
    first.sees("Only your teacher can move it here")
    second.page.locator(".course a").click()
    second.has_in_editor(DOUBLE)
    second.write(DOUBLE + "\n# The last line")
    follow(second.page, "Finish early")
    second.sees("Your drafts will be handed in")
    look(second.page, "sitting-finish")
    press(second.page, "Hand in and finish")
    second.sees("was handed in for you")
    follow(teacher.page, "Log of the sitting")
    teacher.sees("Finished early")
    look(teacher.page, "sitting-log")


def test_a_page_with_no_network_locks_at_the_bell_and_its_text_reaches_the_teacher(room, open_tab, live_school):
    teacher, username = room
    press(teacher.page, "Save")
    student = open_tab(f"/sittings/{live_school.last_id('assignments')}", username)
    start_and_join(teacher, student)
    student.page.clock.install()
    press(student.page, "Join the sitting")
    student.write_and_save("def f(n):\n    return n")
    student.network.is_cut = True
    student.write(DOUBLE)
    student.page.clock.fast_forward("56:00")
    student.sees("Time is up", "#clock")
    student.page.locator(".cm-content").click()
    student.page.keyboard.type("# Too late")
    student.has_in_editor(DOUBLE)
    student.sees("Keep this page open", "#clock")
    look(student.page, "sitting-bell-offline")

    for table in ("sittings", "seats"):
        live_school.sql(
            f"UPDATE {table} SET ends_at = datetime('now', '-7 seconds') WHERE assignment_id = ?",
            live_school.last_id("assignments"),
        )
    student.network.is_cut = False
    student.sees("counts only if your teacher accepts it")
    look(student.page, "sitting-handed-in")
    teacher.sees("The sitting is over.")
    look(teacher.page, "sitting-over")
    follow(teacher.page, "A text arrived late")
    teacher.sees("after the bell")
    look(teacher.page, "sitting-late-text")
    press(teacher.page, "Accept this text")
    teacher.sees("This text is handed in")
    assert live_school.submissions_of(username) == ["def f(n):\n    return n", DOUBLE]
    student.reload()
    follow(student.page, "Read what was handed in")
    look(student.page, "sitting-held-submission")
    follow(student.page, "Grader")
    look(student.page, "sitting-held-home")


def test_the_last_save_does_not_wait_for_the_answer_to_an_earlier_one(room, open_tab, live_school):
    teacher, username = room
    press(teacher.page, "Save")
    student = open_tab(f"/sittings/{live_school.last_id('assignments')}", username)
    start_and_join(teacher, student)
    press(student.page, "Join the sitting")
    with student.network.delaying("POST", "/drafts", only_first=True) as delay:
        student.write("def f(n):\n    return n")
        delay.wait_for_requests()
        student.write(DOUBLE)
        press(teacher.page, "Pause")
        student.sees("The sitting is paused", "#clock")
        student.page.wait_for_function("() => localStorage.length === 0", timeout=10_000)
        assert live_school.drafts_of(username)[-1] == DOUBLE
