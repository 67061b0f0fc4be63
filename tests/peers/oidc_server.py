"""An OpenID provider. All of the protocol is oidc-provider-mock's, and ours is a page frame that needs no CDN.

The library checks the client's secret, its redirection address and the presence of a nonce. It ignores PKCE, and leaves
`state` out when the user denies the request.

Version 0.3.4 does not run on Authlib 1.10, which has moved two attributes of a request and no longer calls
`get_jwt_config`. We bridge both on this server alone, so that the product's own use of Authlib is not changed.
"""

import time
from unittest import mock
from urllib.parse import quote

import flask
import oidc_provider_mock
import requests
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from jinja2 import ChoiceLoader, DictLoader
from joserfc.jwk import RSAKey
from oidc_provider_mock._app import OpenIDCode

from tests.peers.threaded_server import ThreadedServer

PAGE_FRAME = """<!doctype html><html lang="en"><title>OpenID provider</title><link rel="icon" href="data:,">
<main>{% block content %}{{ content }}{% endblock %}</main></html>"""


class RequestWithOldAttributes(FlaskOAuth2Request):
    def __init__(self, request):
        super().__init__(request)
        self.data = self.payload.data
        self.redirect_uri = self.payload.redirect_uri


def use_old_attributes():
    flask.g._authlib_authorization_server.create_oauth2_request = lambda _: RequestWithOldAttributes(flask.request)


class OpenIDCodeWithNewMethods(OpenIDCode):
    def resolve_client_private_key(self, client):
        return RSAKey.import_key(self.get_jwt_config(None)["key"])

    def get_client_algorithm(self, client):
        return self.get_jwt_config(None)["alg"]

    def get_client_claims(self, client):
        settings = self.get_jwt_config(None)
        return {"iss": settings["iss"], "aud": [client.get_client_id()], "exp": int(time.time()) + settings["exp"]}

    def generate_user_info(self, user, scope, claims=None):
        return super().generate_user_info(user, scope)


class OidcServer(ThreadedServer):
    """A provider with one registered client.

    `users` maps each subject to its claims.
    """

    def __init__(self, redirect_uri, users=None, auth_method="client_secret_basic"):
        with mock.patch("oidc_provider_mock._app.OpenIDCode", OpenIDCodeWithNewMethods):
            app = oidc_provider_mock.app(require_client_registration=True, require_nonce=True)
        app.jinja_env.loader = ChoiceLoader([DictLoader({"_base.html": PAGE_FRAME}), app.jinja_env.loader])
        app.before_request(use_old_attributes)
        super().__init__(app)
        self.issuer = self.url
        self.discovery_url = f"{self.url}/.well-known/openid-configuration"
        self.client_id, self.client_secret = self.register_client(redirect_uri, auth_method)
        for subject, claims in (users or {}).items():
            self.add_user(subject, **claims)

    def register_client(self, redirect_uri, auth_method="client_secret_basic"):
        """Returns the id and the secret of a new client."""
        client = {"redirect_uris": [redirect_uri], "token_endpoint_auth_method": auth_method}
        response = self.app.test_client().post("/oauth2/clients", json=client)
        assert response.status_code == 201, response.text
        return response.json["client_id"], response.json["client_secret"]

    def add_user(self, subject, **claims):
        """Adds a user, or replaces their claims."""
        response = self.app.test_client().put(f"/users/{quote(subject, safe='')}", json=claims)
        assert response.status_code == 204, response.text

    def sign_in_with_browser(self, page, subject):
        """Fills the provider's form, which the page shows or is about to show, and waits until it has left."""
        page.get_by_placeholder("sub", exact=True).fill(subject)
        page.get_by_role("button", name="Authorize", exact=True).click()
        page.wait_for_url(lambda url: not url.startswith(f"{self.url}/"))

    def sign_in(self, authorization_url, subject):
        """Returns the address that the provider sends the user back to, without visiting it."""
        return self._answer(authorization_url, {"sub": subject})

    def deny(self, authorization_url):
        """Returns the address that the provider sends back to a user who refuses."""
        return self._answer(authorization_url, {"action": "deny"})

    def _answer(self, authorization_url, form):
        assert authorization_url.startswith(f"{self.url}/"), authorization_url
        response = requests.post(authorization_url, form, allow_redirects=False, timeout=30)
        assert response.is_redirect, response.text
        return response.headers["Location"]
