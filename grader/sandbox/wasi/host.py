"""A worker process. It runs one job at a time, each in a new instance of the component. It imports nothing of ours.

It reads lines: a number starts a job with that much memory, a list is commands for it, and an empty line ends it. It
writes lines of a sign, its CPU time and a text: `+` ready, `=` a reply of the guest, `.` still running, `!` the guest
has stopped, `x` why this process ends. It also ends with its standard input. A guest that runs too long is ended with
the whole process, since nothing else interrupts `time.sleep`.
"""

import contextlib
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import wasmtime
from wasmtime import _bindings, component

MAX_REPLY = 8 * 1024 * 1024
# What the snapshot takes before a job starts, rounded up from 31 MiB.
BASE_MEMORY = 32 * 1024 * 1024
# Recursion through C, as under `functools.cache`, needs several times the default for Python's 1,000 frames.
WASM_STACK = 8 * 1024 * 1024
HEARTBEAT = 0.05


def engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.max_wasm_stack = WASM_STACK
    # wasmtime wants this one at least as large, and its Python package has no setter for it.
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), 2 * WASM_STACK)
    return wasmtime.Engine(config)


def _load(engine: wasmtime.Engine, compiled: str) -> component.Component:
    if sys.platform == "win32":  # wasmtime cannot map the file under Wine, which is where this is tried.
        return component.Component.deserialize(engine, Path(compiled).read_bytes())
    return component.Component.deserialize_file(engine, compiled)


@contextlib.contextmanager
def _fatal() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        try:
            os.write(1, f"x0 {' '.join(f'{type(error).__name__}: {error}'.split())}\n".encode(errors="replace"))
        finally:
            os._exit(1)


class Host:
    def __init__(self, compiled: str) -> None:
        self._engine, self._writing = engine(), threading.Lock()
        self._component = _load(self._engine, compiled)
        self._linker = component.Linker(self._engine)
        self._linker.add_wasip2()
        with self._linker.root() as root:
            root.add_func("reply", self._reply)
        self.lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._running = threading.Event()

    def _say(self, sign: str, text: str = "") -> None:
        with self._writing:
            sys.stdout.buffer.write(f"{sign}{time.process_time()} {text}\n".encode())
            sys.stdout.buffer.flush()

    def _reply(self, _store: object, line: str) -> None:
        self._say("=", line.replace("\n", " ") if len(line) <= MAX_REPLY else '{"end":"result"}')

    def beat(self) -> None:
        while self._running.wait():
            time.sleep(HEARTBEAT)
            if self._running.is_set():
                self._say(".")

    def _job(self) -> None:
        with wasmtime.Store(self._engine) as store:
            store.set_wasi(wasmtime.WasiConfig())  # No folder, no socket, no variable, no standard stream.
            serve = self._linker.instantiate(store, self._component).get_func(store, "serve")
            assert serve
            self._say("+")
            store.set_limits(memory_size=BASE_MEMORY + int(self.lines.get()))
            has_stopped = False
            while (request := self.lines.get()).strip():
                self._running.set()
                try:
                    if not has_stopped:
                        serve(store, request)
                        serve.post_return(store)
                except (wasmtime.Trap, wasmtime.WasmtimeError):
                    has_stopped = True
                    self._say("!")
                self._running.clear()

    def serve(self) -> None:
        with _fatal():
            while True:
                self._job()


def main(compiled: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with _fatal():
        host = Host(compiled)
    threading.Thread(target=host.beat, daemon=True).start()
    threading.stack_size(2 * WASM_STACK)
    threading.Thread(target=host.serve, daemon=True).start()
    for line in sys.stdin.buffer:
        host.lines.put(line.decode())
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
