"""Marks go back to the platform: which, when, and what the teacher is told."""

import dataclasses
import threading

import pytest
from sqlalchemy import delete

from grader.store.assignments import Assignment
from grader.store.platforms import AssignmentKey, Course
from grader.store.work import Regrade
from tests.sittings import Exam
from tests.support import DOUBLE, until, write_exercise
from tests.web import labs

WRONG = "def f(n):\n    return 2 * n if n < 9 else 0\n"


@pytest.fixture
def activity(campus, school):
    return campus.follow().add_assignment(school.assign())


@pytest.fixture
def lea(campus, activity):
    return campus.student("lea", "Léa Martin", activity)


def give_mark(school, student, **fields):
    path = f"/assignments/{school.last(Assignment).id}/students/{student.id}"
    assert school.teacher.insist(path, action="override", **fields).status_code == 200


def test_each_change_of_a_mark_goes_back_once_by_itself(campus, school, lea):
    campus.run()
    assert campus.marks() == {} and "Nothing to send" in campus.report()
    lea.submit(WRONG)
    assert "about to be sent" in campus.report()
    campus.run()
    assert campus.marks() == {"lea": 0} and "Sent: 1. Waiting: 0. Failed: 0." in campus.report()

    write_exercise(school.exercises / "double", WRONG)
    school.site.catalogue.read_folders()
    school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    regrade = f"/regrades/{school.last(Regrade).id}"
    until(lambda: 'value="apply"' in school.teacher.get(regrade).text)
    campus.run()
    assert campus.marks() == {"lea": 0}
    school.teacher.insist(regrade, action="apply")
    campus.run()
    assert campus.marks() == {"lea": 20}

    for typed, expected in [("12,5", 12.5), ("0", 0), ("abs", None), ("", 20)]:
        give_mark(school, lea, mark=typed)
        campus.run()
        assert campus.marks() == {"lea": expected}, typed
    campus.hurry()
    assert [exchange.accepted for exchange in campus.platform.exchanges("scores")] == [True] * 6


def test_marks_reach_an_activity_that_nobody_has_opened_and_practice_only_on_request(campus, school, lea):
    labs.offer_lab(school)
    practice = school.assign("practice", title="Entraînement", slugs=["lab"])
    assert campus.add_assignment(practice).column is None
    campus.choose(f"assignment:{practice}", practice_column="on")
    give_mark(school, lea, mark="7")
    campus.run()
    assert campus.marks("Entraînement") == {"lea": 7}
    campus.course.columns.pop()
    campus.hurry()
    assert "Entraînement" not in campus.report()


def test_a_mark_that_is_held_back_goes_only_when_it_is_released(campus, school, lea):
    exam = Exam(school, holds_scores="on")
    campus.add_assignment(exam.id)
    exam.start(lea)
    lea.submit(DOUBLE, assignment=exam.id)
    exam.let_pass(35)
    campus.run()
    assert not campus.platform.exchanges("scores")
    assert "may not see this mark yet" in campus.report()
    exam.act("release")
    campus.run()
    assert campus.marks("Épreuve") == {"lea": 20}


def test_a_mark_that_waits_for_the_teacher_is_not_sent(campus, school, lea):
    labs.offer_lab(school)
    campus.add_assignment(school.assign(title="TP", slugs=["lab"]))
    labs.hand_in(school, lea, labs.paper(why="Parce que."))
    campus.run()
    assert not campus.platform.exchanges("scores")
    assert "still to be marked by hand" in campus.report()


def test_a_refused_mark_holds_up_no_other_and_can_be_sent_again(campus, school, activity):
    for subject in ("un", "deux", "trois"):
        campus.student(subject, f"Élève {subject}", activity).submit(DOUBLE)
    campus.platform.faults.refuse_scores("deux", 400, "<b>User is not gradable</b>")
    campus.run()
    assert campus.marks() == {"un": 20, "trois": 20}
    failed_line = campus.report().partition("deux Élève")[2].partition("Élève")[0]
    assert "Failed" in failed_line and "error 400" in failed_line and "<b>User is not gradable</b>" in failed_line
    assert "Not sent: 1" in school.teacher.get(f"/classes/{school.group.id}").text
    campus.platform.faults.clear()
    campus.hurry()
    assert campus.marks() == {"un": 20, "deux": 20, "trois": 20}
    assert "Sent: 3. Waiting: 0. Failed: 0." in campus.report()


def test_a_lost_reply_an_ended_token_or_an_outage_loses_no_mark(campus, school, lea):
    platform = campus.platform
    mishaps = [
        ("error 502", lambda: platform.faults.fail("scores", 502, after_acting=True)),
        ("error 401", platform.rotate_key),
        ("error 429", lambda: platform.faults.fail("scores", 429)),
        ("error 302", lambda: platform.faults.fail("scores", 302, headers={"Location": platform.keys_url})),
        ("does not answer", platform.stop),
    ]
    campus.run()
    for mark, (cause, cause_mishap) in enumerate(mishaps):
        cause_mishap()
        give_mark(school, lea, mark=str(mark))
        campus.run()
        assert cause in campus.report() and "Failed: 1" in campus.report()
        if cause_mishap == platform.stop:
            platform.start()
        school.let_pass(6)
        campus.run()
        assert campus.marks() == {"lea": mark} and "Sent: 1" in campus.report()


def test_a_slow_platform_delays_no_page_and_an_old_mark_that_arrives_late_is_dropped(campus, school, lea):
    give_mark(school, lea, mark="5")
    with campus.platform.faults.hold("scores", times=1) as is_waiting:
        slow_server = threading.Thread(target=campus.run)
        slow_server.start()
        assert is_waiting.wait(30)
        give_mark(school, lea, mark="15")
        assert lea.submit(DOUBLE).status_code == 200
        campus.work = type(campus.work)(school.site.database)  # It stands for a second server, or a restarted one.
        campus.run()
        assert campus.marks() == {"lea": 15}
    slow_server.join()
    assert [exchange.status for exchange in campus.platform.exchanges("scores")][-1] == 409
    assert campus.marks() == {"lea": 15} and "Sent: 1. Waiting: 0. Failed: 0." in campus.report()


def test_a_platform_that_is_down_is_not_asked_for_every_mark(campus, school, activity):
    for number in range(12):
        give_mark(school, campus.student(f"s{number}", f"Élève {number}", activity), mark="10")
    campus.platform.faults.fail("scores", times=None)
    campus.run()
    assert len(campus.platform.exchanges("scores")) == 8
    assert "Failed: 12" in campus.report()


def test_nothing_is_sent_once_the_class_has_stopped_following(campus, school, lea):
    lea.submit(DOUBLE)
    school.teacher.insist(campus.page, action="stop")
    campus.run()
    assert not school.rows(Course) and not campus.platform.exchanges("scores")
    assert lea.get("/").request.path == "/"


def test_marks_that_always_fail_hold_up_no_other(campus, school, activity):
    for number in range(10):
        give_mark(school, campus.student(f"s{number}", f"Élève {number}", activity), mark="10")
        if number < 8:  # Moodle answers so for a locked mark.
            campus.platform.faults.refuse_scores(f"s{number}", 500, "")
    for _round in range(2):
        campus.hurry()
    assert campus.marks() == {"s8": 10, "s9": 10} and "may be locked" in campus.report()


def test_a_mark_is_sent_once_more_after_a_try_that_may_still_arrive(campus, school, activity, lea):
    give_mark(school, lea, mark="5")
    campus.platform.faults.fail("scores", 504)
    campus.run()
    give_mark(school, lea, mark="15")
    campus.run()
    cells = activity.column.cells
    cells["lea"] = dataclasses.replace(cells["lea"], mark=5)  # The first try has landed, and Moodle has let it.
    school.let_pass(6)
    campus.run()
    assert campus.marks() == {"lea": 15}
    school.let_pass(60)
    campus.run()
    assert len(campus.platform.exchanges("scores")) == 3


def test_a_mark_that_never_arrived_needs_no_taking_back(campus, school, lea):
    campus.platform.faults.refuse_scores("lea", 400, "Not gradable")
    for typed in ("5", ""):
        give_mark(school, lea, mark=typed)
        campus.run()
    assert len(campus.platform.exchanges("scores")) == 1 and "Failed: 0" in campus.report()


def test_a_column_is_found_when_its_activity_is_saved_a_while_after_the_choice(campus, school, lea):
    other = school.assign("practice", title="Autre")
    give_mark(school, lea, mark="7")
    column = campus.choose(f"assignment:{other}", practice_column="on").column
    campus.course.columns.remove(column)
    campus.run()
    campus.course.columns.append(column)
    school.let_pass(0.2)
    campus.run()
    assert campus.marks("Autre") == {"lea": 7}


def test_every_mark_can_be_sent_again_to_a_gradebook_that_has_lost_them(campus, school, activity, lea):
    lea.submit(DOUBLE)
    campus.run()
    activity.column.cells.clear()
    school.teacher.post(campus.page, action="send_all")
    campus.run()
    assert campus.marks() == {"lea": 20}
    assert campus.platform.exchanges("scores")[-1].body["https://canvas.instructure.com/lti/submission"] == {
        "new_submission": False
    }


def test_an_assignment_that_gets_the_id_of_a_lost_one_gets_neither_its_activity_nor_its_column(campus, school, lea):
    """That is what follows the restoring of a backup."""
    lost = school.assign("practice", title="Perdu")
    activity = campus.choose(f"assignment:{lost}", practice_column="on")
    with school.site.database.begin() as db:
        db.execute(delete(AssignmentKey).filter_by(assignment_id=lost))
    give_mark(school, lea, mark="0")
    assert campus.launch("lea", activity).request.path == "/"
    campus.hurry()
    assert campus.marks("Perdu") == {}
