"""The component's own module. It runs once, at build time, and every job starts from a snapshot of what it left."""

import _socket  # noqa: F401 - for the self-test
import gc
import os
import sys

import wit_world

from grader.sandbox.guest import main as guest

guest.prepare()
_guest = guest.Guest(lambda line: wit_world.reply(line.decode()), lambda: os._exit(0))
_argv = sys.argv[:]
gc.collect()
gc.freeze()


class WitWorld:
    def serve(self, request: str) -> None:
        sys.argv = _argv  # The runtime empties it for each instance.
        _guest.serve(request.encode())
