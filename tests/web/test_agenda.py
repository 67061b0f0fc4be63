"""What a teacher's home page lists as running, coming and waiting."""

from bs4 import BeautifulSoup

from benchmarks import year
from grader.classroom.insight import agenda
from grader.store.people import User
from tests import hand_marking
from tests.school import queries
from tests.sittings import Exam
from tests.support import DOUBLE, write_exercise

DAY = 24 * 60
ENDLESS = {"due": "", "hidden_cases": "never", "solution": "never", "remarks": "never"}


def agenda_of(school, teacher=None):
    with school.site.database() as db:
        return agenda.of_teacher(db, db.get(User, (teacher or school.teacher).id))


def running(school):
    return [(work.assignment.title, work.handed_in_count, work.student_count) for work in agenda_of(school).running]


def unmarked(school):
    return [(waiting.answer_count, waiting.checkpoint_count) for waiting in agenda_of(school).unmarked]


def links(school, section):
    page = BeautifulSoup(school.teacher.get("/").text, "html.parser")
    return [link["href"] for link in page.select(f"#agenda-{section} a")]


def test_running_work_counts_each_student_of_its_audience_once(school):
    student, other, archived = school.student, school.new_student("Sam Autre"), school.new_student("Zoé Partie")
    school.assign(title="Pour tous")
    for author in (student, student, archived):
        school.hand_in(author, DOUBLE)
    school.teacher.post(f"/students/{archived.id}", action="archive")
    school.assign(title="Rattrapage", due=30, **{f"student:{other.id}": "on"})
    assert running(school) == [("Rattrapage", 0, 1), ("Pour tous", 1, 2)]


def test_closed_work_and_old_endless_practice_are_not_running_but_extra_time_is(school):
    student = school.student
    school.assign("practice", title="Ancien", opens=-20 * DAY, **ENDLESS)
    school.assign("practice", title="Récent", opens=-2 * DAY, **ENDLESS)
    closed = school.assign(title="Fermé", opens=-90, due=-30)
    assert running(school) == [("Récent", 0, 1)]
    school.extend(closed, student, time="2", unit="hours")
    assert running(school) == [("Fermé", 0, 1), ("Récent", 0, 1)]


def test_openings_and_deadlines_of_the_next_week_come_in_order(school):
    school.assign(title="Dans un mois", opens=30 * DAY, due=31 * DAY)
    school.assign(title="Jeudi", due=3 * DAY)
    school.assign(title="Demain", opens=DAY, due=2 * DAY)
    coming = [(event.assignment.title, event.is_deadline) for event in agenda_of(school).coming]
    assert coming == [("Demain", False), ("Jeudi", True)]


def test_only_the_teachers_own_unarchived_classes_are_listed(school):
    colleague = school.new_teacher("Max Autre")
    school.assign()
    assert not agenda_of(school, colleague).running
    school.share(colleague, "max.autre")
    assert agenda_of(school, colleague).running
    school.teacher.post(f"/classes/{school.group.id}/settings", action="archive")
    assert not agenda_of(school).running


def test_a_sitting_is_to_start_then_runs_then_waits_for_its_release(school):
    student, exam = school.student, Exam(school, holds_scores="on")
    assert (links(school, "coming"), links(school, "running")) == ([exam.page], [])
    exam.start(student)
    school.hand_in(student, DOUBLE)
    assert (links(school, "running"), links(school, "waiting")) == ([exam.page], [])
    assert running(school) == [("Épreuve", 1, 1)]
    exam.let_pass(31)
    assert (links(school, "running"), links(school, "waiting")) == ([], [exam.page])
    exam.act("release")
    assert links(school, "waiting") == []


def test_answers_wait_until_they_are_marked_and_again_once_they_change(school):
    hand_marking.offer_lab(school, hand_marking.WHY + hand_marking.CHECKPOINT)
    student, other, work = school.student, school.new_student("Sam Autre"), school.assign()
    hand_marking.hand_in(school, student, why="A first try.")
    hand_marking.hand_in(school, student, why="It is a sum.")
    hand_marking.hand_in(school, other)
    assert unmarked(school) == [(1, 2)]
    assert "It is a sum." in school.teacher.get(links(school, "waiting")[1]).text
    hand_marking.give(school, work, student, points="2")
    hand_marking.validate(school, work, student)
    school.teacher.insist(f"/assignments/{work}/students/{other.id}", action="override", mark="10")
    assert unmarked(school) == []
    hand_marking.hand_in(school, student, why="Another answer.")
    assert unmarked(school) == [(1, 0)]


def test_an_answer_that_came_after_the_close_does_not_wait(school):
    hand_marking.offer_lab(school)
    student = school.student
    school.assign(opens=-90, due=-30)
    hand_marking.hand_in(school, student, why="Too late.")
    assert unmarked(school) == []


def test_a_regrade_waits_for_a_decision(school):
    school.assign()
    write_exercise(school.exercises / "double", DOUBLE + "\n")
    school.site.catalogue.read_folders()
    preview = school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    assert links(school, "waiting") == [preview.request.path]


def test_more_classes_and_work_cost_no_more_queries(school):
    hand_marking.offer_lab(school)
    student = school.student
    school.assign(due=DAY)
    hand_marking.hand_in(school, student, why="It is a sum.")
    counts = []
    for more_assignments in (1, 8):
        year.fill(school.site.database, more_assignments)
        Exam(school, school_class=school.new_class(school.teacher, f"Classe {more_assignments}")).start().let_pass(31)
        with queries(school) as made:
            agenda_of(school)
        counts.append(len(made))
    assert counts[0] == counts[1]
