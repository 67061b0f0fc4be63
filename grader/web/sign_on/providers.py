"""Leaving for a provider of OpenID Connect or of CAS, and coming back from it."""

from collections.abc import Callable

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader import protocols
from grader.classroom.errors import RefusedError
from grader.classroom.sign_on import arrivals, providers
from grader.classroom.sign_on.arrivals import Statement
from grader.i18n import say
from grader.protocols import addresses
from grader.protocols.errors import quoted
from grader.protocols.persons import Person
from grader.store.sign_on import Protocol, Provider
from grader.web import cookies
from grader.web.context import address, db, release_connection
from grader.web.forms import local_page
from grader.web.security import public
from grader.web.sign_on import attempts, visits
from grader.web.sign_on.attempts import Attempt, Wish
from grader.web.sign_on.blueprint import pages

_DECLINED = ("access_denied", "consent_required")


def return_address(provider: Provider) -> str:
    """Return where a provider sends the browser back. Each has its own, so that none can pass for another."""
    endpoint = "sign_on.back_from_cas" if provider.protocol is Protocol.CAS else "sign_on.back_from_oidc"
    return address() + url_for(endpoint, provider_id=provider.id)


def _source(provider: Provider) -> str:
    return f"provider {provider.id}"


def _oidc_client(provider: Provider) -> "protocols.oidc.Client":
    endpoints = protocols.oidc.Endpoints.model_validate_json(provider.endpoints)
    return protocols.oidc.Client(endpoints, provider.client_id, provider.client_secret, return_address(provider))


def _cas_service(provider: Provider, attempt: Attempt) -> str:
    """CAS has no state, but a ticket is good for one service only. So the service names the attempt."""
    return addresses.with_query(return_address(provider), {"state": attempt.seed})


def _start_url(provider: Provider, wanted_page: str | None = None) -> str:
    return address() + url_for("sign_on.start", provider_id=provider.id, next=wanted_page)


@pages.get("/sign-on/<id:provider_id>")
@public
def start(provider_id: int) -> ResponseReturnValue:
    provider = providers.to_use(db(), provider_id)
    asks_again = "again" in request.args or cookies.LOGGED_OUT in request.cookies
    if asks_again:  # It must hold for the next try too, if this one is given up.
        cookies.put(cookies.LOGGED_OUT, "yes")
    attempt = Attempt(_source(provider))
    attempts.start(attempt, Wish(local_page(request.args.get("next")) or "", asks_again))
    if provider.protocol is Protocol.CAS:
        service = _cas_service(provider, attempt)
        return redirect(protocols.cas.login_url(provider.issuer, service, asks_again=asks_again))
    secrets = attempt.seed, attempt.nonce, attempt.verifier
    return redirect(protocols.oidc.login_url(_oidc_client(provider), *secrets, asks_again=asks_again))


def _come_back(provider: Provider, ask_who: Callable[[Attempt, Wish], Person]) -> ResponseReturnValue:
    attempt = Attempt(_source(provider), request.args.get("state", ""))
    if not arrivals.find(db(), attempt.ticket):  # Otherwise this is a reload, and the provider's answer is used up.
        wish = attempts.wish_of(attempt.ticket)
        if not wish:
            return visits.offer_restart(_start_url(provider))
        release_connection()
        statement = Statement(person=ask_who(attempt, wish), source_id=provider.id, restart_url=_start_url(provider))
        arrivals.record(db(), attempt.ticket, statement)
    return redirect(url_for("sign_on.from_provider", ticket=attempt.ticket), 303)


@pages.get("/sign-on/oidc/<id:provider_id>")
@public
def back_from_oidc(provider_id: int) -> ResponseReturnValue:
    provider = providers.to_use(db(), provider_id, Protocol.OIDC)
    if request.args.get("error") in _DECLINED:  # Not every provider gives the state back with this.
        raise RefusedError(say("The sign-on with %(name)s was declined.", name=provider.name))

    def ask_who(attempt: Attempt, _wish: Wish) -> Person:
        client = _oidc_client(provider)
        protocols.oidc.require_issuer(client, request.args.get("iss"))
        if "error" in request.args:
            reason = quoted(f"{request.args['error']} {request.args.get('error_description', '')}")
            raise RefusedError(say("%(name)s did not sign you on: `%(reason)s`", name=provider.name, reason=reason))
        return protocols.oidc.person_of(client, request.args.get("code", ""), attempt.nonce, attempt.verifier)

    return _come_back(provider, ask_who)


@pages.get("/sign-on/cas/<id:provider_id>")
@public
def back_from_cas(provider_id: int) -> ResponseReturnValue:
    provider = providers.to_use(db(), provider_id, Protocol.CAS)
    if "state" not in request.args or "ticket" not in request.args:
        # An ENT's portal leads here by itself. Its ticket could be anybody's, so we ask for one of our own.
        return redirect(_start_url(provider, local_page(request.args.get("next"))))

    def ask_who(attempt: Attempt, wish: Wish) -> Person:
        service = _cas_service(provider, attempt)
        return protocols.cas.person_of(provider.issuer, service, request.args["ticket"], asked_again=wish.asks_again)

    return _come_back(provider, ask_who)
