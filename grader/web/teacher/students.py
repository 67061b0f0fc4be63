"""Students' accounts."""

from collections.abc import Sequence

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import class_tasks, rights
from grader.classroom.errors import RefusedError
from grader.classroom.insight import progress
from grader.classroom.people import accounts, classes, enrolments, transfers
from grader.classroom.privacy import erasure, export
from grader.classroom.roster import matching
from grader.classroom.sign_on import identities
from grader.i18n import say
from grader.store.people import IdentityKind, SchoolClass, User
from grader.web import wrong_tries
from grader.web.context import db, field, tell, user
from grader.web.forms import answer, forms_page, id_argument, id_field
from grader.web.teacher import tasks
from grader.web.teacher.blueprint import download, pages, taught


def give_slips(school_class: SchoolClass, students: Sequence[User]) -> ResponseReturnValue:
    """Give these students new passwords, and lead to the page that prints them."""
    return tasks.go_to(class_tasks.ask_slips(db(), school_class, students, tasks.login_key()))


@pages.route("/classes/<id:class_id>/students", methods=["GET", "POST"])
def students(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)
    class_enrolments = enrolments.of_class(db(), class_id, with_identities=True)
    present = [enrolment.user for enrolment in class_enrolments if not enrolment.archived_at]
    linked_ids = identities.ids_of_linked(db(), present)  # Those sign on, and need no slip.
    never_seen = [
        student
        for student in present
        if not student.active_at and student.id not in linked_ids and rights.may_change_account(user(), student)
    ]

    def show() -> str:
        return render_template(
            "teacher/students.html",
            school_class=school_class,
            enrolments=class_enrolments,
            never_seen=never_seen,
            locked=[student for student in present if wrong_tries.minutes_locked(student)],
        )

    return forms_page(show, slips=lambda: give_slips(school_class, never_seen))


@pages.route("/students/<id:student_id>", methods=["GET", "POST"], endpoint="student")
def student_page(student_id: int) -> ResponseReturnValue:
    enrolment = enrolments.seen_by(db(), user(), student_id, id_argument("class"))
    student, school_class = enrolment.user, enrolment.school_class

    def show() -> str:
        present_in = [theirs.class_id for theirs in student.enrolments if not theirs.archived_at]
        return render_template(
            "teacher/student.html",
            school_class=school_class,
            student=student,
            enrolment=enrolment,
            sign_ons=identities.of_user(db(), student),
            progress=progress.of_student(db(), user(), student),
            minutes_locked=wrong_tries.minutes_locked(student),
            other_classes=[
                taught for taught in classes.of_teacher(user()) if taught.id not in (school_class.id, *present_in)
            ],
            other_students=[
                known for known in matching.candidates(db(), user(), school_class.id) if known.student is not student
            ],
        )

    def require_change_right() -> None:
        rights.require(not enrolment.has_left)
        if not rights.may_change_account(user(), student):
            raise RefusedError(accounts.not_yours_to_change(student))

    def rename() -> None:
        require_change_right()
        typed = {kind: field(kind) for kind in IdentityKind if kind in request.form}
        accounts.rename(db(), student, field("first_name"), field("last_name"), typed)

    def give_password() -> ResponseReturnValue:
        require_change_right()
        return give_slips(school_class, [student])

    def unlock() -> None:
        require_change_right()
        wrong_tries.unlock(student)

    def unlink() -> None:
        require_change_right()
        identities.unlink(db(), student, field("issuer"), field("subject"), kept_login=None)

    def add() -> None:
        require_change_right()
        enrolments.add_to_class(db(), user(), student, id_field("target") or 0)

    def move() -> ResponseReturnValue:
        target_id = id_field("target") or 0
        transfers.move(db(), user(), enrolment, target_id, answer())
        tell(say("Saved."))
        return redirect(url_for("teacher.student", student_id=student_id, **{"class": target_id}))  # type: ignore[arg-type]

    def merge() -> None:
        absorbed_id = id_field("absorbed")
        if not absorbed_id:
            raise RefusedError(say("Choose the other account."))
        transfers.merge(db(), user(), student, enrolments.seen_by(db(), user(), absorbed_id).user, answer())

    def erase() -> ResponseReturnValue:
        erasure.erase_student(db(), user(), student, field("confirmation"))
        tell(say("Erased."))
        return redirect(url_for("teacher.students", class_id=school_class.id))

    return forms_page(
        show,
        rename=rename,
        password=give_password,
        unlock=unlock,
        unlink=unlink,
        add=add,
        move=move,
        merge=merge,
        archive=lambda: enrolments.set_archived(db(), enrolment, is_archived=True),
        restore=lambda: enrolments.set_archived(db(), enrolment, is_archived=False),
        erase=erase,
    )


@pages.get("/students/<id:student_id>/data")
def student_data(student_id: int) -> Response:
    student = enrolments.seen_by(db(), user(), student_id).user
    return download(export.as_zip(db(), [student], rights.ids_of_classes_taught(user())), student.username, "zip")
