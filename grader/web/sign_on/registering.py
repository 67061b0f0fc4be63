"""What a platform's administrator uses: the link that registers this site, its public key, and its JSON for Canvas."""

import threading
from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from grader import protocols
from grader.classroom.errors import RefusedError
from grader.classroom.platforms import registrations
from grader.i18n import say
from grader.protocols import addresses
from grader.store.platforms import Platform, RegistrationLink
from grader.web.context import address, db, language, release_connection
from grader.web.security import public
from grader.web.sign_on.blueprint import pages, tool_addresses

# A platform's token works once, so the second request of a double click waits for the first.
_registering = threading.Lock()


def _description() -> str:
    return say("Python exercises that are graded automatically.")[language()]


def _link(token: str) -> RegistrationLink:
    link = registrations.find_link(db(), token)
    if not link:
        raise RefusedError(say("This link is unknown, or has expired. Ask this site's owner for a new one."))
    return link


def _register(token: str, description_url: str) -> None:
    if addresses.is_loopback(addresses.checked(description_url)) and not addresses.is_loopback(address()):
        raise RefusedError(say("A platform on this site's own computer must be added by hand."))
    release_connection()
    with _registering:
        link = _link(token)
        if not link.platform_id:
            release_connection()
            platforms_token = request.args.get("registration_token", "")
            agreed = protocols.lti_registration.register(
                description_url, platforms_token, tool_addresses(), _description()
            )
            registrations.use_link(db(), link, agreed)


@pages.route("/lti/register/<token>", methods=["GET", "POST"])
@public
def lti_register(token: str) -> ResponseReturnValue:
    link = _link(token)
    if link.platform_id:
        if request.method == "GET" and "done" not in request.args:
            raise RefusedError(say("This link has been used already. Ask this site's owner for a new one."))
        return render_template("sign_on/registered.html", platform=db().get_one(Platform, link.platform_id))
    description_url = request.args.get("openid_configuration")
    if not description_url:
        return render_template("sign_on/register.html", platform_address=None)
    if request.method == "POST":
        _register(token, description_url)
        return redirect(f"{request.path}?done", 303)
    return render_template("sign_on/register.html", platform_address=addresses.origin_of(description_url))


@pages.get("/lti/jwks")
@public
def lti_keys() -> dict[str, Any]:
    return protocols.signing.public_keys(registrations.private_pem(db()))


@pages.get("/lti/canvas.json")
@public
def lti_canvas() -> dict[str, Any]:
    return protocols.lti_registration.description_for_canvas(tool_addresses(), _description())
