"""Leaving for a provider of OpenID Connect or of CAS, and coming back from it."""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader import protocols
from grader.classroom.errors import RefusedError
from grader.classroom.sign_on import arrivals, providers
from grader.classroom.sign_on.arrivals import Statement
from grader.i18n import say
from grader.protocols.errors import quoted
from grader.protocols.persons import Person
from grader.store.sign_on import Protocol, Provider
from grader.web.context import address, db, release_connection
from grader.web.forms import local_page
from grader.web.security import public
from grader.web.sign_on import attempts, visits
from grader.web.sign_on.attempts import Attempt
from grader.web.sign_on.blueprint import pages


def return_address(protocol: Protocol, provider_id: int | None = None) -> str:
    """Return where a provider sends the browser back. It never varies, since a provider compares it to the letter."""
    if protocol is Protocol.CAS:
        return address() + url_for("sign_on.back_from_cas", provider_id=provider_id)
    return address() + url_for("sign_on.back_from_oidc")


def _oidc_client(provider: Provider) -> "protocols.oidc.Client":
    endpoints = protocols.oidc.Endpoints.model_validate_json(provider.endpoints)
    return protocols.oidc.Client(endpoints, provider.client_id, provider.client_secret, return_address(Protocol.OIDC))


def _cas_cookie(provider: Provider) -> str:
    """CAS gives back no state, so a cookie holds it."""
    return f"cas_{provider.id}"


def _start_url(provider: Provider, wanted_page: str | None = None) -> str:
    return address() + url_for("sign_on.start", provider_id=provider.id, next=wanted_page)


@pages.get("/sign-on/<id:provider_id>")
@public
def start(provider_id: int) -> ResponseReturnValue:
    provider = providers.to_use(db(), provider_id)
    wanted_page = local_page(request.args.get("next"))
    asks_again = "again" in request.args
    attempt = Attempt(provider.id, _start_url(provider, wanted_page), wanted_page)
    state = attempts.start(attempt, provider.protocol)
    if provider.protocol is Protocol.CAS:
        attempts.set_cookie(_cas_cookie(provider), state)
        service = return_address(Protocol.CAS, provider.id)
        return redirect(protocols.cas.login_url(provider.issuer, service, asks_again=asks_again))
    client = _oidc_client(provider)
    return redirect(protocols.oidc.login_url(client, state, attempt.nonce, attempt.verifier, asks_again=asks_again))


def _arrival_page(attempt: Attempt) -> ResponseReturnValue:
    return redirect(url_for("sign_on.from_provider", ticket=attempt.ticket), 303)


def _arrive(attempt: Attempt, person: Person) -> ResponseReturnValue:
    statement = Statement(
        person=person, source_id=attempt.source_id, wanted_page=attempt.wanted_page, restart_url=attempt.restart_url
    )
    arrivals.record(db(), attempt.ticket, statement)
    return _arrival_page(attempt)


@pages.get("/sign-on/oidc")
@public
def back_from_oidc() -> ResponseReturnValue:
    if "error" in request.args:  # Not every provider gives the state back with an error.
        reason = quoted(f"{request.args['error']} {request.args.get('error_description', '')}")
        raise RefusedError(say("%(name)s did not sign you on: `%(reason)s`", name=say("The provider"), reason=reason))
    attempt = attempts.of_state(request.args.get("state", ""), Protocol.OIDC)
    provider = providers.to_use(db(), attempt.source_id, Protocol.OIDC)
    if not attempts.was_started_here(attempt.ticket):
        return visits.offer_restart(attempt.restart_url)
    if arrivals.find(db(), attempt.ticket):  # This is a reload, and the code has been used.
        return _arrival_page(attempt)
    client = _oidc_client(provider)
    protocols.oidc.require_issuer(client, request.args.get("iss"))
    release_connection()
    return _arrive(
        attempt, protocols.oidc.person_of(client, request.args.get("code", ""), attempt.nonce, attempt.verifier)
    )


@pages.get("/sign-on/cas/<id:provider_id>")
@public
def back_from_cas(provider_id: int) -> ResponseReturnValue:
    """An ENT's portal also leads here by itself. A ticket that this browser did not ask for is not used."""
    provider = providers.to_use(db(), provider_id, Protocol.CAS)
    if "ticket" not in request.args:
        return redirect(_start_url(provider, local_page(request.args.get("next"))))
    state = request.cookies.get(_cas_cookie(provider))
    attempt = attempts.of_state(state, Protocol.CAS) if state else None
    if not attempt or attempt.source_id != provider.id or not attempts.was_started_here(attempt.ticket):
        return visits.offer_restart(_start_url(provider))
    if arrivals.find(db(), attempt.ticket):
        return _arrival_page(attempt)
    release_connection()
    service = return_address(Protocol.CAS, provider.id)
    return _arrive(attempt, protocols.cas.person_of(provider.issuer, service, request.args["ticket"]))
