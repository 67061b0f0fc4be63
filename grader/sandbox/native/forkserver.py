"""Keeps a few confined children ready. It never sees a job, so no child inherits one.

Each child is offered with its two pipes and a leash, a socket to this process. On the leash, `!` asks
the child where it is, `?` ends it and asks how it ended, and closing ends it. A new child takes its place.
"""

import contextlib
import gc
import os
import select
import signal
import socket
import sys
from typing import NoReturn

from grader.sandbox.guest import main as guest
from grader.sandbox.native.confine import Confinement

INTERRUPT, STATUS = b"!", b"?"


def _write(data: bytes) -> None:
    while data:
        data = data[os.write(1, data) :]


def _be_child(confinement: Confinement, reader: int, writer: int) -> NoReturn:
    try:
        try:
            confinement.apply(reader, writer)
        except OSError as error:
            _write(f"{error}\n".encode())
            raise
        worker = guest.Guest(_write, lambda: os._exit(0))
        signal.signal(signal.SIGXCPU, lambda *_: worker.stop("cpu"))
        _write(b"\n")
        request = bytearray()
        while chunk := os.read(0, 65536):
            request += chunk
            if chunk.endswith(b"\n"):
                worker.serve(bytes(request))
                request.clear()
    finally:
        os._exit(0)


class ForkServer:
    def __init__(self, control: socket.socket, confinement: Confinement) -> None:
        self._control, self._confinement = control, confinement
        self._children: dict[int, tuple[socket.socket, int]] = {}
        self._poll = select.poll()
        self._poll.register(control, select.POLLIN)

    def offer(self) -> None:
        (child_reads, parent_writes), (parent_reads, child_writes) = os.pipe(), os.pipe()
        pid = os.fork()
        if pid == 0:
            _be_child(self._confinement, child_reads, child_writes)
        leash, handle = socket.socketpair()
        self._children[leash.fileno()] = leash, pid
        self._poll.register(leash, select.POLLIN)
        socket.send_fds(self._control, [b"%d" % pid], [parent_writes, parent_reads, handle.fileno()])
        handle.close()
        for descriptor in (child_reads, parent_writes, parent_reads, child_writes):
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
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if order == STATUS:
            with contextlib.suppress(OSError):
                leash.send(b"%d" % status)
        self._poll.unregister(leash)
        del self._children[leash.fileno()]
        leash.close()
        self.offer()

    def reap(self) -> None:
        for _, pid in self._children.values():
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def main(children: int) -> None:
    control = socket.socket(fileno=os.dup(0))
    try:
        confinement = Confinement()
        guest.prepare()
        confinement.drop_privileges()
    except Exception as error:
        control.send(f"{type(error).__name__}: {error}".encode())
        sys.exit(1)
    # A collection in a child would otherwise write to, and so copy, every inherited page.
    gc.collect()
    gc.freeze()
    server = ForkServer(control, confinement)
    with contextlib.suppress(ConnectionError):
        for _ in range(children):
            server.offer()
        server.serve()
    server.reap()
