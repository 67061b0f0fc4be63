"""A score is never written 100% beside a failure, nor 0% when something is earned."""

import pytest

from grader.cli import terminal
from tests.school import words
from tests.support import write_exercise

ONLY_SMALL = "def f(n): return 2 * n if n < 9 else 0"
SECTIONS = 'section("Small", points={})\nshow("f(n)", n=1)\nsection("Large", points={})\nhide("f(n)", n=70)\n'


@pytest.mark.parametrize(
    ("points", "english", "french"),
    [
        ((299, 1), "99%", "99\N{NO-BREAK SPACE}%"),
        ((1, 299), "1%", "1\N{NO-BREAK SPACE}%"),
        ((2, 1), "67%", "67\N{NO-BREAK SPACE}%"),
        ((0, 1), "0%", "0\N{NO-BREAK SPACE}%"),
        ((1, 0), "all the points", "tous les points"),
    ],
)
def test_the_terminal_gives_the_score_of_a_failure(grade, points, english, french):
    report = grade(ONLY_SMALL, cases=SECTIONS.format(*points))
    assert terminal.report("a.py", report, "en").startswith(f"a.py: Wrong result ({english})\n")
    assert f"({french})\n" in terminal.report("a.py", report, "fr")


def test_no_page_says_100_percent_of_a_program_that_fails_a_section_without_points(school):
    write_exercise(school.exercises / "double", cases=SECTIONS.format(1, 0))
    school.site.catalogue.read_folders()
    student, teacher = school.student, school.teacher
    assignment = school.assign()
    assert "Wrong result all the points" in words(student.submit(ONLY_SMALL))
    for page in (
        student.get("/"),
        student.get("/exercises/double"),
        teacher.get(f"/classes/{school.group.id}"),
        teacher.get(f"/assignments/{assignment}"),
        teacher.get(f"/students/{student.id}"),
        teacher.get(f"/students/{student.id}/exercises/double"),
    ):
        assert "all the points" in words(page) and "100%" not in words(page), page.request.path
