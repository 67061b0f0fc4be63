"""The addresses that the tool's server calls. Each request suffers the test's faults, and is logged."""

import contextlib
import functools
from dataclasses import dataclass

from flask import Blueprint, jsonify, make_response, request

from tests.peers import lti_registration
from tests.peers.lti_data import COLUMNS_SCOPE, READ_COLUMNS_SCOPE, RESULTS_SCOPE, SCORES_SCOPE, Refused, require
from tests.peers.lti_messages import Configuration
from tests.peers.lti_services import Grades, Members, answer, issue_token

COLUMN_PATH = "/services/<course_id>/lineitems/<column_id>/lineitem"


@dataclass(frozen=True)
class Exchange:
    service: str
    method: str
    url: str
    body: dict | None
    status: int  # This is what the tool was told.
    accepted: bool  # The service did what was asked, even if a fault then hid that from the tool.
    error: str | None


def refusal_response(refusal):
    return make_response(jsonify(error=str(refusal)), refusal.status)


def act(platform, service, view, fault):
    fails = fault is not None and fault.status is not None
    response = None
    if not fails or fault.after_acting:
        try:
            response = make_response(view())
        except Refused as refusal:
            response = refusal_response(refusal)
    accepted = response is not None and response.status_code < 400
    if fails:
        response = refusal_response(Refused(fault.message, fault.status))
        response.headers.update(fault.headers)
    body = request.get_json(force=True, silent=True) or request.form.to_dict() or None
    error = response.json["error"] if fails or not accepted else None
    platform.log.append(Exchange(service, request.method, request.url, body, response.status_code, accepted, error))
    return response


def serve(platform, service, view):
    request.get_data()  # The request is acted on even if its sender dies while it waits.
    fault = platform.faults.take(service)
    if fault and not fault.after_acting:
        fault.wait()
    # The token service calls the tool for its keys, and must hold up nobody meanwhile.
    with contextlib.nullcontext() if service == "token" else platform.lock:
        response = act(platform, service, view, fault)
    if fault and fault.after_acting:
        fault.wait()
    return response


def service_routes(platform):
    routes = Blueprint("services", __name__)

    def route(service, path, methods=("GET",)):
        def add(view):
            def served(**arguments):
                return serve(platform, service, functools.partial(view, **arguments))

            routes.add_url_rule(path, view.__name__, served, methods=methods)

        return add

    def grades_of(course_id, scopes, filters=()):
        require(request.args.getlist("type_id") == ["1"], "The address has lost its query.", 403)
        return Grades(platform, platform.course(course_id), scopes, filters)

    def column_scopes():
        return [COLUMNS_SCOPE, READ_COLUMNS_SCOPE] if request.method == "GET" else [COLUMNS_SCOPE]

    @route("configuration", "/openid-configuration")
    def configuration():
        return lti_registration.openid_configuration(platform)

    @route("registration", "/registration", ["POST"])
    def registration():
        return lti_registration.register(platform)

    @route("keys", "/keys")
    def keys():
        return Configuration(platform=platform).get_jwks()

    @route("token", "/token", ["POST"])
    def token():
        return issue_token(platform)

    @route("members", "/services/<course_id>/memberships")
    def members(course_id):
        service = Members(platform, platform.course(course_id))
        return answer(service, service.handle_get_members)

    @route("line_items", "/services/<course_id>/lineitems", ["GET", "POST"])
    def columns(course_id):
        grades = grades_of(course_id, column_scopes(), ["resource_link_id", "resource_id", "tag"])
        return answer(
            grades, grades.handle_create_lineitem if request.method == "POST" else grades.handle_get_lineitems
        )

    @route("line_items", COLUMN_PATH, ["GET", "PUT", "DELETE"])
    def column(course_id, column_id):
        grades = grades_of(course_id, column_scopes())
        handlers = {"PUT": grades.handle_update_lineitem, "DELETE": grades.handle_delete_lineitem}
        return answer(grades, handlers.get(request.method, grades.handle_get_lineitem), line_item_id=column_id)

    @route("line_items", f"{COLUMN_PATH}/results")
    def results(course_id, column_id):
        grades = grades_of(course_id, [RESULTS_SCOPE], ["user_id"])
        return answer(grades, grades.handle_get_results, line_item_id=column_id)

    @route("scores", f"{COLUMN_PATH}/scores", ["POST"])
    def scores(course_id, column_id):
        grades = grades_of(course_id, [SCORES_SCOPE])
        return answer(grades, grades.handle_update_score, line_item_id=column_id)

    return routes
