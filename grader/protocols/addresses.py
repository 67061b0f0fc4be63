"""The addresses of other systems."""

import re
from urllib.parse import urlencode, urlsplit

from grader.i18n import say
from grader.protocols.errors import ProtocolError, quoted

_ADDRESS = re.compile(
    r"""
    (https://[a-z0-9][a-z0-9.-]*|http://(localhost|127\.0\.0\.1))
    (:\d{1,5})?
    ([/?][!-~]{0,2000})?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def checked(address: str) -> str:
    """Return an address, or refuse it. Tokens and names must be encrypted, unless they stay on this computer."""
    if not _ADDRESS.fullmatch(address):
        raise ProtocolError(say("`%(address)s` is not an address in https://.", address=quoted(address)))
    return address


def origin_of(address: str) -> str:
    parts = urlsplit(checked(address))
    return f"{parts.scheme}://{parts.netloc}".lower()


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    return host == "localhost" or host.startswith("127.")


def with_query(address: str, parameters: dict[str, str]) -> str:
    """Add parameters to those that an address may have already."""
    parts = urlsplit(address)
    return parts._replace(query="&".join(filter(None, [parts.query, urlencode(parameters)]))).geturl()
