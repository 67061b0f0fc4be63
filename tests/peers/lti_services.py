"""The token, members, line items, results and scores services, through lti1p3platform.

The library checks the tool's signed assertion, issues and checks access tokens, makes the pages' addresses, and chooses
the statuses. Ours are the data, and Moodle's rules for scores. We make up for these faults of version 0.1.8:

- It does not check the type, issuer, subject, audience or reuse of an assertion, nor which scopes the tool may have.
- Any one scope of the grade services opens them all, and a bad access token raises an error instead of giving 401.
- It adds 1 to the page's number while that is still text, and pages the members only if the tool sent a `limit`.
- It puts the next page's address in the body, not in a `Link` header, and wraps lists in an object of its own.
- It appends a query to an address that already has one.
- It checks neither the content type nor the fields of a score or a line item.
"""

from datetime import datetime

import jwt
from flask import jsonify, request
from lti1p3platform.exceptions import LineItemNotFoundException
from lti1p3platform.membership import Context
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import ActivityProgress, GradeProgress, UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

from tests.peers.lti_data import Cell, Refused, require
from tests.peers.lti_messages import LIBRARY_ERRORS, Configuration, LibraryRequest, audiences

ASSERTION_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"


def issue_token(platform):
    form = request.form.to_dict()
    require(platform.tool, "invalid_client: no tool is registered")
    if "scope" in form:
        form["scope"] = " ".join(scope for scope in form["scope"].split() if scope in platform.tool.scopes)
    try:
        token = Configuration(platform=platform).get_access_token(form)
    except LIBRARY_ERRORS as error:
        raise Refused(f"invalid_client: {error!r}") from error
    require(form["client_assertion_type"] == ASSERTION_TYPE, "invalid_request: wrong type of assertion")
    claims = jwt.decode(form["client_assertion"], options={"verify_signature": False})
    require(claims.keys() >= {"iat", "exp", "jti"}, "invalid_client: iat, exp or jti is missing")
    require(claims.get("iss") == claims.get("sub") == platform.client_id, "invalid_client: wrong iss or sub")
    require(platform.token_url in audiences(claims), "invalid_client: wrong aud")
    require(claims["jti"] not in platform.used_assertions, "invalid_client: the jti was already used")
    platform.used_assertions.add(claims["jti"])
    require(token["scope"], "invalid_scope")
    return jsonify(token)


def library_request(page_size, filters):
    query = {name: request.args[name] for name in filters if name in request.args}
    query["page"] = request.args.get("page", 1, type=int)
    query["limit"] = min(request.args.get("limit", page_size, type=int), page_size)
    body = request.get_json(force=True, silent=True)
    return LibraryRequest({"method": request.method, "headers": request.headers, "get_data": query, "json": body})


def page_of(rows, page, limit):
    return {"content": rows[(page - 1) * limit : page * limit], "has_next": len(rows) > page * limit}


def answer(service, handler, **arguments):
    """Runs one of the library's handlers, and turns its reply into Flask's."""
    try:
        reply = service.handle_resp(handler, **arguments)
    except LIBRARY_ERRORS as error:
        raise Refused(f"The access token is invalid: {error!r}", 401) from error
    require(reply.code < 400, reply.message, reply.code)
    if reply.result is None:
        return "", reply.code
    headers = {"Content-Type": reply.media_type}
    if next_url := reply.result.pop("next", None):
        link = generate_next_link(next_url + "&type_id=1")
        headers["Link"] = link.replace("rel=next", 'rel="next"') if service.platform.quotes_link_relation else link
    return jsonify(reply.result.get("content", reply.result)), reply.code, headers


def require_content_type(content_type):
    require(request.mimetype == content_type, f"The content type must be {content_type}.")


def is_number(value):
    return type(value) in (int, float)


def check_line_item(line_item):
    require(isinstance(line_item, dict), "A line item is a JSON object.")
    require(line_item.get("label"), "A line item needs a label.")
    maximum = line_item.get("scoreMaximum")
    require(is_number(maximum) and maximum > 0, "A line item needs a positive scoreMaximum.")


def check_score(score):
    require(isinstance(score, dict), "A score is a JSON object.")
    require(isinstance(score.get("userId"), str), "A score needs a userId.")
    try:
        ActivityProgress(score["activityProgress"])
        GradeProgress(score["gradingProgress"])
        require(datetime.fromisoformat(score["timestamp"]).tzinfo, "The timestamp needs a time zone.")
    except (KeyError, TypeError, ValueError) as error:
        raise Refused(f"Incorrect score received: {error!r}") from error
    given, maximum = score.get("scoreGiven"), score.get("scoreMaximum")
    if given is not None:
        require(is_number(given) and given >= 0, "The scoreGiven must be a number, and not a negative one.")
        require(is_number(maximum) and maximum > 0, "A scoreGiven needs a positive scoreMaximum.")


class Members(NamesRoleProvisioningService):
    def __init__(self, platform, course):
        members_url = platform.members_url(course)
        super().__init__(library_request(platform.page_size, ["role"]), Configuration(platform=platform), members_url)
        self.platform, self.course = platform, course

    def get_context_by_id(self):
        return Context(id=self.course.id, label=self.course.label, title=self.course.title)

    def get_member_data_page(self, page, limit, role=None):
        rows = []
        for member in list(self.course.members.values()):
            short_roles = [name.rpartition("#")[2] for name in member.roles]
            if role is None or role in member.roles or role in short_roles:
                roles = short_roles if self.platform.short_roles else member.roles
                row = {"user_id": member.subject, "roles": roles, "status": member.status}
                rows.append(row | member.personal_claims(self.platform.tool))
        return page_of(rows, page, limit)


class Grades(AssignmentsGradesService):
    def __init__(self, platform, course, scopes, filters=()):
        columns_url = platform.columns_url(course).partition("?")[0]
        column_url = request.base_url.removesuffix("/results")
        configuration = Configuration(platform=platform)
        super().__init__(library_request(platform.page_size, filters), configuration, columns_url, column_url)
        self.platform, self.course, self.scopes = platform, course, scopes

    @property
    def allowed_scopes(self):
        return self.scopes

    def column(self, column_id):
        for column in self.course.columns:
            if column.id == column_id:
                return column
        raise LineItemNotFoundException

    def describe(self, column):
        return column.line_item | {"id": self.platform.column_url(self.course, column)}

    def find_lineitems(self, page, limit, resource_link_id=None, resource_id=None, tag=None):
        filters = {"resourceLinkId": resource_link_id, "resourceId": resource_id, "tag": tag}
        wanted = {name: value for name, value in filters.items() if value is not None}
        rows = [self.describe(column) for column in self.course.columns if wanted.items() <= column.line_item.items()]
        return page_of(rows, page, limit)

    def find_lineitem(self, line_item_id):
        return self.describe(self.column(line_item_id))

    def create_lineitem(self, creation_data):
        require_content_type("application/vnd.ims.lis.v2.lineitem+json")
        check_line_item(creation_data)
        link_ids = [None, *(activity.id for activity in self.course.activities)]
        require(creation_data.get("resourceLinkId") in link_ids, "The course has no such resource link.", 404)
        return self.describe(self.platform.add_column(self.course, creation_data))

    def update_lineitem(self, update_data):
        require_content_type("application/vnd.ims.lis.v2.lineitem+json")
        check_line_item(update_data)
        column = self.column(update_data.pop("id"))
        column.line_item.update(update_data)
        return self.describe(column)

    def delete_lineitem(self, line_item_id):
        self.course.columns.remove(self.column(line_item_id))

    def get_results(self, line_item_id, page, limit, user_id=None):
        column = self.column(line_item_id)
        column_url = self.platform.column_url(self.course, column)
        rows = [
            {
                "id": column_url.replace("?", f"/results?user_id={subject}&"),
                "scoreOf": column_url,
                "userId": subject,
                "resultScore": cell.mark,
                "resultMaximum": column.line_item["scoreMaximum"],
            }
            for subject, cell in column.cells.items()
            if user_id in (None, subject)
        ]
        return page_of(rows, page, limit)

    def update_score(self, line_item_id, score):
        require_content_type("application/vnd.ims.lis.v1.score+json")
        column = self.column(line_item_id)
        check_score(score)
        subject = score["userId"]
        if refusal := self.platform.faults.refused_users.get(subject):
            raise Refused(*refusal)
        require(self.course.has_student(subject), "Incorrect score received: the user is not a student of the course.")
        second = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        if subject in column.cells and second <= column.cells[subject].second:
            return UpdateScoreStatus.OLD_TIMESTAMP
        mark = None
        if score.get("scoreGiven") is not None and score["gradingProgress"] == "FullyGraded":
            mark = round(score["scoreGiven"] * column.line_item["scoreMaximum"] / score["scoreMaximum"], 5)
        column.cells[subject] = Cell(mark, score.get("comment"), second)
        return UpdateScoreStatus.SUCCESS
