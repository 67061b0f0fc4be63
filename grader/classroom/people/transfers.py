"""Moves a student to another class, and merges two accounts of one student."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import delete, inspect, select, update
from sqlalchemy.orm import Session

from grader.classroom import consent, locking, rights
from grader.classroom.assignments import finding
from grader.classroom.assignments.terms import Terms
from grader.classroom.calls import hands
from grader.classroom.errors import RefusedError
from grader.classroom.marks import computing
from grader.classroom.marks.changes import changing
from grader.classroom.people import accounts, enrolments, merged_hand_marks
from grader.classroom.privacy import erasure
from grader.classroom.sign_on import identities
from grader.classroom.sittings import seats
from grader.classroom.work import scratch_files
from grader.i18n import Text, say
from grader.store.assignments import Assignment, Cause, ChosenStudent, Extension, ManualMark, MarkChange
from grader.store.calls import Call
from grader.store.class_tasks import ClassTask, TaskKind
from grader.store.columns import now
from grader.store.drafts import Draft
from grader.store.people import Enrolment, GroupMember, Role, SchoolClass, User
from grader.store.sittings import Seat, uncollected_seats
from grader.store.work import Submission


def move(db: Session, teacher: User, enrolment: Enrolment, target_id: int, answer: consent.Answer) -> None:
    """Move a student to another of a teacher's classes. The old class keeps the work and marks of its assignments."""
    student, source_id = enrolment.user, enrolment.class_id
    rights.require(rights.may_teach(teacher, target_id) and target_id != source_id and not enrolment.has_left)
    with changing(db, teacher, Cause.MOVE, [source_id, target_id], answer) as change:
        _require_not_sitting(student, [source_id])
        source, target = enrolment.school_class, db.get_one(SchoolClass, target_id)
        change.summary = say(
            "%(name)s moves from %(source)s to %(target)s.", name=student.name, source=source.name, target=target.name
        )
        enrolment.archived_at = now()
        enrolment.has_left = True
        is_borrowed = (student.enrolment_in(target_id) or enrolment).is_borrowed
        enrolments.put_in_class(student, target_id).is_borrowed = is_borrowed
        enrolments.require_room(db, target_id)
        enrolments.drop_data_zips(db, source_id)
        db.execute(delete(ClassTask).filter_by(class_id=source_id, kind=TaskKind.PAPERS))
        hands.lower_any(db, student)


def _require_not_sitting(student: User, class_ids: Collection[int]) -> None:
    """Refuse while a student sits in one of these classes, since the bell has yet to hand in what they are typing."""
    for seat in uncollected_seats(student):
        assignment = seat.sitting.assignment
        if seat.joined_at and assignment.class_id in class_ids:
            raise RefusedError(
                say(
                    "`%(username)s` is sitting “%(title)s”. Wait for its end, or stop it for this student first.",
                    username=student.username,
                    title=assignment.title,
                )
            )


def merge(db: Session, teacher: User, kept: User, absorbed: User, answer: consent.Answer) -> None:
    """Give `kept` all the work, the classes and the marks of `absorbed`, and remove that account."""
    rights.require(kept is not absorbed and rights.has_student(teacher, kept))
    may_change_kept = rights.may_change_account(teacher, kept)
    if not may_change_kept and identities.of_user(db, absorbed):  # Those sign-ons would then open the account.
        raise RefusedError(accounts.not_yours_to_change(kept))
    if not rights.may_end_account(teacher, absorbed):
        raise RefusedError(
            say("`%(username)s` is also in a class that you do not teach, so it must stay.", username=absorbed.username)
        )
    seen = [*rights.enrolments_seen_by(teacher, kept), *rights.enrolments_seen_by(teacher, absorbed)]
    with changing(db, teacher, Cause.MERGE, {enrolment.class_id for enrolment in seen}, answer) as change:
        for user_id in sorted((kept.id, absorbed.id)):
            locking.lock_user(db, user_id)
        for student in (kept, absorbed):
            _require_not_sitting(student, [enrolment.class_id for enrolment in absorbed.enrolments])
        summary = say(
            "The account `%(absorbed)s` will be removed, and its work will go to `%(kept)s`, whose password stays. "
            "This cannot be undone.",
            absorbed=absorbed.username,
            kept=kept.username,
        )
        change.merged_into = {absorbed.id: kept.id}
        change.warnings.append(summary)
        if may_change_kept:
            change.warnings += _merge_identities(kept, absorbed)
        elif absorbed.identities:
            change.warnings.append(say("The identifiers of `%(username)s` will be lost.", username=absorbed.username))
        erasure.forget_in_tasks(db, absorbed)
        _merge_enrolments(kept, absorbed, may_change_kept)
        _merge_extensions(db, kept, absorbed)
        for table in (GroupMember, ChosenStudent):
            _move_rows(db, table, kept, absorbed)
        if _move_rows(db, ManualMark, kept, absorbed):
            change.warnings.append(
                say("Where both accounts have a manual mark, that of `%(kept)s` stays.", kept=kept.username)
            )
        change.warnings += merged_hand_marks.hand_over(db, absorbed, kept)
        change.warnings += _merge_seats(db, kept, absorbed)
        _merge_work(db, kept, absorbed)
        scratch_files.hand_over(db, absorbed, kept)
        identities.hand_over(db, absorbed, kept)
        kept.active_at = max(filter(None, (kept.active_at, absorbed.active_at)), default=None)
        db.flush()
        db.execute(delete(User).filter_by(id=absorbed.id))
        db.expire_all()
        change.warnings += _beyond_limits(db, teacher, kept)


def _beyond_limits(db: Session, teacher: User, student: User) -> list[Text]:
    """Warn of each assignment in which the two accounts together have made more attempts than one student may."""
    class_ids = [enrolment.class_id for enrolment in rights.enrolments_seen_by(teacher, student)]
    limited = [
        assignment for class_id in class_ids for assignment in finding.of_class(db, class_id) if assignment.max_attempts
    ]
    titles = []
    for (assignment_id, _student_id, _slug), history in computing.attempts(db, limited, [student]).items():
        terms = Terms(db.get_one(Assignment, assignment_id), student.id)
        used = sum(not attempt.is_after_close and not attempt.is_left_draft for attempt in history)
        if terms.max_attempts and used > terms.max_attempts:
            titles.append(terms.assignment.title)
    return [
        say(
            "In “%(title)s”, the two accounts together are over the limit on attempts, and only the first ones count. "
            "To count the others, give the student extra attempts.",
            title=title,
        )
        for title in dict.fromkeys(titles)
    ]


def _merge_identities(kept: User, absorbed: User) -> list[Text]:
    """Copy the kinds of identifier that `kept` lacks. Return a warning for each other one that is lost."""
    warnings = []
    for kind, identity in absorbed.identities.items():
        if kind not in kept.identities:
            accounts.set_identity(kept, kind, identity.value)
        elif kept.identities[kind].value != identity.value:
            values = {"lost": identity.value, "kept": kept.identities[kind].value}
            warnings.append(say("The identifier `%(lost)s` gives way to `%(kept)s`.", **values))
    return warnings


def _merge_enrolments(kept: User, absorbed: User, may_change_kept: bool) -> None:
    """The teacher gains no right over the account that stays."""
    for theirs in absorbed.enrolments:
        ours = kept.enrolment_in(theirs.class_id)
        if not ours:
            ours = Enrolment(class_id=theirs.class_id, role=Role.STUDENT, archived_at=now(), has_left=True)
            ours.is_borrowed = not may_change_kept
            kept.enrolments.append(ours)
        if ours.archived_at and (ours.has_left or not theirs.archived_at):
            ours.archived_at, ours.has_left = theirs.archived_at, theirs.has_left
        ours.listed_as = ours.listed_as or theirs.listed_as
        if ours.rank is None:
            ours.rank = theirs.rank


def _merge_extensions(db: Session, kept: User, absorbed: User) -> None:
    """Where both accounts have an extension, the larger time and the larger number of attempts stay."""
    for theirs in _move_rows(db, Extension, kept, absorbed):
        ours = db.get_one(Extension, (theirs.assignment_id, kept.id))
        ours.minutes = max(ours.minutes, theirs.minutes)
        ours.attempts = max(ours.attempts, theirs.attempts)


def _move_rows(db: Session, table: Any, kept: User, absorbed: User) -> list[Any]:
    """Move the rows of a table whose key is a user and one other column. Return those that `kept` has already."""
    [other_column] = [column for column in inspect(table).primary_key if column.name != "user_id"]
    taken = db.scalars(select(other_column).where(table.user_id == kept.id)).all()
    movable = update(table).where(table.user_id == absorbed.id, other_column.not_in(taken))
    db.connection().execute(movable.values(user_id=kept.id))
    return list(db.scalars(select(table).where(table.user_id == absorbed.id)))


def _merge_seats(db: Session, kept: User, absorbed: User) -> list[Text]:
    """Where both accounts joined a sitting, the later bell stays, so that all that was handed in still counts."""
    warnings = []
    for theirs in db.scalars(select(Seat).where(Seat.user_id == absorbed.id, Seat.joined_at.is_not(None))).all():
        ours = theirs.sitting.seats.get(kept.id)
        if not ours or not ours.joined_at:
            continue
        if theirs.ends_at and ours.ends_at and theirs.ends_at > ours.ends_at:
            ours.ends_at, ours.cut = theirs.ends_at, theirs.cut
        if ours.slug != theirs.slug:
            values = {"title": theirs.sitting.assignment.title, "kept": kept.username}
            warnings.append(
                say("In “%(title)s”, the two accounts drew different subjects. That of `%(kept)s` counts.", **values)
            )
    db.flush()
    seats.hand_over(db, absorbed, kept)
    return warnings


def _merge_work(db: Session, kept: User, absorbed: User) -> None:
    # The two accounts may have used the same idempotency keys.
    db.execute(update(Submission).filter_by(user_id=absorbed.id).values(user_id=kept.id, request_key=None))
    for student in (kept, absorbed):  # Only the last call of an account may be raised.
        hands.lower_any(db, student)
    for table in (Draft, MarkChange, Call):
        db.execute(update(table).filter_by(user_id=absorbed.id).values(user_id=kept.id))
