"""The process that keeps a few confined children ready. It never sees a program, so no child inherits one.

*The server* is the process that wants programs run: the site or a worker. *The fork server* is this one.

A child reads commands on descriptor 0 and replies on 1. Descriptor 2 is its bell: it rings by writing a byte there when
the server should read. The server gets the other ends of those pipes, and a socket on which it sends `orders` about
that child. When a child ends or moves to the background, a new one takes its place. `child.py` is the server's side.

It reads and writes through `posix`, since in a child the functions of `os` lead to the folder in memory.
"""

import contextlib
import os
import posix
import select
import signal
import socket
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

assert sys.platform == "linux"

from grader.sandbox.guest import files, preloading
from grader.sandbox.guest import main as guest
from grader.sandbox.native import orders, prefault, rehearsals
from grader.sandbox.native.confine import Confinement
from grader.sandbox.runtimes import Runtime

_COMMANDS, _REPLIES, _BELL = 0, 1, 2
# A child in the background gets about a tenth of a core that others want.
_BACKGROUND_NICENESS = 10
# This is half of what a pipe holds. Past it, a reply could block until the server next looks.
_MAX_BYTES_WITHOUT_RINGING = 32 * 1024
# Python specialises code in place once it has run a few times.
_REHEARSALS = 10


class _ReplyPipe:
    """A child's way to answer. It rings at the end of a batch of commands, or sooner if the pipe could fill up."""

    def __init__(self) -> None:
        self._bytes_since_ringing = 0

    def write(self, data: bytes) -> None:
        if self._bytes_since_ringing + len(data) > _MAX_BYTES_WITHOUT_RINGING:
            # Once the server has found the start of a line, it goes on reading without waiting for the bell.
            posix.write(_REPLIES, data[:1])
            data = data[1:]
            self.ring()
        self._bytes_since_ringing += len(data)
        while data:
            written = posix.write(_REPLIES, data)
            data = data[written:]

    def ring(self) -> None:
        self._bytes_since_ringing = 0
        posix.write(_BELL, b".")


@dataclass
class _LiveChild:
    pid: int
    order_socket: socket.socket
    is_in_background: bool = False


class ForkServer:
    """Loads once all that a program may need, then forks children that confine themselves and wait for commands."""

    def __init__(self, offers: socket.socket, runtime: Runtime) -> None:
        self._offers = offers
        self._children: dict[int, _LiveChild] = {}  # By the descriptor of their order socket.
        self._poll = select.poll()
        self._poll.register(offers, select.POLLIN)
        self._confinement = Confinement()
        preloading.prepare(runtime)
        self._confinement.drop_privileges()
        self._replies = _ReplyPipe()
        # Throwaway guests rehearse a program of ours: some to warm Python up, and one to show which pages that touches.
        # Children inherit `self._guest`, which has served nothing.
        for _ in range(_REHEARSALS):
            _silent_guest().serve(rehearsals.SCHOOL)
        files.restore_real_functions()
        rehearsing_guest = _silent_guest()
        self._guest = guest.Guest(self._replies.write, lambda: os._exit(0))
        # This is how the order INTERRUPT reaches a child, for either time limit. The server knows which one it is.
        signal.signal(signal.SIGXCPU, lambda *_: self._guest.stop("cpu"))
        self._prefaulter = prefault.Prefaulter()
        rehearsal = rehearsals.request_for(runtime)
        self._prefaulter.learn(lambda: rehearsing_guest.serve(rehearsal))
        page_count = int(Path("/proc/self/statm").read_bytes().split()[0])
        self._starting_size = page_count * os.sysconf("SC_PAGE_SIZE")

    def _live_as_child(self, *pipes: int) -> NoReturn:
        """Confine this process, say so with an empty line, then serve each line of commands until there are no more."""
        try:
            self._prefaulter.apply()
            try:
                self._confinement.apply(*pipes)
            except OSError as error:
                posix.write(_REPLIES, f"{error}\n".encode())
                raise
            posix.write(_REPLIES, b"\n")
            request = bytearray()
            while chunk := posix.read(_COMMANDS, 65536):
                request += chunk
                if chunk.endswith(b"\n"):
                    # Rung early too, the server wakes and reads the other replies while the last command runs.
                    self._guest.serve(bytes(request), before_last=self._replies.ring)
                    self._replies.ring()
                    request.clear()
        finally:
            os._exit(0)

    def offer_child(self) -> None:
        """Fork a child, and send the server its ends of the pipes and of the order socket."""
        commands_reader, commands_writer = os.pipe()
        replies_reader, replies_writer = os.pipe()
        bell_reader, bell_writer = os.pipe()
        child_ends = [commands_reader, replies_writer, bell_writer]
        server_ends = [commands_writer, replies_reader, bell_reader]
        pid = prefault.fork()
        if pid == 0:
            self._live_as_child(*child_ends)
        order_socket, server_socket = socket.socketpair()
        self._children[order_socket.fileno()] = _LiveChild(pid, order_socket)
        self._poll.register(order_socket, select.POLLIN)
        socket.send_fds(self._offers, [b"%d %d" % (pid, self._starting_size)], [*server_ends, server_socket.fileno()])
        server_socket.close()
        for descriptor in child_ends + server_ends:
            os.close(descriptor)

    def serve(self) -> None:
        """Obey orders until the server goes away."""
        while True:
            for descriptor, _ in self._poll.poll():
                if descriptor == self._offers.fileno():
                    return
                self._obey(self._children[descriptor])

    def _obey(self, child: _LiveChild) -> None:
        order = child.order_socket.recv(1)
        if order == orders.INTERRUPT:
            os.kill(child.pid, signal.SIGXCPU)
        elif order == orders.MOVE_TO_BACKGROUND:
            niceness = max(_BACKGROUND_NICENESS, os.getpriority(os.PRIO_PROCESS, child.pid))
            os.setpriority(os.PRIO_PROCESS, child.pid, niceness)
            child.is_in_background = True
            self.offer_child()
        else:  # The status was asked for, or the socket was closed.
            self._end(child, reports_status=order == orders.REPORT_STATUS)

    def _end(self, child: _LiveChild, *, reports_status: bool) -> None:
        status = _kill(child.pid)
        if reports_status:
            with contextlib.suppress(OSError):
                child.order_socket.send(b"%d" % status)
        self._poll.unregister(child.order_socket)
        del self._children[child.order_socket.fileno()]
        child.order_socket.close()
        if not child.is_in_background:  # Otherwise another has taken its place already.
            self.offer_child()

    def end_all_children(self) -> None:
        for child in self._children.values():
            _kill(child.pid)


def _silent_guest() -> guest.Guest:
    """Make a guest whose replies go nowhere, for a rehearsal."""
    return guest.Guest(lambda _reply: None, sys.exit)


def _kill(pid: int) -> int:
    """End a child and return its exit status, which is minus the signal's number if a signal ended it."""
    os.kill(pid, signal.SIGKILL)
    _, wait_status = os.waitpid(pid, 0)
    return os.waitstatus_to_exitcode(wait_status)


def main(ready_children: int, runtime: str) -> None:
    """Run the fork server. Its standard input is the socket to the server."""
    # When we wake to replace a child, the server is busy with its verdict. This keeps us from taking its core.
    with contextlib.suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    offers = socket.socket(fileno=os.dup(0))
    try:
        server = ForkServer(offers, Runtime(runtime))
    except Exception as error:
        offers.send(f"{type(error).__name__}: {error}".encode())
        sys.exit(1)
    finally:
        sys.stderr = sys.__stderr__  # A guest replaces it.
    with contextlib.suppress(ConnectionError):
        for _ in range(ready_children):
            server.offer_child()
        server.serve()
    server.end_all_children()
