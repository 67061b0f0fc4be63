"""The routes. A docstring here is the summary in the OpenAPI document."""

from typing import Any

from flask import Blueprint

from grader.classroom import rights
from grader.classroom.errors import RefusedError
from grader.classroom.insight import home
from grader.classroom.people import classes
from grader.classroom.versions import Edit
from grader.classroom.work import papers, queue, submissions, workspace
from grader.classroom.work.submissions import Sending
from grader.exercise.paper import MAIN, Paper
from grader.grading import json_fields
from grader.grading.questions.model import Question
from grader.i18n import say
from grader.store.work import Submission
from grader.web.api import shapes
from grader.web.api.document import Api
from grader.web.context import arrived_at, db, language, release_connection, site, user, wait_for_verdict
from grader.web.security import csrf, public

# Programs that come through the API share one version of the draft, so they push none of the editor's out.
_API_EDIT = Edit(editor="api")

pages = Blueprint("api", __name__, url_prefix="/api/v1")
csrf.exempt(pages)  # Its cookies are ignored.
api = Api(pages)


def _outline(submission: Submission) -> dict[str, Any]:
    names = ("id", "user_id", "assignment_id", "received_at", "state")
    has_score = submission.score is not None and not workspace.is_held(user(), submission)
    grading = {name: getattr(submission, name) if has_score else None for name in ("verdict", "score", "pending")}
    return {"exercise": submission.slug} | {name: getattr(submission, name) for name in names} | grading


def _result(submission: Submission, patience: shapes.Patience) -> shapes.Result:
    is_held = workspace.is_held(user(), submission)
    if not is_held:
        wait_for_verdict(submission, patience.wait)
    details = {}
    if submission.verdict and not is_held:
        situation = submissions.situation_to_show(db(), user(), submission)
        report = submissions.report_to_show(db(), site().catalogue, situation, submission)
        details = json_fields.of_report(report, language()) if report else {}
    return shapes.Result(**details | _outline(submission), place=queue.place(db(), submission), held=is_held)


def _question_entry(question: Question) -> shapes.QuestionEntry:
    options = [shapes.OptionEntry(value=option.fr, text=option[language()]) for option in question.options]
    return shapes.QuestionEntry(
        name=question.name, kind=question.kind, points=question.points, options=options, code=question.code
    )


def _packed(slug: str, assignment_id: int | None, body: shapes.Program) -> str:
    """Return the paper that a request sends, or refuse a name that its exercise does not have."""
    if not body.files and not body.answers:
        return Paper({MAIN: body.code}).packed()
    exercise = workspace.enter(db(), site().catalogue, user(), slug, assignment_id, arrived_at()).exercise
    release_connection()
    files = {**papers.starter_files(exercise), **body.files}
    if body.has_code:
        files[MAIN] = body.code
    answers = {
        name: given if isinstance(given, str) else tuple(sorted(set(given))) for name, given in body.answers.items()
    }
    paper = Paper(files, answers)
    papers.require_known_names(site().engine, exercise, paper, submissions.variant(user()))
    return paper.packed()


@pages.get("/openapi.json")
@public
def openapi() -> dict[str, Any]:
    return api.document()


@api.route("GET", "/exercises")
def list_exercises() -> shapes.Exercises:
    """The exercises that are open to this user."""
    titles = home.open_exercises(db(), site().catalogue, user())
    return shapes.Exercises(
        exercises=[shapes.ExerciseEntry(slug=slug, title=titles[slug][language()]) for slug in titles]
    )


@api.route("GET", "/exercises/<slug>")
def read_exercise(slug: str, query: shapes.ForAssignment) -> shapes.Starter:
    """An exercise's starter files and its questions, as this user gets them."""
    place = workspace.enter(db(), site().catalogue, user(), slug, query.assignment)
    release_connection()
    questions = papers.questions(site().engine, place.exercise, submissions.variant(user()))
    if questions is None:
        raise RefusedError(say("This exercise cannot be shown now. Tell your teacher; what you submit is kept."))
    return shapes.Starter(
        slug=slug,
        title=place.exercise.title[language()],
        assignment_id=place.assignment_id,
        files=dict(papers.starter_files(place.exercise)),
        questions=[_question_entry(question) for question in questions],
    )


@api.route("POST", "/exercises/<slug>/submissions", 201)
def submit(slug: str, body: shapes.Program, query: shapes.Submitting, header: shapes.Idempotency) -> shapes.Result:
    """Submit a program, or files and answers. It is stored before the answer is sent."""
    code = _packed(slug, query.assignment, body)
    sending = Sending(slug, query.assignment, code, _API_EDIT, arrived_at(), header.key)
    submissions.require_readable(db(), site().catalogue, site().engine, user(), sending)
    submission = submissions.submit(db(), site().catalogue, user(), sending, site().queue_limit).job
    assert isinstance(submission, Submission)
    site().queue.wake()
    return _result(submission, query)


@api.route("GET", "/submissions/<id:submission_id>")
def read_result(submission_id: int, query: shapes.Patience) -> shapes.Result:
    """A submission's result, for its author and their teachers."""
    submission = submissions.stored(db(), user(), submission_id)
    submissions.situation_to_show(db(), user(), submission)
    return _result(submission, query)


@api.route("GET", "/classes")
def list_classes() -> shapes.Classes:
    """The classes that this user teaches."""
    taught = classes.of_teacher(user())
    return shapes.Classes(
        classes=[shapes.ClassEntry(id=school_class.id, name=school_class.name) for school_class in taught]
    )


def _class_result(submission: Submission) -> shapes.ClassResult:
    student = {name: getattr(submission.user, name) for name in ("username", "first_name", "last_name", "external_id")}
    return shapes.ClassResult(**_outline(submission), **student)


@api.route("GET", "/classes/<id:class_id>/results")
def class_results(class_id: int, query: shapes.Paging) -> shapes.ClassResults:
    """A class's submissions, oldest first."""
    rights.require(rights.may_teach(user(), class_id))
    with_one_more = submissions.of_class(db(), class_id, query.exercise, query.after, query.limit + 1)
    page = [_class_result(submission) for submission in with_one_more[: query.limit]]
    has_more = len(with_one_more) > query.limit
    return shapes.ClassResults(results=page, next=page[-1].id if has_more else None)
