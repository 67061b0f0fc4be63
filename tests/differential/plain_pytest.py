"""Runs plain pytest on many folders, at the cost of one interpreter start.

A helper process, which is this file run as a script, imports pytest once and forks for each folder. It is not confined,
so it is only for programs that are written in this repository.
"""

import contextlib
import gc
import importlib
import os
import signal
import subprocess
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path

import pytest

# What most runs would otherwise import for themselves.
PRELOADED = ("doctest", "pdb", "unittest.mock")
MAX_SECONDS = 60
CRASHED = 70


@dataclass(frozen=True)
class Run:
    """How one run of pytest ended. `status` is a `pytest.ExitCode`, unless the run crashed."""

    status: int
    output: str


@contextlib.contextmanager
def started():
    """Gives a function that writes some files under an empty folder, runs pytest on one of them and returns a `Run`."""
    # Nothing of the pytest that runs this suite may reach the other: neither its plugins nor its options.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    command = [sys.executable, "-I", "-X", "utf8", __file__]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, encoding="utf-8", **pipes) as helper:

        def run(folder, files, test_file):
            (folder / "pytest.ini").touch()  # It stops pytest from looking for settings in the folders above.
            for name, text in files.items():
                file = folder / "exercise" / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text, encoding="utf-8")
            print(folder / "exercise" / test_file, file=helper.stdin, flush=True)
            status = int(helper.stdout.readline())
            return Run(status, (folder / "output.txt").read_text(encoding="utf-8"))

        yield run


def run_in_child(test_file):
    """Does what `python -m pytest` does in the folder of `test_file`, and returns its exit status."""
    signal.alarm(MAX_SECONDS)
    folder = test_file.parent.parent
    with Path(os.devnull).open() as nothing, (folder / "output.txt").open("w") as output:
        os.dup2(nothing.fileno(), 0)
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    os.chdir(test_file.parent)
    sys.path.insert(0, str(test_file.parent))
    sys.dont_write_bytecode = True
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", f"--basetemp={folder / 'temporary'}"]
    return pytest.main([*options, test_file.name])


def serve():
    """Answers each line of the standard input, which is the path of a test file, with pytest's exit status."""
    for name in PRELOADED:
        importlib.import_module(name)
    gc.freeze()  # Pytest collects garbage several times as it ends, which would copy all of this process each time.
    for line in sys.stdin:
        child = os.fork()
        if child == 0:
            status = CRASHED
            try:
                status = run_in_child(Path(line.removesuffix("\n")))
            except BaseException:
                traceback.print_exc()
            finally:
                sys.stdout.flush()
                os._exit(status)
        _, wait_status = os.waitpid(child, 0)
        print(os.waitstatus_to_exitcode(wait_status), flush=True)


if __name__ == "__main__":
    serve()
