"""The owner's first page."""

import dataclasses
import re
import threading
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from grader.classroom import consent
from grader.classroom.errors import NotFoundError
from grader.classroom.people import site_owners
from grader.jobs import backing_up
from grader.store import database
from grader.store.columns import now
from grader.store.nightly_backups import NightlyBackups
from grader.store.people import User
from grader.store.platforms import RegistrationLink
from grader.store.work import State, Submission
from tests.school import fields_of, is_question, words
from tests.support import DOUBLE

ON_SQLITE = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def link_on(page):
    return re.search(r"/welcome/\w+", page.text)[0]


def owners(school):
    return [user.username for user in school.rows(User) if user.owns_site]


def test_it_shows_health_and_counts_but_names_no_class_and_no_student(school, database_url, monkeypatch):
    owner, colleague = school.teacher, school.new_teacher("Marc Autre")
    school.new_student("Léa Martin", school.new_class(colleague, "Terminale B"))
    colleague.post(f"/classes/{school.new_class(colleague, 'Ancienne').id}/settings", action="archive")
    page = owner.get("/site")
    rows = BeautifulSoup(page.text, "html.parser").select("tbody tr")
    assert [[cell.text for cell in row.select("td")[:3]] for row in rows] == [
        ["marc.autre", "1", "1"],
        ["odile.prof", "0", "0"],
    ]
    assert not re.search("Terminale|Léa", page.text)
    assert f"The database answers {'PostgreSQL' if database_url else 'SQLite'}" in words(page)
    assert "Grading is running" in page.text
    assert "Nothing waits" in page.text
    assert "makes no backup by itself" in page.text

    submission_id = school.hand_in(owner, DOUBLE, minutes=-20)
    school.change(Submission, submission_id, state=State.PENDING, due_at=now() + timedelta(hours=1))
    monkeypatch.setattr(school.site.queue, "is_ready", lambda: False)
    page = owner.get("/site")
    assert "Grading has stopped" in page.text
    assert "The queue is late Jobs that wait: 1, the oldest for 20 min" in words(page)


def test_a_failed_backup_is_shown_beside_the_last_good_one_until_one_succeeds(
    school, tmp_path, database_url, monkeypatch
):
    owner, store = school.teacher, school.site.database
    backups = NightlyBackups(database_url or tmp_path / "data" / database.FILE, tmp_path / "backups")
    school.app.extensions["site"] = dataclasses.replace(school.site, backups=backups)
    assert "There is no backup yet" in owner.get("/site").text
    backing_up.back_up_if_due(backups, store, now() - timedelta(days=1))
    with monkeypatch.context() as patch:
        patch.setattr("grader.store.nightly_backups.ROOM_LEFT", 10**18)
        backing_up.back_up_if_due(backups, store, now())
    assert re.search("The backup failed.*too little room.*Last backup.*kept: 1", words(owner.get("/site")))
    backing_up.back_up_if_due(backups, store, now() + timedelta(minutes=59))
    assert "The backup failed" in owner.get("/site").text
    backing_up.back_up_if_due(backups, store, now() + timedelta(minutes=61))
    assert "The backup failed" not in owner.get("/site").text


@ON_SQLITE
def test_an_invitation_sent_twice_is_one_link_that_makes_an_ordinary_teacher(school):
    owner = school.teacher
    form = fields_of(owner.get("/site"), "[value=invite]")
    first, second = owner.post("/site", **form), owner.post("/site", **form)
    assert link_on(first) == link_on(second)
    assert "unused invitation (1)" in second.text
    newcomer = school.visitor()
    newcomer.post(link_on(first), first_name="Marc", password="a long password")
    assert "Your classes" in newcomer.get("/").text
    assert newcomer.post("/site", action="add_owner", teacher="marc").status_code == 404

    link = link_on(owner.post("/site", action="invite"))
    owner.post("/site", action="cancel_invitations")
    assert school.visitor().get(link).status_code == 404


@ON_SQLITE
def test_a_password_link_is_asked_about_and_changes_nothing_until_it_is_used(school):
    owner, colleague = school.teacher, school.new_teacher("Marc Autre")
    asking = {"action": "make_password_link", "teacher": "marc.autre"}
    question = owner.post("/site", **asking)
    assert "enters their account" in question.text
    cancelled = link_on(owner.agree(question))
    owner.post("/site", action="cancel_password_link", teacher="marc.autre")
    assert school.visitor().get(cancelled).status_code == 404
    replaced = link_on(owner.insist("/site", **asking))
    link = link_on(owner.insist("/site", **asking))
    assert school.visitor().get(replaced).status_code == 404
    assert "Your classes" in colleague.get("/").text
    school.visitor().post(link, password="another password")
    assert "Your classes" not in colleague.get("/").text
    assert "Your classes" in school.visitor().log_in("marc.autre", "another password").text

    assert school.student
    for username, status in (("odile.prof", 422), ("lea.martin", 404), ("nobody", 404)):
        assert owner.insist("/site", action="make_password_link", teacher=username).status_code == status


@ON_SQLITE
def test_owners_change_but_one_always_stays_and_a_former_one_keeps_no_way_back(school):
    first, second = school.teacher, school.new_teacher("Marc Autre")
    assert "needs an owner" in first.insist("/site", action="remove_owner", teacher="odile.prof").text
    first.insist("/site", action="add_owner", teacher="marc.autre")
    assert not is_question(first.post("/site", action="add_owner", teacher="marc.autre"))  # From a second tab.
    kept_link = link_on(first.insist("/site", action="make_password_link", teacher="marc.autre"))
    assert "no longer own" in first.insist("/site", action="remove_owner", teacher="odile.prof").text
    assert owners(school) == ["marc.autre"]
    assert [first.get(path).status_code for path in ("/site", kept_link)] == [404, 404]
    assert second.get("/site").status_code == 200


def test_two_owners_who_remove_each_other_at_once_leave_one(school):
    first, second = school.teacher, school.new_teacher("Marc Autre")
    school.change(User, second.id, owns_site=True)
    both_are_logged_in = threading.Barrier(2, timeout=30)
    refused = []

    def remove(owner_id, username):
        with school.site.database() as db:
            owner = db.get_one(User, owner_id)
            both_are_logged_in.wait()
            try:
                site_owners.remove_owner(db, owner, username, consent.AGREED)
            except NotFoundError:
                refused.append(username)

    removals = [(first.id, "marc.autre"), (second.id, "odile.prof")]
    threads = [threading.Thread(target=remove, args=removal) for removal in removals]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(refused) == 1
    assert owners(school) == refused


def test_removing_an_owner_cancels_the_links_that_register_a_platform(school):
    owner, other = school.teacher, school.new_teacher("Marc Autre")
    school.change(User, other.id, owns_site=True)
    other.post("/site/platforms", action="link")
    assert school.rows(RegistrationLink)
    owner.insist("/site", action="remove_owner", teacher="marc.autre")
    assert not school.rows(RegistrationLink)
