"""What the site's owners see of the teachers, and what they do to their accounts."""

from dataclasses import dataclass

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session, selectinload

from grader.classroom import consent, locking, names, rights
from grader.classroom.errors import NotFoundError, RefusedError
from grader.classroom.people import accounts, invitations
from grader.i18n import say
from grader.store.columns import now
from grader.store.credentials import Invitation
from grader.store.people import Enrolment, Role, User
from grader.store.platforms import RegistrationLink


@dataclass(frozen=True)
class TeacherSummary:
    """A teacher, with counts that leave out what is archived. It names no class and no student."""

    user: User
    class_count: int
    student_count: int
    has_password_link: bool


def teachers(db: Session) -> list[TeacherSummary]:
    """Return every teacher, in the order of their names."""
    sizes = select(Enrolment.class_id, func.count()).group_by(Enrolment.class_id)
    sizes = sizes.where(Enrolment.role == Role.STUDENT, Enrolment.archived_at.is_(None))
    size_of_class = dict(db.execute(sizes).all())
    ids_with_link = set(db.scalars(select(Invitation.user_id).where(Invitation.expires_at >= now())))
    summaries = []
    for teacher in db.scalars(select(User).where(User.is_teacher).options(selectinload(User.enrolments))):
        class_sizes = [
            size_of_class.get(enrolment.class_id, 0)
            for enrolment in teacher.enrolments
            if enrolment.is_active and enrolment.role in (Role.OWNER, Role.COLLEAGUE)
        ]
        summaries.append(TeacherSummary(teacher, len(class_sizes), sum(class_sizes), teacher.id in ids_with_link))
    return sorted(summaries, key=lambda summary: names.fold(f"{summary.user.last_name} {summary.user.first_name}"))


def cancel_invitations(db: Session) -> None:
    db.execute(delete(Invitation).where(Invitation.user_id.is_(None)))
    db.commit()


def _teacher_named(db: Session, username: str) -> User:
    teacher = accounts.find(db, username)
    if not teacher or not teacher.is_teacher:
        raise NotFoundError
    return teacher


def make_password_link(db: Session, owner: User, username: str, token: str, answer: consent.Answer) -> None:
    """Make the link `token`, which gives another teacher a new password. It voids their last one."""
    teacher = _teacher_named(db, username)
    if teacher.id == owner.id:  # Or anybody who found the owner's browser open could do without the old password.
        raise RefusedError(say("Change your own password on the page of your account."))
    warning = say(
        "Whoever opens this link chooses the password of %(name)s, and enters their account, with their classes, "
        "their students' work and the marks. Give it to nobody else.",
        name=teacher.name,
    )
    consent.require(answer, consent.Question([warning]))
    db.execute(delete(Invitation).where(Invitation.user_id == teacher.id))
    invitations.invite(db, user_id=teacher.id, token=token)


def cancel_password_link(db: Session, username: str) -> None:
    db.execute(delete(Invitation).where(Invitation.user_id == _teacher_named(db, username).id))
    db.commit()


def _locked_owner_ids(db: Session, owner: User) -> set[int]:
    """Wait for any other change of owners, and return who they then are. `owner` must still be one of them."""
    first_teacher_id = db.scalars(select(func.min(User.id)).where(User.is_teacher)).one()
    locking.lock_user(db, first_teacher_id)  # Any row would do, as long as every such change takes the same.
    db.expire_all()
    rights.require(rights.may_run_site(owner))
    return set(db.scalars(select(User.id).where(User.owns_site)))


def add_owner(db: Session, owner: User, username: str, answer: consent.Answer) -> None:
    teacher = _teacher_named(db, username)
    if teacher.id in _locked_owner_ids(db, owner):
        db.rollback()
        return
    warning = say(
        "%(name)s will be able to do all that you can on these pages. That includes giving any teacher a new "
        "password, even you, and removing you from the owners.",
        name=teacher.name,
    )
    consent.require(answer, consent.Question([warning]))
    teacher.owns_site = True
    db.commit()


def remove_owner(db: Session, owner: User, username: str, answer: consent.Answer) -> None:
    """Make an owner an ordinary teacher, unless they are the last owner."""
    teacher = _teacher_named(db, username)
    owner_ids = _locked_owner_ids(db, owner)
    if teacher.id not in owner_ids:
        db.rollback()
        return
    if owner_ids == {teacher.id}:
        raise RefusedError(say("The site needs an owner. Make another teacher an owner first."))
    warning = say(
        "%(name)s will no longer own the site, and will keep their classes. "
        "Every link for a new password or for a platform that has not been used will be cancelled.",
        name=teacher.name,
    )
    consent.require(answer, consent.Question([warning]))
    teacher.owns_site = False
    # They may have kept one, which would let them back in through another owner's account.
    db.execute(delete(Invitation).where(Invitation.user_id.is_not(None)))
    db.execute(delete(RegistrationLink))
    db.commit()
