"""What goes wrong in a room: a double click, a reload, Back, a second tab, an expired login and a cut network."""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browser.live_school import TEACHER
from tests.browser.steps import follow, look, press
from tests.browser.tabs import PHONE, ChromiumTab
from tests.support import DOUBLE


@dataclass
class Room:
    """A sitting that has started, and its one student, who is asked for the room code."""

    teacher: ChromiumTab
    student: ChromiumTab
    username: str

    def join(self):
        self.student.page.get_by_label("Room code").fill(self.teacher.page.locator("#room-code").inner_text())
        button(self.student, "Join the sitting").dblclick()
        self.student.has_in_editor("# Start here")


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def room(live_school, open_tab):
    class_address, join_code = live_school.new_class()
    username = live_school.new_student(join_code, "Martin")
    teacher = open_tab(class_address, TEACHER)
    follow(teacher.page, "Set a sitting")
    teacher.page.get_by_label("Title").fill("Épreuve pratique")
    teacher.page.locator("[name='use:double']").check()
    press(teacher.page, "Save")
    button(teacher, "Start the sitting").dblclick()
    teacher.sees("Room code")
    return Room(teacher, open_tab("/", username), username)


def logged(live_school, kind):
    counting = "SELECT count(*) FROM sitting_events WHERE assignment_id = ? AND kind = ?"
    return live_school.sql(counting, live_school.last_id("assignments"), kind)[0]


def test_a_teachers_double_click_or_second_tab_acts_once(room, live_school):
    teacher = room.teacher
    other_tab = teacher.new_tab()
    other_tab.page.goto(teacher.page.url)
    with teacher.network.delaying("GET", other_tab.page.url.removeprefix(teacher.network.url) + "?stage"):
        button(teacher, "Add for all").dblclick()
        teacher.sees("60 min left")
        press(other_tab.page, "Add for all")
        expect(other_tab.page.locator("main > [role=alert].bad")).to_be_visible()
    assert logged(live_school, "time_added") == 1

    methods = []
    other_tab.page.on("request", lambda request: methods.append(request.method))
    press(teacher.page, "Pause")
    expect(button(other_tab, "Resume")).to_be_visible()
    assert "POST" not in methods

    # With a quick server, the second click of a double click falls on the next page.
    teacher.page.wait_for_load_state()
    button(teacher, "Resume").hover()
    teacher.page.mouse.down(click_count=2)
    teacher.page.mouse.up(click_count=2)
    teacher.reload()
    teacher.back()
    expect(button(teacher, "Resume")).to_be_visible()
    assert logged(live_school, "resumed") == 0


def test_a_teacher_whose_login_has_expired_comes_back_to_the_room(room, live_school):
    teacher = room.teacher
    press(teacher.page, "Log out")
    teacher.goto(f"/assignments/{live_school.last_id('assignments')}/sitting")
    teacher.log_in(TEACHER)
    live_school.expire_last_login()
    teacher.sees("This is out of date")
    press(teacher.page, "Pause")
    teacher.sees("Your login has ended, so this was not stored.")
    teacher.log_in(TEACHER)
    expect(button(teacher, "Pause")).to_be_visible()


def test_a_student_reloads_opens_a_second_tab_strays_and_goes_back_after_finishing(room, live_school):
    student = room.student
    room.join()
    student.write(DOUBLE)
    student.reload()
    student.has_in_editor(DOUBLE)
    other_tab = student.new_tab()
    other_tab.goto("/scratch")
    other_tab.sees("During a sitting, the rest of the site is closed.")
    look(other_tab.page, "sitting-closed")
    follow(other_tab.page, "Back to the sitting")
    other_tab.sees("Finish early")
    look(other_tab.page, "sitting-exercises")
    follow(other_tab.page, "Double")
    other_tab.has_in_editor(DOUBLE)

    follow(student.page, "Finish early")
    button(student, "Hand in and finish").dblclick()
    student.sees("was handed in for you")
    other_tab.sees("was handed in for you")
    student.back()
    student.sees("was handed in for you")
    assert live_school.submissions_of(room.username) == [DOUBLE]
    follow(room.teacher.page, "Live")
    look(room.teacher.page, "sitting-live")
    follow(room.teacher.page, "Supervise the sitting")
    room.teacher.sees("Joined: 1 of 1")


def test_a_student_is_told_of_a_cut_network_and_of_an_expired_login_and_goes_on(room, live_school):
    student = room.student
    student.network.is_cut = True
    student.sees("The server does not answer", "#clock")
    student.network.is_cut = False
    room.join()
    live_school.expire_last_login()
    student.write(DOUBLE)
    student.sees("Your login has ended", "#clock")
    assert not student.shows("#clock-offline")
    look(student.page, "sitting-logged-out")
    student.page.locator("#clock").get_by_role("link", name="Log in").click()
    student.log_in(room.username)
    student.has_in_editor(DOUBLE)


def test_the_pages_fit_a_dark_phone_in_french(room):
    teacher, student = room.teacher, room.student
    room.join()
    student.write(DOUBLE)
    press(student.page, "Run")
    student.sees("The examples pass")
    student.press("Call the teacher")
    press(student.page, "Raise my hand")
    student.sees("Your hand is raised.")
    for tab in (teacher, student):
        tab.resize(*PHONE)
        tab.page.emulate_media(color_scheme="dark")
        follow(tab.page, "Français")
    student.sees("Temps restant")
    student.has_on_screen("#time-left")
    look(student.page, "sitting-editor-phone")
    press(teacher.page, "Pause")
    expect(student.page.locator("#clock-paused")).to_be_visible()
    expect(student.page.locator("#verdict")).to_be_hidden()
    look(student.page, "sitting-paused-phone")
    look(teacher.page, "sitting-room-phone")
    teacher.page.locator(".candidates a").click()
    look(teacher.page, "sitting-student-phone")
