"""A double of 1EdTech's Dynamic Registration, which lti1p3platform lacks. All of it is ours.

It behaves like Moodle: a token works once, the reply has status 200 and holds the deployment, and the tool gets only
the services and the personal data that it asked for. Unlike in Moodle, the tool is active at once.
"""

import secrets

from flask import request

from tests.peers import lti_data
from tests.peers.lti_data import Tool, require

TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
REQUIRED_FIELDS = ("response_types", "grant_types", "initiate_login_uri", "redirect_uris", "client_name", "jwks_uri")


def openid_configuration(platform):
    return {
        "issuer": platform.issuer,
        "authorization_endpoint": platform.login_url,
        "jwks_uri": platform.keys_url,
        "registration_endpoint": f"{platform.url}/registration",
        "token_endpoint": platform.token_url,
        "token_endpoint_auth_methods_supported": ["private_key_jwt"],
        "token_endpoint_auth_signing_alg_values_supported": ["RS256"],
        "id_token_signing_alg_values_supported": ["RS256"],
        "response_types_supported": ["id_token"],
        "subject_types_supported": ["public", "pairwise"],
        "scopes_supported": [*sorted(lti_data.ALL_SCOPES), "openid"],
        "claims_supported": ["sub", "iss", "name", "given_name", "family_name", "email"],
        "https://purl.imsglobal.org/spec/lti-platform-configuration": {
            "product_family_code": "moodle",
            "version": "double",
            "messages_supported": [
                {"type": "LtiResourceLinkRequest"},
                {"type": "LtiDeepLinkingRequest", "placements": ["ContentArea"]},
            ],
            "variables": [],
        },
    } | platform.configuration_overrides


def check_registration(registration):
    require(isinstance(registration, dict), "The registration must be a JSON object.")
    for name in (*REQUIRED_FIELDS, TOOL_CONFIGURATION):
        require(registration.get(name), f"missing required attribute {name}")
    for name in ("domain", "target_link_uri"):
        require(registration[TOOL_CONFIGURATION].get(name), f"missing required attribute {name}")
    require("id_token" in registration["response_types"], "invalid_response_types")
    require({"implicit", "client_credentials"} <= set(registration["grant_types"]), "invalid_grant_types")
    require(isinstance(registration["redirect_uris"], list), "invalid_redirect_uris")
    require(registration.get("token_endpoint_auth_method") == "private_key_jwt", "invalid_token_endpoint_auth_method")
    require(registration.get("application_type", "web") == "web", "invalid_application_type")


def granted_scopes(asked_scopes):
    scopes = asked_scopes & lti_data.ALL_SCOPES
    if scopes & lti_data.GRADE_SCOPES:
        scopes |= lti_data.GRADE_SCOPES - {lti_data.COLUMNS_SCOPE}
    return frozenset(scopes)


def tool_of(registration):
    configuration = registration[TOOL_CONFIGURATION]
    deep_linking_url = None
    for message in configuration.get("messages", []):
        if message["type"] == "LtiDeepLinkingRequest":
            deep_linking_url = message.get("target_link_uri") or configuration["target_link_uri"]
    claims = set(configuration.get("claims", []))
    return Tool(
        login_url=registration["initiate_login_uri"],
        launch_url=configuration["target_link_uri"],
        deep_linking_url=deep_linking_url,
        keys_url=registration["jwks_uri"],
        redirect_uris=registration["redirect_uris"],
        scopes=granted_scopes(set(registration.get("scope", "").split())),
        gets_names=bool(claims & {"name", "given_name", "family_name"}),
        gets_email="email" in claims,
        custom=configuration.get("custom_parameters", {}),
    )


def register(platform):
    """Registers the tool in place of the previous one, under a new client and a new deployment."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    require(scheme == "Bearer", "missing_registration_token", 401)
    require(token in platform.registration_tokens, "The registration token is unknown, or was already used.", 401)
    registration = request.get_json(silent=True)
    check_registration(registration)
    platform.registration_tokens.remove(token)
    platform.registrations.append(registration)
    platform.tool = tool_of(registration)
    platform.client_id = secrets.token_hex(8)
    platform.deployment_id = platform.new_id()
    return registration | {
        "client_id": platform.client_id,
        "scope": " ".join(sorted(platform.tool.scopes)),
        TOOL_CONFIGURATION: registration[TOOL_CONFIGURATION] | {"deployment_id": platform.deployment_id},
    }
