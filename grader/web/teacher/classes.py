"""A class: its progress, its join code and its settings."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import class_tasks, rights
from grader.classroom.assignments import finding
from grader.classroom.insight import progress
from grader.classroom.marks import regrades
from grader.classroom.people import classes, colleagues, enrolments, invitations
from grader.classroom.privacy import erasure, retention
from grader.i18n import say
from grader.web import logins, once
from grader.web.context import address, db, field, tell, titles, user
from grader.web.forms import answer, form_page, forms_page
from grader.web.student.home import home
from grader.web.teacher import tasks
from grader.web.teacher.blueprint import pages, taught

# A year has too many exercises for one table, so it shows the latest unless all are asked for.
MAX_COLUMNS = 20


@pages.post("/classes")
def create_class() -> ResponseReturnValue:
    def create() -> ResponseReturnValue:
        return redirect(url_for("teacher.overview", class_id=classes.create(db(), user(), field("name")).id))

    return form_page(home, create)


@pages.post("/classes/<id:class_id>/offer")
def answer_offer(class_id: int) -> ResponseReturnValue:
    def accept() -> ResponseReturnValue:
        colleagues.answer_offer(db(), user(), class_id, accepts=True)
        return redirect(url_for("teacher.overview", class_id=class_id))

    def decline() -> ResponseReturnValue:
        colleagues.answer_offer(db(), user(), class_id, accepts=False)
        return redirect(url_for("student.home"))

    return forms_page(home, accept=accept, decline=decline)


@pages.get("/classes/<id:class_id>")
def overview(class_id: int) -> str:
    school_class = taught(class_id)
    students = enrolments.students(db(), class_id)
    assigned = finding.of_class(db(), class_id)
    used = progress.exercises_used(db(), class_id, students, assigned)
    shown = set(used if "all" in request.args else used[:MAX_COLUMNS])
    offered = titles()
    return render_template(
        "teacher/overview.html",
        school_class=school_class,
        address=address(),
        students=students,
        assigned=assigned[::-1],
        regrades=regrades.of_class(db(), class_id),
        slugs=[*(slug for slug in offered if slug in shown), *sorted(shown - offered.keys())],
        used=set(used),
        progress=progress.of_class(db(), class_id, students, shown),
        offered=offered,
    )


@pages.route("/classes/<id:class_id>/code", methods=["GET", "POST"])
def join_code(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)

    def show() -> str:
        import segno  # A server need not hold it until a code is projected.

        link = address() + url_for("auth.join", code=school_class.join_code)
        picture = segno.make_qr(link).svg_data_uri(scale=10, light="white")
        return render_template("teacher/code.html", school_class=school_class, address=address(), picture=picture)

    return forms_page(
        show,
        renew=lambda: classes.set_joining(db(), school_class, is_open=True),
        close=lambda: classes.set_joining(db(), school_class, is_open=False),
    )


def _invitation_link() -> str | None:
    """Return the link that this login has just made, if the address names one that is still good."""
    token = logins.link_token("invitation", request.args.get("made", ""))
    return address() + url_for("auth.welcome", token=token) if invitations.find(db(), token) else None


@pages.route("/classes/<id:class_id>/settings", methods=["GET", "POST"])
def settings(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)

    def show() -> str:
        return render_template(
            "teacher/settings.html",
            school_class=school_class,
            teachers=colleagues.of_class(db(), class_id),
            zones=classes.zones(),
            retentions=retention.RETENTIONS,
            erased_at=retention.erased_at(db(), school_class),
            invitation=_invitation_link(),
        )

    def save() -> None:
        reveal = "reveal" in request.form
        free_practice = "free_practice" in request.form
        classes.configure(db(), school_class, field("name"), field("zone"), reveal=reveal, free_practice=free_practice)

    def invite(*, shares_class: bool) -> ResponseReturnValue:
        rights.require(not shares_class or rights.may_govern(user(), class_id))
        key = once.new_key()
        invitations.invite(
            db(), class_id=class_id if shares_class else None, token=logins.link_token("invitation", key)
        )
        return redirect(url_for("teacher.settings", class_id=class_id, made=key))

    def share() -> ResponseReturnValue:
        colleagues.offer(db(), user(), class_id, field("username"))
        tell(say("The class is offered. Your colleague accepts it on their home page."))
        return redirect(request.path)

    def unshare() -> ResponseReturnValue | None:
        colleagues.remove(db(), user(), class_id, field("colleague"), answer())
        return None if rights.may_teach(user(), class_id) else redirect(url_for("student.home"))

    def erase() -> ResponseReturnValue:
        erasure.erase_own_class(db(), user(), school_class, field("confirmation"))
        tell(say("Erased."))
        return redirect(url_for("student.home"))

    return forms_page(
        show,
        save=save,
        share=share,
        unshare=unshare,
        hand_over=lambda: colleagues.hand_over(db(), user(), class_id, field("colleague"), answer()),
        invite=lambda: invite(shares_class=True),
        invite_alone=lambda: invite(shares_class=False),
        retain=lambda: retention.configure(db(), user(), school_class, field("months")),
        archive=lambda: classes.set_archived(db(), user(), school_class, is_archived=True),
        restore=lambda: classes.set_archived(db(), user(), school_class, is_archived=False),
        erase=erase,
    )


@pages.get("/classes/<id:class_id>/data")
def class_data(class_id: int) -> ResponseReturnValue:
    task = class_tasks.ask_data(db(), taught(class_id))
    is_done = tasks.wait_a_moment(task)
    return redirect(url_for("teacher.task_zip" if is_done else "teacher.task", task_id=task.id))
