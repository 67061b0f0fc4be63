"""Counts tries against limits, in bounded memory. `wrong_tries.py` says which limits apply to what.

A try takes its place in each count before it is checked, so tries that come at the same instant cannot pass a limit.
If those under way could fill a count, the next one waits to see how they end. So right tries never refuse one another.
The library `limits` can do neither this nor bound its memory.
"""

import contextlib
import hashlib
import math
import threading
import time
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.classroom.errors import BusyError, RefusedError
from grader.i18n import Text

# Each limit remembers this many keys, and then forgets its oldest. So a flood of one limit's keys clears no other's.
MAX_KEYS = 10_000


@dataclass(frozen=True, eq=False)
class Limit:
    """At most `tries` in a window of `minutes`, which starts at the first of them."""

    tries: int
    minutes: int
    # This says why a try is refused, given the minutes to wait.
    refusal: Callable[[int], Text]
    counts_right_tries: bool = False

    def of(self, *key: object) -> "Count":
        """Return the count of this limit for one key, which may be of any length."""
        return Count(self, hashlib.sha256(ascii(key).encode()).digest()[:16])


@dataclass(frozen=True)
class Count:
    limit: Limit
    key: bytes


@dataclass(slots=True)
class _Window:
    ends_at: float
    tries: int = 0


class TryCounts:
    """All the counts of one site. It is safe to share between threads."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        # Each limit's windows are in the order in which they end.
        self._windows: defaultdict[Limit, OrderedDict[bytes, _Window]] = defaultdict(OrderedDict)
        self._under_way: Counter[Count] = Counter()

    def _window(self, count: Count) -> _Window | None:
        window = self._windows[count.limit].get(count.key)
        return window if window and time.time() < window.ends_at else None

    def _tries_left(self, count: Count) -> int:
        window = self._window(count)
        return count.limit.tries - (window.tries if window else 0)

    def _add(self, count: Count) -> None:
        window = self._window(count)
        if not window:
            windows = self._windows[count.limit]
            windows.pop(count.key, None)
            while windows and (len(windows) >= MAX_KEYS or next(iter(windows.values())).ends_at <= time.time()):
                windows.popitem(last=False)
            window = windows[count.key] = _Window(time.time() + 60 * count.limit.minutes)
        window.tries += 1

    def seconds_locked(self, count: Count) -> int:
        """Return for how long a count refuses tries, or 0."""
        with self._changed:
            window = self._window(count)
            if not window or window.tries < count.limit.tries:
                return 0
            return max(1, math.ceil(window.ends_at - time.time()))

    def clear(self, count: Count) -> None:
        with self._changed:
            self._windows[count.limit].pop(count.key, None)

    def _begin(self, counts: Sequence[Count]) -> None:
        with self._changed:
            while True:
                longest = max(counts, key=self.seconds_locked)
                if seconds := self.seconds_locked(longest):
                    raise BusyError(longest.limit.refusal(math.ceil(seconds / 60)), seconds)
                if all(self._under_way[count] < self._tries_left(count) for count in counts):
                    self._under_way.update(counts)
                    return
                self._changed.wait()

    def _end(self, counts: Sequence[Count], added_to: Sequence[Count]) -> None:
        with self._changed:
            self._under_way -= Counter(counts)
            for count in added_to:
                self._add(count)
            self._changed.notify_all()

    @contextlib.contextmanager
    def counting(self, counts: Sequence[Count]) -> Iterator[None]:
        """Count a refusal in the block as a wrong try. Past a limit, raise BusyError and do not enter the block."""
        self._begin(counts)
        added_to = []
        try:
            yield
        except BusyError:  # The try was not checked.
            raise
        except RefusedError:
            added_to = [count for count in counts if not count.limit.counts_right_tries]
            raise
        else:
            added_to = [count for count in counts if count.limit.counts_right_tries]
        finally:
            self._end(counts, added_to)
