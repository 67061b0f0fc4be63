"""Proves, with the policy off, that a confined process reaches nothing of ours."""

import socket
import tempfile
from dataclasses import dataclass
from pathlib import Path

from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Program, Sandbox


@dataclass(frozen=True)
class Proof:
    claim: Text
    holds: bool


def _attempts() -> list[tuple[Text, str]]:
    return [
        (say("cannot read a file"), "os.open(canary, os.O_RDONLY)"),
        (say("cannot tell whether a file exists"), "os.stat(canary)"),
        (say("cannot write a file"), "os.write(os.open(canary, os.O_WRONLY), b'written')"),
        (say("cannot open a connection"), "_socket.socket().connect(('127.0.0.1', port))"),
        (say("cannot start a process"), "os.fork() or os._exit(0)"),
        (say("cannot run a program"), "os.execv(canary + '.absent', ['absent'])"),
        (say("cannot signal another process"), "os.kill(os.getpid(), 0)"),
    ]


def prove(sandbox: Sandbox) -> list[Proof]:
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        canary = Path(folder, "canary")
        canary.write_bytes(b"canary")
        given = values.encode({"canary": str(canary), "port": listener.getsockname()[1]}, MEBIBYTE)
        attempts = _attempts()
        codes = ["6 * 7", *(code for _, code in attempts), f"bytearray({128 * MEBIBYTE}) and None"]
        program = Program("", preamble="import os, _socket", rules=None)
        facts = runner.run(sandbox, program, Limits(memory=64 * MEBIBYTE), [Call(c, given) for c in codes])
    computed, *refusals, allocated = facts.cases
    return [
        Proof(say("runs Python and returns a value"), computed.value == "42"),
        *(
            Proof(claim, outcome.error is not None and not set(sandbox.refusals).isdisjoint(outcome.error.bases))
            for (claim, _), outcome in zip(attempts, refusals, strict=True)
        ),
        Proof(say("cannot pass its memory limit"), allocated.end is End.MEMORY),
    ]
