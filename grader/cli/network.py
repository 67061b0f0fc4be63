"""The socket on which the server listens, and the addresses that lead to it."""

import contextlib
import ipaddress
import re
import socket
from dataclasses import dataclass

import ifaddr

from grader.i18n import GraderError, say

_USUAL_PORT = 8000
_SPARE_PORTS = range(8001, 8010)
# The usual names of the adapters of containers, virtual machines and VPNs, which no student's device is on.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|vboxnet|vmnet|u?tun|tap|wg)|virtual|vmware|vpn|tailscale|wireguard",
    re.IGNORECASE,
)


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


def listen_on_a_usual_port(host: str) -> socket.socket:
    """Listen on the usual port or, if another program has it, on the next one that is free."""
    for port in (_USUAL_PORT, *_SPARE_PORTS):
        with contextlib.suppress(GraderError):
            return listen(host, port)
    return listen(host, _USUAL_PORT)  # Its error is the one to show.


def _url(host: str, port: int) -> str:
    is_ipv6 = ":" in host
    return f"http://[{host}]:{port}" if is_ipv6 else f"http://{host}:{port}"


def _hosts_on_the_network(virtual_networks_last: bool) -> list[str]:
    """Return this computer's IPv4 addresses, without the loopback and link-local ones."""
    adapters = list(ifaddr.get_adapters())
    if virtual_networks_last:
        adapters.sort(key=lambda adapter: bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)))
    hosts = []
    for adapter in adapters:
        for address in adapter.ips:
            # ifaddr gives an IPv4 address as a string, and an IPv6 one as a tuple.
            if isinstance(address.ip, str) and not address.ip.startswith(("127.", "169.254.")):
                hosts.append(address.ip)
    return hosts


def addresses_of(listener: socket.socket, public_url: str | None, virtual_networks_last: bool = False) -> Addresses:
    """Return the addresses of the site. The one given with `--url` takes the place of all others."""
    if public_url:
        return Addresses(public_url, [public_url])
    host, port = listener.getsockname()[:2]
    bound_to = ipaddress.ip_address(host)
    if bound_to.is_unspecified:
        loopback = "127.0.0.1" if bound_to.version == 4 else "::1"
        network_hosts = _hosts_on_the_network(virtual_networks_last)
        return Addresses(_url(loopback, port), [_url(network_host, port) for network_host in network_hosts])
    url = _url(host, port)
    return Addresses(url, [] if bound_to.is_loopback else [url])
