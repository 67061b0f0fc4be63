"""Takes in what a user asks of a console. The queue answers it, and no attempt, mark or run is touched."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value

from grader.classroom import locking, rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.work import submissions
from grader.classroom.work.workspace import Workspace
from grader.grading import source
from grader.grading.console import session as sessions
from grader.grading.console.session import Request
from grader.i18n import say
from grader.store.columns import now
from grader.store.consoles import Console, ScratchFile
from grader.store.people import User
from grader.store.work import LaneName, State

# A user keeps this many consoles, in as many tabs. The queue counts on nobody having more rows waiting.
MAX_CONSOLES = submissions.MAX_WAITING

# These two run for each line, and building a statement costs more than running it.
_UPDATE = update(Console).where(Console.id == bindparam("row"))
_ANSWER = select(Console.state, Console.turn, Console.session).where(Console.id == bindparam("row"))


@dataclass(frozen=True)
class Desk:
    """The editor that a console stands under, as columns of `Console`. Its user has the right to work there."""

    user_id: int
    file_id: int | None = None
    slug: str = ""
    assignment_id: int | None = None
    revision_id: str | None = None
    variant: int = 0

    @staticmethod
    def of_workspace(place: Workspace) -> "Desk":
        exercise = place.exercise
        variant = submissions.variant(place.user)
        return Desk(place.user.id, None, exercise.slug, place.assignment_id, exercise.revision, variant)

    @staticmethod
    def of_file(file: ScratchFile) -> "Desk":
        return Desk(file.user_id, file.id)


def find(db: Session, desk: Desk, console_id: int | None) -> Console | None:
    """Return a console, if it is still there and was opened at this desk: for the same work, on the same revision."""
    console = db.get(Console, console_id, populate_existing=True) if console_id else None
    is_at_desk = console and all(getattr(console, column) == value for column, value in vars(desk).items())
    return console if is_at_desk else None


def own(db: Session, user: User, console_id: int) -> Console:
    """Load one of a user's consoles. Before showing any of it, enter its workspace if it has one."""
    console = db.get(Console, console_id)
    if not console:
        raise NotFoundError
    rights.require(rights.may_use_console(user, console))
    return console


def close(db: Session, user: User, console_id: int) -> None:
    db.execute(delete(Console).filter_by(id=console_id, user_id=user.id))
    db.commit()


def start(db: Session, desk: Desk, code: str, request: Request, replaced_id: int | None = None) -> Console:
    """Open a console on a program, with a new seed, and put its first request in the queue."""
    if source.is_too_long(code):
        raise RefusedError(source.too_long().text)
    session = sessions.Session.new()
    _require_room(session, request, turn=1)
    locking.lock_user(db, desk.user_id)
    own_ids = db.scalars(select(Console.id).filter_by(user_id=desk.user_id).order_by(Console.received_at.desc())).all()
    kept_ids = [own_id for own_id in own_ids if own_id != replaced_id][: MAX_CONSOLES - 1]
    if len(kept_ids) < len(own_ids):
        db.execute(delete(Console).where(Console.user_id == desk.user_id, Console.id.not_in(kept_ids)))
    console = Console(**vars(desk), code=code, request=request.to_json(), session=session.to_json())
    db.add(console)
    db.commit()
    return console


def send(db: Session, desk: Desk, console_id: int, seen_turn: int, code: str, request: Request) -> Console:
    """Put a console's next request in the queue, for a page that has seen the answer to `seen_turn`.

    `code` is what that page's editor holds. A request that is sent twice acts once.
    """
    locking.lock_user(db, desk.user_id)
    console = find(db, desk, console_id)
    if not console:
        raise RefusedError(say("This console has been closed, so your line was not run. Press Run to start afresh."))
    last_request = replace(Request.from_json(console.request), is_program_changed=False)
    is_repeated = console.turn == seen_turn + 1 and last_request == request
    if is_repeated and console.state is not State.BROKEN:
        db.commit()
        return console
    if not is_repeated and (console.turn != seen_turn or console.state is State.PENDING):
        raise RefusedError(say("The console had gone on without this page, so your line was not run. Check it first."))
    session = sessions.Session.from_json(console.session)
    if request.kind != "line" and not session.is_waiting:
        raise RefusedError(say("The program is not waiting for a line."))
    _require_room(session, request, console.turn + 1)
    instant = now()
    columns = {
        "request": replace(request, is_program_changed=code != console.code).to_json(),
        "turn": console.turn + 1,
        "state": State.PENDING,
        "lane": LaneName.QUICK,
        "tries": 0,
        "received_at": instant,
        "due_at": instant,
    }
    db.connection().execute(_UPDATE, {"row": console.id, **columns})
    _note_columns(console, columns)
    db.commit()
    return console


def _require_room(session: sessions.Session, request: Request, turn: int) -> None:
    if refusal := session.refusal(request.text, turn):
        raise RefusedError(refusal)


def _note_columns(console: Console, columns: Mapping[Any, object]) -> None:
    for name, value in columns.items():
        set_committed_value(console, name, value)


def refresh(db: Session, console: Console) -> bool:
    """Read again the columns that an answer changes. Return False if the console has been closed meanwhile."""
    columns = db.connection().execute(_ANSWER, {"row": console.id}).mappings().first()
    if columns:
        _note_columns(console, columns)
    return columns is not None
