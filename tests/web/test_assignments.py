from datetime import UTC, datetime, timedelta

import pytest

from grader.store.assignments import Assignment
from grader.store.drafts import Draft
from grader.store.work import Run, Submission
from tests.school import words
from tests.support import DOUBLE

SHOWN_ONLY = "def f(n):\n    return 2 * n if n < 9 else 0\n"


def test_marked_work_cannot_be_reached_before_it_opens(school):
    student = school.student
    earlier = school.hand_in(student, DOUBLE)
    student.submit(DOUBLE, action="run")
    school.assign(opens=30)
    run = school.last(Run).id
    paths = ["exercises/double", "exercises/double/solution", f"submissions/{earlier}", f"submissions/{earlier}/result"]
    assert {student.get(f"/{path}").status_code for path in [*paths, f"runs/{run}/result"]} == {404}
    for action in ("run", "submit", "reset", f"restore:{earlier}"):
        assert student.submit(DOUBLE, action=action).status_code == 404
    assert "Double" not in words(student.get("/")) and "Opens" in words(student.get("/"))


def test_during_marked_work_earlier_work_and_answers_are_out_of_sight(school):
    student = school.student
    earlier = school.hand_in(student, DOUBLE, minutes=-120)
    school.assign("practice", opens=-300, hidden_cases="always", solution="always", remarks="always")
    test = school.assign()
    assert "2 * n" not in student.get("/exercises/double").text
    assert student.get(f"/submissions/{earlier}").status_code == 404
    assert school.mark(test, student) == "Not handed in"
    assert "735" not in words(student.submit(SHOWN_ONLY))
    student.submit(DOUBLE)
    assert student.get("/exercises/double/solution").status_code == 404


def test_answers_open_only_once_the_last_extension_has_ended(school):
    student, slow, test = school.student, school.new_student("Sam Lent"), school.assign(due=10)
    failed = school.hand_in(student, SHOWN_ONLY)
    school.let_pass(20)
    school.extend(test, slow, time="1", unit="hours")
    assert student.get("/exercises/double/solution").status_code == 404
    assert "735" not in words(student.get(f"/submissions/{failed}"))
    school.hand_in(slow, DOUBLE)
    assert school.mark(test, slow) == "20 / 20"
    school.extend(test, slow, time="5", unit="minutes")
    assert "Twice is a sum" in words(student.get("/exercises/double/solution"))
    assert "7351" in words(student.get(f"/submissions/{failed}"))


def test_remarks_can_open_without_the_solution(school):
    school.assign("practice", solution="never", remarks="always")
    page = words(school.student.get("/exercises/double/solution"))
    assert "Twice is a sum" in page and "2 * n" not in page


@pytest.mark.parametrize(
    ("deadline", "last_moment"),
    [
        ("2026-01-15T23:59", datetime(2026, 1, 15, 22, 59, 59, tzinfo=UTC)),
        ("2026-03-28T23:59", datetime(2026, 3, 28, 22, 59, 59, tzinfo=UTC)),
        ("2026-03-29T23:59", datetime(2026, 3, 29, 21, 59, 59, tzinfo=UTC)),
        ("2026-10-25T02:30", datetime(2026, 10, 25, 1, 30, 59, tzinfo=UTC)),
    ],
)
def test_the_zone_of_the_class_and_the_time_of_receipt_decide(school, deadline, last_moment):
    test, submission = school.assign(), school.hand_in(school.student, DOUBLE)
    school.reassign(test, opens="2026-01-01T08:00", due=deadline)
    school.change(Submission, submission, received_at=last_moment)
    assert school.mark(test, school.student) == "20 / 20"
    school.change(Submission, submission, received_at=last_moment + timedelta(seconds=1))
    assert school.mark(test, school.student) == "Not handed in"


def test_lateness_is_derived_afresh_when_the_deadline_moves(school):
    late = {"late": "on", "late_penalty": "12,5 %", "late_until": 600}
    test = school.assign(due=-10, **late)
    assert "loses 12.5%" in words(school.student.submit(DOUBLE))
    assert school.mark(test, school.student) == "17.5 / 20"
    school.reassign(test, due=10, **late)
    assert school.mark(test, school.student) == "20 / 20"
    assert "Odile Prof Léa Martin Devoir Settings 17.5 / 20 20 / 20" in words(
        school.teacher.get(f"/classes/{school.group.id}/log")
    )


def test_the_attempt_limit_spares_runs_and_can_be_extended(school):
    student, test = school.student, school.assign(max_attempts="1")
    assert "Attempts left: 0" in words(student.submit(SHOWN_ONLY))
    refused = student.submit(DOUBLE)
    assert refused.status_code == 422 and "no attempt left" in words(refused) and DOUBLE in refused.text
    assert "The examples pass" in words(student.submit(DOUBLE, action="run"))
    school.teacher.post(f"/assignments/{test}/students/{student.id}", action="extend", attempts="1")
    student.submit(DOUBLE)
    assert school.mark(test, student) == "20 / 20"


@pytest.mark.parametrize(("keeps", "mark"), [("best", "20 / 20"), ("last", "0 / 20")])
def test_the_best_or_the_last_attempt_counts(school, keeps, mark):
    test = school.assign(keeps=keeps)
    for code in (DOUBLE, SHOWN_ONLY):
        school.student.submit(code)
    assert school.mark(test, school.student) == mark


def test_weights_are_exact_and_a_half_rounds_up(school):
    test = school.assign(slugs=("double", "kruskal"), out_of="1", **{"weight:double": "2,9", "weight:kruskal": "17.1"})
    school.student.submit(DOUBLE)
    assert school.mark(test, school.student) == "0.15 / 1"


def test_the_draft_that_the_deadline_found_is_kept_for_the_teacher(school):
    student, test = school.student, school.assign()
    draft_pass = student.hidden("/exercises/double", "pass")
    student.post("/drafts", code="in_time = 1", **{"pass": draft_pass})
    school.reassign(test, due=-5)
    student.post("/drafts", code="afterwards = 1", **{"pass": draft_pass})
    assert "Draft only" in words(school.teacher.get(f"/assignments/{test}"))
    seen = words(school.teacher.get(f"/students/{student.id}/exercises/double"))
    assert "in_time" in seen and "afterwards" not in seen
    assert "afterwards" in student.get("/exercises/double").text


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({"slugs": ()}, "one exercise at least"),
        ({"due": -120}, "before the opening"),
        ({"due": ""}, "must close one day"),
        ({"due": "2027-03-28T02:30"}, "does not exist"),
        ({"due": "31/01/2027"}, "type a date and a time"),
        ({"out_of": "NaN"}, "type a number"),
        ({"weight:double": "0"}, "type a number"),
        ({"solution": "always"}, "reveals nothing"),
    ],
)
def test_senseless_terms_are_refused_and_stay_in_the_form(school, terms, said):
    response = school.teacher.post(f"/classes/{school.group.id}/assign/marked", **school.terms(title="Kept", **terms))
    assert said in words(response) and 'value="Kept"' in response.text
    assert not school.rows(Assignment)


def test_removing_an_assignment_needs_its_title_and_keeps_the_submissions(school):
    test = school.assign()
    school.student.submit(DOUBLE)
    assert school.teacher.post(f"/assignments/{test}/settings", action="remove", confirmation="yes").status_code == 422
    school.teacher.insist(f"/assignments/{test}/settings", action="remove", confirmation="devoir")
    assert not school.rows(Assignment) and len(school.rows(Submission)) == 1


def test_code_that_was_replaced_before_marked_work_does_not_come_back_during_it(school):
    school.student.submit("# my earlier solution", action="reset")
    earlier = school.rows(Draft)[0]
    school.assign(opens=-60, due=-10, late="on", late_penalty="10", late_until=60)
    assert "earlier solution" not in school.student.submit("# typing", action="run").text
    refused = school.student.submit("# typing", action=f"earlier:{earlier.id}")
    assert refused.status_code == 422 and "earlier solution" not in refused.text
