"""The start, the library and its search, with 1,000 exercises and with 100.

Run `python -m benchmarks.large_library`. It exits with 1 if a target is missed. Each size is a real server whose
course is replaced by that many copies of the bundled exercises, in chapters of five. The two sizes take turns.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import yaml

from benchmarks.common import machine, verdict
from grader.exercise import chapters, folders
from tests.remote import Remote
from tests.support import PASSWORD, ROOT, serving

SIZES = (100, 1000)
TURNS = 5
REQUESTS = 30
CHAPTER_SIZE = 5
PAGES = {
    "the library": ["/chapters"],
    "a chapter": ["/chapters/chapter-3"],
    "a search": [
        "/chapters?q=tri",
        "/chapters?q=liste+chainee",
        "/chapters?q=boucle&level=seconde",
        "/chapters?tag=graphes",
        "/chapters?q=introuvable",
        "/chapters?q=fonction",
    ],
}


def make_checkout(folder, size):
    """Copy the program beside a course of that size, which it then takes for its own."""
    shutil.copytree(ROOT / "grader", folder / "grader")
    originals = list(folders.under(folders.BUNDLED))
    shutil.copytree(folders.BUNDLED / "_lib", folder / "exercises" / "_lib")
    slugs = []
    for number in range(size):
        original = originals[number % len(originals)]
        slugs.append(f"{original.name}-{number}")
        for half in ("exercises", "reference"):
            shutil.copytree(ROOT / half / original.name, folder / half / slugs[-1])
    entries = [
        {
            "name": f"chapter-{number}",
            "title": {"fr": f"Chapitre {number}", "en": f"Chapter {number}"},
            "summary": {
                "fr": "Un chapitre inventé pour la mesure.",
                "en": "A chapter that is invented to be measured.",
            },
            "exercises": slugs[number * CHAPTER_SIZE : (number + 1) * CHAPTER_SIZE],
        }
        for number in range(size // CHAPTER_SIZE)
    ]
    (folder / "exercises" / chapters.FILE).write_text(yaml.safe_dump(entries), "utf-8")


def seconds_for(teacher, paths):
    started = time.perf_counter()
    for path in paths:
        teacher.get(path)
    return time.perf_counter() - started


def one_turn(checkout, size):
    """Start a server on a new data folder, then again on the same one, and return the time of each thing."""
    times = {}
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        with serving(Path(folder), env=environment) as server:
            Remote(server.url).get("/login")
            times["the first start"] = time.perf_counter() - started
            Remote(server.url).enter(server.link, "Invented")
        started = time.perf_counter()
        with serving(Path(folder), env=environment) as server:
            teacher = Remote(server.url)
            teacher.get("/login")
            times["a later start"] = time.perf_counter() - started
            teacher.post("/login", username="invented", password=PASSWORD)
            times["the library's first showing"] = seconds_for(teacher, ["/chapters"])
            assert f"Exercises found: {size}." in teacher.get("/chapters?q=")
            for name, paths in PAGES.items():
                times[name] = statistics.median(seconds_for(teacher, paths) for _ in range(REQUESTS)) / len(paths)
    return times


def main():
    print(machine())
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            make_checkout(Path(folder, str(size)), size)
        for turn in range(TURNS + 1):
            for size in SIZES:
                for name, seconds in one_turn(Path(folder, str(size)), size).items():
                    if turn:  # The first one compiles the sources.
                        samples[name, size].append(seconds)
    targets = []
    for name in dict.fromkeys(name for name, _size in samples):
        small, large = (statistics.median(samples[name, size]) for size in SIZES)
        print(f"{name}: {small * 1000:.1f} ms with {SIZES[0]}, {large * 1000:.1f} ms with {SIZES[1]}")
        targets.append((f"{name}, times as long", large / small, "<=", 2))
    return verdict(*targets)


if __name__ == "__main__":
    sys.exit(main())
