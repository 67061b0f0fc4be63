"""A verdict, or a place in the queue, as the exercise's page asks for it."""

from typing import Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import submissions
from grader.classroom.access import Access, access
from grader.classroom.errors import NotFoundError
from grader.store.work import AwaitedJob, Run, State
from grader.web.context import db, site, user, wait_for_verdict

# How long a request waits for its verdict. The script's first is answered soon, so that the student sees their place in
# the queue. Its later ones wait long, since a long queue would be slowed by being asked often.
FIRST_WAIT_SECONDS = 2.0
LATER_WAIT_SECONDS = 20.0
# Without the script, the form's own request waits this long, and then the student must ask again.
FORM_WAIT_SECONDS = 6.0
# How long the script pauses before it asks again.
PAUSE_SECONDS = 0.1


def current_access(slug: str) -> Access:
    current = site().catalogue.get(db(), slug)
    return access(db(), user(), slug, current.settings.attempts if current else None)


def result_fields(job: AwaitedJob, allowed: Access) -> dict[str, Any]:
    """For `result.html`. Asked of the rules each time, since they may have changed since the verdict."""
    place = submissions.place(db(), job)
    return {"job": job, "is_run": isinstance(job, Run), "report": allowed.report(job), "place": place}


def wait_and_answer(job: AwaitedJob, slug: str) -> ResponseReturnValue:
    """Wait a moment for a job's verdict. Answer with it, or else with the job's place and when to ask again."""
    is_first_request = request.method == "POST"
    wait_for_verdict(job, FIRST_WAIT_SECONDS if is_first_request else LATER_WAIT_SECONDS)
    if job.state is State.PENDING:
        return _still_waiting(job)
    allowed = current_access(slug)
    if not allowed.shows(job):
        raise NotFoundError
    return {
        "result": render_template("feedback/result.html", in_editor=True, **result_fields(job, allowed)),
        "terms": render_template("terms.html", allowed=allowed) if allowed.terms else "",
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
        "pause": PAUSE_SECONDS,
    }
