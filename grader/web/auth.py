"""Logging in and out, joining a class, one-time links, and a user's own settings."""

import re

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from grader.classroom import accounts, classes, names, tokens
from grader.classroom.errors import NotFoundError
from grader.i18n import say
from grader.store.people import User
from grader.web.context import db, field, tell, user, visitor
from grader.web.forms import form_page, forms_page
from grader.web.security import identity, limiter, log_in, public

pages = Blueprint("auth", __name__)


def _account() -> str:
    """By account, since a class shares one address. A new password lifts the limit."""
    found = accounts.find(db(), field("username")) if request.endpoint == "auth.login" else visitor()
    return identity(found) if found else "?" + names.fold(field("username")[:200])


def _refused(response: Response) -> bool:
    return response.status_code == 422


def _wrong_code(response: Response) -> bool:
    return _refused(response) and not classes.with_code(db(), field("code"))


_password_limit = limiter.shared_limit(
    "10/5minutes", "password", key_func=_account, methods=["POST"], deduct_when=_refused
)


def _onwards(target: str) -> Response:
    """Only ever to a page of this site."""
    return redirect(target if re.fullmatch(r"/(\w[\w/.%=&?~ -]*)?", target) else url_for("student.home"))


def _welcome(new: User) -> Response:
    log_in(new)
    tell(say("Welcome! Note your username for next time: `%(username)s`.", username=new.username))
    return _onwards("/")


@pages.route("/login", methods=["GET", "POST"])
@public
@_password_limit
def login() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        log_in(accounts.authenticate(db(), field("username"), field("password")))
        return _onwards(request.args.get("next", ""))

    return form_page(lambda: render_template("auth/login.html"), act)


@pages.post("/logout")
def logout() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("auth.login"))


@pages.route("/join", methods=["GET", "POST"])
@public
@limiter.limit("200/5minutes", methods=["POST"], deduct_when=_wrong_code)
def join() -> ResponseReturnValue:
    return form_page(
        lambda: render_template("auth/join.html"),
        lambda: _welcome(classes.join(db(), field("code"), field("first_name"), field("last_name"), field("password"))),
    )


@pages.route("/welcome/<token>", methods=["GET", "POST"])
@public
def welcome(token: str) -> ResponseReturnValue:
    try:
        link = accounts.invitation(db(), token)
    except NotFoundError:
        text = say("This link has been used, or has expired. Log in, or ask for a new one.")
        return render_template("error.html", text=text, status=404), 404
    return form_page(
        lambda: render_template("auth/welcome.html", known=db().get(User, link.user_id) if link.user_id else None),
        lambda: _welcome(accounts.accept(db(), token, field("first_name"), field("last_name"), field("password"))),
    )


@pages.route("/account", methods=["GET", "POST"])
@_password_limit
def account() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        accounts.change_password(db(), user(), field("old"), field("password"))
        log_in(user())
        tell(say("Your password is changed."))
        return _onwards("/")

    return form_page(lambda: render_template("auth/account.html"), act)


@pages.route("/account/tokens", methods=["GET", "POST"])
def api_tokens() -> ResponseReturnValue:
    def show(made: str | None = None) -> str:
        return render_template("auth/tokens.html", tokens=tokens.of_user(db(), user()), made=made)

    return forms_page(
        show,
        issue=lambda: show(tokens.issue(db(), user(), field("name"))),
        revoke=lambda: tokens.revoke(db(), user(), field("token")),
    )


@pages.get("/language/<any(fr, en):code>")
@public
def choose_language(code: str) -> Response:
    response = _onwards(request.args.get("next", ""))
    response.set_cookie("language", code, max_age=365 * 24 * 3600, samesite="Lax", httponly=True)
    return response
