"""Joining a class by its code, and the one-time links that admit teachers."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.people import invitations, joining
from grader.i18n import say
from grader.store.people import SchoolClass, User
from grader.web import logins, wrong_tries
from grader.web.auth.blueprint import pages
from grader.web.context import db, field, tell, user, visitor
from grader.web.forms import form_page
from grader.web.security import public


def _welcome(newcomer: User) -> ResponseReturnValue:
    logins.log_in(newcomer)
    tell(say("Welcome! Note your username for next time: `%(username)s`.", username=newcomer.username))
    return redirect(url_for("student.home"))


@pages.route("/join", methods=["GET", "POST"])
@public
def join() -> ResponseReturnValue:
    logged_in = visitor()
    student = logged_in if logged_in and not logged_in.is_teacher else None

    def act() -> ResponseReturnValue:
        code = field("code")
        with wrong_tries.at_join_code():
            joining.class_to_join(db(), code)
        if student and "first_name" not in request.form:
            school_class = joining.join_with_account(db(), student, code)
            tell(say("You are in the class %(name)s.", name=school_class.name))
            return redirect(url_for("student.home"))
        names = field("first_name"), field("last_name")
        return _welcome(
            joining.join_as_newcomer(db(), code, *names, field("password"), says_is_new="is_new" in request.form)
        )

    return form_page(lambda: render_template("auth/join.html", student=student), act)


@pages.route("/welcome/<token>", methods=["GET", "POST"])
@public
def welcome(token: str) -> ResponseReturnValue:
    invitation = invitations.find(db(), token)
    if not invitation:
        text = say("This link has been used, or has expired. Log in, or ask for a new one.")
        return render_template("error.html", text=text, status=404), 404
    logged_in = visitor()
    can_accept = logged_in is not None and logged_in.is_teacher and invitation.class_id is not None

    def show() -> str:
        return render_template(
            "auth/welcome.html",
            recovering=db().get(User, invitation.user_id) if invitation.user_id else None,
            shared_class=db().get(SchoolClass, invitation.class_id) if invitation.class_id else None,
            can_accept=can_accept,
        )

    def act() -> ResponseReturnValue:
        if can_accept and field("action") == "accept":
            invitations.accept_as(db(), invitation, user())
            return redirect(url_for("teacher.overview", class_id=invitation.class_id))
        names = field("first_name"), field("last_name")
        return _welcome(invitations.accept_with_password(db(), invitation, *names, field("password")))

    return form_page(show, act)
