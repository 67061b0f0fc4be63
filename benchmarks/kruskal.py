"""One Kruskal submission through the grader, plain `exec` and other graders, in turns within one run.

Run `python -m benchmarks.kruskal`. It exits with 1 if a target is missed. The programs are the bundled ones, which is
why plain `exec` may run them.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

from benchmarks.chart import chart
from benchmarks.common import cpu_seconds, machine, verdict
from grader.exercise import folders
from grader.grading.engine import Engine
from grader.sandbox import start, values

PROGRAM = "attempts/passed.indexes.py"
# Longer than the fork server takes to replace a child, so that no runner pays for another's clean-up.
PAUSE = 0.02
# How many times faster than each we mean to be.
AHEAD = {"codejail": 3, "dmoj": 10, "check50": 10, "fresh pytest": 10}
# Peers at their best: bytecode cached, and no pytest plugin loaded.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


def distinct(source, number):
    """The same program with a name of its own, so that nothing could serve it from a cache."""
    return f"{source}\nsubmission_{number} = None\n"


def plain_exec(preamble, cases, source):
    scope = {}
    exec(preamble, scope)
    exec(source, scope)
    return all(eval(code, scope | given) == expected for code, given, expected in cases)


def cases_of(key):
    return [(entry.case.code, values.decode(entry.case.given), entry.expected) for entry in key.entries]


def assertions(cases):
    return [f"assert eval({code!r}, globals() | {given!r}) == {expected!r}\n" for code, given, expected in cases]


def fresh(arguments, tests, preamble, folder, source):
    Path(folder, "test_kruskal.py").write_text(preamble + source + tests, encoding="utf-8")
    command = [sys.executable, *arguments, "test_kruskal.py"]
    return not subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True).returncode


def peer(helper, name, preamble, tests, source):
    print(json.dumps([name, preamble + source, tests]), file=helper.stdin, flush=True)
    return json.loads(helper.stdout.readline())[0]


def runners_of(stack, options, exercise):
    """Each says whether a source passes. The quick ones come first."""
    engines = {"grader": Engine(stack.enter_context(contextlib.closing(start.start("native"))))}
    if options.wasi:
        engines["grader, WASI"] = Engine(stack.enter_context(contextlib.closing(start.start("wasi"))))
    cases, preamble = cases_of(engines["grader"].key(exercise, 0)), exercise.preamble
    quick = {"plain exec": partial(plain_exec, preamble, cases)}
    for name, engine in engines.items():
        quick[name] = lambda source, engine=engine: engine.grade(exercise, source).verdict == "passed"
    folder, script = stack.enter_context(tempfile.TemporaryDirectory()), "".join(assertions(cases))
    functions = "".join(f"def test_{number}():\n    {line}" for number, line in enumerate(assertions(cases)))
    slow = {
        "fresh Python": partial(fresh, ["-I", "-S"], script, preamble, folder),
        "fresh pytest": partial(fresh, ["-m", "pytest", "-q", "-p", "no:cacheprovider"], functions, preamble, folder),
    }
    if options.peers:
        command = [options.peers, "-P", Path(__file__).with_name("peers.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        helper = stack.enter_context(subprocess.Popen(command, text=True, env=ENVIRONMENT, **pipes))
        slow |= {
            name: partial(peer, helper, name, preamble, script) for name in ("codejail", "dmoj", "check50", "otter")
        }
    return quick, slow, psutil.Process(engines["grader"].sandbox.pid)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--program", default=PROGRAM, help="a file of reference/kruskal")
    parser.add_argument("--peers", help="a Python that has edx-codejail, dmoj, check50, otter-grader and ipykernel")
    parser.add_argument("--wasi", action="store_true", help="time the WASI sandbox too")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    options = parser.parse_args()
    exercise = folders.load(folders.locate("kruskal"))
    program = exercise.read(options.program)
    with contextlib.ExitStack() as stack:
        quick, slow, server = runners_of(stack, options, exercise)
        runners = quick | slow
        for name, run in runners.items():
            assert run(program) and not run(exercise.read("attempts/wrong.no-merge.py")), name
        wall, own_cpu = {name: [] for name in runners}, dict.fromkeys(runners, 0.0)
        time.sleep(PAUSE)
        confined = -cpu_seconds(server)
        cores = sorted(os.sched_getaffinity(0))
        for number in range(options.rounds):
            os.sched_setaffinity(0, [cores[number % len(cores)]])  # Shared cores differ in speed: visit each in turn.
            os.sched_setaffinity(0, cores)
            for name, run in (quick if number % 15 else runners).items():
                source, cpu, started = distinct(program, number), time.process_time(), time.perf_counter()
                assert run(source), name
                wall[name].append(time.perf_counter() - started)
                own_cpu[name] += time.process_time() - cpu
                time.sleep(PAUSE)
        confined += cpu_seconds(server)
    median = {name: 1000 * statistics.median(times) for name, times in wall.items()}
    print(f"{machine()}; {options.rounds} distinct submissions")
    for name, milliseconds in median.items():
        print(f"  {name:14}{milliseconds:8.1f} ms{milliseconds / median['plain exec']:8.2f}")
    if options.chart:
        options.chart.write_text(chart(median), encoding="utf-8")
    most = {"grader": 1.3, "grader, WASI": 4}
    return verdict(
        *(
            (f"{name}, times plain exec", median[name] / median["plain exec"], "<=", most[name])
            for name in most
            if name in median
        ),
        *(
            (f"times faster than {name}", median[name] / median["grader"], ">=", AHEAD[name])
            for name in AHEAD
            if name in median
        ),
        ("CPU of all processes, times plain exec", (own_cpu["grader"] + confined) / own_cpu["plain exec"], "<=", 2.2),
    )


if __name__ == "__main__":
    sys.exit(main())
