"""A verdict, or a place in the queue, as the exercise's page asks for it."""

from typing import Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import submissions
from grader.classroom.access import Access, access
from grader.classroom.errors import NotFoundError
from grader.store.work import AwaitedJob, Run, State
from grader.web.context import db, settle, site, user

# How long a request waits for its verdict, if it is no further back than that in the queue. The first is answered soon,
# so that the student sees their place. A script then asks again; without one, the student must.
FIRST_WAIT, NEAR, WAIT, FAR = 1.0, 40, 6.0, 200
# How long the script pauses before it asks again, so that a long queue is not slowed by being looked at.
MIN_PAUSE, PAUSE_A_PLACE, MAX_PAUSE = 0.1, 0.007, 10


def current_access(slug: str) -> Access:
    current = site().catalogue.get(db(), slug)
    return access(db(), user(), slug, current.settings.attempts if current else None)


def result_fields(job: AwaitedJob, allowed: Access) -> dict[str, Any]:
    """For `result.html`. Asked of the rules each time, since they may have changed since the verdict."""
    place = submissions.place(db(), job)
    return {"job": job, "is_run": isinstance(job, Run), "report": allowed.report(job), "place": place}


def as_json(job: AwaitedJob, slug: str) -> ResponseReturnValue:
    """Wait a moment for a job's verdict. Answer with it, or else with the job's place and when to ask again."""
    is_first_request = request.method == "POST"
    if submissions.place(db(), job) <= (NEAR if is_first_request else FAR):
        settle(job, FIRST_WAIT if is_first_request else WAIT)
    if job.state is State.PENDING:
        return _still_waiting(job)
    allowed = current_access(slug)
    if not allowed.shows(job):
        raise NotFoundError
    return {
        "result": render_template("feedback/result.html", in_editor=True, **result_fields(job, allowed)),
        "terms": render_template("terms.html", allowed=allowed),
        "history": render_template("history.html", allowed=allowed),
        "pending": None,
    }


def _still_waiting(job: AwaitedJob) -> ResponseReturnValue:
    place = submissions.place(db(), job)
    is_run = isinstance(job, Run)
    result = render_template("feedback/result.html", in_editor=True, job=job, is_run=is_run, report=None, place=place)
    return {
        "result": result,
        "pending": url_for("student.run_result" if is_run else "student.submission_result", job_id=job.id),
        "pause": min(MAX_PAUSE, MIN_PAUSE + PAUSE_A_PLACE * place),
    }
