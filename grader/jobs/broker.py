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
from grader.jobs.local_queue import LocalQueue
from grader.jobs.waiting import Waiting
from grader.store.database import Database

_TASK, _DONE, _ALIVE = "grader.wake", "grader:done", "grader:worker-alive"
_TIMEOUT = 2

_log = logging.getLogger(__name__)


def _celery(url: str) -> Celery:
    app = Celery("grader", broker=url, set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_transport_options={"socket_connect_timeout": _TIMEOUT},
        task_ignore_result=True,
        task_publish_retry=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
    )
    return app


def _redis(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_connect_timeout=_TIMEOUT, socket_timeout=_TIMEOUT, retry=None)


class Broker:
    """The web process's side. No request waits for Redis, or fails with it."""

    def __init__(self, database: Database, url: str) -> None:
        self._app, self._redis, self._waiting = _celery(url), _redis(url), Waiting(database, glance=1)
        self._closed, self._wanted = threading.Event(), threading.Event()
        self.wake, self.wait = self._wanted.set, self._waiting.wait

    def start(self) -> None:
        for target in (self._send, self._listen):
            threading.Thread(target=target, name="broker", daemon=True).start()

    def stop(self) -> None:
        self._closed.set()
        self._wanted.set()

    def is_ready(self) -> bool:
        with contextlib.suppress(redis.RedisError):
            return bool(self._redis.exists(_ALIVE))
        return False

    def _send(self) -> None:
        while self._wanted.wait() and not self._closed.is_set():
            self._wanted.clear()
            try:
                self._app.send_task(_TASK, expires=60)
            except Exception:  # Kombu's and Redis's errors share no base class.
                _log.warning("The broker is out of reach")
                self._closed.wait(1)

    def _listen(self) -> None:
        while not self._closed.wait(0.1):
            with contextlib.suppress(redis.RedisError, ValueError), self._redis.pubsub() as channel:
                channel.subscribe(_DONE)
                while not self._closed.is_set():
                    if message := channel.get_message(ignore_subscribe_messages=True, timeout=1):
                        table, row_id = message["data"].decode().split()
                        self._waiting.announce(table, int(row_id))


def work(database: Database, catalogue: Catalogue, engine: Engine, url: str, alive: Callable[[], object]) -> None:
    """Runs a Celery worker until it is told to stop.

    Its task only wakes the threads that grade. They go on by their sweep while Redis is down, and Celery's own thread
    pool stops consuming once Redis has been restarted.
    """
    app, store = _celery(url), _redis(url)

    def announce(table: str, row_id: int) -> None:
        with contextlib.suppress(redis.RedisError):
            store.publish(_DONE, f"{table} {row_id}")

    def beat() -> None:
        with contextlib.suppress(redis.RedisError):
            store.set(_ALIVE, 1, ex=10)
            alive()

    threads = LocalQueue(database, catalogue, engine, announce, beat)

    @app.task(name=_TASK, shared=False)  # type: ignore[untyped-decorator]
    def wake() -> None:
        threads.wake()

    signals.setup_logging.connect(lambda **_: None, weak=False)  # Keeps ours.
    options = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True, "quiet": True}
    threads.start()
    try:
        app.Worker(pool="solo", concurrency=1, redirect_stdouts=False, **options).start()
    finally:
        threads.stop()
