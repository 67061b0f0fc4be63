"""Grades the reference and every attempt of the exercises that judge randomness, on many seeds.

Run `python -m benchmarks.statistical_judges [SEEDS]`. It exits with 1 if any verdict is not the expected one.
"""

import contextlib
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from benchmarks.common import machine
from grader.exercise import folders
from grader.grading import verdicts
from grader.grading.engine import Engine
from grader.sandbox import start

SLUGS = ("murs-au-hasard", "permutation", "joli-labyrinthe")


def tally(engine, slug, seed):
    """Counts (is right, passed) over the programs of one exercise."""
    exercise = folders.load(folders.locate(slug))
    key = engine.key(exercise, seed)
    programs = [(True, exercise.solution), *((each.verdict == "passed", each.source) for each in exercise.attempts)]
    return Counter(
        (is_right, verdicts.grade_cases(key, code, key.entries).verdict == "passed") for is_right, code in programs
    )


def main(seeds=200):
    print(f"{machine()}; {seeds} seeds")
    mistakes = 0
    with contextlib.closing(start.start(workers=start.cores())) as sandbox, ThreadPoolExecutor(start.cores()) as pool:
        for slug in SLUGS:
            found = sum(pool.map(lambda seed, slug=slug: tally(Engine(sandbox), slug, seed), range(seeds)), Counter())
            refused, passed = found[True, False], found[False, True]
            print(f"{slug}: {refused} of {refused + found[True, True]} right programs refused;", end=" ")
            print(f"{passed} of {passed + found[False, False]} wrong ones passed", flush=True)
            mistakes += refused + passed
    return int(mistakes > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
