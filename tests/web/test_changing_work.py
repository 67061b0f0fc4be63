"""A teacher sees what a change does before it is made, and the log keeps what it did to marks."""

import csv
import io

import pytest

from grader.store.assignments import Assignment, Part
from grader.store.library import OwnExercise
from grader.store.people import Group
from grader.store.work import Regrade, RegradeItem, Submission
from tests.school import fields_of, is_question, words
from tests.support import DOUBLE, until, write_exercise
from tests.web.test_classes import imported
from tests.web.test_library import act
from tests.web.test_what_counts import LATE, PAGE, TRIPLE, log


def change(school, test, **terms):
    return school.teacher.post(f"/assignments/{test}/settings", action="save", **school.terms(**terms))


def new_group(school, name, *members):
    page = f"/classes/{school.group.id}/groups"
    school.teacher.post(page, action="create", name=name)
    group_id = school.last(Group).id
    school.teacher.insist(page, action="members", member=[f"{group_id}:{member.id}" for member in members])
    return group_id


def test_a_change_lists_whose_mark_attempts_and_access_it_moves_and_waits_for_a_yes(school):
    late, idle, test = school.student, school.new_student("Sam Petit"), school.assign(due=-10, max_attempts="2", **LATE)
    late.submit(DOUBLE)
    question = change(school, test, due=30, max_attempts="3", **LATE)
    said = words(question)
    assert "Léa Martin Devoir 15 / 20 → becomes 20 / 20 1 → becomes 2" in said
    assert "Sam Petit Devoir No change. 2 → becomes 3 The deadline has passed" in said
    assert [school.mark(test, each) for each in (late, idle)] == ["15 / 20", "Not handed in"]
    school.teacher.agree(question)
    assert school.mark(test, late) == "20 / 20"


def test_a_change_that_touches_no_student_asks_nothing(school):
    assert school.student
    test = school.assign(opens="2026-01-05T08:00", due="2199-01-05T08:00")
    assert not is_question(change(school, test, opens="2026-01-05T08:00", due="2199-01-05T08:00", title="Renamed"))
    assert school.last(Assignment).title == "Renamed"


def test_a_yes_does_not_cover_a_mark_that_was_earned_after_the_question(school):
    student, test = school.student, school.assign()
    question = change(school, test, due=-30)
    student.submit(DOUBLE)
    again = school.teacher.agree(question)
    assert "consequences have changed" in words(again) and "20 / 20 → becomes Not handed in" in words(again)
    assert school.mark(test, student) == "20 / 20"


def test_a_form_that_was_opened_before_another_change_warns_that_it_undoes_it(school):
    test = school.assign(opens="2026-01-05T08:00", due="2199-01-05T08:00")
    settings = f"/assignments/{test}/settings"
    first_tab, second_tab = (fields_of(school.teacher.get(settings), "[name=seen]") for _ in range(2))
    assert not is_question(school.teacher.post(settings, **first_tab | {"title": "First"}))
    question = school.teacher.post(settings, **second_tab | {"out_of": "10"})
    assert "changed after you opened its form" in words(question) and school.last(Assignment).title == "First"
    school.teacher.agree(question)
    assert (school.last(Assignment).title, school.last(Assignment).out_of) == ("Devoir", 10)


def test_a_renamed_group_keeps_its_members_and_cannot_take_anothers_name(school):
    new_group(school, "A")
    page, group_id = f"/classes/{school.group.id}/groups", new_group(school, "B", school.student)
    assert school.teacher.post(page, action="rename", renamed=group_id, new_name="a").status_code == 422
    school.teacher.post(page, action="rename", renamed=group_id, new_name="Lundi")
    assert (school.last(Group).name, list(school.last(Group).members)) == ("Lundi", [school.student.id])


def test_the_question_leads_back_to_the_form_as_it_was_typed(school):
    assert school.student
    question = change(school, school.assign(), due=90, title="As typed", **{f"student:{school.student.id}": "on"})
    form = school.teacher.post(question.request.path, **fields_of(question, "[name=agreed]"), revise="on")
    assert fields_of(form, "[name=title]")["title"] == ["As typed"] and school.last(Assignment).title == "Devoir"


def test_removing_an_assignment_is_asked_about_and_logged(school):
    test = school.assign()
    school.student.submit(DOUBLE)
    question = school.teacher.post(f"/assignments/{test}/settings", action="remove", confirmation="Devoir")
    assert "20 / 20 → becomes Not given" in words(question)
    school.teacher.agree(question)
    assert "Devoir Assignment erased 20 / 20 Not given" in log(school)


def test_moving_a_student_is_asked_about_and_logged_and_moving_back_restores_the_mark(school):
    student, other = school.student, school.new_class(school.teacher, "Tle")
    school.assign()
    student.submit(DOUBLE)
    question = school.teacher.post(f"/students/{student.id}", action="move", target=other.id)
    assert "20 / 20 → becomes Not given" in words(question)
    school.teacher.agree(question)
    assert "Devoir Moved 20 / 20 Not given" in log(school)
    assert "Martin" not in words(school.teacher.get(f"/classes/{school.group.id}/marks"))
    school.teacher.insist(f"/students/{student.id}", action="move", target=school.group.id)
    assert "Martin Léa 20" in words(school.teacher.get(f"/classes/{school.group.id}/marks"))


def test_the_extra_time_of_a_student_who_left_keeps_no_solution_closed(school):
    student, test = school.student, school.assign(due=-10)
    leavers = school.new_student("Sam Parti"), school.new_student("Zoé Archivée")
    for leaver in leavers:
        school.extend(test, leaver, time="2", unit="days")
    school.teacher.insist(f"/students/{leavers[0].id}", action="move", target=school.new_class(school.teacher, "B").id)
    assert student.get(f"{PAGE}/solution").status_code == 404
    school.teacher.post(f"/students/{leavers[1].id}", action="archive")
    assert "2 * n" in words(student.get(f"{PAGE}/solution"))


def test_work_goes_to_groups_or_to_chosen_students_and_the_others_have_no_mark_in_it(school):
    lea, sam = school.student, school.new_student("Sam Petit")
    for_group = school.assign(title="For A", **{f"group:{new_group(school, 'A', lea)}": "on"})
    for_sam = school.assign("practice", title="For Sam", slugs=("kruskal",), **{f"student:{sam.id}": "on"})
    for student in (lea, sam):
        student.submit(DOUBLE)
    assert [school.mark(for_group, each) for each in (lea, sam)] == ["20 / 20", "Not given"]
    assert [school.mark(for_sam, each) for each in (lea, sam)] == ["Not given", "Not handed in"]
    assert "For A" not in words(sam.get("/")) and "For Sam" not in words(lea.get("/"))
    assert "Petit" not in words(school.teacher.get(f"/classes/{school.group.id}/live?on=assignment:{for_group}"))
    assert ">\n20\n\n</textarea>" in school.teacher.get(f"/assignments/{for_group}/pronote").text


def test_taking_a_student_out_of_a_group_is_asked_about_and_a_group_in_use_stays(school):
    group_id, page = new_group(school, "A", school.student), f"/classes/{school.group.id}/groups"
    school.assign(**{f"group:{group_id}": "on"})
    school.student.submit(DOUBLE)
    assert "assignments are given to it: Devoir" in words(school.teacher.post(page, action="remove", group=group_id))
    school.teacher.agree(school.teacher.post(page, action="members", was_member=f"{group_id}:{school.student.id}"))
    assert "Devoir Groups 20 / 20 Not given" in log(school)


def test_work_whose_chosen_students_have_all_gone_does_not_fall_to_the_whole_class(school):
    stays, leaves = school.student, school.new_student("Sam Parti")
    test = school.assign(**{f"student:{leaves.id}": "on"})
    school.teacher.insist(f"/students/{leaves.id}", action="move", target=school.new_class(school.teacher, "B").id)
    assert "It is for nobody" in words(school.teacher.get(f"/assignments/{test}/settings"))
    school.reassign(test, due=90)
    assert [school.mark(test, each) for each in (stays, leaves)] == ["Not given", "Not handed in"]


def test_exercises_come_in_the_teachers_order(school):
    school.assign("practice", slugs=("double", "kruskal", "tasser"), **{"place:tasser": "1", "place:kruskal": "2"})
    assert [part.slug for part in sorted(school.rows(Part), key=lambda part: part.position)] == [
        "tasser",
        "kruskal",
        "double",
    ]


def test_the_form_of_marked_work_names_the_practice_that_it_closes(school):
    school.assign("practice", title="TP 3")
    question = school.teacher.post(f"/classes/{school.group.id}/assign/marked", **school.terms(opens=30))
    assert "closes these exercises of the practice “TP 3”: Double" in words(question)
    assert len(school.rows(Assignment)) == 1


@pytest.mark.not_quick
def test_the_form_of_marked_work_warns_where_its_answer_can_be_read_and_a_copy_has_its_own_title(school):
    def warnings(slug):
        return words(school.teacher.post(f"/classes/{school.group.id}/assign/marked", **school.terms(slugs=(slug,))))

    assert "(permutation) holds the answer" in warnings("case-vide")
    school.teacher.post("/library", action="copy", slug="case-vide")
    copy = school.last(OwnExercise)
    assert "Published." in act(school, copy, "publish")
    assert "(permutation) holds the answer" in warnings(copy.slug)
    assert "(case-vide) stays open, and has the same solution" in warnings(copy.slug)
    title = school.site.catalogue.offered["case-vide"].title.en
    assert f"{title} (copy) · {copy.slug}" in words(school.teacher.get(f"/classes/{school.group.id}/assign/marked"))
    assert "Saved." in warnings("tasser")


@pytest.mark.not_quick
def test_a_preview_of_a_regrade_reads_no_folder_and_reloading_is_checked(school):
    school.student.submit(DOUBLE)
    write_exercise(school.exercises / "double", TRIPLE, starter_py=TRIPLE)
    refused = school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    assert "nothing to redo" in words(refused) and "Assignments" in words(refused)
    assert "The starter earns points" in words(school.teacher.post("/library", action="reload"))
    assert "Passed" in words(school.student.submit(DOUBLE + "\n"))


def test_marked_work_keeps_its_revision_until_a_regrade_is_applied_with_the_work_that_came_meanwhile(school):
    lea, sam, test = school.student, school.new_student("Sam Petit"), school.assign()
    write_exercise(school.exercises / "double", TRIPLE)
    assert "Reloaded for every class: double" in words(school.teacher.post("/library", action="reload"))
    assert "Passed" in words(lea.submit(DOUBLE))
    assert "keeps the version that it was set with" in words(school.teacher.get(f"/assignments/{test}"))
    school.teacher.post(f"/classes/{school.group.id}/regrades", slug="double")
    page = f"/regrades/{school.last(Regrade).id}"
    assert "Wrong result" in words(sam.submit(TRIPLE))
    assert "Nothing was applied" in words(school.teacher.post(page, action="apply"))
    until(lambda: all(item.state == "done" for item in school.rows(RegradeItem)))
    school.teacher.post(page, action="apply")
    assert [school.mark(test, each) for each in (lea, sam)] == ["0 / 20", "20 / 20"]
    assert "Passed" in words(lea.submit(TRIPLE))
    assert len({submission.revision_id for submission in school.rows(Submission)}) == 1


def test_the_export_to_moodle_has_one_kind_of_identifier_whatever_lists_came_since(school):
    heading = "First name,Last name,ID number,Email address\n"
    imported(school, heading + "Ana,Roux,41,ana@example.invalid\nZoé,Blanc,42,zoe@example.invalid\n")
    imported(school, heading + "Sam,Petit,,sam@example.invalid\n")
    imported(school, "Id;Id Siecle;Type;Nom;Prénom;Login\ne1;7;Élève;ROUX;Ana;a.r\ne2;8;Élève;BLANC;Zoé;z.b\n")
    school.assign()
    exported = school.teacher.get(f"/classes/{school.group.id}/marks/moodle").text
    assert [row[0] for row in csv.reader(io.StringIO(exported))] == ["ID number", "41", "42"]
    said = words(school.teacher.get(f"/classes/{school.group.id}/marks"))
    assert "no such identifier: Sam Petit" in said and "out of 100" in said and "An empty cell erases" in said


def test_an_export_that_is_refused_returns_to_the_gradebook(school):
    page = f"/classes/{school.group.id}/marks"
    answer = school.teacher.get(f"{page}/moodle", headers={"Referer": f"http://localhost{page}"})
    assert answer.request.path == page and "Moodle needs an identifier" in words(answer)
