"""The sign-ons that open an account. Only an issuer and a subject identify somebody: never a name or an address."""

from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.i18n import say
from grader.protocols.persons import Person
from grader.store.people import User
from grader.store.platforms import CourseMember, OutgoingMark, Platform
from grader.store.sign_on import Provider, SignOn


def account_of(db: Session, person: Person, *, is_teacher: bool) -> User | None:
    sign_on = db.get(SignOn, (person.issuer, person.subject, is_teacher))
    return sign_on.user if sign_on else None


def any_account_of(db: Session, person: Person) -> User | None:
    """A provider does not say whether somebody comes as a teacher or as a student."""
    return account_of(db, person, is_teacher=True) or account_of(db, person, is_teacher=False)


def link(db: Session, user: User, person: Person) -> None:
    """Let this person open an account from now on. The caller has had proof of both, and commits."""
    db.add(SignOn(issuer=person.issuer, subject=person.subject, is_teacher=user.is_teacher, user=user))
    db.flush()


def names_of(person: Person) -> tuple[str, str]:
    """Return a first and a last name that an account can have. A platform that hides names leaves only its subject."""
    first_name, last_name = (names.tidy(name)[: names.MAX_NAME] for name in (person.first_name, person.last_name))
    if names.fold(first_name):
        return first_name, last_name
    return "Anonyme", names.tidy(person.subject)[: names.MAX_NAME]


@dataclass(frozen=True)
class Listed:
    """One of an account's sign-ons, with the name of the provider or the platform that it comes from."""

    sign_on: SignOn
    source: str


def of_user(db: Session, user: User) -> list[Listed]:
    sign_ons = db.scalars(select(SignOn).filter_by(user_id=user.id).order_by(SignOn.created_at)).all()
    if not sign_ons:
        return []
    sources = {
        row.issuer: row.name for table in (Platform, Provider) for row in db.execute(select(table.issuer, table.name))
    }
    return [Listed(sign_on, sources.get(sign_on.issuer, sign_on.issuer)) for sign_on in sign_ons]


def unlink(db: Session, user: User, issuer: str, subject: str) -> None:
    """Stop a sign-on from opening an account. The account must keep a way in."""
    sign_on = db.get(SignOn, (issuer, subject, user.is_teacher))
    if not sign_on or sign_on.user_id != user.id:
        return
    if not user.password_hash and len(of_user(db, user)) == 1:
        raise RefusedError(say("This is the only way into the account. Give it a password first."))
    db.delete(sign_on)
    members = select(CourseMember).filter_by(user_id=user.id, subject=subject)
    for member in db.scalars(members).all():
        if member.course.platform.issuer == issuer:  # Or this account's marks would still go to that person.
            db.delete(member)
    db.commit()


def hand_over(db: Session, absorbed: User, kept: User) -> None:
    """When two accounts are merged, the sign-ons of both open the one that stays. The caller commits."""
    for table in (SignOn, CourseMember, OutgoingMark):
        db.execute(update(table).filter_by(user_id=absorbed.id).values(user_id=kept.id))
