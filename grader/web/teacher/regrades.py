"""Grading again after an exercise is fixed."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.marks import regrades
from grader.i18n import say
from grader.web.context import db, field, site, tell, user
from grader.web.forms import form_page, forms_page
from grader.web.teacher.blueprint import pages, taught
from grader.web.teacher.classes import overview


@pages.post("/classes/<id:class_id>/regrades")
def start_regrade(class_id: int) -> ResponseReturnValue:
    rights.require(rights.may_teach(user(), class_id))

    def start() -> ResponseReturnValue:
        catalogue, slug = site().catalogue, field("slug")
        if not slug:
            raise RefusedError(say("Choose the exercise to grade again."))
        exercise = catalogue.get(db(), slug) if catalogue.offers_to_try(db(), user(), slug) else None
        if not exercise:
            raise NotFoundError
        started = regrades.start(db(), class_id, exercise)
        site().queue.wake()
        return redirect(url_for("teacher.regrade", regrade_id=started.id))

    return form_page(lambda: overview(class_id), start)


@pages.route("/regrades/<id:regrade_id>", methods=["GET", "POST"])
def regrade(regrade_id: int) -> ResponseReturnValue:
    waiting = regrades.taught(db(), user(), regrade_id)
    school_class = taught(waiting.class_id)

    def show() -> str:
        preview = regrades.preview(db(), waiting)
        return render_template("teacher/regrade.html", school_class=school_class, regrade=waiting, preview=preview)

    def apply() -> ResponseReturnValue:
        if regrades.add_latecomers(db(), waiting):
            site().queue.wake()
            tell(say("More work was submitted meanwhile. Nothing was applied: look at the changes again."), "warn")
            return redirect(request.path)
        regrades.apply(db(), user(), waiting)
        tell(say("The new results are applied."))
        return redirect(url_for("teacher.gradebook", class_id=school_class.id))

    def drop() -> ResponseReturnValue:
        regrades.drop(db(), waiting)
        return redirect(url_for("teacher.overview", class_id=school_class.id))

    return forms_page(show, apply=apply, drop=drop)
