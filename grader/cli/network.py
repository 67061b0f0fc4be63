"""The socket on which the server listens, and the addresses that lead to it."""

import ipaddress
import socket
from dataclasses import dataclass

import ifaddr

from grader.i18n import GraderError, say


@dataclass(frozen=True)
class Addresses:
    """Where a browser finds the site. `for_others` is empty when only this computer can reach it."""

    for_this_computer: str
    for_others: list[str]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        text = say(
            "Cannot listen on %(host)s, port %(port)s: %(cause)s\nIf the port is taken, choose another with --port.",
            host=host,
            port=port,
            cause=error.strerror,
        )
        raise GraderError(text) from error


def _url(host: str, port: int) -> str:
    is_ipv6 = ":" in host
    return f"http://[{host}]:{port}" if is_ipv6 else f"http://{host}:{port}"


def _hosts_on_the_network() -> list[str]:
    """Return this computer's IPv4 addresses, without the loopback and link-local ones."""
    hosts = []
    for adapter in ifaddr.get_adapters():
        for address in adapter.ips:
            # ifaddr gives an IPv4 address as a string, and an IPv6 one as a tuple.
            if isinstance(address.ip, str) and not address.ip.startswith(("127.", "169.254.")):
                hosts.append(address.ip)
    return hosts


def addresses_of(listener: socket.socket, public_url: str | None) -> Addresses:
    """Return the addresses of the site. The one given with `--url` takes the place of all others."""
    if public_url:
        return Addresses(public_url, [public_url])
    host, port = listener.getsockname()[:2]
    bound_to = ipaddress.ip_address(host)
    if bound_to.is_unspecified:
        loopback = "127.0.0.1" if bound_to.version == 4 else "::1"
        return Addresses(_url(loopback, port), [_url(network_host, port) for network_host in _hosts_on_the_network()])
    url = _url(host, port)
    return Addresses(url, [] if bound_to.is_loopback else [url])
