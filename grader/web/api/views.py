"""The routes. A docstring here is the summary in the OpenAPI document."""

from typing import Any

from flask import Blueprint

from grader.classroom import assignments, classes, submissions
from grader.classroom.access import access
from grader.classroom.home import open_exercises
from grader.grading import json_fields
from grader.store.work import Submission
from grader.web.api import shapes
from grader.web.api.document import Api
from grader.web.context import arrived_at, db, language, site, user, wait_for_verdict
from grader.web.security import csrf, public

pages = Blueprint("api", __name__, url_prefix="/api/v1")
csrf.exempt(pages)  # Its cookies are ignored.
api = Api(pages)


def _outline(row: Submission) -> dict[str, Any]:
    names = ("id", "user_id", "received_at", "state", "verdict", "score")
    return {"exercise": row.slug} | {name: getattr(row, name) for name in names}


def _result(row: Submission, patience: shapes.Patience) -> shapes.Result:
    wait_for_verdict(row, patience.wait)
    report = access(db(), user(), row.slug).report(row) if row.verdict else None
    details = json_fields.of_report(report, language()) if report else {}
    return shapes.Result(**details | _outline(row), place=submissions.place(db(), row))


@pages.get("/openapi.json")
@public
def openapi() -> dict[str, Any]:
    return api.document()


@api.route("GET", "/exercises")
def list_exercises() -> shapes.Exercises:
    """The exercises that are open to this user."""
    assigned = assignments.of_class(db(), user().class_id)
    titles = open_exercises(user(), site().catalogue.titles(db(), user()), assigned).items()
    return shapes.Exercises(exercises=[shapes.ExerciseEntry(slug=s, title=title[language()]) for s, title in titles])


@api.route("POST", "/exercises/<slug>/submissions", 201)
def submit(slug: str, body: shapes.Program, query: shapes.Patience, header: shapes.Idempotency) -> shapes.Result:
    """Submit a program. It is stored before the answer is sent."""
    exercise = site().catalogue.find(db(), user(), slug)
    row = submissions.submit(db(), user(), exercise, body.code, header.key, site().queue_limit, arrived_at())
    site().queue.wake()
    return _result(row, query)


@api.route("GET", "/submissions/<id:submission_id>")
def read_result(submission_id: int, query: shapes.Patience) -> shapes.Result:
    """A submission's result, for its author and their teachers."""
    return _result(submissions.visible(db(), user(), submission_id), query)


@api.route("GET", "/classes")
def list_classes() -> shapes.Classes:
    """The classes that this user teaches."""
    return shapes.Classes(classes=[shapes.ClassEntry(id=c.id, name=c.name) for c in classes.of_teacher(db(), user())])


@api.route("GET", "/classes/<id:class_id>/results")
def class_results(class_id: int, query: shapes.Paging) -> shapes.ClassResults:
    """A class's submissions, oldest first."""
    school_class = classes.taught(db(), user(), class_id)
    rows = submissions.of_class(db(), school_class, query.exercise, query.after, query.limit + 1)
    names = ("username", "first_name", "last_name", "external_id")
    page = [
        shapes.ClassResult(**_outline(row), **{n: getattr(row.user, n) for n in names}) for row in rows[: query.limit]
    ]
    return shapes.ClassResults(results=page, next=page[-1].id if rows[query.limit :] else None)
