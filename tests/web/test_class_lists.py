"""A class list finds the accounts that its rows stand for, and the teacher has the last word. Names are invented."""

import io

import pytest
from openpyxl import Workbook

from grader.store.people import Group, Identity, User
from tests.school import fields_of, words
from tests.web.test_classes import confirm, enrolled, imported, preview

HEADING = "Nom;Prénom\n"


def order(school):
    page = school.teacher.get(f"/classes/{school.group.id}/marks/excel").text
    return [line.replace(";", " ") for line in page.splitlines()[1:]]


def accounts_of(page):
    return fields_of(page, "#roster")["account"]


def test_a_corrected_spelling_is_proposed_as_the_same_student_beside_a_newcomer(school):
    imported(school, HEADING + "ADAM;Léa\nBOYER;Matis\nROUX;Ana\n")
    page = preview(school, HEADING + "ADAM;Léa\nBOYER;Mathis\nPETIT;Sam\nROUX;Ana\n")
    assert accounts_of(page) == ["lea.adam", "matis.boyer", "", "ana.roux"]
    assert "This may be Matis BOYER" in words(page)
    confirm(school, page)
    assert order(school) == ["ADAM Léa", "BOYER Mathis", "PETIT Sam", "ROUX Ana"]


def test_an_accent_that_the_teacher_adds_in_the_preview_renames_the_student(school):
    imported(school, HEADING + "ADAM;Lea\n")
    confirm(school, preview(school, HEADING + "ADAM;Lea\n"), first=["Léa"])
    imported(school, HEADING + "ADAM;Lea\n")
    assert enrolled(school) == [("ADAM", "Léa")]


def test_rows_of_one_name_are_pointed_out(school):
    page = preview(school, HEADING + "ADAM;Léa\nROUX;Ana\nADAM;Léa\n")
    assert words(page).count("Several rows have this name") == 2


def test_a_list_can_put_its_students_in_groups_even_twice(school):
    for _ in range(2):
        page = preview(school, "Nom;Prénom;Classe\nADAM;Léa;1A\nBOYER;Sam;1B\nROUX;Ana;1A\n")
        confirm(school, page, keep=["0", "1", "2"], makes_groups="on")
    assert {group.name: len(group.members) for group in school.rows(Group)} == {"1A": 2, "1B": 1}


def test_the_column_for_pronote_names_the_students_whom_the_last_list_did_not_have(school):
    imported(school, HEADING + "ADAM;Léa\nROUX;Ana\n")
    column = f"/assignments/{school.assign()}/pronote"
    assert "not in the last class list" not in words(school.teacher.get(column))
    school.new_student("Sam Petit")
    assert "Archive those who have left: Sam Petit" in words(school.teacher.get(column))


def test_one_added_name_that_is_close_to_a_students_is_only_pointed_out(school):
    imported(school, HEADING + "ADAM;Léa\nBOYER;Louis\nROUX;Ana\n")
    page = preview(school, HEADING + "BOYER;Louise\n")
    assert accounts_of(page) == [""] and "close to that of Louis BOYER" in words(page)


def test_any_row_can_be_linked_to_any_student_but_not_two_rows_to_one(school):
    school.new_student("Titi")
    page = preview(school, HEADING + "DURAND;Thierry\nROUX;Ana\n")
    refused = confirm(school, page, account=["titi", "titi"])
    assert refused.status_code == 422 and accounts_of(refused) == ["titi", "titi"]
    confirm(school, refused, account=["titi", ""])
    assert enrolled(school) == [("DURAND", "Thierry"), ("ROUX", "Ana")]


def test_a_row_cannot_be_linked_to_another_teachers_student(school):
    school.new_student("Sam Ailleurs", school.new_class(school.new_teacher("Max Autre"), "2de"))
    page = preview(school, HEADING + "AILLEURS;Sam\n")
    assert accounts_of(page) == [""]
    assert confirm(school, page, account=["sam.ailleurs"]).status_code == 422


def test_a_student_who_was_moved_gets_no_second_account_from_either_classs_list(school):
    listed, other = HEADING + "ADAM;Léa\nROUX;Ana\n", school.new_class(school.teacher, "Tle")
    imported(school, listed)
    school.teacher.insist(f"/students/{school.last(User).id}", action="move", target=other.id)
    assert "was moved to another class" in words(preview(school, listed))
    imported(school, listed)
    imported(school, HEADING + "ROUX;Ana\n", other)
    assert len(enrolled(school)) == 2 and order(school) == ["ADAM Léa"]


def test_a_student_of_another_of_the_teachers_classes_joins_this_one_with_their_account(school):
    student = school.new_student("Ana Roux", school.new_class(school.teacher, "Tle"))
    page = preview(school, HEADING + "ROUX;Ana\n")
    assert "will be in both classes" in words(page)
    confirm(school, page)
    assert len(enrolled(school)) == 1 and "1re NSI" in words(student.get("/"))


def test_a_student_who_is_present_goes_before_an_archived_namesake(school):
    imported(school, HEADING + "MARTIN;Léo\nMARTIN;Léo\n")
    school.teacher.post(f"/students/{school.last(User).id - 1}", action="archive")
    assert accounts_of(preview(school, HEADING + "MARTIN;Léo\n")) == ["leo.martin2"]


@pytest.mark.parametrize("column", ["ID", "ID number"])
def test_identifiers_that_were_renumbered_match_nobody_to_another_account(school, column):
    heading = f"{column};Nom;Prénom\n"
    imported(school, heading + "1;ADAM;Léa\n2;PETIT;Sam\n3;ROUX;Ana\n")
    page = preview(school, heading + "1;ADAM;Léa\n2;BLANC;Zoé\n3;PETIT;Sam\n4;ROUX;Ana\n")
    assert accounts_of(page) == ["lea.adam", "", "sam.petit", "ana.roux"]
    assert "disagree: this identifier was that of Sam PETIT" in words(page)
    confirm(school, page)
    assert sorted(identity.value for identity in school.rows(Identity)) == ["1", "2", "3", "4"]


def test_a_row_that_is_there_twice_makes_one_account_however_often_it_is_imported(school):
    for _ in range(2):
        imported(school, "ID;Nom;Prénom\n7;ROUX;Ana\n7;ROUX;Ana\n")
    assert enrolled(school) == [("ROUX", "Ana")]


def test_two_tabs_that_preview_one_list_enrol_it_once(school):
    for page in [preview(school, HEADING + "ROUX;Ana\nROUX;Ana\n") for _ in range(2)]:
        confirm(school, page)
    assert len(enrolled(school)) == 2


def test_the_teacher_picks_the_sheet_and_the_columns(school):
    workbook, stream = Workbook(), io.BytesIO()
    workbook.active.append(["Nom", "Prénom"])
    workbook.active.append(["ADAM", "Léa"])
    second = workbook.create_sheet("Other")
    for row in (["Nom", "Prénom", "Usuel"], ["ROUX", "Anastasia", "Ana"]):
        second.append(row)
    workbook.save(stream)

    def read_again(page, **choices):
        return school.teacher.post(page.request.path, **fields_of(page, "[name=sheet]") | choices)

    page = preview(school, stream.getvalue(), name="list.xlsx")
    assert "several sheets" in words(page)
    page = read_again(read_again(page, sheet="1"), **{"column:1": "ignored", "column:2": "first"})
    confirm(school, page)
    assert enrolled(school) == [("ROUX", "Ana")]


@pytest.mark.not_quick
def test_a_list_at_the_size_limit_can_be_confirmed(school):
    filler = "x" * 60_000
    imported(school, "Nom;Prénom;Notes\n" + f"ROUX;Ana;{filler}\n" * 33)
    assert len(enrolled(school)) == 33
