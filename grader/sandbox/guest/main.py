"""The loop of a confined process: read commands, run each, reply with its facts."""

import contextlib
import json
import os
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

from grader.sandbox import values
from grader.sandbox.guest import author, clues, faults, modules, policy
from grader.sandbox.guest.console import Console
from grader.sandbox.guest.recorder import Recorder
from grader.sandbox.guest.submission import Submission, compile_preamble

# Python's usual 1,000 frames for the student, and room for ours.
RECURSION_LIMIT = 1050
# WASI has no CPU clock; its host measures instead.
_clock = getattr(time, "thread_time", time.perf_counter)

_TOOLS: dict[str, Callable[..., object]] = {
    "declare": author.declare,
    "plan": author.plan,
    "judge": author.judge,
    "draw": author.draw,
    "watch": author.watch,
    "illustrate": author.illustrate,
    "clues": clues.find,
    "compile": compile_preamble,
}


class Guest:
    def __init__(self, write: Callable[[bytes], object], leave: Callable[[], NoReturn]) -> None:
        self._write, self._leave = write, leave
        self._console = Console(lambda: self.stop("output"))
        self._submission = Submission(lambda: self.stop("steps"))
        self._recorder = Recorder(self._console.length, lambda: self.stop("steps"))
        self._limits: dict[str, Any] = {"output": 1024 * 1024, "result": 0}
        self._source = ""
        self._filename = author.FILENAME
        self._started = 0.0
        self._stopping = False
        sys.setrecursionlimit(RECURSION_LIMIT)

    def serve(self, request: bytes) -> None:
        for command, arguments in json.loads(request):
            self._started = _clock()
            self._console.reset(arguments.get("stdin", ""), self._limits["output"])
            facts: dict[str, Any] = {"end": "returned"}
            try:
                self._run(command, arguments, facts)
            except MemoryError as error:
                line = faults.stack(traceback.walk_tb(error.__traceback__), self._filename)
                self.stop("memory", line)
            except values.TooLargeError:
                self.stop("result")
            except BaseException as error:
                facts |= faults.describe(error, self._source, self._filename)
            self._console.flush()
            self._reply(facts, whole_output=arguments.get("whole_output", False))

    def _run(self, command: str, arguments: dict[str, Any], facts: dict[str, Any]) -> None:
        if command == "case":
            if "record" in arguments:
                with self._recorder.recording():
                    value = self._submission.run(arguments)
            else:
                value = self._submission.run(arguments)
            facts["value"] = json.dumps(value) if "test" in arguments else values.encode(value, self._limits["result"])
        elif command == "load":
            self._source, self._limits = arguments["source"], arguments["limits"]
            self._filename = policy.FILENAME
            self._console.reset("", self._limits["output"])
            try:
                self._submission.load(arguments)
            finally:
                facts["defined"] = self._submission.defined
        else:
            facts["value"] = json.dumps(_TOOLS[command](**arguments))

    def _reply(self, facts: dict[str, Any], *, whole_output: bool = False) -> None:
        facts["cpu"] = _clock() - self._started
        if printed := self._console.printed(whole=whole_output):
            facts["printed"] = printed
        if self._submission.counter:
            facts["steps"] = self._submission.counter.used
        if self._recorder.steps:
            facts["recording"] = self._recorder.steps
        self._write(json.dumps(facts).encode() + b"\n")

    def stop(self, end: str, stack: list[dict[str, Any]] | None = None) -> None:
        """Report a limit and leave at once: an exception could be caught by the student's `except`."""
        if self._stopping:
            return
        self._stopping = True
        try:
            sys.setrecursionlimit(sys.getrecursionlimit() + 50)
            with contextlib.suppress(Exception):
                self._console.flush()
            frames = reversed(list(traceback.walk_stack(sys._getframe())))
            self._reply({"end": end, "stack": stack or faults.stack(frames, self._filename)})
        except MemoryError:
            self._write(b'{"end":"memory"}\n')
        finally:
            self._leave()


def prepare() -> None:
    """Load everything that a job may need, while files can still be opened."""
    modules.preload()
    sys.argv = ["submission.py"]
    os.getcwd = lambda: "/"  # The kernel refuses to say, and the `doctest` of Python 3.15 asks.
