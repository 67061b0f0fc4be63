"""The WASI sandbox as the server uses it: keeps a few worker processes, and replaces those that had to be ended."""

import contextlib
import threading
from collections.abc import Collection, Iterator, Sequence
from importlib.util import find_spec

from grader.i18n import say
from grader.sandbox import runner
from grader.sandbox.pace import Pace
from grader.sandbox.protocol import Command, Limits, Outcome, SandboxError
from grader.sandbox.runtimes import WITHOUT_SCIENCE, Runtime
from grader.sandbox.wasi import build
from grader.sandbox.wasi.child import WasiChild
from grader.sandbox.wasi.process import WorkerProcess


class WasiSandbox:
    """The sandbox for any system. `ready_children` programs run at once, besides those that last."""

    name = "wasi"
    denial_exceptions: tuple[str, ...] = ("OSError", "AttributeError")  # Nothing outside exists for it.
    runtimes: Collection[Runtime] = WITHOUT_SCIENCE

    def __init__(self, ready_children: int, hash_seed: int) -> None:
        if not find_spec("wasmtime") or not find_spec("componentize_py"):
            raise SandboxError(
                say("The WASI sandbox comes with the extra `wasi`. In a checkout: pip install '.[wasi]'")
            )
        self._compiled = build.compiled(hash_seed)
        self._ready_children = ready_children
        self._turns = threading.Semaphore(ready_children)
        self._lock = threading.Lock()
        self._idle: list[WorkerProcess] = []
        self._busy: set[WorkerProcess] = set()
        self._is_closed = False
        try:
            with self.child(0):
                pass
        except SandboxError:  # The file is damaged, or was compiled for another processor.
            with contextlib.suppress(OSError):
                self._compiled.unlink()
            build.compiled(hash_seed)

    def _idle_with_priority(self, *, in_background: bool) -> list[WorkerProcess]:
        return [process for process in self._idle if process.in_background == in_background]

    def _take(self, *, in_background: bool) -> WorkerProcess:
        """Take an idle process of the right priority, or start one."""
        with self._lock:
            if self._is_closed:
                raise OSError("it is closed")
            for process in self._idle_with_priority(in_background=in_background):
                self._idle.remove(process)
                if process.is_alive:
                    break
                process.end()
            else:
                process = WorkerProcess(self._compiled, in_background=in_background)
            self._busy.add(process)
            return process

    def _put_back(self, process: WorkerProcess, *, is_idle: bool) -> None:
        """Keep the process for another child if it is idle and there is room, or else end it."""
        with self._lock:
            self._busy.discard(process)
            has_room = len(self._idle_with_priority(in_background=process.in_background)) < self._ready_children
            if is_idle and has_room and not self._is_closed:
                with contextlib.suppress(OSError, ValueError):
                    process.write(b"")  # This ends the child's instance.
                    self._idle.append(process)
                    return
        process.end()

    @contextlib.contextmanager
    def child(
        self, memory: int, *, in_background: bool = False, runtime: Runtime = Runtime.SCHOOL
    ) -> Iterator[WasiChild]:
        def ask_another(limits: Limits, commands: Sequence[Command]) -> list[Outcome]:
            return runner.ask(self, limits, *commands, pace=Pace(in_background=in_background))

        # Closing `turn` gives the turn back, and does so once only: when the child lasts, or else at its end.
        with contextlib.ExitStack() as turn, contextlib.ExitStack() as cleanup:
            if not in_background:
                turn.enter_context(self._turns)
            child = None
            try:
                process = self._take(in_background=in_background)
                cleanup.callback(lambda: self._put_back(process, is_idle=child is not None and child.is_idle))
                child = WasiChild(process, memory, turn.close, ask_another)
            except OSError as error:
                raise SandboxError(say("The sandbox cannot start a process: %(cause)s", cause=error)) from error
            yield child

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in (*self._idle, *self._busy):
                process.end()
