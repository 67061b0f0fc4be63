"""Serves a WSGI application from a thread of the test's process."""

import threading

from werkzeug.serving import WSGIRequestHandler, make_server

from tests.services import free_port


class QuietHandler(WSGIRequestHandler):
    def log_request(self, *_):
        pass


class ThreadedServer:
    """A server that can be stopped and started again at the same address, with its data."""

    def __init__(self, app):
        self.app = app
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"
        self._server = None

    def start(self):
        self._server = make_server("127.0.0.1", self.port, self.app, threaded=True, request_handler=QuietHandler)
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True)
        self._thread.start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._thread.join()
            self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
