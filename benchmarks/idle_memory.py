"""The memory of a server that has shown and graded 14 exercises in plain Python, and is idle again.

Run `python -m benchmarks.idle_memory [--against COMMIT_OR_FOLDER]`. It exits with 1 if a target is missed.
The other checkout is served on this Python, in turns with this one, and is given the same exercises.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.common import machine, pss_megabytes, unpack, verdict
from tests.remote import Remote
from tests.support import ROOT, bundled, serving

TURNS = 3
# Every release has these, so that any two can be compared.
SLUGS = (
    "kruskal kruskal-rapide murs-au-hasard affichage sortie-dfs case-vide permutation joli-labyrinthe "
    "guichet tasser lire-l-heure caisse pluie doublons"
).split()


def idle_megabytes(checkout, exercises):
    """Serve a checkout from a new data folder, use it, and return the PSS of all its processes."""
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), env=environment) as server:
        teacher = Remote(server.url)
        teacher.enter(server.link, "Invented")
        teacher.get("/library")
        for exercise in exercises:
            teacher.get(f"/exercises/{exercise.slug}")
            answer = teacher.submit(exercise.slug, exercise.solution)
            while answer["pending"]:
                answer = json.loads(teacher.get(answer["pending"]))
            assert "Every case passes." in answer["result"], exercise.slug
        time.sleep(2)
        return pss_megabytes(psutil.Process(server.process.pid))


def compare(other, exercises):
    with tempfile.TemporaryDirectory() as folder:
        checkout = Path(other).resolve() if Path(other).is_dir() else unpack(other, Path(folder, "other"))
        shared = [exercise for exercise in exercises if (checkout / "exercises" / exercise.slug).is_dir()]
        idle_megabytes(checkout, shared[:1])  # A first start compiles the sources, which leaves memory behind.
        turns = [(idle_megabytes(ROOT, shared), idle_megabytes(checkout, shared)) for _ in range(TURNS)]
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    print(f"{len(shared)} exercises, median of {TURNS} turns: {ours:.1f} MB; {other}: {theirs:.1f} MB")
    return ours, theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT_OR_FOLDER", help="another checkout, which must not hold less")
    other = parser.parse_args().against
    exercises = [bundled(slug) for slug in SLUGS]
    print(machine())
    if not other:
        return verdict(("PSS of all processes, in MB", idle_megabytes(ROOT, exercises), "<=", 170))
    ours, theirs = compare(other, exercises)
    return verdict(("PSS of all processes, in MB", ours, "<=", 170), (f"times {other}", ours / theirs, "<=", 1))


if __name__ == "__main__":
    sys.exit(main())
