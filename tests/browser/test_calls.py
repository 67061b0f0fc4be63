"""Calling the teacher, who answers from a phone, and printing the papers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.live_school import TEACHER, LiveSchool
from tests.browser.steps import log_in, look, press
from tests.browser.tabs import PHONE
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.support import ROOT, serving, write_exercise
from tests.web import labs

LAB = "/exercises/lab"
LONG_LINE = "# " + "a line that is far wider than any sheet of paper, " * 6 + "the end\n"


@pytest.fixture
def server(chromium, tmp_path):
    write_exercise(tmp_path / "mine/double")
    labs.write_lab(tmp_path / "mine/lab")
    with serving(tmp_path, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as started:
        yield started


@pytest.fixture
def lesson(server, tmp_path):
    """A class that has the lab as practice, at `lesson.assignment`."""
    school = LiveSchool(server, tmp_path)
    terms = {"title": "TP 2", "opens_at": "2020-01-01T08:00", "out_of": 20, "use:lab": 1, "weight:lab": 1}
    terms |= {"hidden_cases": "never", "solution": "never", "remarks": "never"}
    school.teacher.post(f"{school.class_address}/assign/practice", action="save", **terms)
    school.assignment = f"/assignments/{school.last_id('assignments')}"
    return school


def opened(computer, path, username, **options):
    page = computer(**options)
    page.goto(path)
    log_in(page, username)
    return page


def write(page, code):
    page.locator(".cm-content").first.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def test_a_teacher_answers_calls_from_a_phone(computer, lesson):
    size = dict(zip(("width", "height"), PHONE, strict=True))
    phone = opened(computer, f"{lesson.class_address}/calls", TEACHER, viewport=size)
    asker = opened(computer, LAB, lesson.new_student(last_name="Première"))
    shower = opened(computer, LAB, lesson.new_student(last_name="Seconde"), java_script_enabled=False)

    write(asker, "typed = 'just before'")
    asker.get_by_text("Call the teacher", exact=True).click()
    asker.get_by_label("Your question").fill("Why does my function return None?")
    asker.get_by_role("button", name="Raise my hand").dblclick()
    expect(asker.locator("#hand")).to_contain_text("You are next.")
    shower.locator("#code").fill(labs.MAIN + LONG_LINE)
    shower.locator("[name='answer:guess']").fill("12")
    press(shower, "Call the teacher to check")
    expect(shower.locator("#hand")).to_contain_text("You are number 2 in the queue.")
    expect(shower.locator("#code")).to_have_value(labs.MAIN + LONG_LINE)
    expect(shower.locator("[name='answer:guess']")).to_have_value("12")
    look(asker, "call-raised")

    first, second = (phone.locator("[data-call]", has_text=name) for name in ("Première", "Seconde"))
    expect(second).to_contain_text("No. 2")
    first.get_by_text("Current draft").click()
    expect(first).to_contain_text("just before")
    look(phone, "calls-phone")
    validate = second.get_by_role("button", name="Validate the checkpoint")
    place = validate.bounding_box()
    assert place["height"] >= 44

    write(asker, "typed = 'since'\n" * 40)
    expect(first).to_contain_text("since")
    press(asker, "Lower my hand")
    expect(asker.locator("#hand")).to_contain_text("You have lowered your hand.")
    expect(first).to_contain_text("Hand lowered")
    press(asker, "Call the teacher to check")
    expect(phone.locator("[data-call]")).to_have_count(3)
    assert validate.bounding_box() == place
    expect(first.first.locator(".call-draft")).to_be_visible()

    validate.dblclick()
    expect(second).to_contain_text("Validated · Odile")
    expect(asker.locator("#hand")).to_contain_text("You are next.")
    board = opened(computer, f"{lesson.class_address}/live", TEACHER)
    look(board, "calls-live")
    board.goto(f"{lesson.class_address}/live?anonymous=on")
    expect(board.locator("#calls")).to_contain_text("No. 1")
    look(board, "calls-projected")

    press(phone, "Tidy up")
    press(phone, "Validate the checkpoint")
    expect(asker.get_by_text("This checkpoint is validated.")).to_be_visible()
    expect(board.locator("#calls")).to_have_text("Raised hands: 0")
    assert lesson.sql("SELECT answer FROM calls ORDER BY id") == [None, "validated", "validated"]
    assert lesson.sql("SELECT has_all_points FROM hand_marks") == [1, 1]
    phone.emulate_media(color_scheme="dark")
    look(phone, "calls-phone-dark")

    polls = []
    asker.on("request", lambda request: "/hand" in request.url and polls.append(request.url))
    for _renewal in range(2):  # The teacher's page asks as often as a raised hand would.
        phone.wait_for_event("request", lambda request: "/calls/queue" in request.url)
    assert polls == []

    drafts = lesson.sql("SELECT code FROM drafts")
    lesson.sql("UPDATE logins SET started_at = datetime(started_at, '-13 hours')")
    asker.get_by_text("Call the teacher", exact=True).click()
    asker.get_by_label("Your question").fill("Still here?")
    press(asker, "Raise my hand")
    expect(asker.locator("#hand [role=alert]")).to_contain_text("Your login has ended.")
    expect(asker.get_by_label("Your question")).to_have_value("Still here?")
    expect(phone.locator("#calls-error")).to_contain_text("Your login has ended")
    assert lesson.sql("SELECT code FROM drafts") == drafts


def test_each_student_starts_a_page_and_long_lines_wrap(computer, lesson):
    for last_name, line_count in (("Longue", 60), ("Brève", 0)):
        page = opened(computer, LAB, lesson.new_student(last_name=last_name))
        write(page, labs.MAIN + LONG_LINE + "x = 1\n" * line_count)
        page.locator("[name='answer:why']").fill("It doubles, " * 30 + "\nand that is all.")
        press(page, "Submit")
        expect(page.locator("#verdict")).to_contain_text("Wrong")
    lesson.new_student(last_name="Absente")

    page = opened(computer, lesson.assignment, TEACHER)
    with page.expect_download() as download:
        page.get_by_role("link", name="All papers (zip)").click()
        if "/tasks/" in page.url:  # The machine is busy.
            page.get_by_role("link", name="Download the zip").click()
    assert re.fullmatch(r"nsi-\d+-tp-2\.zip", download.value.suggested_filename)
    page.goto(f"/tasks/{lesson.last_id('class_tasks')}")
    look(page, "papers-zip")
    page.goto(f"{lesson.assignment}/papers")
    look(page, "papers")
    page.emulate_media(media="print")
    assert page.locator(".listing").evaluate_all("all => all.every((box) => box.scrollWidth <= box.clientWidth)")
    pdf = page.pdf(path=ROOT / "screenshots/papers.pdf", format="A4", prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 4
