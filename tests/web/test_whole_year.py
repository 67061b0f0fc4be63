"""With a year of assignments, pages make no more queries than with a few, and everything stays within reach."""

import re
from datetime import timedelta

from benchmarks import year
from grader.exercise import archives
from grader.store.assignments import Assignment
from grader.store.columns import now
from tests.school import queries, words


def test_titles_cost_no_query_each_and_unpack_no_exercise(school, monkeypatch):
    pages = [(school.student, "/?all=on"), (school.teacher, f"/classes/{school.group.id}?all=on")]
    monkeypatch.setattr(archives, "unpacked", None)
    counts = []
    for more_assignments in (2, 10):
        year.fill(school.site.database, more_assignments)
        with queries(school) as made:
            shown = [words(visitor.get(path)) for visitor, path in pages]
        counts.append(len(made))
    assert counts[0] == counts[1]
    # The student also reads it among the free exercises, and as the next one to do.
    assert shown[0].count("Double") == 36 + 2 and shown[1].count("Double") == 2 * 36


def test_the_home_page_details_the_latest_work_and_all_that_is_due_and_leads_to_the_rest(school):
    student = school.student
    year.fill(school.site.database, 12)
    school.change(Assignment, 2, deadline=now() + timedelta(days=1))

    def detailed(path):
        return sorted(map(int, re.findall(r'id="assignment-(\d+)"', student.get(path).text)))

    assert detailed("/") == [2, *range(5, 13)]
    assert re.findall(r'href="/\?all=on#assignment-(\d+)"', student.get("/").text) == ["4", "3", "1"]
    assert detailed("/?all=on") == list(range(1, 13))


def test_the_class_page_shows_the_latest_exercises_and_leads_to_the_rest(school):
    student, path = school.student, f"/classes/{school.group.id}"
    year.fill(school.site.database, 8)
    student.submit("", "invented-0-0~1")

    def columns(page):
        return re.findall(r"/exercises/invented-(\d-\d)", page.text)

    page = school.teacher.get(path)
    assert len(columns(page)) == 20 and {"0-0", "7-2"} <= set(columns(page)) and "0-1" not in columns(page)
    assert "Show all 24" in words(page) and page.text.count("<option") == 1 + 24
    assert len(columns(school.teacher.get(f"{path}?all=on"))) == 24
