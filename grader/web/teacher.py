"""A teacher's classes, and the work of their students."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import classes, progress, submissions
from grader.classroom.errors import NotFoundError
from grader.i18n import say
from grader.web.context import db, field, site, tell, user

pages = Blueprint("teacher", __name__)


@pages.before_request
def _teachers_only() -> None:
    if not user().is_teacher:
        raise NotFoundError


@pages.post("/classes")
def create_class() -> ResponseReturnValue:
    return redirect(url_for("teacher.overview", class_id=classes.create(db(), user(), field("name")).id))


@pages.get("/classes/<id:class_id>")
def overview(class_id: int) -> str:
    school_class = classes.taught(db(), user(), class_id)
    students = classes.students(db(), school_class)
    return render_template(
        "teacher/overview.html",
        school_class=school_class,
        students=students,
        exercises=list(site().catalogue.offered.values()),
        table=progress.table(db(), students),
    )


@pages.post("/classes/<id:class_id>/settings")
def settings(class_id: int) -> ResponseReturnValue:
    classes.configure(db(), classes.taught(db(), user(), class_id), field("name"), "reveal" in request.form)
    tell(say("Saved."))
    return redirect(url_for("teacher.overview", class_id=class_id))


@pages.get("/students/<id:student_id>/<slug>")
def attempts(student_id: int, slug: str) -> str:
    student = classes.student_of(db(), user(), student_id)
    history = submissions.history(db(), student, slug)
    return render_template("teacher/attempts.html", student=student, slug=slug, history=history)


@pages.post("/submissions/<id:submission_id>/retry")
def retry(submission_id: int) -> ResponseReturnValue:
    submission = submissions.visible(db(), user(), submission_id)
    site().catalogue.read_folders()
    submissions.retry(db(), site().catalogue, submission)
    site().queue.wake()
    site().queue.wait(submission, 5)
    return redirect(url_for("student.submission", submission_id=submission_id))
