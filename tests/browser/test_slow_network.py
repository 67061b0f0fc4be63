"""The student's editor when replies come late, or never."""

import pytest

from tests.browser.live_school import EXERCISE
from tests.support import until


def test_text_that_is_saved_while_a_reload_is_on_its_way_is_in_the_new_page(tab):
    with tab.network.delaying("GET", EXERCISE), tab.page.expect_event("console"):
        # Playwright cannot look into a page that is being left, so the page says when it has heard of its save.
        tab.evaluate("""{
            const status = document.getElementById("saved");
            const tell = () => status.textContent === "Draft saved" && console.log("saved");
            new MutationObserver(tell).observe(status, { childList: true });
            document.getElementById("code").addEventListener("input", () => location.reload());
        }""")
        tab.write("# just before")
    tab.wait_for("[name=turn]", "element.value === '0'")
    tab.has_in_editor("# just before")


def test_a_reset_just_after_typing_is_not_undone_by_the_save_of_that_text(tab, live_school, student):
    tab.press("File and earlier drafts")
    with tab.network.delaying("POST", "/drafts") as save, tab.network.delaying("POST", EXERCISE):
        tab.write("# given up")
        tab.press("Reset to the starter")
        save.wait_for_requests()
    tab.has_in_editor("# Start here")
    assert live_school.drafts_of(student) == ["# given up", "# Start here\n"]


def test_a_verdict_that_comes_after_a_reset_causes_no_conflict(tab):
    tab.write_and_save("# given up")
    tab.press("File and earlier drafts")
    with tab.network.delaying("POST", EXERCISE, only_first=True) as run:
        tab.press("Run")
        run.wait_for_requests()
        tab.press("Reset to the starter")
        tab.has_in_editor("# Start here")
    tab.sees("Error", "#verdict")
    tab.write_and_save("# a new start")
    assert not tab.shows("#rival")


@pytest.mark.long
def test_a_save_that_is_never_answered_is_reported_and_tried_again(tab):
    with tab.network.delaying("POST", "/drafts"):
        tab.write("# into the void")
        until(lambda: tab.shows("#unsaved"))
    tab.sees("Draft saved")
