"""Logins, which are rows, so that ending one really ends it."""

from datetime import timedelta

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session, joinedload

from grader.classroom import rights
from grader.classroom.sittings import events
from grader.store.columns import now
from grader.store.credentials import Login
from grader.store.people import User
from grader.store.sittings import UNCOLLECTED_SEATS, EventKind

LOGIN_LIFE = timedelta(hours=12)
# A login that has expired still lets the pages that it opened save their text, for this long from its start.
SAVING_LIFE = timedelta(days=7)
# A user's next login ends the oldest of these.
MAX_LOGINS = 200

# Every request makes this query, so it brings all that the rights depend on.
_WITH_USER = (
    select(Login)
    .options(joinedload(Login.user, innerjoin=True).joinedload(User.enrolments))
    .options(joinedload(Login.user, innerjoin=True).joinedload(UNCOLLECTED_SEATS))
    .where(Login.digest == bindparam("digest"))
)


def start(db: Session, login: Login) -> None:
    """Store a new login. Those of other users in the same browser end."""
    db.execute(delete(Login).where(Login.browser == login.browser, Login.user_id != login.user_id))
    newest_first = select(Login.digest).filter_by(user_id=login.user_id).order_by(Login.started_at.desc())
    db.execute(delete(Login).where(Login.digest.in_(newest_first.offset(MAX_LOGINS - 1))))
    db.add(login)
    user = db.get_one(User, login.user_id)
    user.active_at = now()
    if seat := rights.confining_seat(user, now()):
        events.of_student(db, seat, EventKind.LOGGED_IN, login.browser)
    db.commit()


def find(db: Session, digest: str, life: timedelta = LOGIN_LIFE) -> Login | None:
    """Return a login that has not ended, is no older than `life`, and whose user may still log in."""
    login = db.scalars(_WITH_USER, {"digest": digest}).unique().one_or_none()
    if login and now() < login.started_at + life and rights.may_log_in(login.user):
        return login
    return None


def end_in_browser(db: Session, browser: str, digest: str) -> None:
    """End every login of a browser, and the one with that digest."""
    db.execute(delete(Login).where((Login.browser == browser) | (Login.digest == digest)))
    db.commit()
