"""This checkout beside an earlier commit, in turns: one right Kruskal program, and whole classes of them at once.

Run `python -m benchmarks.against_release [COMMIT]` in a clone. Both servers run on this Python, over HTTP on SQLite.
It exits with 1 if a target is missed.
"""

import argparse
import asyncio
import contextlib
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.browsers import all_timed, logged_in
from benchmarks.common import machine, unpack, verdict
from benchmarks.lesson import CLASS, SCHOOL, send
from benchmarks.programs import RIGHT, some
from tests.district import call
from tests.processes import GRADER
from tests.services import Service, free_port
from tests.support import ROOT

RELEASE = "af4740b"
# Each checkout makes its own database, with its own tables.
ENROL = """
import pathlib, sys
from grader.store import database
from tests.district import enrol
with database.opened(pathlib.Path(sys.argv[1])) as store:
    enrol(store, int(sys.argv[2]))
"""
# How many students submit together, in how many rounds, and the highest ratio that is wanted.
LOADS = [(1, 300, 1), (CLASS, 10, 1.25), (SCHOOL, 3, 1.25)]


async def students_of(stack, checkout, data):
    """Starts the server of a checkout, whose folder comes first on Python's path, and opens Kruskal for a school."""
    subprocess.run([sys.executable, "-c", ENROL, data, str(SCHOOL)], cwd=checkout, check=True)
    port = free_port()
    url, command = f"http://127.0.0.1:{port}", [*GRADER, "serve", "--port", port, "--data", data]
    stack.enter_context(Service(command, data / "log", lambda: call(f"{url}/healthz")[0] == 200, cwd=checkout))
    students = await logged_in(url, SCHOOL)
    for student in students:
        await student.open_exercise("kruskal")
    await last_verdict(students[: 2 * CLASS], 0)
    return students


async def last_verdict(students, turn):
    programs = some(RIGHT, turn + len(students))[turn:]
    seconds = await all_timed(send(student, "submit", each) for student, each in zip(students, programs, strict=True))
    await asyncio.sleep(0.05)  # The sandbox makes its next children ready.
    return max(seconds)


async def measure(stack, commit):
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    schools = [
        await students_of(stack, unpack(commit, folder / "earlier"), folder / "earlier-data"),
        await students_of(stack, ROOT, folder / "data"),
    ]
    targets = []
    for size, rounds, highest_ratio in LOADS:
        earlier, current = [], []
        for turn in range(rounds):
            first = turn * size % SCHOOL
            pairs = list(zip(schools, (earlier, current), strict=True))
            for students, seconds in pairs if turn % 2 else reversed(pairs):
                seconds.append(await last_verdict(students[first : first + size], turn))
        ratio = statistics.median(now / then for now, then in zip(current, earlier, strict=True))
        then, now = (1000 * statistics.median(seconds) for seconds in (earlier, current))
        print(f"last verdict of {size}: {now:.1f} ms; {commit}: {then:.1f} ms", flush=True)
        targets.append((f"last verdict of {size}, times {commit}", ratio, "<=", highest_ratio))
    return targets


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASE)
    commit = parser.parse_args().commit
    print(machine())
    with contextlib.ExitStack() as stack:
        return verdict(*asyncio.run(measure(stack, commit)))


if __name__ == "__main__":
    sys.exit(main())
