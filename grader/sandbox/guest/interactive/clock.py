"""A clock that tells a program the same times whenever it is played again.

What the program reads for the first time is the real time, and is noted. A replay reads those notes. So a program can
time its own work, and still take the same path at each replay. `sleep` moves the clock on without waiting.
"""

import datetime
import gc
import math
import sys
import time
import timeit
from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any

from grader.sandbox.guest import modules

_NANOSECONDS = 10**9
# A reading that can no longer be noted moves the clock on by this many nanoseconds, so that a busy wait ends.
_TICK = 100_000
# Python's own `sleep` refuses about as many seconds.
_LONGEST_SLEEP = 10**9
_real_time = time.time_ns
# Python's caches may still point at a method that was replaced, so none is freed.
_replaced_methods: list[object] = []


class Clock:
    """The time of one session, in nanoseconds. It begins at `started_at`, and can note `room` more readings."""

    def __init__(self, started_at: int, room: int) -> None:
        self._started_at = self._now = started_at
        self._room = room
        self._slept = 0
        self._ticked = 0
        self._to_replay: list[int] = []
        self.is_live = False
        self.new_readings: list[int] = []

    def replay(self, readings: Sequence[int]) -> None:
        """Give these readings next."""
        self._to_replay = list(reversed(readings))

    def _read(self) -> int:
        if self._to_replay:
            self._now = self._to_replay.pop()
        elif self.is_live and len(self.new_readings) < self._room:
            self._now = max(self._now, _real_time() + self._slept + self._ticked)
            self.new_readings.append(self._now)
        else:
            self._ticked += _TICK
            self._now += _TICK
        return self._now

    def _read_elapsed(self) -> int:
        return self._read() - self._started_at

    def _read_busy(self) -> int:
        return max(0, self._read_elapsed() - self._slept)

    def _sleep(self, seconds: float, /) -> None:
        if not hasattr(seconds, "__index__") and not isinstance(seconds, float):
            raise TypeError(f"{type(seconds).__name__!r} object cannot be interpreted as an integer")
        if math.isnan(seconds) or seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if seconds > _LONGEST_SLEEP:
            raise OverflowError("sleep length is too large")
        self._slept += math.ceil(seconds * _NANOSECONDS)
        self._now += math.ceil(seconds * _NANOSECONDS)

    def install(self) -> None:
        """Become the clock of `time`, `datetime` and `timeit`, for the rest of this process."""
        readers = {"time": self._read, "monotonic": self._read_elapsed, "perf_counter": self._read_elapsed}
        readers |= {"process_time": self._read_busy, "thread_time": self._read_busy}
        functions: dict[str, Callable[..., object]] = {"sleep": self._sleep}
        for name, reader in readers.items():
            functions |= {name: _in_seconds(reader), f"{name}_ns": reader}
        now = _in_seconds(self._read)
        functions |= {"clock_gettime": lambda _clock: now(), "clock_gettime_ns": lambda _clock: self._read()}
        functions |= _calendar_functions(now)
        replace_in("time", {name: function for name, function in functions.items() if hasattr(time, name)})
        _replace_timer(time.perf_counter)
        _replace_class_methods(now)


def replace_in(module_name: str, members: dict[str, Any]) -> None:
    """Replace members of a module, and of the view that programs have of it if that is already made."""
    vars(sys.modules[module_name]).update(members)
    if module_name in modules.views:
        view = vars(modules.views[module_name])
        view.update({name: member for name, member in members.items() if name in view})


def _in_seconds(reader: Callable[[], int]) -> Callable[[], float]:
    return lambda: reader() / _NANOSECONDS


def _calendar_functions(now: Callable[[], float]) -> dict[str, Callable[..., object]]:
    """Return the functions of `time` that read the clock when they are given no time."""
    localtime, asctime, strftime = time.localtime, time.asctime, time.strftime

    def of_now(function: Callable[[float], object]) -> Callable[..., object]:
        def convert(seconds: float | None = None, /) -> object:
            return function(now() if seconds is None else seconds)

        return convert

    return {
        **{name: of_now(getattr(time, name)) for name in ("localtime", "gmtime", "ctime")},
        "asctime": lambda moment=None, /: asctime(moment or localtime(now())),
        "strftime": lambda pattern, moment=None, /: strftime(pattern, moment or localtime(now())),
    }


def _replace_timer(timer: Callable[[], float]) -> None:
    for function in (timeit.timeit, timeit.repeat):
        defaults = function.__defaults__ or ()
        function.__defaults__ = tuple(timer if value is timeit.default_timer else value for value in defaults)
    replace_in("timeit", {"default_timer": timer})


def _replace_class_methods(now: Callable[[], float]) -> None:
    """Change `datetime`'s own classes, which read the system's clock in C. Subclasses would show in every `repr`."""

    def now_in(cls: type[datetime.datetime], tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return cls.fromtimestamp(now(), tz)

    methods: list[tuple[type, str, Callable[..., object]]] = [
        (datetime.date, "today", lambda cls: cls.fromtimestamp(now())),
        (datetime.datetime, "now", now_in),
        (datetime.datetime, "utcnow", lambda cls: now_in(cls, datetime.UTC).replace(tzinfo=None)),
    ]
    for kind, name, method in methods:
        [members] = gc.get_referents(vars(kind))  # This is the dictionary behind the class's read-only view.
        _replaced_methods.append(members[name])
        members[name] = classmethod(method)
    # Python may have remembered the old methods. Making it forget touches many pages, so that is done only if it has.
    found = (datetime.date.today, datetime.datetime.today, datetime.datetime.now, datetime.datetime.utcnow)
    if not all(isinstance(method, MethodType) for method in found):
        clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache
        clear_caches()
