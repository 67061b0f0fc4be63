"""The providers of OpenID Connect and CAS that the login page offers."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader import protocols
from grader.classroom import names
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.sign_on import providers as stored_providers
from grader.i18n import say
from grader.protocols.errors import ProtocolError
from grader.store.sign_on import Protocol, Provider
from grader.web.context import db, field, release_connection, tell
from grader.web.forms import forms_page
from grader.web.owner.blueprint import pages, typed_address
from grader.web.sign_on.providers import return_address


def _discover(issuer: str) -> "protocols.oidc.Endpoints":
    release_connection()
    try:
        return protocols.oidc.discover(issuer)
    except ProtocolError as error:
        raise RefusedError(error.text) from error


def _take_credentials(provider: Provider) -> None:
    """The secret is never shown again, so an empty field keeps it."""
    provider.client_id = field("client_id").strip()
    provider.client_secret = field("client_secret").strip() or provider.client_secret
    if not provider.client_id or not provider.client_secret:
        raise RefusedError(say("Give the client ID and the secret that the provider gave you."))


def _page_of(provider: Provider) -> ResponseReturnValue:
    return redirect(url_for("owner.provider", provider_id=provider.id))


@pages.route("/providers", methods=["GET", "POST"])
def providers() -> ResponseReturnValue:
    def add_oidc() -> ResponseReturnValue:
        """It is not offered yet: the provider gives its credentials in exchange for the address on the next page."""
        endpoints = _discover(typed_address(field("issuer")))
        provider = Provider(
            protocol=Protocol.OIDC, issuer=endpoints.issuer, endpoints=endpoints.model_dump_json(), is_enabled=False
        )
        stored_providers.save(db(), provider, field("name"))
        return _page_of(provider)

    def add_cas() -> ResponseReturnValue:
        provider = Provider(protocol=Protocol.CAS, issuer=typed_address(stored_providers.cas_server(field("server"))))
        stored_providers.save(db(), provider, field("cas_name"))
        if not protocols.cas.answers(provider.issuer, return_address(provider)):
            provider.is_enabled = False
            db().commit()
            text = say(
                "No CAS server answers at this address, so it is not offered. The address often ends in `/cas`. "
                "If it is right, the server may answer only once it knows this site."
            )
            tell(text, "warn")
        return _page_of(provider)

    def show() -> str:
        return render_template("owner/providers.html", providers=stored_providers.listed(db()))

    return forms_page(show, oidc=add_oidc, cas=add_cas)


@pages.route("/providers/<id:provider_id>", methods=["GET", "POST"], endpoint="provider")
def provider_page(provider_id: int) -> ResponseReturnValue:
    provider = db().get(Provider, provider_id)
    if not provider:
        raise NotFoundError

    def show() -> str:
        return render_template("owner/provider.html", provider=provider, return_address=return_address(provider))

    def save() -> None:
        is_enabled = "is_enabled" in request.form
        if provider.protocol is Protocol.OIDC:
            if is_enabled:  # One that is down can still be turned off.
                provider.endpoints = _discover(provider.issuer).model_dump_json()
            _take_credentials(provider)
        provider.is_enabled = is_enabled
        stored_providers.save(db(), provider, field("name"))

    def erase() -> ResponseReturnValue:
        names.require_typed(field("confirmation"), provider.name)
        db().delete(provider)
        db().commit()
        tell(say("Erased."))
        return redirect(url_for("owner.providers"))

    return forms_page(show, save=save, erase=erase)
