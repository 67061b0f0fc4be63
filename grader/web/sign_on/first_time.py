"""The arrival from a provider. The first time, it must lead to a class, to an invitation or to an existing account."""

from urllib.parse import parse_qs, urlsplit

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import rights
from grader.classroom.people import accounts, invitations, joining
from grader.classroom.sign_on import arrivals, identities, providers
from grader.store.credentials import Invitation
from grader.store.people import User
from grader.web import logins, wrong_tries
from grader.web.context import db, field
from grader.web.forms import forms_page
from grader.web.security import public
from grader.web.sign_on import attempts, visits
from grader.web.sign_on.blueprint import pages
from grader.web.sign_on.visits import Visit


def _wanted_page(visit: Visit) -> str:
    wish = attempts.wish_of(visit.ticket)
    return wish.page if wish else ""


def _invitation_in(wanted_page: str) -> Invitation | None:
    """Return the invitation whose page the sign-on was started from, if it admits a new teacher."""
    prefix = url_for("auth.welcome", token="")
    invitation = invitations.find(db(), wanted_page.removeprefix(prefix)) if wanted_page.startswith(prefix) else None
    return invitation if invitation and not invitation.user_id else None


def _code_in(wanted_page: str) -> str:
    return parse_qs(urlsplit(wanted_page).query).get("code", [""])[0]


def _destination(user: User, wanted_page: str) -> str:
    """The page of a code or of an invitation has nothing more to offer once it has been used."""
    if wanted_page.startswith(url_for("auth.welcome", token="")) and not _invitation_in(wanted_page):
        return url_for("student.home")
    code = _code_in(wanted_page)
    if wanted_page.startswith(url_for("auth.join")) and (not code or joining.is_in_class_of(user, code)):
        return url_for("student.home")
    return wanted_page or url_for("student.home")


def _first_time_page(visit: Visit, provider_name: str, known: User | None) -> ResponseReturnValue:
    """`known` is a student whose classes are all archived. A new class's code lets them in again."""
    person, wanted_page = visit.statement.person, _wanted_page(visit)
    invitation = None if known else _invitation_in(wanted_page)

    def show() -> str:
        return render_template(
            "sign_on/first_time.html",
            source=provider_name,
            person=person,
            known=known,
            other_person_url=url_for(
                "sign_on.start", provider_id=visit.statement.source_id, again=1, next=wanted_page or None
            ),
            is_invited=invitation is not None,
            code=_code_in(wanted_page),
            fresh_user=logins.freshly_logged_in(),
        )

    def is_still_unknown() -> bool:
        arrivals.lock(db(), visit.arrival)
        return identities.any_account_of(db(), person) is None

    def join() -> ResponseReturnValue:
        with wrong_tries.at_join_code():
            school_class = joining.class_to_join(db(), field("code"))
        if known:
            joining.join_with_account(db(), known, field("code"))
        elif is_still_unknown():
            names = field("first_name"), field("last_name")
            student = joining.add_newcomer(db(), school_class, *names, "", says_is_new="is_new" in request.form)
            identities.link(db(), student, person)
        db().commit()
        return visits.next_step()

    def accept() -> ResponseReturnValue:
        if invitation and is_still_unknown():
            teacher = accounts.add_user(db(), field("first_name"), field("last_name"), "", is_teacher=True)
            identities.link(db(), teacher, person)
            invitations.accept_as(db(), invitation, teacher)
        return visits.next_step()

    def link() -> ResponseReturnValue:
        user = visits.proven_account(visit)
        if is_still_unknown():
            identities.link(db(), user, person)
        db().commit()
        return visits.next_step()

    return forms_page(show, join=join, accept=accept, link=link, link_login=link)


def _go_on(visit: Visit) -> ResponseReturnValue:
    rights.require(visit.statement.launch is None)
    provider = providers.to_use(db(), visit.statement.source_id)
    user = identities.any_account_of(db(), visit.statement.person)
    if user and rights.may_log_in(user):
        return visit.log_in(user, _destination(user, _wanted_page(visit)))
    return _first_time_page(visit, provider.name, user)


@pages.route("/sign-on/arrivals/<ticket>", methods=["GET", "POST"])
@public
def from_provider(ticket: str) -> ResponseReturnValue:
    return visits.handle(ticket, _go_on)
