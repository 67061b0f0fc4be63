"""Requests to other systems, bounded in time and in size."""

import time
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
import urllib3
from pydantic import TypeAdapter, ValidationError
from requests.adapters import HTTPAdapter

from grader.i18n import say
from grader.protocols import addresses
from grader.protocols.errors import ProtocolError, UnavailableError, malformed, quoted

TIMEOUT_SECONDS = 10
MAX_REPLY_BYTES = 5_000_000
_MAX_REDIRECTIONS = 3
_CHUNK_BYTES = 65_536
_TRY_LATER = (408, 429)

_Session = TypeVar("_Session", bound=requests.Session)
_Shape = TypeVar("_Shape")


def host_of(address: str | None) -> str:
    return quoted(urlsplit(address or "").netloc)


class _BoundedAdapter(HTTPAdapter):
    """Every request goes through here, including those that a library makes and those that follow a redirection."""

    def send(self, request: requests.PreparedRequest, *_arguments: Any, **options: Any) -> requests.Response:
        host = host_of(addresses.checked(request.url or ""))
        options["timeout"] = TIMEOUT_SECONDS
        try:
            response = super().send(request, **options)
            with response:
                response._content = _read_body(response, host)
        except requests.exceptions.SSLError as error:
            raise UnavailableError(say("The HTTPS certificate of `%(host)s` is not valid.", host=host)) from error
        except (OSError, urllib3.exceptions.HTTPError) as error:
            raise UnavailableError(say("`%(host)s` does not answer.", host=host)) from error
        if response.status_code >= 500 or response.status_code in _TRY_LATER:
            text = say("`%(host)s` failed, with error %(status)s.", host=host, status=response.status_code)
            raise UnavailableError(text, response.status_code)
        return response


def _read_body(response: requests.Response, host: str) -> bytes:
    """Read a reply whole. The time limit of requests is for each packet, so a trickle would never meet it."""
    give_up_at = time.monotonic() + TIMEOUT_SECONDS
    body = bytearray()
    while chunk := response.raw.read1(_CHUNK_BYTES, decode_content=True):
        body += chunk
        if time.monotonic() > give_up_at:
            raise TimeoutError
        if len(body) > MAX_REPLY_BYTES:
            raise ProtocolError(say("The reply of `%(host)s` is too large.", host=host))
    return bytes(body)


def bounded(session: _Session, retries: urllib3.Retry | int = 0) -> _Session:
    """Put our limits on a session, and return it."""
    session.max_redirects = _MAX_REDIRECTIONS
    session.headers["User-Agent"] = "Grader"
    for scheme in ("http://", "https://"):
        session.mount(scheme, _BoundedAdapter(max_retries=retries))
    return session


def refusal(response: requests.Response) -> ProtocolError:
    """Quote why a request was refused. Moodle says it in the status line, and others in the body."""
    is_page = "html" in response.headers.get("Content-Type", "")
    reason = response.reason if is_page or len(response.content) < 3 else response.text
    values = {"host": host_of(response.url), "status": response.status_code, "reason": quoted(reason)}
    return ProtocolError(say("`%(host)s` refused, with error %(status)s: `%(reason)s`", **values))


def request(session: requests.Session, method: str, address: str, **options: Any) -> requests.Response:
    """Send a request. Only a GET follows redirections, since anything else would arrive as a GET, and be lost."""
    options.setdefault("allow_redirects", method == "GET")
    try:
        return session.request(method, addresses.checked(address), **options)
    except (requests.RequestException, ValueError) as error:
        raise UnavailableError(say("`%(host)s` does not answer.", host=host_of(address))) from error


def require_success(response: requests.Response) -> None:
    if not 200 <= response.status_code < 300:
        raise refusal(response)


def read_json(response: requests.Response, shape: type[_Shape]) -> _Shape:
    """Return the JSON of a successful reply, which must have this shape."""
    require_success(response)
    try:
        return TypeAdapter(shape).validate_python(response.json())
    except ValidationError as error:
        raise malformed(error) from error
    except (ValueError, RecursionError) as error:
        raise unreadable(response.url) from error


def unreadable(address: str) -> UnavailableError:
    """A page of maintenance often stands in for a reply, so it may do later."""
    return UnavailableError(say("The reply of `%(host)s` cannot be read.", host=host_of(address)))


def get_json(address: str, shape: type[_Shape], **headers: str) -> _Shape:
    with bounded(requests.Session()) as session:
        return read_json(request(session, "GET", address, headers={"Accept": "application/json", **headers}), shape)
