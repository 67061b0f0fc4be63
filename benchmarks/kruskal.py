"""One Kruskal submission through the grader, against plain `exec` and a fresh pytest, in turns within one run.

Run `python -m benchmarks.kruskal`. It exits with 1 if a target is missed.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.common import cpu_seconds, machine, verdict
from grader.exercise import folders
from grader.grading.engine import Engine
from grader.sandbox import start, values

# Longer than the fork server takes to replace a child, so that no runner pays for another's clean-up.
PAUSE = 0.02


def distinct(source, number):
    """The same program with a name of its own, so that nothing could serve it from a cache."""
    return f"{source}\nsubmission_{number} = None\n"


def plain_exec(exercise, cases, source):
    scope = {}
    exec(exercise.preamble, scope)
    exec(source, scope)
    assert all(eval(code, scope | given) == expected for code, given, expected in cases)


def cases_of(key):
    return [(entry.case.code, values.decode(entry.case.given), entry.expected) for entry in key.entries]


def fresh_pytest(exercise, cases, source, folder):
    tests = "".join(
        f"\n\ndef test_{number}():\n    assert eval({code!r}, globals() | {given!r}) == {expected!r}\n"
        for number, (code, given, expected) in enumerate(cases)
    )
    Path(folder, "test_kruskal.py").write_text(exercise.preamble + source + tests, encoding="utf-8")
    # pytest at its best: its own bytecode cached, and no plugin loaded.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--program", default="attempts/passed.indexes.py", help="a file of reference/kruskal")
    options = parser.parse_args()
    exercise = folders.load(folders.locate("kruskal"))
    rounds, program = options.rounds, exercise.files[options.program].decode()
    with contextlib.closing(start.start()) as sandbox, tempfile.TemporaryDirectory() as folder:
        engine = Engine(sandbox)
        cases = cases_of(engine.key(exercise, 0))

        def grade(source):
            assert engine.grade(exercise, source).verdict == "passed"

        runners = {
            "plain exec": lambda source: plain_exec(exercise, cases, source),
            "grader": grade,
            "fresh pytest": lambda source: fresh_pytest(exercise, cases, source, folder),
        }
        for run in runners.values():
            run(distinct(program, "warm"))
        wall, own_cpu = {name: [] for name in runners}, dict.fromkeys(runners, 0.0)
        time.sleep(PAUSE)
        server = psutil.Process(sandbox.pid)
        confined = -cpu_seconds(server)
        for number in range(rounds):
            for name, run in runners.items():
                if name != "fresh pytest" or number % 15 == 0:
                    source, cpu, started = distinct(program, number), time.process_time(), time.perf_counter()
                    run(source)
                    wall[name].append(time.perf_counter() - started)
                    own_cpu[name] += time.process_time() - cpu
                    time.sleep(PAUSE)
        confined += cpu_seconds(server)
    median = {name: statistics.median(times) for name, times in wall.items()}
    print(f"{machine()}; {len(cases)} cases, {rounds} distinct submissions")
    for name, seconds in median.items():
        print(f"  {name:14}{1000 * seconds:8.1f} ms")
    return verdict(
        ("latency, times plain exec", median["grader"] / median["plain exec"], "<=", 1.5),
        ("times faster than a fresh pytest", median["fresh pytest"] / median["grader"], ">=", 10),
        ("CPU of all processes, times plain exec", (own_cpu["grader"] + confined) / own_cpu["plain exec"], "<=", 2.2),
    )


if __name__ == "__main__":
    sys.exit(main())
