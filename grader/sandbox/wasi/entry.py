"""The component's own module. It runs once, at build time, and every job starts from a snapshot of what it left."""

import _socket  # noqa: F401 - for the self-test
import gc
import os

import wit_world

from grader.sandbox.guest import main as guest

guest.prepare()
_guest = guest.Guest(lambda line: wit_world.reply(line.decode()), lambda: os._exit(0))
gc.collect()
gc.freeze()


class WitWorld:
    def serve(self, request: str) -> None:
        _guest.serve(request.encode())
