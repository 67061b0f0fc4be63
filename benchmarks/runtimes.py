"""Verdicts on drawings, plots, images, arrays and SQL, in turns with a fresh Python that does the same work.

Each bundled exercise of those kinds gets a right program from among its attempts. `fresh_python.py` is the other side.
The part `console` then times a line at `>>>` against a press of Run, over HTTP to `grader serve`.

Run `python -m benchmarks.runtimes [PART...]`. It exits with 1 if a target is missed.
"""

import argparse
import ast
import asyncio
import contextlib
import os
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.browsers import distinct_query, logged_in, timed
from benchmarks.common import machine, verdict
from benchmarks.kruskal import distinct
from benchmarks.programs import bundled_of_kind, console_line, right_program
from grader.exercise import folders
from grader.grading.engine import Engine
from grader.sandbox import start
from tests.district import District
from tests.processes import GRADER
from tests.support import bundled

# How many times faster than a fresh Python each kind's verdict must be. A table has no target.
TIMES_FASTER = {"plot": 10, "numpy": 3, "Pillow": 3, "turtle": 3, "SQL": 3, "pandas": None}
PICTURE_TIMES_FASTER = 3
# After each turn, the sandbox makes its next child ready.
PAUSE_SECONDS = 0.15
FRESH_PYTHON = Path(__file__).with_name("fresh_python.py")
# The fresh Python has what spares it time too: its bytecode, no screen, and one thread.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
ENVIRONMENT |= {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore"}
# This runs an exercise's `cases.py` as the sandbox does, and writes the values that each case is given.
DECLARE = """
import pickle, random, sys
from grader import cases
cases.rng.seed(sys.argv[1])
random.seed(sys.argv[1])
exec(open("cases.py", encoding="utf-8").read(), {})
sys.stdout.buffer.write(pickle.dumps([case.given for case in cases._cases]))
"""


def split_off_value(code):
    """Return a case's statements, and the expression that gives its value."""
    tree = ast.parse(code)
    expression = ast.unparse(tree.body.pop()) if isinstance(tree.body[-1], ast.Expr) else "None"
    return ast.unparse(tree), expression


def prepare_folder(key, folder):
    """Write an exercise's files and the cases of its first variant, for the fresh Python."""
    folders.write(key.exercise.files, folder)
    command = [sys.executable, "-c", DECLARE, f"{key.exercise.slug}/0"]
    given_values = pickle.loads(subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout)
    cases = [
        (entry.case.shown, entry.case.stdin, *split_off_value(entry.case.code), given_values[entry.case.number])
        for entry in key.entries
    ]
    (folder / "cases.pickle").write_bytes(pickle.dumps(cases))


def seconds_of_fresh_python(folder, kind, work, source):
    (folder / "program").write_text(source, encoding="utf-8")
    command = [sys.executable, "-P", FRESH_PYTHON, kind, work]
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, stdout=subprocess.PIPE)
    return time.perf_counter() - started - float(done.stdout.split()[-1])


def seconds_of_grader(engine, exercise, work, source):
    started = time.perf_counter()
    report = engine.run(exercise, source) if work == "picture" else engine.grade(exercise, source)
    elapsed = time.perf_counter() - started
    assert report.verdict == "passed", report.message.en
    if work == "picture":
        assert any(figure.png for case in report.cases if case.detail for figure in case.detail.figures)
    return elapsed


def own_copy(exercise, source, number):
    """Return the same program with a line of its own, so that nothing could serve it from a cache."""
    return distinct_query(source, number) if exercise.is_sql else distinct(source, number)


def medians_in_turns(exercise, runners, rounds):
    """Return each runner's median in milliseconds. A first turn, which fills the caches of both, does not count."""
    seconds = [[] for _ in runners]
    for number in range(rounds + 1):
        for run, own_seconds in zip(runners, seconds, strict=True):
            own_seconds.append(run(own_copy(exercise, right_program(exercise), number)))
            time.sleep(PAUSE_SECONDS)
    return [1000 * statistics.median(own_seconds[1:]) for own_seconds in seconds]


def against_fresh_python(kind, stack, rounds):
    engine = Engine(stack.enter_context(contextlib.closing(start.start("native"))))
    works = {"verdict": TIMES_FASTER[kind]} | ({"picture": PICTURE_TIMES_FASTER} if kind == "plot" else {})
    targets = []
    for exercise in bundled_of_kind(kind):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()), exercise.slug)
        key = engine.key(exercise, 0)
        prepare_folder(key, folder)
        for work, least in works.items():
            runners = (
                partial(seconds_of_grader, engine, exercise, work),
                partial(seconds_of_fresh_python, folder, kind, work),
            )
            ours, fresh = medians_in_turns(exercise, runners, rounds)
            name = f"{kind}, {work} on {exercise.slug}"
            figures = f"{ours:.1f} ms; a fresh Python: {fresh:.1f} ms, or {fresh / ours:.1f} times as long"
            print(f"{name} ({len(key.entries)} cases): {figures}", flush=True)
            if least:
                targets.append((f"{name}, times faster", fresh / ours, ">=", least))
    return targets


async def type_without_error(student, line):
    answer = await student.type_line(line)
    assert 'class="exchange"' in answer and "notice bad" not in answer, answer


async def time_console(student, exercise, line, rounds):
    """Return the median milliseconds of a Run, and of the line that follows it."""
    source = right_program(exercise)
    await student.open_exercise(exercise.slug)
    runs, lines = [], []
    for _ in range(rounds + 1):
        runs.append(await timed(student.send("run", source)))
        await asyncio.sleep(PAUSE_SECONDS)
        lines.append(await timed(type_without_error(student, line)))
        await asyncio.sleep(PAUSE_SECONDS)
    return 1000 * statistics.median(runs[1:]), 1000 * statistics.median(lines[1:])


def console(stack, rounds):
    exercises = [bundled("tasser"), *(bundled_of_kind(kind)[0] for kind in TIMES_FASTER)]
    with contextlib.closing(start.start("native")) as sandbox:
        lines = [console_line(Engine(sandbox).key(exercise, 0)) for exercise in exercises]
    district = stack.enter_context(
        District(Path(stack.enter_context(tempfile.TemporaryDirectory())), 1, command=GRADER)
    )
    district.start_web()

    async def measure():
        (student,) = await logged_in(district.url, 1)
        targets = []
        for exercise, line in zip(exercises, lines, strict=True):
            run, typed = await time_console(student, exercise, line, rounds)
            print(f"a console line on {exercise.slug}: {typed:.1f} ms; Run: {run:.1f} ms", flush=True)
            targets.append((f"a console line on {exercise.slug}, times a Run", typed / run, "<=", 1))
        return targets

    return asyncio.run(measure())


PARTS = {kind: partial(against_fresh_python, kind) for kind in TIMES_FASTER} | {"console": console}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"among {', '.join(PARTS)}; by default, all")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"{machine()}; medians of {options.rounds} distinct programs")
    targets = []
    for name in options.parts or PARTS:
        with contextlib.ExitStack() as stack:
            targets += PARTS[name](stack, options.rounds)
    return verdict(*targets)


if __name__ == "__main__":
    sys.exit(main())
