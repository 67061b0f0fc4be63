"""The native sandbox as the server uses it: lends children from pools, which fork servers keep full."""

import contextlib
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Collection, Iterator
from importlib.util import find_spec
from pathlib import Path

assert sys.platform == "linux"

from grader.i18n import say
from grader.sandbox.native.child import NativeChild
from grader.sandbox.protocol import SandboxError
from grader.sandbox.runtimes import GUEST_PACKAGES, SCIENCE_PACKAGES, WITHOUT_SCIENCE, Runtime, is_science_installed

_BOOT = (
    "import sys; children = int(sys.argv[1]); runtime = sys.argv[2]; sys.path += sys.argv[3:]; "
    "from grader.sandbox.native.forkserver import main; main(children, runtime)"
)
_DESCRIPTORS_OF_A_CHILD = 4
# A runtime other than the school's is stopped once it has served nobody for this long, to give its memory back.
IDLE_SECONDS = 60.0
# One that has matplotlib takes seconds to start, so it waits this many times longer: a student may stop to think.
_LONGER_WITH_MATPLOTLIB = 5


class _UnusableChildError(OSError):
    """One ready child cannot be used, for instance because it was killed. The fork server may be well."""


def _import_roots() -> list[str]:
    """Return the folders from which the fork server imports, since it starts without `site-packages`."""
    roots = []
    for name in ("grader", "pyseccomp", *GUEST_PACKAGES, *sorted(SCIENCE_PACKAGES)):
        spec = find_spec(name)
        if spec and spec.origin:
            file = Path(spec.origin)
            is_package = file.name == "__init__.py"
            roots.append(str(file.parent.parent if is_package else file.parent))
    return list(dict.fromkeys(roots))


class _ForkServerProcess:
    """One running fork server. It sends each ready child's id and pipes over the socket `offers`."""

    def __init__(self, ready_children: int, hash_seed: int, runtime: Runtime) -> None:
        self.offers, their_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        # The environment is replaced, since `python -I` would ignore the hash seed with the rest.
        environment = {"PYTHONHASHSEED": str(hash_seed), "PYTHONUTF8": "1", "TZ": "UTC"}
        if "LD_LIBRARY_PATH" in os.environ:  # Some builds of Python do not start without it.
            environment["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH"]
        with their_end:
            self.process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _BOOT, str(ready_children), runtime.value, *_import_roots()],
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


class _Pool:
    """The children of one runtime. Its fork server starts on first use."""

    def __init__(self, ready_children: int, hash_seed: int, runtime: Runtime) -> None:
        self._ready_children = ready_children
        self._hash_seed = hash_seed
        self._runtime = runtime
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._borrowers = 0
        self._last_used_at = 0.0
        self.fork_server: _ForkServerProcess | None = None

    def running_fork_server(self, *, instead_of: _ForkServerProcess | None = None) -> _ForkServerProcess:
        """Return the fork server, after starting one if there is none, or if it is still the broken `instead_of`."""
        with self._lock:
            if self._closed.is_set():
                raise OSError("it is closed")
            if self.fork_server is instead_of:
                self._stop()
            if self.fork_server is None:
                self.fork_server = _ForkServerProcess(self._ready_children, self._hash_seed, self._runtime)
                if self._runtime is not Runtime.SCHOOL:
                    threading.Thread(target=self._stop_when_idle, args=[self.fork_server], daemon=True).start()
            return self.fork_server

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep the fork server running during this block, since its children die with it."""
        with self._lock:
            self._borrowers += 1
        try:
            yield
        finally:
            with self._lock:
                self._borrowers -= 1
                self._last_used_at = time.monotonic()

    def take(self, memory: int, *, in_background: bool) -> NativeChild:
        """Take a child. If none is usable, start a new fork server, which ends the running ones, and try once more."""
        fork_server = self.running_fork_server()
        try:
            for _ in range(self._ready_children):
                with contextlib.suppress(_UnusableChildError):
                    return fork_server.take(memory, in_background=in_background)
            return fork_server.take(memory, in_background=in_background)
        except OSError:
            return self.running_fork_server(instead_of=fork_server).take(memory, in_background=in_background)

    def _stop_when_idle(self, fork_server: _ForkServerProcess) -> None:
        idle_seconds = IDLE_SECONDS * (_LONGER_WITH_MATPLOTLIB if "matplotlib" in self._runtime.packages else 1)
        while self.fork_server is fork_server and not self._closed.wait(IDLE_SECONDS / 10):
            with self._lock:
                if not self._borrowers and time.monotonic() - self._last_used_at > idle_seconds:
                    self._stop()

    def _stop(self) -> None:
        if self.fork_server:
            self.fork_server.close()
            self.fork_server = None

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._stop()


class NativeSandbox:
    """The sandbox for Linux. `ready_children` programs run at once in each runtime, besides those in the background."""

    name = "native"
    denial_exceptions: tuple[str, ...] = ("PermissionError",)

    def __init__(self, ready_children: int, hash_seed: int) -> None:
        self.runtimes: Collection[Runtime] = frozenset(Runtime) if is_science_installed() else WITHOUT_SCIENCE
        self._pools = {runtime: _Pool(ready_children, hash_seed, runtime) for runtime in self.runtimes}

    @property
    def pid(self) -> int:
        """The id of the process of the school runtime's fork server."""
        return self._pools[Runtime.SCHOOL].running_fork_server().process.pid

    @property
    def running_runtimes(self) -> dict[Runtime, int]:
        """The runtimes that are started, each with the id of its fork server's process."""
        fork_servers = {runtime: pool.fork_server for runtime, pool in self._pools.items()}
        return {runtime: server.process.pid for runtime, server in fork_servers.items() if server}

    @contextlib.contextmanager
    def child(
        self, memory: int, *, in_background: bool = False, runtime: Runtime = Runtime.SCHOOL
    ) -> Iterator[NativeChild]:
        pool = self._pools[runtime]
        with pool.in_use():
            try:
                child = pool.take(memory, in_background=in_background)
            except OSError as error:
                raise SandboxError(say("The sandbox cannot start a process: %(cause)s", cause=error)) from error
            with contextlib.closing(child):
                yield child

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()
