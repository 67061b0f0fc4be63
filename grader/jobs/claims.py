"""Hands a pending row to one try at a time, and writes its result once."""

import functools
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Executable, Integer, bindparam, cast, literal, null, select, union_all, update
from sqlalchemy.orm import Session

from grader.classroom.submissions import MAX_WAITING
from grader.grading.report import Report
from grader.i18n import Text
from grader.store.columns import now
from grader.store.library import Chore
from grader.store.work import Queued, RegradeItem, Run, State, Submission

MAX_TRIES = 3
# A row is handed out again when its worker has not renewed it for this long.
LEASE = timedelta(seconds=20)
PAUSE = timedelta(seconds=1)
# In order of priority. Somebody is waiting for the live ones.
LIVE: tuple[type[Queued], ...] = (Submission, Run)
TABLES: tuple[type[Queued], ...] = (*LIVE, Chore, RegradeItem)


@dataclass(frozen=True)
class Due:
    table: type[Queued]
    id: int
    user_id: int | None


@dataclass(frozen=True)
class Claim:
    """A chore has no program."""

    table: type[Queued]
    id: int
    owner: str
    tries: int
    user_id: int | None = None
    revision_id: str = ""
    variant: int = 0
    code: str = ""
    replayed: int | None = None


# Statements are built once: building one costs more than running it.
@functools.cache
def _listing() -> Executable:
    parts = []
    for rank, table in enumerate(TABLES):
        user = getattr(table, "user_id") if table in LIVE else cast(null(), Integer)  # noqa: B009
        rows = select(literal(rank).label("rank"), table.id, user.label("user_id"), table.due_at)
        first = rows.where(table.due_at <= bindparam("now")).order_by(table.due_at).limit(bindparam("most"))
        parts.append(select(first.subquery()))
    return union_all(*parts).order_by("rank", "due_at")


@functools.cache
def _taking(table: type[Queued]) -> Executable:
    columns = [getattr(table, name) for name in Claim.__annotations__ if hasattr(table, name)]
    taking = update(table).where(table.id == bindparam("row"), table.due_at <= bindparam("now"))
    return taking.values(tries=table.tries + 1, owner=bindparam("who"), due_at=bindparam("until")).returning(*columns)


@functools.cache
def _owned(table: type[Queued]) -> Executable:
    return update(table).where(table.id == bindparam("row"), table.owner == bindparam("who"))


def due(db: Session, busy: Collection[int | None] = (), tables: Collection[type[Queued]] = TABLES) -> list[Due]:
    """The first few in line, without the live rows of the users in `busy`."""
    rows = db.connection().execute(_listing(), {"now": now(), "most": MAX_WAITING * len(busy) + 4})
    found = [Due(TABLES[rank], row, user_id) for rank, row, user_id, _ in rows]
    return [each for each in found if each.table in tables and (each.user_id is None or each.user_id not in busy)]


def take(db: Session, row: Due) -> Claim | None:
    """None if another worker was quicker."""
    values = {"row": row.id, "now": now(), "who": secrets.token_hex(8), "until": now() + LEASE}
    taken = db.connection().execute(_taking(row.table), values).mappings().first()
    db.commit()
    return Claim(row.table, **taken) if taken else None


def write(db: Session, taken: Claim, **values: Any) -> bool:
    """False, with nothing changed, if the row is gone or has been handed to another try."""
    written = db.connection().execute(_owned(taken.table), {"row": taken.id, "who": taken.owner, **values}).rowcount
    db.commit()
    return bool(written)


def finish(db: Session, taken: Claim, report: Report | str) -> None:
    result = (
        {"report": report, "archive": b""}
        if isinstance(report, str)
        else {"report": report.to_json(), "verdict": report.verdict, "score": report.score}
    )
    write(db, taken, owner=None, state=State.DONE, due_at=None, fault=None, **result)


def fail(db: Session, taken: Claim, fault: Text) -> None:
    """Not the student's fault: try again, then leave the row broken, with no score."""
    if taken.tries < MAX_TRIES:
        write(db, taken, owner=None, due_at=now() + PAUSE * (taken.tries - 1))
    else:
        write(db, taken, owner=None, state=State.BROKEN, due_at=None, fault=fault.to_json())


def renew(db: Session, running: Sequence[Claim]) -> None:
    for taken in running:
        write(db, taken, due_at=now() + LEASE)


def give_back(db: Session, running: Sequence[Claim]) -> None:
    """At a clean shutdown, which costs no try."""
    for taken in running:
        write(db, taken, owner=None, due_at=now(), tries=taken.tries - 1)


def release_all(db: Session) -> None:
    """For the only server of a database: what the last one left unfinished need not wait for its lease."""
    for table in TABLES:
        db.execute(update(table).where(table.due_at > now()).values(due_at=now(), owner=None))
    db.commit()
