"""The network between one browser and the server: a loopback relay that a test can cut or slow down."""

import contextlib
import http.client
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support import until


@dataclass
class Delay:
    """Keeps back the replies to some requests. The server has already acted on them."""

    method: str
    path: str
    only_first: bool
    count: int = 0
    is_over: threading.Event = field(default_factory=threading.Event)

    def hold(self):
        self.count += 1
        if self.count == 1 or not self.only_first:
            self.is_over.wait()

    def wait_for_requests(self, count=1):
        until(lambda: self.count >= count)


class Network(ThreadingHTTPServer):
    request_queue_size = 64  # A browser asks for all of a page's scripts at once.

    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target = urlsplit(server_url).netloc
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.is_cut = False
        self.loses_replies = False
        self.delays = []

    @contextlib.contextmanager
    def delaying(self, method, path="", only_first=False):
        """Keeps back, until the block ends, the replies to requests whose path starts with `path`."""
        delay = Delay(method, path, only_first)
        self.delays = [*self.delays, delay]
        try:
            yield delay
        finally:
            self.delays = [other for other in self.delays if other is not delay]
            delay.is_over.set()


class _Relay(BaseHTTPRequestHandler):
    def handle(self):
        with contextlib.suppress(ConnectionError):  # A browser hangs up when it leaves a page.
            super().handle()

    def relay(self):
        network = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if network.is_cut:
            return
        with contextlib.closing(http.client.HTTPConnection(network.target)) as connection:
            connection.request(self.command, self.path, body, dict(self.headers))
            reply = connection.getresponse()
            content = reply.read()
        for delay in network.delays:
            if self.command == delay.method and self.path.startswith(delay.path):
                delay.hold()
        if network.loses_replies:
            return
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name not in ("Connection", "Transfer-Encoding"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = relay


@contextlib.contextmanager
def network_to(server_url):
    with Network(server_url) as network:
        threading.Thread(target=network.serve_forever, kwargs={"poll_interval": 0.02}).start()
        try:
            yield network
        finally:
            network.shutdown()
