"""The console under an editor: what its part of the form asks for, and what a page shows of it."""

from dataclasses import dataclass
from typing import Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import rights
from grader.classroom.errors import RefusedError
from grader.classroom.work import consoles, papers
from grader.classroom.work.consoles import Desk
from grader.classroom.work.workspace import FREE_PRACTICE
from grader.grading.console.session import Exchange, Request, Session
from grader.sandbox.values import printable
from grader.store.consoles import Console
from grader.store.work import State
from grader.web import paper_fields
from grader.web.context import db, field, language, release_connection, site, user
from grader.web.forms import id_argument, id_field
from grader.web.student import results
from grader.web.student.blueprint import enter, pages

# The form's actions that are for a console which is already open, or which a first line opens.
ACTIONS = ("line", "interrupt", "end_of_input")


@dataclass(frozen=True)
class View:
    """What a page shows of its console. The default is a console in which nothing has been run."""

    id: int | None = None
    # The last request that has been answered.
    turn: int = 0
    exchanges: tuple[Exchange, ...] = ()
    is_cut: bool = False
    # The program's own prompt, if it waits for a line.
    prompt: str | None = None
    state: State = State.DONE


def view_of(console: Console | None) -> View:
    if not console:
        return View()
    session = Session.from_json(console.session)
    turn = console.turn - 1 if console.state is State.PENDING else console.turn
    return View(console.id, turn, session.screen, session.is_screen_cut, session.prompt, console.state)


def of_page(desk: Desk) -> Console | None:
    """Return the console that this request's form or address names."""
    return consoles.find(db(), desk, id_field("console") if request.method == "POST" else id_argument("console"))


def _sent_program() -> str:
    """Return the editor's files. A changed answer does not make the program another one."""
    return papers.program_of(paper_fields.sent_code())


def run(desk: Desk, *, is_needed: bool = True) -> Console | None:
    """Close the page's console for a press of Run, and open a new one on the editor's program if it `is_needed`."""
    replaced_id = id_field("console")
    if not is_needed:
        if replaced_id:
            consoles.close(db(), user(), replaced_id)
        return None
    console = consoles.start(db(), desk, _sent_program(), Request("run"), replaced_id)
    site().queue.wake()
    return console


def send(desk: Desk, action: str) -> Console:
    """Put one of `ACTIONS` in the queue."""
    if action == "line":
        sent = Request("line", printable(field("line")))
    else:
        sent = Request("interrupt" if action == "interrupt" else "end_of_input")
    if console_id := id_field("console"):
        console = consoles.send(db(), desk, console_id, id_field("console_turn") or 0, _sent_program(), sent)
    else:
        console = consoles.start(db(), desk, _sent_program(), Request("line", sent.text))
    site().queue.wake()
    return console


def wait(console: Console | None, seconds: float) -> Console | None:
    """Wait that long at most for a console's answer. Return the console, or None if it has been closed meanwhile."""
    if console and console.state is State.PENDING:
        release_connection()
        site().queue.wait(console, seconds)
        return console if consoles.refresh(db(), console) else None
    return console


def as_json(console: Console | None, seen_turn: int = 0) -> dict[str, Any]:
    """Return what `console.js` needs to bring a page up to date, if it has seen the answers up to `seen_turn`."""
    view = view_of(console)
    new_exchanges = [exchange for exchange in view.exchanges if exchange.turn > seen_turn]
    is_pending = view.state is State.PENDING
    return {
        "id": view.id,
        "turn": view.turn,
        "exchanges": render_template("console/exchanges.html", exchanges=new_exchanges) if new_exchanges else "",
        "prompt": view.prompt,
        "is_broken": view.state is State.BROKEN,
        "pending": url_for("student.console_answer", console_id=view.id, seen=view.turn) if is_pending else None,
    }


def answer_script(desk: Desk, action: str) -> dict[str, Any]:
    """Do one of `ACTIONS` for the page's script. A refusal comes with the console as it now is."""
    seen_turn = (id_field("console_turn") or 0) if id_field("console") else 0
    try:
        console = send(desk, action)
    except RefusedError as refusal:
        db().rollback()
        return {"error": refusal.text[language()], "console": as_json(of_page(desk), seen_turn)}
    return {"console": as_json(wait(console, results.FIRST_WAIT_SECONDS), seen_turn)}


def _require_right_to_see(console: Console) -> None:
    if not console.file_id:
        place = enter(console.slug, console.assignment_id or FREE_PRACTICE)
        rights.require(place.assignment_id == console.assignment_id)


@pages.get("/consoles/<id:console_id>")
def console_answer(console_id: int) -> ResponseReturnValue:
    console = wait(consoles.own(db(), user(), console_id), results.LATER_WAIT_SECONDS)
    if console:
        _require_right_to_see(console)
    return {"console": as_json(console, id_argument("seen") or 0)}
