"""Our code inside a child: it reads commands, runs each, and replies with one line, its outcome.

`load`, `statement` and `case` run a program, through `program.py`. The console sends `load`, `entry` and `drawings`,
for `interactive/`. The other commands are in `_TOOLS`. An outcome has the fields of `protocol.Outcome`.
"""

import contextlib
import json
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from grader.sandbox import values
from grader.sandbox.guest import clues, drawings, evidence, exceptions, places, policy, precompiled, teacher_code
from grader.sandbox.guest.console import Console
from grader.sandbox.guest.end_of_input import AskedAgain, EndOfInput
from grader.sandbox.guest.interactive.session import Session
from grader.sandbox.guest.own_modules import FaultOfImportedFile
from grader.sandbox.guest.program import LoadedProgram
from grader.sandbox.guest.recorder import Recorder

# This is Python's usual 1,000 frames for the student, and room for ours.
RECURSION_LIMIT = 1051
# WASI has no CPU clock, so there the host measures the time instead.
_clock = getattr(time, "thread_time", time.perf_counter)

# The commands that run no student's code. Each is a function whose result is sent back as JSON.
_TOOLS: dict[str, Callable[..., object]] = {
    "declare": teacher_code.declare,
    "plan": teacher_code.plan,
    "judge": teacher_code.judge,
    "draw": teacher_code.draw,
    "watch": teacher_code.watch,
    "illustrate": teacher_code.illustrate,
    "clues": clues.find,
    "compile": precompiled.compile_to_text,
}


class Guest:
    """Serves the commands of one child. `write` sends a reply to the server, and `leave` ends the child."""

    def __init__(self, write: Callable[[bytes], object], leave: Callable[[], NoReturn]) -> None:
        self._write = write
        self._leave = leave
        self._console = Console(lambda: self.stop("output"))
        self._end_of_input = EndOfInput(self._console.length)
        self._program = LoadedProgram(lambda: self.stop("steps"), self._describe, self._end_of_input)
        self._recorder = Recorder(self._console.length, lambda: self.stop("steps"))
        # Until a program is loaded, the code that runs is the teacher's.
        self._limits: dict[str, Any] = {"output": 1024 * 1024, "result": 0}
        self._source = ""
        self._in_files = places.InFiles()
        self._filename = teacher_code.FILENAME
        self._command = ""
        self._command_started_at = 0.0
        self._inquiry: evidence.Inquiry | None = None
        self._session: Session | None = None
        self._is_stopping = False
        sys.setrecursionlimit(RECURSION_LIMIT)

    def serve(self, request: bytes, before_last: Callable[[], object] = lambda: None) -> None:
        """Run each command of a JSON list, and reply to each. `before_last` is called before the last of several."""
        drawings.stop_at_limit = self._stop_drawing
        commands = json.loads(request)
        for number, (command, arguments) in enumerate(commands, start=1):
            if number > 1 and number == len(commands):
                before_last()
            self._serve_one(command, arguments)

    def _serve_one(self, command: str, arguments: dict[str, Any]) -> None:
        self._command = command
        self._command_started_at = _clock()
        self._end_of_input.reset()
        self._console.reset(arguments.get("stdin", ""), self._limits["output"])
        if kind := arguments.get("inquiry"):
            self._inquiry = evidence.start(kind, self._source, lambda: self.stop("steps"))
        outcome: dict[str, Any] = {"end": "returned"}
        try:
            if command == "case":
                self._run_case(arguments, outcome)
            elif command == "load" and "console" in arguments:
                self._replay_session(arguments, outcome)
            elif command == "load":
                self._load(arguments, outcome)
            elif command == "statement":
                self._program.run_next_statement()
                outcome["statement_line"] = self._program.next_line
            elif command == "entry":
                self._run_last_entry(outcome)
            elif command == "drawings" and self._session:
                outcome |= self._session.drawn()
            else:
                outcome["value"] = json.dumps(_TOOLS[command](**arguments))
        except MemoryError as error:
            self.stop("memory", list(traceback.walk_tb(error.__traceback__)))
        except values.TooLargeError as error:
            if error.kind:
                self._stop_drawing(error.kind)
            self.stop("result")
        except BaseException as error:
            outcome |= self._describe(error)
        if command == "case" and (fault := self._program.reached_fault):
            outcome = self._describe(fault)
        self._console.flush()
        self._reply(outcome, whole_output=arguments.get("whole_output", False))

    def _describe(self, error: BaseException) -> dict[str, Any]:
        if isinstance(error, AskedAgain):
            error = error.as_end_of_file()
        elif isinstance(error, FaultOfImportedFile):
            error = error.fault
        return self._in_files.described(exceptions.describe(error, self._source, self._filename))

    def _load(self, program: dict[str, Any], outcome: dict[str, Any]) -> None:
        """Run a program's top level, and add to `outcome` the names that it defined and what it left out."""
        self._source = program["source"]
        self._in_files = places.InFiles(self._source, program.get("paths", {}))
        self._limits = program["limits"]
        self._filename = policy.FILENAME
        self._console.reset("", self._limits["output"])
        self._program.load(program)
        outcome["defined"] = self._program.defined
        if program.get("stepwise"):
            outcome["statement_line"] = self._program.next_line
        omissions = self._program.omissions
        if omissions.faults or omissions.skipped:
            outcome |= {"faults": omissions.faults, "skipped": omissions.skipped}

    def _replay_session(self, program: dict[str, Any], outcome: dict[str, Any]) -> None:
        """Run all that a console has run before, and add to `outcome` whether that was silent."""
        self._session = Session(self._program, program, lambda: self.stop("output"), self._pause)
        self._console = self._session.terminal
        self._source = self._session.source
        self._in_files = places.InFiles(self._session.source_of_program)
        self._filename = policy.FILENAME
        outcome["value"] = json.dumps(self._session.replay())
        outcome["defined"] = self._program.defined

    def _run_last_entry(self, outcome: dict[str, Any]) -> None:
        assert self._session
        try:
            self._session.run_last_entry()
        finally:
            outcome["value"] = self._session.progress(is_waiting=False)

    def _pause(self) -> None:
        """Answer `entry`, then the `drawings` that follows it, and leave. A program could catch an exception."""
        assert self._session
        try:
            sys.setrecursionlimit(sys.getrecursionlimit() + RECURSION_LIMIT)  # The program may have used it all.
            self._console.flush()
            self._reply({"end": "returned", "value": self._session.progress(is_waiting=True)})
            self._serve_one("drawings", {})
        finally:
            self._leave()

    def _run_case(self, call: dict[str, Any], outcome: dict[str, Any]) -> None:
        """Run one case, and add to `outcome` its value, and the given values as it leaves them if they are wanted."""
        drawings.blank(call["code"])
        try:
            outcome["value"] = self._encoded_value_of(call)
            if call.get("draws") and (drawn := drawings.collect(with_pictures=call.get("pictures", False))):
                outcome["drawings"] = drawn
        finally:
            if call.get("returns_given"):
                outcome["given"] = values.encode(self._program.given, len(call["given"]) + self._limits["result"])

    def _encoded_value_of(self, call: dict[str, Any]) -> str:
        if call.get("record"):
            with self._recorder.recording():
                value = self._program.run_case(call)
        else:
            value = self._program.run_case(call)
        if call.get("test"):  # An imported test gives the list of its assertions, which is plain data already.
            return json.dumps(value)
        return values.encode(value, self._limits["result"])

    def _reply(self, outcome: dict[str, Any], *, whole_output: bool = False) -> None:
        outcome["cpu"] = _clock() - self._command_started_at
        if printed := self._console.printed(whole=whole_output):
            outcome["printed"] = self._end_of_input.without_retries(printed)
        if self._end_of_input.line:
            outcome["ended_at_input"] = self._end_of_input.line
        if self._program.counter:
            outcome["steps"] = self._program.counter.used
        if self._recorder.steps:
            outcome["recording"] = self._recorder.steps
        if inquiry := self._inquiry:
            self._inquiry = None
            outcome["evidence"] = evidence.gather(inquiry)
        self._write(json.dumps(outcome).encode() + b"\n")

    def _stop_drawing(self, kind: str) -> None:
        self.stop("drawing", error={"kind": kind})

    def stop(self, end: str, frames: list[tuple[FrameType, int]] | None = None, **fields: object) -> None:
        """Report the limit named `end`, and leave at once. An exception would not do: a student could catch it."""
        if self._is_stopping:
            return
        self._is_stopping = True
        try:
            sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # The program may have left no room for our calls.
            with contextlib.suppress(Exception):
                self._console.flush()
            frames = frames or list(traceback.walk_stack(sys._getframe()))[::-1]
            stack = exceptions.stack(frames, self._filename)
            outcome: dict[str, Any] = {"end": end, "stack": stack, "place": places.innermost(frames), **fields}
            if self._command == "load" and stack and stack[0]["function"] == "<module>":
                outcome["statement_line"] = exceptions.top_level_line(frames) or stack[0]["line"]
            self._reply(self._in_files.described(outcome))
        except MemoryError:
            self._write(b'{"end":"memory"}\n')
        finally:
            self._leave()
