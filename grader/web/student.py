"""The course, an exercise's page, and its results. Teachers use these pages too."""

import io
import itertools

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import classes, comments, drafts, submissions
from grader.classroom.access import Access, access
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.home import home as home_of
from grader.exercise import markup
from grader.exercise.model import Exercise
from grader.grading import source
from grader.i18n import GraderError, say
from grader.store.work import AwaitedJob, Run, Submission
from grader.web.context import (
    arrived_at,
    db,
    field,
    language,
    release_connection,
    site,
    titles,
    user,
    wait_for_verdict,
    wants_json,
)
from grader.web.drafts import issue_pass
from grader.web.forms import form_page
from grader.web.results import FORM_WAIT_SECONDS, current_access, result_fields, wait_and_answer

pages = Blueprint("student", __name__)


@pages.get("/")
def home() -> str:
    taught = classes.of_teacher(db(), user()) if user().is_teacher else []
    listing = home_of(db(), site().catalogue, user(), titles(), in_full="all" in request.args)
    return render_template("home.html", home=listing, classes=taught)


def _chosen_job(allowed: Access) -> AwaitedJob | None:
    if run_id := request.args.get("run", type=int):
        row = db().get(Run, run_id % 2**31)
        return (
            row if row and (row.user_id, row.slug) == (allowed.user.id, allowed.slug) and allowed.shows(row) else None
        )
    return next((each for each in allowed.history if each.id == request.args.get("submission", type=int)), None)


def _page(exercise: Exercise) -> str:
    allowed = current_access(exercise.slug)
    draft = drafts.latest(db(), allowed)
    release_connection()  # The first to open an exercise that was not prepared waits for its reference to run.
    try:
        blocks, fault = site().engine.statement(exercise, submissions.variant(user()), language()), None
    except GraderError as error:
        blocks, fault = (), error.text
    job = _chosen_job(allowed)
    return render_template(
        "exercise.html",
        exercise=exercise,
        blocks=blocks,
        fault=fault,
        allowed=allowed,
        code=field("code") if "code" in request.form else draft.code if draft else exercise.starter,
        can_undo=bool(draft and draft.replaced is not None),
        draft_pass=issue_pass(user(), exercise.slug),
        **(result_fields(job, allowed) if job else {}),
    )


def _wake_queue_and_answer(job: AwaitedJob, slug: str) -> ResponseReturnValue:
    """Tell the queue of a job that was just stored, and answer with its verdict or its place."""
    site().queue.wake()
    if wants_json():
        return wait_and_answer(job, slug)
    wait_for_verdict(job, FORM_WAIT_SECONDS)
    run, submission = (job.id, None) if isinstance(job, Run) else (None, job.id)
    return redirect(url_for("student.exercise", slug=slug, run=run, submission=submission, _anchor="result"))


def _replacement(exercise: Exercise, allowed: Access, action: str, argument: str) -> str:
    if action == "reset":
        return exercise.starter
    if action == "upload":
        return _uploaded()
    if action == "undo" and (draft := drafts.latest(db(), allowed)) and draft.replaced is not None:
        return draft.replaced
    earlier = {str(each.id): each for each in allowed.history}
    return earlier[argument].code if action == "restore" and argument in earlier else abort(400)


def _uploaded() -> str:
    if not request.files.get("file"):
        raise RefusedError(say("Choose a file first."))
    try:
        return source.uploaded(request.files["file"].stream)
    except GraderError as error:
        raise RefusedError(error.text) from error


def _act(exercise: Exercise) -> ResponseReturnValue:
    slug, code = exercise.slug, field("code")
    action, _, argument = (field("action") or "submit").partition(":")
    if action == "submit":
        submission = submissions.submit(
            db(), user(), exercise, code, queue_limit=site().queue_limit, received=arrived_at()
        )
        return _wake_queue_and_answer(submission, slug)
    allowed = access(db(), user(), slug)
    if action == "download":
        return send_file(io.BytesIO(code.encode()), "text/x-python", as_attachment=True, download_name=f"{slug}.py")
    if action == "run":
        replayed = int(argument) if argument.isdecimal() and len(argument) < 4 else None
        return _wake_queue_and_answer(submissions.run(db(), user(), exercise, code, replayed), slug)
    new = _replacement(exercise, allowed, action, argument)
    drafts.save(db(), user(), slug, new, replaced=code[: drafts.MAX_DRAFT])
    return {"code": new} if wants_json() else redirect(url_for("student.exercise", slug=slug, _anchor="work"))


@pages.route("/exercises/<slug>", methods=["GET", "POST"])
def exercise(slug: str) -> ResponseReturnValue:
    found = site().catalogue.find(db(), user(), slug)
    if request.method == "POST" and wants_json():
        return _act(found)
    return form_page(lambda: _page(found), lambda: _act(found))


@pages.get("/exercises/<slug>/files/<path:filename>")
def data_file(slug: str, filename: str) -> ResponseReturnValue:
    found, _ = site().catalogue.find(db(), user(), slug), current_access(slug)
    if filename not in found.data:
        raise NotFoundError
    name = filename.rpartition("/")[2]
    return send_file(io.BytesIO(found.data[filename]), "text/plain", as_attachment=True, download_name=name)


@pages.get("/exercises/<slug>/solution")
def solution(slug: str) -> str:
    found, allowed = site().catalogue.find(db(), user(), slug), current_access(slug)
    if not allowed.solution and not allowed.remarks:
        raise NotFoundError
    course = home_of(db(), site().catalogue, user(), titles()).course
    return render_template(
        "solution.html",
        exercise=found,
        solution=found.solution if allowed.solution else "",
        remarks=markup.render(found.remarks(language()), found.files) if allowed.remarks else "",
        following=dict(itertools.pairwise(course)).get(found),
    )


@pages.get("/runs/<id:job_id>/result")
def run_result(job_id: int) -> ResponseReturnValue:
    run = submissions.own_run(db(), user(), job_id)
    return wait_and_answer(run, run.slug)


@pages.get("/submissions/<id:job_id>/result")
def submission_result(job_id: int) -> ResponseReturnValue:
    found = submissions.stored(db(), user(), job_id)
    return wait_and_answer(found, found.slug)


def submission_page(found: Submission) -> str:
    allowed = access(db(), user(), found.slug)
    return render_template(
        "submission.html", comments=comments.read(db(), user(), found), **result_fields(found, allowed)
    )


@pages.get("/submissions/<id:submission_id>")
def submission(submission_id: int) -> str:
    return submission_page(submissions.visible(db(), user(), submission_id))
