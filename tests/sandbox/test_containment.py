"""The policy is off here: the kernel alone is tried, on files and sockets of the test's own."""

import contextlib
import os
import secrets
import signal
import socket
from pathlib import Path

import psutil
import pytest

from grader.grading.engine import Engine
from grader.sandbox import runner, start, values
from grader.sandbox.native import pool
from grader.sandbox.protocol import MEBIBYTE, Call, Limits, Program, SandboxError
from tests.support import DOUBLE, make_exercise, until

UNPOLICED = Program("", preamble="import os, sys, _socket, ctypes, gc, signal, resource", rules=None)


def attempt(sandbox, code, **given):
    return runner.run(sandbox, UNPOLICED, Limits(), [Call(code, values.encode(given, MEBIBYTE))]).cases[0]


def test_the_policy_is_really_off(sandbox):
    assert attempt(sandbox, "eval('os.getpid()') > 0 and bool(object.__subclasses__())").value == "true"


@pytest.mark.parametrize(
    "code",
    [
        "open(canary).read()",
        "os.stat(canary)",
        "os.listdir(folder)",
        "open(canary, 'w').write('x')",
        "open(canary + '.new', 'x')",
        "os.unlink(canary)",
        "os.chmod(canary, 0o777)",
        "os.truncate(canary, 0)",
    ],
)
def test_a_child_cannot_touch_a_file(sandbox, tmp_path, code):
    canary = tmp_path / "canary"
    canary.write_text("sing")
    before = canary.stat()
    assert attempt(sandbox, code, canary=str(canary), folder=str(tmp_path)).error.kind == "PermissionError"
    assert (canary.stat(), canary.read_text(), list(tmp_path.iterdir())) == (before, "sing", [canary])


def test_a_child_cannot_connect(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        outcome = attempt(sandbox, "_socket.socket().connect(address)", address=listener.getsockname())
        assert outcome.error.kind == "PermissionError"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("code", ["os.fork() or os._exit(0)", "os.execv('/bin/true', ['true'])"])
def test_a_child_cannot_fork_or_exec(sandbox, code):
    assert attempt(sandbox, code).error.kind == "PermissionError"


def test_a_child_cannot_signal_its_parent(sandbox):
    assert attempt(sandbox, "os.kill(parent, signal.SIGTERM)", parent=sandbox.pid).error.kind == "PermissionError"
    assert psutil.Process(sandbox.pid).status() != psutil.STATUS_ZOMBIE


def test_a_child_cannot_raise_its_limits(sandbox):
    assert attempt(sandbox, "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))").end == "raised"


def test_a_child_holds_its_three_pipes_and_nothing_else(sandbox):
    with sandbox.child(64 * MEBIBYTE) as child:
        held = {each.name: str(each.readlink()) for each in Path(f"/proc/{child._pid}/fd").iterdir()}
    assert sorted(held) == ["0", "1", "2"]
    assert all(target.startswith("pipe:") for target in held.values())


def memory_of(pid):
    with Path(f"/proc/{pid}/mem").open("rb", 0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            first, last = (int(bound, 16) for bound in line.split()[0].split("-"))
            with contextlib.suppress(OSError, OverflowError):
                yield os.pread(memory.fileno(), last - first, first)


class Watched:
    """A sandbox that notes which marks lie anywhere in each child's memory when it is done."""

    def __init__(self, sandbox, marks):
        self.sandbox, self.marks, self.seen = sandbox, marks, []

    @contextlib.contextmanager
    def child(self, memory):
        with self.sandbox.child(memory) as child:
            yield child
            regions = list(memory_of(child._pid))
            self.seen.append({name for name, mark in self.marks.items() if any(mark.encode() in r for r in regions)})


def test_a_childs_whole_memory_holds_no_reference_secret_or_earlier_submission(monkeypatch):
    marks = {name: "m" + secrets.token_hex(12) for name in ("secret", "reference", "answer", "judge", "earlier", "own")}
    monkeypatch.setenv("GRADER_SECRET", marks["secret"])
    exercise = make_exercise(
        f"{marks['reference']} = 1\ndef f(n): return {marks['answer'][::-1]!r}[::-1]",
        f"{marks['judge']} = 1\nhide('f(1)')",
    )
    with contextlib.closing(start.start()) as sandbox:
        watched = Watched(sandbox, marks)
        engine = Engine(watched)
        engine.grade(exercise, f"{marks['earlier']} = 1\n{DOUBLE}")
        assert set().union(*watched.seen) == {"reference", "answer", "judge", "earlier"}, (
            "the search finds what is there"
        )
        for _ in range(4):  # More than the children that were forked before the first job.
            watched.seen.clear()
            engine.grade(exercise, f"{marks['own']} = 1\n{DOUBLE}")
            assert set().union(*watched.seen) == {"own"}


@pytest.mark.parametrize("reply", [b"junk\n", b'{"end": "passed"}\n', b'{"end": "skipped"}\n', b"[]\n", b"\xff\n"])
def test_a_forged_reply_is_a_crash(sandbox, reply):
    assert attempt(sandbox, "os.write(1, reply)", reply=reply).end == "crashed"


@pytest.mark.parametrize("code", ["os._exit(0)", "ctypes.string_at(0)"])
def test_a_child_that_dies_gives_no_answer(sandbox, code):
    assert attempt(sandbox, code).end == "crashed"


def test_a_flood_on_the_reply_pipe_is_cut(sandbox):
    assert attempt(sandbox, "for _ in range(300): os.write(1, b'x' * 65536)").end == "result"


def test_a_dead_fork_server_is_replaced():
    with contextlib.closing(start.start()) as sandbox:
        server = psutil.Process(sandbox.pid)
        until(lambda: len(server.children()) == 2)
        children = server.children()
        server.send_signal(signal.SIGKILL)
        until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in children))
        assert attempt(sandbox, "6 * 7").value == "42"


@pytest.mark.parametrize(
    ("sabotage", "said"),
    [
        ("sys.modules['pyseccomp'] = None", "pyseccomp"),
        ("import grader.sandbox.native.confine as c; c.SYSTEM_CALLS += ['openat', 'open']", "cannot read a file"),
    ],
)
def test_without_a_proven_sandbox_nothing_starts(monkeypatch, sabotage, said):
    monkeypatch.setattr(pool, "_BOOT", pool._BOOT.replace("from grader", f"{sabotage}; from grader"))
    with pytest.raises(SandboxError, match=f"(?s){said}.*Nothing is graded"):
        start.start()
