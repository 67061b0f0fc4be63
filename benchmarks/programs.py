"""What a class sends for Kruskal: the bundled attempts, and some slips made in the reference."""

import itertools
import random
from dataclasses import dataclass

from tests.support import bundled

KRUSKAL = bundled("kruskal")


@dataclass(frozen=True)
class Program:
    source: str
    # What its feedback must say.
    feedback: str
    ends: bool = True


def _with_slip(right, wrong):
    assert right in KRUSKAL.solution
    return KRUSKAL.solution.replace(right, wrong)


def _attempts(verdict):
    return [attempt.source for attempt in KRUSKAL.attempts if attempt.verdict == verdict]


RIGHT = [Program(source, "Every case passes") for source in (KRUSKAL.solution, *_attempts("passed"))]
WRONG = [Program(source, "Wrong result") for source in _attempts("wrong")]
RAISING = [
    Program(source, "Error while running")
    for source in (*_attempts("error"), _with_slip("= voisine.zone", "= voisin.zone"), _with_slip("pop()", "pop"))
]
ENDLESS = [Program(_with_slip("murs.pop()", "murs[-1]"), "Too slow", ends=False)]


def some(programs, count):
    return list(itertools.islice(itertools.cycle(programs), count))


def real_class(size, seed):
    """Of these programs 60% are wrong, 15% raise, 5% never end and 20% are right. Their order is random."""
    programs = some(RAISING, round(0.15 * size)) + some(ENDLESS, round(0.05 * size)) + some(RIGHT, round(0.2 * size))
    programs += some(WRONG, size - len(programs))
    random.Random(seed).shuffle(programs)
    return programs
