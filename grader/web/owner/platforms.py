"""The platforms that may launch this site."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import names
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.platforms import registrations
from grader.i18n import say
from grader.protocols.lti import Registration
from grader.store.platforms import Platform
from grader.web import logins, once
from grader.web.context import address, db, field, tell
from grader.web.forms import forms_page
from grader.web.owner.blueprint import pages, typed_address
from grader.web.sign_on.blueprint import tool_addresses


def _typed_registration(issuer: str) -> Registration:
    client_id = field("client_id").strip()
    deployment_ids = tuple(field("deployments").split())
    if not issuer or not client_id or not deployment_ids:
        raise RefusedError(say("Give the issuer, the client ID and one deployment ID at least."))
    return Registration(
        issuer=issuer,
        client_id=client_id,
        deployment_ids=deployment_ids,
        login_url=typed_address(field("login_url")),
        keys_url=typed_address(field("keys_url")),
        token_url=typed_address(field("token_url")),
        token_audience=field("token_audience").strip(),
    )


def _made_link() -> str | None:
    """Return the link that this login has just made, if the address names one that is still good."""
    token = logins.link_token("registration", request.args.get("made", ""))
    link = registrations.find_link(db(), token)
    return address() + url_for("sign_on.lti_register", token=token) if link and not link.platform_id else None


@pages.route("/platforms", methods=["GET", "POST"])
def platforms() -> ResponseReturnValue:
    def show() -> str:
        return render_template(
            "owner/platforms.html",
            platforms=registrations.listed(db()),
            tool=tool_addresses(),
            address=address(),
            link=_made_link(),
        )

    def make_link() -> ResponseReturnValue:
        key = once.new_key()
        registrations.make_link(db(), logins.link_token("registration", key))
        return redirect(url_for("owner.platforms", made=key))

    def add() -> None:
        registrations.save(db(), None, field("name"), _typed_registration(field("issuer").strip()))
        db().commit()

    return forms_page(show, link=make_link, add=add)


@pages.route("/platforms/<id:platform_id>", methods=["GET", "POST"], endpoint="platform")
def platform_page(platform_id: int) -> ResponseReturnValue:
    platform = db().get(Platform, platform_id)
    if not platform:
        raise NotFoundError

    def save() -> None:
        registrations.save(db(), platform, field("name"), _typed_registration(platform.issuer))
        platform.is_enabled = "is_enabled" in request.form
        db().commit()

    def erase() -> ResponseReturnValue:
        names.require_typed(field("confirmation"), platform.name)
        db().delete(platform)
        db().commit()
        tell(say("Erased."))
        return redirect(url_for("owner.platforms"))

    return forms_page(lambda: render_template("owner/platform.html", platform=platform), save=save, erase=erase)
