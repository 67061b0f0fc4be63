"""The owner's first page: the site's health, its backups and its teachers."""

from importlib import metadata

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import rights
from grader.classroom.people import invitations, site_owners
from grader.i18n import say
from grader.store import nightly_backups
from grader.store.columns import now
from grader.store.people import User
from grader.web import logins, once, site_health
from grader.web.context import address, db, field, site, tell, user
from grader.web.forms import answer, forms_page
from grader.web.owner.blueprint import pages


def _show() -> str:
    token = logins.link_token("owner's link", request.args.get("made", ""))
    invitation = invitations.find(db(), token)
    backups = site().backups
    return render_template(
        "owner/overview.html",
        link=address() + url_for("auth.welcome", token=token) if invitation else None,
        recovering=db().get(User, invitation.user_id) if invitation and invitation.user_id else None,
        health=site_health.examine(),
        size_in_words=site_health.size_in_words,
        version=metadata.version("grader"),
        backups=backups,
        backup_failure=backups.failure if backups else None,
        stored_backups=backups.stored(now()) if backups else [],
        nights_kept=nightly_backups.NIGHTS_KEPT,
        weeks_kept=nightly_backups.WEEKS_KEPT,
        teachers=site_owners.teachers(db()),
        open_invitation_count=invitations.open_count(db()),
    )


def _invite() -> ResponseReturnValue:
    key = once.new_key()
    invitations.invite(db(), token=logins.link_token("owner's link", key))
    return redirect(url_for("owner.overview", made=key))


def _make_password_link() -> ResponseReturnValue:
    key = once.new_key()
    site_owners.make_password_link(db(), user(), field("teacher"), logins.link_token("owner's link", key), answer())
    return redirect(url_for("owner.overview", made=key))


def _remove_owner() -> ResponseReturnValue | None:
    site_owners.remove_owner(db(), user(), field("teacher"), answer())
    if rights.may_run_site(user()):
        return None
    tell(say("You no longer own the site."))
    return redirect(url_for("student.home"))


@pages.route("", methods=["GET", "POST"])
def overview() -> ResponseReturnValue:
    return forms_page(
        _show,
        invite=_invite,
        cancel_invitations=lambda: site_owners.cancel_invitations(db()),
        make_password_link=_make_password_link,
        cancel_password_link=lambda: site_owners.cancel_password_link(db(), field("teacher")),
        add_owner=lambda: site_owners.add_owner(db(), user(), field("teacher"), answer()),
        remove_owner=_remove_owner,
    )
