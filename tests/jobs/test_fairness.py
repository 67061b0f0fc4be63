from datetime import timedelta

from grader.classroom import submissions
from grader.jobs import claims
from grader.store.columns import now
from grader.store.library import Chore, OwnExercise
from grader.store.work import Draft, RegradeItem, Run, Submission
from tests.school import words
from tests.support import DOUBLE, until, write_exercise

ENDLESS = "def f(n):\n    while True:\n        pass\n"
JSON = {"Accept": "application/json"}


def send(student, code, action="submit"):
    return student.post("/exercises/double", headers=JSON, code=code, action=action)


def test_endless_loops_do_not_hold_up_the_class(school):
    write_exercise(school.exercises / "double", front="limits: {time: 4}")
    school.site.catalogue.read_folders()
    loopers = [school.new_student(f"Looper {number}") for number in range(3)]
    with school.site.database() as db:
        for number in range(9):
            user = db.get(submissions.User, loopers[number % 3].id)
            submissions.submit(db, user, school.site.catalogue.get("double"), f"{ENDLESS}# {number}")
    school.site.queue.wake()
    until(lambda: sum(bool(each.owner) for each in school.rows(Submission)) == 3)
    school.student.submit(DOUBLE)
    until(lambda: school.last().verdict)
    assert [each.verdict for each in school.rows(Submission) if each.verdict] == ["passed"]
    assert len({each.user_id for each in school.rows(Submission) if each.owner}) == 3
    with school.site.database.begin() as db:
        db.query(Submission).delete()


def test_live_work_goes_before_chores_and_regrades(school):
    school.student.submit(DOUBLE)
    school.site.queue.stop()
    write_exercise(school.exercises / "double", DOUBLE + "\n")
    school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    school.teacher.post("/library", action="new", title="T")
    school.teacher.post(f"/library/{school.last(OwnExercise).id}", action="mutants")
    send(school.teacher, DOUBLE, "run")
    send(school.student, DOUBLE + "\n")
    with school.site.database() as db:
        assert [each.table for each in claims.due(db)] == [Submission, Run, Chore, RegradeItem]


def test_a_student_sees_their_place_and_past_the_limit_keeps_the_draft(school):
    school.site.queue.stop()
    school.app.extensions["site"] = type(school.site)(**vars(school.site) | {"queue_limit": 2})
    send(school.teacher, DOUBLE)
    assert "Place in the queue: 2" in send(school.student, DOUBLE).json["result"]
    refused = send(school.student, "# kept")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "5")
    assert "# kept" in words(school.student.get("/exercises/double")) and len(school.rows(Draft)) == 2


def test_a_student_may_submit_only_so_often(school):
    for number in range(submissions.MAX_A_MINUTE):
        school.student.submit(f"{DOUBLE}# {number}")
    first = min(each.id for each in school.rows(Submission))
    for each in school.rows(Submission):
        school.change(Submission, each.id, received_at=now() - timedelta(seconds=10))
    assert "in a minute" in send(school.student, DOUBLE).json["error"]
    school.change(Submission, first, received_at=now() - timedelta(seconds=61))
    assert send(school.student, DOUBLE).status_code == 200
