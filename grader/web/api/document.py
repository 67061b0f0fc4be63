"""Reads a view's inputs from its annotations, and writes the OpenAPI document from the same."""

import functools
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from flask import Blueprint, Response, request
from pydantic import BaseModel, ValidationError
from pydantic.json_schema import models_json_schema

from grader.classroom.errors import RefusedError
from grader.i18n import verbatim
from grader.web.api.shapes import MAX_ID, Problem

_REFERENCE = "#/components/schemas/{model}"
_VARIABLE = re.compile(r"<(id:)?(\w+)>")
_ERRORS = {
    "401": "No token, or one that is not valid.",
    "404": "It does not exist, or is not this user's to see.",
    "413": "The request is too large.",
    "422": "Refused; nothing was submitted.",
    "429": "Past a limit. Try again after `Retry-After` seconds.",
    "503": "The database is down or full.",
}

View = Callable[..., BaseModel]


@dataclass(frozen=True)
class _Operation:
    method: str
    rule: str
    status: int
    view: View

    @functools.cached_property
    def inputs(self) -> dict[str, type[BaseModel]]:
        hints = inspect.get_annotations(self.view)
        return {name: hints[name] for name in ("body", "query", "header") if name in hints}

    @property
    def output(self) -> type[BaseModel]:
        return inspect.get_annotations(self.view)["return"]  # type: ignore[no-any-return]


def _read(place: str, model: type[BaseModel]) -> BaseModel:
    try:
        if place == "body":
            return model.model_validate_json(request.get_data())
        return model.model_validate(request.args.to_dict() if place == "query" else dict(request.headers))
    except ValidationError as error:
        causes = (f"{'.'.join(map(str, (place, *cause['loc'])))}: {cause['msg']}" for cause in error.errors())
        raise RefusedError(verbatim("; ".join(causes))) from error


def _content(model: type[BaseModel]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": {"$ref": _REFERENCE.format(model=model.__name__)}}}}


def _described(operation: _Operation) -> dict[str, Any]:
    number = {"type": "integer", "minimum": 1, "maximum": MAX_ID}
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": number if is_id else {"type": "string"}}
        for is_id, name in _VARIABLE.findall(operation.rule)
    ]
    for place, model in operation.inputs.items():
        for name, schema in model.model_json_schema()["properties"].items() if place != "body" else ():
            given = schema["anyOf"][0] if "anyOf" in schema else schema  # An absent parameter is not a null.
            parameters.append(
                {"name": name, "in": place, "description": schema.get("description", ""), "schema": given}
            )
    responses = {code: {"description": text, **_content(Problem)} for code, text in _ERRORS.items()}
    body = operation.inputs.get("body")
    return {
        "operationId": operation.view.__name__,
        "summary": inspect.getdoc(operation.view),
        "parameters": parameters,
        "responses": {str(operation.status): {"description": "Done.", **_content(operation.output)}, **responses},
    } | ({"requestBody": {"required": True, **_content(body)}} if body else {})


class Api:
    def __init__(self, pages: Blueprint) -> None:
        self._pages = pages
        self._operations: list[_Operation] = []

    def route(self, method: str, rule: str, status: int = 200) -> Callable[[View], View]:
        def register(view: View) -> View:
            operation = _Operation(method, rule, status, view)

            def answer(**variables: object) -> Response:
                inputs = {place: _read(place, model) for place, model in operation.inputs.items()}
                return Response(view(**variables, **inputs).model_dump_json(), status, mimetype="application/json")

            self._operations.append(operation)
            self._pages.add_url_rule(rule, view.__name__, answer, methods=[method])
            return view

        return register

    def document(self) -> dict[str, Any]:
        paths: dict[str, dict[str, Any]] = {}
        models: list[type[BaseModel]] = [Problem]
        for operation in self._operations:
            path = str(self._pages.url_prefix) + _VARIABLE.sub(r"{\2}", operation.rule)
            paths.setdefault(path, {})[operation.method.lower()] = _described(operation)
            models += filter(None, [operation.output, operation.inputs.get("body")])
        _, schemas = models_json_schema(
            [(model, "validation") for model in dict.fromkeys(models)], ref_template=_REFERENCE
        )
        return {
            "openapi": "3.1.0",
            "info": {"title": "Grader", "version": version("grader")},
            "paths": paths,
            "security": [{"token": []}],
            "components": {
                "schemas": schemas["$defs"],
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }
