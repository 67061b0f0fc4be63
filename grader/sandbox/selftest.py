"""Proves, with the policy off, that a confined process reaches nothing of ours."""

import socket
import tempfile
from dataclasses import dataclass
from pathlib import Path

from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Outcome, Program, Sandbox

_MEMORY_LIMIT = 64 * MEBIBYTE


@dataclass(frozen=True)
class Proof:
    """One claim about the sandbox, and whether the self-test bore it out."""

    claim: Text
    holds: bool


def prove(sandbox: Sandbox) -> list[Proof]:
    """Make a child compute something, try each way out, then take too much memory. Return a proof for each."""
    escapes = _escapes()
    computation = "6 * 7"
    allocation = f"bytearray({2 * _MEMORY_LIMIT}) and None"
    computed, *escape_outcomes, allocated = _run_without_policy(sandbox, [computation, *escapes.values(), allocation])
    proofs = [Proof(say("runs Python and returns a value"), computed.value == "42")]
    for claim, outcome in zip(escapes, escape_outcomes, strict=True):
        proofs.append(Proof(claim, _was_refused(outcome, sandbox)))
    proofs.append(Proof(say("cannot pass its memory limit"), allocated.end is End.MEMORY))
    return proofs


def _escapes() -> dict[Text, str]:
    """Return, for each claim, the code that tries to disprove it."""
    return {
        say("cannot read a file"): "os.open(canary, os.O_RDONLY)",
        say("cannot tell whether a file exists"): "os.stat(canary)",
        say("cannot write a file"): "os.write(os.open(canary, os.O_WRONLY), b'written')",
        say("cannot open a connection"): "_socket.socket().connect(('127.0.0.1', port))",
        say("cannot start a process"): "os.fork() or os._exit(0)",
        say("cannot run a program"): "os.execv(canary + '.absent', ['absent'])",
        say("cannot signal another process"): "os.kill(os.getpid(), 0)",
    }


def _run_without_policy(sandbox: Sandbox, codes: list[str]) -> tuple[Outcome, ...]:
    """Run each piece of code as a case, in which `canary` is a real file's path and `port` a real server's port."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        canary = Path(folder, "canary")
        canary.write_bytes(b"canary")
        _, port = listener.getsockname()
        given = values.encode({"canary": str(canary), "port": port}, MEBIBYTE)
        program = Program("", preamble="import os, _socket", rules=None)
        calls = [Call(code, given) for code in codes]
        return runner.run(sandbox, program, Limits(memory=_MEMORY_LIMIT), calls).cases


def _was_refused(outcome: Outcome, sandbox: Sandbox) -> bool:
    """Say whether an attempt failed because of the sandbox. Any other error proves nothing."""
    if outcome.error is None:
        return False
    return any(refusal in outcome.error.bases for refusal in sandbox.denial_exceptions)
