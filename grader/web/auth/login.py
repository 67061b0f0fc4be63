"""Logging in and out, and the choice of a language."""

from flask import redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from grader.classroom.people import accounts
from grader.web import logins, wrong_tries
from grader.web.auth.blueprint import pages
from grader.web.context import db, field
from grader.web.forms import form_page, onwards
from grader.web.security import public, without_csrf_token

_A_YEAR_IN_SECONDS = 365 * 24 * 3600


@pages.route("/login", methods=["GET", "POST"])
@public
def login() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        username = field("username")
        with wrong_tries.at_password(accounts.find(db(), username), username):
            authenticated = accounts.authenticate(db(), username, field("password"))
        logins.log_in(authenticated)
        return onwards(request.args.get("next"))

    def show() -> str:
        return render_template("auth/login.html", has_just_logged_out=session.pop("has_logged_out", False))

    return form_page(show, act)


@pages.post("/logout")
@public
@without_csrf_token
def logout() -> ResponseReturnValue:
    """Work from any tab, however old. A browser sends none of our cookies with another site's form."""
    if request.cookies:
        logins.log_out()
    return redirect(url_for("auth.login"))


@pages.get("/language/<any(fr, en):code>")
@public
def choose_language(code: str) -> Response:
    response = onwards(request.args.get("next"))
    response.set_cookie("language", code, max_age=_A_YEAR_IN_SECONDS, samesite="Lax", httponly=True)
    return response
