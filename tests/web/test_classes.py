import io
import json
import re
import zipfile
from datetime import timedelta

from grader.classroom.privacy import retention
from grader.store.columns import Base, now
from grader.store.database import is_sqlite
from grader.store.people import SchoolClass, User
from tests.school import fields_of, words
from tests.support import DOUBLE, PASSWORD


def preview(school, content, school_class=None, name="list.csv"):
    upload = (io.BytesIO(content if isinstance(content, bytes) else content.encode()), name)
    return school.teacher.post(f"/classes/{(school_class or school.group).id}/import", action="read", file=upload)


def confirm(school, page, **edits):
    return school.teacher.post(page.request.path, **fields_of(page, "#roster") | edits)


def imported(school, content, school_class=None, **edits):
    return confirm(school, preview(school, content, school_class), **edits)


def enrolled(school):
    return [(each.last_name, each.first_name) for each in school.rows(User) if not each.is_teacher]


def stored_bytes(school, tmp_path):
    """SQLite's files, or PostgreSQL's rows."""
    with school.site.database() as db:
        if not is_sqlite(db):
            return repr([db.execute(table.select()).all() for table in Base.metadata.sorted_tables]).encode()
    return b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())


def test_importing_again_adds_only_newcomers_and_namesakes_are_two_students(school):
    listed = "Nom;Prénom\nMARTIN;Léo\nMARTIN;Léo\n"
    slips = words(imported(school, listed))
    assert "leo.martin " in slips and "leo.martin2" in slips
    assert "already had an account" in words(imported(school, listed))
    assert words(imported(school, "Élèves\nMartin Leo\nROUX Ana\nmartin léo\n")).count("Password") == 1
    assert enrolled(school) == [("MARTIN", "Léo"), ("MARTIN", "Léo"), ("ROUX", "Ana")]


def test_a_student_who_joined_or_was_renamed_is_recognised(school):
    school.teacher.post(f"/students/{school.student.id}", action="rename", first_name="Léa", last_name="Martin")
    imported(school, "Nom;Prénom\nMARTIN;Léa\nROUX;Anna\n", first=["Léa", "Ana"])
    imported(school, "Nom;Prénom\nMARTIN;Léa\nROUX;Anna\n")
    assert enrolled(school) == [("Martin", "Léa"), ("ROUX", "Ana")]


def test_only_this_class_is_ticked_and_nothing_else_of_the_file_is_kept(school, tmp_path):
    imported(school, "Nom;Prénom;Classe;Allergies\nROUX;Ana;1RE NSI;arachide\nBLANC;Zoé;2de 4;\n")
    assert enrolled(school) == [("ROUX", "Ana")]
    assert b"ROUX" in stored_bytes(school, tmp_path) and b"arachide" not in stored_bytes(school, tmp_path)


def test_a_refused_list_changes_nothing_and_stays_in_the_form(school):
    refused = imported(school, "Nom;Prénom\nROUX;Ana\nBLANC;Zoé\n", first=["Ana", " "])
    assert refused.status_code == 422 and 'value="BLANC"' in refused.text
    pasted = school.teacher.post(f"/classes/{school.group.id}/import", action="read", text="Ana ROUX\nzoe@blanc.fr")
    assert "Line 2" in words(pasted) and "Ana ROUX" in pasted.text
    assert enrolled(school) == []


def test_the_largest_class_can_be_previewed_and_a_larger_one_is_refused(school):
    def listed(count):
        return "Nom;Prénom\n" + "ROUX;Ana\n" * count

    assert "Tick one" in words(imported(school, listed(500), keep=[]))
    response = school.teacher.post(f"/classes/{school.group.id}/import", action="read", text=listed(501))
    assert "500 students at most" in words(response)


def test_a_new_password_ends_the_old_one_and_its_logins(school):
    slip = words(school.teacher.post(f"/students/{school.student.id}", action="password"))
    assert "Log out" not in words(school.student.get("/"))
    assert school.visitor().log_in("lea.martin").status_code == 422
    assert "Log out" in words(school.visitor().log_in("lea.martin", re.search(r"Password (\w+)", slip)[1]))


def test_a_closed_or_renewed_code_admits_nobody(school):
    for action in ("renew", "close"):
        code = school.last(SchoolClass).join_code if school.group else None
        school.teacher.post(f"/classes/{school.group.id}/code", action=action)
        for typed in (code, ""):
            assert school.visitor().post("/join", code=typed, first_name="Ana", password=PASSWORD).status_code == 422


def test_an_archived_student_is_locked_out_until_restored(school):
    for page in (f"/students/{school.student.id}", f"/classes/{school.group.id}/settings"):
        school.teacher.post(page, action="archive")
        assert "Log out" not in words(school.student.get("/"))
        assert "archived" in words(school.visitor().log_in("lea.martin"))
        school.teacher.post(page, action="restore")
        assert "Log out" in words(school.student.log_in("lea.martin"))


def test_a_student_moves_with_their_work_and_only_to_ones_own_class(school):
    school.student.submit(DOUBLE)
    mine, foreign = school.new_class(school.teacher, "Tle"), school.new_class(school.new_teacher("Max Autre"), "2de")
    assert school.teacher.post(f"/students/{school.student.id}", action="move", target=foreign.id).status_code == 404
    school.teacher.post(f"/students/{school.student.id}", action="move", target=mine.id)
    assert "Martin Léa ✓ 100%" in words(school.teacher.get(f"/classes/{mine.id}"))


def test_a_students_data_is_exported_whole_and_erased_from_the_disk(school, tmp_path):
    student, test = school.new_student("Quentin Xylophone"), school.assign()
    school.teacher.post(f"/submissions/{school.hand_in(student, 'quentins_code = 1')}", action="comment", text="Hmm…")
    student.submit("quentins_code = 2", action="run")
    school.teacher.post(f"/assignments/{test}/students/{student.id}", action="override", mark="3")
    zipped = zipfile.ZipFile(io.BytesIO(school.teacher.get(f"/students/{student.id}/data").data))
    text = zipped.read("quentin.xylophone/data.json").decode()
    personal = {name for name, table in Base.metadata.tables.items() if "user_id" in table.columns}
    personal -= {"invitations", "chores", "sent_forms"}  # A student has none of the first two; the last is digests.
    assert personal <= set(json.loads(text)) and "Hmm…" in text and "scrypt" not in text
    assert school.teacher.post(f"/students/{student.id}", action="erase", confirmation="yes").status_code == 422
    assert b"quentins_code" in stored_bytes(school, tmp_path)
    school.teacher.post(f"/students/{student.id}", action="erase", confirmation="quentin xylophone")
    assert not re.search(rb"(?i)xylophone|quentins_code|Hmm", stored_bytes(school, tmp_path))


def test_the_purge_erases_only_a_class_left_unused_for_its_retention(school):
    long_ago, kept = now() - timedelta(days=200), school.new_class(school.teacher, "Kept")
    school.student.submit(DOUBLE)
    school.teacher.post(f"/classes/{school.group.id}/settings", action="retain", months="6")
    for each in (school.group, kept):
        school.change(SchoolClass, each.id, configured_at=long_ago)
    with school.site.database() as db:
        assert retention.purge(db) == 0
    school.change(User, school.student.id, active_at=long_ago)
    with school.site.database() as db:
        assert retention.purge(db) == 1
    assert [each.name for each in school.rows(SchoolClass)] == ["Kept"] and enrolled(school) == []
