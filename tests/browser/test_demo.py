import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, log_in, look, press, submit, write
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.support import ROOT, bundled, serving, until


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with serving(folder, "--demo", command=GRADER_WITH_SHORTCUTS) as started:
        yield started
    assert not (folder / "data").exists()


def logged_in(page, server, role):
    page.goto("/")
    log_in(page, *until(lambda: re.search(rf"(?m)^ +{role} +(\S+) +(\S+)$", server.log.read_text())).groups())
    return page


def test_every_teachers_page_with_the_demo_class(computer, server):
    teacher = logged_in(computer(), server, "teacher")
    look(teacher, "demo-home")
    walk = (
        "invented; Set marked work; Live; Students; Import a class list; Students; Project, renew; Students; Aulne; "
        "Settings; Marks; Who changed; Marks; Test on arrays; Column for Pronote; Test on arrays; Programs that are; "
        "Test on arrays; Change the terms; Marks; Test on arrays; 4.5"
    )
    for link in walk.split("; "):
        follow(teacher, re.compile(re.escape(link)))
        look(teacher, "demo-" + re.sub(r"\W+", "-", link.lower()))
    follow(teacher, "invented")
    teacher.get_by_role("link", name="(3)").first.click()
    look(teacher, "demo-timeline")
    teacher.locator(".timeline a").last.click()
    look(teacher, "demo-submission")

    phone = logged_in(computer(viewport={"width": 380, "height": 700}, color_scheme="dark"), server, "teacher")
    for link in ("invented", "Live", "Marks", "Test on arrays", "Change the terms", "Settings"):
        follow(phone, link)
        look(phone, "demo-phone-" + link.split()[0].lower())


def test_the_board_updates_by_itself(computer, server):
    teacher, student = logged_in(computer(), server, "teacher"), logged_in(computer(), server, "student")
    follow(teacher, "invented")
    follow(teacher, "Live")
    teacher.get_by_label("Hide names").check()
    press(teacher, "Show")
    done = teacher.locator("[data-stage=done] .count")
    before = int(done.inner_text())
    teacher.locator(".group summary").first.click()
    look(teacher, "demo-projector")
    student.goto("/exercises/kruskal")
    submit(student, bundled("kruskal").solution, "Passed")
    expect(done).to_have_text(str(before + 1))


# After the home page, each of these is a link to follow, or with `!` a button to press.
COURSE_WALK = (
    "Library; Your exercises; Chapters and search; Revision before the test; Library; !Search; Library; Trees; "
    "Grader; invented; Give a chapter; Conditions; Choose the exercises; Students; Students' sheets; Students; Aulne; "
    "Sheet: progress; Grader; Conditions; Copy to other classes; invented; Copy the plan; Guide; Your first lesson"
)


@pytest.mark.long
@pytest.mark.parametrize(("device", "width", "scheme"), [("desk", 1360, "light"), ("phone", 380, "dark")])
def test_the_course_and_the_week_with_the_demo_class(computer, server, device, width, scheme):
    screen = {"viewport": {"width": width, "height": 800}, "color_scheme": scheme}
    teacher = logged_in(computer(**screen), server, "teacher")
    for list_name in ("running", "waiting", "coming"):
        expect(teacher.locator(f"#agenda-{list_name} li").first).to_be_visible()
    look(teacher, f"course-{device}-home")
    seen = {teacher.url}
    for name in COURSE_WALK.split("; "):
        press(teacher, name[1:]) if name.startswith("!") else follow(teacher, re.compile(re.escape(name)))
        teacher.wait_for_load_state()
        if teacher.url not in seen:
            seen.add(teacher.url)
            look(teacher, f"course-{device}-{len(seen):02}-" + re.sub(r"\W+", "-", name.lower()))

    teacher.goto("/classes/1/plan")
    teacher.get_by_label("Name of a new class").fill("Next year")
    press(teacher, "See the new dates")
    expect(teacher.get_by_text("Untick what you do not want to copy")).to_be_visible()
    look(teacher, f"course-{device}-plan")

    student = logged_in(computer(**screen), server, "student")
    expect(student.locator("#to-do .primary")).to_be_visible()
    look(student, f"course-{device}-student")
    for slug in ("tri-par-insertion", "inserer-un-maillon", "inserer-dans-un-abr", "plus-court-chemin"):
        student.goto(f"/exercises/{slug}")
        write(student, next(attempt.source for attempt in bundled(slug).attempts if attempt.verdict == "wrong"))
        press(student, "Run")
        student.get_by_role("button", name="Step through it").first.click()
        student.locator(".stepper:has(.replay) [type=range]").fill("3")
        expect(student.locator(".replay .picture:visible")).to_have_count(1)
        look(student, f"course-{device}-{slug}")


def test_each_sheet_prints_on_a_page_of_its_own(computer, server):
    teacher = logged_in(computer(), server, "teacher")
    teacher.goto("/classes/1/sheets")
    printed = teacher.pdf(format="A4", path=ROOT / "screenshots/sheets.pdf")
    assert len(re.findall(rb"/Type /Page\b", printed)) == teacher.locator(".sheet").count() == 18
