"""The steps that every arrival shares: finding it, proving an existing account, and logging in."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import IntegrityError

from grader.classroom.errors import RefusedError
from grader.classroom.people import accounts
from grader.classroom.sign_on import arrivals
from grader.classroom.sign_on.arrivals import Statement
from grader.i18n import Text, say
from grader.store.people import User
from grader.store.sign_on import Arrival
from grader.web import cookies, logins, wrong_tries
from grader.web.context import db, field, tell, visitor
from grader.web.sign_on import attempts


@dataclass(frozen=True)
class Visit:
    """An arrival that is not finished, in the browser that may finish it."""

    ticket: str
    arrival: Arrival
    statement: Statement

    def log_in(self, user: User, location: str, notice: Text | None = None) -> ResponseReturnValue:
        holds_a_secret = location.startswith(url_for("auth.welcome", token=""))
        arrivals.finish(db(), self.arrival, user, None if holds_a_secret else location)
        if not self.statement.launch:  # Whoever is logged in to the provider is now the one who is here.
            cookies.drop(cookies.LOGGED_OUT)
        return _enter(self.ticket, user, location, notice)


def _enter(ticket: str, user: User, location: str, notice: Text | None = None) -> ResponseReturnValue:
    logins.log_in(user)
    attempts.end(ticket)
    if notice:
        tell(notice, "warn")
    return redirect(location, 303)


def _again(ticket: str, arrival: Arrival) -> ResponseReturnValue:
    """Answer Back or a double click. After logging out, neither lets the next user of the computer in."""
    user, location = db().get(User, arrival.user_id or 0), arrival.location or "/"
    if user and attempts.was_started_here(ticket):  # The answer that removes the cookie never arrived.
        return _enter(ticket, user, location)
    if user and visitor() is user:
        return redirect(location, 303)
    raise RefusedError(say("This sign-on has been used already: its nonce works once. Start it again."))


def _may_go_on(ticket: str, statement: Statement) -> bool:
    """Deep linking stays in the platform's frame, which gets no cookie. It logs nobody in, so its ticket will do."""
    if attempts.was_started_here(ticket):
        return True
    is_deep_linking = statement.launch is not None and statement.launch.is_deep_linking
    return is_deep_linking and request.headers.get("Sec-Fetch-Dest") != "document"


def offer_restart(restart_url: str) -> ResponseReturnValue:
    return render_template("sign_on/restart.html", restart_url=restart_url), 400


def handle(ticket: str, go_on: Callable[[Visit], ResponseReturnValue]) -> ResponseReturnValue:
    """Answer a request for an arrival's page. `go_on` takes the next step, from what is stored by then."""
    arrival = arrivals.find(db(), ticket)
    if not arrival:
        raise RefusedError(say("This sign-on took too long. Start it again."))
    if not arrival.statement:
        return _again(ticket, arrival)
    statement = Statement.model_validate_json(arrival.statement)
    if not _may_go_on(ticket, statement):
        return offer_restart(statement.restart_url)
    try:
        return go_on(Visit(ticket, arrival, statement))
    except IntegrityError:
        if request.args.get("again"):
            raise
        db().rollback()  # Another tab has just made the same thing, which the page will now find.
        return redirect(f"{request.path}?again=1", 303)


def next_step() -> ResponseReturnValue:
    return redirect(request.path, 303)


def proven_account(visit: Visit) -> User:
    """Return the account that the form proves: by its password, or by a login of a moment ago in this browser."""
    if field("action") == "link":
        username = field("username")
        with wrong_tries.at_password(accounts.find(db(), username), username):
            return accounts.authenticate(db(), username, field("password"))
    user = logins.freshly_logged_in() if attempts.was_started_here(visit.ticket) else None
    if not user or field("account") != str(user.id):
        raise RefusedError(say("That login is too old to prove that the account is yours. Log in again."))
    return user
