"""Students' accounts."""

from collections.abc import Sequence

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import class_tasks, classes, personal_data, progress
from grader.i18n import say
from grader.store.people import SchoolClass, User
from grader.web.context import db, field, tell, user
from grader.web.forms import forms_page
from grader.web.teacher import tasks
from grader.web.teacher.blueprint import download, pages, taught


def slips(school_class: SchoolClass, students: Sequence[User]) -> ResponseReturnValue:
    """Give these students new passwords, and lead to the page that prints them."""
    return tasks.go_to(class_tasks.ask_slips(db(), school_class, students, tasks.login_key()))


@pages.route("/classes/<id:class_id>/students", methods=["GET", "POST"])
def students(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)
    found = classes.students(db(), school_class, archived_too=True)
    unseen = [each for each in found if not each.active_at and not each.archived_at]
    return forms_page(
        lambda: render_template("teacher/students.html", school_class=school_class, students=found, unseen=unseen),
        slips=lambda: slips(school_class, unseen),
    )


@pages.route("/students/<id:student_id>", methods=["GET", "POST"])
def student(student_id: int) -> ResponseReturnValue:
    found = classes.student_of(db(), user(), student_id)
    school_class = taught(found.class_id)

    def show() -> str:
        return render_template(
            "teacher/student.html",
            school_class=school_class,
            student=found,
            done={slug: each for (_, slug), each in progress.table(db(), [found]).items()},
            others=[each for each in classes.of_teacher(db(), user()) if each is not school_class],
        )

    def erase() -> ResponseReturnValue:
        personal_data.erase(db(), found, field("confirmation"))
        tell(say("Erased."))
        return redirect(url_for("teacher.students", class_id=school_class.id))

    return forms_page(
        show,
        rename=lambda: classes.rename(db(), found, field("first_name"), field("last_name"), field("external_id")),
        password=lambda: slips(school_class, [found]),
        move=lambda: classes.move(db(), found, taught(request.form.get("target", 0, int) % 2**31)),
        archive=lambda: classes.set_archived(db(), found, is_archived=True),
        restore=lambda: classes.set_archived(db(), found, is_archived=False),
        erase=erase,
    )


@pages.get("/students/<id:student_id>/data")
def student_data(student_id: int) -> Response:
    found = classes.student_of(db(), user(), student_id)
    return download(personal_data.export(db(), [found]), found.username, "zip")
