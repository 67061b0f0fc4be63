"""The memory of a server that has shown and graded every exercise, and is idle again.

Run `python -m benchmarks.idle_memory`. It exits with 1 if the target is missed.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.common import machine, verdict
from grader.exercise import folders
from tests.remote import Remote
from tests.support import serving


def main():
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        teacher = Remote(server.url)
        teacher.enter(server.link, "Invented")
        for exercise in map(folders.load, folders.under(folders.BUNDLED)):
            teacher.get(f"/exercises/{exercise.slug}")
            answer = teacher.submit(exercise.slug, exercise.solution)
            while answer["pending"]:
                answer = json.loads(teacher.get(answer["pending"]))
        time.sleep(2)
        parent = psutil.Process(server.process.pid)
        sizes = [each.memory_full_info().pss / 1e6 for each in (parent, *parent.children(recursive=True))]
    print(f"{machine()}; {len(sizes)} processes")
    return verdict(("PSS of all processes, in MB", sum(sizes), "<=", 170))


if __name__ == "__main__":
    sys.exit(main())
