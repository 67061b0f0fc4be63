"""A class: its progress, its join code and its settings."""

import segno
from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import accounts, assignments, class_tasks, classes, personal_data, progress, regrades
from grader.i18n import say
from grader.web.context import db, field, tell, titles, user
from grader.web.forms import forms_page
from grader.web.teacher import tasks
from grader.web.teacher.blueprint import address, pages, taught

# A year has too many exercises for one table, so it shows the latest unless all are asked for.
MAX_COLUMNS = 20


@pages.post("/classes")
def create_class() -> ResponseReturnValue:
    return redirect(url_for("teacher.overview", class_id=classes.create(db(), user(), field("name")).id))


@pages.get("/classes/<id:class_id>")
def overview(class_id: int) -> str:
    school_class = taught(class_id)
    students, assigned = classes.students(db(), school_class), assignments.of_class(db(), class_id)
    used = progress.exercises_used(db(), students, assigned)
    shown = set(used if "all" in request.args else used[:MAX_COLUMNS])
    offered = titles()
    return render_template(
        "teacher/overview.html",
        school_class=school_class,
        address=address(),
        students=students,
        assigned=assigned[::-1],
        regrades=regrades.of_class(db(), school_class),
        slugs=[*(slug for slug in offered if slug in shown), *sorted(shown - offered.keys())],
        used=set(used),
        progress=progress.table(db(), students, shown),
        offered=offered,
    )


@pages.route("/classes/<id:class_id>/code", methods=["GET", "POST"])
def join_code(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)

    def show() -> str:
        link = address() + url_for("auth.join", code=school_class.join_code)
        picture = segno.make_qr(link).svg_data_uri(scale=10, light="white")
        return render_template("teacher/code.html", school_class=school_class, address=address(), picture=picture)

    return forms_page(
        show,
        renew=lambda: classes.set_joining(db(), school_class, is_open=True),
        close=lambda: classes.set_joining(db(), school_class, is_open=False),
    )


@pages.route("/classes/<id:class_id>/settings", methods=["GET", "POST"])
def settings(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)

    def show(invitation: str | None = None) -> str:
        return render_template(
            "teacher/settings.html",
            school_class=school_class,
            zones=classes.zones(),
            retentions=personal_data.RETENTIONS,
            erased_at=personal_data.erased_at(db(), school_class),
            invitation=invitation,
        )

    def save() -> None:
        reveal, free_practice = "reveal" in request.form, "free_practice" in request.form
        classes.configure(db(), school_class, field("name"), field("zone"), reveal=reveal, free_practice=free_practice)

    def unshare() -> ResponseReturnValue | None:
        classes.unshare(db(), school_class, field("colleague"))
        return None if user() in school_class.teachers else redirect(url_for("student.home"))

    def erase() -> ResponseReturnValue:
        personal_data.erase(db(), school_class, field("confirmation"))
        tell(say("Erased."))
        return redirect(url_for("student.home"))

    return forms_page(
        show,
        save=save,
        share=lambda: classes.share(db(), school_class, field("username")),
        unshare=unshare,
        invite=lambda: show(address() + url_for("auth.welcome", token=accounts.invite(db(), class_id=class_id))),
        invite_alone=lambda: show(address() + url_for("auth.welcome", token=accounts.invite(db()))),
        retain=lambda: personal_data.set_retention(db(), school_class, field("months")),
        archive=lambda: classes.set_archived(db(), school_class, is_archived=True),
        restore=lambda: classes.set_archived(db(), school_class, is_archived=False),
        erase=erase,
    )


@pages.get("/classes/<id:class_id>/data")
def class_data(class_id: int) -> ResponseReturnValue:
    task = class_tasks.ask_data(db(), taught(class_id))
    is_done = tasks.wait_a_moment(task)
    return redirect(url_for("teacher.task_zip" if is_done else "teacher.task", task_id=task.id))
