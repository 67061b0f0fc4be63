"""Copying a class's plan to another year."""

from datetime import UTC, datetime, timedelta

import pytest

from grader.classroom.assignments import shifting, year_plan
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import SchoolClass
from grader.store.sittings import sitting_of
from grader.web.display import local
from tests.school import fields_of, is_question, words
from tests.sittings import Exam
from tests.web.test_agenda import DAY, agenda_of
from tests.web.test_copies import confirmed, offer, work_of


def preview(school, **choices):
    choices = {"name": "1re NSI 2", "weeks": "52"} | choices
    return school.teacher.get(f"/classes/{school.group.id}/plan/preview", query_string=choices)


def send(school, page, without=()):
    fields = {name: value for name, value in fields_of(page, "[name=seen]").items() if name not in without}
    return school.teacher.post(page.request.full_path, **fields)


@pytest.mark.parametrize(
    ("old", "days", "opening", "deadline"),
    [
        ("2026-10-20T06:00", 14, "2026-11-03T07:00", "2026-11-03T07:00"),
        ("2027-03-21T01:30", 7, "2027-03-28T01:30", "2027-03-28T01:30"),  # The clocks skip 02:30.
        ("2027-10-24T00:30", 7, "2027-10-31T00:30", "2027-10-31T01:30"),  # They show it twice.
    ],
)
def test_times_keep_their_hour_when_the_clocks_change(old, days, opening, deadline):
    def in_utc(text):
        return datetime.fromisoformat(text).replace(tzinfo=UTC)

    work = Assignment(school_class=SchoolClass(zone="Europe/Paris"), opens_at=in_utc(old), deadline=in_utc(old))
    assert shifting.shifted(work, days, "Europe/Paris") == shifting.Times(in_utc(opening), in_utc(deadline))


def test_the_usual_shift_brings_an_old_plan_to_the_coming_year():
    ages = (timedelta(days=days) for days in (-30, 70, 435))
    assert [year_plan.usual_weeks([Assignment(opens_at=now() - age)]) for age in ages] == [52, 52, 104]


def test_an_archived_class_gives_its_ticked_work_to_a_new_class(school):
    offer(school, "subject", "def f(n):\n    return n + n\n")
    school.assign("practice", title="TP", opens=-90 * DAY, due=-83 * DAY)
    dropped = school.assign("practice", title="Abandonné")
    Exam(school, slugs=["subject"]).start().let_pass(31)
    school.change(SchoolClass, school.group.id, archived_at=now(), free_practice=False)
    page = confirmed(school, send(school, preview(school), without=[f"copy:{dropped}"]))
    new_class = school.last(SchoolClass)
    assert page.request.path == f"/classes/{new_class.id}" and "copied from 1re NSI: 2." in words(page)
    assert new_class.join_code and not new_class.archived_at and not new_class.free_practice
    original, (practice, exam) = work_of(school, school.group)[0], work_of(school, new_class)
    old, new = (datetime.fromisoformat(local(work.deadline, new_class)) for work in (original, practice))
    assert new - old == timedelta(weeks=52)
    assert not sitting_of(exam).started_at and not agenda_of(school).sittings_to_start


def test_a_first_day_sets_the_shift_in_the_receiving_classes_zone(school):
    school.assign("practice", opens="2026-09-07T08:00", due="2026-11-09T23:59")
    receiving = school.new_class(school.teacher, "La Réunion")
    school.change(SchoolClass, receiving.id, zone="Indian/Reunion")
    page = preview(school, name="", to=receiving.id, first_day="2027-09-02")
    assert "The days of the week change." in words(page)
    confirmed(school, send(school, page))
    [copy], receiving = work_of(school, receiving), school.last(SchoolClass)
    assert (local(copy.opens_at, receiving), local(copy.deadline, receiving)) == (
        "2027-09-02T08:00",
        "2027-11-04T23:59",
    )
    assert send(school, preview(school, name="", to=receiving.id)).status_code == 422, "what it has comes unticked"


def test_practice_that_later_marked_work_closes_is_pointed_out_and_nothing_is_made_before_consent(school):
    school.assign("practice", title="Avant", opens=-90 * DAY, due=-83 * DAY)
    school.assign(title="Contrôle", opens=-60 * DAY, due=-59 * DAY)
    school.assign("practice", title="Après", opens=-30 * DAY, due=-23 * DAY)
    page = preview(school)
    assert words(page).count("stay closed until the marked work “Contrôle” is over: Double.") == 1
    question = send(school, page)
    assert is_question(question) and "of the practice “Avant”" in words(question)
    assert (len(school.rows(SchoolClass)), len(school.rows(Assignment))) == (1, 3)


def test_the_receiving_classes_own_marked_work_is_pointed_out_too(school):
    school.assign("practice")
    receiving = school.new_class(school.teacher, "Suivante")
    school.assign("marked", receiving, title="Bac blanc", opens=400 * DAY, due=401 * DAY)
    question = send(school, preview(school, name="", to=receiving.id))
    assert is_question(question) and "until the marked work “Bac blanc” is over" in words(question)


def test_a_double_click_makes_one_class_and_a_second_tab_is_warned(school):
    school.assign("practice")
    first_tab, second_tab = preview(school), preview(school)
    assert send(school, first_tab).request.path == send(school, first_tab).request.path
    assert "You already have a class named 1re NSI 2" in words(send(school, second_tab))
    assert (len(school.rows(SchoolClass)), len(school.rows(Assignment))) == (2, 2)


def test_bad_choices_return_to_the_form_as_it_was_typed(school):
    school.assign("practice")
    foreign_class = school.new_class(school.new_teacher("Max Autre"), "Sienne")
    for choices in (
        {"weeks": "a year"},
        {"weeks": "99999"},
        {"first_day": "9999-12-31"},
        {"first_day": "tomorrow"},
        {"name": ""},
        {"name": "x" * 81},
        {"to": school.group.id},
        {"name": "", "to": foreign_class.id},
    ):
        page = preview(school, **choices)
        kept = fields_of(page, "[name=weeks]")
        assert page.status_code == 422, choices
        assert all(kept[name] == [typed] for name, typed in choices.items() if name != "to")
