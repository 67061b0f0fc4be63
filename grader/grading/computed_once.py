"""A cache that computes each value once, even when several threads ask for it together."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

Result = TypeVar("Result")


class ComputedOnce(Generic[Result]):
    """Keeps the `capacity` results that were used last. A failure is passed to those who waited, and not kept."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._lock = threading.Lock()
        self._futures: OrderedDict[Hashable, Future[Result]] = OrderedDict()

    def is_ready(self, name: Hashable) -> bool:
        """Say whether `get` would return at once."""
        future = self._futures.get(name)
        return future is not None and future.done()

    def get(self, name: Hashable, compute: Callable[[], Result]) -> Result:
        """Return the result called `name`. The first thread to ask computes it, and the others wait for that one."""
        with self._lock:
            is_first = name not in self._futures
            if is_first:
                self._futures[name] = Future()
            future = self._futures[name]
            self._futures.move_to_end(name)
            if len(self._futures) > self._capacity:
                self._futures.popitem(last=False)
        if is_first:
            try:
                future.set_result(compute())
            except BaseException as error:
                with self._lock:
                    self._futures.pop(name, None)
                future.set_exception(error)
        return future.result()
