"""A whole sitting in the form of the 2026 practical exam, from setting it to the exported marks.

Alice changes computer, Bilal has extra time, and Chloé loses the network before the bell. The server is killed once.
All is done by clicking and typing, except that the test brings the stored bells nearer. The server then rings them.
"""

import contextlib
import json
import re
import signal
import sqlite3
import subprocess
import zipfile
from dataclasses import dataclass

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.conftest import watched_context
from tests.browser.network import network_to
from tests.browser.steps import answer, follow, join, log_in, look, open_class, press, type_keys, write_in
from tests.browser.tabs import PHONE, ChromiumTab
from tests.processes import GRADER, GRADER_WITH_SHORTCUTS
from tests.support import ROOT, serving, until

TITLE = "Épreuve pratique"
WAITING = "Waiting to be marked"
RIGHT_MAIN = (ROOT / "reference/velos/solution/main.py").read_text()
RIGHT_TRIPS = (ROOT / "reference/velos/solution/trajets.py").read_text()
# Of the three wrong programs, these tests miss the one for which a trip of no length lasts a day.
MIDNIGHT_TESTS = 'from trajets import duree\nassert duree("23:50", "00:15") == 25\n'
ALL_TESTS = MIDNIGHT_TESTS + 'assert duree("09:30", "09:30") == 0\n'
COMMENT = "Et pourquoi 24 heures ?"


@dataclass(frozen=True)
class Student:
    """What a student explains, the keys with which the teacher marks it, and the points that they must get."""

    first_name: str
    last_name: str
    explanation: str
    marking_keys: str
    automatic_points: float
    hand_points: float

    @property
    def name(self):
        return f"{self.first_name} {self.last_name}"

    @property
    def mark(self):
        return self.automatic_points + self.hand_points


# The automatic points are, in order: the value (2), the choice (2), the function (4), the tests (3) and the bug (4).
# The others are the checkpoint (2), the rubric's first item (2, which the teacher lowers to 1.5) and its second (1).
ALICE = Student("Alice", "Abadie", "Ceux qui passent minuit.", "1", 2 + 2 + 4 + 3 + 4, 2 + 1.5 + 0)
BILAL = Student("Bilal", "Boyer", "Après minuit, il manque un jour : 24 h.", "12", 2 + 0 + 4 + 2 + 4, 0 + 1.5 + 1)
CHLOE = Student("Chloé", "Colin", "Il faut ajouter un jour.", "2", 0 + 2 + 4 + 0 + 0, 0 + 0 + 1)
STUDENTS = [ALICE, BILAL, CHLOE]
MARKS = ["18.5", "14.5", "7"]


class Room:
    """A real server, and computers that each have their own network to it."""

    def __init__(self, chromium, folder, stack):
        self.chromium, self.folder, self.stack = chromium, folder, stack
        self.servers = stack.enter_context(contextlib.ExitStack())
        self.start_server(port=0)

    def start_server(self, port):
        self.server = self.servers.enter_context(serving(self.folder, "--port", port, command=GRADER_WITH_SHORTCUTS))

    @contextlib.contextmanager
    def server_killed(self):
        self.server.process.kill()
        assert self.server.process.wait() == -signal.SIGKILL
        yield
        self.start_server(port=self.server.url.rpartition(":")[2])

    def computer(self, **options):
        network = self.stack.enter_context(network_to(self.server.url))
        return ChromiumTab(self.stack.enter_context(watched_context(self.chromium, network.url, **options)), network)

    def bring_bells_nearer(self, seconds_left):
        """Moves all the bells by one amount, so that the next one rings in that many seconds."""
        with contextlib.closing(sqlite3.connect(self.folder / "data/grader.sqlite3", timeout=60)) as database, database:
            to_next_bell = "SELECT min(strftime('%s', ends_at)) - strftime('%s') FROM seats WHERE NOT is_collected"
            [seconds] = database.execute(to_next_bell).fetchone()
            for table in ("sittings", "seats"):
                moving = f"UPDATE {table} SET ends_at = datetime(ends_at, ?) WHERE ends_at > datetime('now')"
                database.execute(moving, [f"{seconds_left - seconds} seconds"])


@pytest.fixture
def room(chromium, tmp_path):
    with contextlib.ExitStack() as stack:
        yield Room(chromium, tmp_path, stack)


@pytest.mark.long
def test_a_whole_sitting_gives_the_marks_that_were_worked_out(room):
    assert [f"{student.mark:g}" for student in STUDENTS] == MARKS
    teacher, alice, bilal, chloe = (room.computer() for _person in range(4))
    set_the_sitting(room, teacher, [alice, bilal, chloe])
    start_and_join(teacher, [alice, bilal, chloe])
    answer_the_first_questions(alice, bilal, chloe)
    validate_a_checkpoint_from_a_phone(room, alice)
    kill_the_server_while_they_type(room, teacher, alice, bilal)
    alice = change_computer(room, teacher, alice)
    lose_the_network_before_the_bell(room, alice, chloe)
    work_on_in_extra_time(room, bilal, chloe)
    accept_the_late_text(teacher, chloe)
    see_that_the_marks_wait(teacher)
    mark_with_names_hidden(teacher)
    lower_a_rubric_item(teacher)
    refuse_the_other_checkpoints(teacher)
    release_the_scores(teacher, [alice, bilal, chloe])
    export_the_marks(teacher)
    grade_the_zip_again(teacher, room.folder / "papers")
    open_the_pages_to_print(teacher)
    read_the_log(teacher)


def set_the_sitting(room, teacher, tabs):
    page = teacher.page
    join_code = open_class(page, room.server, "Tle NSI")
    for student, tab in zip(STUDENTS, tabs, strict=True):
        join(tab.page, join_code, student.name)
    follow(page, "Tle NSI")
    follow(page, "Set a sitting")
    page.get_by_label("Title").fill(TITLE)
    page.get_by_text("Mock exams").click()
    page.get_by_role("checkbox", name="Bikes for hire").check()
    page.get_by_label("Length, in minutes").fill("60")
    page.get_by_label("Hold back the scores").check()
    press(page, "Save")
    page.locator(".candidates li", has_text=BILAL.last_name).get_by_role("button", name="A third more time").click()
    teacher.sees("Extra time: 20 min")


def start_and_join(teacher, tabs):
    press(teacher.page, "Start the sitting")
    room_code = teacher.page.locator("#room-code").inner_text()
    for student, tab in zip(STUDENTS, tabs, strict=True):
        follow(tab.page, "Grader")
        tab.page.get_by_label("Room code").fill(room_code)
        press(tab.page, "Join the sitting")
        time_left = r"^1:[12]\d:\d\d$" if student is BILAL else r"^5\d:\d\d$"
        expect(tab.page.get_by_role("timer")).to_have_text(re.compile(time_left))
    teacher.sees("Joined: 3 of 3")


def asked_minutes(tab):
    """Each student is asked about another time of day."""
    call = tab.page.locator("#question-minutes pre").inner_text()
    hours, minutes = re.search(r"(\d\d):(\d\d)", call).groups()
    return 60 * int(hours) + int(minutes)


def answer_the_first_questions(alice, bilal, chloe):
    for tab, error, option in [
        (alice, 0, "a list of dictionaries"),
        (bilal, 0, "a list of lists"),
        (chloe, 60, "a list of dictionaries"),
    ]:
        answer(tab.page, "minutes").fill(str(asked_minutes(tab) + error))
        tab.page.get_by_role("checkbox", name=option).check()
    press(bilal.page, "Submit")
    bilal.sees("You will see its result when your teacher releases the scores.", "#result")
    shows_no_score(bilal)


def shows_no_score(tab):
    assert not re.search(r"\d%|\d\s/\s\d|Passed|Wrong", tab.page.locator("main").inner_text())


def validate_a_checkpoint_from_a_phone(room, alice):
    width, height = PHONE
    phone = room.computer(viewport={"width": width, "height": height}, has_touch=True)
    phone.goto("/")
    log_in(phone.page, "odile.prof")
    follow(phone.page, "Tle NSI")
    follow(phone.page, TITLE)
    write_in(alice.page, "main.py", RIGHT_MAIN)
    press(alice.page, "Call the teacher to check")
    call = phone.page.locator("[data-call]", has_text=ALICE.name)
    call.get_by_text("Current draft").tap()
    expect(call).to_contain_text("departs.get(station, 0) + 1")
    look(phone.page, "whole-sitting-phone")
    call.get_by_role("button", name="Validate the checkpoint").tap()
    alice.sees("This checkpoint is validated.")
    phone.close()


def kill_the_server_while_they_type(room, teacher, alice, bilal):
    with room.server_killed():
        answer(alice.page, "tests").fill(ALL_TESTS)
        answer(bilal.page, "tests").fill(MIDNIGHT_TESTS)
        alice.sees("Draft not saved", "#saved")
        teacher.sees("This is out of date")
    alice.sees("Draft saved", "#saved")
    bilal.sees("Draft saved", "#saved")
    expect(teacher.page.locator("#stale")).to_be_hidden()


def change_computer(room, teacher, old):
    new = room.computer()
    new.goto("/")
    log_in(new.page, "alice.abadie")
    press(new.page, "Ask to move to this computer")
    digits = new.page.locator(".join-code").inner_text()
    teacher.sees(f"{ALICE.name} asks to move to the computer that shows {digits}")
    press(teacher.page, "Allow the move")
    follow(new.page, "Bikes for hire")
    expect(answer(new.page, "tests")).to_have_value(ALL_TESTS)
    new.sees("This checkpoint is validated.")
    write_in(new.page, "trajets.py", RIGHT_TRIPS)
    press(new.page, "Run")
    new.sees("The examples pass", "#verdict")
    look(new.page, "whole-sitting-subject")
    old.sees("Your sitting is open on another computer.")
    old.close()
    return new


def lose_the_network_before_the_bell(room, alice, chloe):
    """Neither of them ever presses Submit."""
    answer(alice.page, "explication").fill(ALICE.explanation)
    answer(chloe.page, "explication").fill(CHLOE.explanation)
    chloe.sees("Draft saved", "#saved")
    room.bring_bells_nearer(seconds_left=25)  # Her page must hear of it, and take one text, in that time.
    chloe.sees("Less than five minutes are left.", "#clock")
    chloe.network.is_cut = True
    write_in(chloe.page, "main.py", RIGHT_MAIN)
    chloe.sees("Draft not saved", "#saved")
    answer(chloe.page, "explication").click()  # That is far down the subject.
    chloe.sees("Time is up.", "#clock")
    chloe.has_on_screen("#clock-bell")
    write_in(chloe.page, "trajets.py", RIGHT_TRIPS)  # The page is locked, so this earns nothing.
    alice.sees("was handed in for you")
    alice.sees("stay closed until everybody has finished")


def work_on_in_extra_time(room, bilal, chloe):
    expect(bilal.page.get_by_role("timer")).to_have_text(re.compile(r"^1\d:\d\d$"))
    write_in(bilal.page, "main.py", RIGHT_MAIN)
    write_in(bilal.page, "trajets.py", RIGHT_TRIPS)
    answer(bilal.page, "explication").fill(f"{BILAL.explanation} Signé {BILAL.name}")
    bilal.sees("Draft saved", "#saved")
    room.bring_bells_nearer(seconds_left=2)
    chloe.network.is_cut = False
    chloe.sees("counts only if your teacher accepts it")
    bilal.sees("was handed in for you")


def accept_the_late_text(teacher, chloe):
    teacher.sees("The sitting is over.")
    follow(teacher.page, "A text arrived late")
    teacher.sees("departs.get(station, 0) + 1", ".changes")
    press(teacher.page, "Accept this text")
    teacher.sees("This text is handed in")
    chloe.reload()
    chloe.sees("Your teacher has accepted your text")


def download(tab, label):
    with tab.page.expect_download() as started:
        follow(tab.page, label)
    return started.value.path()


def exported_rows(teacher):
    lines = download(teacher, "CSV for French Excel").read_text("utf-8-sig").splitlines()
    return [line.split(";") for line in lines[1:]]


def shown_marks(teacher):
    return teacher.page.locator("table.grid tbody td:nth-child(2)")


def see_that_the_marks_wait(teacher):
    def are_all_graded():
        teacher.reload()
        return shown_marks(teacher).all_inner_texts() == [WAITING] * 3

    follow(teacher.page, "Marks")
    until(are_all_graded)
    look(teacher.page, "whole-sitting-gradebook")
    assert exported_rows(teacher) == [[student.last_name, student.first_name, WAITING] for student in STUDENTS]
    follow(teacher.page, TITLE)


def mark_with_names_hidden(teacher):
    page = teacher.page
    follow(page, "Mark with names hidden explication")
    for waiting_count in (3, 2, 1):
        expect(page.locator("#progress")).to_have_text(f"Still to mark: {waiting_count} of 3")
        expect(page.locator("#total")).to_have_text("Unmarked")
        shown = page.content()
        assert not [student for student in STUDENTS if student.first_name in shown or student.last_name in shown]
        [student] = [student for student in STUDENTS if student.explanation in page.locator("#written").inner_text()]
        type_keys(page, *student.marking_keys)
        if student is ALICE:
            type_keys(page, "c")
            page.keyboard.type(COMMENT)
            type_keys(page, "Escape")
            look(page, "whole-sitting-marking")
        type_keys(page, "u")
    expect(page.locator("#progress")).to_have_text("Nothing left to mark")


def lower_a_rubric_item(teacher):
    teacher.press("Change the rubric")
    teacher.page.locator("#rubric").get_by_label("Points").first.fill("1,5")
    press(teacher.page, "Save the rubric")
    teacher.sees("Before this is done")
    look(teacher.page, "whole-sitting-rubric-change")
    press(teacher.page, "Confirm")
    follow(teacher.page, TITLE)
    expect(shown_marks(teacher)).to_have_text([MARKS[0], WAITING, WAITING])


def refuse_the_other_checkpoints(teacher):
    teacher.sees("Checkpoints that nobody validated: 2.")
    press(teacher.page, "Give them no point")
    press(teacher.page, "Confirm")
    expect(shown_marks(teacher)).to_have_text(MARKS)


def release_the_scores(teacher, tabs):
    for tab in tabs:
        follow(tab.page, "Grader")
        tab.sees("Score held back")
        shows_no_score(tab)
        follow(tab.page, "What was handed in")
        follow(tab.page, "Read what was handed in")
        tab.sees("when your teacher releases the scores")
        shows_no_score(tab)
        assert COMMENT not in tab.page.content()
    follow(teacher.page, "Supervise the sitting")
    press(teacher.page, "Release the scores")
    teacher.sees("The scores were released")
    alice = tabs[0]
    alice.reload()
    alice.sees(COMMENT, "#hand-marks")
    assert "Your teacher marks this answer." not in alice.page.content()
    look(alice.page, "whole-sitting-returned")
    for tab, mark in zip(tabs, MARKS, strict=True):
        follow(tab.page, "Grader")
        expect(tab.page.get_by_role("heading", name=TITLE)).to_have_text(f"{TITLE} {mark} / 20")


def export_the_marks(teacher):
    follow(teacher.page, "Results and marking")
    look(teacher.page, "whole-sitting-results")
    assert [row[2] for row in exported_rows(teacher)] == [mark.replace(".", ",") for mark in MARKS]
    with download(teacher, "Workbook (xlsx)").open("rb") as workbook:
        _headings, *rows = load_workbook(workbook).active.values
    assert rows == [(student.last_name, student.first_name, student.mark) for student in STUDENTS]


def grade_the_zip_again(teacher, folder):
    with teacher.page.expect_download() as started:
        follow(teacher.page, "All papers (zip)")
        if "/tasks/" in teacher.page.url:  # The machine is busy.
            follow(teacher.page, "Download the zip")
            teacher.back()
    with zipfile.ZipFile(started.value.path()) as papers:
        papers.extractall(folder)
    headings, *rows = load_workbook(folder / "summary.xlsx").active.values
    for student, row in zip(STUDENTS, rows, strict=True):
        cells = dict(zip(headings, row, strict=True))
        assert (cells["Last name"], cells["Mark out of 20"]) == (student.last_name, student.mark)
        command = [*GRADER, "grade", "velos", cells["Folder"], "--seed", str(cells["Variant"]), "--json"]
        graded = subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
        assert 20 * json.loads(graded.stdout)["score"] == pytest.approx(student.automatic_points)


def open_the_pages_to_print(teacher):
    follow(teacher.page, "Papers to print")
    printed = teacher.page.locator(".student-work")
    expect(printed.locator("thead strong")).to_have_text([f"{mark} / 20" for mark in MARKS])
    expect(printed).to_contain_text([student.explanation for student in STUDENTS])
    look(teacher.page, "whole-sitting-papers")


def read_the_log(teacher):
    follow(teacher.page, TITLE)
    follow(teacher.page, "Supervise the sitting")
    follow(teacher.page, "Log of the sitting")
    for student, event in [
        (ALICE, "Moved the seat to this computer"),
        (BILAL, "The draft was handed in"),
        (CHLOE, "Accepted a late text"),
    ]:
        expect(teacher.page.locator(".events tr", has_text=student.name).filter(has_text=event)).to_have_count(1)
    look(teacher.page, "whole-sitting-log")
