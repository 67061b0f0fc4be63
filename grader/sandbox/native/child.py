"""The parent's side of one confined process: it enforces time and size while it reads."""

import os
import resource
import select
import signal
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.i18n import say
from grader.sandbox.protocol import MAX_REPLY, Command, End, Limits, Outcome, SandboxError, read_outcome

assert sys.platform == "linux"

# How long an interrupted child has to say which line it was on.
GRACE = 0.25
# A child that has not rung is looked at this often, which is how late a case's clock may start.
GLANCE = 0.02
# After this much CPU time in all, or asleep four times as long after its start, a child makes way for the quick ones.
SLOW = 0.1


class NativeChild:
    def __init__(self, pid: int, writer: int, reader: int, bell: int, leash: int) -> None:
        self._pid, self._writer, self._reader, self._bell, self._leash = pid, writer, reader, bell, leash
        self._clock = (~pid << 3) | 2  # What clock_getcpuclockid(3) gives on Linux.
        self._unsent = memoryview(b"")
        self._unread = bytearray()
        self._slow_at: float | None = time.monotonic() + 4 * SLOW
        self._poll = select.poll()
        self._poll.register(bell, select.POLLIN)
        os.set_blocking(writer, False)

    def prepare(self, address_space: int) -> None:
        """Wait until the child says that it is confined, then limit its memory."""
        greeting = os.read(self._reader, 4096)
        if greeting != b"\n":
            raise OSError(greeting.decode(errors="replace").strip() or "the process ended early")
        resource.prlimit(self._pid, resource.RLIMIT_AS, (address_space, address_space))
        os.set_blocking(self._reader, False)

    def send(self, commands: Sequence[Command]) -> None:
        self._unsent = memoryview(b"%s[%s]\n" % (self._unsent, b",".join(commands)))
        self._push()

    def _push(self) -> None:
        """Never blocks: a child that stops reading must not hold the parent."""
        try:
            self._unsent = self._unsent[os.write(self._writer, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = memoryview(b"")

    def receive(self, limits: Limits) -> Outcome:
        if b"\n" in self._unread:
            return self._take()
        try:
            return self._watch(limits)
        except OSError as error:
            raise SandboxError(say("The sandbox stopped during the run: %(cause)s", cause=error)) from error

    def _watch(self, limits: Limits) -> Outcome:
        cpu_deadline = self._used() + limits.cpu
        wall_deadline = time.monotonic() + limits.wall
        while (outcome := self._read(GLANCE)) is None:
            if self._used() > cpu_deadline:
                return self._interrupt(End.CPU)
            if time.monotonic() > wall_deadline and not self._wants_cpu():
                return self._interrupt(End.WALL)
        return outcome

    def _used(self) -> float:
        used = time.clock_gettime(self._clock)
        if self._slow_at and (used > SLOW or (time.monotonic() > self._slow_at and not self._wants_cpu())):
            self._slow_at = None
            os.write(self._leash, b"~")
        return used

    def _wants_cpu(self) -> bool:
        """Waiting for a core on a busy machine is not the program's fault."""
        return Path(f"/proc/{self._pid}/stat").read_bytes().rpartition(b")")[2].split()[0] in (b"R", b"D")

    def _read(self, wait: float) -> Outcome | None:
        if self._unsent or self._unread:
            # Something larger than a pipe is on its way, in or out.
            flowing = select.poll()
            flowing.register(self._reader, select.POLLIN)
            flowing.register(self._writer, select.POLLOUT if self._unsent else 0)
            flowing.poll(wait * 1000)
            self._push()
        elif self._poll.poll(wait * 1000):
            os.read(self._bell, 4096)
        try:
            chunk = os.read(self._reader, 65536)
        except BlockingIOError:
            return None
        if not chunk:
            return self._ended()
        self._unread += chunk
        if b"\n" in chunk:
            return self._take()
        return Outcome(End.RESULT) if len(self._unread) > MAX_REPLY else None

    def _take(self) -> Outcome:
        end = self._unread.index(b"\n")
        reply = bytes(self._unread[:end])
        del self._unread[: end + 1]
        return read_outcome(reply)

    def _interrupt(self, end: End) -> Outcome:
        os.write(self._leash, b"!")
        return replace(self._read(GRACE) or Outcome(end), end=end, value="null", error=None)

    def _ended(self) -> Outcome:
        """A child cannot send a signal, so SIGKILL or SIGTERM on one that is already dead came from outside."""
        time.sleep(0.01)
        closed_its_pipe = Path(f"/proc/{self._pid}/statm").read_bytes().split()[0] != b"0"
        os.write(self._leash, b"?")
        status = os.read(self._leash, 16)
        if not status or (not closed_its_pipe and -int(status) in (signal.SIGKILL, signal.SIGTERM)):
            raise OSError("killed from outside")
        return Outcome(End.CRASHED)

    def close(self) -> None:
        for descriptor in (self._writer, self._reader, self._bell, self._leash):
            os.close(descriptor)
