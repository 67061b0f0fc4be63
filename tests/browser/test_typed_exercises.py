"""What a teacher types in an exercise's editor is never lost. Each test runs in Chromium and in Firefox."""

import pytest

from grader.exercise import archives
from tests.browser.live_school import TEACHER
from tests.browser.tabs import BOTH_BROWSERS

pytestmark = BOTH_BROWSERS

SOLUTION = '[name="file:solution.py"] + .cm-editor .cm-content'
QUESTION = "Choose which text to go on with"


@pytest.fixture
def address(live_school):
    return live_school.new_exercise()


@pytest.fixture
def tab(open_tab, address):
    return open_tab(address, TEACHER)


@pytest.fixture
def other(tab, address):
    """A second tab on the same exercise, which has saved a text that the first has not seen."""
    other = tab.new_tab()
    other.goto(address)
    other.fill(SOLUTION, "# other tab")
    other.sees("Draft saved")
    return other


def test_publish_after_back_publishes_what_is_on_screen(open_tab, address):
    # Saving must lead to another address, or Firefox keeps no page to go back to.
    tab = open_tab(f"{address}?first", TEACHER)
    corrected = "def double(t): return [2 * x for x in t]"
    tab.fill(SOLUTION, "raise ValueError")
    tab.press("Save and preview")
    tab.sees("Saved.")
    tab.fill(SOLUTION, corrected)
    tab.back()
    tab.has_in_editor(corrected, SOLUTION)
    tab.press("Publish")
    tab.sees("Try it as a student")
    tab.has_in_editor(corrected, SOLUTION)


def test_edits_are_kept_when_the_login_has_ended(tab, live_school):
    live_school.expire_last_login()
    tab.fill(SOLUTION, "# after the login ended")
    tab.press("Save and preview")
    tab.sees("Your draft is saved")
    tab.log_in(TEACHER)
    tab.has_in_editor("# after the login ended", SOLUTION)


def test_edits_are_kept_when_the_server_does_not_answer(tab):
    tab.network.is_cut = True
    tab.fill(SOLUTION, "# with no server")
    tab.press("Save and preview")
    tab.has_on_screen("#unsaved")
    assert tab.download("Download solution.py", "solution.py") == "# with no server"
    tab.network.is_cut = False
    tab.reload()
    tab.has_in_editor("# with no server", SOLUTION)


def test_a_zip_of_one_file_erases_the_others_only_on_request_and_that_can_be_undone(tab, tmp_path):
    (tmp_path / "one.zip").write_bytes(archives.packed({"solution.py": b"# from the zip"}))
    tab.choose_file("[name=files]", tmp_path / "one.zip")
    tab.press("Upload")
    tab.sees("so they were kept: starter.py")
    tab.has_in_editor("# from the zip", SOLUTION)
    tab.press("Remove them")
    tab.sees("Saved.")
    assert "Download starter.py" not in tab.evaluate("document.body.textContent")
    tab.press("Earlier versions")
    tab.press("Bring it back")
    tab.sees("Download starter.py")


def test_check_asks_before_it_replaces_another_tabs_text_and_this_text_can_be_kept(tab, other):
    tab.fill(SOLUTION, "# this tab")
    tab.press("Check")
    tab.sees(QUESTION)
    other.reload()
    other.has_in_editor("# other tab", SOLUTION)
    tab.press("Keep the text of this page")
    tab.sees("Saved.")
    tab.has_in_editor("# this tab", SOLUTION)
    assert not tab.shows("#rival") and not tab.shows("#aside")


def test_check_asks_in_an_old_tab_where_nothing_was_typed_and_the_other_text_can_be_loaded(tab, other):
    tab.press("Check")
    tab.sees(QUESTION)
    tab.press("Load the other text")
    tab.has_in_editor("# other tab", SOLUTION)
    assert not tab.shows("#rival") and not tab.shows("#aside")


def test_load_the_other_text_gives_what_the_other_tab_has_typed_since(tab, other):
    tab.fill(SOLUTION, "# this tab")
    tab.sees(QUESTION)
    other.fill(SOLUTION, "# other tab, further")
    other.sees("Draft saved")
    tab.press("Load the other text")
    tab.has_in_editor("# other tab, further", SOLUTION)
