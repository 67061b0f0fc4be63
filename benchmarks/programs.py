"""What a class sends: the bundled attempts and, for Kruskal, some slips made in the reference."""

import itertools
import random
from dataclasses import dataclass

from grader.exercise import chapters, folders
from grader.sandbox import runtimes
from tests.support import bundled

# An exercise is of the first of these kinds whose package it imports.
_KINDS = {
    "pandas": "pandas",
    "matplotlib": "plot",
    "PIL": "Pillow",
    "numpy": "numpy",
    "turtle": "turtle",
    "sqlite3": "SQL",
}
_FEEDBACK = {
    "passed": "Every case passes",
    "wrong": "Wrong result",
    "error": "Error while running",
    "timeout": "Too slow",
}
KRUSKAL = bundled("kruskal")


@dataclass(frozen=True)
class Program:
    source: str
    verdict: str

    @property
    def feedback(self):
        """What its feedback must say."""
        return _FEEDBACK[self.verdict]

    @property
    def ends(self):
        return self.verdict != "timeout"


def _with_slip(right, wrong):
    assert right in KRUSKAL.solution
    return KRUSKAL.solution.replace(right, wrong)


def _attempts(verdict):
    return [attempt.source for attempt in KRUSKAL.attempts if attempt.verdict == verdict]


RIGHT = [Program(source, "passed") for source in (KRUSKAL.solution, *_attempts("passed"))]
WRONG = [Program(source, "wrong") for source in _attempts("wrong")]
RAISING = [
    Program(source, "error")
    for source in (*_attempts("error"), _with_slip("= voisine.zone", "= voisin.zone"), _with_slip("pop()", "pop"))
]
ENDLESS = [Program(_with_slip("murs.pop()", "murs[-1]"), "timeout")]


def some(programs, count):
    return list(itertools.islice(itertools.cycle(programs), count))


def real_class(size, seed):
    """Of these programs 60% are wrong, 15% raise, 5% never end and 20% are right. Their order is random."""
    programs = some(RAISING, round(0.15 * size)) + some(ENDLESS, round(0.05 * size)) + some(RIGHT, round(0.2 * size))
    programs += some(WRONG, size - len(programs))
    random.Random(seed).shuffle(programs)
    return programs


def kind_of(exercise):
    """Return what an exercise is about, such as `plot`, or None if it is in plain Python."""
    if exercise.is_sql:
        return "SQL"
    imported = runtimes.packages_imported_by(exercise.solution, exercise.preamble, exercise.read("cases.py"))
    return next((kind for package, kind in _KINDS.items() if package in imported), None)


def bundled_of_kind(kind):
    """Return the bundled exercises of one kind, in the course's order."""
    exercises = [
        exercise for exercise in map(folders.load, folders.under(folders.BUNDLED)) if kind_of(exercise) == kind
    ]
    assert exercises, f"no bundled exercise is of the kind {kind}"
    in_order = [slug for chapter in chapters.read(folders.BUNDLED) for slug in chapter.slugs]
    return sorted(exercises, key=lambda exercise: in_order.index(exercise.slug))


def right_program(exercise):
    """Return a right program that is written as a student would, and is not the reference."""
    return next(attempt.source for attempt in exercise.attempts if attempt.verdict == "passed")


def console_line(key):
    """Return the first example as a student would type it in the console. In SQL, that is the query itself."""
    if key.exercise.is_sql:
        return " ".join(line.partition("--")[0] for line in right_program(key.exercise).splitlines()).strip()
    label = next(entry.case.label for entry in key.entries if entry.case.shown)
    lines = [line for line in label.splitlines() if not line.startswith("#")]
    if "array(" in label:  # An example writes an array as numpy prints it.
        lines.insert(0, "from numpy import array")
    return "; ".join(lines)
