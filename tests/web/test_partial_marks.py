"""A program that was graded in part, on the site."""

from grader.store.work import RegradeItem, Submission
from tests.school import words
from tests.support import DOUBLE, make_exercise, until, write_exercise

SOLUTION = DOUBLE + "def g(n):\n    return n\n"
CASES = 'section("Twice")\nshow("f(1)")\nsection("Once")\nshow("g(1)")\n'
ONE_COLON_SHORT = DOUBLE + "def g(n)\n    return n\n"


def publish(school, cases):
    write_exercise(school.exercises / "double", SOLUTION, cases)
    school.site.catalogue.read_folders()


def test_the_page_shows_the_fault_the_notes_and_the_sections(school):
    publish(school, CASES)
    page = words(school.student.submit(ONE_COLON_SHORT + "exit()\n"))
    assert "Syntax error 50%" in page and "Line 3" in page
    assert "was left out" in page and "Line 5, outside any function, ends the program" in page
    assert "1 / 1 Twice" in page and "0 / 1 Once" in page


def test_a_zero_given_under_earlier_rules_stays_until_a_regrade_is_applied(school):
    publish(school, CASES)
    test, student = school.assign(), school.student
    submission = school.hand_in(student, ONE_COLON_SHORT)
    # This is what earlier releases stored for any syntax error.
    refused = school.site.engine.grade(make_exercise(SOLUTION, CASES), "def f(n)\n    pass\ndef g(n)\n    pass\n")
    school.change(Submission, submission, score=0, report=refused.to_json())
    assert "Sections" not in words(student.get(f"/submissions/{submission}"))
    assert school.mark(test, student) == "0 / 20"

    publish(school, CASES + "# Any change makes a revision.\n")
    regrade_page = school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double").request.path
    until(lambda: all(item.score is not None for item in school.rows(RegradeItem)))
    assert school.mark(test, student) == "0 / 20"
    school.teacher.post(regrade_page, action="apply")
    assert school.mark(test, student) == "10 / 20"
