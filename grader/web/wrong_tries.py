"""Slows down the guessing of passwords, join codes and room codes."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from typing import cast

import limits
from flask import Flask, current_app, request
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from grader.classroom import names
from grader.classroom.errors import BusyError, RefusedError
from grader.i18n import Text, say
from grader.store.people import User
from grader.web.logins import known_browser

_PASSWORDS = limits.parse("10/5minutes")
# A whole class may share one address, and mistype.
_JOIN_CODES = limits.parse("200/5minutes")
_ROOM_CODES = limits.parse("8/2minutes")


def _limiter() -> FixedWindowRateLimiter:
    return cast(FixedWindowRateLimiter, current_app.extensions["wrong_tries"])


def _seconds_locked(limit: limits.RateLimitItem, key: str) -> int:
    window = _limiter().get_window_stats(limit, key)
    return 0 if window.remaining else max(1, math.ceil(window.reset_time - time.time()))


@contextlib.contextmanager
def _counting(limit: limits.RateLimitItem, key: str, refusal: Callable[[int], Text]) -> Iterator[None]:
    """Count a refusal in the block as a wrong try. Past the limit, do not enter the block."""
    if seconds := _seconds_locked(limit, key):
        raise BusyError(refusal(math.ceil(seconds / 60)), seconds)
    try:
        yield
    except RefusedError:
        _limiter().hit(limit, key)
        raise


def _account_key(user: User) -> str:
    """The count is by account, since a class shares one address. A new password starts it again."""
    return f"{user.id}:{user.token}"


def at_password(user: User | None, typed_username: str) -> contextlib.AbstractContextManager[None]:
    """Guard a check of a password. A browser that the user has logged in from has a count of its own."""
    if user:
        browser_name = known_browser(user)
        key = f"{_account_key(user)}:{browser_name}" if browser_name else _account_key(user)
    else:
        key = "?" + names.fold(typed_username[:200])
    return _counting(
        _PASSWORDS,
        key,
        lambda minutes: say(
            "Too many wrong tries. Wait %(minutes)s min, or get a new password: a student from their teacher, "
            "and a teacher with `grader recover`.",
            minutes=minutes,
        ),
    )


def at_join_code() -> contextlib.AbstractContextManager[None]:
    """Guard the search for a join code's class."""
    return _counting(
        _JOIN_CODES,
        request.remote_addr or "",
        lambda minutes: say("Too many wrong tries. Wait %(minutes)s min, or ask your teacher.", minutes=minutes),
    )


def at_room_code(student: User) -> contextlib.AbstractContextManager[None]:
    """Guard a check of a sitting's room code. The wait is short, since the student's time is running."""
    return _counting(
        _ROOM_CODES,
        f"room:{student.id}",
        lambda minutes: say("Too many wrong tries. Wait %(minutes)s min, then try again.", minutes=minutes),
    )


def minutes_locked(user: User) -> int:
    """Return for how long an account refuses logins from browsers that it does not know, or 0."""
    return math.ceil(_seconds_locked(_PASSWORDS, _account_key(user)) / 60)


def unlock(user: User) -> None:
    _limiter().clear(_PASSWORDS, _account_key(user))


def install(app: Flask) -> None:
    app.extensions["wrong_tries"] = FixedWindowRateLimiter(MemoryStorage())
