"""What the benchmarks share."""

import contextlib
import platform
import statistics
import subprocess

import psutil

from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, Limits, Program
from grader.sandbox.runtimes import Runtime
from grader.sandbox.start import cores
from tests.support import ROOT


def machine():
    return f"Python {platform.python_version()}, {platform.machine()}, {cores()} cores"


def cpu_seconds(process):
    """Of a process and of the children that it has reaped."""
    times = process.cpu_times()
    return times.user + times.system + times.children_user + times.children_system


def pss_megabytes(parent):
    """Return the memory of a process and of all its descendants, with each shared page counted once."""
    total = 0
    for process in (parent, *parent.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def unpack(commit, folder):
    """Write the files of a commit into a new folder, and return that folder."""
    folder.mkdir()
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def percentile_95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def plainly(sandbox, code, given, seconds=10, runtime=Runtime.SCHOOL):
    """Whether `code` gives True on plain CPython: no policy, no comparison of ours, and still confined."""
    call = Call(code, values.encode(given, 4 * MEBIBYTE))
    program = Program("", rules=None, runtime=runtime)
    return runner.run(sandbox, program, Limits(cpu=seconds), [call]).cases[0].value == "true"


def verdict(*targets):
    """Print each (name, figure, "<=" or ">=", target), and return an exit status."""
    missed = False
    for name, figure, relation, target in targets:
        holds = figure <= target if relation == "<=" else figure >= target
        missed |= not holds
        print(f"{name}: {figure:.2f} (target {relation} {target}){'' if holds else '  MISSED'}")
    return int(missed)
