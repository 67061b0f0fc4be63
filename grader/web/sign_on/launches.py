"""The two requests of an LTI launch: the platform starts a login, and then sends its signed message."""

from urllib.parse import urlsplit

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, SignatureExpired

from grader import protocols
from grader.classroom.errors import RefusedError
from grader.classroom.platforms import registrations
from grader.classroom.sign_on import arrivals
from grader.classroom.sign_on.arrivals import Statement
from grader.i18n import say
from grader.protocols import addresses
from grader.protocols.errors import quoted
from grader.web.context import db, release_connection
from grader.web.security import public
from grader.web.sign_on import attempts
from grader.web.sign_on.attempts import Attempt, Wish
from grader.web.sign_on.blueprint import pages, tool_addresses

_STATE_SALT = "lti state"
_LOGIN_PARAMETERS = ("iss", "login_hint", "target_link_uri", "lti_message_hint", "client_id", "lti_deployment_id")


def _not_a_launch() -> RefusedError:
    return RefusedError(say("This address is for a platform such as Moodle. Open the activity from your course."))


def _may_be_in_a_frame() -> bool:
    """An old browser does not say. It gets the page for frames, whose script goes on by itself if it is in none."""
    if "Sec-Fetch-Dest" in request.headers:
        return request.headers["Sec-Fetch-Dest"] in ("iframe", "frame")
    return request.user_agent.string.startswith("Mozilla/") and "in_tab" not in request.args


def _read_state(state: str) -> tuple[int, Attempt, str]:
    """Return the id of a launch's platform, its attempt, and the address that starts it again."""
    try:
        life = int(arrivals.LIFE.total_seconds())
        platform_id, seed, restart_url = attempts.serializer(_STATE_SALT).loads(state, max_age=life)
    except SignatureExpired as error:
        raise RefusedError(say("This sign-on took too long. Start it again.")) from error
    except BadData as error:
        raise RefusedError(say("The state of this sign-on is missing or wrong: it was not started here.")) from error
    return platform_id, Attempt(f"platform {platform_id}", seed), restart_url


@pages.route("/lti/login", methods=["GET", "POST"])
@public
def lti_login() -> ResponseReturnValue:
    given = {name: request.values[name] for name in _LOGIN_PARAMETERS if name in request.values}
    if not given.get("iss") or not given.get("login_hint"):
        raise _not_a_launch()
    platform = registrations.launching(
        db(), given["iss"], given.get("client_id", ""), given.get("lti_deployment_id", "")
    )
    tool = tool_addresses()
    restart_url = addresses.with_query(tool.login, given | {"in_tab": "1"})
    # A frame may get no cookie, and is too small to work in. This is the moment to leave it: Moodle's hint works once.
    is_deep_linking = given.get("target_link_uri", "").partition("?")[0].endswith(urlsplit(tool.choose).path)
    if _may_be_in_a_frame() and not is_deep_linking:
        return render_template("sign_on/new_tab.html", restart_url=restart_url)
    attempt = Attempt(f"platform {platform.id}")
    attempts.start(attempt, Wish())
    # The message comes back in another site's form, with no cookie, so the state itself must say what it is for.
    state = attempts.serializer(_STATE_SALT).dumps([platform.id, attempt.seed, restart_url])
    registration = registrations.registration_of(platform)
    hints = given["login_hint"], given.get("lti_message_hint")
    return redirect(protocols.lti_launches.authentication_url(registration, tool.launch, state, attempt.nonce, *hints))


@pages.route("/lti/launch", methods=["GET", "POST"])
@public
def lti_launch() -> ResponseReturnValue:
    """Check the message. Another site's form brings no cookie, so the page that this leads to checks the browser."""
    if "error" in request.form:
        reason = quoted(f"{request.form['error']} {request.form.get('error_description', '')}")
        raise RefusedError(say("%(name)s did not sign you on: `%(reason)s`", name=say("The platform"), reason=reason))
    if "oauth_consumer_key" in request.form:
        raise RefusedError(say("This is not a launch of LTI 1.3."))
    if "id_token" not in request.form:
        raise _not_a_launch()
    platform_id, attempt, restart_url = _read_state(request.form.get("state", ""))
    registration = registrations.registration_of(registrations.to_use(db(), platform_id))
    release_connection()
    person, launch = protocols.lti_launches.verified(request.form["id_token"], registration, attempt.nonce)
    statement = Statement(person=person, source_id=platform_id, launch=launch, restart_url=restart_url)
    arrivals.record(db(), attempt.ticket, statement)
    return redirect(url_for("sign_on.from_platform", ticket=attempt.ticket), 303)


@pages.route("/lti/choose", methods=["GET", "POST"])
@public
def lti_choose() -> ResponseReturnValue:
    """A platform names this address as the target of deep linking, which tells the login to stay in its frame."""
    return lti_launch()
