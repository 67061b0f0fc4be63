import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, join, log_in, look, press, submit, write
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.remote import Remote
from tests.support import PASSWORD, bundled, serving, until

KRUSKAL = bundled("kruskal")


def attempt(slug, name):
    source = bundled(slug).read(f"attempts/{name}.py")
    return "".join(line for line in source.splitlines(True) if not line.startswith("#"))


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    """One server for these tests, each of which has a class and a student of its own."""
    with serving(tmp_path_factory.mktemp("site"), command=GRADER_WITH_SHORTCUTS) as started:
        yield started


@pytest.fixture(scope="module")
def teacher(server):
    teacher = Remote(server.url)
    teacher.enter(server.link, "Odile")
    return teacher


@pytest.fixture
def code(teacher):
    return re.search(r'class="join-code">([\w-]+)', teacher.post("/classes", name="1re NSI"))[1]


@pytest.fixture
def page(computer, code):
    """A new student's page on Kruskal. Other tests join a class by clicking; this sends the form, which is quicker."""
    student = computer()
    csrf_token = re.search(r'name="csrf_token" value="([^"]*)"', student.request.get("/join").text())[1]
    form = {"csrf_token": csrf_token, "code": code, "first_name": "Léa", "last_name": "Martin", "password": PASSWORD}
    form["is_new"] = "on"  # Her teacher's other classes have namesakes.
    assert student.request.post("/join", form=form).ok
    student.goto("/exercises/kruskal")
    return student


@pytest.fixture
def username(page):
    return page.locator("header a.private").inner_text()


def editor(page):
    return page.locator(".cm-content")


def test_a_wrong_maze_is_drawn_beside_the_expected_one(page):
    submit(page, attempt("kruskal", "wrong.neighbour-only"), "Wrong result")
    expect(page.locator(".advice")).to_contain_text("Only the neighbour changed zone")
    expected, yours = page.locator(".result > .figures figure").all()
    assert expected.bounding_box()["y"] == yours.bounding_box()["y"]
    expect(expected.locator("svg .good")).to_be_attached()
    expect(yours.locator("svg .bad")).to_be_attached()
    look(page, "maze-diff")
    yours.get_by_text("As text").click()
    expect(yours.locator("pre")).to_contain_text("Walls that differ")
    page.emulate_media(color_scheme="dark")
    page.goto("/language/fr?next=/exercises/kruskal")
    page.get_by_role("button", name="Exécuter").click()
    expect(page.locator("#verdict")).to_contain_text("Résultat faux")
    look(page, "maze-diff-dark")


def test_the_line_at_fault_is_marked_and_pythons_message_stays(page):
    submit(page, "def labyrinthe(h, l):\n    lab = []\n    return lab[h]\n", "Error")
    expect(page.locator(".cm-line.marked")).to_have_text("    return lab[h]")
    expect(page.locator(".result > .python")).to_contain_text("IndexError: list index out of range")
    look(page, "error")


def test_the_animation_steps_forwards_and_back(page):
    caption = page.locator(".prompt figcaption:visible")
    expect(caption).to_contain_text("each cell is alone")
    press(page, "Next step")
    expect(caption).to_contain_text("parts zones 0 and 1")
    press(page, "Previous step")
    expect(caption).to_contain_text("each cell is alone")


def test_a_run_replays_line_by_line_with_variables_and_the_maze(page):
    write(page, KRUSKAL.solution)
    press(page, "Run")
    page.get_by_role("button", name="Step through it").first.click()
    replay = page.get_by_role("group", name="Step by step")
    line, variables = replay.locator("li.marked"), replay.locator(".variables:visible dt")
    expect(line).to_contain_text("lab = base_labyrinthe")
    expect(variables).to_have_text(["hauteur", "largeur"])
    press(replay, "Next step")
    expect(variables).to_have_text(["hauteur", "largeur", "lab"])
    expect(replay.locator("svg:visible text")).to_have_text(list("012345"))
    press(replay, "Previous step")
    expect(line).to_contain_text("lab = base_labyrinthe")
    replay.get_by_role("slider").fill("30")
    look(page, "replay")
    replay.get_by_role("slider").press("End")
    expect(line).to_contain_text("return lab")
    assert len(set(replay.locator("svg:visible text").all_text_contents())) == 1


def test_a_draft_survives_a_refresh_a_closed_tab_and_a_change_of_computer(page, username, computer):
    write(page, "# typed just before a refresh")
    page.reload()
    expect(editor(page)).to_have_text("# typed just before a refresh")
    write(page, "# typed just before closing")
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    home = computer()
    home.goto("/exercises/kruskal")
    log_in(home, username)
    # The closing tab sent its draft and did not wait, so the server may store it after this page was made.
    until(lambda: "just before closing" in home.request.get("/exercises/kruskal").text())
    home.reload()
    expect(editor(home)).to_have_text("# typed just before closing")


def test_a_draft_survives_an_expired_login_and_is_not_for_the_next_user(page, username, code):
    page.context.clear_cookies()
    write(page, "# typed once the login had expired")
    expect(page.locator("#saved")).to_have_text("Draft saved")
    press(page, "Submit")
    expect(page.get_by_role("alert")).to_contain_text("Your draft is saved")
    join(page, code, "Noé Roux")
    page.goto("/exercises/kruskal")
    expect(editor(page)).to_contain_text("voisine = ...")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    press(page, "Log out")
    log_in(page, username)
    page.goto("/exercises/kruskal")
    expect(editor(page)).to_have_text("# typed once the login had expired")


def test_a_draft_typed_offline_says_so_and_is_saved_later(page):
    page.context.set_offline(True)
    write(page, "# offline")
    expect(page.locator("#saved")).to_contain_text("not saved")
    page.context.set_offline(False)
    expect(page.locator("#saved")).to_have_text("Draft saved")
    assert "# offline" in page.request.get("/exercises/kruskal").text()


def test_a_submission_that_could_not_be_sent_is_not_announced_as_being_graded(page):
    page.context.set_offline(True)
    press(page, "Submit")
    expect(page.locator("#result").get_by_role("alert")).to_be_visible()
    expect(page.locator("#announce")).to_be_empty()


def test_restore_reset_upload_and_download_lose_nothing(page, tmp_path):
    submit(page, "# submitted", "Error")
    write(page, "# unsaved idea")
    press(page, "Restore")
    expect(editor(page)).to_have_text("# submitted")
    page.locator("#earlier-drafts li", has_text="# unsaved idea").get_by_role("button").click()
    expect(editor(page)).to_have_text("# unsaved idea")
    press(page, "Reset to the starter")
    expect(editor(page)).to_contain_text("voisine = ...")
    (tmp_path / "mine.py").write_bytes("\ufeffété = 1\r\n".encode())
    page.get_by_label("A Python file to load").set_input_files(tmp_path / "mine.py")
    expect(editor(page)).to_have_text("été = 1")
    with page.expect_download() as download:
        press(page, "Download")
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (
        "kruskal.py",
        "été = 1\n".encode(),
    )


def test_the_page_works_by_keyboard_alone(page):
    def tab_to(selector):
        for _ in range(12):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    expect(editor(page)).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    tab_to(".cm-content")
    page.keyboard.press("Control+a")
    page.keyboard.type("x = 1\n")
    page.keyboard.press("Tab")
    page.keyboard.type("y")
    expect(page.locator("#code")).to_have_value("x = 1\n    y")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#verdict")).to_contain_text("Syntax error")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(KRUSKAL.solution)
    page.keyboard.press("Escape")
    tab_to("button[value=submit]")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Passed")
    tab_to("#history a")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Remarks")).to_be_visible()
    look(page, "solution")


def test_the_pages_fit_380_pixels(page):
    page.set_viewport_size({"width": 380, "height": 740})
    submit(page, attempt("kruskal", "wrong.from-the-start"), "Wrong result")
    look(page, "phone")
    press(page, "Run")
    page.get_by_role("button", name="Step through it").first.click()
    expect(page.locator(".replay")).to_be_visible()
    look(page, "phone-replay")
    follow(page, "Grader")
    look(page, "phone-home")


@pytest.mark.parametrize(
    ("slug", "name", "shown"),
    [
        ("kruskal-rapide", "timeout.full-scan", ".plot svg"),
        ("murs-au-hasard", "wrong.above-the-threshold", ".figures svg"),
        ("affichage", "wrong.gap-in-the-floor", ".diff mark"),
        ("sortie-dfs", "wrong.keeps-dead-ends", ".figures svg .bad"),
        ("case-vide", "wrong.falsy", ".figures svg"),
        ("permutation", "wrong.swap-with-any", ".figures svg rect"),
        ("joli-labyrinthe", "wrong.never-turns-back", ".figures svg"),
    ],
)
def test_each_exercise_has_a_figure_and_pictures_a_mistake(page, slug, name, shown):
    page.goto(f"/exercises/{slug}")
    expect(page.locator(".prompt svg").first).to_be_visible()
    submit(page, attempt(slug, name), "✗")
    expect(page.locator(f".result {shown}").first).to_be_attached()
    look(page, slug)


def test_the_earlier_submissions_can_be_shown_again_after_a_run(page):
    for number in range(1, 12):
        write(page, f"x = {number}")
        press(page, "Submit")
        expect(page.locator("#history ol")).to_have_attribute("start", str(number))
    for _ in range(2):
        follow(page, "Show the earlier submissions")
        expect(page.locator("#history li")).to_have_count(11)
        expect(page.locator("#keys")).to_be_visible()
        press(page, "Run")
        expect(page.locator("#history li")).to_have_count(10)
