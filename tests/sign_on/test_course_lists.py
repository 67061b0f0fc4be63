"""A class follows the list of its course."""

import io
import json
import zipfile

import pytest

from grader.store.people import Identity, SchoolClass, User
from grader.store.platforms import CourseMember, OutgoingMark
from grader.store.sign_on import SignOn
from tests.campus import TEACHER, send
from tests.peers.lti_data import CLAIM, INSTRUCTOR
from tests.school import fields_of, words
from tests.sittings import Exam
from tests.support import DOUBLE, PASSWORD


@pytest.fixture
def activity(campus, school):
    return campus.follow().add_assignment(school.assign())


def present(school):
    with school.site.database() as db:
        students = db.query(User).filter_by(is_teacher=False).all()
        return sorted(student.name for student in students if student.enrolments[0].is_active)


@pytest.mark.parametrize("is_like_moodle", [True, False])
def test_every_page_of_the_list_is_taken_even_if_some_fail_at_first(campus, school, activity, is_like_moodle):
    platform = campus.platform
    platform.page_size, platform.short_roles, platform.quotes_link_relation = 2, is_like_moodle, is_like_moodle
    for number in range(7):
        campus.course.add_member(f"s{number}", "Élève", str(number))
    campus.course.add_member("gone", "Déjà", "Parti", status="Inactive")
    campus.course.add_member("max", "Max", "Collègue", roles=[INSTRUCTOR])
    platform.faults.fail("members", times=2, share=0.5)
    campus.run()
    assert present(school) == [f"Élève {number}" for number in range(7)]
    assert len(school.rows(User)) == 8
    assert "was last read" in campus.report()


def test_a_student_who_leaves_is_archived_with_their_work_and_comes_back(campus, school, activity):
    lea = campus.student("lea", "Léa Martin", activity)
    lea.submit(DOUBLE)
    local = school.new_student("Sans Moodle")
    campus.run()
    campus.course.remove_member("lea")
    activity.column.cells.clear()  # Moodle drops the marks of whoever it unenrols.
    school.let_pass(16)
    campus.run()
    assert present(school) == ["Sans Moodle"]
    assert (lea.get("/").request.path, local.get("/").request.path) == ("/login", "/")
    assert "not known to be in the course, so their marks are not sent: Sans Moodle" in campus.report()
    campus.course.add_member("lea", "Léa", "Martin")
    campus.hurry()
    assert present(school) == ["Léa Martin", "Sans Moodle"]
    assert campus.marks() == {"lea": 20}


def test_a_list_that_fails_or_is_empty_archives_nobody(campus, school, activity):
    campus.student("lea", "Léa Martin", activity)
    campus.course.members.clear()
    campus.platform.faults.fail("members", 403, message="The service is off.")
    campus.run()
    assert "could not be read" in campus.report() and "The service is off." in campus.report()
    school.let_pass(2)
    campus.run()
    assert "list is empty" in campus.report()
    assert present(school) == ["Léa Martin"]


def test_a_student_who_leaves_during_a_sitting_finishes_it(campus, school, activity):
    lea = campus.student("lea", "Léa Martin", activity)
    exam = Exam(school).start(lea)
    campus.course.remove_member("lea")
    campus.hurry()
    assert present(school) == ["Léa Martin"]
    exam.let_pass(35)
    campus.run()
    assert present(school) == []


def test_a_namesake_in_the_class_is_linked_only_on_the_teachers_word(campus, school, activity):
    lea, tom = school.new_student("Léa Martin"), school.new_student("Tom Petit")
    lea.submit(DOUBLE)
    for subject, name in {"lea": "Lea MARTIN", "tom": "Tom Petit", "zoe": "Zoé Neuve"}.items():
        campus.course.add_member(subject, *name.split())
    campus.run()
    assert present(school) == ["Léa Martin", "Tom Petit", "Zoé Neuve"]
    assert campus.account_of("lea") is None and campus.marks() == {}

    form = fields_of(school.teacher.get(campus.page), "[name='member:lea']")
    assert (form["member:lea"], form["member:tom"]) == ([str(lea.id)], [str(tom.id)])
    assert "already somebody else's" in words(school.teacher.post(campus.page, **form | {"member:tom": lea.id}))
    school.teacher.post(campus.page, **form | {"member:tom": "new"})
    campus.run()
    assert campus.account_of("lea") == lea.id and campus.account_of("tom") not in (None, tom.id)
    assert campus.marks() == {"lea": 20}


def test_merging_keeps_the_sign_on_and_unlinking_stops_the_marks(campus, school, activity):
    kept = school.new_student("Surnom Inconnu")
    kept.submit(DOUBLE)
    absorbed = campus.student("lea", "Léa Martin", activity)
    unlink = {"action": "unlink", "issuer": campus.platform.issuer, "subject": "lea"}
    assert "only way into the account" in words(school.teacher.post(f"/students/{absorbed.id}", **unlink))
    school.teacher.insist(f"/students/{kept.id}", action="merge", absorbed=absorbed.id)
    campus.run()
    assert "surnom.inconnu" in words(campus.launch("lea", activity))
    assert campus.marks() == {"lea": 20}

    school.teacher.post(f"/students/{kept.id}", **unlink)
    assert kept.get("/").request.path == "/login"
    assert "lea.martin" in words(campus.launch("lea", activity))
    campus.hurry()
    assert campus.marks() == {"lea": None}


def test_the_export_has_what_sign_on_stores_and_erasure_removes_it(campus, school, activity):
    lea = campus.student("lea", "Léa Martin", activity)
    lea.submit(DOUBLE)
    campus.run()
    with school.teacher.get(f"/students/{lea.id}/data") as download:
        record = json.loads(zipfile.ZipFile(io.BytesIO(download.data)).read("lea.martin/data.json"))
    assert [row["subject"] for table in ("sign_ons", "course_members") for row in record[table]] == ["lea", "lea"]
    assert [(float(row["value"]), row["delivery"]) for row in record["outgoing_marks"]] == [(20, "sent")]
    school.teacher.post(f"/students/{lea.id}", action="erase", confirmation="Léa Martin")
    assert [row.subject for table in (SignOn, CourseMember, OutgoingMark) for row in school.rows(table)] == [TEACHER]


def test_a_non_editing_teacher_whom_moodle_lists_as_a_student_leaves_the_students(campus, school, activity):
    campus.course.add_member("noe", "Noé", "Tuteur")
    campus.run()
    page = campus.launch("noe", activity, claims={f"{CLAIM}roles": [INSTRUCTOR]})
    send(page.browser, page, action="create")
    campus.run()
    assert present(school) == []


def test_putting_a_student_in_ones_course_gives_no_hold_on_their_account(campus, school, activity):
    lea = school.new_student("Léa Martin")
    campus.course.add_member("lea", "Léa", "Martin")
    page = campus.launch("lea", activity)
    send(page.browser, page, action="link", username="lea.martin", password=PASSWORD)

    elsewhere = campus.platform.add_course("Elsewhere")
    elsewhere.add_member("max", "Max", "Autre", roles=[INSTRUCTOR])
    elsewhere.add_member("lea", "Léa", "Martin")
    elsewhere.add_member("ally", "Son", "Complice")
    page = campus.launch("max", campus.platform.add_activity(elsewhere, "All", {"assignment": "all"}), course=elsewhere)
    send(page.browser, page, action="create")
    send(page.browser, page, action="new_class", name="Elsewhere")
    campus.run()
    max_, first_class = page.browser, school.last(SchoolClass)
    second_class = school.new_class(max_, "Second")
    before = next(user for user in school.rows(User) if user.id == lea.id)

    def is_refused(**form):
        return "cannot change it" in words(max_.insist(f"/students/{lea.id}", **form))

    assert is_refused(action="password") and is_refused(action="rename", first_name="X")
    assert is_refused(action="unlock") and is_refused(action="add", target=second_class.id)
    assert is_refused(action="unlink", issuer=campus.platform.issuer, subject="lea")
    assert is_refused(action="merge", absorbed=campus.account_of("ally"))
    preview = max_.post(f"/classes/{second_class.id}/import", action="read", text="Nom;Prénom\nMartin;Léa")
    confirmed = max_.post(preview.request.path, **fields_of(preview, "[name=newest_account]") | {"action": "enrol"})
    assert "cannot change it" in words(confirmed)
    max_.post(f"/classes/{first_class.id}/students", action="slips")

    listed = max_.post(
        f"/classes/{first_class.id}/import", action="read", text="Nom;Prénom;Numéro d'identification\nMartin;Léa;9"
    )
    confirmed = max_.post(listed.request.path, **fields_of(listed, "[name=newest_account]") | {"action": "enrol"})
    assert "keep their names and identifiers: Léa Martin" in words(confirmed) and not school.rows(Identity)
    school.teacher.post(f"/classes/{school.group.id}/settings", action="archive")
    max_.insist(f"/students/{lea.id}", action="move", target=second_class.id)
    assert is_refused(action="password")

    twin = school.new_student("Lea Martin B", second_class)
    max_.insist(f"/students/{lea.id}", action="merge", absorbed=twin.id)
    assert twin.id not in [user.id for user in school.rows(User)] and is_refused(action="password")
    after = next(user for user in school.rows(User) if user.id == lea.id)
    assert (after.name, after.password_hash) == (before.name, before.password_hash)
    assert "cannot change" not in words(school.teacher.post(f"/students/{lea.id}", action="password"))
    assert "cannot change" not in words(max_.post(f"/students/{campus.account_of('ally')}", action="password"))

    school.teacher.post(f"/students/{lea.id}", action="erase", confirmation="Léa Martin")
    max_.post(f"/students/{lea.id}", action="erase", confirmation="Léa Martin")
    assert lea.id not in [user.id for user in school.rows(User)]
