import re

from sqlalchemy import select

from grader.grading.report import Report
from grader.store.work import Submission
from tests.school import queries, words
from tests.support import DOUBLE, bundled

KRUSKAL = bundled("kruskal")
NO_MERGE = KRUSKAL.read("attempts/wrong.no-merge.py")


def test_the_board_sorts_students_and_groups_failures(school):
    ana, bob, cyd, dan, _ = (school.new_student(f"{name} Zed") for name in ("Ana", "Bob", "Cyd", "Dan", "Eve"))
    school.hand_in(ana, '"""@author: Ana Zed"""\n# Ana Zed\n' + NO_MERGE, "kruskal", minutes=-12)
    bob.submit(NO_MERGE + "\nunused = 1\n", "kruskal")
    cyd.submit(KRUSKAL.solution, "kruskal")
    dan.submit("def labyrinthe(h, l)\n", "kruskal")
    page = words(school.teacher.get(f"/classes/{school.group.id}/live"))
    assert "1 Stuck Ana Zed for 12 min; attempts: 1 1 Not started Eve Zed 2 Working Bob Zed Dan Zed 1 Done Cyd" in page
    assert re.search(r"2 students fail in the same way .* Ana Zed, Bob Zed .*labyrinthe\(.* One student .*Syntax", page)
    projected = school.teacher.get(f"/classes/{school.group.id}/live?anonymous=on")
    assert "2 students fail" in words(projected) and "Zed" not in projected.text


def test_no_code_is_projected_during_marked_work(school):
    school.assign()
    school.student.submit("def f(n):\n    return nearly\n")
    assert "nearly" in school.teacher.get(f"/classes/{school.group.id}/live").text
    assert "nearly" not in school.teacher.get(f"/classes/{school.group.id}/live?anonymous=on").text


def test_the_number_of_queries_does_not_grow_with_the_class(school):
    assignment, counts = school.assign(), []
    pages = [f"/classes/{school.group.id}{page}" for page in ("", "/live", "/marks")] + [f"/assignments/{assignment}"]
    for number in range(4):
        school.hand_in(school.new_student(f"Student {number}"), f"def f(n):\n    return {number}\n")
        with queries(school) as made:
            assert [school.teacher.get(page).status_code for page in pages] == [200] * 4
        counts.append(len(made))
    assert len(set(counts)) == 1


def test_a_second_look_reads_only_the_examples_and_the_reports_that_changed(school, monkeypatch):
    address = f"/classes/{school.group.id}/live"
    for name in ("Ana Zed", "Bob Zed", "Cyd Zed"):
        school.new_student(name).submit(NO_MERGE, "kruskal")
    school.new_student("Dan Zed").submit("def labyrinthe(h, l)\n", "kruskal")
    assert "3 students fail in the same way" in words(school.teacher.get(address))
    read, from_json = [], Report.from_json
    monkeypatch.setattr(Report, "from_json", lambda stored: read.append(stored) or from_json(stored))
    school.teacher.get(address)
    assert len(read) == 2

    with school.site.database.begin() as db:  # As a regrade does, this gives a submission another report.
        first, *_, last = db.scalars(select(Submission).order_by(Submission.id))
        first.report, first.verdict = last.report, last.verdict
    assert words(school.teacher.get(address)).count("2 students fail in the same way") == 2


def live(school):
    return words(school.teacher.get(f"/classes/{school.group.id}/live"))


def test_students_who_fail_different_hidden_cases_are_not_said_to_fail_in_the_same_way(school):
    solution = bundled("lire-l-heure").solution.replace("def minutes", "def right")
    for name, forgotten in (("Ana Zed", "7h60"), ("Bob Zed", "24h00"), ("Cyd Zed", "7h60")):
        code = f"{solution}\ndef minutes(heure):\n    return 0 if heure == {forgotten!r} else right(heure)\n"
        school.new_student(name).submit(code, "lire-l-heure")
    assert re.search(r"2 students fail in the same way .* Ana Zed, Cyd Zed .* One student", live(school))


def test_a_student_whose_runs_fail_and_who_then_stops_is_stuck(school):
    school.assign("practice")
    for number in range(4):
        school.student.submit(f"f = lambda n: {number}", action="run")
    assert "0 Stuck" in live(school)
    school.let_pass(6)
    assert "1 Stuck Léa Martin for 6 min; attempts: 4" in live(school)
    assert re.search(r"Léa Martin</a>\s+<small>", school.teacher.get(f"/classes/{school.group.id}/live").text)
    school.student.submit(DOUBLE, action="run")
    assert "0 Stuck" in live(school)


def test_a_submission_after_the_close_is_not_handed_in_on_the_board(school):
    school.assign(due=-5)
    school.student.submit(DOUBLE)
    assert "0 Done 1 Not handed in Léa Martin" in live(school)
