"""OpenID Connect, by the authorization code flow with PKCE."""

from dataclasses import dataclass
from typing import Any

from authlib.integrations.requests_client import OAuth2Session
from pydantic import BaseModel

from grader.i18n import say
from grader.protocols import access_tokens, addresses, id_tokens, persons, transport
from grader.protocols.errors import ProtocolError, quoted
from grader.protocols.persons import Person

_GOOGLE = "https://accounts.google.com"
_DISCOVERY_PATH = "/.well-known/openid-configuration"


class Endpoints(BaseModel):
    """The part of a provider's description of itself that we use."""

    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]
    authorization_response_iss_parameter_supported: bool = False


@dataclass(frozen=True)
class Client:
    """This site, as one provider knows it."""

    endpoints: Endpoints
    client_id: str
    client_secret: str
    redirect_url: str


def discover(typed_issuer: str) -> Endpoints:
    """Read a provider's description. People paste the issuer with or without its last slash, or that very address."""
    base = typed_issuer.removesuffix(_DISCOVERY_PATH).rstrip("/")
    endpoints = transport.get_json(base + _DISCOVERY_PATH, Endpoints)
    if endpoints.issuer.rstrip("/") != base:
        text = say(
            "This provider calls itself `%(issuer)s`. Give that address; for Microsoft, the one with your tenant's ID.",
            issuer=quoted(endpoints.issuer),
        )
        raise ProtocolError(text)
    for address in (endpoints.authorization_endpoint, endpoints.token_endpoint, endpoints.jwks_uri):
        addresses.checked(address)
    return endpoints


def _session(client: Client) -> OAuth2Session:
    takes_header = "client_secret_basic" in client.endpoints.token_endpoint_auth_methods_supported
    session = OAuth2Session(
        client.client_id,
        client.client_secret,
        token_endpoint_auth_method="client_secret_basic" if takes_header else "client_secret_post",
        scope="openid profile",
        redirect_uri=client.redirect_url,
        code_challenge_method="S256",
    )
    return transport.bounded(session)


def login_url(client: Client, state: str, nonce: str, verifier: str, *, asks_again: bool) -> str:
    """With `asks_again`, the provider is told to ask who is there even if somebody is logged in to it."""
    # Google can only be made to ask which account to use.
    prompt = "select_account" if client.endpoints.issuer == _GOOGLE else "login"
    extra = {"prompt": prompt} if asks_again else {}
    with _session(client) as session:
        endpoint = client.endpoints.authorization_endpoint
        return str(session.create_authorization_url(endpoint, state, verifier, nonce=nonce, **extra)[0])


def require_issuer(client: Client, named_issuer: str | None) -> None:
    """Refuse an answer that comes from another provider than the one that the user was sent to (RFC 9207)."""
    if named_issuer is None and not client.endpoints.authorization_response_iss_parameter_supported:
        return
    if named_issuer != client.endpoints.issuer:
        values = {"found": quoted(named_issuer or ""), "wanted": quoted(client.endpoints.issuer)}
        raise ProtocolError(say("The token's issuer is `%(found)s`, and not `%(wanted)s`.", **values))


def person_of(client: Client, code: str, nonce: str, verifier: str) -> Person:
    """Exchange the code that the browser has brought back. No token is kept."""
    endpoints = client.endpoints
    reply = access_tokens.fetch(
        _session(client), endpoints.token_endpoint, grant_type="authorization_code", code=code, code_verifier=verifier
    )
    expected = id_tokens.Expected(endpoints.issuer, client.client_id, nonce, endpoints.jwks_uri, client.client_secret)
    claims = id_tokens.verified_claims(str(reply.get("id_token", "")), expected)
    person = persons.from_claims(endpoints.issuer, claims["sub"], claims)
    return person if person.name else _with_names(person, endpoints, reply["access_token"])


def _with_names(person: Person, endpoints: Endpoints, access_token: str) -> Person:
    """Many providers give names only on request. If that fails, a newcomer types theirs."""
    if not endpoints.userinfo_endpoint:
        return person
    try:
        claims = transport.get_json(endpoints.userinfo_endpoint, dict[str, Any], Authorization=f"Bearer {access_token}")
    except ProtocolError:
        return person
    return persons.from_claims(person.issuer, person.subject, claims) if claims.get("sub") == person.subject else person
