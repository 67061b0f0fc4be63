"""The ways in which a test makes the platform's services fail or wait."""

import contextlib
import random
import threading
from dataclasses import dataclass, field

SERVICES = ("token", "members", "line_items", "scores", "keys", "configuration", "registration")
LONGEST_HOLD = 120


@dataclass
class Fault:
    services: tuple[str, ...]
    times: int | None
    status: int | None = None
    message: str = "The platform has failed."
    headers: dict = field(default_factory=dict)
    after_acting: bool = False
    share: float = 1
    seconds: float = 0
    reached: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def wait(self):
        self.reached.set()
        self.released.wait(self.seconds)


class Faults:
    """Each request suffers the first fault that applies to it.

    `service` is one of SERVICES, or several in a tuple. With `times=None`, a fault lasts until `clear`.
    """

    def __init__(self):
        self.refused_users = {}
        self._faults = []
        self._lock = threading.Lock()
        self._random = random.Random(0)

    def fail(self, service, status=503, *, times=1, after_acting=False, share=1, message=Fault.message, headers=None):
        """Makes a service answer with `status`, to all requests or to a `share` of them drawn at random."""
        return self._add(
            service,
            times,
            status=status,
            after_acting=after_acting,
            share=share,
            message=message,
            headers=headers or {},
        )

    def delay(self, service, seconds, *, times=1, after_acting=False):
        return self._add(service, times, seconds=seconds, after_acting=after_acting)

    @contextlib.contextmanager
    def hold(self, service, *, times=None, after_acting=False):
        """Makes requests wait until the block ends. It gives an event that is set once a request waits."""
        fault = self.delay(service, LONGEST_HOLD, times=times, after_acting=after_acting)
        try:
            yield fault.reached
        finally:
            fault.released.set()

    def refuse_scores(self, subject, status, message):
        self.refused_users[subject] = (message, status)

    def clear(self):
        with self._lock:
            for fault in self._faults:
                fault.released.set()
            self._faults.clear()
            self.refused_users.clear()

    def take(self, service):
        """Returns the fault that this request suffers, if any."""
        with self._lock:
            for fault in self._faults:
                is_over = fault.times == 0 or fault.released.is_set()
                if service in fault.services and not is_over and self._random.random() < fault.share:
                    if fault.times is not None:
                        fault.times -= 1
                    return fault
        return None

    def _add(self, service, times, **settings):
        services = (service,) if isinstance(service, str) else tuple(service)
        assert set(services) <= set(SERVICES), services
        fault = Fault(services, times, **settings)
        with self._lock:
            self._faults.append(fault)
        return fault
