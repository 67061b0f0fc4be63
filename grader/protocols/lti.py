"""The vocabulary of LTI 1.3: a platform's settings, roles, and the parts of its messages that we use."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any

from pydantic import AliasPath, BaseModel, ConfigDict, Field

from grader.protocols.persons import Person

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING_CLAIM = "https://purl.imsglobal.org/spec/lti-dl/claim/"
_LINK_SETTINGS = f"{DEEP_LINKING_CLAIM}deep_linking_settings"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"

VERSION = "1.3.0"
MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
COLUMNS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
_MANAGE_COLUMNS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"

_COURSE_ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"


@dataclass(frozen=True)
class Registration:
    """What this site and one platform know of each other."""

    issuer: str
    client_id: str
    deployment_ids: tuple[str, ...]
    login_url: str
    keys_url: str
    token_url: str
    token_audience: str = ""


@dataclass(frozen=True)
class ToolAddresses:
    """This site's addresses, as a platform must know them."""

    login: str
    launch: str
    choose: str
    keys: str
    icon: str


class CourseRole(StrEnum):
    TEACHER = "teacher"
    STUDENT = "student"


def role_among(roles: Iterable[str]) -> CourseRole | None:
    """Return what somebody is in the course. Teaching in the institution, or running the platform, does not count."""
    names = set()
    for role in roles:
        if role.startswith((f"{_COURSE_ROLE}#", f"{_COURSE_ROLE}/")):
            # A role is `membership#Instructor`, or a kind of one, as `membership/Instructor#TeachingAssistant`.
            names.add(role[len(_COURSE_ROLE) + 1 :].partition("#")[0])
        else:
            names.add(role)  # The short names are those of roles in a course.
    if "Instructor" in names:
        return CourseRole.TEACHER
    return CourseRole.STUDENT if "Learner" in names else None


class MessageType(StrEnum):
    ACTIVITY = "LtiResourceLinkRequest"
    DEEP_LINKING = "LtiDeepLinkingRequest"


def _claim(name: str, *path: str, **options: Any) -> Any:
    return Field(validation_alias=AliasPath(name, *path), **options)


_Id = Annotated[str, Field(min_length=1, max_length=255)]


class Launch(BaseModel):
    """A platform's message, without who it is about. It is read from a token's claims, and stored by its own names."""

    model_config = ConfigDict(frozen=True, populate_by_name=True, coerce_numbers_to_str=True)

    message_type: MessageType = _claim(f"{CLAIM}message_type")
    deployment_id: _Id = _claim(f"{CLAIM}deployment_id")
    roles: list[str] = _claim(f"{CLAIM}roles")
    context_id: _Id = _claim(f"{CLAIM}context", "id")
    context_title: str | None = _claim(f"{CLAIM}context", "title", default=None)
    activity_id: _Id | None = _claim(f"{CLAIM}resource_link", "id", default=None)
    activity_title: str | None = _claim(f"{CLAIM}resource_link", "title", default=None)
    # We gave this to the activity when it was chosen.
    assignment: str | None = _claim(f"{CLAIM}custom", "assignment", default=None)

    members_url: str | None = _claim(_MEMBERS, "context_memberships_url", default=None)
    grade_scopes: list[str] = _claim(_GRADES, "scope", default=[])
    columns_url: str | None = _claim(_GRADES, "lineitems", default=None)
    column_url: str | None = _claim(_GRADES, "lineitem", default=None)

    return_url: str | None = _claim(_LINK_SETTINGS, "deep_link_return_url", default=None)
    return_data: Any = _claim(_LINK_SETTINGS, "data", default=None)
    accepted_types: list[str] = _claim(_LINK_SETTINGS, "accept_types", default=[])
    accepts_column: bool | None = _claim(_LINK_SETTINGS, "accept_lineitem", default=None)

    @property
    def role(self) -> CourseRole | None:
        return role_among(self.roles)

    @property
    def columns_scope(self) -> str | None:
        """The least of the permissions on offer that lets us list the columns."""
        return next((scope for scope in (COLUMNS_SCOPE, _MANAGE_COLUMNS_SCOPE) if scope in self.grade_scopes), None)

    @property
    def is_deep_linking(self) -> bool:
        return self.message_type is MessageType.DEEP_LINKING


@dataclass(frozen=True)
class Member:
    """Somebody who is active in a course."""

    person: Person
    role: CourseRole | None


@dataclass(frozen=True)
class Score:
    """One student's mark in one column. No value empties the cell. The platform keeps the one with the latest stamp."""

    column_url: str
    subject: str
    value: Decimal | None
    out_of: Decimal
    submitted_at: datetime | None
    stamped_at: datetime


class Column(BaseModel):
    """A column of a course's gradebook, which LTI calls a line item."""

    url: str = Field(alias="id")
    resource: str | None = Field(alias="resourceId", default=None)
