"""Grades submissions again after an exercise is fixed: first on the side, then for good."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, delete, insert, literal, or_, select, update
from sqlalchemy.orm import Session

from grader.classroom import consent, locking, rights
from grader.classroom.assignments import finding
from grader.classroom.errors import RefusedError
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.marks import computing, log
from grader.classroom.marks.changes import changing
from grader.classroom.marks.computing import Mark
from grader.classroom.people import classes, enrolments
from grader.exercise.model import Exercise
from grader.i18n import Text, say
from grader.store.assignments import Assignment, CarriedCredit, Cause
from grader.store.columns import now
from grader.store.people import Enrolment, User
from grader.store.work import Regrade, RegradeItem, State, Submission

_RESULT_COLUMNS = ("revision_id", "state", "verdict", "score", "pending", "hand_questions", "report")


@dataclass(frozen=True)
class NewMark:
    """A computed mark that a regrade would change."""

    student: User
    before: Mark
    after: Mark


@dataclass(frozen=True)
class Preview:
    """How far a regrade is, and what applying it would do."""

    done: int
    total: int
    # How many submissions get another score.
    rescored: int
    fault: Text | None
    # These are known once all is graded. They include computed marks that a manual one stands in front of.
    changes: list[NewMark]
    # The marked work that would take the new revision.
    repinned: list[Assignment]

    @property
    def is_ready(self) -> bool:
        return self.done == self.total and not self.fault


def _is_in_scope(regrade: Regrade) -> ColumnElement[bool]:
    """Return the condition on the submissions to redo. A student who has moved away keeps the marks they left with."""
    student_ids = select(Enrolment.user_id).where(Enrolment.class_id == regrade.class_id, ~Enrolment.has_left)
    return and_(
        Submission.slug == regrade.slug,
        Submission.user_id.in_(student_ids),
        rights.is_work_of([regrade.class_id], Submission),
    )


def _add_items(db: Session, regrade: Regrade, *conditions: ColumnElement[bool]) -> int:
    """Queue the outdated submissions that are not in a regrade yet, and return how many there were."""
    is_outdated = or_(Submission.revision_id != regrade.revision_id, Submission.state == State.BROKEN)
    is_new = Submission.id.not_in(select(RegradeItem.submission_id).filter_by(regrade_id=regrade.id))
    values = select(
        literal(regrade.id), literal(regrade.revision_id), Submission.id, Submission.variant, Submission.code
    )
    columns = ["regrade_id", "revision_id", "submission_id", "variant", "code"]
    adding = insert(RegradeItem).from_select(
        columns, values.where(_is_in_scope(regrade), is_outdated, is_new, *conditions)
    )
    return len(db.scalars(adding.returning(RegradeItem.id)).all())


def _holding(db: Session, regrade: Regrade) -> list[Assignment]:
    return [assignment for assignment in finding.of_class(db, regrade.class_id) if regrade.slug in assignment.slugs]


def _pinned_to_another(db: Session, regrade: Regrade) -> list[Assignment]:
    marked = [assignment for assignment in _holding(db, regrade) if assignment.is_marked]
    return [assignment for assignment in marked if assignment.pinned_revision(regrade.slug) != regrade.revision_id]


def start(db: Session, class_id: int, exercise: Exercise) -> Regrade:
    """Have a class's submissions to an exercise graded on the side. This changes nothing that anybody else sees."""
    locking.lock_class(db, class_id)
    db.execute(delete(Regrade).filter_by(class_id=class_id, slug=exercise.slug))
    regrade = Regrade(class_id=class_id, slug=exercise.slug, revision_id=exercise.revision)
    db.add(regrade)
    db.flush()
    if not _add_items(db, regrade) and not _pinned_to_another(db, regrade):
        raise RefusedError(
            say(
                "Every submission was graded with the exercise as it is now: there is nothing to redo. "
                "If you have changed it, publish it or reload the folders first."
            )
        )
    db.commit()
    return regrade


def taught(db: Session, teacher: User, regrade_id: int) -> Regrade:
    """Return a regrade of one of this teacher's classes, or raise NotFoundError."""
    return classes.taught_row(db, teacher, Regrade, regrade_id)


def of_class(db: Session, class_id: int) -> list[Regrade]:
    return list(db.scalars(select(Regrade).filter_by(class_id=class_id)))


def _items(db: Session, regrade: Regrade) -> list[tuple[RegradeItem, float | None]]:
    """Return a regrade's items, each with the score that it would replace."""
    query = select(RegradeItem, Submission.score).join(Submission)
    rows = db.execute(query.where(RegradeItem.regrade_id == regrade.id, _is_in_scope(regrade)))
    return [(item, score) for item, score in rows]


def _new_marks(db: Session, regrade: Regrade, regraded: dict[int, RegradeItem]) -> list[NewMark]:
    assignments = _holding(db, regrade)
    students = enrolments.students(db, regrade.class_id, archived_too=True)
    before = computing.table(db, assignments, students)
    after = computing.table(db, assignments, students, regraded)
    pairs = [
        NewMark(student, before[assignment.id, student.id], after[assignment.id, student.id])
        for assignment in assignments
        for student in students
    ]
    return [pair for pair in pairs if pair.before.computed.label != pair.after.computed.label]


def preview(db: Session, regrade: Regrade) -> Preview:
    items = _items(db, regrade)
    regraded = {item.submission_id: item for item, _old_score in items if item.score is not None}
    fault = next((item.fault for item, _old_score in items if item.state is State.BROKEN), None)
    return Preview(
        done=len(regraded),
        total=len(items),
        rescored=sum(item.score not in (None, old_score) for item, old_score in items),
        fault=Text.from_json(fault) if fault else None,
        changes=_new_marks(db, regrade, regraded) if len(regraded) == len(items) else [],
        repinned=_pinned_to_another(db, regrade),
    )


def add_latecomers(db: Session, regrade: Regrade) -> int:
    """Add what was submitted to marked work since the regrade began, which its old revision graded. Return how many."""
    locking.lock_class(db, regrade.class_id)
    assignment_ids = [assignment.id for assignment in _pinned_to_another(db, regrade)]
    count = _add_items(db, regrade, Submission.assignment_id.in_(assignment_ids))
    db.commit()
    return count


def apply(db: Session, teacher: User, regrade: Regrade) -> None:
    """Put the new results in place of the old, and pin the class's marked work to the new revision."""
    with changing(db, teacher, Cause.REGRADE, [regrade.class_id], consent.AGREED):
        items = [item for item, _old_score in _items(db, regrade)]
        if any(item.state is not State.DONE for item in items):
            raise RefusedError(say("Not every submission has been graded again. Nothing was changed."))
        for item in items:
            result = {name: getattr(item, name) for name in _RESULT_COLUMNS}
            settled = update(Submission).values(due_at=None, owner=None, fault=None, **result)
            db.execute(settled.filter_by(id=item.submission_id))
        for assignment in _pinned_to_another(db, regrade):
            for part in assignment.parts:
                if part.slug == regrade.slug:
                    part.revision_id = regrade.revision_id
        db.delete(regrade)


def drop(db: Session, regrade: Regrade) -> None:
    db.delete(regrade)
    db.commit()


def retry(db: Session, catalogue: Catalogue, teacher: User | None, submission: Submission) -> None:
    """Queue again a submission that could not be graded, with the revision that a new submission would get.

    There is no `teacher` when the server does it by itself.
    """
    locking.lock_user(db, submission.user_id)
    db.refresh(submission)
    if submission.state is State.BROKEN:
        carried_ids = select(CarriedCredit.assignment_id).filter_by(submission_id=submission.id)
        is_counted_in = or_(Assignment.id == submission.assignment_id, Assignment.id.in_(carried_ids))
        for assignment in db.scalars(select(Assignment).where(is_counted_in)).all():
            log.begin_line(db, teacher, Cause.RETRY, assignment, submission.user)
        made_for = db.get(Assignment, submission.assignment_id) if submission.assignment_id else None
        if exercise := catalogue.for_work(db, submission.slug, made_for):
            submission.revision_id = exercise.revision
        submission.state, submission.due_at, submission.tries = State.PENDING, now(), 0
    db.commit()
