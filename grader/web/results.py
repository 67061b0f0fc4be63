"""A verdict, or a place in the queue, as the exercise's page asks for it."""

import functools
from typing import Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import submissions
from grader.classroom.access import Access, access, report_for
from grader.classroom.errors import NotFoundError
from grader.grading.report import Verdict
from grader.store.work import Job, Run, State, Submission
from grader.web.context import db, language, settle, site, user

# How long a request waits for its verdict, if it is no further back than that in the queue. The first is answered soon,
# so that the student sees their place. A script then asks again; without one, the student must.
FIRST_WAIT, NEAR, WAIT, FAR = 1.0, 40, 6.0, 200
# How long the script pauses before it asks again, so that a long queue is not slowed by being looked at.
MIN_PAUSE, PAUSE_A_PLACE, MAX_PAUSE = 0.1, 0.007, 10


def current_access(slug: str) -> Access:
    current = site().catalogue.get(slug)
    return access(db(), user(), slug, current.settings.attempts if current else None)


def result_fields(job: Job, allowed: Access) -> dict[str, Any]:
    """For `result.html`. Asked of the rules each time, since they may have changed since the verdict."""
    place = submissions.place(db(), job)
    return {"job": job, "is_run": isinstance(job, Run), "report": allowed.report(job), "place": place}


@functools.lru_cache(256)
def _success(stored: str, *, reveal: bool, is_teacher: bool, _language: str) -> str:
    """Rendered once, since the students of a variant who pass mostly get the same report."""
    report = report_for(stored, reveal=reveal, is_teacher=is_teacher)
    job = Submission(state=State.DONE, verdict=Verdict.PASSED)
    return render_template("feedback/result.html", in_editor=True, job=job, is_run=False, report=report)


@functools.lru_cache(2048)
def _pending(place: int, *, is_run: bool, _language: str) -> str:
    job = Submission(state=State.PENDING)
    return render_template("feedback/result.html", in_editor=True, job=job, is_run=is_run, report=None, place=place)


def as_json(job: Job, slug: str) -> ResponseReturnValue:
    place, is_first = submissions.place(db(), job), request.method == "POST"
    if place <= (NEAR if is_first else FAR):
        settle(job, FIRST_WAIT if is_first else WAIT)
        place = submissions.place(db(), job)
    is_run = isinstance(job, Run)
    if job.state is State.PENDING:
        return {
            "result": _pending(place, is_run=is_run, _language=language()),
            "pending": url_for("student.run_result" if is_run else "student.submission_result", job_id=job.id),
            "pause": min(MAX_PAUSE, MIN_PAUSE + PAUSE_A_PLACE * place),
        }
    allowed = current_access(slug)
    if not allowed.shows(job):
        raise NotFoundError
    if job.verdict is Verdict.PASSED and not is_run:
        result = _success(job.report, reveal=allowed.reveal, is_teacher=user().is_teacher, _language=language())
    else:
        result = render_template("feedback/result.html", in_editor=True, **result_fields(job, allowed))
    return {
        "result": result,
        "terms": render_template("terms.html", allowed=allowed),
        "history": render_template("history.html", allowed=allowed),
        "pending": None,
    }
