"""Hands a pending row to one try at a time, and writes its result once."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.grading.report import Report
from grader.i18n import Text
from grader.store.columns import now
from grader.store.work import Job, RegradeItem, Run, State, Submission

MAX_TRIES = 3
# A row that is still unfinished after this long is handed out again.
LEASE = timedelta(minutes=10)
PAUSE = timedelta(seconds=1)
# In order of priority.
TABLES: tuple[type[Job], ...] = (Submission, Run, RegradeItem)


@dataclass(frozen=True)
class Claim:
    table: type[Job]
    id: int
    owner: str
    tries: int
    revision_id: str
    variant: int
    code: str
    replayed: int | None


def claim(db: Session) -> Claim | None:
    for table in TABLES:
        due = table.due_at <= now()
        while found := db.scalar(select(table.id).where(due).order_by(table.due_at).limit(1)):
            owner = secrets.token_hex(8)
            taking = update(table).where(table.id == found, due).returning(table)
            row = db.scalar(taking.values(owner=owner, tries=table.tries + 1, due_at=now() + LEASE))
            replayed = row.replayed if isinstance(row, Run) else None
            taken = row and Claim(table, found, owner, row.tries, row.revision_id, row.variant, row.code, replayed)
            db.commit()
            if taken:
                return taken
    return None


def _settle(db: Session, taken: Claim, **values: object) -> None:
    table = taken.table
    db.execute(update(table).where(table.id == taken.id, table.owner == taken.owner).values(owner=None, **values))
    db.commit()


def finish(db: Session, taken: Claim, report: Report) -> None:
    result = {"verdict": report.verdict, "score": report.score, "report": report.to_json()}
    _settle(db, taken, state=State.DONE, due_at=None, fault=None, **result)


def fail(db: Session, taken: Claim, fault: Text) -> None:
    """Not the student's fault: try again, then leave the row broken, with no score."""
    if taken.tries < MAX_TRIES:
        _settle(db, taken, due_at=now() + PAUSE * (taken.tries - 1))
    else:
        _settle(db, taken, state=State.BROKEN, due_at=None, fault=fault.to_json())


def release_all(db: Session) -> None:
    """At start-up, what the last server left unfinished need not wait for its lease."""
    for table in TABLES:
        db.execute(update(table).where(table.due_at > now()).values(due_at=now(), owner=None))
    db.commit()
