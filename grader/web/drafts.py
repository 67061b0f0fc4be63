"""Saves drafts. A page carries a pass that lets it save its own, even once the login has expired."""

from datetime import timedelta

from flask import Blueprint, abort, current_app
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeTimedSerializer

from grader.classroom import drafts
from grader.classroom.errors import RefusedError
from grader.store.people import User
from grader.web.context import db, field
from grader.web.security import csrf, identified, identity, public

PASS_LIFE = timedelta(days=7)

pages = Blueprint("drafts", __name__)


def _signer() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], "draft")


def issue_pass(user: User, slug: str) -> str:
    """It allows writing that one draft, and reading nothing."""
    return _signer().dumps([identity(user), slug])


def _save() -> bool:
    try:
        owner, slug = _signer().loads(field("pass"), int(PASS_LIFE.total_seconds()))
    except BadData:
        return False
    if user := identified(owner):
        drafts.save(db(), user, slug, field("code"))
    return user is not None


def rescue() -> bool:
    """Keep the code of an exercise's form that is about to be refused."""
    try:
        return _save()
    except RefusedError:
        return False


@pages.post("/drafts")
@public
@csrf.exempt  # type: ignore[untyped-decorator]
def save() -> ResponseReturnValue:
    """The pass, which another site cannot read, stands for the CSRF token."""
    return ("", 204) if _save() else abort(401)
