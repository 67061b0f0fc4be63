"""The random keys by which a platform's activities and columns name assignments."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import locking
from grader.store.assignments import Assignment
from grader.store.platforms import AssignmentKey


def key_of(db: Session, assignment: Assignment) -> str:
    """Return an assignment's key, which is made the first time that a platform needs it."""
    locking.lock_class(db, assignment.class_id)
    stored = db.get(AssignmentKey, assignment.id)
    if not stored:
        stored = AssignmentKey(assignment_id=assignment.id, key=secrets.token_hex(12))
        db.add(stored)
    db.commit()
    return stored.key


def ids_in_class(db: Session, class_id: int) -> dict[str, int]:
    """Return the ids of a class's assignments, by key."""
    rows = db.scalars(select(AssignmentKey).join(Assignment).where(Assignment.class_id == class_id))
    return {row.key: row.assignment_id for row in rows}
