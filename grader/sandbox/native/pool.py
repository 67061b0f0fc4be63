"""Starts the fork server, replaces it when it dies, and hands out its children."""

import contextlib
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

assert sys.platform == "linux"

from grader.i18n import say
from grader.sandbox.native.child import NativeChild
from grader.sandbox.protocol import SandboxError

_BOOT = (
    "import sys; children = int(sys.argv[1]); sys.path += sys.argv[2:]; "
    "from grader.sandbox.native.forkserver import main; main(children)"
)


def _import_roots() -> list[str]:
    specs = [find_spec(name) for name in ("grader", "pyseccomp", "RestrictedPython")]
    origins = [Path(spec.origin) for spec in specs if spec and spec.origin]
    return [str(origin.parents[origin.name == "__init__.py"]) for origin in origins]


class _Server:
    def __init__(self, children: int, hash_seed: int) -> None:
        self.control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        # Not `python -I`, which would ignore the hash seed.
        environment = {"PYTHONHASHSEED": str(hash_seed), "PYTHONUTF8": "1", "TZ": "UTC"}
        if "LD_LIBRARY_PATH" in os.environ:  # Some builds of Python do not start without it.
            environment["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH"]
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _BOOT, str(children), *_import_roots()],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=environment,
                cwd="/",
                start_new_session=True,
            )

    def take(self, memory: int) -> NativeChild:
        if self.process.poll() is not None:  # The children that it offered died with it.
            raise OSError("the fork server ended")
        message, descriptors, _, _ = socket.recv_fds(self.control, 4096, 4)
        if not descriptors:
            raise OSError(message.decode(errors="replace") or "the fork server ended")
        pid, size = map(int, message.split())
        child = NativeChild(pid, *descriptors)
        try:
            child.prepare(size + memory)
        except OSError:
            child.close()
            raise
        return child

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.control.shutdown(socket.SHUT_RDWR)
        self.process.wait()
        self.control.close()


class NativeSandbox:
    """Safe to share between threads. Each thread holds one child at a time, or waits for one."""

    name = "native"
    refusals: tuple[str, ...] = ("PermissionError",)

    def __init__(self, children: int, hash_seed: int) -> None:
        self._settings = children, hash_seed
        self._lock = threading.Lock()
        self._closed = False
        self._server = _Server(*self._settings)

    @property
    def pid(self) -> int:
        return self._server.process.pid

    @contextlib.contextmanager
    def child(self, memory: int) -> Iterator[NativeChild]:
        try:
            child = self._take(memory)
        except OSError as error:
            raise SandboxError(say("The sandbox cannot start a process: %(cause)s", cause=error)) from error
        with contextlib.closing(child):
            yield child

    def _take(self, memory: int) -> NativeChild:
        server = self._server
        try:
            return server.take(memory)
        except OSError:
            with self._lock:
                if self._closed:
                    raise
                if self._server is server:
                    server.close()
                    self._server = _Server(*self._settings)
            return self._server.take(memory)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._server.close()
