"""Measures waiting time in a way that a computer's sleep does not disturb."""

import time

# Whoever holds a stopwatch reads it many times a second. A longer gap means that the server itself was not running.
_LONGEST_GAP = 0.5


class Stopwatch:
    """Counts the seconds since it was made, leaving out the times when this process was paused."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._read_at = time.monotonic()

    def seconds(self) -> float:
        moment = time.monotonic()
        self._seconds += min(moment - self._read_at, _LONGEST_GAP)
        self._read_at = moment
        return self._seconds
