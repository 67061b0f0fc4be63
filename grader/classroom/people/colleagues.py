"""The teachers of a class: its owner, and the colleagues who have agreed to share it."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, joinedload

from grader.classroom import consent, locking, rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.people import accounts
from grader.i18n import say
from grader.store.credentials import Invitation
from grader.store.people import Enrolment, Role, SchoolClass, User


def of_class(db: Session, class_id: int) -> list[Enrolment]:
    """Return the enrolments of a class's teachers, and of those who are invited. The owner's comes first."""
    query = select(Enrolment).options(joinedload(Enrolment.user)).order_by(Enrolment.user_id)
    teachers = db.scalars(query.where(Enrolment.class_id == class_id, Enrolment.role != Role.STUDENT))
    return sorted(teachers, key=lambda enrolment: enrolment.role is not Role.OWNER)


def of_teacher(db: Session, teacher: User) -> list[User]:
    """Return the teachers who share a class with this one."""
    query = select(User).join(Enrolment).where(Enrolment.class_id.in_(rights.ids_of_classes_taught(teacher)))
    query = query.where(Enrolment.role.in_([Role.OWNER, Role.COLLEAGUE]), User.id != teacher.id)
    return list(db.scalars(query.distinct().order_by(User.username)))


def with_username(db: Session, username: str) -> User:
    """Return a teacher of the site, or refuse."""
    teacher = accounts.find(db, username)
    if not teacher or not teacher.is_teacher:
        raise RefusedError(say("No teacher has this username."))
    return teacher


def offer(db: Session, owner: User, class_id: int, username: str) -> None:
    """Offer a class to a colleague. Nothing is shared, either way, until they accept."""
    rights.require(rights.may_govern(owner, class_id))
    colleague = with_username(db, username)
    locking.lock_class(db, class_id)
    if not db.get(Enrolment, (class_id, colleague.id)):
        db.add(Enrolment(class_id=class_id, user_id=colleague.id, role=Role.INVITED))
    db.commit()


def share_with(teacher: User, class_id: int) -> None:
    """Make a teacher a colleague in a class, unless they teach it already. The caller commits."""
    enrolment = teacher.enrolment_in(class_id)
    if not enrolment:
        teacher.enrolments.append(Enrolment(class_id=class_id, role=Role.COLLEAGUE))
    elif enrolment.role is Role.INVITED:
        enrolment.role = Role.COLLEAGUE


def offers_to(db: Session, teacher: User) -> list[tuple[SchoolClass, User]]:
    """Return the classes that wait for a teacher's answer, each with its owner."""
    offers = [enrolment for enrolment in teacher.enrolments if enrolment.role is Role.INVITED]
    return [(offer.school_class, of_class(db, offer.class_id)[0].user) for offer in offers]


def answer_offer(db: Session, teacher: User, class_id: int, *, accepts: bool) -> None:
    enrolment = teacher.enrolment_in(class_id)
    if not enrolment:
        raise RefusedError(say("This class is no longer offered to you."))
    if enrolment.role is Role.INVITED and accepts:
        enrolment.role = Role.COLLEAGUE
    elif enrolment.role is Role.INVITED:
        teacher.enrolments.remove(enrolment)
    db.commit()


def _enrolment_of(db: Session, class_id: int, username: str) -> Enrolment:
    locking.lock_class(db, class_id)
    db.expire_all()
    enrolment = with_username(db, username).enrolment_in(class_id)
    if not enrolment:
        raise RefusedError(say("This teacher is not in the class."))
    return enrolment


def remove(db: Session, teacher: User, class_id: int, username: str, answer: consent.Answer) -> None:
    """Take a class away from a colleague, or leave it. Withdrawing an offer is the only case that asks nothing."""
    enrolment = _enrolment_of(db, class_id, username)
    if not rights.may_remove_colleague(teacher, enrolment):
        raise RefusedError(say("Only the class's owner removes a colleague, and nobody removes the owner."))
    if enrolment.role is Role.COLLEAGUE:
        warning = say("%(name)s will no longer see this class, its students or its marks.", name=enrolment.user.name)
        consent.require(answer, consent.Question([warning]))
    enrolment.user.enrolments.remove(enrolment)
    db.execute(delete(Invitation).where(Invitation.class_id == class_id))  # Or they could come back by one.
    db.commit()


def hand_over(db: Session, owner: User, class_id: int, username: str, answer: consent.Answer) -> None:
    """Make a colleague the owner of a class. The former owner stays as a colleague."""
    enrolment = _enrolment_of(db, class_id, username)
    rights.require(rights.may_govern(owner, class_id))
    if enrolment.role is not Role.COLLEAGUE:
        raise NotFoundError
    warning = say("%(name)s will own this class, and will be able to remove you from it.", name=enrolment.user.name)
    consent.require(answer, consent.Question([warning]))
    enrolment.role = Role.OWNER
    db.get_one(Enrolment, (class_id, owner.id)).role = Role.COLLEAGUE
    db.commit()
