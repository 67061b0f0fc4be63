"""Asks an OAuth 2 server for a token."""

from typing import Any

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.requests_client import OAuth2Session

from grader.i18n import say
from grader.protocols import addresses, transport
from grader.protocols.errors import ProtocolError, quoted


def fetch(session: OAuth2Session, address: str, **grant: Any) -> dict[str, Any]:
    """Return the server's reply, which has an `access_token`. The session is closed."""
    try:
        with session:
            reply = dict(session.fetch_token(addresses.checked(address), allow_redirects=False, **grant))
    except AuthlibBaseError as error:
        values = {"host": transport.host_of(address), "reason": quoted(f"{error.error} {error.description or ''}")}
        raise ProtocolError(say("`%(host)s` refused to give this site a token: `%(reason)s`", **values)) from error
    except (requests.RequestException, ValueError, TypeError) as error:
        raise transport.unreadable(address) from error
    if not isinstance(reply.get("access_token"), str):
        raise transport.unreadable(address)
    return reply
