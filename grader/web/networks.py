"""The network that a request comes from, and those from which each user has worked lately. None of this is stored."""

import functools
import ipaddress
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass

_REMEMBERED_SECONDS = 30 * 24 * 3600
_NETWORKS_A_USER = 8


@dataclass(frozen=True)
class Network:
    """An IPv4 address, or an IPv6 /64, within which a client chooses its own address."""

    name: str
    # In IPv6 this is the /48, all of which one subscriber may have.
    block: str


@functools.lru_cache(1024)
def of_address(remote_address: str) -> Network:
    try:
        address = ipaddress.ip_address(remote_address)
    except ValueError:
        return Network("", "")
    if isinstance(address, ipaddress.IPv6Address):
        if not address.ipv4_mapped:
            name, block = (ipaddress.IPv6Network((int(address), bits), strict=False) for bits in (64, 48))
            return Network(str(name), str(block))
        address = address.ipv4_mapped
    return Network(str(address), str(address))


class Visits:
    """Remembers each user's last few networks. It is safe to share between threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By user, this has the time of the last visit from each network, oldest first.
        self._times: dict[int, dict[str, float]] = {}

    def note(self, user_id: int, network: Network) -> None:
        with self._lock:
            times = self._times.setdefault(user_id, {})
            times.pop(network.name, None)
            times[network.name] = time.time()
            if len(times) > _NETWORKS_A_USER:
                del times[next(iter(times))]

    def has_seen_any(self, user_ids: Iterable[int], network: Network) -> bool:
        """Say whether one of these users has lately worked from a network."""
        since = time.time() - _REMEMBERED_SECONDS
        with self._lock:
            return any(self._times.get(user_id, {}).get(network.name, 0) > since for user_id in user_ids)
