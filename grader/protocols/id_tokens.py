"""Checks the signed token in which a provider or a platform says who somebody is."""

import contextlib
import time
from dataclasses import dataclass
from typing import Any

from joserfc import errors, jwk, jws, jwt
from pydantic import BaseModel

from grader.i18n import Text, say
from grader.protocols import transport
from grader.protocols.errors import ProtocolError, UnavailableError, quoted

# Two servers' clocks may differ by this much.
LEEWAY_SECONDS = 120
KEYS_LIFE_SECONDS = 3600
_KEYS_RETRY_SECONDS = 300
_PUBLIC_KEY_ALGORITHMS = [f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)]
_SECRET_ALGORITHMS = ["HS256", "HS384", "HS512"]
# Microsoft and others put fields of their own in a token's header, and some put a whole certificate.
_MAX_HEADER_BYTES = 16_384


@dataclass(frozen=True)
class Expected:
    """What a token must match. Only an OpenID Connect provider has a secret, with which it may sign instead."""

    issuer: str
    client_id: str
    nonce: str
    keys_url: str
    client_secret: str = ""


class _KeyList(BaseModel):
    keys: list[dict[str, Any]]


# These are by address, each with the time at which it was fetched.
_known_keys: dict[str, tuple[float, list[jwk.Key]]] = {}


def _fetch_keys(address: str) -> list[jwk.Key]:
    keys = []
    for published in transport.get_json(address, _KeyList).keys:
        # A key of a kind that we do not know must not make the others useless.
        with contextlib.suppress(errors.JoseError, ValueError, TypeError, KeyError):
            keys.append(jwk.import_key(published))
    _known_keys[address] = (time.monotonic(), keys)
    return keys


def _signed_claims(token: str, keys: list[jwk.Key], algorithms: list[str]) -> dict[str, Any] | None:
    """Return the token's claims if one of these keys has signed it."""
    registry = jws.JWSRegistry(algorithms=algorithms, strict_check_header=False)
    registry.max_header_length = _MAX_HEADER_BYTES
    for key in keys:
        with contextlib.suppress(errors.JoseError, ValueError, TypeError):
            return jwt.decode(token, key, registry=registry).claims
    return None


def _signed_by_published_key(token: str, address: str) -> dict[str, Any] | None:
    """Fetch the keys again if they are old, or if none fits, since an issuer changes them without notice."""
    fetched_at, keys = _known_keys.get(address, (0, []))
    claims = _signed_claims(token, keys, _PUBLIC_KEY_ALGORITHMS)
    if claims is not None and time.monotonic() - fetched_at < KEYS_LIFE_SECONDS:
        return claims
    try:
        return _signed_claims(token, _fetch_keys(address), _PUBLIC_KEY_ALGORITHMS)
    except UnavailableError:
        if claims is None:
            raise
        # The launches that follow do not each wait for it.
        _known_keys[address] = (time.monotonic() - KEYS_LIFE_SECONDS + _KEYS_RETRY_SECONDS, keys)
        return claims


def _cause(name: str, claims: dict[str, Any], expected: Expected) -> Text:
    values = {"found": quoted(claims.get(name, ""))}
    if name == "iss":
        return say("The token's issuer is `%(found)s`, and not `%(wanted)s`.", **values, wanted=quoted(expected.issuer))
    if name in ("aud", "azp"):
        return say("The token's audience is `%(found)s`, which is not this site alone.", **values)
    if name == "nonce":
        return say("The token's nonce is not that of this sign-on.")
    if name == "exp":
        return say("The token has expired. If this happens again, the date is wrong on one of the two servers.")
    if name in ("iat", "nbf"):
        return say("The token's date is missing or in the future. Check the clocks of the two servers.")
    return say("The message does not say who you are.")


def _check_claims(claims: dict[str, Any], expected: Expected) -> None:
    rules: dict[str, jwt.ClaimsOption] = {
        "iss": {"essential": True, "value": expected.issuer},
        "aud": {"essential": True, "value": expected.client_id},
        "azp": {"value": expected.client_id},
        "nonce": {"essential": True, "value": expected.nonce},
        "exp": {"essential": True},
        "iat": {"essential": True},
        "nbf": {},
        "sub": {"essential": True},
    }
    for name, rule in rules.items():
        try:
            registry = jwt.JWTClaimsRegistry(None, LEEWAY_SECONDS, **{name: rule})
            registry.validate({name: claims[name]} if name in claims else {})
        except errors.JoseError as error:
            raise ProtocolError(_cause(name, claims, expected)) from error
    if claims["aud"] not in (expected.client_id, [expected.client_id]):  # We trust no other audience.
        raise ProtocolError(_cause("aud", claims, expected))


def verified_claims(token: str, expected: Expected) -> dict[str, Any]:
    """Return a token's claims, or refuse it and name the cause."""
    claims = None
    if expected.client_secret:
        claims = _signed_claims(token, [jwk.OctKey.import_key(expected.client_secret)], _SECRET_ALGORITHMS)
    if claims is None:
        claims = _signed_by_published_key(token, expected.keys_url)
    if claims is None:
        raise ProtocolError(say("The token's signature is wrong: none of its issuer's keys has made it."))
    _check_claims(claims, expected)
    return claims
