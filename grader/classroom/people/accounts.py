"""Accounts and their passwords."""

import functools
import hashlib
import itertools
import secrets
import unicodedata
from collections.abc import Mapping, Sequence

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from grader.classroom import names, rights
from grader.classroom.errors import RefusedError
from grader.classroom.people.hash_turns import Turns
from grader.i18n import Text, say
from grader.sandbox.start import cores
from grader.store.credentials import ApiToken, Login, SentForm
from grader.store.people import Identity, IdentityKind, User
from grader.store.sign_on import Arrival

MIN_PASSWORD = 8
MAX_PASSWORD = 200
HASH_METHOD = "scrypt"

# A whole class logs in at once, and each hash takes a core and 32 MB.
_hashing = Turns(min(cores(), 8))
_CONSONANTS = "bdfgjkmnprstvz"
_VOWELS = "aeiou"
_DIGITS = "23456789"


def digest(secret: str) -> str:
    """Return what is stored in place of a long random secret."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _as_typed(password: str) -> str:
    """Phones add a space, and keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password).strip()


def hash_password(password: str) -> str:
    """Hash a password that a user chose, or refuse it."""
    if not MIN_PASSWORD <= len(_as_typed(password)) <= MAX_PASSWORD:
        raise RefusedError(
            say("A password has from %(least)s to %(most)s characters.", least=MIN_PASSWORD, most=MAX_PASSWORD)
        )
    with _hashing.turn():
        return hash_without_waiting(password)


def hash_without_waiting(password: str) -> str:
    """Hash a password that we made ourselves. A long list of them then keeps nobody from logging in."""
    return generate_password_hash(_as_typed(password), HASH_METHOD)


@functools.cache
def _decoy_hash() -> str:
    return hash_password(secrets.token_hex())


def find(db: Session, typed_username: str) -> User | None:
    return db.scalar(select(User).where(User.username == names.fold(typed_username[:200])))


def authenticate(db: Session, username: str, password: str) -> User:
    """Return the user who has this username and this password, or refuse."""
    user = find(db, username)
    db.commit()  # This gives the connection back, since the wait for a hash can be long.
    # An unknown username takes as long as a known one.
    stored_hash = user.password_hash if user and user.password_hash else _decoy_hash()
    with _hashing.turn():
        matches = check_password_hash(stored_hash, _as_typed(password))
    if not user or not matches:
        raise RefusedError(say("Wrong username or password."))
    if not rights.may_log_in(user):
        raise RefusedError(say("This account is archived. Ask your teacher to add it to a class."))
    return user


def add_user(db: Session, first_name: str, last_name: str, password_hash: str, *, is_teacher: bool) -> User:
    """Add an account with a free username. No password matches an empty hash. The caller commits.

    The first teacher owns the site.
    """
    user = User(
        username=secrets.token_hex(),
        first_name=names.clean(first_name),
        last_name=names.clean(last_name, required=False),
        password_hash=password_hash,
        is_teacher=is_teacher,
        owns_site=is_teacher and not db.scalar(select(User.id).where(User.is_teacher).limit(1)),
    )
    db.add(user)
    db.flush()  # This takes the write lock before a free username is looked for.
    stem = names.fold(user.name)[:40].rstrip(".")
    taken = set(db.scalars(select(User.username).where(User.username.startswith(stem))))
    candidates = itertools.chain([stem], (f"{stem}{number}" for number in itertools.count(2)))
    user.username = next(candidate for candidate in candidates if candidate not in taken)
    return user


def not_yours_to_change(student: User) -> Text:
    return say(
        "`%(username)s` had an account before the platform put it in your class, so you cannot change it. "
        "Its first teacher can, and so can this site's owner if you share the class with them.",
        username=student.username,
    )


def set_identity(user: User, kind: IdentityKind, typed: str) -> None:
    """Set one kind of identifier, or remove it if nothing is typed. The others stay. The caller commits."""
    value = names.clean(typed, required=False)
    if not value:
        user.identities.pop(kind, None)
    elif kind in user.identities:
        user.identities[kind].value = value
    else:
        user.identities[kind] = Identity(kind=kind, value=value)


def rename(db: Session, student: User, first_name: str, last_name: str, identities: Mapping[IdentityKind, str]) -> None:
    """Change a student's name and identifiers. The username stays."""
    student.first_name = names.clean(first_name)
    student.last_name = names.clean(last_name, required=False)
    for kind, typed in identities.items():
        set_identity(student, kind, typed)
    db.commit()


def set_password(db: Session, user: User, password_hash: str) -> None:
    """Give a user a new password, which ends their logins and their API tokens. The caller commits."""
    user.password_hash = password_hash
    user.token = secrets.token_hex(16)
    end_logins(db, user)


def end_logins(db: Session, user: User, kept_digest: str = "") -> None:
    """End a user's logins but one, their API tokens, and all that would log them in again. The caller commits."""
    db.execute(delete(Login).where(Login.user_id == user.id, Login.digest != kept_digest))
    db.execute(delete(ApiToken).filter_by(user_id=user.id))
    for table in (SentForm, Arrival):  # Each lets the second half of a double click in.
        db.execute(update(table).filter_by(user_id=user.id).values(user_id=None))


def change_password(db: Session, user: User, old: str, new: str) -> None:
    authenticate(db, user.username, old)
    db.commit()  # This gives the connection back, since the wait for a hash can be long.
    set_password(db, user, hash_password(new))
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
        set_password(db, user, hash_password(password))
    db.commit()
    return issued
