import contextlib
import threading
from datetime import timedelta

import pytest
from sqlalchemy import delete, select

from grader.classroom.versions import Edit
from grader.classroom.work import submissions
from grader.i18n import GraderError, verbatim
from grader.jobs import claims, lanes
from grader.store.columns import now
from grader.store.library import Chore, OwnExercise
from grader.store.people import User
from grader.store.work import LaneName, RegradeItem, Run, Submission
from tests.school import words
from tests.support import DOUBLE, until, write_exercise

ENDLESS = "def f(n):\n    while True:\n        pass\n"
ASLEEP = "import time\ndef f(n):\n    time.sleep(600)\n"
JSON = {"Accept": "application/json"}


def send(student, code, action="submit"):
    return student.post("/exercises/double", headers=JSON, code=code, action=action)


def queue_up(school, student, *programs):
    with school.site.database() as db:
        for code in programs:
            sending = submissions.Sending("double", None, code, Edit(), now())
            submissions.submit(db, school.site.catalogue, db.get(User, student.id), sending)
    school.site.queue.wake()


def with_time_limit(school, seconds):
    write_exercise(school.exercises / "double", front=f"limits: {{time: {seconds}}}")
    school.site.catalogue.read_folders()


def running_in_lane(school, lane):
    with school.site.database() as db:
        return db.scalars(select(Submission.user_id).filter_by(lane=lane).where(Submission.owner.is_not(None))).all()


@contextlib.contextmanager
def slow_lane_held(school, monkeypatch):
    """Until the block ends, a job that reaches the slow lane stays there, as if its loop had no time limit."""
    released, grade = threading.Event(), school.site.engine.grade

    def held_grade(exercise, code, variant, pace):
        if pace is lanes.SLOW.pace:
            released.wait()
            raise GraderError(verbatim("The test is over."))
        return grade(exercise, code, variant, pace)

    monkeypatch.setattr(school.site.engine, "grade", held_grade)
    try:
        yield
    finally:
        with school.site.database.begin() as db:
            db.execute(delete(Submission))
        released.set()


@pytest.mark.not_quick
@pytest.mark.parametrize("never_ends", [ENDLESS, ASLEEP], ids=["computing", "asleep"])
def test_seventeen_endless_programs_hold_no_slot_that_others_need(school, monkeypatch, never_ends):
    with_time_limit(school, 10)
    with slow_lane_held(school, monkeypatch):
        for number in range(17):
            queue_up(school, school.new_student(f"Looper {number}"), never_ends)
        until(lambda: len(running_in_lane(school, LaneName.SLOW)) == min(17, lanes.SLOW.slots))
        queue_up(school, school.student, DOUBLE, DOUBLE.replace("2", "3"))
        until(lambda: sorted(row.verdict for row in school.rows(Submission) if row.verdict) == ["passed", "wrong"])


def test_a_student_has_one_slot_a_lane_and_a_right_program_passes_their_own_endless_one(school, monkeypatch):
    with_time_limit(school, 10)
    with slow_lane_held(school, monkeypatch):
        queue_up(school, school.student, ENDLESS, ENDLESS + "# again", DOUBLE)
        until(lambda: school.last().verdict == "passed" and running_in_lane(school, LaneName.SLOW))
        assert running_in_lane(school, LaneName.SLOW) == [school.student.id]


@pytest.mark.not_quick
def test_a_slow_program_gets_the_verdict_of_the_limits_whatever_lanes_it_went_through(school):
    with_time_limit(school, 1)
    slow_but_right = "import time\nwhile time.process_time() < 0.6:\n    pass\n" + DOUBLE
    queue_up(school, school.student, slow_but_right, ENDLESS)
    until(lambda: all(row.verdict for row in school.rows(Submission)))
    with school.site.database() as db:
        stored = db.execute(select(Submission.verdict, Submission.lane, Submission.tries).order_by("id")).all()
    assert stored == [("passed", "slow", 1), ("timeout", "slow", 1)]


@pytest.mark.not_quick
def test_live_work_goes_before_chores_and_regrades(school):
    school.student.submit(DOUBLE)
    school.site.queue.stop()
    write_exercise(school.exercises / "double", DOUBLE + "\n")
    school.site.catalogue.read_folders()
    school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    school.teacher.post("/library", action="new", title="T")
    school.teacher.post(f"/library/{school.last(OwnExercise).id}", action="mutants")
    send(school.teacher, DOUBLE, "run")
    send(school.student, DOUBLE + "\n")
    with school.site.database() as db:
        assert [row.table for row in claims.due_rows(db)] == [Submission, Run, Chore, RegradeItem]


@pytest.mark.not_quick
def test_a_student_sees_their_place_and_past_the_limit_keeps_the_draft(school):
    school.site.queue.stop()
    school.app.extensions["site"] = type(school.site)(**vars(school.site) | {"queue_limit": 2})
    send(school.teacher, DOUBLE)
    assert "Place in the queue: 2" in send(school.student, DOUBLE).json["result"]
    refused = send(school.student, "# kept")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "5")
    assert "# kept" in words(school.student.get("/exercises/double"))


def test_a_student_may_submit_only_so_often(school):
    for number in range(submissions.MAX_A_MINUTE):
        school.student.submit(f"{DOUBLE}# {number}")
    first = min(each.id for each in school.rows(Submission))
    for each in school.rows(Submission):
        school.change(Submission, each.id, received_at=now() - timedelta(seconds=10))
    assert "in a minute" in send(school.student, DOUBLE).json["error"]
    school.change(Submission, first, received_at=now() - timedelta(seconds=61))
    assert send(school.student, DOUBLE).status_code == 200
