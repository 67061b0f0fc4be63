"""Our code inside a child: it reads commands, runs each, and replies with one line of facts.

`load` and `case` run a program, through `submission.py`. The other commands are in `_TOOLS`. The facts have the fields
of `protocol.Outcome`.
"""

import contextlib
import json
import os
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

from grader.sandbox import values
from grader.sandbox.guest import author, clues, faults, modules, policy, precompiled
from grader.sandbox.guest.console import Console
from grader.sandbox.guest.recorder import Recorder
from grader.sandbox.guest.submission import Submission

# This is Python's usual 1,000 frames for the student, and room for ours.
RECURSION_LIMIT = 1050
# WASI has no CPU clock, so there the host measures the time instead.
_clock = getattr(time, "thread_time", time.perf_counter)

# The commands that run no student's code. Each is a function whose result is sent back as JSON.
_TOOLS: dict[str, Callable[..., object]] = {
    "declare": author.declare,
    "plan": author.plan,
    "judge": author.judge,
    "draw": author.draw,
    "watch": author.watch,
    "illustrate": author.illustrate,
    "clues": clues.find,
    "compile": precompiled.compile_to_text,
}


class Guest:
    """Serves the commands of one child. `write` sends a reply to the server, and `leave` ends the child."""

    def __init__(self, write: Callable[[bytes], object], leave: Callable[[], NoReturn]) -> None:
        self._write = write
        self._leave = leave
        self._console = Console(lambda: self.stop("output"))
        self._submission = Submission(lambda: self.stop("steps"))
        self._recorder = Recorder(self._console.length, lambda: self.stop("steps"))
        # Until a program is loaded, the code that runs is the teacher's.
        self._limits: dict[str, Any] = {"output": 1024 * 1024, "result": 0}
        self._source = ""
        self._filename = author.FILENAME
        self._command_started_at = 0.0
        self._is_stopping = False
        sys.setrecursionlimit(RECURSION_LIMIT)

    def serve(self, request: bytes) -> None:
        """Run each command of a JSON list, and reply to each."""
        for command, arguments in json.loads(request):
            self._command_started_at = _clock()
            self._console.reset(arguments.get("stdin", ""), self._limits["output"])
            facts: dict[str, Any] = {"end": "returned"}
            try:
                if command == "case":
                    facts["value"] = self._run_case(arguments)
                elif command == "load":
                    self._load(arguments, facts)
                else:
                    facts["value"] = json.dumps(_TOOLS[command](**arguments))
            except MemoryError as error:
                stack = faults.stack(traceback.walk_tb(error.__traceback__), self._filename)
                self.stop("memory", stack)
            except values.TooLargeError:
                self.stop("result")
            except BaseException as error:
                facts |= faults.describe(error, self._source, self._filename)
            self._console.flush()
            self._reply(facts, whole_output=arguments.get("whole_output", False))

    def _load(self, program: dict[str, Any], facts: dict[str, Any]) -> None:
        """Run a program's top level, and add to `facts` the names that it defined, even if it then failed."""
        self._source = program["source"]
        self._limits = program["limits"]
        self._filename = policy.FILENAME
        self._console.reset("", self._limits["output"])
        try:
            self._submission.load(program)
        finally:
            facts["defined"] = self._submission.defined

    def _run_case(self, call: dict[str, Any]) -> str:
        """Run one case, and return its value as text."""
        if "record" in call:
            with self._recorder.recording():
                value = self._submission.run(call)
        else:
            value = self._submission.run(call)
        if "test" in call:  # An imported test gives the list of its assertions, which is plain data already.
            return json.dumps(value)
        return values.encode(value, self._limits["result"])

    def _reply(self, facts: dict[str, Any], *, whole_output: bool = False) -> None:
        facts["cpu"] = _clock() - self._command_started_at
        if printed := self._console.printed(whole=whole_output):
            facts["printed"] = printed
        if self._submission.counter:
            facts["steps"] = self._submission.counter.used
        if self._recorder.steps:
            facts["recording"] = self._recorder.steps
        self._write(json.dumps(facts).encode() + b"\n")

    def stop(self, end: str, stack: list[dict[str, Any]] | None = None) -> None:
        """Report the limit named `end`, and leave at once. An exception would not do: a student could catch it."""
        if self._is_stopping:
            return
        self._is_stopping = True
        try:
            sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # The program may have left no room for our calls.
            with contextlib.suppress(Exception):
                self._console.flush()
            frames = reversed(list(traceback.walk_stack(sys._getframe())))
            self._reply({"end": end, "stack": stack or faults.stack(frames, self._filename)})
        except MemoryError:
            self._write(b'{"end":"memory"}\n')
        finally:
            self._leave()


def prepare() -> None:
    """Load everything that a program may need, while files can still be opened."""
    modules.preload()
    sys.argv = ["submission.py"]
    os.getcwd = lambda: "/"  # The kernel refuses to say, and the `doctest` of Python 3.15 asks.
