"""Accounts, passwords and one-time links."""

import functools
import hashlib
import itertools
import secrets
import threading
import unicodedata
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session, joinedload
from werkzeug.security import check_password_hash, generate_password_hash

from grader.classroom import names
from grader.classroom.errors import NotFoundError, RefusedError
from grader.i18n import say
from grader.sandbox.start import cores
from grader.store.columns import now
from grader.store.people import Invitation, SchoolClass, User

MIN_PASSWORD, MAX_PASSWORD = 8, 200
INVITATION_LIFE = timedelta(days=7)
HASH_METHOD = "scrypt"

# A whole class logs in at once, and each hash takes a core and 32 MB.
_hashing = threading.BoundedSemaphore(min(cores(), 8))
_CONSONANTS, _VOWELS, _DIGITS = "bdfgjkmnprstvz", "aeiou", "23456789"


def _as_typed(password: str) -> str:
    """Phones add a space, and keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password).strip()


def hash_password(password: str) -> str:
    if not MIN_PASSWORD <= len(_as_typed(password)) <= MAX_PASSWORD:
        raise RefusedError(
            say("A password has from %(least)s to %(most)s characters.", least=MIN_PASSWORD, most=MAX_PASSWORD)
        )
    with _hashing:
        return hash_without_waiting(password)


def hash_without_waiting(password: str) -> str:
    """Hash a password that we made ourselves. A long list of them then keeps nobody from logging in."""
    return generate_password_hash(_as_typed(password), HASH_METHOD)


@functools.cache
def _decoy() -> str:
    return hash_password(secrets.token_hex())


def find(db: Session, typed: str) -> User | None:
    return db.scalar(select(User).where(User.username == names.fold(typed[:200])))


def authenticate(db: Session, username: str, password: str) -> User:
    user = find(db, username)
    db.commit()  # This gives the connection back, since the wait for a hash can be long.
    stored = (user and user.password_hash) or _decoy()  # The same delay whether the account exists or not.
    with _hashing:
        matches = check_password_hash(stored, _as_typed(password))
    if not user or not matches:
        raise RefusedError(say("Wrong username or password."))
    if user.is_archived:
        raise RefusedError(say("This account is archived. Ask your teacher."))
    return user


def note_activity(db: Session, user: User) -> None:
    user.active_at = now()
    db.commit()


def add_user(db: Session, first_name: str, last_name: str, password_hash: str, class_id: int | None) -> User:
    """A teacher if `class_id` is None. No password matches an empty hash. The caller commits."""
    user = User(
        username=secrets.token_hex(),
        first_name=names.clean(first_name),
        last_name=names.clean(last_name, required=False),
        password_hash=password_hash,
        class_id=class_id,
        is_teacher=class_id is None,
    )
    db.add(user)
    db.flush()  # Takes the write lock before a free username is looked for.
    stem = names.fold(user.name)[:40].rstrip(".")
    taken = set(db.scalars(select(User.username).where(User.username.startswith(stem))))
    candidates = itertools.chain([stem], (f"{stem}{number}" for number in itertools.count(2)))
    user.username = next(each for each in candidates if each not in taken)
    return user


def set_password(user: User, password_hash: str) -> None:
    """Also ends the user's logins and API tokens. The caller commits."""
    user.password_hash, user.token, user.api_tokens = password_hash, secrets.token_hex(16), []


def change_password(db: Session, user: User, old: str, new: str) -> None:
    set_password(authenticate(db, user.username, old), hash_password(new))
    db.commit()


def easy_password(random_number: int) -> str:
    """Spell a large random number as five syllables and two digits.

    That is about 37 bits: alike on any keyboard, and enough behind the login limit.
    """
    characters = []
    for choices in [_CONSONANTS, _VOWELS] * 5 + [_DIGITS] * 2:
        random_number, index = divmod(random_number, len(choices))
        characters.append(choices[index])
    return "".join(characters)


def issue_passwords(db: Session, users: Sequence[User]) -> list[tuple[User, str]]:
    """Give a few users new passwords, and return them. For a class, see `slips.py`."""
    issued = [(user, easy_password(secrets.randbits(128))) for user in users]
    for user, password in issued:
        set_password(user, hash_password(password))
    db.commit()
    return issued


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invite(db: Session, *, class_id: int | None = None, user_id: int | None = None) -> str:
    token = secrets.token_urlsafe(24)
    db.add(Invitation(digest=digest(token), expires_at=now() + INVITATION_LIFE, class_id=class_id, user_id=user_id))
    db.commit()
    return token


def recovery(db: Session, username: str) -> str:
    """A link's token for a teacher who has lost their password. It voids the last one."""
    teacher = find(db, username)
    if not teacher or not teacher.is_teacher:
        known = ", ".join(db.scalars(select(User.username).where(User.is_teacher).order_by(User.username)))
        raise RefusedError(say("Give the username of a teacher: %(known)s", known=known))
    db.execute(delete(Invitation).where(Invitation.user_id == teacher.id))
    return invite(db, user_id=teacher.id)


def first_invitation(db: Session) -> str | None:
    """While there is no teacher, each start gives a new link and voids the last."""
    if db.scalar(select(User.id).where(User.is_teacher).limit(1)):
        return None
    db.execute(delete(Invitation))
    return invite(db)


def invitation(db: Session, token: str) -> Invitation:
    found = db.get(Invitation, digest(token))
    if not found or found.expires_at < now():
        raise NotFoundError
    return found


def accept(db: Session, token: str, first_name: str, last_name: str, password: str) -> User:
    link, password_hash = invitation(db, token), hash_password(password)
    if not db.scalar(delete(Invitation).where(Invitation.digest == link.digest).returning(Invitation.digest)):
        raise NotFoundError
    if link.user_id:
        teacher = db.get_one(User, link.user_id)
        set_password(teacher, password_hash)
    else:
        teacher = add_user(db, first_name, last_name, password_hash, None)
    if link.class_id:
        shared = db.get_one(SchoolClass, link.class_id)
        shared.teachers.append(teacher)
    db.commit()
    return teacher


_WITH_CLASS = select(User).options(joinedload(User.school_class)).where(User.id == bindparam("user"))


def with_id(db: Session, user_id: int) -> User | None:
    """In one query, which every request makes."""
    return db.scalar(_WITH_CLASS, {"user": user_id})
