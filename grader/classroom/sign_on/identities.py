"""The sign-ons that open an account. Only an issuer and a subject identify somebody: never a name or an address."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.classroom import names, rights
from grader.classroom.errors import RefusedError
from grader.classroom.people import accounts
from grader.i18n import say
from grader.protocols.persons import Person
from grader.store.people import User
from grader.store.platforms import CourseMember, OutgoingMark, Platform
from grader.store.sign_on import Provider, SignOn

_NAMELESS = "Anonyme"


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
    return _NAMELESS, names.tidy(person.subject)[: names.MAX_NAME]


def name_if_nameless(user: User, person: Person) -> None:
    """Take a name once the platform gives one. Any other name stays, since a teacher may have corrected it."""
    if user.first_name == _NAMELESS:
        user.first_name, user.last_name = names_of(person)


@dataclass(frozen=True)
class Listed:
    """One of an account's sign-ons, with the name of the provider or the platform that it comes from."""

    sign_on: SignOn
    source: str
    is_of_platform: bool


def of_user(db: Session, user: User) -> list[Listed]:
    sign_ons = db.scalars(select(SignOn).filter_by(user_id=user.id).order_by(SignOn.created_at)).all()
    if not sign_ons:
        return []
    platforms = {row.issuer: row.name for row in db.execute(select(Platform.issuer, Platform.name))}
    sources = platforms | {row.issuer: row.name for row in db.execute(select(Provider.issuer, Provider.name))}
    return [Listed(row, sources.get(row.issuer, row.issuer), row.issuer in platforms) for row in sign_ons]


def ids_of_linked(db: Session, users: Sequence[User]) -> set[int]:
    """Return the ids of those of these users who have a sign-on."""
    return set(db.scalars(select(SignOn.user_id).where(SignOn.user_id.in_([user.id for user in users]))))


def unlink(db: Session, user: User, issuer: str, subject: str, kept_login: str | None) -> None:
    """Stop a sign-on from opening an account, which must keep a way in.

    Whoever came in by it must be out, so the logins and the API tokens end. A user who does this themselves keeps the
    login whose digest is `kept_login`.
    """
    linked = {(listed.sign_on.issuer, listed.sign_on.subject): listed for listed in of_user(db, user)}
    if (issuer, subject) not in linked:
        return
    sign_on = linked[issuer, subject].sign_on
    rights.require(not kept_login or rights.may_unlink_own_sign_on(user, linked[issuer, subject].is_of_platform))
    if not user.password_hash and len(linked) == 1:
        raise RefusedError(say("This is the only way into the account. Give it a password first."))
    accounts.end_logins(db, user, kept_login or "")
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
