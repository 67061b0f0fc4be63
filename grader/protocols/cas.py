"""CAS, in versions 3 and 2."""

from collections.abc import Mapping
from typing import Any

import requests
from cas import CASClientV2, CASClientV3
from defusedxml import ElementTree  # type: ignore[import-untyped]

from grader.i18n import joined, say
from grader.protocols import persons, transport
from grader.protocols.errors import ProtocolError, quoted
from grader.protocols.persons import Person

# CAS has no standard names for attributes. These are LDAP's, and those that French ENTs use, in lower case.
_NAME_ATTRIBUTES = {
    "given_name": ("givenname", "given_name", "firstname", "prenom"),
    "family_name": ("sn", "family_name", "lastname", "surname", "nom"),
    "name": ("displayname", "cn"),
}
_FAILURE = "{http://www.yale.edu/tp/cas}authenticationFailure"


def login_url(server: str, service: str, *, asks_again: bool) -> str:
    """With `asks_again`, the server is told to ask who is there even if somebody is logged in to it."""
    return str(CASClientV3(server_url=f"{server}/", service_url=service, renew=asks_again).get_login_url())


def _validation_reply(server: str, service: str, ticket: str, *, asked_again: bool) -> bytes:
    """Ask by version 3, which gives names. A server that does not have it has not used up the ticket."""
    with transport.bounded(requests.Session()) as session:
        if asked_again:  # The server then refuses a ticket for which nobody was asked.
            session.params = {"renew": "true"}
        for version in (CASClientV3, CASClientV2):
            client = version(server_url=f"{server}/", service_url=service, session=session)
            reply: bytes = client.get_verification_response(ticket)
            if b"serviceResponse" in reply:
                return reply
    raise transport.unreadable(server)


def answers(server: str, service: str) -> bool:
    """Say whether a CAS server is at an address, by asking it about a ticket that does not exist."""
    try:  # LemonLDAP::NG fails on `ST-0`, rather than refuse it.
        return bool(_validation_reply(server, service, "ST-probe", asked_again=False))
    except (ProtocolError, requests.RequestException):
        return False


def _names(attributes: Mapping[str, Any]) -> dict[str, object]:
    first_values = {key.lower(): value[0] if isinstance(value, list) else value for key, value in attributes.items()}
    return {claim: next(filter(None, map(first_values.get, keys)), None) for claim, keys in _NAME_ATTRIBUTES.items()}


def person_of(server: str, service: str, ticket: str, *, asked_again: bool) -> Person:
    """Have a ticket validated. `service` must be the very one that the login was asked for."""
    try:
        reply = _validation_reply(server, service, ticket, asked_again=asked_again)
        # The library would drop the cause of a failure.
        failure = ElementTree.fromstring(reply).find(_FAILURE)
        if failure is not None:
            reason = quoted(failure.get("code", ""))
            text = say("The CAS server refused the ticket: `%(reason)s`", reason=reason)
            if asked_again:
                text = joined([say("You may not have been asked again who you are. Sign on once more."), text], " ")
            raise ProtocolError(text)
        subject, attributes, _proxy_ticket = CASClientV3.parse_response_xml(reply)
    except (requests.RequestException, SyntaxError, ValueError, LookupError, AttributeError) as error:
        raise transport.unreadable(server) from error
    return persons.from_claims(server, (subject or "").strip(), _names(attributes))
