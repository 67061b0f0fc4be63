"""The server's side of one confined process: it sends commands, and enforces time and size while it reads replies."""

import math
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
from grader.sandbox.native import orders
from grader.sandbox.pace import OutOfPatienceError
from grader.sandbox.protocol import MAX_REPLY, Command, End, Limits, Outcome, SandboxError, read_outcome
from grader.sandbox.stopwatch import Stopwatch

assert sys.platform == "linux"

# How long an interrupted child has to say which line it was on.
LAST_WORDS_SECONDS = 0.5
# A child that has not rung is looked at this often, which is how late a case's clock may start.
CHECK_EVERY_SECONDS = 0.02
_SHORTEST_WAIT_SECONDS = 0.002
# A child moves to the background once it has computed this long, or is found asleep this long after its start.
BACKGROUND_AFTER_CPU = 0.1
BACKGROUND_AFTER_WALL = 0.4


class NativeChild:
    """A child of the fork server, reached through three pipes and a socket.

    `commands` and `replies` carry lines of JSON. The child writes to `bell` when its replies are worth reading, since
    waking the server for each one costs more than a small case. `order_socket` leads to the fork server.
    """

    def __init__(self, pid: int, commands: int, replies: int, bell: int, order_socket: int) -> None:
        self._pid = pid
        self._commands = commands
        self._replies = replies
        self._bell = bell
        self._order_socket = order_socket
        self._cpu_clock = (~pid << 3) | 2  # What clock_getcpuclockid(3) gives on Linux. Python lacks that call.
        self._cpu_when_ready = 0.0
        self._age = Stopwatch()
        self._is_in_background = False
        self._unsent = memoryview(b"")
        self._unread = bytearray()
        self._bell_poll = select.poll()
        self._bell_poll.register(bell, select.POLLIN)
        os.set_blocking(commands, False)

    def wait_until_confined(self, address_space: int) -> None:
        """Wait until the child says that it is confined, then limit its memory."""
        greeting = os.read(self._replies, 4096)
        if greeting != b"\n":
            raise OSError(greeting.decode(errors="replace").strip() or "the process ended early")
        resource.prlimit(self._pid, resource.RLIMIT_AS, (address_space, address_space))
        os.set_blocking(self._replies, False)
        self._cpu_when_ready = time.clock_gettime(self._cpu_clock)

    def move_to_background(self) -> None:
        """Make way for quicker programs, on the processor and among the ready children."""
        if not self._is_in_background:
            self._is_in_background = True
            os.write(self._order_socket, orders.MOVE_TO_BACKGROUND)

    def send(self, commands: Sequence[Command]) -> None:
        line = b"[" + b",".join(commands) + b"]\n"
        self._unsent = memoryview(bytes(self._unsent) + line)
        self._write_what_fits()

    def _write_what_fits(self) -> None:
        """Write without blocking: a child that stops reading must not hold the server."""
        try:
            written = os.write(self._commands, self._unsent)
        except BlockingIOError:
            return
        except BrokenPipeError:  # Reading will find that the child has ended.
            written = len(self._unsent)
        self._unsent = self._unsent[written:]

    def receive(self, limits: Limits, patience: float = math.inf) -> Outcome:
        if b"\n" in self._unread:
            return self._pop_outcome()
        try:
            return self._wait_for_outcome(limits, patience)
        except OSError as error:
            raise SandboxError(say("The sandbox stopped during the run: %(cause)s", cause=error)) from error

    def _wait_for_outcome(self, limits: Limits, patience: float) -> Outcome:
        """Watch the child until it answers. The limits count from this command on, and patience over its whole life."""
        total_cpu = cpu_before_command = self._cpu_seconds()
        age_before_command = self._age.seconds()
        while True:
            if total_cpu > BACKGROUND_AFTER_CPU:
                self.move_to_background()
            wait = min(CHECK_EVERY_SECONDS, max(patience - total_cpu, _SHORTEST_WAIT_SECONDS))
            if outcome := self._read(wait):
                return outcome
            total_cpu, age, is_asleep = self._cpu_seconds(), self._age.seconds(), self._is_asleep()
            # The child may have answered just before we looked, and be asleep only because it has finished.
            if outcome := self._read(0):
                return outcome
            if total_cpu - cpu_before_command > limits.cpu:
                return self._interrupt(End.CPU)
            if is_asleep and age - age_before_command > limits.wall:
                return self._interrupt(End.WALL)
            sleeps_past_patience = is_asleep and age > patience and not self._is_mid_transfer
            if total_cpu > patience or sleeps_past_patience:
                raise OutOfPatienceError
            if is_asleep and age > BACKGROUND_AFTER_WALL:
                self.move_to_background()

    def _cpu_seconds(self) -> float:
        """Return the CPU time used since the child was ready."""
        return time.clock_gettime(self._cpu_clock) - self._cpu_when_ready

    def _is_asleep(self) -> bool:
        """Say whether the child waits of its own accord. Waiting for a core or the disk is not the program's fault."""
        after_name = Path(f"/proc/{self._pid}/stat").read_bytes().rpartition(b")")[2]
        state = after_name.split()[0]
        return state not in (b"R", b"D")

    @property
    def _is_mid_transfer(self) -> bool:
        """Whether something larger than a pipe is on its way, in or out."""
        return bool(self._unsent or self._unread)

    def _read(self, wait: float) -> Outcome | None:
        """Wait up to `wait` seconds for the child, and return its next outcome if the whole of it has come."""
        if self._is_mid_transfer:
            pipes = select.poll()
            pipes.register(self._replies, select.POLLIN)
            pipes.register(self._commands, select.POLLOUT if self._unsent else 0)
            pipes.poll(wait * 1000)
            self._write_what_fits()
        elif self._bell_poll.poll(wait * 1000):
            os.read(self._bell, 4096)
        try:
            chunk = os.read(self._replies, 65536)
        except BlockingIOError:
            return None
        if not chunk:
            return self._outcome_of_closed_pipe()
        self._unread += chunk
        if b"\n" in chunk:
            return self._pop_outcome()
        return Outcome(End.RESULT) if len(self._unread) > MAX_REPLY else None

    def _pop_outcome(self) -> Outcome:
        line_end = self._unread.index(b"\n")
        reply = bytes(self._unread[:line_end])
        del self._unread[: line_end + 1]
        return read_outcome(reply)

    def _interrupt(self, end: End) -> Outcome:
        """Stop the child at a time limit. Of its last reply, only the line and the printed text are believed."""
        os.write(self._order_socket, orders.INTERRUPT)
        waited = Stopwatch()
        while waited.seconds() < LAST_WORDS_SECONDS:
            if last_words := self._read(CHECK_EVERY_SECONDS):
                return replace(last_words, end=end, value="null", error=None)
        return Outcome(end)

    def _outcome_of_closed_pipe(self) -> Outcome:
        """Decide whose fault it is that the replies have ended: the program's crash, or a kill from outside.

        A child cannot send a signal. So if it was already dead of SIGKILL or SIGTERM, it is not to blame.
        """
        time.sleep(0.01)  # A dying process closes its pipes a moment before its memory is gone.
        memory_pages = Path(f"/proc/{self._pid}/statm").read_bytes().split()[0]
        was_already_dead = memory_pages == b"0"
        os.write(self._order_socket, orders.REPORT_STATUS)
        status = os.read(self._order_socket, 16)
        if not status or (was_already_dead and -int(status) in (signal.SIGKILL, signal.SIGTERM)):
            raise OSError("killed from outside")
        return Outcome(End.CRASHED)

    def close(self) -> None:
        """Let go of the child. The fork server then ends it."""
        for descriptor in (self._commands, self._replies, self._bell, self._order_socket):
            os.close(descriptor)
