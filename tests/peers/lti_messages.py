"""Logins, launches and deep linking, through lti1p3platform.

The library builds the login's parameters, builds and signs the messages, and checks the signature, dates, type and
items of a deep-linking response. We make up for these faults of version 0.1.8:

- It accepts any `redirect_uri`, `scope`, `response_type`, `response_mode`, `prompt` and `login_hint`.
- It has no given name or family name.
- It does not check the issuer, audience, deployment, version, nonce or `data` of a deep-linking response.
- Its configuration keeps the token that it is checking, and the tool's keys for ever. Each request gets a new one.
- It parses the private key twice for each signature, which is slow. It is given a parsed key.
"""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from lti1p3platform import exceptions
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request

from tests.peers import lti_data
from tests.peers.lti_data import CLAIM, DEEP_LINKING_CLAIM, Activity, Course, Member, Refused, require

LIBRARY_ERRORS = (
    jwt.PyJWTError,
    exceptions.LtiException,
    exceptions.LtiDeepLinkingResponseException,
    exceptions.MissingRequiredClaim,
    exceptions.UnsupportedGrantType,
)


class Key:
    def __init__(self):
        self.private = rsa.generate_private_key(65537, 2048)
        self.public_pem = (
            self.private.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()
        )
        self.id = Registration.get_jwk(self.public_pem)["kid"]


class RegistrationWithParsedKey(Registration):
    def __init__(self, key, key_id):
        self.set_platform_private_key(key.private).set_platform_public_key(key.public_pem)
        self._key_id = key_id

    def get_kid(self):
        return self._key_id


class Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, platform, key=None, key_id=None):
        key = key or platform.key
        registration = RegistrationWithParsedKey(key, key_id or key.id)
        registration.set_iss(platform.issuer).set_client_id(platform.client_id)
        registration.set_deployment_id(platform.deployment_id)
        if tool := platform.tool:
            registration.set_oidc_login_url(tool.login_url).set_launch_url(tool.launch_url)
            registration.set_deeplink_launch_url(tool.deep_linking_url)
            registration.set_tool_key_set_url(tool.keys_url).set_tool_key_set(tool.key_set)
        self._registration = registration
        self.set_accepted_deeplinking_types(["ltiResourceLink"])

    def get_registration_by_params(self, **_):
        return self._registration


class LibraryRequest(Request):
    def build_metadata(self, request):
        return request


@dataclass(frozen=True)
class Click:
    """What a message hint stands for. With no activity, it is a request for deep linking."""

    course: Course
    member: Member
    activity: Activity | None
    target: str


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        """Returns the parameters alone, since the platform posts them in a form."""
        return dict(parse_qsl(urlsplit(url).query.rpartition("?")[2]))


def login_parameters(platform, click, hint):
    login = Login(None, Configuration(platform=platform))
    login.set_lti_message_hint(hint)
    if click.activity is None:
        require(platform.tool.deep_linking_url, "The tool did not register for deep linking.")
        login.set_deeplinking_launch_url()
    elif click.activity.url:
        login.set_launch_url(click.activity.url)
    return login.initiate_login(click.member.subject)


class Launch(LTIAdvantageMessageLaunchAbstract):
    """The answer to an authentication request. `claims` and `dropped` change what the library made."""

    def __init__(self, platform, configuration, parameters, claims, dropped):
        super().__init__(LibraryRequest({"get_data": parameters, "form_data": {}}), configuration)
        self.platform, self.claims, self.dropped = platform, claims, dropped

    def validate_preflight_response(self, parameters):
        try:
            super().validate_preflight_response(parameters)
        except exceptions.PreflightRequestValidationException as error:
            raise Refused("The client_id is wrong, or the nonce, state or redirect_uri is missing.") from error
        require(parameters["redirect_uri"] in self.platform.tool.redirect_uris, "The redirect_uri is not registered.")
        required = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        for name, value in required.items():
            require(parameters.get(name) == value, f"The {name} must be {value}.")

    def prepare_launch(self, parameters):
        platform, tool = self.platform, self.platform.tool
        click = platform.redeem_hint(parameters.get("lti_message_hint"))
        course, member, activity = click.course, click.member, click.activity
        require(parameters.get("login_hint") == member.subject, "The login_hint is not the user's.")
        self.set_user_data(member.subject, member.roles)
        self.set_extra_claims(member.personal_claims(tool))
        course_type = "http://purl.imsglobal.org/vocab/lis/v2/course#CourseSection"
        self.set_launch_context_claim(course.id, [course_type], course.title, course.label)
        self.set_launch_presentation_claim(click.target, platform.course_url(course, member.subject))
        custom = tool.custom | (activity.custom if activity else {})
        if custom:
            self.set_custom_parameters_claim(custom)
        if activity:
            self.set_resource_link_claim(activity.id, title=activity.title)
            self.set_launch_url(activity.url or tool.launch_url)
        else:
            return_url = f"{platform.url}/courses/{course.id}/deep-linking"
            self.set_dl(return_url, accept_types={"ltiResourceLink"}, extra_data=deep_linking_data(course))
        self.offer_services(course, activity)

    def offer_services(self, course, activity):
        platform, scopes = self.platform, self.platform.tool.scopes
        if lti_data.MEMBERS_SCOPE in scopes:
            self.set_nrps(platform.members_url(course))
        if scopes & lti_data.GRADE_SCOPES:
            has_column = activity is not None and activity.column in course.columns
            column_url = platform.column_url(course, activity.column) if has_column else None
            self.set_ags(
                platform.columns_url(course),
                column_url,
                allow_creating_lineitems=lti_data.COLUMNS_SCOPE in scopes,
                results_service_enabled=lti_data.RESULTS_SCOPE in scopes,
                scores_service_enabled=lti_data.SCORES_SCOPE in scopes,
            )

    def render_launch_form(self, launch_data, **_):
        id_token = launch_data["id_token"]
        if self.claims or self.dropped:
            message = jwt.decode(id_token, options={"verify_signature": False}) | self.claims
            for name in self.dropped:
                del message[name]
            id_token = self._registration.platform_encode_and_sign(message)
        return {"state": launch_data["state"], "id_token": id_token}


def deep_linking_data(course):
    return f"opaque data of course {course.id}"


def audiences(claims):
    audience = claims.get("aud")
    return audience if isinstance(audience, list) else [audience]


def content_items(platform, course, token):
    """Returns the items of a valid deep-linking response."""
    try:
        items = Configuration(platform=platform).validate_deeplinking_resp({"JWT": token})
    except LIBRARY_ERRORS as error:
        raise Refused(f"The deep-linking response is invalid: {error!r}") from error
    claims = jwt.decode(token, options={"verify_signature": False})
    expected = {
        "iss": platform.client_id,
        CLAIM + "deployment_id": platform.deployment_id,
        CLAIM + "version": "1.3.0",
        DEEP_LINKING_CLAIM + "data": deep_linking_data(course),
    }
    for name, value in expected.items():
        require(claims.get(name) == value, f"The claim {name} must be {value}.")
    require(platform.issuer in audiences(claims), "The audience must be the platform's issuer.")
    for name in ("iat", "exp", "nonce"):
        require(name in claims, f"The claim {name} is missing.")
    return items
