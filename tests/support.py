"""What several folders of tests share."""

import contextlib
import fcntl
import os
import re
import subprocess
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from grader.exercise import folders
from grader.exercise.model import Exercise
from grader.sandbox import runner, start, values
from grader.sandbox.protocol import MEBIBYTE, Call, Limits, Program
from grader.sandbox.runtimes import Runtime
from grader.sandbox.wasi import build
from tests.processes import GRADER, has_shortcuts, start_process
from tests.shortcuts import prepare_data

ROOT = Path(__file__).resolve().parents[1]
PASSWORD = "a long password"
BOTH_SANDBOXES = pytest.mark.parametrize("kind", ["native", "wasi"])

DOUBLE = "def f(n):\n    return 2 * n\n"
CASES = 'show("f(n)", n=1)\nshow("f(n)", n=2)\nhide("f(n)", n=7351)\nhide("f(n)", n=7352)\n'


def exercise_files(solution=DOUBLE, cases=CASES, front="", **others):
    """Further files are named with `_` for the last dot: `preamble_py`."""
    files = {
        "prompt.md": f"---\n{front}\n---\n# Double\n\n{{{{ examples }}}}\n",
        "cases.py": "from grader.cases import *\n" + textwrap.dedent(cases),
        "solution.py": textwrap.dedent(solution),
    }
    files |= {".".join(name.rsplit("_", 1)): textwrap.dedent(text) for name, text in others.items()}
    return {name: text.encode() for name, text in files.items()}


def make_exercise(*args, **kwargs):
    return Exercise("double", exercise_files(*args, **kwargs))


def write_exercise(folder, *args, **kwargs):
    for name, content in exercise_files(*args, **kwargs).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def attempt(sandbox, code, runtime=Runtime.SCHOOL, **given):
    """With the policy off."""
    program = Program("", preamble="import os, _socket", rules=None, runtime=runtime)
    return runner.run(sandbox, program, Limits(), [Call(code, values.encode(given, MEBIBYTE))]).cases[0]


def without_native_sandbox(folder):
    """An environment in which libseccomp does not load."""
    (folder / "broken").mkdir(exist_ok=True)
    (folder / "broken/pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    return os.environ | {"PYTHONPATH": str(folder / "broken")}


def bundled(slug):
    return folders.load(folders.BUNDLED / slug)


def missing(reason):
    """CI installs everything, so there an absence is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextlib.contextmanager
def locked(file):
    """Lets one process at a time run the block."""
    with file.open("a") as stream:
        fcntl.flock(stream, fcntl.LOCK_EX)
        yield


def build_wasi(hash_seed=start.HASH_SEED):
    """Builds the WASI sandbox unless it is cached. A process that needs it meanwhile waits, and builds no other."""
    build.cache().parent.mkdir(parents=True, exist_ok=True)
    with locked(build.cache().with_name(f"wasi-tests-{hash_seed}.lock")):
        build.compiled(hash_seed)


def run(*command, **options):
    """Return the standard output of a command that must succeed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


@dataclass
class Server:
    process: subprocess.Popen
    log: Path
    url: str

    @property
    def link(self):
        return re.search(r"http\S+/welcome/\S+", self.log.read_text())[0]


@contextlib.contextmanager
def serving(folder, *options, command=GRADER, **popen):
    """A real `grader serve` on a free loopback port, with its data in `folder`."""
    log = folder / f"serve-{time.monotonic_ns()}.log"
    arguments = [*command, "serve", "--data", folder / "data", "--port", "0", "--lang", "en", *options]
    if has_shortcuts(command) and {"--demo", "--database"}.isdisjoint(options):
        prepare_data(folder / "data")
    with log.open("w") as stream:
        process = start_process(arguments, stream, stream, cwd=folder, **popen)
    try:
        until(lambda: "Serving on" in log.read_text() or process.poll() is not None, 180)
        assert process.poll() is None, log.read_text()
        yield Server(process, log, re.search(r"http://[\d.:]+", log.read_text())[0])
    finally:
        process.terminate()
        process.wait(30)
    assert "Traceback" not in log.read_text(), log.read_text()
