"""One pytest file through the grader and through a fresh pytest, in turns within one run.

Run `python -m benchmarks.pytest_verdict`. It exits with 1 if the target is missed. The programs are written here, which
is why a fresh pytest may run them.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.common import machine, verdict
from benchmarks.kruskal import ENVIRONMENT, distinct
from grader.exercise.model import Exercise
from grader.grading.engine import Engine
from grader.sandbox import start

# How many times faster than a fresh pytest we mean to be.
AHEAD = 5
# Longer than the fork server takes to replace a child, so that no runner pays for another's clean-up.
PAUSE = 0.1

# Nine tests, counting each row.
TESTS = """\
import pytest

from marks import load, mean, mention, show


@pytest.fixture
def marks():
    return [12, 15.5, 9]


def test_mean(marks):
    assert mean(marks) == pytest.approx(12.1667, abs=1e-3)


def test_mean_leaves_the_list(marks):
    mean(marks)
    assert marks == [12, 15.5, 9]


def test_mean_of_nothing():
    with pytest.raises(ValueError, match="no marks"):
        mean([])


@pytest.mark.parametrize("mark, expected", [(9, "none"), (12, "fair"), (14, "good"), (18, "very good")])
def test_mention(mark, expected):
    assert mention(mark) == expected


def test_show(marks, capsys):
    show(marks)
    assert capsys.readouterr().out == "12.2 fair\\n"


def test_load(tmp_path):
    file = tmp_path / "marks.txt"
    file.write_text("12\\n15.5\\n")
    assert load(file) == [12, 15.5]
"""
RIGHT = """\
def mean(marks):
    if not marks:
        raise ValueError("no marks")
    return sum(marks) / len(marks)


def mention(mark):
    for lowest, name in [(16, "very good"), (14, "good"), (12, "fair")]:
        if mark >= lowest:
            return name
    return "none"


def show(marks):
    print(round(mean(marks), 1), mention(mean(marks)))


def load(path):
    with open(path) as file:
        return [float(line) for line in file]
"""
WRONG = RIGHT.replace(">=", ">")
FILES = {
    "prompt.md": "# Marks\n",
    "cases.py": 'from grader.cases import show_tests\n\nshow_tests("test_marks.py", module="marks")\n',
    "solution.py": RIGHT,
    "test_marks.py": TESTS,
}


def graded(engine, exercise, source):
    return engine.grade(exercise, source).verdict == "passed"


def fresh_pytest(folder, source):
    """The test file stays as it is, so pytest keeps its rewritten bytecode from one run to the next."""
    Path(folder, "marks.py").write_text(source, encoding="utf-8")
    # Python would take the last program's bytecode for this one's, if both had the same size and second.
    for bytecode in Path(folder).glob("__pycache__/marks.*"):
        bytecode.unlink()
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_marks.py"]
    return not subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True).returncode


def runners_of(stack, options):
    """Each says whether a source passes."""
    exercise = Exercise("marks", {name: text.encode() for name, text in FILES.items()})
    kinds = {"grader": "native"}
    if options.wasi:
        kinds["grader, WASI"] = "wasi"
    runners = {}
    for name, kind in kinds.items():
        sandbox = stack.enter_context(contextlib.closing(start.start(kind)))
        runners[name] = partial(graded, Engine(sandbox), exercise)
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    Path(folder, "test_marks.py").write_text(TESTS, encoding="utf-8")
    runners["fresh pytest"] = partial(fresh_pytest, folder)
    return runners


def milliseconds_to_pass(name, run, source):
    started = time.perf_counter()
    assert run(source), name
    elapsed = time.perf_counter() - started
    time.sleep(PAUSE)
    return 1000 * elapsed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--wasi", action="store_true", help="time the WASI sandbox too")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        runners = runners_of(stack, options)
        # The grader's first verdict starts the runtime and runs the reference. That of pytest writes its bytecode.
        first = {name: milliseconds_to_pass(name, run, RIGHT) for name, run in runners.items()}
        for name, run in runners.items():
            assert not run(WRONG), name
        wall = {name: [] for name in runners}
        cores = sorted(os.sched_getaffinity(0))
        for number in range(options.rounds):
            os.sched_setaffinity(0, [cores[number % len(cores)]])  # Shared cores differ in speed: visit each in turn.
            os.sched_setaffinity(0, cores)
            for name, run in runners.items():
                wall[name].append(milliseconds_to_pass(name, run, distinct(RIGHT, number)))
    median = {name: statistics.median(times) for name, times in wall.items()}
    print(f"{machine()}; {options.rounds} distinct submissions")
    print(f"  {'':14}{'median':>11}{'first verdict':>16}{'times faster':>15}")
    for name in runners:
        print(f"  {name:14}{median[name]:8.1f} ms{first[name]:13.0f} ms{median['fresh pytest'] / median[name]:15.2f}")
    return verdict(("times faster than fresh pytest", median["fresh pytest"] / median["grader"], ">=", AHEAD))


if __name__ == "__main__":
    sys.exit(main())
