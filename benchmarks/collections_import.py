"""Imports eight public collections, and compares with plain CPython on their own tests.

Run `python -m benchmarks.collections_import FOLDER [REPOSITORY…]`, where FOLDER holds the checkouts that `COLLECTIONS`
names. Of the exercises whose reference passes on plain CPython, 95% must import. None may pass an empty program.
"""

import sys
from collections import Counter
from pathlib import Path

from benchmarks import plain_python
from benchmarks.common import machine, plainly, verdict
from grader.authoring.check import checker
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.importer import Importer
from grader.grading.report import Verdict

# By repository: the folders to import, and what lists their exercises for plain CPython.
COLLECTIONS = {
    "lapins": (["docs/N1", "docs/N2", "docs/N3"], plain_python.ensi),
    "tp-informatique-etoy": (["docs"], plain_python.sections),
    "introduction_to_python": (["."], plain_python.jetbrains),
    "master-python-programming-exercises": (["."], plain_python.learnpack),
    "moodle-qtype_coderunner": (["samples"], plain_python.coderunner),
    "interactive-coding-challenges": (["."], plain_python.notebooks),
    "terminale_nsi": (["includes"], plain_python.exam),
    "python": (["exercises"], plain_python.exercism),
}
COLUMNS = ("Found", "Imported", "Pass on plain CPython", "Of those, imported", "Pass an empty program")


def measure(checks, top, list_exercises):
    """Import one folder, print what came of each exercise, and return its figures by column."""
    listed = list(list_exercises(top))
    sound = [
        exercise
        for exercise in listed
        if plainly(checks.engine.sandbox, exercise.code, exercise.given, runtime=exercise.runtime)
    ]
    missed = list(sound)
    importer = Importer(checks, Collection(top, stands_alone=False))
    imported = lenient = 0
    for found in importer.found:
        result = importer.convert(found)
        if not result.exercise:
            print(f"  refused: {result.source}: {result.problems[0].en[:200]!r}", flush=True)
            continue
        print(f"  imported: {result.source}", flush=True)
        imported += 1
        sources = (found.source, *found.uses)
        missed = [exercise for exercise in missed if exercise.source not in sources or exercise.part != found.part]
        if checks.engine.grade(result.exercise, "").verdict is Verdict.PASSED:
            print(f"  PASSES AN EMPTY PROGRAM: {result.source}")
            lenient += 1
    for exercise in missed:
        print(f"  MISSED: {exercise.source.relative_to(top)} {exercise.part}")
    figures = (len(importer.found), imported, len(sound), len(sound) - len(missed), lenient)
    return dict(zip(COLUMNS, figures, strict=True))


def main(folder, *repositories):
    print(machine())
    rows, targets = [], []
    with checker() as checks:
        for repository in repositories or COLLECTIONS:
            print(repository)
            places, list_exercises = COLLECTIONS[repository]
            figures = Counter()
            for place in places:
                figures.update(measure(checks, Path(folder, repository, place).resolve(), list_exercises))
            print(f"  {dict(figures)}", flush=True)
            rows.append([repository, *(str(figures[column]) for column in COLUMNS)])
            share = 100 * figures["Of those, imported"] / max(figures["Pass on plain CPython"], 1)
            targets += [
                (f"{repository}, percent imported", share, ">=", 95),
                (f"{repository}, passing an empty program", figures["Pass an empty program"], "<=", 0),
            ]
    for row in [["Collection", *COLUMNS], ["---"] * (len(COLUMNS) + 1), *rows]:
        print(f"| {' | '.join(row)} |")
    return verdict(*targets)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
