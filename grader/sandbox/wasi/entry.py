"""The main module of the WebAssembly component.

It runs once, when the component is built. Each child then starts from a snapshot of the memory that it left.
"""

import _socket  # noqa: F401 - The self-test uses it, and a child can load no module.
import gc
import os
import sys
from typing import NoReturn

import wit_world

from grader.sandbox.guest import main as guest
from grader.sandbox.guest import preloading
from grader.sandbox.runtimes import Runtime


def _write_reply(line: bytes) -> None:
    wit_world.reply(line.decode())


def _leave() -> NoReturn:
    os._exit(0)


# One snapshot serves every runtime, so that there is only one build to wait for.
preloading.prepare(Runtime.TESTS)
_guest = guest.Guest(_write_reply, _leave)
_argv = sys.argv.copy()
# A collection in a child would otherwise go through every object of the snapshot.
gc.collect()
gc.freeze()


class WitWorld:
    """What the component exports. componentize-py looks for a class of this name."""

    def serve(self, request: str) -> None:
        """Run the commands in `request`, and reply to each."""
        sys.argv = _argv  # The runtime empties it for each child.
        _guest.serve(request.encode())
