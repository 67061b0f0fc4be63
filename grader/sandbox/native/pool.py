"""The native sandbox as the server uses it: lends children from a pool, which the fork server keeps full."""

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
from grader.sandbox.runtimes import Runtime

_BOOT = (
    "import sys; children = int(sys.argv[1]); sys.path += sys.argv[2:]; "
    "from grader.sandbox.native.forkserver import main; main(children)"
)
_DESCRIPTORS_OF_A_CHILD = 4


class _UnusableChildError(OSError):
    """One ready child cannot be used, for instance because it was killed. The fork server may be well."""


def _import_roots() -> list[str]:
    """Return the folders from which the fork server imports, since it starts without `site-packages`."""
    roots = []
    for name in ("grader", "pyseccomp", "RestrictedPython"):
        spec = find_spec(name)
        if spec and spec.origin:
            file = Path(spec.origin)
            is_package = file.name == "__init__.py"
            roots.append(str(file.parent.parent if is_package else file.parent))
    return roots


class _ForkServerProcess:
    """One running fork server. It sends each ready child's id and pipes over the socket `offers`."""

    def __init__(self, ready_children: int, hash_seed: int) -> None:
        self.offers, their_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        # The environment is replaced, since `python -I` would ignore the hash seed with the rest.
        environment = {"PYTHONHASHSEED": str(hash_seed), "PYTHONUTF8": "1", "TZ": "UTC"}
        if "LD_LIBRARY_PATH" in os.environ:  # Some builds of Python do not start without it.
            environment["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH"]
        with their_end:
            self.process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _BOOT, str(ready_children), *_import_roots()],
                stdin=their_end.fileno(),
                stdout=subprocess.DEVNULL,
                env=environment,
                cwd="/",
                # A group of its own keeps Ctrl+C from it. A session of its own would be wrong: Linux shares the
                # processor between sessions first, and a background child would then weigh as much as the server.
                process_group=0,
            )

    def take(self, memory: int, *, in_background: bool) -> NativeChild:
        """Wait for the next ready child, and allow it `memory` bytes above what it starts with."""
        if self.process.poll() is not None:  # The children that it offered died with it.
            raise OSError("the fork server ended")
        message, descriptors, _, _ = socket.recv_fds(self.offers, 4096, _DESCRIPTORS_OF_A_CHILD)
        if not descriptors:
            raise OSError(message.decode(errors="replace") or "the fork server ended")
        if len(descriptors) < _DESCRIPTORS_OF_A_CHILD:
            for descriptor in descriptors:
                os.close(descriptor)
            raise _UnusableChildError("too many open files")
        pid, starting_size = map(int, message.split())
        child = NativeChild(pid, *descriptors)
        try:
            child.wait_until_confined(starting_size + memory)
            if in_background:
                child.move_to_background()
        except OSError as error:
            child.close()
            raise _UnusableChildError(str(error)) from error
        return child

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.offers.shutdown(socket.SHUT_RDWR)
        self.process.wait()
        self.offers.close()


class NativeSandbox:
    """The sandbox for Linux. `ready_children` programs run at once, besides those in the background."""

    name = "native"
    denial_exceptions: tuple[str, ...] = ("PermissionError",)

    def __init__(self, ready_children: int, hash_seed: int) -> None:
        self._ready_children = ready_children
        self._hash_seed = hash_seed
        self._lock = threading.Lock()
        self._is_closed = False
        self._fork_server = _ForkServerProcess(ready_children, hash_seed)

    @property
    def pid(self) -> int:
        """The id of the fork server's process."""
        return self._fork_server.process.pid

    @contextlib.contextmanager
    def child(
        self, memory: int, *, in_background: bool = False, runtime: Runtime = Runtime.SCHOOL
    ) -> Iterator[NativeChild]:
        try:
            child = self._take(memory, in_background=in_background)
        except OSError as error:
            raise SandboxError(say("The sandbox cannot start a process: %(cause)s", cause=error)) from error
        with contextlib.closing(child):
            yield child

    def _take(self, memory: int, *, in_background: bool) -> NativeChild:
        """Take a child. If none is usable, start a new fork server, which ends the running ones, and try once more."""
        fork_server = self._fork_server
        try:
            for _ in range(self._ready_children):
                with contextlib.suppress(_UnusableChildError):
                    return fork_server.take(memory, in_background=in_background)
            return fork_server.take(memory, in_background=in_background)
        except OSError:
            with self._lock:
                if self._is_closed:
                    raise
                if self._fork_server is fork_server:  # Or another thread has replaced it already.
                    fork_server.close()
                    self._fork_server = _ForkServerProcess(self._ready_children, self._hash_seed)
            return self._fork_server.take(memory, in_background=in_background)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._fork_server.close()
