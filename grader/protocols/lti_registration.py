"""Registers this site with a platform, by LTI's dynamic registration, or describes it for Canvas."""

from typing import Any
from urllib.parse import urlsplit

import requests
from pydantic import AliasPath, BaseModel, ConfigDict, Field

from grader.i18n import say
from grader.protocols import addresses, lti, transport
from grader.protocols.errors import ProtocolError, quoted
from grader.protocols.lti import MessageType, Registration, ToolAddresses

_NAME = "Grader"
_SCOPES = [lti.MEMBERS_SCOPE, lti.COLUMNS_SCOPE, lti.SCORE_SCOPE]
_TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"


class _PlatformDescription(BaseModel):
    issuer: str
    authorization_endpoint: str
    registration_endpoint: str
    token_endpoint: str
    jwks_uri: str
    authorization_server: str | None = None


class _Confirmation(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    client_id: str = Field(min_length=1)
    deployment_id: str | None = Field(validation_alias=AliasPath(_TOOL_CONFIGURATION, "deployment_id"), default=None)


def _description_of_tool(tool: ToolAddresses, description: str) -> dict[str, Any]:
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": _NAME,
        "logo_uri": tool.icon,
        "initiate_login_uri": tool.login,
        "redirect_uris": [tool.launch],
        "jwks_uri": tool.keys,
        "scope": " ".join(_SCOPES),
        _TOOL_CONFIGURATION: {
            "domain": urlsplit(tool.launch).netloc,
            "description": description,
            "target_link_uri": tool.launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "messages": [{"type": MessageType.DEEP_LINKING, "target_link_uri": tool.choose, "label": _NAME}],
        },
    }


def _require_own_description(issuer: str, description_url: str) -> None:
    """Otherwise anybody could describe a platform under another's issuer, and sign on as that one's users."""
    is_under_issuer = description_url.startswith(issuer.rstrip("/") + "/")
    if not is_under_issuer or ".." in description_url or "%2e" in urlsplit(description_url).path.lower():
        values = {"issuer": quoted(issuer), "address": quoted(description_url)}
        raise ProtocolError(say("The platform calls itself `%(issuer)s`, but is described at `%(address)s`.", **values))


def register(description_url: str, registration_token: str, tool: ToolAddresses, description: str) -> Registration:
    """Read a platform's description, send it ours, and return what was agreed."""
    headers = {"Accept": "application/json"}
    if registration_token:
        headers["Authorization"] = f"Bearer {registration_token}"
    with transport.bounded(requests.Session()) as session:
        # A redirection would let another server describe the platform.
        response = transport.request(session, "GET", description_url, headers=headers, allow_redirects=False)
        platform = transport.read_json(response, _PlatformDescription)
        _require_own_description(platform.issuer, description_url)
        for address in (platform.authorization_endpoint, platform.token_endpoint, platform.jwks_uri):
            addresses.checked(address)
        body = _description_of_tool(tool, description)
        response = transport.request(session, "POST", platform.registration_endpoint, json=body, headers=headers)
    confirmation = transport.read_json(response, _Confirmation)
    return Registration(
        issuer=platform.issuer,
        client_id=confirmation.client_id,
        deployment_ids=(confirmation.deployment_id,) if confirmation.deployment_id else (),
        login_url=platform.authorization_endpoint,
        keys_url=platform.jwks_uri,
        token_url=platform.token_endpoint,
        token_audience=platform.authorization_server or "",
    )


def description_for_canvas(tool: ToolAddresses, description: str) -> dict[str, Any]:
    """Return the JSON from which Canvas makes a developer key."""
    placements = [
        {"placement": placement, "message_type": MessageType.DEEP_LINKING, "target_link_uri": tool.choose}
        for placement in ("assignment_selection", "link_selection")
    ]
    extension = {
        "platform": "canvas.instructure.com",
        "domain": urlsplit(tool.launch).netloc,
        "privacy_level": "name_only",
        "settings": {"text": _NAME, "icon_url": tool.icon, "placements": placements},
    }
    return {
        "title": _NAME,
        "description": description,
        "oidc_initiation_url": tool.login,
        "target_link_uri": tool.launch,
        "public_jwk_url": tool.keys,
        "scopes": _SCOPES,
        "extensions": [extension],
    }
