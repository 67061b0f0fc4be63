"""One attempt at signing on, from when the browser leaves until it comes back.

Nothing is stored for it. A cookie shows that the browser which comes back is the one that left. Without that, anybody
could make a student's browser open somebody else's account. Each attempt has a cookie of its own, so that two tabs do
not undo each other.
"""

import hmac
import secrets
from dataclasses import asdict, dataclass, field

from flask import current_app, request
from itsdangerous import BadData, URLSafeTimedSerializer

from grader.classroom.sign_on import arrivals
from grader.web import cookies


def _derived(purpose: str, seed: str) -> str:
    key = str(current_app.config["SECRET_KEY"]).encode()
    return hmac.new(key, f"{purpose} {seed}".encode(), "sha256").hexdigest()


@dataclass(frozen=True)
class Attempt:
    """`source` names a provider or a platform. The seed goes there and comes back, and the secrets derive from it."""

    source: str
    seed: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def nonce(self) -> str:
        return _derived(f"nonce {self.source}", self.seed)

    @property
    def ticket(self) -> str:
        """The secret under which its arrival is stored."""
        return _derived(f"ticket {self.source}", self.seed)

    @property
    def verifier(self) -> str:
        """The secret of PKCE, without which a stolen code is of no use."""
        return _derived(f"verifier {self.source}", self.seed)


@dataclass(frozen=True)
class Wish:
    """What an attempt's cookie holds. The page may be an invitation's, so it goes to no provider and in no table."""

    page: str = ""
    # The provider was told to ask who is there, even if somebody is logged in to it.
    asks_again: bool = False


def serializer(salt: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt=salt)


def _cookie_name(ticket: str) -> str:
    return cookies.ATTEMPT_PREFIX + _derived("name", ticket)[:16]


def start(attempt: Attempt, wish: Wish) -> None:
    """Tie an attempt to this browser."""
    cookies.put(_cookie_name(attempt.ticket), serializer(attempt.ticket).dumps(asdict(wish)), arrivals.LIFE)


def wish_of(ticket: str) -> Wish | None:
    """Return an attempt's wish, if this browser started it. A form of another site never brings the cookie."""
    cookie = request.cookies.get(_cookie_name(ticket), "")
    try:
        return Wish(**serializer(ticket).loads(cookie, max_age=int(arrivals.LIFE.total_seconds())))
    except BadData:
        return None


def was_started_here(ticket: str) -> bool:
    return wish_of(ticket) is not None


def end(ticket: str) -> None:
    cookies.drop(_cookie_name(ticket))
