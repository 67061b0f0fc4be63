"""What goes into a confined process, the facts that come out, and what a sandbox must offer."""

import json
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from typing import NewType, Protocol

from pydantic import TypeAdapter, ValidationError

from grader.i18n import GraderError

MEBIBYTE = 1024 * 1024
MAX_REPLY = 8 * MEBIBYTE

Command = NewType("Command", bytes)


def command(name: str, /, **arguments: object) -> Command:
    return Command(json.dumps((name, arguments)).encode())


class SandboxError(GraderError):
    """The sandbox failed, whatever the program was. Never the student's fault."""


@dataclass(frozen=True)
class Limits:
    """For one case, or for a program's top level."""

    cpu: float = 10
    memory: int = 256 * MEBIBYTE
    output: int = MEBIBYTE // 2
    result: int = MEBIBYTE
    steps: int | None = None

    @property
    def wall(self) -> float:
        return 2 * self.cpu + 1


@dataclass(frozen=True)
class Rules:
    """What an exercise adds to the policy. `imports=None` allows every school module.

    `modules` are the exercise's own that a submission may import, and `files` allows `open()`.
    """

    bans: tuple[str, ...] = ()
    imports: tuple[str, ...] | None = None
    modules: tuple[str, ...] = ()
    files: bool = False


@dataclass(frozen=True)
class Program:
    """`names` are those that cases may take from `source`; `None` lets them take all.

    `compiled` is the preamble as an earlier child compiled it, which spares this one the work. The parent only
    carries it. `files` are data files, one character a byte. `modules` are sources by name. Tests import the program
    as `module`, and scripts of assertions share the variables `shared` with it.
    """

    source: str
    preamble: str = ""
    rules: Rules | None = Rules()
    names: tuple[str, ...] | None = None
    needed: tuple[str, ...] = ()
    compiled: str = ""
    runs_top_level: bool = True
    files: Mapping[str, str] = field(default_factory=dict)
    modules: Mapping[str, str] = field(default_factory=dict)
    module: str = ""
    shared: tuple[str, ...] = ()


@dataclass(frozen=True)
class Call:
    """A case as the student's process sees it: no expected value, no judge.

    With `test`, `code` is a piece of the script `file` or the path of a test function, and may hold expected values.
    """

    code: str
    given: str = '{"dict":[]}'
    stdin: str = ""
    seed: int = 0
    whole_output: bool = False
    record: bool = False
    files: tuple[tuple[str, str], ...] = ()
    test: str = ""
    file: str = ""
    modules: tuple[tuple[str, str], ...] = ()

    @cached_property
    def command(self) -> Command:
        """Without the fields that are empty, which most are."""
        named = {each.name: getattr(self, each.name) for each in fields(self)}
        return command("case", **{name: value for name, value in named.items() if value or name in ("code", "seed")})


class End(StrEnum):
    RETURNED = "returned"
    RAISED = "raised"
    SYNTAX = "syntax"
    FORBIDDEN = "forbidden"
    CPU = "cpu"
    WALL = "wall"
    STEPS = "steps"
    MEMORY = "memory"
    OUTPUT = "output"
    RESULT = "result"
    CRASHED = "crashed"
    SKIPPED = "skipped"

    @property
    def is_fatal(self) -> bool:
        """The process is gone, and the next case needs a new one."""
        return self in {"cpu", "wall", "steps", "memory", "output", "result", "crashed"}


@dataclass(frozen=True)
class Frame:
    """A line of the student's code on the call stack; `repeats` folds recursion."""

    line: int
    function: str
    repeats: int = 1


@dataclass(frozen=True)
class Error:
    """An exception, a syntax error, or a rule of the policy (`kind`) and what broke it (`name`)."""

    kind: str
    message: str = ""
    bases: tuple[str, ...] = ()
    column: int | None = None
    name: str = ""
    owner: str = ""
    suggestion: str = ""
    index: str = ""
    length: int | None = None


@dataclass(frozen=True)
class Step:
    """The state just before a line runs, or at a return. Variables are encoded values."""

    line: int
    function: str
    variables: tuple[tuple[str, str], ...]
    printed: int
    returned: str | None = None


@dataclass(frozen=True)
class Outcome:
    """The facts about one command. A student's process may lie in any field."""

    end: End
    value: str = "null"
    printed: str = ""
    error: Error | None = None
    stack: tuple[Frame, ...] = ()
    cpu: float = 0
    steps: int = 0
    defined: tuple[str, ...] = ()
    recording: tuple[Step, ...] = ()

    @property
    def line(self) -> int | None:
        return self.stack[-1].line if self.stack else None


_OUTCOME = TypeAdapter(Outcome).validator


def read_outcome(reply: bytes) -> Outcome:
    try:
        outcome: Outcome = _OUTCOME.validate_json(reply, strict=True)
    except ValidationError:
        return Outcome(End.CRASHED)
    return Outcome(End.CRASHED) if outcome.end == "skipped" else outcome


class Child(Protocol):
    """One confined process, used once."""

    def send(self, commands: Sequence[Command]) -> None:
        """Queue commands; each gets one outcome."""

    def receive(self, limits: Limits) -> Outcome:
        """The next outcome, within the time limits."""


class Sandbox(Protocol):
    """`refusals` are the exceptions that a program gets when it reaches outside."""

    name: str
    refusals: tuple[str, ...]

    def child(self, memory: int) -> AbstractContextManager[Child]: ...

    def close(self) -> None: ...
