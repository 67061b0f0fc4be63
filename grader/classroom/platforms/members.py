"""Keeps a class's students in step with its course. A name never links two accounts: it only raises the question."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.classroom import locking, names, rights
from grader.classroom.errors import RefusedError
from grader.classroom.people import accounts, classes, enrolments
from grader.classroom.sign_on import identities
from grader.i18n import say
from grader.protocols.lti import CourseRole, Member
from grader.protocols.persons import Person
from grader.store.columns import now
from grader.store.people import User
from grader.store.platforms import Course, CourseMember
from grader.store.sign_on import SignOn
from grader.store.sittings import uncollected_seats


def of_course(db: Session, course: Course) -> list[CourseMember]:
    query = select(CourseMember).filter_by(course_id=course.id)
    return list(db.scalars(query.order_by(CourseMember.last_name, CourseMember.first_name, CourseMember.subject)))


def outsiders(db: Session, course: Course) -> list[User]:
    """Return the students of the class who are not known to be in the course."""
    member_ids = set(db.scalars(select(CourseMember.user_id).filter_by(course_id=course.id)))
    return [student for student in enrolments.students(db, course.class_id) if student.id not in member_ids]


def namesakes_among(students: Sequence[User], name: str) -> list[User]:
    """Return the students who may be the one of that name, those with the very name first."""
    key = names.key(name)
    alike = [student for student in students if key and names.are_alike(key, names.key(student.name))]
    return sorted(alike, key=lambda student: names.key(student.name) != key)


def likely_twins(db: Session, course: Course) -> list[tuple[User, User]]:
    """Return each account that is not in the course, with one that is and has a name like its own."""
    outside = outsiders(db, course)
    inside = [student for student in enrolments.students(db, course.class_id) if student not in outside]
    return [(outsider, twin) for outsider in outside for twin in namesakes_among(inside, outsider.name)]


def require_outsider(db: Session, course: Course, student: User) -> None:
    """Refuse to link an account that is already another member's, whose marks would then go to both."""
    if db.scalar(select(CourseMember.subject).filter_by(course_id=course.id, user_id=student.id).limit(1)):
        raise RefusedError(say("This account is already that of another student of the course."))


def new_student(db: Session, person: Person) -> User:
    """Make an account that only this person's sign-on opens. The caller enrols it, and commits."""
    student = accounts.add_user(db, *identities.names_of(person), "", is_teacher=False)
    identities.link(db, student, person)
    return student


def _member_row(db: Session, course: Course, subject: str) -> CourseMember:
    member = db.get(CourseMember, (course.id, subject)) or CourseMember(course_id=course.id, subject=subject)
    db.add(member)
    return member


def _enrol(course: Course, member: CourseMember, person: Person, student: User) -> None:
    """Being in the course does not undo a teacher's archiving or move."""
    enrolment = student.enrolment_in(course.class_id)
    if not enrolment:
        has_other_class = bool(student.enrolments)
        enrolments.put_in_class(student, course.class_id).is_borrowed = has_other_class
    elif member.was_archived_by_list and not enrolment.has_left:
        enrolment.archived_at = None
    identities.name_if_nameless(student, person)
    member.user = student
    member.first_name = member.last_name = ""
    member.has_left_course = member.was_archived_by_list = False


def admit(db: Session, course: Course, person: Person, student: User) -> None:
    """Enrol a student who has launched from the course. The caller has locked the class, and commits."""
    member = _member_row(db, course, person.subject)
    member.launched_at = now()
    _enrol(course, member, person, student)
    enrolments.require_room(db, course.class_id)
    enrolment = student.enrolment_in(course.class_id)
    if enrolment and enrolment.archived_at:
        raise RefusedError(say("Your teacher has taken you out of this class. Ask them to put you back."))


def _take_out(db: Session, course: Course, member: CourseMember, staying_ids: set[int]) -> None:
    """Archive a student who has left the course, which removes nothing. One who is in a sitting finishes it first."""
    student = member.user
    if not student:
        db.delete(member)
        return
    enrolment = student.enrolment_in(course.class_id)
    if enrolment and not enrolment.archived_at:
        member.was_archived_by_list = False
    if member.has_left_course or any(seat.joined_at for seat in uncollected_seats(student)):
        return
    member.has_left_course = True
    if enrolment and not enrolment.archived_at and student.id not in staying_ids:
        enrolment.archived_at = now()
        member.was_archived_by_list = True


def _subjects_of_teachers(db: Session, course: Course) -> set[str]:
    teaches = SignOn.user_id.in_(classes.teacher_ids(db, [course.class_id]))
    return set(db.scalars(select(SignOn.subject).where(SignOn.issuer == course.platform.issuer, teaches)))


def follow_list(db: Session, course: Course, listed: Sequence[Member], asked_at: datetime) -> None:
    """Take the platform's whole list of members, which was asked for at that time."""
    if not listed:
        raise RefusedError(say("The platform's list is empty, without even a teacher. The class is left as it is."))
    # Moodle lists a non-editing teacher as a student, and launches them as a teacher.
    teaching = _subjects_of_teachers(db, course)
    learners = [member.person for member in listed if member.role is CourseRole.STUDENT]
    persons = {person.subject: person for person in learners if person.subject not in teaching}
    if len(persons) > enrolments.MAX_STUDENTS:
        raise RefusedError(say("A class may have %(most)s students at most.", most=enrolments.MAX_STUDENTS))
    locking.lock_class(db, course.class_id)
    db.expire_all()
    known = of_course(db, course)
    students = {subject: identities.account_of(db, person, is_teacher=False) for subject, person in persons.items()}
    staying_ids = {student.id for student in students.values() if student}
    unlinked = [student for student in outsiders(db, course) if student.id not in staying_ids]
    for subject, person in persons.items():
        member = _member_row(db, course, subject)
        if not students[subject] and namesakes_among(unlinked, person.name):
            member.first_name, member.last_name = identities.names_of(person)
        else:
            _enrol(course, member, person, students[subject] or new_student(db, person))
    for member in known:
        if member.subject not in persons and not (member.launched_at and member.launched_at > asked_at):
            _take_out(db, course, member, staying_ids)
    enrolments.require_room(db, course.class_id)
    db.commit()


def settle(db: Session, teacher: User, course: Course, choices: dict[str, int | None]) -> None:
    """Take a teacher's word on the members who have a namesake: each one's account, or none for a new one."""
    locking.lock_class(db, course.class_id)
    db.expire_all()
    free_students = {student.id: student for student in outsiders(db, course)}
    for member in of_course(db, course):
        if member.user_id or member.subject not in choices:
            continue
        person = Person(course.platform.issuer, member.subject, member.first_name, member.last_name)
        student = identities.account_of(db, person, is_teacher=False)
        if not student and (student_id := choices[member.subject]):
            student = free_students.pop(student_id, None)
            if not student:
                raise RefusedError(say("The account chosen for %(name)s is already somebody else's.", name=person.name))
            rights.require(rights.may_change_account(teacher, student))
            identities.link(db, student, person)
        _enrol(course, member, person, student or new_student(db, person))
    enrolments.require_room(db, course.class_id)
    db.commit()
