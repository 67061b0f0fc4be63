"""One student has one account, in as many classes as they attend."""

import io
import json
import zipfile

import pytest
from sqlalchemy import select

from grader.store.consoles import ScratchFile
from grader.store.people import Group, User
from grader.store.tables import METADATA
from tests.campus import store_sign_on
from tests.school import fields_of, words
from tests.support import DOUBLE, PASSWORD
from tests.web import labs
from tests.web.test_changing_work import new_group
from tests.web.test_classes import enrolled, imported, stored_bytes
from tests.web.test_what_counts import TRIPLE, log


def exported(teacher, student):
    zipped = zipfile.ZipFile(io.BytesIO(teacher.get(f"/students/{student.id}/data").data))
    return json.loads(zipped.read(zipped.namelist()[0]))


@pytest.fixture
def elsewhere(school):
    """Another teacher, whose class `school.student` joins too. It has marked work on `tasser`, which she hands in."""
    teacher = school.new_teacher("Max Autre")
    teacher.group = school.new_class(teacher, "Option")
    assert "You are in the class Option" in words(school.student.post("/join", code=teacher.group.join_code))
    teacher.insist(f"/classes/{teacher.group.id}/assign/marked", **school.terms(slugs=("tasser",), title="Chez Max"))
    teacher.submission = school.hand_in(school.student, "# for Max", "tasser")
    return teacher


def test_a_student_of_two_classes_has_the_work_of_both_and_each_teacher_sees_their_own(school, elsewhere):
    school.assign(title="Chez Odile")
    for_odile, free = school.hand_in(school.student, DOUBLE), school.hand_in(school.student, "", "pluie")
    home = words(school.student.get("/"))
    assert "Chez Odile" in home and "Chez Max" in home
    for teacher, own in ((school.teacher, for_odile), (elsewhere, elsewhere.submission)):
        ids = (for_odile, elsewhere.submission, free)
        assert {number for number in ids if teacher.get(f"/submissions/{number}").status_code == 200} == {own, free}
        assert {row["id"] for row in exported(teacher, school.student)["submissions"]} == {own, free}
    assert "for Max" not in school.teacher.get(f"/students/{school.student.id}/exercises/tasser").text


def test_a_student_who_is_archived_in_one_class_keeps_the_other_and_cannot_come_back_by_the_code(school, elsewhere):
    school.teacher.post(f"/students/{school.student.id}", action="archive")
    assert "1re NSI" not in words(school.student.get("/")) and "Chez Max" in words(school.student.get("/"))
    assert "taken you out" in words(school.student.post("/join", code=school.group.join_code))


@pytest.mark.parametrize("erased", ["student", "class"])
def test_an_erasure_spares_the_account_and_the_work_that_another_teachers_class_needs(school, elsewhere, erased):
    school.assign()
    school.student.submit("# for Odile")
    if erased == "student":
        school.teacher.post(f"/students/{school.student.id}", action="erase", confirmation="Léa Martin")
    else:
        school.teacher.post(f"/classes/{school.group.id}/settings", action="erase", confirmation="1re NSI")
    assert school.teacher.get(f"/students/{school.student.id}").status_code == 404
    record = json.dumps(exported(elsewhere, school.student))
    assert "for Max" in record and "for Odile" not in record


@pytest.mark.parametrize(
    ("first_name", "last_name"),
    [("Jean Noël", "de la Tour"), ("Jean", "De La Tour"), ("jean noel", ""), ("Jean-Noël", "Delatour")],
)
def test_an_imported_student_who_uses_the_join_code_is_sent_to_log_in(school, first_name, last_name):
    imported(school, "Nom;Prénom\nDE LA TOUR;Jean Noël\n")
    fields = {"code": school.group.join_code, "first_name": first_name, "last_name": last_name, "password": PASSWORD}
    assert "Log in to my account" in words(school.visitor().post("/join", **fields))
    assert len(enrolled(school)) == 1


def test_a_newcomer_whose_name_is_only_alike_can_say_so(school):
    assert school.student
    newcomer = school.visitor()
    asked = newcomer.post(
        "/join", code=school.group.join_code, first_name="Léana", last_name="Martin", password=PASSWORD
    )
    assert "I am somebody else" in words(asked)
    assert "Welcome" in words(
        newcomer.post("/join", **fields_of(asked, "[name=code]") | {"is_new": "on", "password": PASSWORD})
    )


def test_a_merge_asks_first_and_gives_one_account_all_the_work(school):
    kept, absorbed, test = school.student, school.new_student("Lea M"), school.assign(max_attempts="3")
    school.teacher.post(f"/students/{absorbed.id}", action="rename", first_name="Lea", moodle_id="41")
    new_group(school, "A", absorbed)
    kept.submit(TRIPLE)
    absorbed.submit(DOUBLE)
    school.extend(test, absorbed, attempts="2")
    question = school.teacher.post(f"/students/{kept.id}", action="merge", absorbed=absorbed.id)
    assert "lea.m will be removed" in words(question) and len(enrolled(school)) == 2
    school.teacher.agree(question)
    assert enrolled(school) == [("Martin", "Léa")] and school.mark(test, kept) == "20 / 20"
    assert "Attempts left: 3" in words(kept.get("/exercises/double")) and absorbed.get("/").request.path == "/login"
    assert list(school.last(Group).members) == [kept.id] and exported(school.teacher, kept)["identities"]
    assert "Accounts merged 0 / 20 20 / 20" in log(school)


def test_a_merge_that_puts_the_best_submission_over_the_limit_says_so_and_logs_the_lost_mark(school):
    kept, absorbed, test = school.student, school.new_student("Lea M"), school.assign(max_attempts="1")
    kept.submit(TRIPLE)
    absorbed.submit(DOUBLE)
    question = school.teacher.post(f"/students/{kept.id}", action="merge", absorbed=absorbed.id)
    assert "over the limit on attempts" in words(question) and "20 / 20 → becomes 0 / 20" in words(question)
    school.teacher.agree(question)
    assert "Accounts merged 20 / 20 0 / 20" in log(school)
    assert "Over the limit on attempts: does not count" in words(kept.get("/exercises/double"))
    school.extend(test, kept, attempts="1")
    assert school.mark(test, kept) == "20 / 20"


def test_namesakes_are_shown_with_their_usernames_where_a_teacher_picks_one(school):
    imported(school, "Nom;Prénom\nMartin;Léo\nMartin;Léo\nRoux;Ana\n")
    test = school.assign()
    for path in (f"/classes/{school.group.id}/marks", f"/assignments/{test}", f"/assignments/{test}/settings"):
        said = words(school.teacher.get(path))
        assert "Martin Léo (leo.martin)" in said and "Martin Léo (leo.martin2)" in said and "ana.roux" not in said
    assert "Martin;Léo (leo.martin2);" in school.teacher.get(f"/classes/{school.group.id}/marks/excel").text


def test_an_account_that_is_in_another_teachers_class_is_not_merged_away(school, elsewhere):
    kept = school.new_student("Lea M")
    refused = school.teacher.insist(f"/students/{kept.id}", action="merge", absorbed=school.student.id)
    assert "a class that you do not teach" in words(refused) and len(enrolled(school)) == 2


def test_after_a_move_the_export_is_whole_for_the_teacher_of_both_and_partial_for_the_new_colleague(school):
    student, test, new_class = school.student, school.assign(), school.new_class(school.teacher, "Tle")
    colleague = school.new_teacher("Max Autre")
    school.share(colleague, "max.autre", new_class)
    student.submit(DOUBLE)
    school.teacher.post(f"/assignments/{test}/students/{student.id}", action="override", mark="12")
    school.teacher.insist(f"/students/{student.id}", action="move", target=new_class.id)
    whole, partial = exported(school.teacher, student), exported(colleague, student)
    assert whole["marks"] == [{"class": "1re NSI", "assignment": "Devoir", "mark": "12 / 20"}]
    assert len(whole["mark_changes"]) == 2
    assert partial["marks"] == partial["mark_changes"] == partial["manual_marks"] == []


def test_an_archived_class_is_marked_as_such_where_it_is_offered(school):
    old = school.new_class(school.teacher, "2025")
    school.teacher.post(f"/classes/{old.id}/settings", action="archive")
    assert "2025 (Archived)" in words(school.teacher.get(f"/students/{school.student.id}"))


@pytest.mark.parametrize("erased", ["student", "class"])
def test_after_an_erasure_no_table_holds_anything_of_the_student(school, tmp_path, erased):
    """The student is given a row in every table that can name one, mostly through the pages."""
    teacher, former_class = school.teacher, school.new_class(school.teacher, "Avant")
    imported(school, "ID number;Nom;Prénom\nxylo-77;XYLOPHONE;Quentin\n1;RESTE;Ana\n", former_class)
    student = school.visitor()
    student.id = school.last(User).id - 1
    slip = words(teacher.post(f"/students/{student.id}", action="password"))
    student.log_in("quentin.xylophone", slip.rpartition("Password ")[2])
    student.post("/account/tokens", action="issue", name="xylophone's token", form_key="a")
    school.assign(school_class=former_class)
    student.submit("xylophone = 0")
    teacher.insist(f"/students/{student.id}", action="move", target=school.group.id, form_key="b")
    twin = school.new_student("Quentin Xylophon")
    twin.submit("xylophone = 'of the second account'")
    teacher.insist(f"/students/{student.id}", action="merge", absorbed=twin.id, form_key="c")
    new_group(school, "A", student)
    test = school.assign(max_attempts="5", **{f"student:{student.id}": "on"})
    teacher.post(f"/submissions/{school.hand_in(student, 'xylophone = 1')}", action="comment", text="Bravo Quentin")
    student.submit("print('xylophone')", action="run")
    student.post("/scratch", action="create", name="xylophone")
    student.post(f"/scratch/{school.last(ScratchFile).id}", action="run", code="print('xylophone')")
    student.post("/exercises/double/hand", hand="raise", hand_question="Xylophone ?", code="xylophone = 2")
    labs.mark_answer(school, test, student, "xylophone", 1, "Bravo Quentin")
    labs.make_sitting(school, school.assign(slugs=["kruskal"]), {student: None}, is_over=True)
    school.extend(test, student, time="5")
    teacher.post(f"/assignments/{test}/students/{student.id}", action="override", mark="3")
    teacher.post(f"/students/{student.id}", action="password")
    student.log_in("quentin.xylophone", words(teacher.post(f"/students/{student.id}", action="password")).split()[-1])
    student.post("/account/tokens", action="issue", name="xylophone's token", form_key="d")
    teacher.get(f"/assignments/{test}/similar/double")
    teacher.get(f"/classes/{school.group.id}/data").close()
    teacher.get(f"/assignments/{test}/papers.zip").close()
    store_sign_on(school, student, test, "xylophone")

    def tables_that_name_the_student():
        with school.site.database() as db:
            return {
                table.name
                for table in METADATA.sorted_tables
                for key in table.foreign_keys
                if key.column.table.name == "users" and db.scalar(select(key.parent).where(key.parent == student.id))
            }

    with_a_user = {table.name for table in METADATA.sorted_tables if "user_id" in table.columns}
    assert tables_that_name_the_student() == with_a_user - {"invitations", "chores"}  # Those are for teachers.
    if erased == "student":
        teacher.post(f"/students/{student.id}", action="erase", confirmation="Quentin Xylophone", form_key="e")
    else:
        teacher.post(f"/classes/{school.group.id}/settings", action="erase", confirmation="1re NSI")
    assert tables_that_name_the_student() == set()
    with school.site.database() as db:
        rows = {table.name: db.execute(table.select()).all() for table in METADATA.sorted_tables}
    assert rows["comments"] == rows["submissions"] == []
    assert all(f"/students/{student.id}" not in str(form.location) for form in rows["sent_forms"])
    for task in rows["class_tasks"]:
        assert student.id not in json.loads(task.arguments)["student_ids"] and str(student.id) not in json.loads(
            task.report
        )
    stored = stored_bytes(school, tmp_path).lower()
    assert b"xylo" not in stored and b"quentin" not in stored and b"reste" in stored
