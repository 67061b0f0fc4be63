"""What only the native sandbox has: a fork server, pipes and resource limits."""

import contextlib
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from grader.sandbox import start
from grader.sandbox.native import pool
from grader.sandbox.native.child import NativeChild
from grader.sandbox.protocol import MEBIBYTE, Limits, SandboxError, command
from grader.sandbox.runtimes import Runtime
from tests.support import attempt, until


def test_a_child_cannot_raise_its_limits(sandbox):
    assert attempt(sandbox, "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))").end == "raised"


@pytest.mark.parametrize("runtime", Runtime)
def test_a_child_holds_its_three_pipes_and_nothing_else(sandbox, runtime):
    with sandbox.child(64 * MEBIBYTE, runtime=runtime) as child:
        held = {each.name: str(each.readlink()) for each in Path(f"/proc/{child._pid}/fd").iterdir()}
    assert sorted(held) == ["0", "1", "2"]
    assert all(target.startswith("pipe:") for target in held.values())


@pytest.mark.parametrize("reply", [b"junk\n", b'{"end": "passed"}\n', b'{"end": "skipped"}\n', b"[]\n", b"\xff\n"])
def test_a_forged_reply_is_a_crash(sandbox, reply):
    assert attempt(sandbox, "os.write(1, reply)", reply=reply).end == "crashed"


def test_a_flood_on_the_reply_pipe_is_cut(sandbox):
    assert attempt(sandbox, "for _ in range(300): os.write(1, b'x' * 65536)").end == "result"


def test_a_ready_child_that_cannot_be_used_costs_no_running_one(monkeypatch):
    with contextlib.closing(start.start("native")) as sandbox, sandbox.child(64 * MEBIBYTE) as running:
        fork_server = psutil.Process(sandbox.pid)
        faults, wait_until_confined = [OSError("the process ended early")], NativeChild.wait_until_confined

        def fail_once(child, address_space):
            if faults:
                raise faults.pop()
            wait_until_confined(child, address_space)

        monkeypatch.setattr(NativeChild, "wait_until_confined", fail_once)
        assert attempt(sandbox, "6 * 7").value == "42" and not faults
        assert sandbox.pid == fork_server.pid and psutil.pid_exists(running._pid)


@pytest.mark.not_quick
def test_a_runtime_starts_on_first_use_and_stops_when_idle_but_never_under_a_child(monkeypatch):
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.1)
    with contextlib.closing(start.start("native")) as sandbox:
        assert list(sandbox.running_runtimes) == [Runtime.SCHOOL]
        with sandbox.child(64 * MEBIBYTE, runtime=Runtime.TESTS) as child:
            fork_server = sandbox.running_runtimes[Runtime.TESTS]
            time.sleep(0.3)
            child.send([command("compile", source="", filename="")])
            assert child.receive(Limits()).end == "returned"
        until(lambda: list(sandbox.running_runtimes) == [Runtime.SCHOOL])
        assert not psutil.pid_exists(fork_server)
        assert attempt(sandbox, "import pytest; 6 * 7", Runtime.TESTS).value == "42"


def test_a_dead_fork_server_is_replaced():
    with contextlib.closing(start.start("native")) as sandbox:
        server = psutil.Process(sandbox.pid)
        until(lambda: len(server.children()) == 2)
        children = server.children()
        # A child asks to die with the fork server while it confines itself.
        until(lambda: all("Seccomp:\t2" in Path(f"/proc/{child.pid}/status").read_text() for child in children))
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
        start.start("native")


def test_it_starts_on_a_python_without_memfd_create(monkeypatch):
    without = "import os; vars(os).pop('memfd_create', None)"
    monkeypatch.setattr(pool, "_BOOT", pool._BOOT.replace("from grader", f"{without}; from grader"))
    with contextlib.closing(start.start("native")) as sandbox:
        assert attempt(sandbox, "6 * 7").value == "42"


def test_a_segmentation_fault_gives_no_answer(sandbox):
    assert attempt(sandbox, "import ctypes; ctypes.string_at(0)").end == "crashed"


ORPHAN = """
import os, time
from grader.sandbox.native.confine import Confinement

confinement, fork_server = Confinement(), os.getpid()
confinement.drop_privileges()
if os.fork() == 0:
    while os.getppid() == fork_server:
        time.sleep(0.01)
    confinement.apply(0, 1, 2)
    print("it lives on", flush=True)
"""


def test_a_child_whose_fork_server_died_before_its_confinement_ends():
    ended = subprocess.run([sys.executable, "-c", ORPHAN], input="", capture_output=True, text=True, check=True)
    assert ended.stdout == ""
    assert ended.stderr.endswith("the fork server ended\n")
