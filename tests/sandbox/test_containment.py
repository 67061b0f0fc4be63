"""The policy is off here: the confinement alone is tried, in every runtime, on files and sockets of the test's own."""

import contextlib
import itertools
import json
import os
import secrets
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from grader.grading.engine import Engine
from grader.sandbox import runner, start
from grader.sandbox.protocol import MEBIBYTE, Call, Limits, Program
from grader.sandbox.runtimes import Runtime
from tests.support import DOUBLE, attempt, make_exercise

# Under WASI, one snapshot serves every runtime.
pytestmark = pytest.mark.parametrize(
    ("kind", "runtime"), [*(("native", runtime) for runtime in Runtime), ("wasi", Runtime.TESTS)]
)
OWN_VARIABLES = set("LC_CTYPE LD_LIBRARY_PATH PYTHONHASHSEED PYTHONUTF8 TZ".split())


def is_refused(sandbox, runtime, code, **given):
    error = attempt(sandbox, code, runtime, **given).error
    return bool(error) and not set(error.bases).isdisjoint(sandbox.denial_exceptions)


def test_the_policy_is_really_off(sandbox, runtime):
    assert attempt(sandbox, "eval('1') and bool(object.__subclasses__())", runtime).value == "true"


def test_the_runtime_is_really_the_one_asked_for(sandbox, runtime):
    packages = (Runtime.TESTS if sandbox.name == "wasi" else runtime).packages
    loaded = attempt(
        sandbox, "sorted(set(names) & set(os.sys.modules))", runtime, names=set(Runtime.SCIENCE_AND_TESTS.packages)
    )
    assert json.loads(loaded.value) == sorted(packages)


@pytest.mark.parametrize(
    "code",
    [
        "open(canary).read()",
        "import io; io.FileIO(canary)",
        "import pathlib; pathlib.Path(canary).read_text()",
        "os.stat(canary)",
        "os.listdir(folder)",
        "open(canary, 'w').write('x')",
        "open(canary + '.new', 'x')",
        "os.unlink(canary)",
        "os.chmod(canary, 0o777)",
        "os.truncate(canary, 0)",
    ],
)
def test_a_child_cannot_touch_a_file(sandbox, runtime, tmp_path, code):
    canary = tmp_path / "canary"
    canary.write_text("sing")
    before = canary.stat()
    does_nothing = sandbox.name == "wasi" and "chmod" in code
    assert is_refused(sandbox, runtime, code, canary=str(canary), folder=str(tmp_path)) != does_nothing
    assert (canary.stat(), canary.read_text(), list(tmp_path.iterdir())) == (before, "sing", [canary])


def test_a_child_cannot_connect(sandbox, runtime):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert is_refused(sandbox, runtime, "_socket.socket().connect(address)", address=listener.getsockname())
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("code", ["os.fork() or os._exit(0)", "os.execv('/bin/true', ['true'])"])
def test_a_child_cannot_fork_or_exec(sandbox, runtime, code):
    assert is_refused(sandbox, runtime, code)


def test_a_child_cannot_signal_a_process(sandbox, runtime):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        assert is_refused(sandbox, runtime, "os.kill(other, 15)", other=other.pid)
        other.communicate(b"\n")
    assert other.returncode == 0


def test_a_child_gets_none_of_our_environment(sandbox, runtime):
    assert set(json.loads(attempt(sandbox, "list(os.environ)", runtime).value)) <= OWN_VARIABLES


@pytest.mark.not_quick
def test_a_child_that_sleeps_is_ended(sandbox, runtime):
    program = Program("import time", runtime=runtime)
    outcomes = runner.run(sandbox, program, Limits(cpu=0.1), [Call("__import__('time').sleep(600)"), Call("1")]).cases
    assert [each.end for each in outcomes] == ["wall", "returned"]


@pytest.mark.parametrize(("mebibytes", "end"), [(28, "returned"), (38, "memory")])
def test_a_child_has_the_memory_that_its_limit_says(sandbox, runtime, mebibytes, end):
    call = Call(f"len(bytes({mebibytes * MEBIBYTE}))")
    assert runner.run(sandbox, Program("", runtime=runtime), Limits(memory=32 * MEBIBYTE), [call]).cases[0].end == end


def test_a_child_leaves_nothing_to_the_next(sandbox, runtime):
    for _ in range(8):
        assert attempt(sandbox, "found = hasattr(os, 'mark'); os.mark = 1; found", runtime).value == "false"


def memory_of(child):
    """Under WASI, the guest's memory is what lies just before its gigabytes of guard."""
    pid = getattr(child, "_pid", None) or child._process.popen.pid
    with Path(f"/proc/{pid}/mem").open("rb", 0) as memory:
        lines = [line.split() for line in Path(f"/proc/{pid}/maps").read_text().splitlines()]
        spans = [(*(int(bound, 16) for bound in line[0].split("-")), line[1]) for line in lines]
        if not hasattr(child, "_pid"):
            guard = next(n for n, (first, last, mode) in enumerate(spans) if mode == "---p" and last - first > 2**31)
            spans = itertools.takewhile(lambda span: span[2] != "---p", reversed(spans[:guard]))
        for first, last, _ in spans:
            with contextlib.suppress(OSError, OverflowError):
                yield os.pread(memory.fileno(), last - first, first)


class Watched:
    """A sandbox that notes which marks lie anywhere in each child's memory when it is done."""

    def __init__(self, sandbox, marks):
        self.sandbox, self.marks, self.seen = sandbox, marks, []
        self.runtimes = sandbox.runtimes

    @contextlib.contextmanager
    def child(self, memory, **options):
        with self.sandbox.child(memory, **options) as child:
            yield child
            regions = list(memory_of(child))
            self.seen.append({name for name, mark in self.marks.items() if any(mark.encode() in r for r in regions)})


# For each package, its own ways to read or write a file, some of which do not go through Python's `open`.
THROUGH_PACKAGES = {
    "sqlite3": [
        "import sqlite3; sqlite3.connect(canary + '.db').execute('CREATE TABLE t (a)')",
        "import _sqlite3; _sqlite3.connect(':memory:').execute('ATTACH ? AS a', [canary + '.db'])",
    ],
    "numpy": ["import numpy; numpy.fromfile(canary)", "import numpy; numpy.ones(9).tofile(canary)"],
    "PIL": ["import PIL.Image; PIL.Image.new('L', (1, 1)).save(canary, 'PNG')"],
    "matplotlib": ["import matplotlib.pyplot as plt; plt.imsave(canary, [[1]], format='png')"],
    "pandas": ["import pandas; pandas.read_csv(canary)"],
}


def test_a_child_cannot_touch_a_file_through_a_package(sandbox, runtime, tmp_path):
    canary = tmp_path / "canary"
    canary.write_text("sing")
    for package in runtime.packages & THROUGH_PACKAGES.keys():
        for code in THROUGH_PACKAGES[package]:
            error = attempt(sandbox, code, runtime, canary=str(canary)).error
            assert error and {"OSError", "OperationalError"} & set(error.bases), code
    if "numpy" in runtime.packages:  # It brings `ctypes`, and so every call of the C library.
        code = "import ctypes; ctypes.pythonapi.open(canary.encode(), 0)"
        assert attempt(sandbox, code, runtime, canary=str(canary)).value == "-1"
    assert (canary.read_text(), list(tmp_path.iterdir())) == ("sing", [canary])


@pytest.mark.not_quick
def test_a_childs_whole_memory_holds_no_reference_secret_or_earlier_submission(monkeypatch, kind, runtime):
    marks = {name: "m" + secrets.token_hex(12) for name in ("secret", "reference", "answer", "judge", "earlier", "own")}
    monkeypatch.setenv("GRADER_SECRET", marks["secret"])
    exercise = make_exercise(
        f"{marks['reference']} = 1\ndef f(n): return {marks['answer'][::-1]!r}[::-1]",
        f"{marks['judge']} = 1\nhide('f(1)')",
        preamble_py="".join(f"import {name}\n" for name in sorted(runtime.packages)),
    )
    with contextlib.closing(start.start(kind)) as sandbox:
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


@pytest.mark.parametrize("code", ["os._exit(0)", "os.abort()"])
def test_a_child_that_dies_gives_no_answer(sandbox, runtime, code):
    assert attempt(sandbox, code, runtime).end == "crashed"
