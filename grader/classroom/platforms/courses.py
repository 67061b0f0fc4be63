"""Which class follows a platform's course, and which assignment each of its activities opens."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import consent, locking, names, rights
from grader.classroom.errors import RefusedError
from grader.classroom.people import classes, colleagues
from grader.classroom.platforms import assignment_keys, columns
from grader.i18n import say
from grader.protocols import lti
from grader.protocols.lti import Launch
from grader.store.assignments import Assignment
from grader.store.columns import now
from grader.store.people import SchoolClass, User
from grader.store.platforms import Course, CourseActivity, Platform

# In place of an assignment, an activity may name this. It then opens a student's home page, or a teacher's class.
WHOLE_CLASS = "all"


def of_launch(db: Session, platform: Platform, launch: Launch) -> Course | None:
    keys = {"platform_id": platform.id, "deployment_id": launch.deployment_id, "context_id": launch.context_id}
    return db.scalar(select(Course).filter_by(**keys))


def of_class(db: Session, class_id: int) -> Course | None:
    return db.scalar(select(Course).filter_by(class_id=class_id))


def title_in(launch: Launch) -> str:
    return names.tidy(launch.context_title or "")[: names.MAX_NAME]


def free_classes(db: Session, teacher: User) -> list[SchoolClass]:
    """Return the classes that a teacher may make follow a course: those that they own, in use, and that follow none."""
    taken_ids = set(
        db.scalars(select(Course.class_id).where(Course.class_id.in_(rights.ids_of_classes_taught(teacher))))
    )
    return [
        school_class
        for school_class in classes.of_teacher(teacher)
        if rights.may_govern(teacher, school_class.id)
        if not school_class.archived_at and school_class.id not in taken_ids
    ]


def free_class(db: Session, teacher: User, class_id: int | None) -> SchoolClass:
    school_class = next((free for free in free_classes(db, teacher) if free.id == class_id), None)
    if not school_class:
        raise RefusedError(say("This class can no longer be chosen. Choose another."))
    return school_class


def follow(db: Session, platform: Platform, launch: Launch, school_class: SchoolClass) -> None:
    """Make a class follow the course of a launch."""
    db.add(
        Course(
            platform=platform,
            deployment_id=launch.deployment_id,
            context_id=launch.context_id,
            title=title_in(launch),
            school_class=school_class,
        )
    )
    db.commit()


def stop_following(db: Session, owner: User, course: Course, answer: consent.Answer) -> None:
    rights.require(rights.may_govern(owner, course.class_id))
    warning = say(
        "No more marks will be sent, and the course's activities will not open until a teacher chooses a class again. "
        "The class keeps its students and their work, and the platform the marks that it has."
    )
    consent.require(answer, consent.Question([warning]))
    db.delete(course)
    db.commit()


def admit_teacher(db: Session, course: Course, teacher: User) -> None:
    """Share the class with somebody who, by the platform's word, teaches its course. The caller commits."""
    locking.lock_class(db, course.class_id)
    db.expire(teacher)
    colleagues.share_with(teacher, course.class_id)


def _assignment_in(db: Session, course: Course, assignment_id: int | None) -> Assignment | None:
    assignment = db.get(Assignment, assignment_id) if assignment_id else None
    return assignment if assignment and assignment.class_id == course.class_id else None


def assignment_of(db: Session, course: Course, launch: Launch) -> Assignment | None:
    """Return what an activity opens. One that was copied from another course names an assignment of another class."""
    named_id = assignment_keys.ids_in_class(db, course.class_id).get(launch.assignment or "")
    if named := _assignment_in(db, course, named_id):
        return named
    activity = db.get(CourseActivity, (course.id, launch.activity_id)) if launch.activity_id else None
    return _assignment_in(db, course, activity.assignment_id if activity else None)


def chosen_assignment(db: Session, course: Course, assignment_id: int | None) -> Assignment:
    assignment = _assignment_in(db, course, assignment_id)
    if not assignment:
        raise RefusedError(say("This assignment no longer exists. Choose another."))
    return assignment


def set_activity(db: Session, course: Course, launch: Launch, assignment: Assignment) -> None:
    """Choose what an activity that names no assignment of this class opens."""
    locking.lock_class(db, course.class_id)
    db.merge(CourseActivity(course_id=course.id, activity_id=launch.activity_id, assignment_id=assignment.id))
    db.commit()


def note_choice(db: Session, course: Course) -> None:
    """Have the course's lists read often for a while, to find the new activity's column soon after it is saved."""
    course.chosen_at = course.read_due_at = now()
    db.commit()


def note_launch(db: Session, course: Course, launch: Launch) -> None:
    """Keep the addresses of the services that a launch names. The caller has locked the class, and commits."""
    course.title = title_in(launch) or course.title
    known_urls = (course.members_url, course.columns_url)
    course.members_url = launch.members_url or course.members_url
    if launch.columns_url and launch.columns_scope:
        course.columns_url, course.columns_scope = launch.columns_url, launch.columns_scope
    if launch.role is lti.CourseRole.TEACHER or known_urls != (course.members_url, course.columns_url):
        course.read_due_at = now()
    assignment = None if launch.is_deep_linking else assignment_of(db, course, launch)
    if assignment and launch.column_url and lti.SCORE_SCOPE in launch.grade_scopes:
        columns.point(db, course, launch.column_url, assignment.id)
