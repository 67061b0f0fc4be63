"""The scratch page, with no script."""

import io
import zipfile

import pytest

from grader.classroom.work import drafts, scratch_files
from grader.store.consoles import Console, ScratchDraft, ScratchFile
from tests.school import fields_of, words
from tests.web.test_console import screen


def create(visitor, name="essai"):
    return visitor.post("/scratch", action="create", name=name)


def act(visitor, page, action, **changes):
    return visitor.post(page.request.full_path, **fields_of(page, "#code") | {"action": action} | changes)


def upload(visitor, content, name="jeu.py"):
    return visitor.post("/scratch", action="upload", file=(io.BytesIO(content), name))


def code_of(page):
    return fields_of(page, "#code")["code"][0]


def names_in(school):
    return sorted(file.name for file in school.rows(ScratchFile))


@pytest.mark.parametrize("role", ["student", "teacher"])
def test_a_file_is_written_run_downloaded_renamed_and_deleted(school, role):
    visitor = getattr(school, role)
    assert 'href="/scratch"' in visitor.get("/").text
    page = act(visitor, create(visitor), "run", code="def f(n):\n    return -n\nprint(f(1))")
    path = page.request.path
    assert screen(act(visitor, page, "line", line="f(2)")) == "-1 f(2) -2 >>>"
    assert code_of(visitor.get(path)).startswith("def f")
    assert "essai.py" in act(visitor, page, "download").headers["Content-Disposition"]
    assert "mon jeu.py" in words(visitor.post(f"{path}/settings", action="rename", name=" mon  jeu.PY"))
    assert "Nothing was deleted" in words(visitor.post(f"{path}/settings", action="delete"))
    assert "has been deleted" in words(visitor.post(f"{path}/settings", action="delete", is_sure="on"))
    assert school.rows(ScratchFile) == school.rows(ScratchDraft) == school.rows(Console) == []
    orphan = act(visitor, page, "save", code="# typed since")
    assert "has been deleted" in words(orphan) and "# typed since" in words(orphan)


def test_large_type_lasts_through_a_run_and_loses_no_text(school):
    page = act(school.teacher, create(school.teacher), "size", code="print(1)")
    page = act(school.teacher, page, "run")
    assert 'class="scratch large"' in page.text and screen(page) == "1 >>>"
    page = act(school.teacher, page, "size")
    assert 'class="scratch"' in page.text and screen(page) == "1 >>>"


def test_names_are_distinct_and_fit_any_system_and_files_are_limited(school, monkeypatch):
    student = school.student
    create(student, "../a:b")
    assert "already have a file named" in words(create(student, "-A-B.py"))
    assert "Type a name" in words(create(student, ".py"))
    assert "80 characters at most" in words(create(student, "a" * 81))
    for _ in range(2):
        student.post("/scratch", action="create", name="twice", form_key="once")
    assert names_in(school) == ["-a-b.py", "twice.py"]
    monkeypatch.setattr(scratch_files, "MAX_FILES", 2)
    assert "You can keep 2 files" in words(create(student, "third"))


def test_an_upload_is_read_as_python_reads_it_and_overwrites_nothing(school):
    student = school.student
    assert code_of(upload(student, "\ufeffprint('é')\r\n".encode())) == "print('é')\n"
    assert "é" in code_of(upload(student, "# coding: latin-1\n'é'".encode("latin-1")))
    assert "not UTF-8" in words(upload(student, b"\x89PNG\0"))
    assert "characters at most" in words(upload(student, b"#" * 70_000))
    assert "Choose a file" in words(student.post("/scratch", action="upload"))
    with zipfile.ZipFile(io.BytesIO(student.get("/scratch.zip").data)) as archive:
        assert sorted(archive.namelist()) == ["jeu-2.py", "jeu.py"]
        assert archive.read("jeu.py").decode() == "print('é')\n"


def test_two_tabs_keep_both_texts_and_a_replaced_text_comes_back(school):
    student = school.student
    first = create(student)
    second = student.get(first.request.path)
    act(student, first, "save", code="# first")
    page = act(student, second, "save", code="# second")
    assert "Both texts are kept" in words(page) and code_of(page) == "# second"
    [version] = [draft for draft in school.rows(ScratchDraft) if draft.fingerprint == drafts.fingerprint("# first")]
    page = act(student, page, f"earlier:{version.id}")
    assert code_of(page) == "# first" and "# second" in words(page)


def test_text_is_saved_after_the_login_has_expired(school):
    page = create(school.student)
    school.let_pass(13 * 60)
    assert "Your draft is saved" in words(act(school.student, page, "run", code="# late"))
    school.student.log_in("lea.martin")
    assert code_of(school.student.get(page.request.path)) == "# late"


def test_a_teachers_export_has_neither_the_names_nor_the_texts(school):
    act(school.student, create(school.student, "diary"), "run", code="print('private')")
    with zipfile.ZipFile(io.BytesIO(school.teacher.get(f"/students/{school.student.id}/data").data)) as archive:
        exported = archive.read("lea.martin/data.json")
    assert b"scratch_files" in exported and b"diary" not in exported and b"private" not in exported


def test_merged_accounts_keep_the_files_of_both(school):
    twin = school.new_student("Léa Martine")
    create(school.student)
    page = act(twin, create(twin), "run", code="# of the twin")
    school.teacher.insist(f"/students/{school.student.id}", action="merge", absorbed=twin.id)
    assert names_in(school) == ["essai-2.py", "essai.py"]
    assert code_of(school.student.get(page.request.path)) == "# of the twin"
