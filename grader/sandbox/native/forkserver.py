"""Keeps a few confined children ready. It never sees a job, so no child inherits one.

A child reads commands on descriptor 0 and replies on 1. It rings on 2 when the parent should read, because waking
the parent for each reply costs more than a small case. It comes with a leash, a socket to this process: `!` asks
the child where it is, `?` ends it and asks how it ended, and closing ends it. A new child then takes its place.
`~` says that it is slow: it gets a low claim on the processor, and its place is taken at once.
"""

import contextlib
import os
import select
import signal
import socket
import sys
from pathlib import Path
from typing import NoReturn

assert sys.platform == "linux"

from grader.sandbox.guest import main as guest
from grader.sandbox.native import prefault
from grader.sandbox.native.confine import Confinement

INTERRUPT, STATUS, SLOW = b"!", b"?", b"~"
_SLOW_NICENESS = 10
# Half of what a pipe holds. Past it, a reply could block until the parent's next glance.
_QUIET_BYTES = 32 * 1024


class _Replies:
    def __init__(self) -> None:
        self._unrung = 0

    def write(self, data: bytes) -> None:
        if self._unrung + len(data) > _QUIET_BYTES:
            # With a first byte to find, the parent goes on reading until the line ends.
            data = data[os.write(1, data[:1]) :]
            self.ring()
        self._unrung += len(data)
        while data:
            data = data[os.write(1, data) :]

    def ring(self) -> None:
        self._unrung = 0
        os.write(2, b".")


class ForkServer:
    def __init__(self, control: socket.socket) -> None:
        self._control = control
        self._children: dict[int, tuple[socket.socket, int]] = {}
        self._slow: set[int] = set()
        self._poll = select.poll()
        self._poll.register(control, select.POLLIN)
        self._confinement = Confinement()
        guest.prepare()
        self._confinement.drop_privileges()
        self._replies = _Replies()
        for _ in range(10):  # Python specialises code in place once it has run a few times.
            guest.Guest(len, sys.exit).serve(prefault.REHEARSAL)
        rehearsal = guest.Guest(len, sys.exit)
        self._guest = guest.Guest(self._replies.write, lambda: os._exit(0))
        signal.signal(signal.SIGXCPU, lambda *_: self._guest.stop("cpu"))
        self._prefaulter = prefault.Prefaulter()
        self._prefaulter.learn(lambda: rehearsal.serve(prefault.REHEARSAL))
        self._size = int(Path("/proc/self/statm").read_bytes().split()[0]) * os.sysconf("SC_PAGE_SIZE")

    def _be_child(self, *pipes: int) -> NoReturn:
        try:
            self._prefaulter.apply()
            try:
                self._confinement.apply(*pipes)
            except OSError as error:
                os.write(1, f"{error}\n".encode())
                raise
            os.write(1, b"\n")
            request = bytearray()
            while chunk := os.read(0, 65536):
                request += chunk
                if chunk.endswith(b"\n"):
                    self._guest.serve(bytes(request))
                    self._replies.ring()
                    request.clear()
        finally:
            os._exit(0)

    def offer(self) -> None:
        commands, replies, bell = os.pipe(), os.pipe(), os.pipe()
        pid = prefault.fork()
        if pid == 0:
            self._be_child(commands[0], replies[1], bell[1])
        leash, handle = socket.socketpair()
        self._children[leash.fileno()] = leash, pid
        self._poll.register(leash, select.POLLIN)
        offered = [commands[1], replies[0], bell[0], handle.fileno()]
        socket.send_fds(self._control, [b"%d %d" % (pid, self._size)], offered)
        handle.close()
        for descriptor in (*commands, *replies, *bell):
            os.close(descriptor)

    def serve(self) -> None:
        while True:
            for descriptor, _ in self._poll.poll():
                if descriptor == self._control.fileno():
                    return
                self._obey(*self._children[descriptor])

    def _obey(self, leash: socket.socket, pid: int) -> None:
        order = leash.recv(1)
        if order == INTERRUPT:
            os.kill(pid, signal.SIGXCPU)
            return
        if order == SLOW:
            os.setpriority(os.PRIO_PROCESS, pid, max(_SLOW_NICENESS, os.getpriority(os.PRIO_PROCESS, pid)))
            self._slow.add(pid)
            self.offer()
            return
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if order == STATUS:
            with contextlib.suppress(OSError):
                leash.send(b"%d" % status)
        self._poll.unregister(leash)
        del self._children[leash.fileno()]
        leash.close()
        if pid not in self._slow:
            self.offer()
        self._slow.discard(pid)

    def reap(self) -> None:
        for _, pid in self._children.values():
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def main(children: int) -> None:
    control = socket.socket(fileno=os.dup(0))
    try:
        server = ForkServer(control)
    except Exception as error:
        control.send(f"{type(error).__name__}: {error}".encode())
        sys.exit(1)
    finally:
        sys.stderr = sys.__stderr__
    with contextlib.suppress(ConnectionError):
        for _ in range(children):
            server.offer()
        server.serve()
    server.reap()
