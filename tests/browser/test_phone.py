"""How the notices about typed text, and the Pronote column, look on a phone."""

from tests.browser.live_school import EXERCISE, TEACHER
from tests.browser.steps import look
from tests.browser.tabs import PHONE


def test_a_conflict_the_earlier_drafts_and_a_failed_submit_fit_a_phone(tab):
    tab.resize(*PHONE)
    other = tab.new_tab()
    other.goto(EXERCISE)
    other.write_and_save("def f(n):\n    return n + n  # a line that is far wider than the screen of any phone\n")
    tab.write("def f(n):\n    return 2 * n\n")
    tab.has_on_screen("#rival")
    tab.press("File and earlier drafts")
    tab.sees("n + n", "#earlier-drafts")
    look(tab.page, "phone-conflict")
    tab.press("Load the other text")
    tab.sees("2 * n", "#earlier-drafts")
    tab.press("File and earlier drafts")
    tab.network.is_cut = True
    tab.write("# in a tunnel")
    tab.press("Submit")
    tab.sees("Draft not saved")
    tab.has_on_screen("#result [role=alert]")
    look(tab.page, "phone-failed-submit")


def test_the_question_about_a_teachers_two_tabs_fits_a_phone(open_tab, live_school):
    address = live_school.new_exercise()
    tab = open_tab(address, TEACHER)
    tab.resize(*PHONE)
    live_school.teacher.post(address, action="save", **{"file:starter.py": "# elsewhere"})
    tab.write("# here")
    tab.has_on_screen("#rival")
    look(tab.page, "phone-teacher-conflict")


def test_a_very_long_name_does_not_squeeze_the_pronote_column(open_tab, live_school):
    class_address, join_code = live_school.new_class()
    live_school.new_student(join_code, last_name="de La Rochefoucauld-Montmorency-Saint-Exupéry " + "W" * 30)
    tab = open_tab(live_school.set_practice(class_address) + "/pronote", TEACHER)
    wide = tab.page.locator("#column").bounding_box()["width"]
    tab.resize(*PHONE)
    assert tab.page.locator("#column").bounding_box()["width"] == wide
    look(tab.page, "phone-pronote")
