"""The arrival from a platform: a student goes to their work, and a teacher sets the course up or sees its results."""

from collections.abc import Callable

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import locking, rights
from grader.classroom.assignments import finding
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.insight import home
from grader.classroom.people import accounts, classes
from grader.classroom.platforms import courses, members, registrations
from grader.classroom.sign_on import arrivals, identities
from grader.i18n import Text, say
from grader.protocols.lti import CourseRole, Launch
from grader.store.assignments import Assignment
from grader.store.people import SchoolClass, User
from grader.store.platforms import Course, Platform
from grader.store.sittings import sitting_of
from grader.web import logins
from grader.web.context import db, field
from grader.web.forms import forms_page, id_field
from grader.web.security import public
from grader.web.sign_on import choosing, visits
from grader.web.sign_on.blueprint import pages
from grader.web.sign_on.visits import Visit


def _account_page(visit: Visit, launch: Launch, platform: Platform, course: Course | None) -> ResponseReturnValue:
    """Ask a newcomer whether they have an account already. A student's course is given, and enrols them at once."""
    person = visit.statement.person
    is_teacher = launch.role is CourseRole.TEACHER

    def show() -> str:
        fresh_user = None if launch.is_deep_linking else logins.freshly_logged_in()
        return render_template(
            "sign_on/which_account.html",
            source=platform.name,
            person=person,
            is_teacher=is_teacher,
            is_in_platform=launch.is_deep_linking,
            fresh_user=fresh_user if fresh_user and fresh_user.is_teacher == is_teacher else None,
        )

    def take(proven: User | None) -> ResponseReturnValue:
        if proven and proven.is_teacher != is_teacher:
            raise RefusedError(say("A teacher of the course needs a teacher's account, and a student a student's."))
        arrivals.lock(db(), visit.arrival)
        if course:
            locking.lock_class(db(), course.class_id)
        if not identities.account_of(db(), person, is_teacher=is_teacher):
            if proven and course:
                members.require_outsider(db(), course, proven)
            user = proven or accounts.add_user(db(), *identities.names_of(person), "", is_teacher=is_teacher)
            identities.link(db(), user, person)
            if course:
                members.admit(db(), course, person, user)
        db().commit()
        return visits.next_step()

    def link() -> ResponseReturnValue:
        return take(visits.proven_account(visit))

    return forms_page(show, create=lambda: take(None), link=link, link_login=link)


def _students_page(student: User, assignment: Assignment | None) -> tuple[str, Text | None]:
    """Return where a student goes, and why that is not their work if it is not."""
    if not assignment:
        return url_for("student.home"), None
    if sitting_of(assignment) and finding.one_given_to(db(), student, assignment.id):
        return url_for("student.sitting", assignment_id=assignment.id), None
    if step := home.first_step_in(db(), student, assignment):
        return url_for("student.exercise", slug=step.slug, assignment=assignment.id), None
    return url_for("student.home"), say("This work is not open to you at the moment.")


def _as_student(visit: Visit, launch: Launch, platform: Platform, course: Course | None) -> ResponseReturnValue:
    person = visit.statement.person
    if not course:
        raise RefusedError(say("This course has no class here yet. Your teacher must open the activity once first."))
    if course.school_class.archived_at:
        raise RefusedError(say("The class of this course is archived."))
    teacher = identities.account_of(db(), person, is_teacher=True)
    if teacher and rights.may_teach(teacher, course.class_id):
        raise RefusedError(
            say("You teach this class, but the platform sends you as a student. Go back to your own role.")
        )
    is_known = identities.account_of(db(), person, is_teacher=False) is not None
    if not is_known and members.namesakes_among(members.outsiders(db(), course), person.name):
        return _account_page(visit, launch, platform, course)
    locking.lock_class(db(), course.class_id)
    db().expire_all()
    student = identities.account_of(db(), person, is_teacher=False) or members.new_student(db(), person)
    members.admit(db(), course, person, student)
    courses.note_launch(db(), course, launch)
    db().commit()
    db().expire_all()
    return visit.log_in(student, *_students_page(student, courses.assignment_of(db(), course, launch)))


def _class_page(visit: Visit, launch: Launch, platform: Platform, teacher: User) -> ResponseReturnValue:
    """Ask which class follows a course that is new here."""

    def show() -> str:
        free_classes = courses.free_classes(db(), teacher)
        return render_template("sign_on/which_class.html", title=courses.title_in(launch), free_classes=free_classes)

    def follow(choose_class: Callable[[], SchoolClass]) -> ResponseReturnValue:
        arrivals.lock(db(), visit.arrival)
        if not courses.of_launch(db(), platform, launch):
            courses.follow(db(), platform, launch, choose_class())
        return visits.next_step()

    return forms_page(
        show,
        new_class=lambda: follow(lambda: classes.add(db(), teacher, field("name"))),
        own_class=lambda: follow(lambda: courses.free_class(db(), teacher, id_field("class"))),
    )


def _as_teacher(visit: Visit, launch: Launch, platform: Platform, course: Course | None) -> ResponseReturnValue:
    teacher = identities.account_of(db(), visit.statement.person, is_teacher=True)
    if not teacher:
        return _account_page(visit, launch, platform, None)
    if not course:
        return _class_page(visit, launch, platform, teacher)
    courses.admit_teacher(db(), course, teacher)
    courses.note_launch(db(), course, launch)
    db().commit()
    if launch.is_deep_linking:
        return choosing.for_new_activity(launch, course, teacher)
    if launch.assignment == courses.WHOLE_CLASS:
        return visit.log_in(teacher, url_for("teacher.overview", class_id=course.class_id))
    if assignment := courses.assignment_of(db(), course, launch):
        return visit.log_in(teacher, url_for("teacher.results", assignment_id=assignment.id))
    return choosing.for_existing_activity(visit, launch, course, teacher)


def _go_on(visit: Visit) -> ResponseReturnValue:
    launch = visit.statement.launch
    if not launch:
        raise NotFoundError
    platform = registrations.to_use(db(), visit.statement.source_id)
    course = courses.of_launch(db(), platform, launch)
    if launch.role is CourseRole.TEACHER:
        return _as_teacher(visit, launch, platform, course)
    if launch.is_deep_linking:
        raise RefusedError(say("Only a teacher of the course may add an activity."))
    if launch.role is CourseRole.STUDENT:
        return _as_student(visit, launch, platform, course)
    raise RefusedError(say("The platform says that you are neither a student nor a teacher of this course."))


@pages.route("/lti/arrivals/<ticket>", methods=["GET", "POST"])
@public
def from_platform(ticket: str) -> ResponseReturnValue:
    return visits.handle(ticket, _go_on)
