"""Keeps a few worker processes, and replaces those that had to be ended."""

import contextlib
import threading
from collections.abc import Iterator
from importlib.util import find_spec

from grader.i18n import say
from grader.sandbox import runner
from grader.sandbox.protocol import Command, End, Frame, Limits, SandboxError
from grader.sandbox.wasi import build
from grader.sandbox.wasi.child import Process, WasiChild


class WasiSandbox:
    """Safe to share between threads. Only `children` quick jobs run at once."""

    name = "wasi"
    refusals: tuple[str, ...] = ("OSError", "AttributeError")  # Nothing outside exists for it.

    def __init__(self, children: int, hash_seed: int) -> None:
        if not find_spec("wasmtime") or not find_spec("componentize_py"):
            raise SandboxError(
                say("The WASI sandbox comes with the extra `wasi`. In a checkout: pip install '.[wasi]'")
            )
        self._compiled, self._size = build.compiled(hash_seed), children
        self._lock, self._turns = threading.Lock(), threading.Semaphore(children)
        self._idle: list[Process] = []
        self._busy: set[Process] = set()
        self._closed = False
        try:
            with self.child(0):
                pass
        except SandboxError:  # The file is damaged, or was compiled for another processor.
            with contextlib.suppress(OSError):
                self._compiled.unlink()
            build.compiled(hash_seed)

    def _take(self) -> Process:
        with self._lock:
            if self._closed:
                raise OSError("it is closed")
            while self._idle and self._idle[0].popen.poll() is not None:
                self._idle.pop(0).end()
            process = self._idle.pop(0) if self._idle else Process(self._compiled)
            self._busy.add(process)
            return process

    def _put_back(self, process: Process, *, is_idle: bool) -> None:
        with self._lock:
            self._busy.discard(process)
            if is_idle and not self._closed and len(self._idle) < self._size:
                with contextlib.suppress(OSError, ValueError):
                    process.write(b"")
                    self._idle.append(process)
                    return
        process.end()

    @contextlib.contextmanager
    def child(self, memory: int) -> Iterator[WasiChild]:
        with contextlib.ExitStack() as turn, contextlib.ExitStack() as stack:
            turn.enter_context(self._turns)
            child = None
            try:
                process = self._take()
                stack.callback(lambda: self._put_back(process, is_idle=child is not None and child.is_idle))
                child = WasiChild(process, memory, turn.close, self._locate)
            except OSError as error:
                raise SandboxError(say("The sandbox cannot start a process: %(cause)s", cause=error)) from error
            yield child

    def _locate(self, limits: Limits, *commands: Command) -> tuple[Frame, ...]:
        """Only the last command is sought: a stop in the top level says nothing of the case after it."""
        outcomes = runner.ask(self, limits, *commands)
        return outcomes[-1].stack if len(outcomes) == len(commands) and outcomes[-1].end is End.STEPS else ()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in (*self._idle, *self._busy):
                process.end()
