"""The HTTP server: Waitress, with a thread for every request that is under way."""

import contextlib
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any, cast

from flask import Flask
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from grader.web import request_bodies

# A browser keeps several connections open. Windows can watch 512 sockets.
MAX_CONNECTIONS = 500 if sys.platform == "win32" else 900
# While they are all taken, one that has been idle for this long makes way.
_IDLE_SECONDS_WHEN_FULL = 1


class _YieldingChannel(request_bodies.Channel):
    """A connection that closes if it is idle while no other can be accepted. Its browser opens another when it must.

    Waitress would keep it for two minutes, during which the rest of a school could not even save.
    """

    def writable(self) -> bool:
        server: Any = self.server
        if server.in_connection_overflow and self._is_idle():
            self.will_close = True
        return bool(super().writable())

    def _is_idle(self) -> bool:
        is_in_use = self.request is not None or self.requests or self.total_outbufs_len
        return not is_in_use and time.time() - self.last_activity > _IDLE_SECONDS_WHEN_FULL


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


def _proxy_settings(trusted_proxy: str | None) -> dict[str, Any]:
    """Return the settings with which `request.remote_addr` is the address that the proxy saw.

    That is the last one in X-Forwarded-For, since a client may have written those before it. Waitress drops that header
    when it comes from anybody else, and the other headers of proxies in every case.
    """
    if not trusted_proxy:
        return {}
    return {"trusted_proxy": trusted_proxy, "trusted_proxy_count": 1, "trusted_proxy_headers": {"x-forwarded-for"}}


def http_server(app: Flask, listener: socket.socket, trusted_proxy: str | None = None) -> Callable[[], None]:
    """Returns the function that serves `app` on `listener` until the process is told to stop.

    `trusted_proxy` is the IP address from which a proxy connects, or `*` if only a proxy can.
    """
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
        **_proxy_settings(trusted_proxy),
    )
    server.channel_class = _YieldingChannel
    return cast(Callable[[], None], server.run)
