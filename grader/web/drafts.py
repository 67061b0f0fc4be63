"""Saves what is typed in an editor, the students' or the teachers'.

An editor's page carries a pass, with which it can write that one draft and read nothing. The pass outlasts a login that
expires, and ends when the user logs out or gets a new password.
"""

from dataclasses import asdict, dataclass, replace
from typing import cast

from flask import Blueprint, abort, current_app, g, request
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from grader.classroom.assignments.terms import Terms
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.library import exercise_drafts, own_exercises
from grader.classroom.people.logins import SAVING_LIFE
from grader.classroom.versions import Edit, Saved
from grader.classroom.work import drafts, scratch_files
from grader.classroom.work.workspace import Workspace
from grader.store.assignments import Assignment
from grader.store.people import User
from grader.web import logins, paper_fields
from grader.web.context import arrived_at, db, field, user, visitor
from grader.web.forms import id_field
from grader.web.security import csrf, public, without_csrf_token

pages = Blueprint("drafts", __name__)


@dataclass(frozen=True)
class Pass:
    """Whose draft a page may write, and which: a student's program, a scratch file, or a teacher's exercise."""

    user_id: int
    login_digest: str
    slug: str = ""
    assignment_id: int | None = None
    # The page says that its assignment is closed.
    was_closed: bool = False
    exercise_id: int | None = None
    file_id: int | None = None


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], "draft pass")


def pass_for_program(place: Workspace) -> str:
    new_pass = Pass(user().id, logins.login_digest(), place.exercise.slug, place.assignment_id, place.is_closed)
    return _signer().dumps(asdict(new_pass))


def pass_for_exercise(exercise_id: int) -> str:
    return _signer().dumps(asdict(Pass(user().id, logins.login_digest(), exercise_id=exercise_id)))


def pass_for_file(file_id: int) -> str:
    return _signer().dumps(asdict(Pass(user().id, logins.login_digest(), file_id=file_id)))


def pass_of_request() -> Pass | None:
    if "sent_pass" not in g:
        try:
            g.sent_pass = Pass(**_signer().loads(field("pass")))
        except BadData:
            g.sent_pass = None
    return cast(Pass | None, g.sent_pass)


def holder_of(sent_pass: Pass) -> User | None:
    """Return the user for whom a pass writes. While somebody else is logged in here, it writes for nobody."""
    if logged_in := visitor():
        return logged_in if logged_in.id == sent_pass.user_id else None
    return logins.user_of(sent_pass.login_digest, SAVING_LIFE)


def assignment_of(sent_pass: Pass) -> Assignment | None:
    if "assignment" not in g:
        g.assignment = db().get(Assignment, sent_pass.assignment_id) if sent_pass.assignment_id else None
    return cast(Assignment | None, g.assignment)


def is_from_another_users_page() -> bool:
    sent_pass, logged_in = pass_of_request(), visitor()
    return sent_pass is not None and logged_in is not None and sent_pass.user_id != logged_in.id


def is_from_a_closed_page() -> bool:
    sent_pass = pass_of_request()
    return sent_pass is not None and sent_pass.was_closed


def is_from_page_of_file(file_id: int) -> bool:
    sent_pass = pass_of_request()
    return sent_pass is not None and sent_pass.file_id == file_id


def require_own_page() -> None:
    """Refuse an editor's form unless it is this user's. Its pass stands for the CSRF token, which a login can renew."""
    if is_from_another_users_page():
        abort(401)
    if not pass_of_request():
        csrf.protect()


def sent_edit(*, takes_over: bool) -> Edit:
    return Edit(field("editor")[:40], field("seen"), id_field("turn") or 0, takes_over)


def sent_files() -> dict[str, str]:
    """Return the texts of a teacher's editors, by the names of their files."""
    return paper_fields.sent_files()


def as_json(saved: Saved) -> dict[str, object]:
    return {"seen": saved.seen, "rival": saved.rival and saved.rival.id, "aside": saved.aside and saved.aside.id}


def _save() -> Saved | None:
    """Save the request's text with its pass. Return None if the pass is worth nothing."""
    sent_pass = pass_of_request()
    holder = holder_of(sent_pass) if sent_pass else None
    if not sent_pass or not holder:
        return None
    if sent_pass.exercise_id:
        own = own_exercises.to_edit(db(), holder, sent_pass.exercise_id)
        return exercise_drafts.save_texts(db(), own, sent_files(), sent_edit(takes_over=False))
    # A student's last keystrokes are their draft. A copy that a closed page left behind may be far older.
    edit = sent_edit(takes_over="is_leftover" not in request.form)
    if sent_pass.file_id:
        return scratch_files.save(db(), holder, sent_pass.file_id, field("code"), edit)
    target = drafts.Target(holder, sent_pass.slug, assignment_of(sent_pass), sent_pass.was_closed)
    return drafts.save(db(), target, paper_fields.sent_code(), edit, arrived_at())


def rescue() -> bool:
    """Keep the text of an editor's form that is about to be refused. Return whether it could be."""
    db().rollback()
    try:
        return _save() is not None
    except (RefusedError, NotFoundError):
        return False


def _renewed_pass() -> dict[str, str]:
    """If a page's assignment has closed since it was opened, return its pass as that of a closed page."""
    sent_pass = pass_of_request()
    assignment = assignment_of(sent_pass) if sent_pass else None
    if not sent_pass or not assignment or not Terms(assignment, sent_pass.user_id).is_closed(arrived_at()):
        return {}
    return {"pass": _signer().dumps(asdict(replace(sent_pass, was_closed=True)))}


@pages.post("/drafts")
@public
@without_csrf_token
def save() -> ResponseReturnValue:
    saved = _save()
    if not saved:
        abort(401)
    return as_json(saved) | _renewed_pass()
