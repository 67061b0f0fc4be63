"""The server's side of one WASI child: a fresh instance of Python in a worker process, watched through heartbeats."""

import contextlib
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.i18n import say
from grader.sandbox.pace import OutOfPatienceError
from grader.sandbox.protocol import Command, End, Frame, Limits, Outcome, SandboxError, command, read_outcome
from grader.sandbox.stopwatch import Stopwatch
from grader.sandbox.wasi.process import HEARTBEAT, READY, REPLY, STOPPED, WorkerProcess

# A guest that has used less CPU than the first in the last so many seconds is asleep, not merely waiting for a core.
AWAKE_CPU = 0.02
ASLEEP_AFTER_SECONDS = 0.5
# After this long, a child no longer counts among those that run at once.
MAKE_WAY_AFTER_SECONDS = 0.3
# Giving up on a child costs its whole process, which takes about this long to replace. So none gets less.
MIN_PATIENCE = 0.1
# The heartbeats that may pass between a limit and the guest's exit.
LEAVING_BEATS = 4
# These are enough for a program to be inside the loop that holds it.
LOCATING_STEPS = 200_000
LOCATING_SECONDS = 0.3

# Runs commands in another child, and returns their outcomes.
Ask = Callable[[Limits, Sequence[Command]], list[Outcome]]


class WasiChild:
    """One program's instance. `make_way` is called once it has lasted, to let another start."""

    def __init__(self, process: WorkerProcess, memory: int, make_way: Callable[[], None], ask_another: Ask) -> None:
        self._process = process
        self._make_way = make_way
        self._ask_another = ask_another
        self._cpu = 0.0
        while self._read()[0] != READY:  # What comes before is the end of the last child's lines.
            pass
        self._cpu_when_ready = self._cpu
        process.write(b"%d" % memory)
        self._sent: list[Command] = []
        self._answered = 0
        self._age = Stopwatch()
        self._met_a_limit = False
        self._has_stopped = False

    @property
    def is_idle(self) -> bool:
        """Whether nothing runs any more, so that the process can serve another child."""
        return self._has_stopped or (not self._met_a_limit and self._answered == len(self._sent))

    def _read(self) -> tuple[bytes, bytes]:
        """Return the sign and the text of the worker's next line, and note its CPU time."""
        sign, self._cpu, text = self._process.read()
        return sign, text

    def send(self, commands: Sequence[Command]) -> None:
        self._sent += commands
        with contextlib.suppress(OSError):  # `receive` will say so.
            self._process.write(b"[" + b",".join(commands) + b"]")

    def receive(self, limits: Limits, patience: float = math.inf) -> Outcome:
        try:
            return self._wait_for_outcome(limits, max(patience, MIN_PATIENCE))
        except OSError as error:
            raise SandboxError(say("The sandbox stopped during the run: %(cause)s", cause=error)) from error

    def _wait_for_outcome(self, limits: Limits, patience: float) -> Outcome:
        age_at_start = age_when_awake = self._age.seconds()
        cpu_at_start = cpu_when_awake = self._cpu
        while True:
            sign, text = self._read()
            cpu_used = self._cpu - cpu_at_start
            if sign == STOPPED:
                self._has_stopped = True
                return Outcome(End.CRASHED)
            if sign == REPLY:
                return self._accept(replace(read_outcome(text), cpu=cpu_used))
            age = self._age.seconds()
            if age > MAKE_WAY_AFTER_SECONDS:
                self._make_way()
            if self._cpu - cpu_when_awake > AWAKE_CPU:
                age_when_awake, cpu_when_awake = age, self._cpu
            is_asleep = age - age_when_awake > ASLEEP_AFTER_SECONDS
            if cpu_used > limits.cpu:
                self._process.end()
                return Outcome(End.CPU, stack=self._locate_loop(limits), cpu=cpu_used)
            if is_asleep and age - age_at_start > limits.wall:
                return Outcome(End.WALL)
            if self._cpu - self._cpu_when_ready > patience or (is_asleep and age > patience):
                raise OutOfPatienceError

    def _accept(self, outcome: Outcome) -> Outcome:
        self._answered += 1
        if outcome.end.is_fatal:
            self._met_a_limit = True
            self._has_stopped = self._stops_by_itself()
        return outcome

    def _stops_by_itself(self) -> bool:
        """Wait a moment for the guest to leave, as it does after a limit. One that only claims a limit may not."""
        for _ in range(LEAVING_BEATS):
            sign, _text = self._read()
            if sign != HEARTBEAT:
                return sign == STOPPED
        return False

    def _locate_loop(self, limits: Limits) -> tuple[Frame, ...]:
        """Find where a program was when its time ran out.

        No signal can ask the guest. So the same case runs again in another child, and stops itself early.
        """
        first_command, program = json.loads(self._sent[0])
        is_already_locating = "stop_after" in program
        if first_command != "load" or is_already_locating:
            return ()
        program["limits"]["steps"] = LOCATING_STEPS
        program["stop_after"] = LOCATING_SECONDS
        commands = [command("load", **program)]
        if self._answered:  # Otherwise it is the top level that never ended.
            commands.append(self._sent[self._answered])
        outcomes = self._ask_another(replace(limits, cpu=2 * LOCATING_SECONDS), commands)
        # A stop in the top level says nothing of the case after it.
        stopped_in_last_command = len(outcomes) == len(commands) and outcomes[-1].end is End.STEPS
        return outcomes[-1].stack if stopped_in_last_command else ()
