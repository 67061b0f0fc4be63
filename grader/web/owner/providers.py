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


def _add(provider: Provider, typed_name: str) -> ResponseReturnValue:
    stored_providers.save(db(), provider, typed_name)
    tell(say("Saved."))
    return redirect(url_for("owner.provider", provider_id=provider.id))


@pages.route("/providers", methods=["GET", "POST"])
def providers() -> ResponseReturnValue:
    def show() -> str:
        listed = stored_providers.listed(db())
        return render_template("owner/providers.html", providers=listed, return_address=return_address(Protocol.OIDC))

    def add_oidc() -> ResponseReturnValue:
        endpoints = _discover(typed_address(field("issuer")))
        provider = Provider(protocol=Protocol.OIDC, issuer=endpoints.issuer, endpoints=endpoints.model_dump_json())
        _take_credentials(provider)
        return _add(provider, field("name"))

    def add_cas() -> ResponseReturnValue:
        server = typed_address(stored_providers.cas_server(field("server")))
        provider = Provider(protocol=Protocol.CAS, issuer=server, client_id="", client_secret="", endpoints="{}")
        return _add(provider, field("cas_name"))

    return forms_page(show, oidc=add_oidc, cas=add_cas)


@pages.route("/providers/<id:provider_id>", methods=["GET", "POST"], endpoint="provider")
def provider_page(provider_id: int) -> ResponseReturnValue:
    provider = db().get(Provider, provider_id)
    if not provider:
        raise NotFoundError

    def show() -> str:
        address = return_address(provider.protocol, provider.id)
        return render_template("owner/provider.html", provider=provider, return_address=address)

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
