"""Starts commands as processes.

`GRADER` is the real command. `GRADER_WITH_SHORTCUTS` runs the same code with the savings of `shortcuts.py`, in a fork
of `warm_process.py`. A test of what the command loads or inherits needs the real one. So does a benchmark.
"""

import importlib
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

GRADER = [sys.executable, "-m", "grader"]
GRADER_WITH_SHORTCUTS = ["grader with shortcuts"]
TEMPLATE_CACHE_VARIABLE = "TESTS_TEMPLATE_CACHE"

_WARM_MODULE = "tests.warm_process"


def _enter_the_command(*arguments):
    importlib.import_module(_WARM_MODULE).be_the_command(*arguments)


class _ForkedCommand:
    """A command with shortcuts, behind the methods of `subprocess.Popen` that tests use. It writes to files."""

    def __init__(self, command, stdout, stderr, cwd=".", env=os.environ):
        forking = multiprocessing.get_context("forkserver")
        forking.set_forkserver_preload([_WARM_MODULE])
        self.args = command
        arguments = (command[1:], Path(cwd).resolve(), dict(env), stdout.name, stderr.name)
        self._process = forking.Process(target=_enter_the_command, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


def has_shortcuts(command):
    return command[:1] == GRADER_WITH_SHORTCUTS


def start_process(command, stdout, stderr, **options):
    """Starts any command. `stdout` and `stderr` are open files."""
    kind = _ForkedCommand if has_shortcuts(command) else subprocess.Popen
    return kind(list(map(str, command)), stdout=stdout, stderr=stderr, **options)


def run_grader(*arguments, timeout=120, **options):
    """Runs the command with shortcuts to its end, and returns a `subprocess.CompletedProcess` that has its texts."""
    with tempfile.NamedTemporaryFile("r") as stdout, tempfile.NamedTemporaryFile("r") as stderr:
        process = start_process([*GRADER_WITH_SHORTCUTS, *arguments], stdout, stderr, **options)
        try:
            return subprocess.CompletedProcess(arguments, process.wait(timeout), stdout.read(), stderr.read())
        finally:
            process.kill()
