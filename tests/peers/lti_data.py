"""What the learning platform holds. A test may change any of it in place."""

from dataclasses import dataclass, field

LEARNER = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"
INSTRUCTOR = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING_CLAIM = "https://purl.imsglobal.org/spec/lti-dl/claim/"

COLUMNS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
READ_COLUMNS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
RESULTS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
SCORES_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
GRADE_SCOPES = frozenset({COLUMNS_SCOPE, READ_COLUMNS_SCOPE, RESULTS_SCOPE, SCORES_SCOPE})
ALL_SCOPES = GRADE_SCOPES | {MEMBERS_SCOPE}


class Refused(Exception):
    """The platform refuses what the tool sent."""

    def __init__(self, message, status=400):
        super().__init__(message)
        self.status = status


def require(condition, message, status=400):
    if not condition:
        raise Refused(message, status)


@dataclass
class Tool:
    login_url: str
    launch_url: str
    deep_linking_url: str | None
    keys_url: str
    redirect_uris: list[str]
    key_set: dict | None = None  # When it is given, the platform does not fetch `keys_url`.
    scopes: frozenset[str] = ALL_SCOPES
    gets_names: bool = True
    gets_email: bool = True
    custom: dict = field(default_factory=dict)


@dataclass
class Member:
    subject: str
    given_name: str | None
    family_name: str | None
    email: str | None
    roles: list[str]
    status: str

    def personal_claims(self, tool):
        """Returns the names and the address that the tool is allowed to know."""
        claims = {}
        if tool.gets_names:
            claims["given_name"] = self.given_name
            claims["family_name"] = self.family_name
            claims["name"] = " ".join(filter(None, [self.given_name, self.family_name]))
        if tool.gets_email:
            claims["email"] = self.email
        return {name: value for name, value in claims.items() if value}


@dataclass(frozen=True)
class Cell:
    mark: float | None  # It is out of the column's maximum.
    comment: str | None
    second: int


@dataclass
class Column:
    id: str
    line_item: dict  # The fields as LTI names them, but for `id`.
    cells: dict[str, Cell] = field(default_factory=dict)


@dataclass
class Activity:
    id: str
    title: str
    url: str | None
    custom: dict
    column: Column | None = None


@dataclass
class Course:
    id: str
    title: str
    label: str
    members: dict[str, Member] = field(default_factory=dict)
    activities: list[Activity] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)

    def add_member(self, subject, given_name, family_name, email=None, roles=(LEARNER,), status="Active"):
        self.members[subject] = Member(subject, given_name, family_name, email, list(roles), status)
        return self.members[subject]

    def remove_member(self, subject):
        del self.members[subject]

    def has_student(self, subject):
        member = self.members.get(subject)
        return member is not None and member.status != "Deleted" and bool({LEARNER, "Learner"} & set(member.roles))
