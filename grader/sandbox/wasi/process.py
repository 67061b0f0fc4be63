"""The server's side of one WASI worker process. `host.py` is the other side, and describes the lines they exchange."""

import contextlib
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

# The signs that start a worker's lines.
READY, REPLY, HEARTBEAT, STOPPED, FAILED = b"+", b"=", b".", b"!", b"x"
# How long a worker may say nothing at all.
MAX_SILENT_SECONDS = 60
# The guest is held up once this many of its lines are unread.
_MAX_UNREAD_LINES = 32
# A worker in the background gets about a tenth of a core that others want.
_BACKGROUND_NICENESS = 10
# On Windows, wasmtime learns the processor from the last two.
_NEEDED_VARIABLES = (
    "APPDATA HOME LD_LIBRARY_PATH PATH PYTHONPATH PYTHONUSERBASE SYSTEMROOT "
    "PROCESSOR_ARCHITECTURE PROCESSOR_ARCHITEW6432"
).split()


class Line(NamedTuple):
    """One line from a worker. `cpu` is all the CPU time that its process has used so far."""

    sign: bytes
    cpu: float
    text: bytes


def _launch(compiled: Path, *, in_background: bool) -> subprocess.Popen[bytes]:
    windows_priority = 0
    if sys.platform == "win32" and in_background:
        windows_priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    popen = subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("host.py"), compiled],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={name: os.environ[name] for name in _NEEDED_VARIABLES if name in os.environ},
        creationflags=windows_priority,
    )
    if sys.platform != "win32" and in_background:
        # The worker has not yet started its threads, so they inherit this.
        niceness = max(_BACKGROUND_NICENESS, os.getpriority(os.PRIO_PROCESS, popen.pid))
        os.setpriority(os.PRIO_PROCESS, popen.pid, niceness)
    return popen


class WorkerProcess:
    """A process that runs one child after another. Its priority is set for good, since only root can raise it again.

    A thread reads its lines, because that is the only way to wait on a pipe with a timeout on every system.
    """

    def __init__(self, compiled: Path, *, in_background: bool = False) -> None:
        self.in_background = in_background
        self.popen = _launch(compiled, in_background=in_background)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._room_for_lines = threading.Semaphore(_MAX_UNREAD_LINES)
        self._is_ended = False
        threading.Thread(target=self._collect_lines, name="wasi", daemon=True).start()

    def _collect_lines(self) -> None:
        assert self.popen.stdout
        with self.popen.stdout as lines:
            for line in lines:
                self._lines.put(line)
                self._room_for_lines.acquire()
                if self._is_ended:
                    break
        self._lines.put(b"")

    @property
    def is_alive(self) -> bool:
        return self.popen.poll() is None

    def write(self, line: bytes) -> None:
        assert self.popen.stdin
        self.popen.stdin.write(line + b"\n")
        self.popen.stdin.flush()

    def _next_raw_line(self) -> bytes:
        # One second at a time, so that a pause of the whole computer counts as one.
        for _ in range(MAX_SILENT_SECONDS):
            with contextlib.suppress(queue.Empty):
                return self._lines.get(timeout=1)
        return b""

    def read(self) -> Line:
        """Wait for the worker's next line. Raises OSError if it has ended, failed or gone silent."""
        raw_line = self._next_raw_line()
        self._room_for_lines.release()
        if not raw_line.endswith(b"\n"):
            raise OSError("the worker process ended")
        sign = raw_line[:1]
        cpu, _, text = raw_line[1:].partition(b" ")
        if sign == FAILED:
            raise OSError(text.decode().strip())
        return Line(sign, float(cpu), text)

    def end(self) -> None:
        assert self.popen.stdin
        self._is_ended = True
        self._room_for_lines.release()
        self.popen.kill()
        with contextlib.suppress(OSError):
            self.popen.stdin.close()
        self.popen.wait()
