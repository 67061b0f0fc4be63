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

from grader.classroom.library.catalogue import Catalogue
from grader.grading.engine import Engine
from grader.jobs import preparation
from grader.jobs.local_queue import LocalQueue
from grader.jobs.waiting import Waiters
from grader.store import heartbeat
from grader.store.database import Database
from grader.store.work import Job

# On Celery's default queue, our workers would take and drop the messages of another application on the same Redis.
QUEUE = "grader"
_WAKE_TASK = "grader.wake"
_DONE_CHANNEL = "grader:done"
_TIMEOUT_SECONDS = 2

_log = logging.getLogger(__name__)


def _celery_app(url: str) -> Celery:
    app = Celery("grader", broker=url, set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_transport_options={"socket_connect_timeout": _TIMEOUT_SECONDS},
        task_default_queue=QUEUE,
        task_ignore_result=True,
        task_publish_retry=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
    )
    return app


def _redis_client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_connect_timeout=_TIMEOUT_SECONDS, socket_timeout=_TIMEOUT_SECONDS, retry=None
    )


class Broker:
    """The server's end of the queue: it wakes the workers, and hears which jobs they have finished.

    Two threads of its own talk to Redis, so no request waits for Redis or fails with it.
    """

    def __init__(self, database: Database, url: str) -> None:
        self._database = database
        self._celery = _celery_app(url)
        self._redis = _redis_client(url)
        self._waiters = Waiters(database, poll_seconds=1)
        self._stopping = threading.Event()
        self._wake_requested = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._send_wake_messages, name="broker", daemon=True).start()
        threading.Thread(target=self._listen_for_finished_jobs, name="broker", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake_requested.set()  # The sending thread sleeps on this one.

    def wake(self) -> None:
        """Tell the workers that a job is waiting. Calls in quick succession share one message."""
        self._wake_requested.set()

    def wait(self, row: Job, seconds: float) -> None:
        """Block until the job is no longer pending, or for `seconds` at most."""
        self._waiters.wait(row, seconds)

    def is_ready(self) -> bool:
        """Return whether a worker is alive. Redis may be down: workers then find their jobs in the database."""
        return heartbeat.is_any_worker_alive(self._database)

    def make_way(self) -> None:
        """Return at once: no student's program runs in this process, so long work has none to wait for."""

    def _send_wake_messages(self) -> None:
        while True:
            self._wake_requested.wait()
            if self._stopping.is_set():
                return
            self._wake_requested.clear()
            try:
                self._celery.send_task(_WAKE_TASK, expires=60)
            except Exception:  # Kombu's and Redis's errors share no base class.
                _log.warning("The broker is out of reach")
                self._stopping.wait(1)

    def _listen_for_finished_jobs(self) -> None:
        """Subscribe to the workers' announcements, and subscribe again after a lost connection or a garbled message."""
        while not self._stopping.wait(0.1):
            with contextlib.suppress(redis.RedisError, ValueError), self._redis.pubsub() as subscription:
                subscription.subscribe(_DONE_CHANNEL)
                while not self._stopping.is_set():
                    message = subscription.get_message(ignore_subscribe_messages=True, timeout=1)
                    if message:
                        table, row_id = message["data"].decode().split()
                        self._waiters.announce(table, int(row_id))


def run_worker(database: Database, catalogue: Catalogue, engine: Engine, url: str, alive: Callable[[], object]) -> None:
    """Run a Celery worker until the process is told to stop. `alive` is called about once a second while all is well.

    The Celery task grades nothing: it wakes the threads of a `LocalQueue`. Those go on while Redis is down, whereas
    Celery's own thread pool stops consuming once Redis has been restarted.
    """
    app = _celery_app(url)
    redis_client = _redis_client(url)
    heart = heartbeat.Heartbeat(database)

    def announce(table: str, row_id: int) -> None:
        with contextlib.suppress(redis.RedisError):
            redis_client.publish(_DONE_CHANNEL, f"{table} {row_id}")

    def show_sign_of_life() -> None:
        heart.beat()
        alive()

    local_queue = LocalQueue(database, catalogue, engine, announce, show_sign_of_life)

    @app.task(name=_WAKE_TASK, shared=False)  # type: ignore[untyped-decorator]
    def wake() -> None:
        local_queue.wake()

    # Celery leaves the logging as it is when this signal has a receiver.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    local_queue.start()
    try:
        celery_worker = app.Worker(
            pool="solo",
            concurrency=1,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
            quiet=True,
        )
        with preparation.preparing(database, catalogue, engine, local_queue.make_way):
            celery_worker.start()
    finally:
        local_queue.stop()
        heart.close()
