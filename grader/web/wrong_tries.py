"""Slows down the guessing of passwords, join codes and room codes.

A whole school may share one address, so an address alone never refuses those who belong there. A network is *familiar*
to an account if its user, or one of their teachers, has lately worked from it. It is familiar to a class likewise.

A guard may wait for other tries, so it first commits the request's transaction, to give its connection back.
"""

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import cast

from flask import Flask, current_app, request, session

from grader.classroom import names
from grader.classroom.people import classes, hash_turns
from grader.classroom.people.hash_turns import Kind, Sender
from grader.i18n import Text, say
from grader.store.people import User
from grader.web import networks
from grader.web.context import db, field, release_connection, visitor
from grader.web.logins import known_browser
from grader.web.try_counts import Count, Limit, TryCounts


def _account_is_locked(minutes: int) -> Text:
    return say(
        "Too many wrong tries. Wait %(minutes)s min, or get a new password: a student from their teacher, "
        "and a teacher with `grader recover`.",
        minutes=minutes,
    )


def _network_is_locked(minutes: int) -> Text:
    return say(
        "Too many wrong tries have come from this network. Check what you typed. If it is right, wait %(minutes)s min, "
        "use another network, or ask your teacher to open the site from this one.",
        minutes=minutes,
    )


def _wait_or_ask(minutes: int) -> Text:
    return say("Too many wrong tries. Wait %(minutes)s min, or ask your teacher.", minutes=minutes)


def _wait(minutes: int) -> Text:
    return say("Too many wrong tries. Wait %(minutes)s min, then try again.", minutes=minutes)


def _too_many_logins(minutes: int) -> Text:
    return say("This account has logged in too often. Wait %(minutes)s min, then try again.", minutes=minutes)


_HOUR, _DAY = 60, 24 * 60

# An account has three counts of wrong passwords, so that a guesser in one place does not lock it in the others.
_IN_KNOWN_BROWSER = (Limit(10, 5, _account_is_locked), Limit(30, _HOUR, _account_is_locked))
_ON_FAMILIAR_NETWORKS = (Limit(10, 5, _account_is_locked), Limit(30, _HOUR, _account_is_locked))
_ELSEWHERE = (Limit(10, 5, _account_is_locked), Limit(30, _DAY, _account_is_locked))
# An unknown name is answered as an account is. It has limits of its own, or invented names could push real ones out.
_UNKNOWN_NAMES = tuple(Limit(limit.tries, limit.minutes, limit.refusal) for limit in _ELSEWHERE)
# A right password costs a hash too.
_LOGINS = Limit(60, 5, _too_many_logins, counts_right_tries=True)

# These are for all accounts together.
_PASSWORDS_A_BROWSER = Limit(30, 5, _wait)
_PASSWORDS_A_NETWORK = Limit(100, _HOUR, _network_is_locked)
_PASSWORDS_A_BLOCK = Limit(1000, _HOUR, _network_is_locked)

# One browser cannot use up its network's tries.
_JOIN_CODES_A_BROWSER = (Limit(200, 5, _wait_or_ask), Limit(240, _HOUR, _wait_or_ask))
_JOIN_CODES_A_NETWORK = Limit(500, _HOUR, _network_is_locked)
_JOIN_CODES_A_BLOCK = Limit(5000, _HOUR, _network_is_locked)

_ROOM_CODES = Limit(8, 2, _wait)

# A page of these needs a login, so its user has been loaded already.
_SECTIONS_OF_WORK = ("student", "teacher", "owner")


def _counts() -> TryCounts:
    return cast(TryCounts, current_app.extensions["wrong_tries"])


def _visits() -> networks.Visits:
    return cast(networks.Visits, current_app.extensions["visits"])


def _network() -> networks.Network:
    return networks.of_address(request.remote_addr or "")


def _browser() -> str:
    """Name the browser by the secret behind its forms, which on a page of sign-on is in the address.

    A script can get a new one, so no limit rests on it alone.
    """
    return str((request.view_args or {}).get("ticket") or session.get("csrf_token") or _network().name)


def _has_teacher_here(class_ids: Sequence[int]) -> bool:
    return _visits().has_seen_any(classes.teacher_ids(db(), class_ids), _network())


def _is_familiar_to(user: User) -> bool:
    if _visits().has_seen_any([user.id], _network()):
        return True
    class_ids = [enrolment.class_id for enrolment in user.enrolments if not enrolment.is_borrowed]
    return not user.is_teacher and _has_teacher_here(class_ids)


def _of_account(limits: Sequence[Limit], user: User, browser_name: str = "") -> list[Count]:
    """A new password starts these counts again."""
    return [limit.of(user.id, user.token, browser_name) for limit in limits]


def _password_counts(user: User | None, typed_username: str) -> tuple[Kind, list[Count]]:
    if user and (browser_name := known_browser(user)):
        return Kind.FAMILIAR, _of_account(_IN_KNOWN_BROWSER, user, browser_name)
    if user and _is_familiar_to(user):
        return Kind.FAMILIAR, _of_account(_ON_FAMILIAR_NETWORKS, user)
    counts = [_PASSWORDS_A_NETWORK.of(_network().name), _PASSWORDS_A_BLOCK.of(_network().block)]
    if user:
        return Kind.STRANGER, counts + _of_account(_ELSEWHERE, user)
    return Kind.STRANGER, counts + [limit.of(names.fold(typed_username[:200])) for limit in _UNKNOWN_NAMES]


@contextlib.contextmanager
def _guard(counts: Sequence[Count]) -> Iterator[None]:
    release_connection()
    with _counts().counting(counts):
        yield


def at_password(user: User | None, typed_username: str) -> contextlib.AbstractContextManager[None]:
    """Guard a check of a password. A browser that the user has logged in from has a count of its own."""
    kind, counts = _password_counts(user, typed_username)
    hash_turns.sender.set(Sender(kind, _network().block))
    counts.append(_PASSWORDS_A_BROWSER.of(_browser()))
    if user:
        counts.append(_LOGINS.of(user.id))
    return _guard(counts)


def at_join_code() -> contextlib.AbstractContextManager[None]:
    """Guard the search for a join code's class. The code must be the form's field `code`."""
    counts = [limit.of(_browser()) for limit in _JOIN_CODES_A_BROWSER]
    school_class = classes.with_code(db(), field("code"))
    if not school_class or not _has_teacher_here([school_class.id]):
        counts += [_JOIN_CODES_A_NETWORK.of(_network().name), _JOIN_CODES_A_BLOCK.of(_network().block)]
    return _guard(counts)


def at_room_code(student: User) -> contextlib.AbstractContextManager[None]:
    """Guard a check of a sitting's room code. The wait is short, since the student's time is running."""
    return _guard([_ROOM_CODES.of(student.id)])


def _outside_known_browsers(user: User) -> list[Count]:
    return _of_account((*_ON_FAMILIAR_NETWORKS, *_ELSEWHERE), user)


def minutes_locked(user: User) -> int:
    """Return for how long an account refuses some logins from browsers that it does not know, or 0."""
    return math.ceil(max(map(_counts().seconds_locked, _outside_known_browsers(user))) / 60)


def unlock(user: User) -> None:
    for count in _outside_known_browsers(user):
        _counts().clear(count)


def _note_network() -> None:
    if request.method == "POST":
        hash_turns.sender.set(Sender(Kind.NEW_PASSWORD, _network().block))
    elif request.blueprint in _SECTIONS_OF_WORK and (logged_in := visitor()):
        _visits().note(logged_in.id, _network())


def install(app: Flask) -> None:
    app.extensions["wrong_tries"] = TryCounts()
    app.extensions["visits"] = networks.Visits()
    app.before_request(_note_network)
