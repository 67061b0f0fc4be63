"""Grades a class's submissions again after an exercise is fixed: first on the side, then for good."""

from dataclasses import dataclass

from sqlalchemy import delete, insert, literal, or_, select, update
from sqlalchemy.orm import Session

from grader.classroom import assignments, classes, marklog, marks
from grader.classroom.errors import RefusedError
from grader.classroom.marks import Mark
from grader.exercise.model import Exercise
from grader.i18n import Text, say
from grader.store.assignments import Assignment, Cause
from grader.store.people import SchoolClass, User
from grader.store.work import Regrade, RegradeItem, State, Submission


@dataclass(frozen=True)
class Change:
    student: User
    before: Mark
    after: Mark


@dataclass(frozen=True)
class Preview:
    """`changes` is filled once all is graded. It includes computed marks that a manual one stands in front of."""

    done: int
    total: int
    rescored: int
    fault: Text | None
    changes: list[Change]

    @property
    def is_ready(self) -> bool:
        return self.done == self.total and not self.fault


def start(db: Session, school_class: SchoolClass, exercise: Exercise) -> Regrade:
    db.execute(delete(Regrade).filter_by(class_id=school_class.id, slug=exercise.slug))
    regrade = Regrade(class_id=school_class.id, slug=exercise.slug, revision_id=exercise.revision)
    db.add(regrade)
    db.flush()
    outdated = (
        select(literal(regrade.id), literal(exercise.revision), Submission.id, Submission.variant, Submission.code)
        .join(User)
        .where(User.class_id == school_class.id, Submission.slug == exercise.slug)
        .where(or_(Submission.revision_id != exercise.revision, Submission.state == State.BROKEN))
    )
    columns = ["regrade_id", "revision_id", "submission_id", "variant", "code"]
    if not db.scalars(insert(RegradeItem).from_select(columns, outdated).returning(RegradeItem.id)).all():
        raise RefusedError(say("Every submission was graded with the exercise as it is now: there is nothing to redo."))
    db.commit()
    return regrade


def taught(db: Session, teacher: User, regrade_id: int) -> Regrade:
    return classes.taught_row(db, teacher, Regrade, regrade_id)


def of_class(db: Session, school_class: SchoolClass) -> list[Regrade]:
    return list(db.scalars(select(Regrade).filter_by(class_id=school_class.id)))


def _affected(db: Session, regrade: Regrade) -> list[Assignment]:
    return [each for each in assignments.of_class(db, regrade.class_id) if regrade.slug in each.slugs]


def _items(db: Session, regrade: Regrade) -> list[tuple[RegradeItem, float | None]]:
    """With the score that each would replace. A student who has moved away is no longer this class's to mark."""
    query = select(RegradeItem, Submission.score).join(Submission).join(User)
    query = query.where(RegradeItem.regrade_id == regrade.id, User.class_id == regrade.class_id)
    return [(item, score) for item, score in db.execute(query)]


def preview(db: Session, regrade: Regrade) -> Preview:
    items = _items(db, regrade)
    scores = {item.submission_id: item.score for item, _ in items if item.score is not None}
    fault = next((item.fault for item, _ in items if item.state is State.BROKEN), None)
    changes = []
    if len(scores) == len(items):
        affected = _affected(db, regrade)
        students = {each.id: each for each in classes.students(db, db.get_one(SchoolClass, regrade.class_id))}
        before, after = (marks.table(db, affected, list(students.values()), each) for each in (None, scores))
        for place, mark in before.items():
            if mark.computed.label != after[place].computed.label:
                changes.append(Change(students[place[1]], mark, after[place]))
    rescored = sum(item.score not in (None, old) for item, old in items)
    return Preview(len(scores), len(items), rescored, Text.from_json(fault) if fault else None, changes)


def apply(db: Session, teacher: User, regrade: Regrade) -> None:
    items = [item for item, _ in _items(db, regrade)]
    if any(item.state is not State.DONE for item in items):
        raise RefusedError(say("Not every submission has been graded again. Nothing was changed."))
    with marklog.recording(db, teacher, _affected(db, regrade), Cause.REGRADE):
        for item in items:
            result = {name: getattr(item, name) for name in ("revision_id", "state", "verdict", "score", "report")}
            settled = update(Submission).values(due_at=None, owner=None, fault=None, **result)
            db.execute(settled.filter_by(id=item.submission_id))
        db.delete(regrade)


def drop(db: Session, regrade: Regrade) -> None:
    db.delete(regrade)
    db.commit()
