"""What a student types is never lost, and never left to the next user. Each test runs in Chromium and in Firefox."""

import time

from tests.browser.live_school import ATTEMPTS, EXERCISE
from tests.browser.tabs import BOTH_BROWSERS, PHONE
from tests.support import PASSWORD, until

pytestmark = BOTH_BROWSERS

CONFLICT = "Both texts are kept"


def test_a_student_joins_runs_and_submits_a_wrong_program_then_a_right_one(open_tab, live_school, browser):
    tab = open_tab("/")
    tab.press("Join a class")
    for name, text in {"code": live_school.join_code, "first_name": browser, "password": PASSWORD}.items():
        tab.fill(f"[name={name}]", text)
    tab.press("Join")
    tab.press("Double")
    tab.write("def f(n): return n + n % 1000")
    tab.press("Run")
    tab.sees("✓", "#verdict")
    tab.press("Submit")
    tab.sees("Wrong result", "#verdict")
    tab.write("def f(n): return 2 * n")
    tab.press("Submit")
    tab.sees("Passed", "#verdict")
    tab.sees(f"Attempts left: {ATTEMPTS - 2}")


def test_run_on_a_computer_that_is_out_of_date_keeps_both_texts(tab, open_tab, student):
    tab.write_and_save("# at school")
    home = open_tab(EXERCISE, student)
    home.write_and_save("# at home")
    tab.press("Run")
    tab.sees(CONFLICT)
    tab.press("Load the other text")
    tab.has_in_editor("# at home")
    tab.sees("# at school", "#earlier-drafts")


def test_text_left_on_one_computer_does_not_replace_later_work_on_another(tab, open_tab, student):
    tab.network.is_cut = True
    tab.write("# left at school")
    tab.evaluate("void (location = 'about:blank')")
    tab.wait_for("body", "location.href === 'about:blank'")
    home = open_tab(EXERCISE, student)
    home.write_and_save("# later, at home")
    tab.network.is_cut = False
    tab.goto(EXERCISE)
    tab.sees("did not replace this one")
    tab.has_in_editor("# later, at home")
    tab.press("Load that text")
    tab.has_in_editor("# left at school")
    tab.sees("# later, at home", "#earlier-drafts")


def test_text_typed_during_a_cut_is_back_after_logging_in_again(tab, live_school, student):
    tab.network.is_cut = True
    tab.write("# during the cut")
    tab.sees("Draft not saved")
    password = live_school.give_new_password(student)
    tab.network.is_cut = False
    tab.reload()
    tab.log_in(student, password)
    tab.has_in_editor("# during the cut")


def test_text_typed_after_a_new_password_can_be_downloaded_and_is_back_after_logging_in(tab, live_school, student):
    password = live_school.give_new_password(student)
    tab.write("# with no login")
    tab.sees("Your login has ended")
    tab.press("File and earlier drafts")
    assert tab.download("Download", "double.py") == "# with no login"
    tab.press("Log in")
    tab.log_in(student, password)
    tab.has_in_editor("# with no login")


def test_text_typed_during_a_cut_can_be_downloaded_and_outlives_its_tab(tab, live_school, student):
    later = tab.new_tab()
    tab.network.is_cut = True
    tab.write("# with no network")
    tab.sees("The server does not answer")
    tab.press("File and earlier drafts")
    assert tab.download("Download", "double.py") == "# with no network"
    tab.close()
    later.network.is_cut = False
    later.goto("/")
    later.wait_for("body", "localStorage.length === 0")
    later.press("Double")
    later.has_in_editor("# with no network")


def test_unsubmitted_code_can_be_brought_back_after_restoring_two_attempts(tab):
    for number in (1, 2):
        tab.write(f"# attempt {number}")
        tab.press("Submit")
        tab.sees(f"Attempts left: {ATTEMPTS - number}")
    tab.write("# never submitted")
    tab.click("#history li:last-child button")
    tab.has_in_editor("# attempt 1")
    tab.click("#history li:first-child button")
    tab.has_in_editor("# attempt 2")
    tab.click('//li[contains(pre, "# never submitted")]//button')
    tab.has_in_editor("# never submitted")


def test_logging_out_saves_and_blanks_the_other_tab_and_back_shows_nothing(tab, live_school, student):
    other = tab.new_tab()
    other.goto(EXERCISE)
    tab.press("Grader")
    tab.press("Double")
    tab.write("# private")
    other.press("Log out")
    tab.sees("If you cannot log in")
    other.sees("If you cannot log in")
    for left_open in (tab, other):
        left_open.back()
        left_open.sees("If you cannot log in")
        assert left_open.evaluate("localStorage.length + sessionStorage.length") == 0
    other.log_in(live_school.new_student())
    tab.goto(EXERCISE)
    tab.has_in_editor("# Start here")
    assert live_school.drafts_of(student)[-1] == "# private"


def test_logging_out_during_a_cut_leaves_the_next_user_at_the_login_page(tab):
    tab.write_and_save("# private")
    other = tab.new_tab()
    other.goto("/")
    other.wait_for("#log-out", "document.readyState === 'complete'")
    tab.network.is_cut = True
    other.evaluate("setTimeout(() => document.getElementById('log-out').requestSubmit())")
    tab.wait_for("html", "!element.textContent.includes('# private')")
    other.wait_for("html", "!document.getElementById('log-out')")  # This is the browser's own error page.
    tab.network.is_cut = False
    next_users_tab = tab.new_tab()
    next_users_tab.goto(EXERCISE)
    next_users_tab.sees("If you cannot log in")


def test_a_tab_left_open_is_blanked_when_another_student_logs_in(tab, live_school, student):
    tab.write_and_save("# private")
    live_school.expire_last_login()
    next_student = live_school.new_student()
    other = tab.new_tab()
    other.goto("/")
    other.log_in(next_student)
    tab.sees(next_student, "header")
    tab.back()
    tab.sees(next_student, "header")
    assert "# private" not in tab.evaluate("document.body.innerHTML")


def test_submitting_again_after_a_lost_reply_uses_one_attempt(tab, live_school, student):
    tab.write_and_save("# once")
    tab.network.loses_replies = True
    tab.press("Submit")
    tab.sees("The server does not answer", "#result")
    assert live_school.submissions_of(student) == ["# once"]
    time.sleep(2.1)  # Nothing is awaited: the second press must come too late to pass for a double click.
    tab.network.loses_replies = False
    tab.press("Submit")
    tab.sees(f"Attempts left: {ATTEMPTS - 1}")
    assert live_school.submissions_of(student) == ["# once"]


def test_a_failed_submit_is_in_view_on_a_phone_with_a_link_to_log_in(tab, live_school, student):
    tab.resize(*PHONE)
    password = live_school.give_new_password(student)
    tab.write("# on the bus")
    tab.press("Submit")
    tab.sees("Draft not saved")
    tab.has_on_screen("#result [role=alert]")
    tab.click("#result [role=alert] a")
    tab.log_in(student, password)
    tab.has_in_editor("# on the bus")


def test_two_tabs_that_type_in_turns_keep_both_texts(tab):
    other = tab.new_tab()
    other.goto(EXERCISE)
    for turn in (1, 2):
        tab.write_and_save(f"# left {turn}")
        other.write_and_save(f"# right {turn}")
    tab.sees(CONFLICT)
    other.press("Load the other text")
    other.has_in_editor("# left 2")
    other.sees("# right 2", "#earlier-drafts")


def test_text_typed_just_before_a_reload_is_back_with_no_conflict(tab):
    tab.write("# just before")
    tab.reload()
    tab.has_in_editor("# just before")
    tab.write_and_save("# and after")
    assert not tab.shows("#rival") and not tab.shows("#aside")


def test_a_save_that_is_not_answered_does_not_hold_up_submit(tab, live_school, student):
    with tab.network.delaying("POST", "/drafts") as delay:
        tab.write("# at the last minute")
        delay.wait_for_requests()
        tab.press("Submit")
        until(lambda: live_school.submissions_of(student), seconds=10)  # The page gives a save longer than this.


def test_a_conflict_is_told_even_if_typing_goes_on_during_a_run(tab):
    other = tab.new_tab()
    other.goto(EXERCISE)
    other.write_and_save("# in the other tab")
    with tab.network.delaying("POST", EXERCISE) as delay:
        tab.write("# run at once")
        tab.press("Run")
        delay.wait_for_requests()
        tab.write_and_save("# typed further")
    tab.press("Load the other text")
    tab.has_in_editor("# in the other tab")


def test_an_open_page_shows_that_its_deadline_has_passed_and_keeps_its_text(open_tab, live_school):
    class_address, join_code = live_school.new_class()
    assignment_id = live_school.set_practice(class_address).split("/")[-1]
    tab = open_tab("/", live_school.new_student(join_code))
    # Work is on time during the whole minute of its deadline, so this one has four seconds left.
    live_school.sql("UPDATE assignments SET deadline = datetime('now', '-56 seconds') WHERE id = ?", assignment_id)
    tab.goto(EXERCISE)
    tab.write("# typed at the bell")
    tab.sees("Closed", "#terms")
    tab.has_in_editor("# typed at the bell")
