"""Lets a few requests work at a time. One that waits for a verdict or the sandbox gives up its turn meanwhile.

Threads share one interpreter lock, so the more requests work at once, the less the workers grade.
"""

import contextlib
import threading
from collections.abc import Iterable, Iterator
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from grader.sandbox.start import cores

MAX_WORKING = max(2, cores())
_TURNS = "grader.turns"


def in_turns(application: WSGIApplication) -> WSGIApplication:
    turns = threading.Semaphore(MAX_WORKING)

    def admit(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[_TURNS] = turns
        with turns:
            return application(environ, start_response)

    return admit


@contextlib.contextmanager
def standing_aside() -> Iterator[None]:
    turns = request.environ[_TURNS]
    turns.release()
    try:
        yield
    finally:
        turns.acquire()
