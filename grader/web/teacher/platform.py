"""A class's course on a platform: its list of students, and the marks that go back to it."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import form_values
from grader.classroom.errors import NotFoundError
from grader.classroom.platforms import courses, deliveries, members, tries
from grader.i18n import say
from grader.web.context import db, tell, user
from grader.web.forms import answer, forms_page
from grader.web.teacher.blueprint import pages, taught

_MEMBER_FIELD = "member:"
_NEW_ACCOUNT = "new"


def _choices() -> dict[str, int | None]:
    """Return the student chosen for each member, or none for a new account. Those left undecided are not in it."""
    choices = {}
    for name, typed in request.form.items():
        student_id = form_values.row_id(typed)
        if name.startswith(_MEMBER_FIELD) and (student_id or typed == _NEW_ACCOUNT):
            choices[name.removeprefix(_MEMBER_FIELD)] = student_id
    return choices


@pages.route("/classes/<id:class_id>/platform", methods=["GET", "POST"])
def platform(class_id: int) -> ResponseReturnValue:
    school_class = taught(class_id)
    course = courses.of_class(db(), class_id)
    if not course:
        raise NotFoundError

    def show() -> str:
        outsiders = members.outsiders(db(), course)
        undecided = [member for member in members.of_course(db(), course) if not member.user_id]
        return render_template(
            "teacher/platform.html",
            school_class=school_class,
            course=course,
            outsiders=outsiders,
            twins=members.likely_twins(db(), course),
            undecided={member: members.namesakes_among(outsiders, member.name) for member in undecided},
            columns=deliveries.by_column(db(), course),
        )

    def hurry(*, sent_too: bool) -> ResponseReturnValue:
        tries.hurry(db(), course, sent_too=sent_too)
        tell(say("The list is being read and the marks sent. Reload this page in a moment."))
        return redirect(request.path)

    def stop() -> ResponseReturnValue:
        courses.stop_following(db(), user(), course, answer())
        tell(say("Saved."))
        return redirect(url_for("teacher.overview", class_id=class_id))

    return forms_page(
        show,
        hurry=lambda: hurry(sent_too=False),
        send_all=lambda: hurry(sent_too=True),
        stop=stop,
        settle=lambda: members.settle(db(), user(), course, _choices()),
    )
