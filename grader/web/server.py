"""The HTTP server: Waitress, with a thread for every request that is under way."""

import contextlib
import socket
import sys
import tempfile
from collections.abc import Callable
from typing import Any, cast

from flask import Flask
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from grader.web import request_bodies

# A browser keeps several connections open. Windows can watch 512 sockets.
MAX_CONNECTIONS = 500 if sys.platform == "win32" else 900


class _GrowingDispatcher(ThreadedTaskDispatcher):
    """Starts one more thread whenever a request finds none idle.

    Many requests only wait, for a verdict or for a password's hash. With a fixed number of threads, they would keep the
    others from even starting. A connection has one request at a time, so `MAX_CONNECTIONS` bounds the threads.
    """

    def add_task(self, task: Any) -> None:
        with self.lock:
            thread_count = len(self.threads)
            has_idle_thread = thread_count > self.active_count + len(self.queue)
        if not has_idle_thread:
            self.set_thread_count(thread_count + 1)
        super().add_task(task)


def http_server(app: Flask, listener: socket.socket) -> Callable[[], None]:
    """Returns the function that serves `app` on `listener` until the process is told to stop."""
    with contextlib.suppress(FileNotFoundError):
        tempfile.gettempdir()  # Python chooses this folder at first use, and finds none once the disk is full.
    server: Any = create_server(
        app,
        sockets=[listener],
        connection_limit=MAX_CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=request_bodies.MAX_KEPT_BODY,
        outbuf_overflow=sys.maxsize,  # A large page stays in memory, so that it can be read on a full disk.
        _dispatcher=_GrowingDispatcher(),
    )
    server.channel_class = request_bodies.Channel
    return cast(Callable[[], None], server.run)
