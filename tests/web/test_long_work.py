"""Slips, similarity and a class's data are made in the background, and nothing else waits for them."""

import contextlib
import io
import re
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from grader.classroom.insight import similarity
from grader.classroom.people import accounts, logins
from grader.classroom.privacy import export, retention
from grader.store.class_tasks import ClassTask
from grader.store.columns import now
from grader.store.people import User
from grader.store.work import Submission
from grader.web.teacher import tasks
from tests.school import words
from tests.support import DOUBLE, bundled, until
from tests.web.test_classes import imported, stored_bytes

LIST = "Nom;Prénom\nROUX;Ana\nBLANC;Zoé\nPETIT;Sam\n"


def passwords(page):
    return dict(re.findall(r"Username (\S+) Password (\S+)", words(page)))


def ask_slips(school, teacher=None):
    return (teacher or school.teacher).post(f"/classes/{school.group.id}/students", action="slips")


@contextlib.contextmanager
def held(monkeypatch, module, name, after_calls=0):
    """Until the block ends, a function of the long work does not return from its later calls."""
    released, real, calls = threading.Event(), getattr(module, name), []

    def slowly(*arguments):
        calls.append(arguments)
        if len(calls) > after_calls:
            released.wait()
        return real(*arguments)

    monkeypatch.setattr(module, name, slowly)
    monkeypatch.setattr(tasks, "WAIT_SECONDS", 0)
    try:
        yield
    finally:
        released.set()


def until_done(school):
    until(lambda: all(task.state == "done" for task in school.rows(ClassTask)))


def test_while_slips_are_made_their_page_shows_progress_and_the_site_serves_a_class(school, monkeypatch):
    student = school.student
    with held(monkeypatch, accounts, "hash_without_waiting", after_calls=1):
        page = imported(school, LIST).request.path
        until(lambda: "In progress… 1 / 3" in words(school.teacher.get(page)))
        assert school.visitor().get("/healthz").status_code == 200
        assert "Log out" in words(school.visitor().log_in("lea.martin"))
        student.submit(DOUBLE)
        until(lambda: school.last().verdict == "passed")
    until_done(school)
    assert "data-reloads" in school.teacher.get(f"{page}/progress").text
    issued = passwords(school.teacher.get(page))
    assert list(issued) == ["ana.roux", "zoe.blanc", "sam.petit"] and len(set(issued.values())) == 3
    assert "Log out" in words(school.visitor().log_in("zoe.blanc", issued["zoe.blanc"]))


def test_a_double_click_or_a_reload_gives_the_same_slips_and_asking_again_gives_others(school, monkeypatch):
    first = imported(school, LIST)
    assert passwords(school.teacher.get(first.request.path)) == passwords(first) != {}
    with held(monkeypatch, accounts, "hash_without_waiting"):
        clicks = [ask_slips(school).request.path for _ in range(2)]
    until_done(school)
    assert clicks[0] == clicks[1] != first.request.path
    second = passwords(school.teacher.get(clicks[0]))
    assert len(second) == 3 and not set(second.values()) & set(passwords(first).values())
    outdated = school.teacher.get(first.request.path)
    assert passwords(outdated) == {} and "changed since: Ana ROUX, Zoé BLANC, Sam PETIT" in words(outdated)


def test_passwords_are_never_stored_and_only_the_login_that_asked_can_read_them(school, tmp_path):
    page = imported(school, LIST)
    assert len(passwords(page)) == 3 and school.last(ClassTask).seed is None
    assert not any(password.encode() in stored_bytes(school, tmp_path) for password in passwords(page).values())
    elsewhere = school.visitor()
    elsewhere.log_in("odile.prof")
    refused = elsewhere.get(page.request.path)
    assert passwords(refused) == {} and "only be read from the login" in words(refused)


def test_a_student_who_left_the_class_meanwhile_keeps_their_password(school, monkeypatch):
    imported(school, LIST)
    leaver, other_class = school.last(User), school.new_class(school.teacher, "Autre")
    with held(monkeypatch, accounts, "hash_without_waiting"):
        page = ask_slips(school).request.path
        school.teacher.post(f"/students/{leaver.id}", action="move", target=other_class.id)
    until_done(school)
    assert school.last(User).password_hash == leaver.password_hash
    assert set(passwords(school.teacher.get(page))) == {"ana.roux", "zoe.blanc"}


def test_a_zip_that_takes_long_is_offered_on_its_page(school, monkeypatch):
    school.student.submit(DOUBLE)
    with held(monkeypatch, export, "as_zip"):
        page = school.teacher.get(f"/classes/{school.group.id}/data")
        assert "In progress" in words(page)
        assert school.teacher.get(f"{page.request.path}/zip").status_code == 404
    until_done(school)
    link = re.search(r'href="([^"]*/zip)"', school.teacher.get(page.request.path).text)[1]
    assert zipfile.ZipFile(io.BytesIO(school.teacher.get(link).data)).read("lea.martin/double/1.py") == DOUBLE.encode()


@pytest.mark.parametrize("end", ["erased", "moved", "an hour later"])
def test_a_zip_does_not_outlive_its_hour_or_a_student_who_is_in_it(school, end):
    student = school.student
    school.teacher.get(f"/classes/{school.group.id}/data").close()
    until_done(school)
    with school.site.database() as db:
        retention.purge(db)
        task = school.last(ClassTask)
        if end == "erased":
            school.teacher.post(f"/students/{student.id}", action="erase", confirmation="Léa Martin")
        elif end == "moved":
            school.teacher.post(
                f"/students/{student.id}", action="move", target=school.new_class(school.teacher, "B").id
            )
        else:
            school.change(ClassTask, task.id, received_at=now() - timedelta(minutes=61))
            retention.purge(db)
    assert school.rows(ClassTask) == []


def test_a_search_for_alike_programs_is_done_once_until_a_submission_changes(school, monkeypatch):
    assignment = school.assign(slugs=("kruskal",))
    program, path = (
        bundled("kruskal").read("attempts/passed.own-helpers.py"),
        f"/assignments/{assignment}/similar/kruskal",
    )
    students = [school.new_student(name) for name in ("Ana A", "Bob B", "Cyd C")]
    for student in students[:2]:
        student.submit(program, "kruskal")
    until(lambda: all(row.verdict for row in school.rows(Submission)))
    with held(monkeypatch, similarity, "likenesses"):
        assert "In progress" in words(school.teacher.get(path))
    until_done(school)
    assert words(school.teacher.get(path)).count("in common") == 1 and len(school.rows(ClassTask)) == 1
    students[2].submit(program, "kruskal")
    until(lambda: school.last().verdict)
    page = school.teacher.get(path).request.path
    until_done(school)
    assert "3 programs are the same" in words(school.teacher.get(page))
    school.teacher.post(f"/students/{students[0].id}", action="erase", confirmation="Ana A")
    assert school.rows(ClassTask) == []


def test_a_submission_is_dated_from_its_arrival_however_long_it_then_waits(school, monkeypatch):
    student, find, reached = school.student, logins.find, []

    def note_time(*arguments):
        reached.append(now())
        return find(*arguments)

    token = student.hidden("/login", "csrf_token")
    monkeypatch.setattr(logins, "find", note_time)
    student.client.post("/exercises/double", data={"code": DOUBLE, "csrf_token": token})
    assert school.last().received_at <= reached[0]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_requests_that_wait_for_a_slow_reference_hold_no_connection(school, monkeypatch):
    """More of them wait than PostgreSQL has connections."""
    cookie, pool = school.student.client.get_cookie("grader").value, school.site.database.kw["bind"].pool
    all_waiting, statement = threading.Barrier(131), school.site.engine.statement

    def slow_statement(*arguments):
        all_waiting.wait(60)
        all_waiting.wait(60)
        return statement(*arguments)

    def open_page(_):
        visitor = school.visitor()
        visitor.client.set_cookie("grader", cookie)
        return visitor.get("/exercises/double").status_code

    monkeypatch.setattr(school.site.engine, "statement", slow_statement)
    with ThreadPoolExecutor(130) as threads:
        statuses = threads.map(open_page, range(130))
        all_waiting.wait(60)
        assert pool.checkedout() == 0
        all_waiting.wait(60)
        assert set(statuses) == {200}
