"""Grading again after an exercise is fixed."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import regrades
from grader.i18n import say
from grader.web.context import db, field, release_connection, site, tell, user
from grader.web.forms import forms_page
from grader.web.teacher.blueprint import pages, taught


@pages.post("/classes/<id:class_id>/regrades")
def start_regrade(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)
    release_connection()  # Reading the folders takes one of its own.
    for problem in site().catalogue.read_folders():
        tell(problem, "warn")
    started = regrades.start(db(), school_class, site().catalogue.find(db(), user(), field("slug")))
    site().queue.wake()
    return redirect(url_for("teacher.regrade", regrade_id=started.id))


@pages.route("/regrades/<id:regrade_id>", methods=["GET", "POST"])
def regrade(regrade_id: int) -> ResponseReturnValue:
    found = regrades.taught(db(), user(), regrade_id)
    school_class = taught(found.class_id)

    def show() -> str:
        preview = regrades.preview(db(), found)
        return render_template("teacher/regrade.html", school_class=school_class, regrade=found, preview=preview)

    def apply() -> ResponseReturnValue:
        regrades.apply(db(), user(), found)
        tell(say("The new results are applied."))
        return redirect(url_for("teacher.gradebook", class_id=school_class.id))

    def drop() -> ResponseReturnValue:
        regrades.drop(db(), found)
        return redirect(url_for("teacher.overview", class_id=school_class.id))

    return forms_page(show, apply=apply, drop=drop)
