"""The messages of LTI that pass through the browser: a launch, and the answer to a deep-linking one."""

import secrets
import time
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from grader.i18n import say
from grader.protocols import addresses, id_tokens, lti, persons, signing
from grader.protocols.errors import ProtocolError, malformed, quoted
from grader.protocols.lti import Launch, Registration
from grader.protocols.persons import Person

_ANSWER_LIFE_SECONDS = 600
_LARGEST_SCALE = 100
_USUAL_SCALE = 20
_LINK_TYPE = "ltiResourceLink"


def authentication_url(
    registration: Registration, launch_url: str, state: str, nonce: str, login_hint: str, message_hint: str | None
) -> str:
    """Return where to send the browser, so that the platform says who is there."""
    parameters = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": registration.client_id,
        "redirect_uri": launch_url,
        "state": state,
        "nonce": nonce,
        "login_hint": login_hint,
    }
    if message_hint is not None:
        parameters["lti_message_hint"] = message_hint
    return addresses.with_query(registration.login_url, parameters)


def verified(token: str, registration: Registration, nonce: str) -> tuple[Person, Launch]:
    """Return who has launched and what, or refuse the token and name the cause."""
    expected = id_tokens.Expected(registration.issuer, registration.client_id, nonce, registration.keys_url)
    claims = id_tokens.verified_claims(token, expected)
    if claims.get(f"{lti.CLAIM}version") != lti.VERSION:
        raise ProtocolError(say("This is not a launch of LTI 1.3."))
    try:
        launch = Launch.model_validate({name: value for name, value in claims.items() if name.startswith("https://")})
    except ValidationError as error:
        raise malformed(error) from error
    if launch.deployment_id not in registration.deployment_ids:
        text = say(
            "The deployment `%(deployment)s` is not registered here. This site's owner can add it to the platform.",
            deployment=quoted(launch.deployment_id),
        )
        raise ProtocolError(text)
    if launch.is_deep_linking:
        addresses.checked(launch.return_url or "")
        if _LINK_TYPE not in launch.accepted_types:
            raise ProtocolError(say("The platform takes no activity in this place."))
    elif not launch.activity_id:
        raise ProtocolError(
            say("In the message that was received, `%(name)s` is missing or wrong.", name="resource_link")
        )
    return persons.from_claims(registration.issuer, claims["sub"], claims), launch


@dataclass(frozen=True)
class Activity:
    """What a teacher has chosen. With `out_of`, the platform is asked for a column of its gradebook."""

    title: str
    launch_url: str
    # The platform gives this back at each launch, and in its list of columns.
    assignment: str
    out_of: Decimal | None


def _scale(out_of: Decimal) -> int:
    """Moodle takes only a whole number up to 100 for a column. Each mark has its own scale, which it converts."""
    return int(out_of) if out_of == int(out_of) and 1 <= out_of <= _LARGEST_SCALE else _USUAL_SCALE


def deep_linking_answer(launch: Launch, registration: Registration, activity: Activity, private_pem: str) -> str:
    """Return the signed token that the browser takes back to the platform."""
    link: dict[str, Any] = {
        "type": _LINK_TYPE,
        "title": activity.title,
        "url": activity.launch_url,
        "custom": {"assignment": activity.assignment},
        "window": {"targetName": "_blank"},
    }
    if activity.out_of is not None and launch.accepts_column is not False:
        link["lineItem"] = {"scoreMaximum": _scale(activity.out_of), "resourceId": activity.assignment}
    claims = {
        "iss": registration.client_id,
        "aud": registration.issuer,
        "iat": int(time.time()) - signing.BACKDATED_SECONDS,
        "exp": int(time.time()) + _ANSWER_LIFE_SECONDS,
        "nonce": secrets.token_urlsafe(16),
        f"{lti.CLAIM}message_type": "LtiDeepLinkingResponse",
        f"{lti.CLAIM}version": lti.VERSION,
        f"{lti.CLAIM}deployment_id": launch.deployment_id,
        f"{lti.DEEP_LINKING_CLAIM}content_items": [link],
    }
    if launch.return_data is not None:
        claims[f"{lti.DEEP_LINKING_CLAIM}data"] = launch.return_data
    return signing.signed(claims, private_pem)
