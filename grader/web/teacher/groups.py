"""The groups of a class."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from grader.classroom.people import enrolments, groups
from grader.web.context import db, field, user
from grader.web.forms import answer, forms_page, id_field
from grader.web.teacher.blueprint import pages, taught


@pages.route("/classes/<id:class_id>/groups", methods=["GET", "POST"], endpoint="groups")
def class_groups(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)

    def show() -> str:
        return render_template(
            "teacher/groups.html",
            school_class=school_class,
            groups=groups.of_class(db(), class_id),
            students=enrolments.students(db(), class_id),
        )

    def set_members() -> None:
        """Apply only the boxes that were changed in this page, so that it undoes nothing that another tab did."""
        ticked, ticked_at_first = set(request.form.getlist("member")), set(request.form.getlist("was_member"))
        students = enrolments.students(db(), class_id)
        wanted = {
            (group.id, student.id): box in ticked
            for group in groups.of_class(db(), class_id)
            for student in students
            if ((box := f"{group.id}:{student.id}") in ticked) != (box in ticked_at_first)
        }
        groups.set_members(db(), user(), class_id, wanted, answer())

    return forms_page(
        show,
        create=lambda: groups.create(db(), class_id, field("name")),
        rename=lambda: groups.rename(db(), class_id, id_field("renamed"), field("new_name")),
        remove=lambda: groups.remove(db(), class_id, id_field("group")),
        members=set_members,
    )
