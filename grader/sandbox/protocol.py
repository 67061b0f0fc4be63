"""What goes into a confined process, the facts that come out, and what a sandbox must offer.

The server sends a child commands, as JSON. `guest/main.py` runs each inside the child, and answers with one `Outcome`.
"""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal, NewType, Protocol

from pydantic import TypeAdapter, ValidationError

from grader.i18n import GraderError
from grader.sandbox.failures import Error as Error
from grader.sandbox.failures import Evidence
from grader.sandbox.runtimes import Runtime

MEBIBYTE = 1024 * 1024
MAX_REPLY = 8 * MEBIBYTE

Command = NewType("Command", bytes)


def command(name: str, /, **arguments: object) -> Command:
    """Encode one command for the guest."""
    return Command(json.dumps((name, arguments)).encode())


class SandboxError(GraderError):
    """The sandbox failed, whatever the program was. It is never the student's fault."""


@dataclass(frozen=True)
class Limits:
    """What one case, or a program's top level, may use. Times are in seconds and sizes in bytes."""

    cpu: float = 10
    memory: int = 256 * MEBIBYTE
    # The text that it prints, and the value that it returns.
    output: int = MEBIBYTE // 2
    result: int = MEBIBYTE
    # Loop turns and calls. None means that they are not counted.
    steps: int | None = None

    @property
    def wall(self) -> float:
        """The time on the clock after which a program that is asleep is stopped."""
        return 2 * self.cpu + 1


@dataclass(frozen=True)
class Rules:
    """What an exercise adds to the policy."""

    bans: tuple[str, ...] = ()
    # The standard modules that a program may import. None allows all those on offer.
    imports: tuple[str, ...] | None = None
    # The exercise's own modules that a program may import.
    modules: tuple[str, ...] = ()
    # What a program must use, each with the names of which one at least must use it. `requirements.demands` says more.
    demands: tuple[tuple[str, tuple[str, ...]], ...] = ()


@dataclass(frozen=True)
class Program:
    """A student's code or the reference, with all that a child needs to load it."""

    # For several files, this is their joined source, whose lines every outcome counts: see `guest/joined_source.py`.
    source: str
    # The exercise's given code, which runs first.
    preamble: str = ""
    # None switches the policy off, to prove that the confinement holds by itself.
    rules: Rules | None = Rules()
    # The names that cases may take from `source`. It is None for the reference, whose run decides them.
    exported_names: tuple[str, ...] | None = None
    # The names that `source` must define, since cases use them.
    required_names: tuple[str, ...] = ()
    # The names that the cases use. A call to one of them at the top level only tries it out.
    tested_names: tuple[str, ...] = ()
    # The preamble as an earlier child compiled it, which spares this one the work. The server only carries it.
    compiled_preamble: str = ""
    # False when every case runs the whole program itself.
    runs_top_level: bool = True
    # The data files by name, with one character for each byte.
    files: Mapping[str, str] = field(default_factory=dict)
    # The sources of the exercise's own modules, by name.
    module_sources: Mapping[str, str] = field(default_factory=dict)
    # Imported tests import the program as `import_name`, and share the variables `shared` with it.
    import_name: str = ""
    shared: tuple[str, ...] = ()
    # The files that cases use by their modules' names. They are imported at loading, even if the main one does not.
    case_modules: tuple[str, ...] = ()
    # If the reference has folders, the name in the exercise of each of its files, for `Outcome.place`.
    paths: Mapping[str, str] = field(default_factory=dict)
    # True for a student's code: a top-level statement that has a fault, fails or meets a limit is then left out.
    forgiving: bool = False
    # A line of each top-level statement that met a limit in an earlier child, and is not run again at loading.
    stopped_lines: tuple[int, ...] = ()
    # The runtime that has what this program and its cases need.
    runtime: Runtime = Runtime.SCHOOL
    # About how long the reference would take to load, at this length. It stays in the server, for `Pace`.
    reference_seconds: float | None = None

    def load_command(self, limits: Limits, *, stepwise: bool = False) -> Command:
        """Return the command that compiles the program under the policy, and runs its top level.

        With `stepwise`, each top-level statement waits for a command `statement` instead.
        """
        arguments = _sent_fields(self)
        arguments["stepwise"] = stepwise
        arguments["rules"] = vars(self.rules) if self.rules else None
        arguments["limits"] = vars(limits)
        if self.compiled_preamble:
            arguments["preamble"] = ""
        return command("load", **arguments)


@dataclass(frozen=True)
class Subject:
    """What a case is about, by which the runner tells whether it would meet the same limit as another."""

    section: int = 0
    # The functions and classes that it takes from the program, and all the words of its code.
    functions: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Call:
    """A case as the student's process sees it, with no expected value and no judge."""

    code: str
    # The variables that `code` uses, as `values.encode` writes a dictionary.
    given: str = '{"dict":[]}'
    stdin: str = ""
    seed: int = 0
    # Whether to send back all that is printed, and not just its start.
    whole_output: bool = False
    # Whether to send back what it draws, and whether to add the pictures that only the child can make.
    draws: bool = False
    pictures: bool = False
    # Whether to send back the given values as the case leaves them.
    returns_given: bool = False
    # Whether the exception with which `run_program()` ends goes to the case, even that of `exit()` or `input()`.
    raises: bool = False
    # Whether to record each line that runs, for a replay.
    record: bool = False
    # What to find out for an explanation, in a second run: `trace` or `deep`. See `guest/evidence.py`.
    inquiry: str = ""
    files: tuple[tuple[str, str], ...] = ()
    # An imported test is one of a teacher's existing test files, for pytest, for unittest or of bare assertions.
    # For one, `test` is `script` or `unit`. `code` is then a piece of the script `file`, or the path of a test function
    # in it, and may hold expected values. `modules` are the sources that come with it. With `collect`, the call only
    # lists the tests of `file`.
    test: str = ""
    file: str = ""
    modules: tuple[tuple[str, str], ...] = ()
    # How long the reference took on this case, for `Pace`, and what the case is about. Both stay in the server.
    reference_seconds: float | None = None
    subject: Subject = Subject()

    @cached_property
    def command(self) -> Command:
        """The command that runs this case. It leaves out the optional fields that are empty, which most are."""
        filled = {name: value for name, value in _sent_fields(self).items() if value}
        return command("case", **(filled | {"code": self.code, "seed": self.seed}))


_KEPT_IN_SERVER = frozenset({"reference_seconds", "subject", "command"})


def _sent_fields(message: Program | Call) -> dict[str, object]:
    return {name: value for name, value in vars(message).items() if name not in _KEPT_IN_SERVER}


class End(StrEnum):
    """How a command ended."""

    RETURNED = "returned"
    RAISED = "raised"
    SYNTAX = "syntax"
    FORBIDDEN = "forbidden"
    # These seven name the limit that was met.
    CPU = "cpu"
    WALL = "wall"
    STEPS = "steps"
    MEMORY = "memory"
    OUTPUT = "output"
    RESULT = "result"
    DRAWING = "drawing"
    CRASHED = "crashed"
    SKIPPED = "skipped"

    @property
    def is_fatal(self) -> bool:
        """Whether the child is gone, so that the next case needs a new one."""
        return self in _FATAL_ENDS


_FATAL_ENDS = {End.CPU, End.WALL, End.STEPS, End.MEMORY, End.OUTPUT, End.RESULT, End.DRAWING, End.CRASHED}


@dataclass(frozen=True)
class Frame:
    """A line of the student's code on the call stack. `repeats` counts the same line called again by recursion."""

    line: int
    function: str
    repeats: int = 1
    # The file of that line, in a program that has several.
    file: str = ""


@dataclass(frozen=True)
class Step:
    """The state of a recorded program just before a line runs, or at a return. Variables are encoded values."""

    line: int
    function: str
    variables: tuple[tuple[str, str], ...]
    # How many characters were printed so far.
    printed: int
    returned: str | None = None


@dataclass(frozen=True)
class Drawing:
    """One thing that a program drew. `grading/drawings/` reads each kind, and trusts none of it."""

    kind: Literal["turtle", "plot", "image"]
    # What is compared, as JSON.
    data: str
    # Its picture in base 64, if one was asked for and only a library can make it.
    png: str = ""


@dataclass(frozen=True)
class Omission:
    """A top-level statement that did not run to its end, while the rest of the program was loaded."""

    line: int
    last_line: int
    # The global names that it should have bound.
    names: tuple[str, ...] = ()
    # Why, as the outcome that loading would have had. None means that it was not tried, as others had met limits.
    failure: "Outcome | None" = None


@dataclass(frozen=True)
class Outcome:
    """The facts about one command. A student's process may lie in any field."""

    end: End
    # What was returned, as `values.encode` writes it.
    value: str = "null"
    printed: str = ""
    drawings: tuple[Drawing, ...] = ()
    # After the end `DRAWING`, its `kind` is that of the drawing.
    error: Error | None = None
    stack: tuple[Frame, ...] = ()
    # The innermost line of any of the exercise's files on which the command failed, as `guest/places.py` finds it.
    place: tuple[str, int] | None = None
    cpu: float = 0
    steps: int = 0
    # After loading a program, the names that it defined.
    defined: tuple[str, ...] = ()
    # Also after loading: the statements with a syntax error or a breach, and those that failed or met a limit.
    faults: tuple[Omission, ...] = ()
    skipped: tuple[Omission, ...] = ()
    # The top-level line that was running when loading met a limit. In a stepwise loading, the next one to run.
    statement_line: int | None = None
    # The given values as the case left them, encoded, if the call asked for them.
    given: str = ""
    # The line of the `input()` that ended a whole program, as no line was left for it.
    ended_at_input: int | None = None
    recording: tuple[Step, ...] = ()
    evidence: Evidence = Evidence()

    @property
    def line(self) -> int | None:
        """The student's line on which the command failed."""
        return self.stack[-1].line if self.stack else None


_OUTCOME = TypeAdapter(Outcome).validator


def read_outcome(reply: bytes) -> Outcome:
    """Parse one line that a child wrote. Anything that our guest would not write counts as a crash."""
    try:
        outcome: Outcome = _OUTCOME.validate_json(reply, strict=True)
    except ValidationError:
        return Outcome(End.CRASHED)
    if outcome.end is End.SKIPPED:  # Only the server skips a case.
        return Outcome(End.CRASHED)
    if (outcome.faults or outcome.skipped) and not _has_sound_omissions(outcome):
        return Outcome(End.CRASHED)
    return outcome


def _has_sound_omissions(outcome: Outcome) -> bool:
    fault_ends = {fault.failure and fault.failure.end for fault in outcome.faults}
    skip_ends = {skipped.failure.end for skipped in outcome.skipped if skipped.failure}
    return fault_ends <= {End.SYNTAX, End.FORBIDDEN} and skip_ends <= {End.RAISED}


class Child(Protocol):
    """One confined process, used once."""

    def send(self, commands: Sequence[Command]) -> None:
        """Queue commands. Each gets one outcome, in order."""

    def receive(self, limits: Limits, patience: float = math.inf) -> Outcome:
        """Wait for the next outcome. A command that passes a time limit is stopped, and its outcome says so.

        Raises `OutOfPatienceError` once the child has spent `patience` seconds on all its commands so far.
        """


class Sandbox(Protocol):
    """A source of confined processes: `native/pool.py` or `wasi/pool.py`. It is safe to share between threads."""

    name: str
    # The exceptions that a program gets when it reaches outside.
    denial_exceptions: tuple[str, ...]
    # The runtimes that it can start on this machine.
    runtimes: Collection[Runtime]

    def child(
        self, memory: int, *, in_background: bool = False, runtime: Runtime = Runtime.SCHOOL
    ) -> AbstractContextManager[Child]:
        """Lend a fresh child of `runtime` that may use `memory` bytes, and end it afterwards."""

    def close(self) -> None:
        """End every process of this sandbox."""
