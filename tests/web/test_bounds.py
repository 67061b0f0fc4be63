"""One account cannot store or run things without end, and meeting a bound loses no work."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from grader.classroom import class_tasks, sent_forms, versions
from grader.classroom.assignments import editing
from grader.classroom.calls import hands
from grader.classroom.errors import BusyError, RefusedError
from grader.classroom.library import chores, exercise_drafts, own_exercises, space
from grader.classroom.people import classes, invitations, logins
from grader.classroom.sittings import events
from grader.classroom.versions import Edit
from grader.classroom.work import comments, left_drafts, scratch_files, submission_bounds, workspace
from grader.exercise.model import Exercise
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.credentials import SentForm
from grader.store.library import Chore, Purpose
from grader.store.people import SchoolClass, User
from grader.store.sittings import EventKind, Seat, Sitting, SittingEvent
from grader.store.work import Revision, Submission
from tests.school import words
from tests.support import DOUBLE, make_exercise

DAY = 24 * 60


@pytest.mark.parametrize(
    ("bound", "status", "said", "minutes"),
    [
        ("MAX_A_DAY", 429, "2 submissions in a day. Wait 24 h", DAY),
        ("MAX_A_YEAR", 422, "may send 2 submissions in a year", 365 * DAY),
        ("MAX_A_YEAR_TO_ONE_EXERCISE", 422, "takes 2 of your submissions", 365 * DAY),
    ],
)
def test_past_a_bound_on_submissions_the_draft_is_saved_and_run_works(
    school, monkeypatch, bound, status, said, minutes
):
    monkeypatch.setattr(submission_bounds, bound, 2)
    student = school.student
    oldest = school.hand_in(student, f"{DOUBLE}# first")
    school.hand_in(student, f"{DOUBLE}# second")
    refused = student.submit(f"{DOUBLE}# third")
    assert refused.status_code == status and said in words(refused)
    assert "# third" in student.get("/exercises/double").text
    assert student.submit(DOUBLE, action="run").status_code == 200
    school.change(Submission, oldest, received_at=now() - timedelta(minutes=minutes + 1))
    assert student.submit(f"{DOUBLE}# fourth").status_code == 200


def test_an_account_at_its_bound_still_hands_in_an_assignment_and_its_left_draft(school, monkeypatch):
    monkeypatch.setattr(submission_bounds, "MAX_A_YEAR", 0)
    monkeypatch.setattr(submission_bounds, "RESERVED_FOR_ASSIGNED_WORK", 1)
    student = school.student
    assignment = school.assign(grades_drafts="on")
    assert [student.submit(code).status_code for code in ("f = abs", DOUBLE)] == [200, 422]
    school.let_pass(61)
    with school.site.database() as db:
        assert left_drafts.hand_in_all_due(db, school.site.catalogue, now()) == 1
    school.until_graded()
    assert school.mark(assignment, student).startswith("20")


def test_a_long_text_is_always_saved_and_keeps_fewer_versions(school, monkeypatch):
    monkeypatch.setattr(versions, "KEPT_CHARACTERS", 250)
    with school.site.database() as db:
        student = db.get(User, school.student.id)
        file = scratch_files.create(db, student, "long")
        for turn, (editor, text) in enumerate([("a", "a" * 100), ("b", "b" * 100), ("c", "c"), ("c", "c" * 100)], 1):
            scratch_files.save(db, student, file.id, text, Edit(editor, turn=turn))
        assert [version.code for version in scratch_files.versions_of(db, file)] == ["c" * 100, "b" * 100]


def test_the_oldest_logins_and_sent_forms_make_way(school, monkeypatch):
    monkeypatch.setattr(logins, "MAX_LOGINS", 2)
    monkeypatch.setattr(sent_forms, "KEPT_FORMS", 2)
    browsers = [school.student, school.visitor(), school.visitor()]
    for browser in browsers[1:]:
        browser.log_in("lea.martin")
    assert [browser.get("/").request.path for browser in browsers] == ["/login", "/", "/"]
    with school.site.database() as db:
        sent_forms.claim(db, "under way")
        for user_id in (school.student.id, None):
            for number in range(3):
                sent_forms.claim(db, f"{bool(user_id)} {number}")
                sent_forms.settle(db, f"{bool(user_id)} {number}", user_id, "/", "[]")
    assert {form.digest for form in school.rows(SentForm)} == {"under way", "True 1", "True 2", "False 1", "False 2"}


def test_calls_comments_and_a_sittings_log_are_bounded(school, monkeypatch):
    monkeypatch.setattr(hands, "MAX_CALLS_A_DAY", 1)
    monkeypatch.setattr(comments, "MAX_COMMENTS", 1)
    monkeypatch.setattr(events, "MAX_LINES_OF_A_KIND", 1)
    submission_id = school.hand_in(school.student, DOUBLE)
    with school.site.database() as db:
        student, teacher = db.get(User, school.student.id), db.get(User, school.teacher.id)
        place = workspace.enter(db, school.site.catalogue, student, "double")
        hands.raise_hand(db, place, "")
        hands.lower_any(db, student)
        with pytest.raises(RefusedError, match="1 calls in a day"):
            hands.raise_hand(db, place, "")
        comments.add(db, teacher, db.get(Submission, submission_id), "", "Good.")
        with pytest.raises(RefusedError, match="1 comments"):
            comments.add(db, teacher, db.get(Submission, submission_id), "", "Very good.")
    assignment_id = school.assign()
    with school.site.database.begin() as db:
        db.add(Sitting(assignment_id=assignment_id, minutes=55, holds_scores=False, draws_subject=False))
        db.flush()
        for kind in (EventKind.LOGGED_IN, EventKind.LOGGED_IN, EventKind.ASKED_TO_MOVE):
            events.of_student(db, Seat(assignment_id=assignment_id, user_id=school.student.id), kind)
    assert [event.kind for event in school.rows(SittingEvent)] == [EventKind.LOGGED_IN, EventKind.ASKED_TO_MOVE]


def test_a_teachers_classes_assignments_and_zips_are_bounded(school, monkeypatch):
    monkeypatch.setattr(classes, "MAX_CLASSES", 2)
    monkeypatch.setattr(editing, "MAX_ASSIGNMENTS", 1)
    monkeypatch.setattr(class_tasks, "MAX_KEPT_ZIPS", 1)
    teacher = school.teacher
    school.assign()
    second_class = school.new_class(teacher, "Second")
    assert "You may own 2 classes" in words(teacher.post("/classes", name="Third"))
    refused = teacher.insist(f"/classes/{school.group.id}/assign/marked", **school.terms())
    assert "A class may have 1 assignments" in words(refused)
    assert (len(school.rows(SchoolClass)), len(school.rows(Assignment))) == (2, 1)
    with school.site.database() as db:
        class_tasks.ask_data(db, school.group)
        with pytest.raises(RefusedError, match="1 such tasks"):
            class_tasks.ask_data(db, second_class)
        assert class_tasks.ask_slips(db, second_class, [], "a key")
        monkeypatch.setattr(class_tasks, "MAX_WAITING", 0)
        with pytest.raises(BusyError):
            class_tasks.ask_slips(db, second_class, [], "another key")


def test_a_full_library_takes_no_upload_saves_typed_text_and_is_freed_by_erasing(school, monkeypatch):
    files = make_exercise().files
    with school.site.database() as db:
        teacher = db.get(User, school.teacher.id)
        own = own_exercises.create(db, teacher, "Mine", files)
        tried, unused = (Exercise(own.slug, {**files, "remarks.md": text}) for text in (b"One.", b"Two."))
        own_exercises.publish(db, own, tried, 1)
        db.commit()
        teacher_page = school.teacher.submit(DOUBLE, own.slug)
        assert teacher_page.status_code == 200
        own_exercises.publish(db, own, unused, 1)
        monkeypatch.setattr(space, "MAX_EXERCISES", 1)
        with pytest.raises(RefusedError, match="1 exercises of your own"):
            own_exercises.create(db, teacher, "Another", files)

        monkeypatch.setattr(space, "MAX_MEGABYTES", 0.0001)
        with pytest.raises(RefusedError, match="MB"):
            exercise_drafts.add_uploads(db, own, {"data.txt": b"more"}, [])
        with pytest.raises(RefusedError, match="MB"):
            own_exercises.publish(db, own, Exercise(own.slug, files), 1)
        exercise_drafts.save_texts(db, own, {"prompt.md": "# Typed"}, Edit())
        assert exercise_drafts.files_of(exercise_drafts.current(db, own))["prompt.md"] == b"# Typed"
        monkeypatch.setattr(space, "SPARE_MEGABYTES_FOR_TYPING", 0)
        with pytest.raises(RefusedError, match="MB"):
            exercise_drafts.save_texts(db, own, {"prompt.md": "# More"}, Edit())

        own_exercises.remove(db, own, own.name)
        assert db.scalars(select(Revision.id).filter_by(slug=tried.slug)).all() == [tried.revision]
        assert own_exercises.create(db, teacher, "Another", files)


def test_a_teacher_cannot_fill_the_queue_of_chores_but_can_replace_one(school, monkeypatch):
    monkeypatch.setattr(chores, "MAX_WAITING", 1)
    teacher_id = school.teacher.id
    with school.site.database() as db:
        first, second = (own_exercises.add(db, teacher_id, name, make_exercise().files) for name in ("a", "b"))
        not_due = now() + timedelta(hours=1)
        db.add(
            Chore(user_id=teacher_id, purpose=Purpose.CHECK, exercise_id=first.id, name="", archive=b"", due_at=not_due)
        )
        with pytest.raises(BusyError, match="already waiting"):
            chores.ask(db, second, Purpose.CHECK)
        assert chores.ask(db, first, Purpose.CHECK)


def test_unused_invitations_are_bounded_but_a_lost_password_can_still_be_replaced(school, monkeypatch):
    settings = f"/classes/{school.group.id}/settings"
    monkeypatch.setattr(invitations, "MAX_OPEN_INVITATIONS", 1)
    assert "Send this link" in words(school.teacher.post(settings, action="invite_alone"))
    assert "unused invitations" in words(school.teacher.post(settings, action="invite_alone"))
    with school.site.database() as db:
        assert invitations.find(db, invitations.for_recovery(db, "odile.prof"))
