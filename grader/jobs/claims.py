"""Hands each waiting row to one try at a time, and writes its result once.

Three columns do this. A row may be claimed from `due_at` on. Claiming it sets `owner` to a random name, and moves
`due_at` to the end of a lease. Every later write names that owner, so a try that has lost its row changes nothing.
If a worker dies, its leases run out and its rows are due again.
"""

import functools
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Executable, Integer, Select, bindparam, cast, literal_column, null, select, union_all, update
from sqlalchemy.orm import Session

from grader.classroom.work.submissions import MAX_WAITING
from grader.i18n import Text
from grader.jobs.lanes import LANES, MEDIUM, QUICK, SLOW, Lane
from grader.store.class_tasks import ClassTask
from grader.store.columns import now
from grader.store.consoles import Console
from grader.store.work import AwaitedJob, Job, State

MAX_TRIES = 3
# A row is handed out again when its worker has not renewed it for this long.
LEASE = timedelta(seconds=20)
# After a fault, the second try comes at once and the third after this long.
RETRY_DELAY = timedelta(seconds=1)


@dataclass(frozen=True)
class DueRow:
    """A row that may be claimed now."""

    lane: Lane
    table: type[Job]
    id: int
    due_at: datetime = field(compare=False)
    # The user who is waiting for it, if it is a submission, a run or a console.
    user_id: int | None


@dataclass(frozen=True)
class Claim:
    """One try's hold on a row, with what was in the row when it was claimed."""

    row: DueRow
    owner: str
    # How many times the row has been claimed, this one included.
    tries: int
    # The other fields describe the program to grade. They are empty for a row that holds none, such as an import.
    revision_id: str | None = None
    variant: int = 0
    code: str = ""
    # For a run, the shown case that the student wants to step through.
    replayed: int | None = None
    # For a console, the request to answer, its number, and the session so far.
    request: str = ""
    turn: int = 0
    session: str = ""


_CLAIMED_COLUMNS = ("owner", "tries", "revision_id", "variant", "code", "replayed", "request", "turn", "session")
_LANES_AND_TABLES = [(lane, table) for lane in LANES for table in lane.tables]


def _first_due(source_index: int) -> "Select[*tuple[Any, ...]]":
    """Build the query for the oldest due rows of one table in one lane, by its index in `_LANES_AND_TABLES`.

    `due_rows` says how many, in a parameter whose name ends in that index.
    """
    lane, table = _LANES_AND_TABLES[source_index]
    index_column = literal_column(str(source_index), Integer).label("source_index")
    query: Select[*tuple[Any, ...]] = select(index_column, table.id, table.due_at)
    if issubclass(table, AwaitedJob | Console):
        query = query.add_columns(table.user_id).where(table.lane == lane.name)
    else:
        query = query.add_columns(cast(null(), Integer).label("user_id"))
    return query.where(table.due_at <= bindparam("now")).order_by(table.due_at).limit(bindparam(f"most_{source_index}"))


# The statements are built once, since building one costs more than running it.
@functools.cache
def _listing_statement() -> Executable:
    parts = [select(_first_due(source_index).subquery()) for source_index in range(len(_LANES_AND_TABLES))]
    return union_all(*parts).order_by("source_index", "due_at")


@functools.cache
def _claiming_statement(table: type[Job]) -> Executable:
    return (
        update(table)
        .where(table.id == bindparam("row_id"), table.due_at == bindparam("listed_due_at"))
        .values(tries=table.tries + 1, owner=bindparam("new_owner"), due_at=bindparam("lease_end"))
        .returning(*(getattr(table, name) for name in _CLAIMED_COLUMNS if hasattr(table, name)))
    )


@functools.cache
def _writing_statement(table: type[Job]) -> Executable:
    """Build an update of one claimed row. SQLAlchemy takes the columns to set from the other parameters it is given."""
    return update(table).where(table.id == bindparam("row_id"), table.owner == bindparam("claim_owner"))


def due_rows(db: Session, running: Sequence[Claim] = ()) -> list[DueRow]:
    """Return the rows to start next, beside those that this process is `running`.

    Each lane gives no more than it has free slots. A user gets one slot a lane, so nobody holds up a class.
    """
    occupants = {lane: [claim.row for claim in running if claim.row.lane is lane] for lane in LANES}
    parameters: dict[str, object] = {"now": now()}
    for source_index, (lane, _table) in enumerate(_LANES_AND_TABLES):
        free_slots = lane.slots - len(occupants[lane])
        # The oldest rows may all be those of users who have a slot already.
        rows_to_pass_over = MAX_WAITING * len(occupants[lane])
        parameters[f"most_{source_index}"] = free_slots + rows_to_pass_over if free_slots else 0
    chosen = []
    for source_index, row_id, due_at, user_id in db.connection().execute(_listing_statement(), parameters).all():
        lane, table = _LANES_AND_TABLES[source_index]
        row = DueRow(lane, table, row_id, due_at, user_id)
        if _has_slot(row, occupants[lane], quick_is_busy=bool(occupants[QUICK])):
            occupants[lane].append(row)
            chosen.append(row)
    return chosen


def _has_slot(row: DueRow, occupants: list[DueRow], *, quick_is_busy: bool) -> bool:
    # Even at a low priority, many slow programs would take a good part of the processor from the quick ones.
    slots = 1 if quick_is_busy and row.lane in (MEDIUM, SLOW) else row.lane.slots
    # A row that is running can be due, if the computer slept past the end of its lease.
    is_running = row in occupants
    user_is_busy = row.user_id is not None and any(other.user_id == row.user_id for other in occupants)
    return len(occupants) < slots and not is_running and not user_is_busy


def take(db: Session, row: DueRow) -> Claim | None:
    """Claim a row for one try. Return None if it is gone, or if another worker was quicker. The caller commits."""
    parameters = {
        "row_id": row.id,
        # Whoever claims or moves a row changes its `due_at`, so an equal one shows that nobody has.
        "listed_due_at": row.due_at,
        "new_owner": secrets.token_hex(8),
        "lease_end": now() + LEASE,
    }
    columns = db.connection().execute(_claiming_statement(row.table), parameters).mappings().first()
    return Claim(row, **columns) if columns else None


def write(db: Session, claim: Claim, **columns: Any) -> bool:
    """Change a claimed row. Return False, with nothing changed, if it is gone or has been handed to another try."""
    parameters = {"row_id": claim.row.id, "claim_owner": claim.owner, **columns}
    changed_rows = db.connection().execute(_writing_statement(claim.row.table), parameters).rowcount
    db.commit()
    return changed_rows > 0


def finish(db: Session, claim: Claim, result: Mapping[str, object]) -> None:
    """Store a job's result, given as values by column, and take the row out of the queue."""
    _settle(db, claim, state=State.DONE, fault=None, **result)


def fail(db: Session, claim: Claim, fault: Text) -> None:
    """Note a fault that is not the student's. The row is tried again, and at last left broken, with no score."""
    if claim.tries < MAX_TRIES:
        write(db, claim, owner=None, due_at=now() + RETRY_DELAY * (claim.tries - 1))
    else:
        _settle(db, claim, state=State.BROKEN, fault=fault.to_json())


def _settle(db: Session, claim: Claim, **columns: Any) -> None:
    if claim.row.table is ClassTask:
        columns["seed"] = None  # It is a secret, which only a pending task needs.
    write(db, claim, owner=None, due_at=None, **columns)


def move_to_next_lane(db: Session, claim: Claim) -> None:
    """Put a program that was too slow for its lane at the end of the next one. This costs it no try."""
    write(db, claim, owner=None, due_at=now(), tries=claim.tries - 1, lane=claim.row.lane.next_lane)


def renew(db: Session, claim: Claim) -> None:
    """Extend the lease of a job that is still running."""
    write(db, claim, due_at=now() + LEASE)


def give_back(db: Session, claim: Claim) -> None:
    """Put an unfinished job back in line at a clean shutdown. This costs it no try."""
    write(db, claim, owner=None, due_at=now(), tries=claim.tries - 1)


def release_all(db: Session) -> None:
    """Make every claimed row due now. The only server of a database does so at its start, for what the last left."""
    for table in {table for _lane, table in _LANES_AND_TABLES}:
        db.execute(update(table).where(table.due_at > now()).values(due_at=now(), owner=None))
    db.commit()
