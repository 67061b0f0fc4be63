from datetime import timedelta

import pytest

from grader.grading.source import MAX_SOURCE
from grader.store.work import Submission
from tests.school import words
from tests.support import DOUBLE, write_exercise

ONLY_SMALL = "def f(n): return 2 * n if n < 9 else 0"


def test_the_form_works_without_javascript(school):
    page = words(school.student.submit("def f(n):\r\n    return n\r\n"))
    assert "Wrong result 0%" in page
    assert "f(1) Expected 2 Result 1" in page
    assert "Passed 100%" in words(school.student.submit(DOUBLE))
    assert school.student.get("/exercises/double").text.count("restore:") == 2


def test_a_run_is_not_marked(school):
    page = words(school.student.submit(DOUBLE + "print('mine', 6 * 7)", action="run"))
    assert "The examples pass" in page
    assert "mine 42" in page
    assert school.rows(Submission) == []


def test_a_double_click_is_one_submission(school, monkeypatch):
    monkeypatch.setattr("grader.classroom.work.submissions.DOUBLE_CLICK", timedelta(hours=1))
    school.student.submit(DOUBLE), school.student.submit(DOUBLE)
    assert len(school.rows(Submission)) == 1


def test_students_get_different_variants(school):
    school.student.submit(DOUBLE), school.new_student("Noé Roux").submit(DOUBLE)
    assert len({each.variant for each in school.rows(Submission)}) == 2


def test_the_teacher_chooses_whether_a_hidden_case_is_revealed_and_always_sees_it(school):
    assert "f(7351)" in school.student.submit(ONLY_SMALL).text
    school.teacher.post(
        f"/classes/{school.group.id}/settings", action="save", name="1re", zone="UTC", free_practice="on"
    )
    path = f"/submissions/{school.last().id}"
    for page in (path, f"{path}/result", f"/exercises/double?submission={school.last().id}"):
        assert "f(735" not in school.student.get(page).text
    assert "f(7351)" in school.teacher.get(path).text
    assert "f(7352)" in school.teacher.get(path).text


def test_the_solution_opens_once_solved(school):
    school.student.submit(ONLY_SMALL), school.student.submit(DOUBLE, action="run")
    assert school.student.get("/exercises/double/solution").status_code == 404
    school.student.submit(DOUBLE)
    assert "return 2 * n Remarks Twice is a sum." in words(school.student.get("/exercises/double/solution"))
    assert "Solved: 1 of" in words(school.student.get("/"))


@pytest.mark.parametrize("length", [MAX_SOURCE + 1, 3 * MAX_SOURCE])
def test_too_long_a_program_is_refused_and_stays_in_the_editor(school, length):
    response = school.student.submit("#" * length)
    assert response.status_code == 422
    assert "65536 characters at most" in words(response)
    assert "#" * length in response.text
    assert school.rows(Submission) == []


@pytest.mark.not_quick
def test_a_faulty_exercise_leaves_a_submission_ungraded_until_it_is_fixed(school):
    write_exercise(school.exercises / "double", solution="def f(n): return 2 * n if n < 9 else 1 / 0")
    school.site.catalogue.read_folders()
    page = words(school.student.submit(DOUBLE))
    assert "does not count as a 0" in page
    assert "7351" not in page
    assert (school.last().state, school.last().score) == ("broken", None)
    assert "Not graded" in words(school.teacher.get(f"/classes/{school.group.id}"))
    assert "ZeroDivisionError" in words(school.teacher.get(f"/submissions/{school.last().id}"))
    write_exercise(school.exercises / "double")
    school.teacher.post("/library", action="reload")
    assert "Passed 100%" in words(school.teacher.post(f"/submissions/{school.last().id}", action="retry"))
