"""Copying an assignment to other classes."""

from datetime import timedelta
from decimal import Decimal

import pytest

from grader.classroom.assignments import editing, finding
from grader.store.assignments import Assignment, Extension, ManualMark
from grader.store.hand_marks import HandMark, RubricRow
from grader.store.people import Group
from grader.store.sittings import sitting_of
from tests import hand_marking
from tests.school import fields_of, in_paris, is_question, words
from tests.sittings import Exam
from tests.support import DOUBLE, write_exercise
from tests.web.test_sharing import published


@pytest.fixture
def other_class(school):
    assert school.group
    return school.new_class(school.teacher, "1re B")


def form_of(teacher, work, *classes):
    page = teacher.get(f"/assignments/{work}/copy")
    return fields_of(page, "[name=seen]") | {f"class:{school_class.id}": "on" for school_class in classes}


def send(school, work, *classes, **changes):
    return school.teacher.post(f"/assignments/{work}/copy", **form_of(school.teacher, work, *classes) | changes)


def confirmed(school, page):
    return school.teacher.agree(page) if is_question(page) else page


def work_of(school, school_class):
    with school.site.database() as db:
        return finding.of_class(db, school_class.id)


def offer(school, slug, solution=DOUBLE):
    write_exercise(school.exercises / slug, solution)
    school.site.catalogue.read_folders()


def test_a_copy_has_the_terms_and_each_class_its_own_times(school, other_class):
    third_class = school.new_class(school.teacher, "1re C")
    offer(school, "again")
    terms = {"late": "on", "late_penalty": "10", "late_until": 180, "max_attempts": "3", "weight:again": "2.5"}
    work = school.assign(slugs=("double", "again"), **terms, **{"place:again": "1"})
    page = confirmed(
        school, send(school, work, other_class, third_class, **{f"deadline:{third_class.id}": in_paris(600)})
    )
    assert "Copied to: 1re B, 1re C." in words(page)
    [original], [same], [later] = (work_of(school, taught) for taught in (school.group, other_class, third_class))
    assert all(getattr(same, name) == getattr(original, name) for name in editing.SETTINGS)
    assert [(part.slug, part.weight) for part in same.parts] == [("again", Decimal("2.5")), ("double", 1)]
    assert later.deadline > original.deadline + timedelta(hours=8)
    assert later.late_until - later.deadline == original.late_until - original.deadline


def test_rubrics_follow_and_nothing_of_the_students_does(school, other_class):
    hand_marking.offer_lab(school)
    student, work = school.student, school.assign()
    hand_marking.hand_in(school, student, why="It is a sum.")
    hand_marking.give(school, work, student, points="1")
    school.extend(work, student, time="10")
    school.teacher.insist(f"/assignments/{work}/students/{student.id}", action="override", mark="10")
    with school.site.database.begin() as db:
        text = '{"fr": "Clair", "en": "Clear"}'
        db.add(RubricRow(assignment_id=work, slug="double", question="why", number=9, text=text, points=1, out_of=2))
    confirmed(school, send(school, work, other_class))
    [copy] = work_of(school, other_class)
    assert (9, text) in [(row.number, row.text) for row in school.rows(RubricRow) if row.assignment_id == copy.id]
    assert {row.assignment_id for table in (HandMark, Extension, ManualMark) for row in school.rows(table)} == {work}


def test_a_sitting_that_has_been_held_is_copied_unstarted(school, other_class):
    student, exam = school.student, Exam(school, holds_scores="on")
    exam.start(student).let_pass(31)
    exam.act("release")
    assert confirmed(school, send(school, exam.id, other_class)).request.path == exam.page
    sitting = sitting_of(work_of(school, other_class)[0])
    assert (sitting.minutes, sitting.is_holding_scores) == (30, True)
    assert (sitting.started_at, sitting.ends_at, sitting.room_code) == (None, None, None)


def test_work_for_chosen_students_goes_to_nobody_unless_the_teacher_says_so(school, other_class):
    stranger = school.new_student("Sam Autre", other_class)
    work = school.assign("practice", title="Soutien", **{f"student:{school.student.id}": "on"})
    page = send(school, work, other_class)
    assert is_question(page) and "The copy is for nobody" in words(page)
    confirmed(school, page)
    assert "Soutien" not in words(stranger.get("/"))
    confirmed(school, send(school, work, other_class, **{f"whole_class:{other_class.id}": "on"}))
    assert "Soutien" in words(stranger.get("/"))


def test_work_for_groups_goes_to_groups_of_the_same_names(school, other_class):
    for school_class, name in ((school.group, "Groupe A"), (school.group, "Soutien"), (other_class, "groupe a")):
        school.teacher.post(f"/classes/{school_class.id}/groups", action="create", name=name)
    work = school.assign("practice", **{"group:1": "on", "group:2": "on"})
    page = send(school, work, other_class)
    assert is_question(page) and len(school.rows(Group)) == 3
    confirmed(school, page)
    with school.site.database() as db:
        [copy] = finding.of_class(db, other_class.id)
        chosen = [db.get(Group, chosen.group_id) for chosen in copy.chosen_groups]
    assert copy.audience == "groups"
    assert {(group.class_id, group.name) for group in chosen} == {
        (other_class.id, "groupe a"),
        (other_class.id, "Soutien"),
    }


def test_a_pinned_revision_is_kept_unless_the_present_one_is_asked_for(school, other_class):
    work = school.assign()
    offer(school, "double", DOUBLE + "\n")
    assert "have changed since this work was set" in words(school.teacher.get(f"/assignments/{work}/copy"))
    confirmed(school, send(school, work, other_class))
    confirmed(school, send(school, work, other_class, present_versions="on"))
    pinned = work_of(school, school.group)[0].pinned_revision("double")
    present = school.site.catalogue.offered["double"].revision
    assert [copy.pinned_revision("double") for copy in work_of(school, other_class)] == [pinned, present]


def test_exercises_that_are_gone_or_not_shared_are_left_out_after_a_question(school):
    own, colleague = published(school), school.new_teacher("Max Autre")
    school.share(colleague, "max.autre")
    their_class = school.new_class(colleague, "Sienne")
    offer(school, "gone")
    work = school.assign("practice", slugs=(own.slug, "gone", "double"))
    secret = school.assign("practice", slugs=(own.slug,))
    (school.exercises / "gone").rename(school.exercises.parent / "gone")
    school.site.catalogue.read_folders()
    page = colleague.post(f"/assignments/{work}/copy", **form_of(colleague, work, their_class))
    assert "has not shared it with you" in words(page) and "gone is no longer on offer" in words(page)
    colleague.agree(page)
    assert [copy.slugs for copy in work_of(school, their_class)] == [["double"]]
    assert "None of its exercises can be copied." in words(colleague.get(f"/assignments/{secret}/copy"))


@pytest.mark.parametrize(
    ("name", "typed", "refusal"),
    [
        ("deadline", "2020-01-01T10:00", "in 1re C: The deadline is before the opening."),
        ("deadline", "", "in 1re C: This work must close one day"),
        ("opens_at", "soon", "Opening in 1re C: type a date"),
    ],
)
def test_a_refusal_for_one_class_copies_to_none_and_keeps_the_form(school, other_class, name, typed, refusal):
    third_class, work = school.new_class(school.teacher, "1re C"), school.assign()
    page = send(school, work, other_class, third_class, **{f"{name}:{third_class.id}": typed})
    assert page.status_code == 422 and refusal in words(page)
    kept = fields_of(page, "[name=seen]")
    assert kept[f"{name}:{third_class.id}"] == [typed] and f"class:{other_class.id}" in kept
    assert len(school.rows(Assignment)) == 1


def test_only_ones_own_unarchived_classes_receive_a_copy(school, other_class):
    work, foreign_class = school.assign(), school.new_class(school.new_teacher("Max Autre"), "Sienne")
    school.teacher.post(f"/classes/{other_class.id}/settings", action="archive")
    school.new_class(school.teacher, "1re C")
    for ticked in ([], [foreign_class], [other_class], [school.group]):
        assert send(school, work, *ticked).status_code == 422
    assert len(school.rows(Assignment)) == 1


def test_a_form_sent_twice_copies_once_and_a_second_tab_is_warned(school, other_class):
    work = school.assign("practice")
    first_tab, second_tab = (form_of(school.teacher, work, other_class) for _tab in range(2))
    for _click in range(2):
        assert "Copied to" in words(school.teacher.post(f"/assignments/{work}/copy", **first_tab))
    page = school.teacher.post(f"/assignments/{work}/copy", **second_tab)
    assert is_question(page) and "already has work with this title" in words(page)
    assert len(work_of(school, other_class)) == 1


def test_an_original_that_changed_meanwhile_is_shown_again(school, other_class):
    work = school.assign()
    form = form_of(school.teacher, work, other_class)
    school.reassign(work, title="Autre titre")
    page = school.teacher.post(f"/assignments/{work}/copy", **form)
    assert page.status_code == 422 and "was changed after you opened" in words(page)


def test_closing_practice_and_past_dates_need_consent(school, other_class):
    school.assign("practice", other_class, title="TP")
    coming, past = school.assign(), school.assign(opens=-90, due=-30)
    assert "closes these exercises of the practice “TP”" in words(send(school, coming, other_class))
    assert "closed already" in words(send(school, past, other_class))
    assert len(work_of(school, other_class)) == 1
