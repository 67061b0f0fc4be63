"""Tabs and questions, in the student's browser."""

import pytest
from playwright.sync_api import expect

from grader.exercise import archives, paper_files
from grader.exercise.paper import Paper
from tests import lab
from tests.browser.conftest import watched_context
from tests.browser.live_school import TEACHER, LiveSchool
from tests.browser.network import network_to
from tests.browser.steps import answer, log_in, look, press, write_in
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.support import serving, until, write_exercise

LAB = "/exercises/lab"
PHONE = {"width": 380, "height": 640}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    write_exercise(folder / "mine/double")
    lab.write_folder(folder / "mine/lab", lab.LAB)
    lab.write_folder(folder / "mine/quiz", lab.QUIZ)
    with serving(folder, "--exercises", "mine", command=GRADER_WITH_SHORTCUTS) as started:
        yield LiveSchool(started, folder)


@pytest.fixture
def student(site):
    return site.new_student()


@pytest.fixture
def network(site):
    with network_to(site.url) as relay:
        yield relay


@pytest.fixture
def page(chromium, network, student):
    with watched_context(chromium, network.url) as context:
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(LAB)
        log_in(page, student)
        expect(page.get_by_role("tablist")).to_be_visible()
        yield page


def editor(page):
    return page.locator(".cm-content:visible")


def expect_draft(site, student, is_expected):
    until(lambda: any(is_expected(Paper.unpacked(code)) for code in site.drafts_of(student)[-1:]))


def test_a_lab_is_done_in_tabs_and_questions(page, site, student):
    page.get_by_role("tab", name="main.py").press("ArrowLeft")
    expect(page.get_by_role("tab", name="mesures.csv")).to_be_focused()
    expect(page.get_by_role("tabpanel")).to_contain_text("Only the start of this file")
    look(page, "paper-data")
    write_in(page, "outils.py", lab.FAILING_TOOLS)
    write_in(page, "main.py", lab.MAIN)
    press(page, "Run")
    page.locator("#result .message").get_by_role("button", name="outils.py, line 3").click()
    expect(page.get_by_role("tab", name="outils.py")).to_have_attribute("aria-selected", "true")
    expect(page.locator(".cm-line.marked:visible")).to_contain_text("absent")
    page.get_by_role("button", name="Step through it").first.click()
    expect(page.locator(".replay .file-name:visible")).to_have_text("main.py")
    press(page, "Next step")
    expect(page.locator(".replay .file-name:visible")).to_have_text("outils.py")
    expect(page.locator(".replay li.marked:visible")).to_contain_text("total = a + b")
    look(page, "paper-error")
    page.locator("#line").fill("f(2)")
    page.keyboard.press("Enter")
    expect(page.locator("#exchanges").get_by_role("button", name="outils.py, line 3")).to_be_visible()

    write_in(page, "outils.py", lab.TOOLS)
    page.get_by_role("checkbox", name="texte").check()
    for name in ("sortie", "essais", "pourquoi"):
        answer(page, name).fill(lab.ANSWERS[name])
    answer(page, "valeur").fill("2,5")
    expect(page.locator("#question-valeur")).to_contain_text("2.5, and not 2,5")
    press(page, "Submit")
    expect(page.locator("#result")).to_contain_text("Nothing was submitted")
    expect(answer(page, "valeur")).to_be_focused()
    assert not site.submissions_of(student)
    answer(page, "valeur").fill(lab.VALUE)
    expect(page.locator("#question-valeur-error")).to_be_empty()
    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text("80% graded automatically")
    look(page, "paper-result")
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    look(page, "paper-phone")

    page.context.clear_cookies()
    page.goto(f"/submissions/{site.last_id('submissions')}")
    log_in(page, TEACHER)
    page.get_by_label("A comment for the student").fill("Bien vu.")
    page.get_by_label("File", exact=True).select_option("outils.py")
    page.get_by_label("Line (optional)").fill("2")
    press(page, "Add the comment")
    expect(page.locator('[data-file="outils.py"] .comment')).to_have_text("Bien vu.")
    look(page, "paper-submission-phone")
    page.locator(".crumbs a").last.click()
    look(page, "paper-attempts-phone")


def test_the_editor_stays_beside_the_last_question(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    answer(page, "pourquoi").fill("Parce que.")
    expect(editor(page)).to_be_in_viewport(ratio=0.9)
    press(page, "Submit")
    expect(page.locator("#result .message").first).to_be_in_viewport()


def test_answers_outlast_a_cut_network_and_are_downloaded_without_it(page, network, site, student):
    network.is_cut = True
    write_in(page, "outils.py", lab.TOOLS)
    page.get_by_role("checkbox", name="texte").check()
    answer(page, "pourquoi").fill("Parce que.")
    expect(page.locator("#question-pourquoi")).to_contain_text("Draft not saved")
    typed = Paper(lab.STARTER | {"outils.py": lab.TOOLS}, {"choix": (lab.ODD_OPTION,), "pourquoi": "Parce que."})
    page.get_by_text("File and earlier drafts").click()
    with page.expect_download() as download:
        press(page, "Download")
    assert paper_files.read(archives.unpacked(download.value.path().read_bytes())) == typed
    expect(page.locator("#result")).to_contain_text("but not the data files")

    page.goto("about:blank")
    network.is_cut = False
    page.goto(LAB)
    expect(answer(page, "pourquoi")).to_have_value("Parce que.")
    expect(page.get_by_role("checkbox", name="texte")).to_be_checked()
    expect_draft(site, student, typed.__eq__)
    page.get_by_text("File and earlier drafts").click()
    with page.expect_download() as download:
        press(page, "Download")
    assert archives.unpacked(download.value.path().read_bytes())["mesures.csv"].decode() == lab.LAB["mesures.csv"]


def test_uploads_fill_the_fields_and_a_locked_page_takes_no_typing(page, site, student):
    def load(name, content):
        page.locator("[name=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    answer(page, "sortie").fill("12")
    load("outils.py", lab.TOOLS.encode())
    expect(editor(page)).to_contain_text("return a + b")
    load("answers.json", b'{"choix": ["un entier"]}')
    expect(page.get_by_role("checkbox", name="un entier")).to_be_checked()
    expect(answer(page, "sortie")).to_have_value("")
    load("lab.zip", archives.packed({"main.py": b"", "données.py": b"x = 1", "answers.json": b'{"ancienne": "Oui"}'}))
    expect(page.get_by_role("tab", name="données.py")).to_be_visible()
    expect(answer(page, "ancienne")).to_have_value("Oui")
    look(page, "paper-changed")

    def type_everywhere(text):
        page.get_by_role("checkbox", name="une liste").click(force=True)
        for field in (answer(page, "valeur"), editor(page)):
            field.focus()
            page.keyboard.type(text)

    page.evaluate("import('/static/editor_page.js').then((script) => script.lock())")
    type_everywhere("1")
    page.evaluate("import('/static/editor_page.js').then((script) => script.unlock())")
    type_everywhere("2")
    load("outils.py", b"# Sent with the whole form")
    files = {"main.py": "2", "outils.py": "# Sent with the whole form", "données.py": "x = 1"}
    expect_draft(site, student, Paper(files, {"ancienne": "Oui", "choix": ("une liste",), "valeur": "2"}).__eq__)


def test_questions_alone_are_saved_and_submitted_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/exercises/quiz")
    page.get_by_role("checkbox", name="2").check()
    answer(page, "pourquoi").fill("Il se divise par deux.")
    expect(page.locator("#question-pourquoi")).to_contain_text("Draft saved")
    page.reload()
    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text("50% graded automatically")
    look(page, "paper-quiz-phone")
    page.goto(LAB + "/files/mesures.csv?view=1")
    look(page, "paper-data-phone")
