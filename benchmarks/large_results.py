"""Grades results of nearly a megabyte: in the reference's order, in another order, and with one wrong member.

The first is recognised by its text alone, so it is the time that the two others are compared with.
Run `python -m benchmarks.large_results`. It exits with 1 if a target is missed.
"""

import argparse
import contextlib
import statistics
import sys
import time
from dataclasses import dataclass

from benchmarks.common import machine, verdict
from grader.exercise.model import Exercise
from grader.grading.engine import Engine
from grader.sandbox import start

CASES = 5
MAX_RATIO = 2
# A prime. Stepping by it visits the same numbers in a scattered order, at no further cost to the program.
SCATTERING_STRIDE = 7919


@dataclass(frozen=True)
class Result:
    """A kind of result: the expression that builds it from `numbers`, and how many of them fit in it."""

    expression: str
    count: int
    option: str = ".any_order()"
    # False where the order counts, so that only the wrong result is measured.
    can_be_scattered: bool = True


RESULTS = {
    "integers": Result("[i for i in numbers]", 100_000),
    "floats": Result("[i / 8 for i in numbers]", 100_000),
    "strings": Result("[f'w{i}' for i in numbers]", 100_000),
    "tuples": Result("[(i // 200, i % 200) for i in numbers]", 40_000),
    "lists": Result("[[i // 200, i % 200] for i in numbers]", 80_000),
    "nested-lists": Result("[[[i // 200], [i % 200]] for i in numbers]", 60_000),
    "sets": Result("[{i, -1} for i in numbers]", 40_000),
    "dictionaries": Result("[{'n': i} for i in numbers]", 40_000),
    "one-set": Result("{f'w{i}' for i in numbers}", 100_000, option=""),
    "one-dictionary": Result("{i: i % 7 for i in numbers}", 90_000, option=""),
    "one-list": Result("[[i / 8] for i in numbers]", 80_000, option="", can_be_scattered=False),
    "one-text": Result("'\\n'.join(map(str, numbers))", 100_000, option="", can_be_scattered=False),
}


def program(result, stride=1, is_wrong=False):
    lines = ["def f(n):", f"    numbers = [step * {stride} % n for step in range(n)]"]
    if is_wrong:
        lines.append("    numbers[-1] = n")
    lines.append(f"    return {result.expression}")
    return "\n".join(lines)


def exercise(result):
    cases = "".join(f'hide("f(n)", n={result.count - number}){result.option}\n' for number in range(CASES))
    files = {
        "prompt.md": "# Large\n",
        "cases.py": "from grader.cases import *\n" + cases,
        "solution.py": program(result),
    }
    return Exercise("large", {name: text.encode() for name, text in files.items()})


def measure(engine, result, rounds):
    """Return the median seconds of a grading, and of the server's CPU within it, for each way to answer."""
    stride = SCATTERING_STRIDE if result.can_be_scattered else 1
    answers = {"in order": (program(result), "passed")}
    if result.can_be_scattered:
        answers["scattered"] = (program(result, stride), "passed")
    answers["one wrong"] = (program(result, stride, is_wrong=True), "wrong")
    graded_exercise = exercise(result)
    engine.key(graded_exercise, 0)
    wall = {name: [] for name in answers}
    cpu = {name: [] for name in answers}
    for _ in range(rounds):
        for name, (source, expected_verdict) in answers.items():
            wall_start, cpu_start = time.perf_counter(), time.process_time()
            report = engine.grade(graded_exercise, source)
            wall[name].append(time.perf_counter() - wall_start)
            cpu[name].append(time.process_time() - cpu_start)
            assert report.verdict == expected_verdict, (name, report.message.en)
    return {name: (statistics.median(wall[name]), statistics.median(cpu[name])) for name in answers}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--results", nargs="+", choices=RESULTS, default=list(RESULTS))
    options = parser.parse_args()
    print(f"{machine()}; {CASES} cases; seconds in all, and of the server's CPU in brackets")
    targets = []
    with contextlib.closing(start.start()) as sandbox:
        for kind in options.results:
            seconds = measure(Engine(sandbox), RESULTS[kind], options.rounds)
            figures = "".join(f"  {name} {wall:.2f} ({cpu:.2f})" for name, (wall, cpu) in seconds.items())
            print(f"  {RESULTS[kind].count:7,} {kind:15}{figures}", flush=True)
            in_order, _ = seconds.pop("in order")
            for name, (wall, _) in seconds.items():
                targets.append((f"{kind}, {name}, times in order", wall / in_order, "<=", MAX_RATIO))
    return verdict(*targets)


if __name__ == "__main__":
    sys.exit(main())
