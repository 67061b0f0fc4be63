"""One attempt at signing on, from when the browser leaves until it comes back.

Nothing is stored for it. Its state is signed, and a cookie shows that the browser which comes back is the one that
left. Without that, anybody could make a student's browser open somebody else's account. Each attempt has a cookie of
its own, so that two tabs do not undo each other.
"""

import hmac
import secrets
from dataclasses import asdict, dataclass, field

from flask import Response, after_this_request, current_app, request
from itsdangerous import BadData, SignatureExpired, URLSafeTimedSerializer

from grader.classroom.errors import RefusedError
from grader.classroom.sign_on import arrivals
from grader.i18n import say

_COOKIE_PREFIX = "attempt_"


def _derived(purpose: str, seed: str) -> str:
    key = str(current_app.config["SECRET_KEY"]).encode()
    return hmac.new(key, f"{purpose} {seed}".encode(), "sha256").hexdigest()


@dataclass(frozen=True)
class Attempt:
    """`source_id` is that of a platform or of a provider, and `restart_url` starts the same sign-on anew."""

    source_id: int
    restart_url: str
    wanted_page: str | None = None
    nonce: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def ticket(self) -> str:
        """The secret under which its arrival is stored."""
        return _derived("ticket", self.nonce)

    @property
    def verifier(self) -> str:
        """The secret of PKCE, without which a stolen code is of no use."""
        return _derived("verifier", self.nonce)


def _serializer(protocol: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt=f"attempt {protocol}")


def set_cookie(name: str, value: str) -> None:
    @after_this_request
    def add_to(response: Response) -> Response:
        is_https = current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(name, value, arrivals.LIFE, secure=is_https, httponly=True, samesite="Lax")
        return response


def drop_cookie(name: str) -> None:
    @after_this_request
    def remove_from(response: Response) -> Response:
        response.delete_cookie(name)
        return response


def _cookie_name(ticket: str) -> str:
    return _COOKIE_PREFIX + _derived("name", ticket)[:16]


def start(attempt: Attempt, protocol: str) -> str:
    """Tie an attempt to this browser, and return its state."""
    set_cookie(_cookie_name(attempt.ticket), _derived("proof", attempt.ticket))
    return _serializer(protocol).dumps(asdict(attempt))


def of_state(state: str, protocol: str) -> Attempt:
    try:
        return Attempt(**_serializer(protocol).loads(state, max_age=int(arrivals.LIFE.total_seconds())))
    except SignatureExpired as error:
        raise RefusedError(say("This sign-on took too long. Start it again.")) from error
    except BadData as error:
        raise RefusedError(say("The state of this sign-on is missing or wrong: it was not started here.")) from error


def was_started_here(ticket: str) -> bool:
    """Say whether this is the browser that started the attempt. A form of another site never brings the cookie."""
    proof = request.cookies.get(_cookie_name(ticket), "")
    return hmac.compare_digest(proof.encode(), _derived("proof", ticket).encode())


def end(ticket: str) -> None:
    drop_cookie(_cookie_name(ticket))
