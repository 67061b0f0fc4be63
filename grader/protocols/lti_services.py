"""The services of a platform that this site calls by itself: a course's members, its columns, and scores."""

import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from authlib.integrations.requests_client import OAuth2Session
from authlib.oauth2.rfc7523 import PrivateKeyJWT
from pydantic import BaseModel, ConfigDict

from grader.i18n import Text, joined, say
from grader.protocols import access_tokens, addresses, lti, persons, signing, transport
from grader.protocols.errors import ProtocolError, UnavailableError
from grader.protocols.lti import Column, Member, Registration, Score

MAX_PAGES = 200
_ASSERTION_LIFE_SECONDS = 300
# A token usually lasts an hour. One that has ended sooner is refused, and then asked for again.
_TOKEN_KEPT_SECONDS = 1800
# A list is of use only when it is whole, so a page that fails is asked for again.
_PAGE_RETRIES = urllib3.Retry(
    total=6,
    connect=0,
    read=1,
    status_forcelist=(500, 502, 503, 504),
    backoff_factor=0.1,
    raise_on_status=False,
    respect_retry_after_header=False,
)
_MEMBERS_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_COLUMNS_TYPE = "application/vnd.ims.lis.v2.lineitemcontainer+json"
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
_SCORE_TYPE = "application/vnd.ims.lis.v1.score+json"


class ScoreRefusedError(ProtocolError):
    """The platform has said no to one score. It may take the others."""


class _ListedMember(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    user_id: str
    roles: list[str]
    status: str | None = None
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None


class _MembersPage(BaseModel):
    members: list[_ListedMember]


def _body_of(score: Score) -> dict[str, Any]:
    body: dict[str, Any] = {"userId": score.subject, "timestamp": score.stamped_at.isoformat(timespec="milliseconds")}
    # Or Canvas would count each score as one of the student's attempts, and refuse those over its limit.
    body[_CANVAS_SUBMISSION] = {"new_submission": False}
    if score.value is None:
        return body | {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    if score.submitted_at:  # Or Canvas would take the time of sending, and could call the work late.
        body["submission"] = {"submittedAt": score.submitted_at.isoformat(timespec="milliseconds")}
    figures = {"scoreGiven": float(score.value), "scoreMaximum": float(score.out_of)}
    return body | figures | {"activityProgress": "Completed", "gradingProgress": "FullyGraded"}


def _explained(failure: Text, status: int | None) -> Text:
    """Put before a score's failure what it usually means, on Moodle or on Canvas."""
    if status in (400, 422):
        return joined([say("This person may not be a student of the course."), failure], " ")
    if status == 404:
        return joined([say("The activity may have been deleted."), failure], " ")
    if status == 500:
        return joined([say("The mark may be locked in the gradebook."), failure], " ")
    return failure


class Services:
    """One platform's services, with the access tokens that it has given. It is for one thread at a time."""

    def __init__(self, registration: Registration, private_pem: str) -> None:
        self.registration = registration
        self._key = signing.key_of(private_pem)
        self._session = transport.bounded(requests.Session(), _PAGE_RETRIES)
        # These are by scope, each with the time at which it was given.
        self._tokens: dict[str, tuple[str, float]] = {}

    def _new_token(self, scope: str) -> str:
        """Each scope has a token of its own, since a platform may allow one and refuse a request for all."""
        registration = self.registration
        issued_at = int(time.time()) - signing.BACKDATED_SECONDS
        assertion = PrivateKeyJWT(
            registration.token_audience or registration.token_url,
            claims={"iat": issued_at, "exp": issued_at + _ASSERTION_LIFE_SECONDS},
            headers={"kid": self._key.kid},
        )
        session = OAuth2Session(registration.client_id, self._key, token_endpoint_auth_method=assertion, scope=scope)
        reply = access_tokens.fetch(transport.bounded(session), registration.token_url, grant_type="client_credentials")
        return str(reply["access_token"])

    def _token(self, scope: str) -> str:
        if scope not in self._tokens or time.monotonic() - self._tokens[scope][1] > _TOKEN_KEPT_SECONDS:
            self._tokens[scope] = (self._new_token(scope), time.monotonic())
        return self._tokens[scope][0]

    def _call(
        self, scope: str, method: str, address: str, headers: dict[str, str], **options: Any
    ) -> requests.Response:
        headers = headers | {"Authorization": f"Bearer {self._token(scope)}"}
        response = transport.request(self._session, method, address, headers=headers, **options)
        if response.status_code == requests.codes.unauthorized:
            del self._tokens[scope]
            raise UnavailableError(transport.refusal(response).text)
        return response

    def _pages(self, scope: str, first_address: str, media_type: str) -> Iterator[requests.Response]:
        address = first_address
        for _page in range(MAX_PAGES):
            response = self._call(scope, "GET", address, {"Accept": media_type})
            yield response
            if "next" not in response.links:
                return
            address = urljoin(address, response.links["next"]["url"])
            if addresses.origin_of(address) != addresses.origin_of(first_address):  # It would be given our token.
                raise ProtocolError(say("The platform's list goes on at another site."))
        raise ProtocolError(say("The platform's list has more than %(most)s pages.", most=MAX_PAGES))

    def members(self, address: str) -> list[Member]:
        """Return all of a course's active members."""
        members = []
        for response in self._pages(lti.MEMBERS_SCOPE, address, _MEMBERS_TYPE):
            for listed in transport.read_json(response, _MembersPage).members:
                if listed.status not in ("Inactive", "Deleted"):
                    person = persons.from_claims(self.registration.issuer, listed.user_id, listed.model_dump())
                    members.append(Member(person, lti.role_among(listed.roles)))
        return members

    def columns(self, address: str, scope: str) -> list[Column]:
        """Return all the columns of a course's gradebook that belong to this site."""
        pages = self._pages(scope, address, _COLUMNS_TYPE)
        return [column for response in pages for column in transport.read_json(response, list[Column])]

    def send(self, score: Score) -> None:
        column = urlsplit(score.column_url)
        address = column._replace(path=column.path.rstrip("/") + "/scores").geturl()
        self._token(lti.SCORE_SCOPE)  # Its failure is not one of this score.
        try:
            response = self._call(lti.SCORE_SCOPE, "POST", address, {"Content-Type": _SCORE_TYPE}, json=_body_of(score))
        except UnavailableError as error:
            raise UnavailableError(_explained(error.text, error.status)) from error
        if response.status_code == requests.codes.conflict:  # It has a mark of the same second, or its clock is ahead.
            raise UnavailableError(transport.refusal(response).text)
        if not 200 <= response.status_code < 300:
            raise ScoreRefusedError(_explained(transport.refusal(response).text, response.status_code))
        if response.content.lstrip().startswith(b"<"):  # A page of maintenance or of login has taken nothing.
            raise transport.unreadable(address)
