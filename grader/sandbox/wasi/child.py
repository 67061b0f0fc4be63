"""The parent's side of a worker process, and of one job in it."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from grader.i18n import say
from grader.sandbox.protocol import Command, End, Frame, Limits, Outcome, SandboxError, command, read_outcome

# How long a worker may say nothing at all.
SILENCE = 60
# A guest that has had no CPU for this long is asleep, and not merely waiting for a core.
ASLEEP = 0.5
# After this long, a job makes way for the quick ones.
SLOW = 0.3
# The heartbeats that may pass between a limit and the guest's exit.
LEAVING_BEATS = 4
# Enough for a program to be inside the loop that holds it.
LOCATING_STEPS = 200_000
LOCATING_SECONDS = 0.3
# On Windows, wasmtime learns the processor from the last two.
_NEEDED_BY_PYTHON = (
    "APPDATA HOME LD_LIBRARY_PATH PATH PYTHONPATH PYTHONUSERBASE SYSTEMROOT "
    "PROCESSOR_ARCHITECTURE PROCESSOR_ARCHITEW6432"
).split()


class Process:
    """Threads move its lines, since only they can wait on a pipe on every system."""

    def __init__(self, compiled: Path) -> None:
        self.popen = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("host.py"), compiled],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: os.environ[name] for name in _NEEDED_BY_PYTHON if name in os.environ},
        )
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # The guest is held up once this many replies are unread.
        self._room, self._is_ended = threading.Semaphore(32), False
        threading.Thread(target=self._pump, name="wasi", daemon=True).start()

    def _pump(self) -> None:
        assert self.popen.stdout
        with self.popen.stdout as lines:
            for line in lines:
                self._lines.put(line)
                if not self._room.acquire() or self._is_ended:
                    break
        self._lines.put(b"")

    def write(self, line: bytes) -> None:
        assert self.popen.stdin
        self.popen.stdin.write(line + b"\n")
        self.popen.stdin.flush()

    def read(self) -> tuple[bytes, float, bytes]:
        try:
            line = self._lines.get(timeout=SILENCE)
        except queue.Empty:
            line = b""
        self._room.release()
        if not line.endswith(b"\n"):
            raise OSError("the worker process ended")
        cpu, _, text = line[1:].partition(b" ")
        if line.startswith(b"x"):
            raise OSError(text.decode().strip())
        return line[:1], float(cpu), text

    def end(self) -> None:
        assert self.popen.stdin
        self._is_ended = True
        self._room.release()
        self.popen.kill()
        with contextlib.suppress(OSError):
            self.popen.stdin.close()
        self.popen.wait()


class WasiChild:
    """`slow` is called once the job has lasted. `locate` runs commands in another child, and gives the last stack."""

    def __init__(
        self, process: Process, memory: int, slow: Callable[[], None], locate: Callable[..., tuple[Frame, ...]]
    ) -> None:
        self.process, self._slow, self._locate = process, slow, locate
        sign, self._cpu, _ = process.read()
        while sign != b"+":  # The last words of the job before.
            sign, self._cpu, _ = process.read()
        process.write(b"%d" % memory)
        self._sent: list[Command] = []
        self._answered, self._slow_at = 0, time.monotonic() + SLOW
        self._must_stop = self._has_stopped = False

    @property
    def is_idle(self) -> bool:
        """So that its process can serve another job."""
        return self._has_stopped or (not self._must_stop and self._answered == len(self._sent))

    def send(self, commands: Sequence[Command]) -> None:
        self._sent += commands
        with contextlib.suppress(OSError):  # `receive` will say so.
            self.process.write(b"[%s]" % b",".join(commands))

    def receive(self, limits: Limits) -> Outcome:
        try:
            return self._watch(limits)
        except OSError as error:
            raise SandboxError(say("The sandbox stopped during the run: %(cause)s", cause=error)) from error

    def _watch(self, limits: Limits) -> Outcome:
        started = awake_at = time.monotonic()
        first = awake_cpu = self._cpu
        while True:
            sign, self._cpu, text = self.process.read()
            if sign == b"!":
                self._has_stopped = True
                return Outcome(End.CRASHED)
            if sign == b"=":
                outcome = replace(read_outcome(text), cpu=self._cpu - first)
                self._answered += 1
                if outcome.end.is_fatal:
                    self._must_stop, self._has_stopped = True, self._leaves()
                return outcome
            moment = time.monotonic()
            if moment > self._slow_at:
                self._slow()
            if self._cpu - awake_cpu > 0.02:
                awake_at, awake_cpu = moment, self._cpu
            if self._cpu - first > limits.cpu:
                self.process.end()
                return Outcome(End.CPU, stack=self._stack(limits), cpu=self._cpu - first)
            if moment - started > limits.wall and moment - awake_at > ASLEEP:
                return Outcome(End.WALL)

    def _leaves(self) -> bool:
        """After a limit, the guest leaves by itself; one that only claims a limit is not trusted to."""
        signs = (self.process.read()[0] for _ in range(LEAVING_BEATS))
        return next((sign for sign in signs if sign != b"."), None) == b"!"

    def _stack(self, limits: Limits) -> tuple[Frame, ...]:
        """No signal can ask the guest where it is. So the case runs again, and stops itself early."""
        name, program = json.loads(self._sent[0])
        if name != "load" or "stop_after" in program:
            return ()
        program["limits"]["steps"], program["stop_after"] = LOCATING_STEPS, LOCATING_SECONDS
        case = [self._sent[self._answered]] if self._answered else []
        return self._locate(replace(limits, cpu=2 * LOCATING_SECONDS), command("load", **program), *case)
