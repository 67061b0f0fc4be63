"""Reading students' code: one student's attempts, and programs that are alike."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import access, assignments, class_tasks, classes, comments, drafts, review, submissions
from grader.classroom.errors import NotFoundError
from grader.web.context import db, field, release_connection, site, user, wait_for_verdict
from grader.web.forms import forms_page
from grader.web.student import submission_page
from grader.web.teacher import tasks
from grader.web.teacher.blueprint import pages
from grader.web.teacher.marks import book


@pages.get("/students/<id:student_id>/exercises/<slug>")
def attempts(student_id: int, slug: str) -> str:
    student, exercise = classes.student_of(db(), user(), student_id), site().catalogue.get(db(), slug)
    timed = [each for each in assignments.holding(db(), student, slug) if each.deadline]
    return render_template(
        "teacher/attempts.html",
        school_class=student.school_class,
        student=student,
        slug=slug,
        timeline=review.timeline(exercise.starter if exercise else "", access.history(db(), student, slug)),
        drafts=[(each, draft) for each in timed if (draft := drafts.at_deadline(db(), each, student, slug))],
    )


@pages.post("/submissions/<id:submission_id>")
def act_on_submission(submission_id: int) -> ResponseReturnValue:
    submission = submissions.visible(db(), user(), submission_id)

    def retry() -> ResponseReturnValue:
        release_connection()  # Reading the folders takes one of its own.
        site().catalogue.read_folders()
        submissions.retry(db(), site().catalogue, submission)
        site().queue.wake()
        wait_for_verdict(submission, 5)
        return redirect(url_for("student.submission", submission_id=submission_id))

    return forms_page(
        lambda: submission_page(submission),
        comment=lambda: comments.add(db(), user(), submission, field("line"), field("text")),
        uncomment=lambda: comments.remove(db(), submission, field("comment")),
        retry=retry,
    )


@pages.get("/assignments/<id:assignment_id>/similar/<slug>")
def similar(assignment_id: int, slug: str) -> ResponseReturnValue:
    assignment = assignments.taught(db(), user(), assignment_id)
    if slug not in assignment.slugs:
        raise NotFoundError
    marks = book(assignment.school_class, [assignment]).marks.values()
    kept_ids = [kept.id for mark in marks if (kept := mark.results[slug].kept)]
    return tasks.go_to(class_tasks.ask_similarity(db(), assignment, slug, kept_ids))
