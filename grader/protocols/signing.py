"""This site's own key, with which it signs what it sends to platforms."""

import functools
from typing import Any

from joserfc import jwt
from joserfc.jwk import RSAKey

ALGORITHM = "RS256"
# A platform refuses a token that was issued after what its own clock shows.
BACKDATED_SECONDS = 60


def new_private_pem() -> str:
    return RSAKey.generate_key(2048).as_pem(private=True).decode()


@functools.lru_cache(4)  # Loading a key checks it, which is slow.
def key_of(private_pem: str) -> RSAKey:
    key = RSAKey.import_key(private_pem, {"alg": ALGORITHM, "use": "sig"})
    key.ensure_kid()
    return key


def public_keys(private_pem: str) -> dict[str, Any]:
    return {"keys": [key_of(private_pem).as_dict(private=False)]}


def signed(claims: dict[str, Any], private_pem: str) -> str:
    key = key_of(private_pem)
    return jwt.encode({"alg": ALGORITHM, "kid": key.kid}, claims, key)
