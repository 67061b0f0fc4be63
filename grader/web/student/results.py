"""A verdict, or a place in the queue, as the exercise's page asks for it."""

from typing import Any

from flask import render_template, request, url_for

from grader.classroom import rights
from grader.classroom.work import hand_marked, queue, workspace
from grader.classroom.work.workspace import FREE_PRACTICE, Workspace
from grader.grading.report import Report, Verdict
from grader.store.work import AwaitedJob, Run, State, Submission
from grader.web import drafts as saving
from grader.web.context import db, user, wait_for_verdict
from grader.web.student.blueprint import enter

# How long a request waits for its verdict. The script's first is answered soon, so that the student sees their place in
# the queue. Its later ones wait long, since a long queue would be slowed by being asked often.
FIRST_WAIT_SECONDS = 2.0
LATER_WAIT_SECONDS = 20.0
# Without the script, the form's own request waits this long, and then the student must ask again.
FORM_WAIT_SECONDS = 6.0
# How long the script pauses before it asks again.
PAUSE_SECONDS = 0.1


def address_of(job: AwaitedJob, console_id: int | None = None) -> str:
    """Return the address of the exercise's page with a job's result on it, and perhaps a console."""
    run_id, submission_id = (job.id, None) if isinstance(job, Run) else (None, job.id)
    return url_for(
        "student.exercise",
        slug=job.slug,
        assignment=job.assignment_id,
        run=run_id,
        submission=submission_id,
        console=console_id,
    )


def job_fields(job: AwaitedJob, report: Report | None) -> dict[str, Any]:
    """Return what `result.html` needs, given what `workspace.report_for` lets the user see."""
    return {
        "job": job,
        "is_run": isinstance(job, Run),
        "is_held": workspace.is_held(user(), job),
        "report": report,
        "hand_marked": hand_marked.of_job(db(), user(), job) if report else None,
        "place_in_queue": queue.place(db(), job),
    }


def fields_in(place: Workspace, job: AwaitedJob) -> dict[str, Any]:
    """Return `job_fields` in a workspace. The rights are asked each time, as they may change after a verdict.

    For a teacher, this page is a preview of a student's. The page of each submission has its whole report.
    """
    report = workspace.report_for(place.situation, job, place.exercise)
    if report and user().is_teacher:
        report = report.for_student(reveal=True, right_answers=report.verdict is Verdict.PASSED)
    return job_fields(job, report)


def workspace_fields(place: Workspace) -> dict[str, Any]:
    """Return what `terms.html` and `history.html` need."""
    return {"place": place, "earned": workspace.result_in(db(), place)}


def wait_and_answer(job: AwaitedJob) -> dict[str, Any]:
    """Wait a moment for a job's verdict. Answer with it, or else with the job's place and when to ask again."""
    is_first_request = request.method == "POST"
    if not workspace.is_held(user(), job):
        wait_for_verdict(job, FIRST_WAIT_SECONDS if is_first_request else LATER_WAIT_SECONDS)
        if job.state is State.PENDING:
            return _still_waiting(job)
    place = enter(job.slug, job.assignment_id or FREE_PRACTICE)
    rights.require(place.shows(job) or (isinstance(job, Submission) and rights.may_review(db(), user(), job)))
    fields = workspace_fields(place)
    return terms_answer(fields) | {
        "history": render_template("history.html", **fields),
        "result": render_template("feedback/result.html", in_editor=True, **fields_in(place, job)),
        "address": address_of(job),
        "pending": None,
    }


def terms_answer(fields: dict[str, Any]) -> dict[str, Any]:
    """Return what the exercise's page needs to follow its terms, from its `workspace_fields`."""
    place = fields["place"]
    return {
        "terms": render_template("terms.html", **fields),
        # Practice may have been set since the page was opened, and the page then goes on in it.
        "assignment": place.assignment_id or FREE_PRACTICE,
        "pass": saving.pass_for_program(place),
    }


def _still_waiting(job: AwaitedJob) -> dict[str, Any]:
    is_run = isinstance(job, Run)
    return {
        "result": render_template("feedback/result.html", in_editor=True, **job_fields(job, None)),
        "address": address_of(job),
        "pending": url_for("student.run_result" if is_run else "student.submission_result", job_id=job.id),
        "pause": PAUSE_SECONDS,
    }
