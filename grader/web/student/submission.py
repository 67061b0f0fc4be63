"""The page of a submission, and the results that the exercise's page waits for."""

from flask import render_template
from flask.typing import ResponseReturnValue

from grader.classroom import rights
from grader.classroom.marks import computing
from grader.classroom.people import enrolments
from grader.classroom.work import comments, submissions
from grader.store.assignments import Assignment
from grader.store.work import Submission
from grader.web.context import db, site, user
from grader.web.student import results
from grader.web.student.blueprint import pages


@pages.get("/runs/<id:job_id>/result")
def run_result(job_id: int) -> ResponseReturnValue:
    return results.wait_and_answer(submissions.own_run(db(), user(), job_id))


@pages.get("/submissions/<id:job_id>/result")
def submission_result(job_id: int) -> ResponseReturnValue:
    return results.wait_and_answer(submissions.stored(db(), user(), job_id))


def submission_page(shown: Submission) -> str:
    situation = submissions.situation_to_show(db(), user(), shown)
    assignment = db().get(Assignment, shown.assignment_id) if shown.assignment_id else None
    if shown.user_id == user().id:
        enrolment = None
        school_class = next(iter(rights.classes_attended(user())), None)
    else:
        enrolment = enrolments.seen_by(db(), user(), shown.user_id, assignment.class_id if assignment else None)
        school_class = enrolment.school_class
    return render_template(
        "submission.html",
        school_class=assignment.school_class if assignment else school_class,
        mark=computing.mark_of(db(), assignment, shown.user) if assignment else None,
        comments=comments.read(db(), user(), shown),
        is_out_of_reach=enrolment is not None and not comments.can_reach_author(db(), shown),
        **results.job_fields(shown, submissions.report_to_show(db(), site().catalogue, situation, shown)),
    )


@pages.get("/submissions/<id:submission_id>")
def submission(submission_id: int) -> str:
    return submission_page(submissions.stored(db(), user(), submission_id))
