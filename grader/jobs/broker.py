"""The queue of several machines: Celery on Redis.

A message only says that there is work: the database says what, and in which order. So a lost or repeated message does
no harm, and Redis holds nothing to back up or to protect.
"""

import contextlib
import logging
import threading
from collections.abc import Callable

import redis
from celery import Celery, signals

from grader.classroom.catalogue import Catalogue
from grader.grading.engine import Engine
from grader.jobs.waiting import Waiting
from grader.jobs.worker import Worker, thread_count
from grader.store.database import Database
from grader.store.work import Queued

_TASK, _DONE, _ALIVE = "grader.drain", "grader:done", "grader:worker-alive"
_TIMEOUT = 2

_log = logging.getLogger(__name__)


class _Link:
    """No call waits for Redis, or fails with it."""

    def __init__(self, url: str) -> None:
        self.app = Celery("grader", broker=url, set_as_current=False)
        self.app.conf.update(
            accept_content=["json"],
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            broker_transport_options={"socket_connect_timeout": _TIMEOUT, "interval_max": 2},
            task_ignore_result=True,
            task_publish_retry=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_enable_remote_control=False,
            worker_hijack_root_logger=False,
            worker_prefetch_multiplier=1,
        )
        self.redis = redis.Redis.from_url(url, socket_connect_timeout=_TIMEOUT, socket_timeout=_TIMEOUT, retry=None)
        self.closed, self._wanted = threading.Event(), threading.Event()
        threading.Thread(target=self._send, name="broker", daemon=True).start()

    def wake(self) -> None:
        self._wanted.set()

    def _send(self) -> None:
        while self._wanted.wait() and not self.closed.is_set():
            self._wanted.clear()
            try:
                self.app.send_task(_TASK, expires=60)
            except Exception:  # Kombu's and Redis's errors share no base class. The workers' sweep calls again.
                _log.warning("The broker is out of reach")
                self.closed.wait(1)

    def close(self) -> None:
        self.closed.set()
        self._wanted.set()


class Broker:
    """The web process's side."""

    def __init__(self, database: Database, url: str) -> None:
        self._link, self._waiting = _Link(url), Waiting(database, glance=0.5)
        self.wake, self.wait, self.stop = self._link.wake, self._waiting.wait, self._link.close

    def start(self) -> None:
        threading.Thread(target=self._listen, name="results", daemon=True).start()

    def is_ready(self) -> bool:
        with contextlib.suppress(redis.RedisError):
            return bool(self._link.redis.exists(_ALIVE))
        return False

    def _listen(self) -> None:
        while not self._link.closed.wait(0.1):
            with contextlib.suppress(redis.RedisError, ValueError), self._link.redis.pubsub() as channel:
                channel.subscribe(_DONE)
                while not self._link.closed.is_set():
                    if message := channel.get_message(ignore_subscribe_messages=True, timeout=1):
                        table, row_id = message["data"].decode().split()
                        self._waiting.announce(table, int(row_id))


def work(database: Database, catalogue: Catalogue, engine: Engine, url: str, alive: Callable[[], object]) -> None:
    """Runs a Celery worker until it is told to stop. It uses threads, which share the sandbox and the answer keys."""
    link = _Link(url)

    def announce(table: type[Queued], row_id: int) -> None:
        with contextlib.suppress(redis.RedisError):
            link.redis.publish(_DONE, f"{table.__name__} {row_id}")

    def beat() -> None:
        with contextlib.suppress(redis.RedisError):
            link.redis.set(_ALIVE, 1, ex=10)
            alive()

    worker = Worker(database, catalogue, engine, wake=link.wake, announce=announce)

    @link.app.task(name=_TASK, shared=False)  # type: ignore[untyped-decorator]
    def drain() -> None:
        worker.drain()

    signals.setup_logging.connect(lambda **_: None, weak=False)  # Keeps ours.
    signals.worker_shutting_down.connect(lambda **_: threading.Thread(target=worker.stop).start(), weak=False)
    threading.Thread(target=worker.sweep, args=[beat], name="sweep", daemon=True).start()
    options = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True, "quiet": True}
    with contextlib.closing(link):
        link.app.Worker(pool="threads", concurrency=thread_count(), redirect_stdouts=False, **options).start()
