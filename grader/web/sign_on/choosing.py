"""The page on which a teacher chooses what an activity of their course opens: an assignment, or a chapter."""

from collections.abc import Callable
from decimal import Decimal

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader import protocols
from grader.classroom import consent, form_values, locking
from grader.classroom.assignments import finding, whole_chapters
from grader.classroom.library import own_chapters
from grader.classroom.platforms import assignment_keys, courses, registrations
from grader.i18n import say
from grader.protocols import addresses
from grader.protocols.lti import Launch
from grader.store.assignments import Assignment
from grader.store.people import User
from grader.store.platforms import Course
from grader.web import security
from grader.web.context import db, field, language, site
from grader.web.forms import answer, forms_page
from grader.web.sign_on import visits
from grader.web.sign_on.blueprint import tool_addresses
from grader.web.sign_on.visits import Visit


def _practice_of_chapter(course: Course, teacher: User, key: str) -> Assignment:
    """Return the practice that gives a chapter to the class, and set it first if there is none."""
    chapter = own_chapters.find(db(), site().catalogue, teacher, key)
    locking.lock_class(db(), course.class_id)
    earlier = finding.of_class(db(), course.class_id)
    if giving := whole_chapters.giving(chapter, earlier):
        db().commit()
        return giving[-1]
    gift = whole_chapters.Gift(chapter, language(), [course.school_class])
    [practice] = whole_chapters.give(db(), site().catalogue, site().engine.sandbox, teacher, gift, answer())
    return practice


def _page(
    launch: Launch,
    course: Course,
    teacher: User,
    use: Callable[[Assignment], ResponseReturnValue],
    **actions: Callable[[], ResponseReturnValue],
) -> ResponseReturnValue:
    def show() -> str:
        chapters = own_chapters.with_folders(db(), site().catalogue, teacher)
        return render_template(
            "sign_on/choose.html",
            launch=launch,
            school_class=course.school_class,
            assignments=finding.of_class(db(), course.class_id)[::-1],
            chapters=[chapter for chapter in chapters if chapter.slugs],
        )

    def use_assignment(typed_id: str) -> ResponseReturnValue:
        return use(courses.chosen_assignment(db(), course, form_values.row_id(typed_id)))

    def use_chapter(key: str) -> ResponseReturnValue:
        try:
            return use(_practice_of_chapter(course, teacher, key))
        except consent.ConsentNeededError as needed:  # The usual page of a question needs a login, and cookies.
            db().rollback()
            return render_template("sign_on/question.html", question=needed.question, action=field("action"))

    return forms_page(show, with_argument={"assignment": use_assignment, "chapter": use_chapter}, **actions)


def for_new_activity(launch: Launch, course: Course, teacher: User) -> ResponseReturnValue:
    """Answer deep linking: the choice goes back to the platform, which makes the activity."""

    def send_back(title: str, opens: str, out_of: Decimal | None) -> ResponseReturnValue:
        activity = protocols.lti_launches.Activity(title, tool_addresses().launch, opens, out_of)
        registration = registrations.registration_of(course.platform)
        private_pem = registrations.private_pem(db())
        token = protocols.lti_launches.deep_linking_answer(launch, registration, activity, private_pem)
        courses.note_choice(db(), course)
        security.allow_form_to(addresses.origin_of(launch.return_url or ""))
        return render_template("sign_on/send_back.html", title=title, address=launch.return_url, token=token)

    def send_assignment(assignment: Assignment) -> ResponseReturnValue:
        has_column = assignment.is_marked or "practice_column" in request.form
        key = assignment_keys.key_of(db(), assignment)
        return send_back(assignment.title, key, assignment.out_of if has_column else None)

    def send_whole_class() -> ResponseReturnValue:
        return send_back(say("Python exercises")[language()], courses.WHOLE_CLASS, None)

    return _page(launch, course, teacher, send_assignment, whole_class=send_whole_class)


def for_existing_activity(visit: Visit, launch: Launch, course: Course, teacher: User) -> ResponseReturnValue:
    """Ask about an activity that was added with no choice, or copied from another course."""

    def remember(assignment: Assignment) -> ResponseReturnValue:
        courses.set_activity(db(), course, launch, assignment)
        return visits.next_step()

    def skip() -> ResponseReturnValue:
        return visit.log_in(teacher, url_for("teacher.overview", class_id=course.class_id))

    return _page(launch, course, teacher, remember, skip=skip)
