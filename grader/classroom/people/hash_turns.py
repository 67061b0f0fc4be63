"""Decides whose password is hashed next, so that a flood of hashes from some senders starves no other.

Each hash takes a core and 32 MB, so only a few run at once. The kinds of sender take turns, and within one kind the
networks do.
"""

import contextlib
import threading
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum, auto

from grader.classroom.errors import BusyError
from grader.i18n import say

# Once this many senders of one kind wait, a network that is among them adds no more. Familiar senders always wait.
MAX_WAITING = 200


class Kind(Enum):
    # A login from a browser or a network that its account is known to use.
    FAMILIAR = auto()
    # Any other login.
    STRANGER = auto()
    NEW_PASSWORD = auto()


@dataclass(frozen=True)
class Sender:
    """Who asks for a hash."""

    kind: Kind = Kind.NEW_PASSWORD
    network: str = ""


# The site sets this for each request.
sender: ContextVar[Sender] = ContextVar("sender", default=Sender())  # noqa: B039 (it is frozen)


class Turns:
    """Lets `slots` threads work at once. It is safe to share between threads."""

    def __init__(self, slots: int) -> None:
        self._lock = threading.Lock()
        self._free_slots = slots
        # The first kind, and its first network, go next. No line in here is empty.
        self._lines: OrderedDict[Kind, OrderedDict[str, deque[threading.Event]]] = OrderedDict()

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for the present sender's turn, or raise BusyError."""
        self._line_up(sender.get()).wait()
        try:
            yield
        finally:
            self._pass_on()

    def _line_up(self, asking: Sender) -> threading.Event:
        may_start = threading.Event()
        with self._lock:
            if self._free_slots:
                self._free_slots -= 1
                may_start.set()
                return may_start
            by_network = self._lines.setdefault(asking.kind, OrderedDict())
            is_crowded = sum(map(len, by_network.values())) >= MAX_WAITING
            if is_crowded and asking.network in by_network and asking.kind is not Kind.FAMILIAR:
                raise BusyError(say("Too many passwords are waiting to be checked. Try again in a moment."))
            by_network.setdefault(asking.network, deque()).append(may_start)
        return may_start

    def _pass_on(self) -> None:
        with self._lock:
            if not self._lines:
                self._free_slots += 1
                return
            kind, by_network = self._lines.popitem(last=False)
            network, line = by_network.popitem(last=False)
            line.popleft().set()
            if line:
                by_network[network] = line
            if by_network:
                self._lines[kind] = by_network
