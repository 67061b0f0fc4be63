"""The editors' requests that have arrived and are not answered yet.

Text counts by the time at which it arrived. When a whole school saves at a bell, the last saves reach the database
seconds after that. Drafts are handed in only once they have, or a student would hand in an older text and then theirs.
"""

import threading
from datetime import datetime

from grader.store.columns import now


class Arrivals:
    """Keeps the time of arrival of each such request. It is safe to share between threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._times: list[datetime] = []

    def begin(self) -> datetime:
        """Note a request that arrives now, and return that time."""
        with self._lock:
            self._times.append(now())
            return self._times[-1]

    def end(self, arrived_at: datetime) -> None:
        with self._lock:
            self._times.remove(arrived_at)

    def stored_until(self) -> datetime:
        """Return a time such that all the text that arrived before it is in the database."""
        with self._lock:
            return min(self._times, default=now())
